"""Keeps a puzzle's bulbs a solution: every open cell lit, and no bulb in another's light."""

from libc.string cimport memset

from ..board cimport BULB, OPEN
from ..checks cimport ensure
from ..rng cimport draw, roll
from .planted_puzzle cimport NUMBERED, SIDES, beside, count_beside, is_open

cdef enum:
    OTHER_PLACES = 2  # tried for a new bulb, since one beside a number is easier to deduce


cdef void plant_bulbs(PlantedPuzzle* puzzle) noexcept nogil:
    """Drop the bulbs that clash, then light the dark cells with new ones, at random."""
    cdef char* is_lit = puzzle.flags
    cdef int* dark = puzzle.pool
    cdef int cell, index, _place, size = 0
    memset(is_lit, 0, puzzle.cell_count)
    for cell in range(puzzle.cell_count):
        if puzzle.now.cells[cell] == BULB:
            if is_lit[cell]:
                puzzle.now.cells[cell] = OPEN
            else:
                cast_light(puzzle, cell)
    for cell in range(puzzle.cell_count):
        dark[size] = cell
        size += (puzzle.now.cells[cell] == OPEN) & (is_lit[cell] == 0)
    while size:
        cell = draw(&puzzle.rng, dark, &size)
        if is_lit[cell]:
            continue
        for _place in range(OTHER_PLACES if size else 0):
            index = roll(&puzzle.rng, size)
            if not is_lit[dark[index]] and (count_beside(puzzle, dark[index], NUMBERED)
                                            > count_beside(puzzle, cell, NUMBERED)):
                cell, dark[index] = dark[index], cell
        puzzle.now.cells[cell] = BULB
        cast_light(puzzle, cell)


cdef void force_bulb(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Put a bulb on an open cell in place of those that it sees. plant_bulbs must follow."""
    cdef int side, other
    ensure(is_open(puzzle, cell))
    for side in range(SIDES):
        other = beside(puzzle, cell, side)
        while is_open(puzzle, other):
            puzzle.now.cells[other] = OPEN
            other = beside(puzzle, other, side)
    puzzle.now.cells[cell] = BULB
