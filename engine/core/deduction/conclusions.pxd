from .argument cimport Argument

cdef void draw_conclusions(const Argument* argument) noexcept nogil
