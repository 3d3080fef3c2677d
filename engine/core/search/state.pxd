# The search's working state: two bit planes, the trail that undoes them, and the rules still due.

from libc.stdint cimport int8_t, int64_t, uint32_t

from ..bits cimport Index, Word, clear_bit, set_bit
from ..board cimport ABSENT, ACROSS, DOWN, Beam, Board, Cell
from ..checks cimport ensure
from ..literal cimport holds, lacks, literal_of, says_bulb, variable_of

cdef enum:  # why a literal is true: a cause in the low bits, and above them what it names
    DECIDED = 0
    IMPLIED = 1    # by one other literal
    BY_BEAM = 2    # a beam holds a bulb exactly when one of its cells does
    BY_COUNT = 3
    LONELY = 4     # nothing else can light the cell
    BY_CLAUSE = 5
    BY_CORNER = 6  # names a wall's count, and in four bits the terms crossed out at the time
    CAUSE_BITS = 3

# A beam's tally has the number of its possible cells in the low bits and their sum above,
# so that it names the last one.
ctypedef uint32_t BeamTally

cdef enum:
    SIZE_BITS = 9
    SIZE_MASK = (1 << SIZE_BITS) - 1

cdef struct Provenance:
    int level
    int reason

cdef struct Level:
    int trail_start  # where its decision stands on the trail
    int scanned      # the cells before this one were all decided by then
    bint is_flipped  # its decision is the second of the two to try

# Most assignments set off no rule, and a branch that asks would be mispredicted half the time.
# So an assignment always writes to the queues, and only moves their ends if there is work to do.
cdef struct Queue:
    int* items
    int* head
    int* tail

cdef struct State:
    const Board* board
    const Cell* cells  # a copy of board.cells, which saves a load
    const Beam* beams
    Index cell_count
    Word* possible     # variables not ruled out, with mirror bits
    Word* certain      # variables that hold a bulb
    int8_t* values     # for each literal: 1 true, -1 false, 0 undecided
    BeamTally* tallies     # for each beam, by its variable
    Provenance* origins    # for each variable on the trail
    int* trail
    Index trail_size
    int watched        # the learnt clauses have seen the literals before this one
    int level
    Level* levels      # from 1
    Queue casts        # new bulbs, and beams ruled out whole
    Queue links        # chains of wall and region counts in which a cell was decided
    Queue totals       # lines in which a beam was decided, and large regions
    int* total_slots   # for each count, where in that queue it was last put
    Queue narrow_beams  # beams that may have one cell left, or none
    Queue tight_counts  # counts that may have just one term to spare
    int failed_literal  # in a conflict: a false literal, and the reason why it must be true
    int failed_reason
    int64_t work


cdef inline void push_if(Queue* queue, Index item, bint is_wanted) noexcept nogil:
    queue.tail[0] = item
    queue.tail += is_wanted


cdef inline Index pop(Queue* queue) noexcept nogil:
    cdef Index item = queue.head[0]
    queue.head += 1
    return item


cdef inline bint has_items(const Queue* queue) noexcept nogil:
    return queue.head != queue.tail


cdef inline void clear_queues(State* state) noexcept nogil:
    state.casts.head = state.casts.tail = state.casts.items
    state.links.head = state.links.tail = state.links.items
    state.totals.head = state.totals.tail = state.totals.items
    state.tight_counts.head = state.tight_counts.tail = state.tight_counts.items
    state.narrow_beams.head = state.narrow_beams.tail = state.narrow_beams.items


cdef inline int because(int cause, int subject) noexcept nogil:
    return subject << CAUSE_BITS | cause


cdef inline int cause_of(int reason) noexcept nogil:
    return reason & ((1 << CAUSE_BITS) - 1)


cdef inline int level_of(const State* state, int literal) noexcept nogil:
    """The level at which a literal was decided, either way."""
    ensure(state.values[literal] != 0)
    return state.origins[variable_of(literal)].level


cdef inline const Beam* beam_at(const State* state, Index variable) noexcept nogil:
    return &state.beams[variable - state.cell_count]


cdef inline void record(State* state, Index variable, int value, int reason) noexcept nogil:
    cdef int8_t* values = state.values
    ensure(variable < state.board.variable_count)
    ensure(values[holds(variable)] == 0)
    values[holds(variable)] = value
    values[lacks(variable)] = -value
    state.origins[variable] = Provenance(state.level, reason)
    state.trail[state.trail_size] = literal_of(variable, value > 0)
    state.trail_size += 1


