from .draft cimport Draft

cdef enum Symmetry:
    NO_SYMMETRY, HALF_TURN, QUARTER_TURN, MIRROR, DOUBLE_MIRROR


cdef int scatter_walls(Draft* draft, Symmetry symmetry, int wanted) noexcept nogil
cdef bint move_wall(Draft* draft, Symmetry symmetry, int target) noexcept nogil
