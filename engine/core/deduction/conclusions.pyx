"""What follows from a finished counting argument."""

from libc.string cimport memcpy

from ..board cimport ABSENT, MAX_SIDE
from ..literal cimport holds, lacks
from .argument cimport MOST_BULBS, Argument
from .deduction cimport Deduction, conclude, has_concluded
from .position cimport Position, count_of, list_subject


cdef bint draw_conclusions(Search* search) noexcept nogil:
    """Conclude the bulbs, and the crosses that their light does not make needless."""
    cdef Position* position = search.position
    cdef Deduction* deduction = search.deduction
    cdef const Argument* chosen = &search.chosen
    cdef const int* beams
    cdef int bulbs[<int>MOST_BULBS]
    cdef int filled[<int>MOST_BULBS]  # the beam of each
    cdef int size = 0, index, other, cell, cover
    for index in range(chosen.supply_count):
        filled[size] = chosen.supplies[index]
        if count_of(position, filled[size]) < 0:
            bulbs[size] = last_place(search, filled[size])
            size += bulbs[size] != ABSENT
    for index in range(search.listed):
        cell = search.sheet.cells[index]
        cover, beams = search.sheet.cover[cell], position.board.cells[cell].beams
        for other in range(size):
            cover -= filled[other] == beams[0] or filled[other] == beams[1]
        if cover > 0:
            conclude_once(deduction, lacks(cell))
    for index in range(size):
        conclude_once(deduction, holds(bulbs[index]))
    deduction.demand_count = deduction.ground_count = chosen.demand_count
    memcpy(deduction.grounds, chosen.demands, chosen.demand_count * sizeof(int))
    for index in range(chosen.supply_count):
        if search.shape.most_counts != 1 or count_of(position, chosen.supplies[index]) >= 0:
            deduction.grounds[deduction.ground_count] = chosen.supplies[index]
            deduction.ground_count += 1
    return has_concluded(deduction)


cdef int last_place(const Search* search, int beam) noexcept nogil:
    """The one candidate of a beam that the argument does not rule out, or ABSENT."""
    cdef int cells[MAX_SIDE]
    cdef int place = ABSENT, index
    for index in range(list_subject(search.position, beam, cells)):
        if search.sheet.cover[cells[index]] == 0:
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
