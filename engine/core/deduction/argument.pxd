# A counting argument: these demands need so many bulbs, and these supplies can hold no more.
#
# A demand needs bulbs among some candidates: it is a count, or a dark cell with its lighters. A
# supply holds so many at most: it is a beam or a count. A candidate's cover is the number of chosen
# supplies that it is in, less the number of chosen demands. If no cover is negative, and the
# supplies hold just what the demands need, then every supply is filled by the demands' bulbs. So a
# candidate with a positive cover is ruled out, and the last candidate of a beam is a bulb.

from ..board cimport REGION_COUNT, WALL_COUNT, Board, CountKind
from .deduction cimport Deduction, is_courtyard
from .position cimport Position, count_of, list_subject, tally_at

cdef enum:  # the kinds of subject, one bit each
    BEAMS = 1
    DARK_CELLS = 2
    WALLS = 4
    LINES = 8
    COURTYARDS = 16
    OTHER_REGIONS = 32
    COUNTS = WALLS | LINES | COURTYARDS | OTHER_REGIONS
    NEEDY = DARK_CELLS | COUNTS

cdef enum:
    MOST_DEMANDS = 24
    MOST_BULBS = 24
    PARTS_PER_CELL = 16  # of one argument: two beams, seven counts and its dark cells

cdef struct Argument:
    Position* position
    Deduction* deduction  # has the cover, and the cells
    int subjects[<int>MOST_DEMANDS + <int>MOST_BULBS]  # the demands, and then the supplies
    int size
    int demand_count
    int listed  # the length of deduction.cells, which has the candidates of each subject


cdef inline int kind_of_count(const Board* board, int count) noexcept nogil:
    cdef CountKind kind = board.counts[count].kind
    if kind == REGION_COUNT:
        return COURTYARDS if is_courtyard(board, count) else OTHER_REGIONS
    return WALLS if kind == WALL_COUNT else LINES


cdef inline int amount_of(const Position* position, int subject) noexcept nogil:
    """The bulbs that a subject needs, or can hold."""
    return tally_at(position, subject).need if count_of(position, subject) >= 0 else 1


cdef inline void begin_argument(Argument* argument, Position* position,
                                Deduction* deduction) noexcept nogil:
    argument.position, argument.deduction = position, deduction
    argument.size = argument.demand_count = argument.listed = 0


cdef inline void add_subject(Argument* argument, int subject, bint is_demand) noexcept nogil:
    cdef int* cells = argument.deduction.cells + argument.listed
    cdef int size = list_subject(argument.position, subject, cells), index
    for index in range(size):
        argument.deduction.cover[cells[index]] += 1 - 2 * is_demand
    argument.subjects[argument.size] = subject
    argument.size += 1
    argument.demand_count += is_demand
    argument.listed += size
    argument.position.work += 2 + size


cdef inline void end_argument(const Argument* argument) noexcept nogil:
    cdef int index
    for index in range(argument.listed):
        argument.deduction.cover[argument.deduction.cells[index]] = 0
