# What the search for a counting argument knows of one position. argument.pxd explains the terms.
#
# The candidates are numbered without gaps, so that on a small board any set of them is one word.

from libc.stdint cimport uint8_t

from ..bits cimport Word
from ..board cimport Board
from ..memory cimport Arena
from .position cimport MOST_COUNTS, Position

cdef struct Piece:  # a set of candidates is a chain of these
    Word mask
    Piece* next
    int word

cdef struct Place

cdef struct Part:  # a dark cell, beam or count, as a demand or a supply
    Piece cells
    int first_word
    int last_word
    int bars[2]       # by role: how many reasons there are not to choose it
    int amount        # the bulbs that it needs, or can hold
    int uses          # how often it is chosen
    Place** bulbs     # those of the solution
    Place* bulb       # where `bulbs` points, unless it is a count
    Part* twin        # would cancel it in the other role: a count itself, a beam and its owner
    Part* owners[2]   # of a dark cell's beams. They have fewer lighters, so they are chosen first
    Part* next        # the next dark cell that the same bulb lights
    int size
    int subject
    int kind
    uint8_t due[2]    # by role: the techniques, one bit each, that have yet to start from it
    int least_cost    # of the arguments that it has been found in

cdef struct Place:  # a candidate
    Part* beams[2]
    Part* counts[<int>MOST_COUNTS]
    int count_count
    int cell
    bint is_marked    # whether the batch has its mark
    # The rest is only for a bulb of the solution.
    int cover
    int share         # the least part of a demand that it takes up
    Part* first_dark  # of the dark cells that it alone lights

cdef struct Lane:  # one word of the candidates
    Word cover[4]  # one bit of the cover of each, in two's complement
    Word bulbs

cdef struct Worksheet:
    Part* parts      # by subject
    Part unused      # stands for no part; it is barred and counts as chosen
    Place no_bulb    # stands for the bulb of a beam that has none
    Part** listed    # those that may take part: the counts, the dark cells and then the beams
    int count_end
    int dark_end
    int beam_end
    Place* places    # by number
    Place** bulbs    # those of the solution, and after them the lists of each count's
    int bulb_count
    int* numbers     # by cell
    Lane* lanes
    Piece* pieces
    int* batch       # the marks of several arguments

cdef Worksheet* place_worksheet(const Board* board, Arena* arena) noexcept nogil
cdef void fill_worksheet(Worksheet* sheet, Position* position, bint is_first) noexcept nogil
