"""The rules of the puzzle, as propagation on bit planes.

1. A beam holds a bulb exactly when one of its cells does, and never two.
2. One of the two beams through each cell holds a bulb.
3. Each count's terms add up to its target.

One consequence is applied as well, in clear_corners.
"""

# follow_rules works on a copy of the state, which only pays if every rule is inlined into it.
from .. cimport inlining  # no-cython-lint
from ..bits cimport Index, Word, has_bit, popcount
from ..board cimport ABSENT, ACROSS, DOWN, WALL_COUNT, Beam, Count, Link
from ..groups cimport Group, bits_in, count_in, first_in, list_members, lowest_member
from ..literal cimport holds, lacks
from .clauses cimport visit_watches
from .state cimport (BY_BEAM, BY_CORNER, BY_COUNT, IMPLIED, LONELY, SIZE_BITS, BeamTally, beam_at,
                     because, clear_queues, cross_out, decide_beam, fail, has_items, notice_beam,
                     place_bulb, pop, push_if, rule_in, rule_out)

cdef enum:
    SMALL_COUNT_WINDOWS = 4  # a count that spans more is put off


cdef bint apply_rules(State* state) noexcept nogil:
    """Conclude what the rules say before anything is decided: 0s, 4s, totals too large."""
    cdef int index
    for index in range(state.board.count_count):
        if not review_count(state, index):
            return False
    return True


cdef bint apply_count(State* state, int index) noexcept nogil:
    """Conclude what a count says that has just been switched on."""
    return review_count(state, index)


cdef bint propagate(State* state, Clauses* clauses) noexcept nogil:
    """Assign all that follows by the rules and the learnt clauses."""
    cdef int first = state.watched
    cdef bint is_consistent = follow_rules(state)
    if clauses.count:
        while is_consistent and state.watched < state.trail_size:
            is_consistent = visit_watches(clauses, state) and follow_rules(state)
    state.watched = state.trail_size
    state.work += state.trail_size - first
    return is_consistent


cdef bint follow_rules(State* state) noexcept nogil:
    cdef State local = state[0]  # no store can alias a copy, so its fields stay in registers
    cdef bint is_consistent = empty_queues(&local)
    state.trail_size = local.trail_size
    state.work = local.work
    state.failed_literal = local.failed_literal
    state.failed_reason = local.failed_reason
    clear_queues(state)
    return is_consistent


cdef inline bint empty_queues(State* state) noexcept nogil:
    cdef const Link* links = state.board.links
    cdef const Count* counts = state.board.counts
    cdef Index variable, index
    cdef Link link
    while True:
        while has_items(&state.casts):
            variable = pop(&state.casts)
            if variable >= state.cell_count:
                if not empty_beam(state, variable):
                    return False
            elif not (cast_light(state, variable, ACROSS) and cast_light(state, variable, DOWN)):
                return False
        while has_items(&state.links):
            link = links[pop(&state.links)]
            push_if(&state.links, link.next, link.next != ABSENT)
            if counts[link.count].pieces > SMALL_COUNT_WINDOWS:
                defer_count(state, link.count)
            elif not review_count(state, link.count):
                return False
        if has_items(&state.casts):
            continue  # most narrow beams will be lit by then
        while has_items(&state.narrow_beams):
            if not review_beam(state, pop(&state.narrow_beams)):
                return False
        if has_items(&state.casts):
            continue
        while has_items(&state.totals):
            index = pop(&state.totals)
            state.work += counts[index].pieces >> 2
            if not review_count(state, index):
                return False
        if not (has_items(&state.casts) | has_items(&state.links)
                | has_items(&state.narrow_beams)):
            if not has_items(&state.tight_counts):
                return True
            while has_items(&state.tight_counts):
                clear_corners(state, pop(&state.tight_counts))


cdef inline void defer_count(State* state, int count) noexcept nogil:
    """Queue a large region, once, to be counted when the cheap rules are done."""
    cdef int* slot = state.totals.items + state.total_slots[count]
    if not (state.totals.head <= slot < state.totals.tail and slot[0] == count):
        state.total_slots[count] = state.totals.tail - state.totals.items
        push_if(&state.totals, count, True)


cdef inline bint cast_light(State* state, Index bulb, int axis) noexcept nogil:
    cdef Index beam = state.cells[bulb].beams[axis]
    cdef int reason = because(IMPLIED, holds(bulb))
    cdef int own_bit = bulb if axis == ACROSS else state.cells[bulb].mirror
    if not cross_out_beam(state, beam, axis, own_bit, reason):
        return False
    if state.values[holds(beam)] == 0:
        decide_beam(state, beam, 1, reason)
    elif state.values[holds(beam)] < 0:
        return fail(state, holds(beam), reason)
    return True


cdef inline bint empty_beam(State* state, Index beam) noexcept nogil:
    cdef int reason = because(IMPLIED, lacks(beam))
    return (cross_out_beam(state, beam, beam_at(state, beam).axis, ABSENT, reason)
            and light_from_the_side(state, beam))


