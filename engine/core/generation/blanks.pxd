# A template's blanks: the walls, totals and courtyards on which a number may be written.

from ..board cimport ABSENT, CountKind, Layout
from .planted_puzzle cimport CHECKPOINTS, PlantedPuzzle

cdef enum:
    LARGEST_BLANK = 4

cdef struct Blank:  # places that show their numbers together or not at all
    CountKind kind
    int size
    int places[LARGEST_BLANK]  # as for a Count
    bint is_required  # it is a fault if it cannot show them

cdef struct Blanks:
    const Layout* template
    Blank* items
    int count
    int digits        # those that a wall may be given, one bit each
    char* is_chosen   # for each blank: whether it shows its numbers, if it can
    char* was_chosen[<int>CHECKPOINTS]
    char* is_barred   # for each blank, as of the last fill_blanks: it needs a forbidden digit
    int* at_wall      # for each cell: the blank that it is part of, or ABSENT
    int* tallies      # scratch: the bulbs of each row, column and courtyard
    int* new_regions  # scratch: the number of the new courtyard round each bulb
    Layout layout     # the puzzle as of the last fill_blanks
    void* memory


# False when there is no memory. Either way, the caller frees blanks.memory.
cdef bint open_blanks(Blanks* blanks, const Layout* template, int count) noexcept nogil
cdef int fill_blanks(Blanks* blanks, const PlantedPuzzle* puzzle, const int* owners) noexcept nogil


cdef inline bint is_at_fault(const Blanks* blanks, int index) noexcept nogil:
    """Whether a blank must show its numbers, but needs a digit that is not allowed."""
    return index != ABSENT and blanks.is_barred[index] != 0 and blanks.items[index].is_required
