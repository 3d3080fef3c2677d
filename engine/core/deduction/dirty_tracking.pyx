"""Finds the beams and counts that are worth another look after the trail has grown."""

from ..bits cimport has_bit, set_bit, set_window
from ..board cimport COLUMN_COUNT, MAX_SIDE, ROW_COUNT, Board, Count, beam_of
from ..groups cimport Group, first_in, list_members
from .position cimport LIT, MOST_COUNTS, list_candidates, list_counts, list_walls


cdef void flag_dirty(const Position* position, int since, bint with_line_beams,
                     Word* plane) noexcept nogil:
    """Flag the beams and counts of the newest marks, and optionally every beam of those lines."""
    cdef int counts[MOST_COUNTS]
    cdef int index, cell, count, member
    for index in range(since, position.decided):
        cell = position.trail[index].cell
        flag_around(position.board, cell, with_line_beams, plane)
        if not has_bit(position.bulbs, cell):
            continue
        # Once a count needs just one bulb, it may be the supply of a demand that has not changed.
        for count in range(list_counts(position.board, cell, counts)):
            if position.tallies[counts[count]].need == 1:
                for member in range(list_candidates(
                        position, position.board.counts[counts[count]].cells, position.members)):
                    flag_around(position.board, position.members[member], False, plane)


cdef inline void flag_around(const Board* board, int cell, bint with_line_beams,
                             Word* plane) noexcept nogil:
    cdef int counts[MOST_COUNTS]
    cdef int index
    for index in range(2):
        set_bit(plane, board.cells[cell].beams[index] - board.cell_count)
    for index in range(list_counts(board, cell, counts)):
        set_bit(plane, board.beam_count + counts[index])
        if with_line_beams:
            flag_beams(board, &board.counts[counts[index]], plane)


cdef inline void flag_beams(const Board* board, const Count* count, Word* plane) noexcept nogil:
    cdef const Group* piece = &count.terms
    if count.kind != ROW_COUNT and count.kind != COLUMN_COUNT:
        return
    while piece != NULL:
        set_window(plane, piece.start - board.cell_count, piece.mask)
        piece = piece.next


cdef void flag_dirty_cases(Position* position, int since, Word* plane) noexcept nogil:
    """Flag the walls with an arrangement that may now leave a cell dark or another wall short."""
    cdef const Board* board = position.board
    cdef int cells[MAX_SIDE]
    cdef int walls[MOST_COUNTS]
    cdef int index, cell, axis, beam, crossing, wall, member
    for index in range(since, position.decided):
        cell = position.trail[index].cell
        for wall in range(list_walls(board, cell, walls)):
            for member in range(list_candidates(position, board.counts[walls[wall]].cells, cells)):
                flag_threats(position, cells[member], plane)
        for axis in range(2):
            beam = board.cells[cell].beams[axis]
            if position.room[beam] == LIT:
                continue
            # To strand a cell takes all its lighters, so it is enough to watch one.
            if position.room[beam]:
                flag_threats(position, first_candidate(position, beam), plane)
                continue
            for member in range(list_members(&beam_of(board, beam).cells, cells)):
                crossing = board.cells[cells[member]].beams[1 - axis]
                if 0 < position.room[crossing] < LIT:
                    flag_threats(position, first_candidate(position, crossing), plane)


cdef inline int first_candidate(const Position* position, int beam) noexcept nogil:
    return first_in(&beam_of(position.board, beam).cells, position.candidates)


cdef void flag_threats(Position* position, int candidate, Word* plane) noexcept nogil:
    """Flag the walls whose arrangements can rule out a candidate."""
    cdef const Board* board = position.board
    cdef int cells[MAX_SIDE]
    cdef int walls[MOST_COUNTS]
    cdef int axis, beam, index, wall
    for axis in range(2):
        beam = board.cells[candidate].beams[axis]
        position.work += position.room[beam]
        for index in range(list_candidates(position, &beam_of(board, beam).cells, cells)):
            for wall in range(list_walls(board, cells[index], walls)):
                set_bit(plane, board.beam_count + walls[wall])
