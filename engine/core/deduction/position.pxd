# The board as a person sees it while solving: the marks so far, and what they leave open.
#
# Whatever a deduction can look at is a "subject": a dark cell by its number, a beam by its
# variable, and the counts numbered on from the last beam.

from libc.stdint cimport int16_t, int64_t

from ..bits cimport Word, has_bit, set_bit
from ..board cimport (ABSENT, ACROSS, DOWN, MAX_SIDE, WALL_COUNT, Board, Cell, Count, beam_of,
                      remove_cell)
from ..checks cimport ensure
from ..groups cimport Group, bits_in, lowest_member
from ..literal cimport literal_of, says_bulb, variable_of
from ..memory cimport Arena

cdef enum:
    LIT = 1024       # added to the room of a beam that has its bulb
    MOST_COUNTS = 7  # that hold one cell: four walls, a region, a row and a column

cdef struct CountTally:  # how a count stands
    int need   # the bulbs that a count still lacks
    int spare  # its candidates beyond that need

cdef struct TrailEntry:  # a decided cell
    int cell
    int cause  # the subject that forced it, ABSENT for none, or light_of(a bulb)

cdef struct Conclusion:  # a mark that need not be on the board
    int literal
    int cause  # as in a TrailEntry

cdef struct Position:
    const Board* board
    Word* candidates  # the undecided cells, mirror bits included. A lit cell is never one
    Word* bulbs       # without mirror bits
    int16_t* room     # by beam variable: its candidates, or LIT
    CountTally* tallies
    TrailEntry* trail      # the decided cells, in order
    int decided       # the length of the trail
    int open_cells
    int broken        # a subject whose rule can no longer be kept, or ABSENT
    int* alerts       # the beams and counts where a level 1 step may have come up
    int alert_count
    Conclusion* pending  # the marks of one round of level 1 steps
    int* round_starts  # where on the trail each round began
    int rounds
    int* members      # scratch: a list of cells
    char* copy        # of the four arrays at the top, which lie together
    int copy_size
    int copied        # the length of the trail at that time, or ABSENT
    # The bulbs of a solution, or NULL. It saves supposing what is true, and guides the search for
    # counting arguments. Which techniques apply does not depend on it.
    const Word* solution
    int64_t work


cdef void place_position(Position* position, const Board* board, Arena* arena) noexcept nogil
cdef void clear_position(Position* position) noexcept nogil
cdef bint take_marks(Position* position, const char* marks) noexcept nogil
cdef void bookmark(Position* position) noexcept nogil
cdef void take_back(Position* position, int decided) noexcept nogil


cdef inline int light_of(int bulb) noexcept nogil:
    """The cause of a cell that this bulb lit. Applied to such a cause, it gives the bulb."""
    return -2 - bulb


cdef inline int subject_of(const Position* position, int count) noexcept nogil:
    return position.board.variable_count + count


cdef inline int count_of(const Position* position, int subject) noexcept nogil:
    """The count that a subject stands for; negative for a cell or a beam."""
    return subject - position.board.variable_count


cdef inline bint is_candidate(const Position* position, int cell) noexcept nogil:
    return has_bit(position.candidates, cell)


cdef inline int literal_at(const Position* position, int index) noexcept nogil:
    """The mark at this place on the trail."""
    cdef int cell = position.trail[index].cell
    return literal_of(cell, has_bit(position.bulbs, cell))


cdef inline bint sees(const Board* board, int cell, int other) noexcept nogil:
    return ((board.cells[cell].beams[<int>ACROSS] == board.cells[other].beams[<int>ACROSS])
            | (board.cells[cell].beams[<int>DOWN] == board.cells[other].beams[<int>DOWN]))


cdef inline int list_counts(const Board* board, int cell, int* counts) noexcept nogil:
    """Write the counts that hold a cell, and return how many there are."""
    cdef int size = 0, link = board.cells[cell].first_link, axis
    while link != ABSENT:
        counts[size] = board.links[link].count
        size += 1
        link = board.links[link].next
    for axis in range(2):
        counts[size] = beam_of(board, board.cells[cell].beams[axis]).total
        size += counts[size] != ABSENT
    return size


