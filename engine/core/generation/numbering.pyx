"""Chooses a unique puzzle's wall numbers by the solver, which is quicker than the techniques."""

from ..board cimport BULB, OPEN, WALL, ZERO
from ..rng cimport draw
from .planted_puzzle cimport NUMBERED, PlantedPuzzle, count_beside, is_open


cdef bint renumber(Judge judge, const int* dislikes, Box box) except -1 nogil:
    """Choose the numbers in a box afresh. False if even all of them leave the puzzle ambiguous."""
    cdef PlantedPuzzle* puzzle = judge.puzzle
    cdef int row, cell
    cdef bint is_sure = True
    for row in range(box.top, box.bottom):
        for cell in range(row * puzzle.columns + box.left, row * puzzle.columns + box.right):
            puzzle.now.cells[cell] = puzzle.now.cells[cell] if is_open(puzzle, cell) else NUMBERED
    if judge.count_solutions(judge.clues()) != 1:
        return False
    thin_by_solver(judge, dislikes, box, &is_sure)
    return True


cdef int thin_by_solver(Judge judge, const int* dislikes, Box box, bint* is_sure) except -1 nogil:
    """Blank the numbers in a box that uniqueness does not need, the disliked and the easy first.

    It returns how many, and clears `is_sure` if a search was too brief to tell. The puzzle's layout
    must be up to date, and stays so.
    """
    cdef PlantedPuzzle* puzzle = judge.puzzle
    cdef char* shown = <char*>puzzle.layout.cells
    cdef char* turns = puzzle.flags
    cdef int* walls = puzzle.pool
    cdef int size = 0, blanked = 0, row, wall, turn, left, solutions
    cdef char digit
    for row in range(box.top, box.bottom):
        for wall in range(row * puzzle.columns + box.left, row * puzzle.columns + box.right):
            walls[size] = wall
            size += puzzle.now.cells[wall] == NUMBERED
    left = size
    while left:
        wall = draw(&puzzle.rng, walls, &left)
        turns[wall] = 2 * dislikes[shown[wall] - ZERO] + ease_of(puzzle, wall)
    for turn in range(2 * WORST_DISLIKE + 2, -1, -1):
        for wall in walls[:size]:
            if turns[wall] != turn:
                continue
            digit, shown[wall] = shown[wall], WALL
            solutions = judge.count_solutions(&puzzle.layout)
            blanked += solutions == 1
            is_sure[0] &= solutions != 0
            if solutions == 1:
                puzzle.now.cells[wall] = WALL
            else:
                shown[wall] = digit
    return blanked


cdef inline int ease_of(const PlantedPuzzle* puzzle, int wall) noexcept nogil:
    """2 for a number that gives a level 1 step on the bare board, and 1 for one of level 2."""
    cdef int spare = count_beside(puzzle, wall, OPEN)
    return 2 if spare == 0 or count_beside(puzzle, wall, BULB) == 0 else spare == 1
