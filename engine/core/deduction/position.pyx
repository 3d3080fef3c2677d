"""Sets up a position, and takes marks back."""

from libc.string cimport memcpy, memset

from ..bits cimport clear_bit
from ..board cimport BULB, CROSS, add_cell
from ..checks cimport ensure
from ..groups cimport count_in
from ..memory cimport copy_arrays, take

cdef enum:
    LARGEST_COPY_BYTES = 8192  # a larger position is not bookmarked
    BYTES_PER_MARK = 512  # copying this many takes about as long as taking one mark back


cdef void place_position(Position* position, const Board* board, Arena* arena) noexcept nogil:
    cdef int cells = board.cell_count
    position.board = board
    position.trail = <TrailEntry*>take(arena, cells * sizeof(TrailEntry))
    cdef size_t start = arena.used
    position.candidates = <Word*>take(arena, board.words * sizeof(Word))
    position.bulbs = <Word*>take(arena, board.words * sizeof(Word))
    cdef int16_t* rooms = <int16_t*>take(arena, board.beam_count * sizeof(int16_t))
    position.room = NULL if rooms == NULL else rooms - cells  # points into the trail
    position.tallies = <CountTally*>take(arena, board.count_count * sizeof(CountTally))
    position.copy_size = arena.used - start
    position.copy = <char*>take(arena, min(position.copy_size, <int>LARGEST_COPY_BYTES))
    position.round_starts = <int*>take(arena, (cells + 1) * sizeof(int))
    position.members = <int*>take(arena, cells * sizeof(int))
    # A subject is alerted twice at most, and a beam then gives at most one mark for each cell.
    position.alerts = <int*>take(
        arena, (2 * (board.beam_count + board.count_count) + 1) * sizeof(int))
    position.pending = <Conclusion*>take(arena, (MOST_COUNTS + 4) * cells * sizeof(Conclusion))


cdef void clear_position(Position* position) noexcept nogil:
    cdef const Board* board = position.board
    cdef CountTally* tally
    cdef int beam, count, lengths = 0
    memcpy(position.candidates, board.open, board.words * sizeof(Word))
    memset(position.bulbs, 0, board.words * sizeof(Word))
    position.decided = position.alert_count = position.rounds = position.work = 0
    position.broken = position.copied = ABSENT
    position.solution = NULL
    for beam in range(board.cell_count, board.variable_count):
        position.room[beam] = count_in(&beam_of(board, beam).cells, board.open)
        lengths += position.room[beam]
        alert_if(position, beam, position.room[beam] == 1)
    position.open_cells = lengths // 2
    for count in range(board.count_count):
        tally = &position.tallies[count]
        tally.need = board.counts[count].target
        tally.spare = count_in(board.counts[count].cells, board.open) - tally.need
        if tally.spare < 0:
            position.broken = subject_of(position, count)
        alert_if(position, subject_of(position, count), (tally.need == 0) | (tally.spare == 0))


cdef bint take_marks(Position* position, const char* marks) noexcept nogil:
    """Put a player's marks on a clear position. False if two of the bulbs see each other."""
    cdef int cell
    ensure(position.decided == 0)
    for cell in range(position.board.cell_count):
        if marks[cell] == CROSS:
            put_cross(position, cell, ABSENT)
    for cell in range(position.board.cell_count):
        if marks[cell] == BULB:
            if not is_candidate(position, cell):
                return False
            put_bulb(position, cell, ABSENT)
    return True


cdef void bookmark(Position* position) noexcept nogil:
    """Copy the position, to make it quicker to come back here many times."""
    if position.copied != position.decided and position.copy_size <= LARGEST_COPY_BYTES:
        copy_arrays(position.copy, position.candidates, position.copy_size)
        position.copied = position.decided


cdef void take_back(Position* position, int decided) noexcept nogil:
    """Go back to an earlier length of the trail, at which no rule was broken."""
    cdef int marks = position.decided - decided, index
    ensure(0 <= decided <= position.decided)
    if position.copied == decided and position.copy_size <= marks * BYTES_PER_MARK:
        copy_arrays(position.candidates, position.copy, position.copy_size)
    else:
        for index in range(decided, position.decided):
            reopen(position, position.trail[index].cell)
        if position.copied > decided:
            position.copied = ABSENT
    position.work += marks
    position.decided = decided
    position.alert_count = 0
    position.broken = ABSENT


cdef inline void reopen(Position* position, int cell) noexcept nogil:
    cdef const Board* board = position.board
    cdef int counts[MOST_COUNTS]
    cdef bint is_bulb = has_bit(position.bulbs, cell)
    cdef int index
    clear_bit(position.bulbs, cell)
    add_cell(board, position.candidates, cell)
    for index in range(2):
        position.room[board.cells[cell].beams[index]] += 1 - LIT * is_bulb
    for index in range(list_counts(board, cell, counts)):
        position.tallies[counts[index]].need += is_bulb
        position.tallies[counts[index]].spare += not is_bulb
