"""The techniques that count the beams of one line: Every beam (T3) and Owed beams (T4).

Unlike the arguments of counting.pyx, these may take in any number of beams.
"""

from ..board cimport ABSENT, MAX_SIDE, Beam, Board, beam_of
from ..groups cimport first_in, list_members
from ..literal cimport holds, lacks
from .deduction cimport conclude, courtyard_of, has_concluded, rests_on
from .must_sets cimport spare_beams
from .position cimport (LIT, count_at, count_of, is_candidate, list_candidates, list_subject,
                        subject_of, tally_at)


cdef bint find_every_beam(Position* position, int subject, Deduction* deduction) noexcept nogil:
    cdef int beams[MAX_SIDE]
    cdef int index
    if tally_at(position, subject).need == 0:
        return False
    cdef int spare = spare_beams(position, count_of(position, subject))
    if spare < 0:
        position.broken = subject
    if spare:
        return False
    for index in range(list_members(&count_at(position, subject).terms, beams)):
        if position.room[beams[index]] == 1:
            conclude(deduction, holds(
                first_in(&beam_of(position.board, beams[index]).cells, position.candidates)))
    return rests_on(deduction, subject, ABSENT)


cdef bint find_owed_beams(Position* position, int subject, Deduction* deduction) noexcept nogil:
    cdef int beams[MAX_SIDE]
    cdef int cells[MAX_SIDE]
    cdef int need = tally_at(position, subject).need, owed = 0, unowed = 0, index, member, must
    if need == 0:
        return False
    for index in range(list_members(&count_at(position, subject).terms, beams)):
        if 0 < position.room[beams[index]] < LIT:
            must = must_set_within(position, beams[index])
            if must == ABSENT:
                beams[unowed] = beams[index]
                unowed += 1
            else:
                owed += 1
                deduction.grounds[owed] = must
    if owed > need:
        position.broken = subject
    if owed != need:
        return False
    for index in range(unowed):
        for member in range(list_subject(position, beams[index], cells)):
            conclude(deduction, lacks(cells[member]))
    deduction.grounds[0] = subject
    deduction.ground_count = 1 + owed
    return has_concluded(deduction)


cdef int must_set_within(Position* position, int subject) noexcept nogil:
    """A dark cell or a courtyard that only this open beam can serve, or ABSENT."""
    cdef const Board* board = position.board
    cdef const Beam* beam = beam_of(board, subject)
    cdef int cells[MAX_SIDE]
    cdef int size = list_members(&beam.cells, cells), index, cell, home
    position.work += size
    for index in range(size):
        cell = cells[index]
        if position.room[board.cells[cell].beams[1 - beam.axis]] == is_candidate(position, cell):
            return cell
    for index in range(list_candidates(position, &beam.cells, cells)):
        home = courtyard_of(board, cells[index])
        if home != ABSENT and position.tallies[home].spare < position.room[subject]:
            if lies_in_beam(position, home, beam.axis, subject):
                return subject_of(position, home)
    return ABSENT


cdef bint lies_in_beam(Position* position, int home, int axis, int beam) noexcept nogil:
    """Whether all of a courtyard's candidates do."""
    cdef int size = list_candidates(position, position.board.counts[home].cells, position.members)
    cdef int index
    position.work += size
    for index in range(size):
        if position.board.cells[position.members[index]].beams[axis] != beam:
            return False
    return True
