"""The techniques that use a must-set: a set of candidates of which one must hold a bulb.

Examples are the cells that can light a dark cell, and the candidates of an empty courtyard. No
bulb may rule out a whole must-set (R4, C7, R7). One that lies in a single beam or count is the
smallest counting argument (R3, C8, R5).
"""

from ..bits cimport Word
from ..board cimport ABSENT, MAX_SIDE, Beam, Board, beam_of
from ..groups cimport Group, lowest_member
from ..literal cimport lacks, variable_of
from .deduction cimport (C7, C8, R7, Finder, Technique, conclude, courtyard_of, has_cell,
                         has_concluded, is_courtyard, is_wanted, rests_on)
from .lone_demand cimport argue_from
from .position cimport LIT, count_of, list_candidates, list_subject, sees, subject_of, tally_at

cdef struct MustSet:
    int subject
    int* cells
    int size


cdef int spare_beams(const Position* position, int line) noexcept nogil:
    """How many more open beams a row or column has than it needs bulbs."""
    cdef const Group* piece = &position.board.counts[line].terms
    cdef int open_beams = 0
    cdef Word bits
    while piece != NULL:
        bits = piece.mask
        while bits:
            open_beams += 0 < position.room[lowest_member(piece, bits)] < LIT
            bits &= bits - 1
        piece = piece.next
    return open_beams - position.tallies[line].need


cdef bint find_blackout(Position* position, int subject, Deduction* deduction) noexcept nogil:
    return any_must_set(position, subject, blackout, deduction)


cdef bint find_spoken_for(Position* position, int subject, Deduction* deduction) noexcept nogil:
    return any_must_set(position, subject, argue_from, deduction)


cdef inline bint any_must_set(Position* position, int subject, Finder rule,
                              Deduction* deduction) noexcept nogil:
    """Try a rule on a courtyard, or on a beam and its dark cells."""
    cdef const Board* board = position.board
    cdef const Beam* beam
    cdef const Group* piece
    cdef Word bits
    cdef int cell
    if count_of(position, subject) >= 0:
        return (is_courtyard(board, count_of(position, subject))
                and tally_at(position, subject).need == 1
                and rule(position, subject, deduction))
    if not is_narrow(position, subject, deduction.technique):
        return False
    beam = beam_of(board, subject)
    if (position.room[subject] > 1 and beam.total != ABSENT
            and spare_beams(position, beam.total) == 0
            and rule(position, subject, deduction)):
        return True
    piece = &beam.cells
    while piece != NULL:
        bits = piece.mask
        while bits:
            cell = lowest_member(piece, bits)
            if (is_narrow(position, board.cells[cell].beams[1 - beam.axis], deduction.technique)
                    and rule(position, cell, deduction)):
                return True
            bits &= bits - 1
        piece = piece.next
    return False


cdef inline bint is_narrow(Position* position, int beam, Technique technique) noexcept nogil:
    """Whether a must-set that takes in all a beam's candidates can be of use to a technique.

    Only one of them can be beside a given wall, or be seen from a given cell outside the beam.
    Any others have to lie in one courtyard.
    """
    cdef int cells[MAX_SIDE]
    cdef int room = position.room[beam]
    if room <= 1 or room == LIT or technique == C7 or technique == C8:
        return room <= 1
    list_candidates(position, &beam_of(position.board, beam).cells, cells)
    position.work += room
    if technique != R7:
        return share_courtyard(position.board, cells, room, cells[0], 0)
    return (share_courtyard(position.board, cells, room, cells[0], 1)
            or share_courtyard(position.board, cells, room, cells[1], 1))


cdef inline bint share_courtyard(const Board* board, const int* cells, int size, int member,
                                 int misses) noexcept nogil:
    """Whether all but at most `misses` of the cells lie in this member's courtyard."""
    cdef int home = courtyard_of(board, member), index
    for index in range(size - 1, -1, -1):
        misses -= courtyard_of(board, cells[index]) != home
        if misses < 0:
            return False
    return home != ABSENT


cdef bint blackout(Position* position, int subject, Deduction* deduction) noexcept nogil:
    """Cross the candidates whose bulb would wipe out a must-set.

    Each sees its first cell, or else closes that cell's courtyard and sees a cell outside it.
    """
    cdef const Board* board = position.board
    cdef MustSet must = MustSet(subject, position.members,
                                list_subject(position, subject, position.members))
    position.work += must.size + 4
    if must.size == 0:
        return False
    cdef int first = must.cells[0], home, index
    cross_blackouts(position, &must, first, deduction)
    if deduction.technique != R7:
        return rests_on(deduction, must.subject, ABSENT)
    home = courtyard_of(board, first)
    if deduction.mark_count == 0 and home != ABSENT:
        for index in range(must.size):
            if not has_cell(board, home, must.cells[index]):
                cross_blackouts(position, &must, must.cells[index], deduction)
                break
    if deduction.mark_count == 0:
        return False
    home = courtyard_of(board, variable_of(deduction.marks[0]))
    return rests_on(deduction, must.subject, subject_of(position, home))


cdef void cross_blackouts(Position* position, const MustSet* must, int member,
                          Deduction* deduction) noexcept nogil:
    """Cross those that see this member and would wipe out the must-set; for R7, only the first."""
    cdef const Board* board = position.board
    cdef int suspects[2 * MAX_SIDE]
    cdef int size = list_subject(position, member, suspects), index, cell, home
    position.work += size
    for index in range(size):
        cell = suspects[index]
        if is_member(position, must, cell):
            continue
        if deduction.technique != R7:
            if wipes_out(board, must, cell, ABSENT):
                conclude(deduction, lacks(cell))
            continue
        home = courtyard_of(board, cell)
        if (home != ABSENT and is_wanted(deduction, lacks(cell))
                and wipes_out(board, must, cell, home)):
            conclude(deduction, lacks(cell))
            if has_concluded(deduction):
                return


cdef inline bint wipes_out(const Board* board, const MustSet* must, int cell,
                           int home) noexcept nogil:
    cdef int last = must.size - 1, index, member
    for index in range(last, -1, -1):
        member = must.cells[index]
        if not (sees(board, cell, member) or home != ABSENT and has_cell(board, home, member)):
            # It will probably survive the next suspect too, so test it first.
            must.cells[index] = must.cells[last]
            must.cells[last] = member
            return False
    return True


cdef inline bint is_member(const Position* position, const MustSet* must,
                           int candidate) noexcept nogil:
    cdef const Board* board = position.board
    if must.subject < board.cell_count:
        return sees(board, must.subject, candidate)
    if must.subject < board.variable_count:
        return board.cells[candidate].beams[beam_of(board, must.subject).axis] == must.subject
    return has_cell(board, count_of(position, must.subject), candidate)
