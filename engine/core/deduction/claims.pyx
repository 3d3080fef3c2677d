"""The techniques that count beams: Every beam (T3), Owed beams (T4) and R8."""

from ..board cimport ABSENT, MAX_SIDE, Beam, Board, beam_of
from ..groups cimport first_in, list_members
from ..literal cimport holds, lacks
from .deduction cimport conclude, courtyard_of, has_concluded, is_courtyard, rests_on
from .must_sets cimport list_subject, uses_every_beam
from .position cimport LIT, count_at, count_of, is_candidate, list_candidates, subject_of, tally_at


cdef bint find_every_beam(Position* position, int subject, Deduction* deduction) noexcept nogil:
    cdef int beams[MAX_SIDE]
    cdef int index
    if tally_at(position, subject).need == 0:
        return False
    if not uses_every_beam(position, count_of(position, subject)):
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
            if fits_beams(position, home, beam.axis, subject, subject) != ABSENT:
                return subject_of(position, home)
    return ABSENT


cdef int fits_beams(Position* position, int home, int axis, int first, int second) noexcept nogil:
    """If a courtyard's candidates lie in `first` and one more beam, that beam; else ABSENT.

    Unless `second` is ABSENT, it is the only beam that will do.
    """
    cdef int index, beam
    cdef int size = list_candidates(position, position.board.counts[home].cells, position.members)
    position.work += size
    for index in range(size):
        beam = position.board.cells[position.members[index]].beams[axis]
        if beam != first and beam != second:
            if second != ABSENT:
                return ABSENT
            second = beam
    return second


cdef bint find_claimed_beams(Position* position, int subject, Deduction* deduction) noexcept nogil:
    cdef const Board* board = position.board
    cdef int cells[2 * MAX_SIDE]
    cdef int home = count_of(position, subject), axis, first, second, size, index, other
    if not is_courtyard(board, home) or position.tallies[home].need == 0:
        return False
    for axis in range(2):
        first = board.cells[first_in(board.counts[home].cells, position.candidates)].beams[axis]
        second = fits_beams(position, home, axis, first, ABSENT)
        if second == ABSENT:
            continue
        size = list_subject(position, first, cells)
        size += list_subject(position, second, cells + size)
        for index in range(size):
            other = courtyard_of(board, cells[index])
            if other == ABSENT or other == home or position.tallies[other].spare >= size:
                continue
            if fits_beams(position, other, axis, first, second) != ABSENT:
                cross_outsiders(board, cells, size, home, other, deduction)
                if rests_on(deduction, subject, subject_of(position, other)):
                    deduction.grounds[2] = first
                    deduction.grounds[3] = second
                    deduction.ground_count = 4
                    return True
    return False


cdef void cross_outsiders(const Board* board, const int* cells, int size, int home, int other,
                          Deduction* deduction) noexcept nogil:
    cdef int index, owner
    for index in range(size):
        owner = courtyard_of(board, cells[index])
        if owner != home and owner != other:
            conclude(deduction, lacks(cells[index]))
