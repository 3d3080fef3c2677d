"""Around one numbered wall: its diagonals (C6), another count (C9, T5, R6), its cases (C10)."""

from ..bits cimport popcount
from ..board cimport ABSENT, REGION_COUNT, WALL_COUNT, Board, CountKind
from ..checks cimport ensure
from ..literal cimport holds, lacks, literal_of
from .basics cimport stranded_cell
from .deduction cimport C9, R6, T5, Technique, conclude, has_cell, is_courtyard, rests_on
from .position cimport (MOST_COUNTS, bookmark, count_at, count_of, is_candidate, list_candidates,
                        list_counts, list_walls, put, subject_of, take_back, tally_at)

cdef enum:
    MOST_ARRANGEMENTS = 6  # two bulbs among four neighbours


cdef WallClue clue_at(const Position* position, int subject) noexcept nogil:
    cdef WallClue clue
    ensure(count_at(position, subject).kind == WALL_COUNT)
    clue.size = list_candidates(position, count_at(position, subject).cells, clue.cells)
    clue.need = tally_at(position, subject).need
    return clue


cdef bint find_diagonal(Position* position, int subject, Deduction* deduction) noexcept nogil:
    if tally_at(position, subject).spare != 1:
        return False
    cdef WallClue clue = clue_at(position, subject)
    cdef int wall = count_at(position, subject).place, first, second, corner
    for second in range(clue.size):
        for first in range(second):
            # Opposite neighbours give the wall itself, which is no candidate.
            corner = clue.cells[first] + clue.cells[second] - wall
            if is_candidate(position, corner):
                conclude(deduction, lacks(corner))
    return rests_on(deduction, subject, ABSENT)


cdef bint find_overlap(Position* position, int subject, Deduction* deduction) noexcept nogil:
    """Pair a count with each that shares a candidate with it, either way round."""
    cdef const Board* board = position.board
    cdef int counts[MOST_COUNTS]
    cdef int count = count_of(position, subject), index, member, other
    if position.tallies[count].need == 0:
        return False
    cdef int size = list_candidates(position, board.counts[count].cells, position.members)
    position.work += size
    for index in range(size):
        for member in range(list_counts(board, position.members[index], counts)):
            other = counts[member]
            if other != count and (fills(position, count, other, deduction)
                                   or fills(position, other, count, deduction)):
                return True
    return False


cdef inline bint is_partner(const Board* board, int count, Technique technique) noexcept nogil:
    cdef CountKind kind = board.counts[count].kind
    if kind == REGION_COUNT:
        return technique == R6 and is_courtyard(board, count)
    return technique == (C9 if kind == WALL_COUNT else T5)


cdef inline bint fills(Position* position, int wall, int other,
                       Deduction* deduction) noexcept nogil:
    """Conclude if the bulbs that a wall needs in the shared cells fill the other count."""
    cdef const Board* board = position.board
    cdef int index, private = 0
    cdef int* cells = deduction.marks  # sifted in place
    if board.counts[wall].kind != WALL_COUNT or not is_partner(board, other, deduction.technique):
        return False
    if position.tallies[wall].need < position.tallies[other].need:
        return False
    cdef WallClue clue = clue_at(position, subject_of(position, wall))
    for index in range(clue.size):
        if not has_cell(board, other, clue.cells[index]):
            clue.cells[private] = clue.cells[index]
            private += 1
    if clue.need - private != position.tallies[other].need:
        return False
    for index in range(list_candidates(position, board.counts[other].cells, cells)):
        if not has_cell(board, wall, cells[index]):
            conclude(deduction, lacks(cells[index]))
    for index in range(private):
        conclude(deduction, holds(clue.cells[index]))
    return rests_on(deduction, subject_of(position, wall), subject_of(position, other))


cdef int arrange(Position* position, const WallClue* clue, int arrangement) noexcept nogil:
    """Mark a clue's candidates. Returns the dark cell or the wall that this ruins, or ABSENT."""
    cdef int walls[MOST_COUNTS]
    cdef int start = position.decided, index, wall
    for index in range(clue.size):
        put(position, literal_of(clue.cells[index], arrangement >> index & 1), ABSENT)
    if position.broken != ABSENT:
        for index in range(start, position.decided):
            for wall in range(list_walls(position.board, position.trail[index].cell, walls)):
                if position.tallies[walls[wall]].spare < 0:
                    return subject_of(position, walls[wall])
    return stranded_cell(position)


cdef bint find_cases(Position* position, int subject, Deduction* deduction) noexcept nogil:
    if tally_at(position, subject).need == 0:
        return False
    cdef WallClue clue = clue_at(position, subject)
    cdef int survivors[MOST_ARRANGEMENTS]
    cdef int start = position.decided, size = 0, always = ~0, ever = 0, arrangement, index
    bookmark(position)
    for arrangement in range(1 << clue.size):
        if popcount(arrangement) != clue.need:
            continue
        if arrange(position, &clue, arrangement) == ABSENT:
            survivors[size] = arrangement
            size += 1
            always &= arrangement
            ever |= arrangement
        take_back(position, start)
    if size == 0:
        position.broken = subject
        return False
    for index in range(clue.size):
        if not ever >> index & 1:
            conclude(deduction, lacks(clue.cells[index]))
    cross_corners(position, subject, &clue, survivors, size, always, deduction)
    for index in range(clue.size):
        if always >> index & 1:
            conclude(deduction, holds(clue.cells[index]))
    return rests_on(deduction, subject, ABSENT)


cdef void cross_corners(const Position* position, int subject, const WallClue* clue,
                        const int* survivors, int size, int always,
                        Deduction* deduction) noexcept nogil:
    """Cross the diagonal cells that every surviving case lights, from one side or the other."""
    cdef int wall = count_at(position, subject).place, first, second, corner, pair, index
    for second in range(clue.size):
        for first in range(second):
            corner = clue.cells[first] + clue.cells[second] - wall
            pair = 1 << first | 1 << second
            if pair & always or not is_candidate(position, corner):
                continue
            for index in range(size):
                if not survivors[index] & pair:
                    break
            else:
                conclude(deduction, lacks(corner))
