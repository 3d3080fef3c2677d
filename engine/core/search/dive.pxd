# The dive: deciding, until the next conflict, the bulb with the largest share in the relaxation.

from libc.stdint cimport int64_t

from ..board cimport ABSENT
from .bound cimport Bound, make_relaxation_due
from .relaxation cimport likeliest_bulb
from .state cimport State

cdef enum:
    DECISIONS_PER_LOOK = 8  # how many a dive makes before the relaxation catches up with them

cdef struct Dive:
    bint is_on
    int failures
    int decisions
    int64_t started_at  # the search's work when this dive began
    int64_t next_start  # the work before which there is no other


cdef inline void schedule_dive(Dive* dive, Bound* bound, const State* state) noexcept nogil:
    """Begin a dive, unless it is still waiting after a failure."""
    if state.work >= dive.next_start:
        dive.is_on = True
        dive.decisions = 0
        dive.started_at = state.work
        make_relaxation_due(bound)


cdef inline int next_in_dive(Dive* dive, Bound* bound, State* state) noexcept nogil:
    """The cell to try as a bulb, or ABSENT, which ends the dive."""
    cdef int cell = likeliest_bulb(&bound.relaxation, state)
    dive.is_on = cell != ABSENT
    dive.decisions += 1
    if dive.decisions % DECISIONS_PER_LOOK == 0:
        make_relaxation_due(bound)
    return cell


cdef inline void fail_dive(Dive* dive, const State* state) noexcept nogil:
    """End a dive that has met a conflict. Each failure makes the next wait longer."""
    if dive.is_on:
        dive.is_on = False
        dive.failures += 1
        dive.next_start = state.work + (state.work - dive.started_at) * dive.failures