cdef inline int list_walls(const Board* board, int cell, int* walls) noexcept nogil:
    cdef int size = 0, link = board.cells[cell].first_link
    while link != ABSENT:
        walls[size] = board.links[link].count
        size += board.counts[walls[size]].kind == WALL_COUNT
        link = board.links[link].next
    return size


cdef inline int list_candidates(const Position* position, const Group* group,
                                int* cells) noexcept nogil:
    cdef int size = 0
    cdef Word bits
    while group != NULL:
        bits = bits_in(group, position.candidates)
        while bits:
            cells[size] = lowest_member(group, bits)
            size += 1
            bits &= bits - 1
        group = group.next
    return size


cdef inline int list_subject(const Position* position, int subject, int* cells) noexcept nogil:
    """Write a dark cell's lighters, or the candidates of a beam or count; return how many."""
    cdef const Board* board = position.board
    cdef int down[MAX_SIDE]
    cdef int size, index
    if count_of(position, subject) >= 0:
        return list_candidates(position, count_at(position, subject).cells, cells)
    if subject >= board.cell_count:
        return list_candidates(position, &beam_of(board, subject).cells, cells)
    cdef const int* beams = board.cells[subject].beams
    size = list_candidates(position, &beam_of(board, beams[<int>ACROSS]).cells, cells)
    for index in range(list_candidates(position, &beam_of(board, beams[<int>DOWN]).cells, down)):
        if down[index] != subject:
            cells[size] = down[index]
            size += 1
    return size


cdef inline void alert_if(Position* position, int subject, bint is_due) noexcept nogil:
    position.alerts[position.alert_count] = subject
    position.alert_count += is_due


cdef inline void lower_tally(Position* position, int count, bint is_bulb) noexcept nogil:
    cdef int* left = &position.tallies[count].need if is_bulb else &position.tallies[count].spare
    left[0] -= 1
    if left[0] < 0:
        position.broken = subject_of(position, count)
    alert_if(position, subject_of(position, count), left[0] == 0)


cdef inline void decide(Position* position, int cell, int cause, bint is_bulb) noexcept nogil:
    cdef const Board* board = position.board
    cdef const Cell* place = &board.cells[cell]
    cdef int link = place.first_link, axis, beam
    ensure(is_candidate(position, cell))
    position.trail[position.decided] = TrailEntry(cell, cause)
    position.decided += 1
    remove_cell(board, position.candidates, cell)
    for axis in range(2):
        beam = place.beams[axis]
        position.room[beam] += LIT - 1 if is_bulb else -1
        alert_if(position, beam, position.room[beam] <= 1)
        if beam_of(board, beam).total != ABSENT:
            lower_tally(position, beam_of(board, beam).total, is_bulb)
    while link != ABSENT:
        lower_tally(position, board.links[link].count, is_bulb)
        link = board.links[link].next


cdef inline void put_cross(Position* position, int cell, int cause) noexcept nogil:
    decide(position, cell, cause, False)


cdef inline void put_bulb(Position* position, int cell, int cause) noexcept nogil:
    """Place a bulb on a candidate, and rule out all that it lights."""
    cdef const Group* piece
    cdef Word bits
    cdef int axis
    set_bit(position.bulbs, cell)
    decide(position, cell, cause, True)
    for axis in range(2):
        piece = &beam_of(position.board, position.board.cells[cell].beams[axis]).cells
        while piece != NULL:
            bits = bits_in(piece, position.candidates)
            while bits:
                put_cross(position, lowest_member(piece, bits), light_of(cell))
                bits &= bits - 1
            piece = piece.next


cdef inline void put(Position* position, int literal, int cause) noexcept nogil:
    """Make a mark, unless its cell is decided. A contradiction shows up as a broken rule."""
    if not is_candidate(position, variable_of(literal)):
        return
    if says_bulb(literal):
        put_bulb(position, variable_of(literal), cause)
    else:
        put_cross(position, variable_of(literal), cause)


cdef inline const Count* count_at(const Position* position, int subject) noexcept nogil:
    ensure(0 <= count_of(position, subject) < position.board.count_count)
    return &position.board.counts[count_of(position, subject)]


cdef inline CountTally* tally_at(const Position* position, int subject) noexcept nogil:
    ensure(0 <= count_of(position, subject) < position.board.count_count)
    return &position.tallies[count_of(position, subject)]
