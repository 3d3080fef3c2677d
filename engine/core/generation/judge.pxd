cimport cython
from libc.stdint cimport int64_t

from ..allowance cimport Allowance
from ..bits cimport Word
from ..board cimport Board, Layout
from ..deduction.deduction cimport Technique, Techniques
from ..deduction.ladder cimport Ladder
from ..deduction.position cimport is_candidate
from ..solving.job cimport Job
from .patch cimport Patch, is_undecided_at
from .planted_puzzle cimport Box, PlantedPuzzle

cdef enum Stage:  # where the deductions on the loaded puzzle are
    UNSTARTED, ON_PATCH, ON_LADDER


@cython.final
cdef class Judge:
    cdef Allowance allowance
    cdef PlantedPuzzle* puzzle
    cdef const Layout* layout  # the clues, or NULL for the puzzle's own
    cdef const char* marks     # to start from, or NULL
    cdef Stage stage
    cdef int left              # the cells that are undecided
    cdef Patch patch
    cdef Board board
    cdef Ladder ladder
    cdef Word* solution
    cdef bint has_patch    # whether the whole board goes on the patch
    cdef bint is_hasty     # whether it may miss a few of the puzzles that W1 and the rest solve
    cdef Job new_job       # which is copied for each search
    cdef char* canvas      # for the vector search to draw on
    cdef int64_t effort    # counted from sizes and verdicts alone, so tuning cannot change it
    cdef int64_t ladder_runs
    cdef int64_t unpolled  # the ladder's own work since the allowance was last asked

    cdef int attach(self, PlantedPuzzle* puzzle) except -1
    cdef int load(self) except -1 nogil
    cdef int load_part(self, Box box, const char* known) except -1 nogil
    cdef int undecided_after(self, Technique hardest) except -1 nogil
    cdef int left_by_all(self, Technique hardest) except -1 nogil
    cdef int left_by_grade(self, Technique hardest, Technique last) except -1 nogil
    cdef int left_by(self, Technique hardest, Techniques allowed) except -1 nogil
    cdef int move_to_ladder(self) except -1 nogil
    cdef const Layout* clues(self) noexcept nogil
    cdef int count_solutions(self, const Layout* layout) except -1 nogil
    cdef int bulbs_placed(self) noexcept nogil
    cdef int weight(self, Technique hardest) noexcept nogil
    cdef int count_work(self, int64_t work) except -1 nogil
    cdef int poll(self) except -1


cdef inline bint is_undecided(Judge judge, int cell) noexcept nogil:
    """On a whole board."""
    if judge.stage == ON_LADDER:
        return is_candidate(&judge.ladder.position, cell)
    return is_undecided_at(&judge.patch, cell)
