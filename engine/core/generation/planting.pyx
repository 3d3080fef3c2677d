"""Keeps a puzzle's bulbs a solution: every open cell lit, and no bulb in another's light."""

from ..board cimport BULB, OPEN
from ..checks cimport ensure
from ..rng cimport draw, roll
from .planted_puzzle cimport NUMBERED, SIDES, beside, count_beside, disturb, is_open, visit

cdef enum:
    OTHER_PLACES = 2  # tried for a new bulb, since one beside a number is easier to deduce


cdef void plant_bulbs(PlantedPuzzle* puzzle) noexcept nogil:
    """Light the dark cells in sight of the disturbed ones with new bulbs, at random."""
    cdef char* is_lit = puzzle.flags
    cdef int* dark = puzzle.pool
    cdef int cell, index, _place, size = list_dark_cells(puzzle, dark)
    for index in range(size):
        is_lit[dark[index]] = False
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
        disturb(puzzle, cell)
        cast_light(puzzle, cell)


cdef int list_dark_cells(PlantedPuzzle* puzzle, int* dark) noexcept nogil:
    cdef int size = 0, index, cell, side, other
    puzzle.search += 1
    for index in range(puzzle.disturbed_count):
        cell = puzzle.disturbed[index]
        if puzzle.now.cells[cell] == BULB:
            continue
        for side in range(SIDES):
            if has_bulb(puzzle, cell, side) or (is_open(puzzle, cell)
                                                and has_bulb(puzzle, cell, side ^ 2)):
                continue
            other = cell if is_open(puzzle, cell) else beside(puzzle, cell, side)
            while is_open(puzzle, other):
                dark[size] = other
                size += visit(puzzle, other) and not (has_bulb(puzzle, other, side ^ 1)
                                                      or has_bulb(puzzle, other, side ^ 3))
                other = beside(puzzle, other, side)
    return size


cdef inline int end_of_view(const PlantedPuzzle* puzzle, int cell, int side) noexcept nogil:
    """The first bulb or wall on one side of a cell, or the edge."""
    cell = beside(puzzle, cell, side)
    while puzzle.now.cells[cell] == OPEN:
        cell = beside(puzzle, cell, side)
    return cell


cdef inline bint has_bulb(const PlantedPuzzle* puzzle, int cell, int side) noexcept nogil:
    return puzzle.now.cells[end_of_view(puzzle, cell, side)] == BULB


cdef inline void drop_bulb(PlantedPuzzle* puzzle, int cell, int side) noexcept nogil:
    cell = end_of_view(puzzle, cell, side)
    if puzzle.now.cells[cell] == BULB:
        puzzle.now.cells[cell] = OPEN
        disturb(puzzle, cell)


cdef void force_bulb(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Put a bulb on an open cell in place of those that it sees. plant_bulbs must follow."""
    cdef int side
    ensure(is_open(puzzle, cell))
    for side in range(SIDES):
        drop_bulb(puzzle, cell, side)
    puzzle.now.cells[cell] = BULB
    disturb(puzzle, cell)


cdef void remove_wall(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Open a cell, and drop one of any two bulbs that meet across it. plant_bulbs must follow."""
    cdef int side
    puzzle.now.cells[cell] = OPEN
    disturb(puzzle, cell)
    for side in range(2):
        if has_bulb(puzzle, cell, side):
            drop_bulb(puzzle, cell, side + 2)
