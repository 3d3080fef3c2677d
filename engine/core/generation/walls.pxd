from .draft cimport Draft

cdef enum Symmetry:
    NO_SYMMETRY, HALF_TURN, QUARTER_TURN, MIRROR, DOUBLE_MIRROR


cdef bint scatter_walls(Draft* draft, Symmetry symmetry, int wanted, int fewest,
                        int most) noexcept nogil
cdef bint move_wall(Draft* draft, Symmetry symmetry, int target) noexcept nogil
