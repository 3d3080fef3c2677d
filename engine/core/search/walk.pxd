# The walk: a local search that looks for a whole solution, for the learning search to follow.
# It only suggests decisions, so no verdict rests on it.

from libc.stdint cimport int64_t, uint32_t

from ..rng cimport Rng
from .state cimport State
from .trial cimport Trial

cdef enum WalkStage:
    RESTING
    DUE      # it starts as soon as the state is propagated
    WALKING
    LEADING  # the trial is a solution, and the search is deciding its bulbs

cdef struct Walk:
    WalkStage stage
    Trial trial
    Rng rng
    uint32_t steps
    int failures
    int fewest_faults     # in this run
    int next_cell         # while leading: the bulbs before this cell are placed
    int64_t started_at    # the search's work when this run began
    int64_t improved_at   # and when it last had fewer faults than before
    int64_t stall_limit   # the work without improvement that ends a run
    int64_t next_start   # the work before which there is no other run


cdef void schedule_walk(Walk* walk, const State* state) noexcept nogil
cdef bint advance_walk(Walk* walk, State* state) noexcept nogil
cdef int next_bulb(Walk* walk, const State* state) noexcept nogil
cdef void close_walk(Walk* walk) noexcept nogil
