"""The rules of the puzzle as propagation on bit planes, and the causes of what they conclude.

1. A beam holds a bulb exactly when one of its cells does, and never two.
2. One of the two beams through each cell holds a bulb.
3. Each count's terms add up to its target.
"""

from .bits cimport Word
from .board cimport ABSENT, ACROSS, DOWN, Beam, Board, Count, Link, beam_of
from .clauses cimport Clause, clause_at, literals_of, visit_watches
from .groups cimport Group, bits_in, count_in, lowest_member
from .state cimport (BY_BEAM, BY_CLAUSE, BY_COUNT, CAUSE_BITS, IMPLIED, LONELY, because, cause_of,
                     enforce, fail, holds, lacks, rule_in, rule_out)

cdef enum:
    NO_CELL = -1
    SEVERAL = -2


cdef bint apply_rules(State* state) noexcept nogil:
    """Conclude what the rules say before anything is on the trail: 0s, 4s, walled-in cells."""
    cdef const Board* board = state.board
    cdef const Count* count
    cdef int index, size, variable
    for index in range(board.count_count):
        count = &board.counts[index]
        size = count_in(&count.terms, state.possible)
        if size < count.target or count_in(&count.terms, state.certain) > count.target:
            return False
        if count.target == 0:
            rule_out_rest(state, &count.terms, because(BY_COUNT, index))
        elif size == count.target:
            rule_in_rest(state, &count.terms, because(BY_COUNT, index))
    for variable in range(board.cell_count, board.variable_count):
        if beam_of(board, variable).cells.mask == 1 and not review_beam(state, variable):
            return False
    return True


cdef bint propagate(State* state, Clauses* clauses) noexcept nogil:
    cdef int literal, variable, first = state.propagated
    cdef bint is_consistent = True
    while is_consistent and state.propagated < state.trail_size:
        literal = state.trail[state.propagated]
        state.propagated += 1
        variable = literal >> 1
        if variable >= state.cell_count:
            is_consistent = on_beam(state, literal)
        elif literal & 1:
            is_consistent = on_cross(state, variable)
        else:
            is_consistent = on_bulb(state, variable)
        if is_consistent and clauses.watches != NULL and clauses.watches[literal ^ 1].size:
            is_consistent = visit_watches(clauses, state, literal ^ 1)
    state.work += state.propagated - first
    return is_consistent


cdef inline bint on_bulb(State* state, int cell) noexcept nogil:
    cdef const Link* links = state.board.links
    cdef int link = state.cells[cell].first_link
    if not (cast_beam(state, cell, ACROSS) and cast_beam(state, cell, DOWN)):
        return False
    while link != ABSENT:
        if not on_term_ruled_in(state, links[link].count, cell):
            return False
        link = links[link].next
    return True


cdef inline bint cast_beam(State* state, int bulb, int axis) noexcept nogil:
    cdef int beam = state.cells[bulb].beams[axis], cell
    cdef int reason = because(IMPLIED, holds(bulb))
    cdef const Group* piece = &beam_of(state.board, beam).cells
    cdef Word bits
    while piece != NULL:
        bits = bits_in(piece, state.possible)
        while bits:
            cell = lowest_member(piece, bits)
            bits &= bits - 1
            if cell != bulb and not enforce(state, lacks(cell), reason):
                return False
        piece = piece.next
    return enforce(state, holds(beam), reason)


cdef inline bint on_cross(State* state, int cell) noexcept nogil:
    cdef const Link* links = state.board.links
    cdef int link = state.cells[cell].first_link
    while link != ABSENT:
        if not on_term_ruled_out(state, links[link].count, cell):
            return False
        link = links[link].next
    return (review_beam(state, state.cells[cell].beams[ACROSS])
            and review_beam(state, state.cells[cell].beams[DOWN]))


cdef inline bint on_beam(State* state, int literal) noexcept nogil:
    cdef int variable = literal >> 1, cell
    cdef const Beam* beam = beam_of(state.board, variable)
    if literal == holds(variable):
        return review_beam(state, variable) and (
            beam.total == ABSENT or on_term_ruled_in(state, beam.total, variable))

    cdef int reason = because(IMPLIED, literal)
    cdef const Group* piece = &beam.cells
    cdef Word bits
    while piece != NULL:
        bits = piece.mask
        while bits:
            cell = lowest_member(piece, bits)
            bits &= bits - 1
            if not (enforce(state, lacks(cell), reason)
                    and enforce(state, holds(state.cells[cell].beams[1 - beam.axis]), reason)):
                return False
        piece = piece.next
    return beam.total == ABSENT or on_term_ruled_out(state, beam.total, variable)