cdef inline BeamTally tally_of(Index cell) noexcept nogil:
    return <BeamTally>cell << SIZE_BITS | 1


cdef inline void notice_beam(State* state, Index variable) noexcept nogil:
    push_if(&state.narrow_beams, variable, state.tallies[variable] & SIZE_MASK <= 1)


cdef inline void place_bulb(State* state, Index cell, int reason) noexcept nogil:
    cdef int link = state.cells[cell].first_link
    set_bit(state.certain, cell)
    record(state, cell, 1, reason)
    push_if(&state.casts, cell, True)
    push_if(&state.links, link, link != ABSENT)


cdef inline void cross_out(State* state, Index cell, int reason) noexcept nogil:
    """Decide that a cell has no bulb. The caller must call notice_beam for its beams."""
    cdef Cell place = state.cells[cell]
    clear_bit(state.possible, cell)
    clear_bit(state.possible, place.mirror)
    state.tallies[place.beams[ACROSS]] -= tally_of(cell)
    state.tallies[place.beams[DOWN]] -= tally_of(cell)
    record(state, cell, -1, reason)
    push_if(&state.links, place.first_link, place.first_link != ABSENT)


cdef inline void decide_beam(State* state, Index variable, int value, int reason) noexcept nogil:
    """Decide whether a beam has a bulb. The caller must update its cells."""
    cdef int total = beam_at(state, variable).total
    record(state, variable, value, reason)
    if total != ABSENT:  # nothing but a total reads a beam's bits
        if value > 0:
            set_bit(state.certain, variable)
        else:
            clear_bit(state.possible, variable)
        push_if(&state.totals, total, True)


cdef inline void rule_in(State* state, Index variable, int reason) noexcept nogil:
    if variable < state.cell_count:
        place_bulb(state, variable, reason)
    else:
        decide_beam(state, variable, 1, reason)
        notice_beam(state, variable)


cdef inline void rule_out(State* state, Index variable, int reason) noexcept nogil:
    if variable < state.cell_count:
        cross_out(state, variable, reason)
        notice_beam(state, state.cells[variable].beams[ACROSS])
        notice_beam(state, state.cells[variable].beams[DOWN])
    else:
        decide_beam(state, variable, -1, reason)
        push_if(&state.casts, variable, True)


cdef inline void assign(State* state, int literal, int reason) noexcept nogil:
    """Make an undecided literal true."""
    if says_bulb(literal):
        rule_in(state, variable_of(literal), reason)
    else:
        rule_out(state, variable_of(literal), reason)


cdef inline void undo_to(State* state, Index trail_size) noexcept nogil:
    """Take back the end of the trail. Crosses need more undoing, so they are gathered first."""
    cdef int* crosses = state.casts.items
    cdef int8_t* values = state.values
    cdef const int* trail = state.trail
    cdef const Cell* cells = state.cells
    cdef Word* possible = state.possible
    cdef Word* certain = state.certain
    cdef BeamTally* tallies = state.tallies
    cdef Index position, variable, cross_count = 0, cell_count = state.cell_count
    cdef int literal
    ensure(0 <= trail_size <= state.trail_size)
    for position in range(trail_size, state.trail_size):
        literal = trail[position]
        variable = variable_of(literal)
        values[lacks(variable)] = values[holds(variable)] = 0
        clear_bit(certain, variable)
        set_bit(possible, variable)
        crosses[cross_count] = variable
        cross_count += (not says_bulb(literal)) & (variable < cell_count)
    for position in range(cross_count):
        variable = crosses[position]
        set_bit(possible, cells[variable].mirror)
        tallies[cells[variable].beams[ACROSS]] += tally_of(variable)
        tallies[cells[variable].beams[DOWN]] += tally_of(variable)
    state.trail_size = state.watched = trail_size
    clear_queues(state)


cdef inline bint fail(State* state, int literal, int reason) noexcept nogil:
    ensure(state.values[literal] < 0)
    state.failed_literal = literal
    state.failed_reason = reason
    return False


cdef inline bint enforce(State* state, int literal, int reason) noexcept nogil:
    """Make a literal true. False, here and in all of propagation, means a conflict."""
    if state.values[literal] == 0:
        assign(state, literal, reason)
    elif state.values[literal] < 0:
        return fail(state, literal, reason)
    return True
