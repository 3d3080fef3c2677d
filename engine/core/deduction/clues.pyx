"""Around one numbered wall: its diagonals (C6), another count (C9, T5, R6), its cases (C10)."""

from ..bits cimport has_bit, popcount
from ..board cimport ABSENT, WALL_COUNT
from ..checks cimport ensure
from ..literal cimport holds, lacks, literal_of
from .basics cimport stranded_cell
from .deduction cimport conclude, rests_on
from .lone_demand cimport argue_from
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
    """Argue from a wall, if two of its candidates are in another count that needs one bulb."""
    cdef int counts[4 * MOST_COUNTS]
    cdef int size = 0, index, earlier, count
    if tally_at(position, subject).need == 0:
        return False
    cdef WallClue clue = clue_at(position, subject)
    for index in range(clue.size):
        size += list_counts(position.board, clue.cells[index], counts + size)
    position.work += size
    for index in range(size):
        count = counts[index]
        if count != count_of(position, subject) and position.tallies[count].need == 1:
            for earlier in range(index):
                if counts[earlier] == count:
                    return argue_from(position, subject, deduction)
    return False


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
    cdef int actual = arrangement_in_solution(position, &clue)  # which ruins nothing
    bookmark(position)
    for arrangement in range(1 << clue.size):
        if popcount(arrangement) != clue.need:
            continue
        if arrangement == actual or arrange(position, &clue, arrangement) == ABSENT:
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


cdef inline int arrangement_in_solution(const Position* position,
                                        const WallClue* clue) noexcept nogil:
    cdef int arrangement = 0, index
    if position.solution == NULL:
        return ABSENT
    for index in range(clue.size):
        arrangement |= has_bit(position.solution, clue.cells[index]) << index
    return arrangement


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