cdef inline int last_cell(const State* state, const Beam* beam) noexcept nogil:
    """The one cell of a beam that may hold a bulb, or NO_CELL, or SEVERAL."""
    cdef const Group* piece = &beam.cells
    cdef int cell = NO_CELL
    cdef Word bits
    while piece != NULL:
        bits = bits_in(piece, state.possible)
        if bits:
            if bits & (bits - 1) or cell != NO_CELL:
                return SEVERAL
            cell = lowest_member(piece, bits)
        piece = piece.next
    return cell


cdef inline bint review_beam(State* state, int variable) noexcept nogil:
    cdef const Beam* beam = beam_of(state.board, variable)
    cdef int cell = last_cell(state, beam), crossing
    if cell == NO_CELL:
        return enforce(state, lacks(variable), because(BY_BEAM, variable))
    if cell == SEVERAL or state.values[holds(cell)] != 0:
        return True
    if state.values[holds(variable)] > 0:
        rule_in(state, cell, because(BY_BEAM, variable))
    else:
        crossing = state.cells[cell].beams[1 - beam.axis]
        if last_cell(state, beam_of(state.board, crossing)) == cell:
            rule_in(state, cell, LONELY)
    return True


cdef inline bint on_term_ruled_in(State* state, int index, int term) noexcept nogil:
    cdef const Count* count = &state.board.counts[index]
    cdef int bulbs = count_in(&count.terms, state.certain)
    if bulbs > count.target:
        return fail(state, lacks(term), because(BY_COUNT, index))
    if bulbs == count.target:
        rule_out_rest(state, &count.terms, because(BY_COUNT, index))
    return True


cdef inline bint on_term_ruled_out(State* state, int index, int term) noexcept nogil:
    cdef const Count* count = &state.board.counts[index]
    cdef int places = count_in(&count.terms, state.possible)
    if places < count.target:
        return fail(state, holds(term), because(BY_COUNT, index))
    if places == count.target:
        rule_in_rest(state, &count.terms, because(BY_COUNT, index))
    return True


cdef inline Word undecided_in(const State* state, const Group* piece) noexcept nogil:
    return bits_in(piece, state.possible) & ~bits_in(piece, state.certain)


cdef inline void rule_out_rest(State* state, const Group* piece, int reason) noexcept nogil:
    cdef Word bits
    while piece != NULL:
        bits = undecided_in(state, piece)
        while bits:
            rule_out(state, lowest_member(piece, bits), reason)
            bits &= bits - 1
        piece = piece.next


cdef inline void rule_in_rest(State* state, const Group* piece, int reason) noexcept nogil:
    cdef Word bits
    while piece != NULL:
        bits = undecided_in(state, piece)
        while bits:
            rule_in(state, lowest_member(piece, bits), reason)
            bits &= bits - 1
        piece = piece.next


cdef int explain(const State* state, const Clauses* clauses, int literal, int reason,
                 int* causes) noexcept nogil:
    """Write the false literals that make up a clause with this one, and return their number.

    They are read off the planes only now. That is sound because each rule decides its whole
    group at once, so nothing that it lists can have been decided after the literal.
    """
    cdef const Board* board = state.board
    cdef int cause = cause_of(reason), subject = reason >> CAUSE_BITS
    cdef int variable = literal >> 1, size = 0, position, axis
    cdef Clause* clause
    if cause == IMPLIED:
        causes[0] = subject ^ 1
        return 1
    if cause == BY_CLAUSE:
        clause = clause_at(clauses, subject)
        clause.age = 0
        for position in range(1, clause.size):
            causes[position - 1] = literals_of(clause)[position]
        return clause.size - 1
    if cause == BY_COUNT:
        if literal == lacks(variable):
            return list_ruled_in(state, &board.counts[subject].terms, variable, causes)
        return list_ruled_out(state, &board.counts[subject].terms, variable, causes)
    if cause == BY_BEAM:
        if variable != subject:
            causes[0] = lacks(subject)
            size = 1
        return size + list_ruled_out(state, &beam_of(board, subject).cells, variable, causes + size)
    for axis in range(2):
        subject = state.cells[variable].beams[axis]
        size += list_ruled_out(state, &beam_of(board, subject).cells, variable, causes + size)
    return size


cdef inline int list_ruled_in(const State* state, const Group* piece, int skipped,
                              int* causes) noexcept nogil:
    cdef int size = 0, member
    cdef Word bits
    while piece != NULL:
        bits = bits_in(piece, state.certain)
        while bits:
            member = lowest_member(piece, bits)
            bits &= bits - 1
            causes[size] = lacks(member)
            size += member != skipped
        piece = piece.next
    return size


cdef inline int list_ruled_out(const State* state, const Group* piece, int skipped,
                               int* causes) noexcept nogil:
    cdef int size = 0, member
    cdef Word bits
    while piece != NULL:
        bits = piece.mask & ~bits_in(piece, state.possible)
        while bits:
            member = lowest_member(piece, bits)
            bits &= bits - 1
            causes[size] = holds(member)
            size += member != skipped
        piece = piece.next
    return size
