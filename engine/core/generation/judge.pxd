cimport cython
from libc.stdint cimport int64_t

from ..allowance cimport Allowance
from ..bits cimport Word
from ..board cimport Board, Layout
from ..deduction.deduction cimport Technique
from ..deduction.ladder cimport Ladder
from .planted_puzzle cimport PlantedPuzzle, Variant


@cython.final
cdef class Judge:
    cdef Allowance allowance
    cdef Variant variant
    cdef Board board
    cdef Ladder ladder
    cdef Word* solution
    cdef int64_t effort    # counted from sizes and verdicts alone, so tuning cannot change it
    cdef int64_t unpolled  # the ladder's own work since the allowance was last asked

    cdef int load(self, const PlantedPuzzle* puzzle, const Layout* layout) except -1 nogil
    cdef int undecided_after(self, Technique hardest) except -1 nogil
    cdef int weight(self, Technique hardest) noexcept nogil
    cdef int count_work(self, int64_t work) except -1 nogil
    cdef int poll(self) except -1
