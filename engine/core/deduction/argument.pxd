# A counting argument, and the state of the search for one. counting.pyx explains the terms.

from libc.stdint cimport int64_t

from ..board cimport ABSENT, REGION_COUNT, WALL_COUNT, Board, CountKind
from .deduction cimport Deduction, Worksheet, is_courtyard
from .position cimport Position, count_of, tally_at

cdef enum:  # the kinds of subject, one bit each
    ACROSS_BEAMS = 1
    DOWN_BEAMS = 2
    DARK_CELLS = 4
    WALLS = 8
    LINES = 16
    COURTYARDS = 32
    OTHER_REGIONS = 64
    BEAMS = ACROSS_BEAMS | DOWN_BEAMS
    COUNTS = WALLS | LINES | COURTYARDS | OTHER_REGIONS
    NEEDY = DARK_CELLS | COUNTS

cdef enum:  # the flags of a subject
    NO_DEMAND = 1  # it may not be chosen as one
    NO_SUPPLY = 2
    DEMAND = 4     # it has been chosen as one
    SUPPLY = 8
    HAS_BULB = 16  # a beam that the solution puts a bulb in

cdef enum:
    MOST_DEMANDS = 24
    MOST_BULBS = 24
    DEMAND_COST = 1 << 22  # more than all else that makes an argument less plain
    WHOLE_DEMAND = 120  # a bulb's share of a demand is this, divided by the demand's need
    NEVER_CLAIMED = WHOLE_DEMAND * MOST_DEMANDS + 1  # the share of a bulb that has no demand left

cdef struct Shape:  # the arguments that go by one technique's name
    int demands   # their kinds; with one demand, the technique's finder chooses it
    int supplies
    int most_demands
    int most_bulbs
    int most_counts  # among the supplies

cdef struct Argument:
    int demands[<int>MOST_DEMANDS]
    int supplies[<int>MOST_BULBS]
    int demand_count
    int supply_count

cdef struct Search:
    Position* position
    Deduction* deduction
    Worksheet* sheet
    const Shape* shape
    int most_demands  # falls to the size of the best argument so far
    int most_bulbs
    Argument chosen
    int needed        # the bulbs that the demands need
    int held          # and that the supplies hold
    int counts        # the supplies that are counts
    int listed        # the length of sheet.cells, which has the candidates of all that is chosen
    int unclaimed     # the least shares of further demands that the supplies' bulbs call for
    int batch_size    # the marks in sheet.batch
    bint is_choosy    # whether it goes on after a find, for a smaller or plainer argument
    # The first of several equally plain arguments is the one told. For that the tries go in a set
    # order, which no bound affects: supplies before demands, and dark cells in reading order.
    bint keeps_order
    int64_t give_up_at
    Argument best
    int best_cost


cdef inline bint has_several_demands(const Search* search) noexcept nogil:
    return search.shape.most_demands > 1


cdef inline int kind_of_count(const Board* board, int count) noexcept nogil:
    cdef CountKind kind = board.counts[count].kind
    if kind == REGION_COUNT:
        return COURTYARDS if is_courtyard(board, count) else OTHER_REGIONS
    return WALLS if kind == WALL_COUNT else LINES


cdef inline int amount_of(const Position* position, int subject) noexcept nogil:
    """The bulbs that a subject needs, or can hold."""
    return tally_at(position, subject).need if count_of(position, subject) >= 0 else 1


cdef inline int owner_of(const Search* search, int beam) noexcept nogil:
    """The first dark cell that only this beam can light, or ABSENT."""
    if not search.sheet.flags[beam] & HAS_BULB:
        return ABSENT
    return search.sheet.owners[beam - search.position.board.cell_count]


cdef inline bint may_demand_light(const Search* search, int cell) noexcept nogil:
    """Whether a dark cell is worth choosing.

    A beam's owner has fewer lighters than its other cells, so it comes before them. With its own
    beam as a supply, it would only cancel that.
    """
    cdef int axis, beam, owner
    if search.sheet.flags[cell] & NO_DEMAND or search.sheet.darks[cell].spread > search.most_bulbs:
        return False
    for axis in range(2):
        beam = search.position.board.cells[cell].beams[axis]
        owner = owner_of(search, beam)
        if owner != ABSENT and (search.sheet.flags[beam] & SUPPLY or not (
                owner == cell or search.sheet.flags[owner] & DEMAND)):
            return False
    return True
