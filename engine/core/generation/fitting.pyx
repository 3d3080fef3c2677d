"""Turns planted bulbs into a solution nearby that also meets the clues of a template."""

from libc.string cimport memset

from ..bits cimport has_bit
from ..board cimport ABSENT, BULB, OPEN
from ..deduction.basics cimport ALL_ROUNDS, follow
from ..deduction.ladder cimport start_ladder
from ..deduction.position cimport Position, is_candidate, put, take_back, take_marks
from ..literal cimport holds, lacks
from .planted_puzzle cimport SIDES, beside, is_open

cdef enum:
    MOST_BACKTRACKS = 24  # a fit that is hard to find is not worth it: another change is tried


cdef bint start_fitter(Fitter* fitter, const Board* template, const char* agreed) noexcept nogil:
    if not start_ladder(&fitter.ladder, template):
        return False
    take_marks(&fitter.ladder.position, agreed)
    follow(&fitter.ladder.position, ALL_ROUNDS)
    fitter.base = fitter.ladder.position.decided
    return True


cdef bint fit_bulbs(Fitter* fitter, PlantedPuzzle* puzzle, int centre) noexcept nogil:
    """Keep the bulbs that the template allows, from a cell outwards, and add what is missing.

    False if no fit is found soon. The puzzle is then unchanged.
    """
    cdef Position* position = &fitter.ladder.position
    cdef int cells = puzzle.cell_count, turn = 0, depth = 0, backtracks = 0, cell
    cdef int* order = puzzle.pool
    cdef int* turns = puzzle.queue  # for each bulb being tried: its turn, and the trail before it
    cdef int* trails = puzzle.queue + cells
    list_outwards(puzzle, centre, order)
    take_back(position, fitter.base)
    # Each cell has two turns: one to keep its bulb, and a later one to get a new bulb.
    while position.decided < position.open_cells:
        cell = order[turn % cells]
        turn += 1
        if not is_candidate(position, cell) or (turn <= cells and puzzle.now.cells[cell] != BULB):
            continue
        turns[depth] = turn
        trails[depth] = position.decided
        depth += 1
        put(position, holds(cell), ABSENT)
        while not follow(position, ALL_ROUNDS):
            backtracks += 1
            if depth == 0 or backtracks > MOST_BACKTRACKS:
                return False
            depth -= 1
            turn = turns[depth]
            take_back(position, trails[depth])
            put(position, lacks(order[(turn - 1) % cells]), ABSENT)
    for cell in range(cells):
        if is_open(puzzle, cell):
            puzzle.now.cells[cell] = BULB if has_bit(position.bulbs, cell) else OPEN
    return True


cdef void list_outwards(PlantedPuzzle* puzzle, int centre, int* order) noexcept nogil:
    """List every cell, the nearest to the centre first."""
    cdef char* is_listed = puzzle.flags
    cdef int head, side, other, size = 1
    memset(is_listed, 0, puzzle.cell_count)
    is_listed[centre] = is_listed[puzzle.cell_count] = True
    order[0] = centre
    for head in range(puzzle.cell_count):
        for side in range(SIDES):
            other = beside(puzzle, order[head], side)
            order[size] = other
            size += not is_listed[other]
            is_listed[other] = True
