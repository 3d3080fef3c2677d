from .planted_puzzle cimport SIDES, PlantedPuzzle, beside, is_open


cdef void plant_bulbs(PlantedPuzzle* puzzle) noexcept nogil
cdef void force_bulb(PlantedPuzzle* puzzle, int cell) noexcept nogil
cdef void remove_wall(PlantedPuzzle* puzzle, int cell) noexcept nogil


cdef inline void cast_light(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Mark in puzzle.flags what a bulb on this cell lights."""
    cdef int side, other
    puzzle.flags[cell] = True
    for side in range(SIDES):
        other = beside(puzzle, cell, side)
        while is_open(puzzle, other):
            puzzle.flags[other] = True
            other = beside(puzzle, other, side)
