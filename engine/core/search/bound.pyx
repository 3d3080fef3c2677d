"""Consults each flow network as often as it earns, so that a useless one costs next to nothing."""

from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free

from ..board cimport REGION_COUNT, WALL_COUNT, Board
from .flow cimport (COLUMNS_SIDE, NO_CUT, REGIONS_SIDE, ROWS_SIDE, WALLS_SIDE, Side, build_network,
                    find_cut)

cdef enum:
    MOST_PATIENCE = 128  # a network that never helps takes one part in this many of the work
    UNFINISHED_PATIENCE = 3  # one that is too large to settle in one look must still get there


cdef bint open_bound(Bound* bound, State* state) noexcept nogil:
    """Pair every two sides that the board has. False when there is no memory."""
    cdef const Board* board = state.board
    cdef Side sides[4]
    cdef int side_count = 2, source, sink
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
            bound.due[bound.network_count] = 0
            bound.patience[bound.network_count] = 0
            bound.network_count += 1
    bound.next_due = 0
    return True


cdef int consult_bound(Bound* bound, State* state, int* causes) noexcept nogil:
    """Ask the networks that are due for a cut, as find_cut does."""
    cdef int index, size
    cdef int64_t before, next_due = INT64_MAX
    for index in range(bound.network_count):
        if state.work >= bound.due[index]:
            before = state.work
            bound.checks += 1
            size = find_cut(&bound.networks[index], state, causes)
            if size >= 0:
                bound.conflicts += 1
                bound.patience[index] = 0
                return size
            bound.due[index] = state.work + (state.work - before + 1) * bound.patience[index]
            bound.patience[index] = min(2 * bound.patience[index] + 1,
                                        MOST_PATIENCE if size == NO_CUT else UNFINISHED_PATIENCE)
        next_due = min(next_due, bound.due[index])
    bound.next_due = next_due
    return NO_CUT


cdef void close_bound(Bound* bound) noexcept nogil:
    cdef int index
    for index in range(bound.network_count):
        free(bound.networks[index].memory)