cdef inline bint cross_out_beam(State* state, Index beam, int axis, int spared_bit,
                                int reason) noexcept nogil:
    cdef const Group* piece = &beam_at(state, beam).cells
    cdef unsigned offset
    cdef Index cell
    cdef Word bits
    while piece != NULL:
        offset = spared_bit - piece.start
        bits = bits_in(piece, state.possible) & ~(<Word>(offset < 64) << (offset & 63))
        while bits:
            cell = lowest_member(piece, bits)
            bits &= bits - 1
            if state.values[holds(cell)]:
                return fail(state, lacks(cell), reason)
            cross_out(state, cell, reason)
            notice_beam(state, state.cells[cell].beams[1 - axis])
        piece = piece.next
    return True


cdef inline bint light_from_the_side(State* state, Index variable) noexcept nogil:
    """Conclude that every beam that crosses an empty one holds a bulb."""
    cdef const Beam* beam = beam_at(state, variable)
    cdef int reason = because(IMPLIED, lacks(variable))
    cdef Index crossing
    cdef const Group* piece = &beam.cells
    cdef Word bits
    while piece != NULL:
        bits = piece.mask
        while bits:
            crossing = state.cells[lowest_member(piece, bits)].beams[1 - beam.axis]
            bits &= bits - 1
            if state.values[holds(crossing)] <= 0:
                if state.values[holds(crossing)] < 0:
                    return fail(state, holds(crossing), reason)
                decide_beam(state, crossing, 1, reason)
                notice_beam(state, crossing)
        piece = piece.next
    return True


cdef inline bint review_beam(State* state, Index variable) noexcept nogil:
    """Apply the rules to a beam with one possible cell or none."""
    cdef BeamTally tally = state.tallies[variable]
    cdef int value = state.values[holds(variable)]
    cdef Index cell = tally >> SIZE_BITS
    if tally == 0:
        if value > 0:
            return fail(state, lacks(variable), because(BY_BEAM, variable))
        if value == 0:
            decide_beam(state, variable, -1, because(BY_BEAM, variable))
            return light_from_the_side(state, variable)
    elif (state.values[holds(cell)] == 0) & ((value > 0) | (
            state.tallies[state.cells[cell].beams[ACROSS]]
            == state.tallies[state.cells[cell].beams[DOWN]])):
        place_bulb(state, cell, because(BY_BEAM, variable) if value > 0 else LONELY)
    return True


cdef inline bint review_count(State* state, Index index) noexcept nogil:
    cdef const Count* count = &state.board.counts[index]
    cdef const Group* piece = &count.terms
    cdef int need = count.target, spare = -count.target
    while piece != NULL:
        need -= popcount(bits_in(piece, state.certain))
        spare += popcount(bits_in(piece, state.possible))
        piece = piece.next
    if (need | spare) < 0:
        return fail_count(state, count, need < 0, because(BY_COUNT, index))
    push_if(&state.tight_counts, index, (spare == 1) & (need > 0))
    if (need == 0) != (spare == 0):
        if need == 0:
            decide_rest(state, &count.terms, False, because(BY_COUNT, index))
        else:
            decide_rest(state, &count.terms, True, because(BY_COUNT, index))
    return True


cdef inline void clear_corners(State* state, Index index) noexcept nogil:
    """Cross out the corners that light two neighbours of a wall that can spare only one.

    The search would learn this too, but it is the commonest step in real puzzles.
    """
    cdef const Count* count = &state.board.counts[index]
    cdef int sides[4]
    cdef int size = 0, crossed = 0, side, value, first, second
    cdef Index corner
    if count.kind != WALL_COUNT or count_in(&count.terms, state.possible) == count.target:
        return
    for side in range(list_members(&count.terms, sides)):
        value = state.values[holds(sides[side])]
        crossed |= (value < 0) << side
        sides[size] = sides[side]
        size += value == 0
    for first in range(1, size):
        for second in range(first):
            corner = sides[first] + sides[second] - count.place  # opposite sides give the wall
            if has_bit(state.possible, corner) & (state.values[holds(corner)] == 0):
                rule_out(state, corner, because(BY_CORNER, index << 4 | crossed))


cdef inline bint fail_count(State* state, const Count* count, bint is_over,
                            int reason) noexcept nogil:
    """Record a broken count as a conflict on any decided term; its reason lists the others."""
    cdef const Group* piece = &count.terms
    cdef Word bits
    if is_over:
        return fail(state, lacks(first_in(piece, state.certain)), reason)
    while piece != NULL:
        bits = piece.mask & ~bits_in(piece, state.possible)
        if bits:
            return fail(state, holds(lowest_member(piece, bits)), reason)
        piece = piece.next
    return False  # too few terms from the start, which needs no explanation


cdef inline void decide_rest(State* state, const Group* piece, bint are_bulbs,
                             int reason) noexcept nogil:
    cdef Word bits
    while piece != NULL:
        bits = bits_in(piece, state.possible) & ~bits_in(piece, state.certain)
        while bits:
            if are_bulbs:
                rule_in(state, lowest_member(piece, bits), reason)
            else:
                rule_out(state, lowest_member(piece, bits), reason)
            bits &= bits - 1
        piece = piece.next
