cimport cython

from .bits cimport Word, has_bit
from .board cimport Board
from .compiled cimport CompiledPuzzle


@cython.final
cdef class Light:
    cdef CompiledPuzzle puzzle
    cdef Word* bulbs
    cdef Word* lit         # beams across light the cells' own bits, beams down their mirror bits
    cdef Word* crowded     # likewise, for the beams with more than one bulb
    cdef Word* candidates  # dark cells without a mark
    cdef readonly int dark_cells, crowded_beams

    cdef void cast_beams(self, const Board* board) noexcept
    cdef void shine(self, char* distances, int cell, int size, int step) noexcept


cdef inline bint reaches(const Board* board, const Word* beams, int cell) noexcept nogil:
    return has_bit(beams, cell) | has_bit(beams, board.cells[cell].mirror)
