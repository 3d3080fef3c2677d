from libc.stdint cimport int64_t

from ..board cimport ABSENT
from .planted_puzzle cimport PlantedPuzzle

cdef struct ShapeLimits:  # a courtyard beyond any of these is at fault
    int smallest
    int largest
    int notches


cdef void clear_courtyards(PlantedPuzzle* puzzle) noexcept nogil
cdef void mend_courtyards(PlantedPuzzle* puzzle) noexcept nogil
cdef void set_owner(PlantedPuzzle* puzzle, int cell, int owner) noexcept nogil
cdef bint give_away_cell(PlantedPuzzle* puzzle, int cell) noexcept nogil
cdef int shape_cost(const PlantedPuzzle* puzzle, int single_percent,
                    ShapeLimits* limits) noexcept nogil
cdef int64_t untidiness(const PlantedPuzzle* puzzle) noexcept nogil


cdef inline bint is_misshapen(const PlantedPuzzle* puzzle, const ShapeLimits* limits,
                              int cell) noexcept nogil:
    cdef int owner = puzzle.now.owners[cell]
    return owner != ABSENT and ((puzzle.now.sizes[owner] < limits.smallest)
                                | (puzzle.now.sizes[owner] > limits.largest)
                                | (puzzle.now.notches[owner] > limits.notches))
