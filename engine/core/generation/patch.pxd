# A patch is a rectangle of a planted puzzle, all of it if that is small enough, on which the plain
# techniques run as operations on sets of cells. It knows wall numbers and courtyards, not totals.
#
# Since the solution is known, the undecided cells are kept as two sets, its bulbs and the rest. A
# count is then full when it has none of the first, and tight when it has none of the second.

from ..bits cimport has_bit
from ..deduction.deduction cimport Technique
from .cell_sets cimport MOST_CELLS, Cells
from .planted_puzzle cimport Box, PlantedPuzzle

cdef struct Patch:
    Box box
    int width
    Cells open      # `sights` is kept for as long as these two stay the same
    Cells bulbs     # the undecided cells that have a bulb in the solution
    Cells empties   # and those that have none
    Cells dark      # the unlit cells, but for those that an undecided cell outside might light
    Cells lit_once  # by the solution
    bint has_courtyards
    int count_count
    int cursor      # the count whose cases were last tried
    Cells counts[MOST_CELLS + 1]  # those that are not yet settled
    Cells sights[MOST_CELLS]  # for each cell, its two beams
    Cells rivals[MOST_CELLS]  # and those with its courtyard: what its bulb would rule out
    Cells singles[MOST_CELLS]  # just that cell


cdef void open_patch(Patch* patch) noexcept nogil
cdef void load_patch(Patch* patch, PlantedPuzzle* puzzle, Box box, const char* known) noexcept nogil
# Deduce all that the plain techniques up to C5, R4, C7 or C10 give; return the undecided cells.
cdef int deduce(Patch* patch, Technique hardest) noexcept nogil


cdef inline bint is_undecided_at(const Patch* patch, int index) noexcept nogil:
    return has_bit(patch.bulbs.words, index) | has_bit(patch.empties.words, index)
