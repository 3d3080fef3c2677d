cimport cython
from libc.stdint cimport int64_t

from ..allowance cimport Allowance
from ..bits cimport Word
from ..board cimport Board, Layout
from ..deduction.deduction cimport Technique, Techniques
from ..deduction.ladder cimport Ladder
from .planted_puzzle cimport PlantedPuzzle, Variant


@cython.final
cdef class Judge:
    cdef Allowance allowance
    cdef Variant variant
    cdef Board board
    cdef const Layout* layout  # as loaded
    cdef Ladder ladder
    cdef Word* solution
    cdef bint is_hasty     # whether it may miss a few of the puzzles that W1 and the rest solve
    cdef char* canvas      # for the vector search to draw on
    cdef int64_t effort    # counted from sizes and verdicts alone, so tuning cannot change it
    cdef int64_t unpolled  # the ladder's own work since the allowance was last asked

    cdef int load(self, const PlantedPuzzle* puzzle, const Layout* layout) except -1 nogil
    cdef int undecided_after(self, Technique hardest) except -1 nogil
    cdef int left_by_all(self, Technique hardest) except -1 nogil
    cdef int left_by(self, Technique hardest, Techniques allowed) except -1 nogil
    cdef bint is_plainly_ambiguous(self, const Layout* layout) except -1 nogil
    cdef int bulbs_placed(self) noexcept nogil
    cdef int weight(self, Technique hardest) noexcept nogil
    cdef int count_work(self, int64_t work) except -1 nogil
    cdef int poll(self) except -1
