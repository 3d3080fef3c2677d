from .planted_puzzle cimport PlantedPuzzle
from .walls cimport Symmetry

cdef struct Symmetries:
    Symmetry walls
    Symmetry solution  # of the bulbs and courtyards: that of the walls, or none


cdef bint mend_solution(PlantedPuzzle* puzzle, Symmetry symmetry) noexcept nogil
cdef bint change_clues(PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil
cdef bint change_puzzle(PlantedPuzzle* puzzle, Symmetries symmetries, int cell,
                        bint may_blank) noexcept nogil
