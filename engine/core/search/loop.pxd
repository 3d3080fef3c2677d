# The search: propagate, learn from each conflict, decide. It can be paused and resumed.

from libc.stdint cimport int64_t

from ..board cimport Board
from .bound cimport Bound
from .clauses cimport Clauses
from .dive cimport Dive
from .guide cimport Guide
from .learn cimport Learner
from .state cimport State
from .walk cimport Walk

cdef enum Outcome:
    FOUND      # state.certain holds a solution
    EXHAUSTED  # there is no solution, or no further one, or none with the assumption
    PAUSED     # the work allowed is used up
    NO_MEMORY

cdef struct Counters:
    int64_t decisions
    int64_t undone  # assignments taken off the trail again
    int64_t conflicts
    int64_t learnt_clauses
    int64_t restarts

cdef struct Search:
    State state
    Clauses clauses
    Learner learner
    const char* tries_empty  # for each cell, whether to try it without a bulb first; NULL for none
    Guide guide
    int scanned        # how far `choose` has read the cells, or with a guide the trail
    int floor          # the last flipped level: going back past it would repeat solutions
    int assumption     # a literal to decide first, or ABSENT
    bint is_exhausted
    bint has_blocked   # a solution has been ruled out by a clause
    int64_t last_short_step  # the number of decisions when a long jump was last put off
    int64_t next_restart
    int64_t next_pruning
    int64_t prunings
    int64_t total_glue  # of all the clauses learnt
    Counters counters
    void* memory
    Walk walk
    Dive dive
    Bound bound


cdef bint open_search(Search* search, const Board* board, const char* marks) noexcept nogil
cdef bint count_from_the_start(Search* search) noexcept nogil
cdef Outcome run_search(Search* search, int64_t work) noexcept nogil
cdef void exclude_solution(Search* search) noexcept nogil
cdef void assume(Search* search, int literal) noexcept nogil
cdef void forget(Search* search, int trail_size) noexcept nogil
cdef void close_search(Search* search) noexcept nogil
