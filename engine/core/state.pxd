# The search's working state: two bit planes, and one trail that is both undo log and queue.
#
# A literal says that a variable holds a bulb (2 * variable) or that it does not (one more).

from libc.stdint cimport int8_t, int64_t

from .bits cimport Word, clear_bit, set_bit
from .board cimport Board, Cell

cdef enum:  # why a literal is true: a cause in the low bits, and above them what it names
    DECIDED = 0
    IMPLIED = 1    # by one other literal
    BY_BEAM = 2    # a beam holds a bulb exactly when one of its cells does
    BY_COUNT = 3
    LONELY = 4     # nothing else can light the cell
    BY_CLAUSE = 5
    CAUSE_BITS = 3

cdef struct Origin:
    int level
    int reason

cdef struct State:
    const Board* board
    const Cell* cells  # the board's, one pointer nearer
    int cell_count
    Word* possible     # variables not ruled out, with mirror bits
    Word* certain      # variables that hold a bulb
    int8_t* values     # for each literal: 1 true, -1 false, 0 undecided
    Origin* origins    # for each variable on the trail
    int* trail
    int trail_size
    int propagated     # the literals before this one have had their effect
    int level
    int failed_literal  # in a conflict: a false literal, and the reason why it must be true
    int failed_reason
    int64_t work


cdef inline int holds(int variable) noexcept nogil:
    return 2 * variable


cdef inline int lacks(int variable) noexcept nogil:
    return 2 * variable + 1


cdef inline int because(int cause, int subject) noexcept nogil:
    return subject << CAUSE_BITS | cause


cdef inline int cause_of(int reason) noexcept nogil:
    return reason & ((1 << CAUSE_BITS) - 1)


cdef inline int level_of(const State* state, int literal) noexcept nogil:
    return state.origins[literal >> 1].level


cdef inline void record(State* state, int literal, int reason) noexcept nogil:
    state.values[literal] = 1
    state.values[literal ^ 1] = -1
    state.origins[literal >> 1] = Origin(state.level, reason)
    state.trail[state.trail_size] = literal
    state.trail_size += 1


cdef inline void rule_in(State* state, int variable, int reason) noexcept nogil:
    set_bit(state.certain, variable)
    record(state, holds(variable), reason)


cdef inline void rule_out(State* state, int variable, int reason) noexcept nogil:
    clear_bit(state.possible, variable)
    if variable < state.cell_count:
        clear_bit(state.possible, state.cells[variable].mirror)
    record(state, lacks(variable), reason)


cdef inline void assign(State* state, int literal, int reason) noexcept nogil:
    """The literal must be undecided."""
    if literal & 1:
        rule_out(state, literal >> 1, reason)
    else:
        rule_in(state, literal >> 1, reason)


cdef inline void unassign(State* state, int literal) noexcept nogil:
    cdef int variable = literal >> 1
    state.values[literal] = state.values[literal ^ 1] = 0
    clear_bit(state.certain, variable)
    set_bit(state.possible, variable)
    if variable < state.cell_count:
        set_bit(state.possible, state.cells[variable].mirror)


cdef inline bint fail(State* state, int literal, int reason) noexcept nogil:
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
