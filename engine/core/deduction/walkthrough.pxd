cimport cython
from libc.stdint cimport int64_t

from ..compiled cimport CompiledPuzzle
from .deduction cimport Technique, Techniques
from .ladder cimport Ladder, LadderEnding
from .position cimport Conclusion, Position

cdef struct LoggedStep:
    Technique technique
    int subject       # for C1, the bulb; for a what-if, the literal supposed
    int start         # its part of the trail, which includes the cells that its bulbs light
    int end
    int first_ground  # its part of `grounds`. C1 and the what-ifs have none
    int ground_count
    int demand_count  # in a counting argument, the grounds that come before its supplies


@cython.final
cdef class Walkthrough:
    cdef CompiledPuzzle puzzle
    cdef bytes first_marks
    cdef Ladder ladder
    cdef Techniques allowed
    cdef LadderEnding ending
    cdef Conclusion* history  # the trail as it was solved
    cdef int* turns           # by cell: its place in the history, or INT_MAX
    cdef LoggedStep* log
    cdef int* grounds
    cdef int ground_count
    cdef int ground_room
    cdef readonly int step_count
    cdef readonly int broken    # the subject whose rule the steps broke, or ABSENT
    cdef readonly int64_t work  # that the steps took

    cdef int want(self, int technique, int literal) except -1
    cdef int make_room(self) except -1
    cdef LadderEnding walk(self, int64_t work_limit, bint is_first_enough) noexcept nogil
    cdef void log_step(self, int start) noexcept nogil
    cdef void log_marks(self, int start) noexcept nogil
    cdef bint has_solved(self, CompiledPuzzle puzzle, bytes marks) except -1
    cdef Technique technique_at(self, int turn) noexcept nogil
    cdef const LoggedStep* logged(self, int step) except NULL
    cdef Position* wind_to(self, int step) except NULL
    cpdef tuple marks(self, int step, tuple names)
