"""Runs the counting arguments. One that finds nothing is run less often, so it costs little."""

from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free

from ..board cimport REGION_COUNT, WALL_COUNT, Board
from ..checks cimport ensure
from .flow cimport (COLUMNS_SIDE, NO_CONFLICT, REGIONS_SIDE, ROWS_SIDE, WALLS_SIDE, Side,
                    build_network, find_cut)
from .relaxation cimport find_deficit, open_relaxation

cdef enum:
    LONGEST_BACKOFF = 128  # an argument that never helps takes one part in this many of the work
    UNFINISHED_BACKOFF = 3  # for one that needs several calls to finish


cdef bint add_networks(Bound* bound, State* state) noexcept nogil:
    """Add a network for every two sides that the board has. False when there is no memory."""
    cdef const Board* board = state.board
    cdef Side sides[4]
    cdef int side_count = 2, source, sink
    ensure(bound.network_count == 0)
    sides[0] = ROWS_SIDE
    sides[1] = COLUMNS_SIDE
    if board.count_count and board.counts[board.count_count - 1].kind == REGION_COUNT:
        sides[side_count] = REGIONS_SIDE
        side_count += 1
    if board.count_count and board.counts[0].kind == WALL_COUNT:
        sides[side_count] = WALLS_SIDE
        side_count += 1
    for sink in range(side_count):
        for source in range(sink):
            if not build_network(&bound.networks[bound.network_count], state, sides[source],
                                 sides[sink]):
                return False
            bound.paces[bound.network_count] = Pace(0, 0)
            bound.network_count += 1
    bound.next_due = 0
    return True


cdef bint add_relaxation(Bound* bound, State* state) noexcept nogil:
    """Add the linear relaxation, unless it is there. False when there is no memory."""
    return bound.relaxation.memory != NULL or open_relaxation(&bound.relaxation, state)


cdef void make_relaxation_due(Bound* bound) noexcept nogil:
    """Have the relaxation consulted before the next decision."""
    bound.next_due = bound.relaxation_pace.due = 0


cdef int consult_bound(Bound* bound, State* state, int* causes) noexcept nogil:
    """Ask the arguments that are due for a conflict, the cheapest first, as find_cut does."""
    cdef int index, size
    cdef int64_t before, next_due = INT64_MAX
    cdef Pace* pace
    for index in range(bound.network_count + (bound.relaxation.memory != NULL)):
        pace = &bound.paces[index] if index < bound.network_count else &bound.relaxation_pace
        if state.work >= pace.due:
            before = state.work
            bound.checks += 1
            if index < bound.network_count:
                size = find_cut(&bound.networks[index], state, causes)
            else:
                size = find_deficit(&bound.relaxation, state, causes)
            if size >= 0:
                bound.conflicts += 1
                pace.backoff = 0
                return size
            pace.due = state.work + (state.work - before + 1) * pace.backoff
            pace.backoff = min(2 * pace.backoff + 1,
                               LONGEST_BACKOFF if size == NO_CONFLICT else UNFINISHED_BACKOFF)
        next_due = min(next_due, pace.due)
    bound.next_due = next_due
    return NO_CONFLICT


cdef void drop_networks(Bound* bound) noexcept nogil:
    cdef int index
    for index in range(bound.network_count):
        free(bound.networks[index].memory)
    bound.network_count = 0


cdef void close_bound(Bound* bound) noexcept nogil:
    drop_networks(bound)
    free(bound.relaxation.memory)
