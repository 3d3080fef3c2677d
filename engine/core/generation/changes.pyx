"""The small random changes by which a puzzle is improved. Each leaves it a solvable puzzle."""

from ..board cimport BULB, OPEN, WALL
from ..rng cimport roll
from .courtyards cimport give_away_cell, mend_courtyards
from .planted_puzzle cimport NUMBERED, REGIONAL, cell_near, forget_disturbed, is_open
from .planting cimport plant_bulbs
from .symmetric_solution cimport first_image, force_bulbs, mend_symmetric_solution
from .walls cimport NO_SYMMETRY, move_wall

cdef enum:  # out of a hundred changes; the rest move a bulb
    BORDER_PERCENT = 60  # Regional only, and taken first
    WALL_PERCENT = 40


cdef bint mend_solution(PlantedPuzzle* puzzle, Symmetry symmetry) noexcept nogil:
    """Make the bulbs a solution again, and the courtyards fit them. False if symmetry forbids."""
    if symmetry != NO_SYMMETRY:
        return mend_symmetric_solution(puzzle, symmetry)
    plant_bulbs(puzzle)
    if puzzle.variant == REGIONAL:
        mend_courtyards(puzzle)
    forget_disturbed(puzzle)
    return True


cdef bint move_border(PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    """Give a cell to a courtyard beside it. After False, the puzzle must be restored."""
    cell = first_image(puzzle, symmetry, cell)
    if puzzle.now.cells[cell] != OPEN or not give_away_cell(puzzle, cell):
        return False
    if symmetry != NO_SYMMETRY:
        return mend_symmetric_solution(puzzle, symmetry)
    mend_courtyards(puzzle)
    return True


cdef bint move_bulb(PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    """Put a bulb on a cell that has none. After False, the puzzle must be restored."""
    return (puzzle.now.cells[cell] == OPEN and force_bulbs(puzzle, symmetry, cell)
            and mend_solution(puzzle, symmetry))


cdef bint change_clues(PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    """The least change to the clues at a cell: a border if there are courtyards, or else a bulb."""
    if puzzle.variant == REGIONAL:
        return move_border(puzzle, symmetry, cell)
    return move_bulb(puzzle, symmetry, cell)


cdef bint change_puzzle(PlantedPuzzle* puzzle, Symmetries symmetries, int cell,
                        bint may_blank) noexcept nogil:
    """Move a border, wall or bulb at or beside a cell, or blank or show a number there.

    After False, the puzzle must be restored.
    """
    if roll(&puzzle.rng, 2) or puzzle.now.cells[cell] == BULB:
        cell = cell_near(puzzle, cell, 1)
    if not is_open(puzzle, cell):
        if puzzle.variant == REGIONAL or not may_blank:
            return False
        puzzle.now.cells[cell] = NUMBERED if puzzle.now.cells[cell] == WALL else WALL
        return True
    if puzzle.variant == REGIONAL and roll(&puzzle.rng, 100) < BORDER_PERCENT:
        return move_border(puzzle, symmetries.solution, cell)
    if puzzle.has_loose_walls and roll(&puzzle.rng, 100) < WALL_PERCENT:
        return (move_wall(puzzle, symmetries.walls, cell)
                and mend_solution(puzzle, symmetries.solution))
    return move_bulb(puzzle, symmetries.solution, cell)
