"""Searches for a solution when a ladder asks for one, which an easier puzzle never makes it do."""

from libc.string cimport memset

from ..bits cimport Word, plane_words, set_bit
from ..board cimport BULB
from .ladder cimport BROKEN, OUT_OF_WORK

from ..solving.job import solve


cdef LadderEnding provide_solution(Ladder* ladder, CompiledPuzzle puzzle, bytes marks,
                                   Allowance allowance) except *:
    """Give the ladder a completion of these marks. OUT_OF_WORK to climb on, or BROKEN."""
    result = solve(puzzle, marks, allowance)
    cdef bytes symbols = result.first_symbols
    cdef int cell
    if symbols is None:
        return BROKEN if result.is_exhaustive else OUT_OF_WORK
    memset(ladder.found_solution, 0, plane_words(len(symbols)) * sizeof(Word))
    for cell in range(len(symbols)):
        if symbols[cell] == BULB:
            set_bit(ladder.found_solution, cell)
    ladder.is_unique = result.count == 1 and result.is_exhaustive
    ladder.position.solution = ladder.found_solution
    return OUT_OF_WORK
