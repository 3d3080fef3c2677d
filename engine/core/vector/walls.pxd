# The rules of wall numbers, for all walls at once. Sums are kept as a plane for each binary digit.

from ..bits cimport Index
from ..board cimport ACROSS, DOWN
from .lanes cimport Vector, repeat
from .planes cimport (BACKWARD, BULBS, CANDIDATES, FAULTS, FORWARD, MINUS_ONES,
                      MINUS_TWOS, NEEDS_ONE, NEW_BULBS, NEW_CROSSES, NO_SPARE, NUMBERED, ONE_SPARE,
                      SCRATCH, UNMET, Planes, around, beside, neighbours, plane, size_of)

# A number from -4 to 3 for each cell, in two's complement.
cdef struct Excess:
    Vector ones
    Vector twos
    Vector is_negative


cdef inline Vector majority(Vector first, Vector second, Vector third) noexcept nogil:
    return first & second | (first ^ second) & third


cdef inline Excess excess_of(Planes planes, const Vector* cells, Index y, Index x) noexcept nogil:
    """For the walls of one vector: how many of these cells are beside each, less its number."""
    cdef Index index = y * planes.wide + x
    cdef Vector above = neighbours(planes, cells, y, x, DOWN, BACKWARD)
    cdef Vector below = neighbours(planes, cells, y, x, DOWN, FORWARD)
    cdef Vector left = neighbours(planes, cells, y, x, ACROSS, BACKWARD)
    cdef Vector right = neighbours(planes, cells, y, x, ACROSS, FORWARD)
    cdef Vector ones = plane(planes, MINUS_ONES)[index], twos = plane(planes, MINUS_TWOS)[index]
    cdef Vector first_carry = majority(above, below, ones), partial = above ^ below ^ ones
    cdef Vector second_carry = majority(left, right, partial)
    cdef Excess excess
    excess.ones = left ^ right ^ partial
    excess.twos = first_carry ^ twos ^ second_carry
    excess.is_negative = plane(planes, NUMBERED)[index] & ~majority(first_carry, twos, second_carry)
    return excess


cdef inline void apply_walls(Planes planes) noexcept nogil:
    """Cross out round the walls that are met, and place bulbs round those with none to spare."""
    cdef Vector* candidates = plane(planes, CANDIDATES)
    cdef Vector* met = plane(planes, SCRATCH)
    cdef Vector* possible = plane(planes, SCRATCH + 1)
    cdef Excess excess
    cdef Vector unmet
    cdef Index index, y, x
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            excess = excess_of(planes, plane(planes, BULBS), y, x)
            plane(planes, UNMET)[index] = unmet = excess.is_negative
            plane(planes, NEEDS_ONE)[index] = unmet & excess.ones & excess.twos
            met[index] = plane(planes, NUMBERED)[index] & ~unmet
            plane(planes, FAULTS)[index] |= met[index] & (excess.ones | excess.twos)
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            candidates[index] &= ~around(planes, met, y, x)
            possible[index] = plane(planes, BULBS)[index] | candidates[index]
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            excess = excess_of(planes, possible, y, x)
            unmet = plane(planes, UNMET)[index] & ~excess.twos
            plane(planes, NO_SPARE)[index] = unmet & ~excess.ones
            plane(planes, ONE_SPARE)[index] = unmet & excess.ones
            plane(planes, FAULTS)[index] |= excess.is_negative
    for y in range(planes.tall):
        for x in range(planes.wide):
            plane(planes, NEW_BULBS)[y * planes.wide + x] = (
                candidates[y * planes.wide + x] & around(planes, plane(planes, NO_SPARE), y, x))


cdef inline void clear_corners(Planes planes) noexcept nogil:
    """A wall that can spare one candidate rules out each corner that would light two."""
    cdef Vector* candidates = plane(planes, CANDIDATES)
    cdef Vector* at_left = plane(planes, SCRATCH + 1)  # tight walls with a candidate on that side
    cdef Vector* at_right = plane(planes, SCRATCH + 2)
    cdef Vector* bar_left = plane(planes, SCRATCH + 3)  # cells that rule out their neighbour there
    cdef Vector* bar_right = plane(planes, SCRATCH + 4)
    cdef Vector tight
    cdef Index index, y, x
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            tight = plane(planes, ONE_SPARE)[index]
            at_left[index] = tight & neighbours(planes, candidates, y, x, ACROSS, BACKWARD)
            at_right[index] = tight & neighbours(planes, candidates, y, x, ACROSS, FORWARD)
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            bar_left[index] = candidates[index] & beside(planes, at_left, y, x, DOWN)
            bar_right[index] = candidates[index] & beside(planes, at_right, y, x, DOWN)
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            plane(planes, NEW_CROSSES)[index] = candidates[index] & (
                neighbours(planes, bar_left, y, x, ACROSS, FORWARD)
                | neighbours(planes, bar_right, y, x, ACROSS, BACKWARD))


cdef inline void skip_walls(Planes planes) noexcept nogil:
    """Stands in for apply_walls and clear_corners on a board with no numbers."""
    cdef Index index
    for index in range(size_of(planes)):
        plane(planes, UNMET)[index] = plane(planes, NEEDS_ONE)[index] = repeat(0)
        plane(planes, ONE_SPARE)[index] = plane(planes, NEW_BULBS)[index] = repeat(0)
        plane(planes, NEW_CROSSES)[index] = repeat(0)
