# Chooses the candidate to try next: the one whose bulb, or whose cross, should force the most.

from ..bits cimport Index
from ..board cimport ACROSS, DOWN
from .beams cimport cast_both_ways, reached_along
from .lanes cimport Vector, is_zero, repeat
from .planes cimport (BACKWARD, FAULTY, CANDIDATES, CHOICE, DUE, FORWARD, NEEDS_ONE, ONE_SPARE,
                      REFUTED, SCRATCH, TIGHT_CELLS, UNMET, Planes, around, keep_first, neighbours,
                      plane, size_of)
from .walls cimport majority

cdef enum:
    SCORE = SCRATCH + 4  # three planes, for its binary digits
    TIGHT = SCRATCH + 7


cdef inline void choose(Planes planes) noexcept nogil:
    """Leave one cell in CHOICE. The planes must be as a round that changed nothing left them."""
    cdef Vector* candidates = plane(planes, CANDIDATES)
    cdef Vector* tight = plane(planes, TIGHT)
    cdef Vector* needs_several = plane(planes, NEEDS_ONE)
    cdef Index index, y, x
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            tight[index] = candidates[index] & (
                around(planes, plane(planes, ONE_SPARE), y, x) | plane(planes, TIGHT_CELLS)[index])
            needs_several[index] = plane(planes, ONE_SPARE)[index] & ~needs_several[index]
            plane(planes, CHOICE)[index] = candidates[index]
    cast_both_ways(planes, SCRATCH, tight, ACROSS)
    cast_both_ways(planes, SCRATCH, tight, DOWN)
    for y in range(planes.tall):
        for x in range(planes.wide):
            score(planes, y, x)
    prefer(planes, plane(planes, SCORE + 2))
    prefer(planes, plane(planes, SCORE + 1))
    prefer(planes, plane(planes, REFUTED))
    prefer(planes, plane(planes, SCORE))
    keep_first(planes, plane(planes, CHOICE))


cdef inline void score(Planes planes, Index y, Index x) noexcept nogil:
    """Give the cells of one vector a point for each of seven signs of being constrained."""
    cdef Index index = y * planes.wide + x
    cdef const Vector* unmet = plane(planes, UNMET)
    cdef Vector above = neighbours(planes, unmet, y, x, DOWN, BACKWARD)
    cdef Vector below = neighbours(planes, unmet, y, x, DOWN, FORWARD)
    cdef Vector left = neighbours(planes, unmet, y, x, ACROSS, BACKWARD)
    cdef Vector right = neighbours(planes, unmet, y, x, ACROSS, FORWARD)

    cdef Vector by_a_wall = above | below | left | right
    cdef Vector by_two_walls = above & below | left & right | (above | below) & (left | right)
    cdef Vector is_tight = plane(planes, TIGHT)[index]
    cdef Vector is_tight_for_several = around(planes, plane(planes, NEEDS_ONE), y, x)
    cdef Vector sees_tight = (reached_along(planes, SCRATCH, index, ACROSS)
                              | reached_along(planes, SCRATCH, index, DOWN))
    cdef Vector by_a_fault = (plane(planes, FAULTY)[index]
                              | around(planes, plane(planes, FAULTY), y, x))
    cdef Vector is_due = plane(planes, DUE + ACROSS)[index] | plane(planes, DUE + DOWN)[index]

    cdef Vector first = by_a_wall ^ by_two_walls ^ is_tight
    cdef Vector second = is_tight_for_several ^ sees_tight ^ by_a_fault
    cdef Vector first_carry = majority(by_a_wall, by_two_walls, is_tight)
    cdef Vector second_carry = majority(is_tight_for_several, sees_tight, by_a_fault)
    cdef Vector third_carry = majority(first, second, is_due)
    plane(planes, SCORE)[index] = first ^ second ^ is_due
    plane(planes, SCORE + 1)[index] = first_carry ^ second_carry ^ third_carry
    plane(planes, SCORE + 2)[index] = majority(first_carry, second_carry, third_carry)


cdef inline void prefer(Planes planes, const Vector* preferred) noexcept nogil:
    """Narrow the choice to these cells, unless that would leave none."""
    cdef Vector* choice = plane(planes, CHOICE)
    cdef Vector common = repeat(0), spared
    cdef Index index
    for index in range(size_of(planes)):
        common |= choice[index] & preferred[index]
    spared = repeat(-is_zero(common))
    for index in range(size_of(planes)):
        choice[index] &= preferred[index] | spared
