cimport cython

from ...rng cimport Rng


@cython.final
cdef class Dice:
    cdef Rng rng

    cpdef int roll(self, int sides) except -1
    cpdef int between(self, int least, int most) except? -1
    cpdef bint chance(self, int percent) except -1
    cpdef pick(self, items)
    cpdef weighted(self, dict weights)
    cdef take(self, list items)
    cdef list shuffled(self, items)
