# Planes: one bit for each cell of a board, spread over vectors.
#
# Columns go in lanes and rows in bits. A board that needs several vectors is dealt out among them
# like cards: cell (row, column) is in vector (row % tall, column % wide), at bit row // tall of
# lane column // wide. So most neighbours are in the same place in the next vector, and cost
# nothing to reach.

from ..bits cimport Index
from ..board cimport ACROSS
from ..checks cimport ensure
from .lanes cimport (BIT_STEPS, LANE_STEPS, Vector, add, empty_lanes, is_zero, move_bits,
                     move_lanes, repeat, scan_lanes)

cdef enum:  # along an axis
    FORWARD = 1    # to the right, or down
    BACKWARD = -1

cdef enum PlaneName:
    # The position. The search keeps a copy of these at each decision.
    BULBS, DARK, CANDIDATES
    POSITION_PLANES = 3
    # The puzzle
    OPEN_CELLS = 3
    NUMBERED     # walls with a number from 1 to 4
    MINUS_ONES   # the two low bits of minus that number
    MINUS_TWOS
    JOINED       # cells in the same region as the one before them: across and down
    # What a round of the rules finds
    NEW_BULBS = JOINED + 2
    NEW_CROSSES  # from corners, totals and regions
    UNMET        # numbered walls that need more bulbs
    NO_SPARE     # those that need a bulb on every candidate
    ONE_SPARE    # those that can spare just one candidate
    NEEDS_ONE
    TIGHT_CELLS  # the candidates of totals and regions that can spare just one
    FAULTS       # where a rule is broken
    SEEN         # cells with a candidate behind them: across and down, forward and backward
    DUE = SEEN + 4  # the beams that must hold a bulb: across and down
    CLAIMED = DUE + 2  # cells among which their beam has its bulb: across and down
    # The search
    FAULTY = CLAIMED + 2  # where a rule has ever been broken
    REFUTED               # the choices that have ever broken a rule at once
    CHOICE
    FIRST_CHOICE
    SCRATCH
    BARRIERS = SCRATCH + 8  # for each direction and each step of a scan
    TRACK_BARRIERS = BARRIERS + 4 * 5  # the same, for a cast through other cells than the open ones
    PAIR_PLANES = TRACK_BARRIERS + 4 * 5
    PLANE_COUNT = PAIR_PLANES + 25

# All the planes of one board. It is passed by value, so that constant sizes fold away.
cdef struct Planes:
    Vector* memory
    Index wide
    Index tall


cdef inline Index size_of(Planes planes) noexcept nogil:
    return planes.wide * planes.tall


cdef inline Vector* plane(Planes planes, int name) noexcept nogil:
    ensure(0 <= name < PLANE_COUNT)
    return planes.memory + name * size_of(planes)


cdef inline int direction_of(int axis, int sense) noexcept nogil:
    return 2 * axis + (sense == BACKWARD)


cdef inline Vector nearby(Planes planes, const Vector* cells, Index y, Index x, int down,
                          int across) noexcept nogil:
    """For the cells of one vector, the bits of those that are up to one row and one column away."""
    cdef bint wraps_y = down != 0 and y == (planes.tall - 1 if down > 0 else 0)
    cdef bint wraps_x = across != 0 and x == (planes.wide - 1 if across > 0 else 0)
    cdef Vector found = cells[(planes.tall - 1 - y if wraps_y else y + down) * planes.wide
                              + (planes.wide - 1 - x if wraps_x else x + across)]
    if wraps_x:
        found = move_lanes(found, -across)
    return move_bits(found, -down) if wraps_y else found


cdef inline Vector neighbours(Planes planes, const Vector* cells, Index y, Index x, int axis,
                              int sense) noexcept nogil:
    """For the cells of one vector, the bits of their neighbours in one direction."""
    return nearby(planes, cells, y, x, sense * (axis != ACROSS), sense * (axis == ACROSS))


cdef inline Vector beside(Planes planes, const Vector* cells, Index y, Index x,
                          int axis) noexcept nogil:
    """The cells of one vector that have one of these on either side along an axis."""
    return (neighbours(planes, cells, y, x, axis, FORWARD)
            | neighbours(planes, cells, y, x, axis, BACKWARD))


cdef inline Vector around(Planes planes, const Vector* cells, Index y, Index x) noexcept nogil:
    return beside(planes, cells, y, x, ACROSS) | beside(planes, cells, y, x, 1 - ACROSS)


cdef inline bint is_empty(Planes planes, const Vector* cells) noexcept nogil:
    cdef Vector union = repeat(0)
    cdef Index index
    for index in range(size_of(planes)):
        union |= cells[index]
    return is_zero(union)


cdef inline Vector negated(Vector vector) noexcept nogil:
    return add(~vector, repeat(1))


cdef inline void keep_first(Planes planes, Vector* cells) noexcept nogil:
    """Keep the top cell of the leftmost column. That is the same cell however wide a vector is."""
    cdef Vector union = repeat(0), passed, column, top
    cdef Index wide = planes.wide, index, y, x
    cdef int step
    for index in range(size_of(planes)):
        union |= cells[index]
    passed = ~empty_lanes(union)
    for step in range(LANE_STEPS):
        passed |= scan_lanes(passed, 1 << step)
    passed = move_lanes(passed, 1)
    for x in range(wide):
        column = repeat(0)
        for y in range(planes.tall):
            column |= cells[y * wide + x]
        top = column & negated(column) & ~passed
        passed |= ~empty_lanes(column)
        for y in range(planes.tall):
            cells[y * wide + x] &= top
            top &= ~cells[y * wide + x]
