from libc.stdint cimport int64_t

from .planted_puzzle cimport PlantedPuzzle


cdef void clear_courtyards(PlantedPuzzle* puzzle) noexcept nogil
cdef void mend_courtyards(PlantedPuzzle* puzzle) noexcept nogil
cdef bint give_away_cell(PlantedPuzzle* puzzle, int cell) noexcept nogil
cdef int shape_cost(PlantedPuzzle* puzzle, int single_percent) noexcept nogil
cdef int64_t untidiness(PlantedPuzzle* puzzle) noexcept nogil
