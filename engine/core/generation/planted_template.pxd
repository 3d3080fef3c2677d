cimport cython

from ..compiled cimport CompiledPuzzle
from .blanks cimport Blanks
from .fitting cimport Fitter
from .planted_puzzle cimport PlantedPuzzle


@cython.final
cdef class PlantedTemplate:
    cdef CompiledPuzzle template
    cdef PlantedPuzzle puzzle
    cdef PlantedPuzzle courtyards  # a copy for new courtyards, with the template's own as walls
    cdef bint lays_courtyards
    cdef Blanks blanks
    cdef Fitter fitter
    cdef bint needs_fitting

    cdef int add_blank(self, int index, int kind, places, bint is_required) except -1
    cdef int fill(self) noexcept nogil
    cdef bint change_near(self, int cell, bint may_blank) noexcept nogil
    cdef bint move_border(self, int cell) noexcept nogil
    cdef bint replant(self, int centre) noexcept nogil
    cdef void fit_courtyards(self) noexcept nogil
