"""What follows from a finished counting argument."""

from ..board cimport ABSENT, MAX_SIDE
from ..literal cimport holds, lacks
from .argument cimport MOST_BULBS
from .deduction cimport Deduction, conclude
from .position cimport Position, count_of, list_subject


cdef void draw_conclusions(const Argument* argument) noexcept nogil:
    """Conclude the bulbs, and the crosses that their light does not make needless."""
    cdef Position* position = argument.position
    cdef Deduction* deduction = argument.deduction
    cdef const int* beams
    cdef int bulbs[<int>MOST_BULBS]
    cdef int filled[<int>MOST_BULBS]  # the beam of each
    cdef int size = 0, index, other, cell, cover
    for index in range(argument.demand_count, argument.size):
        filled[size] = argument.subjects[index]
        if count_of(position, filled[size]) < 0:
            bulbs[size] = last_place(argument, filled[size])
            size += bulbs[size] != ABSENT
    for index in range(argument.listed):
        cell = deduction.cells[index]
        cover, beams = deduction.cover[cell], position.board.cells[cell].beams
        for other in range(size):
            cover -= filled[other] == beams[0] or filled[other] == beams[1]
        if cover > 0:
            conclude_once(deduction, lacks(cell))
    for index in range(size):
        conclude_once(deduction, holds(bulbs[index]))


cdef int last_place(const Argument* argument, int beam) noexcept nogil:
    """The one candidate of a beam that the argument does not rule out, or ABSENT."""
    cdef int cells[MAX_SIDE]
    cdef int place = ABSENT, index
    for index in range(list_subject(argument.position, beam, cells)):
        if argument.deduction.cover[cells[index]] == 0:
            if place != ABSENT:
                return ABSENT
            place = cells[index]
    return place


cdef inline void conclude_once(Deduction* deduction, int literal) noexcept nogil:
    cdef int index
    for index in range(deduction.mark_count):
        if deduction.marks[index] == literal:
            return
    conclude(deduction, literal)
