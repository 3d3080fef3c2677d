from .argument cimport Search


cdef bint draw_conclusions(Search* search) noexcept nogil
