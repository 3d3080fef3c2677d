# What must be true of a position and of a step. These are slow, so they are only for `ensure`.

from ..bits cimport Word, has_bit
from ..board cimport MAX_SIDE, Board, beam_of
from ..groups cimport count_in, list_members
from ..literal cimport says_bulb, variable_of
from .deduction cimport Deduction
from .position cimport LIT, CountTally, Position, is_candidate


cdef inline bint is_consistent(const Position* position) noexcept nogil:
    """Whether the beams' room, the tallies and the length of the trail fit the planes."""
    cdef const Board* board = position.board
    cdef int cells[MAX_SIDE]
    cdef int undecided = 0, index, member, room
    cdef CountTally tally
    for index in range(board.cell_count):
        undecided += is_candidate(position, index)
    for index in range(board.cell_count, board.variable_count):
        room = count_in(&beam_of(board, index).cells, position.candidates)
        for member in range(list_members(&beam_of(board, index).cells, cells)):
            room += LIT * has_bit(position.bulbs, cells[member])
        if position.room[index] != room or room > LIT:
            return False
    for index in range(board.count_count):
        tally = position.tallies[index]
        if tally.need + tally.spare != count_in(board.counts[index].cells, position.candidates):
            return False
    return position.decided + undecided == position.open_cells


cdef inline bint is_sound(const Deduction* deduction, const Position* position) noexcept nogil:
    """Whether a step marks something, only candidates, and as in the solution if one is known."""
    cdef const Word* solution = position.solution
    cdef int index, literal
    for index in range(deduction.mark_count):
        literal = deduction.marks[index]
        if not is_candidate(position, variable_of(literal)) or (
                solution != NULL and has_bit(solution, variable_of(literal)) != says_bulb(literal)):
            return False
    return deduction.mark_count > 0
