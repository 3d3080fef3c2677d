# The rules of light, on the whole board at once.

from ..bits cimport Index
from ..board cimport ACROSS, DOWN
from .beams cimport cast_both_ways, reached_along
from .lanes cimport Vector
from .planes cimport (BULBS, CANDIDATES, CLAIMED, DARK, DUE, FAULTS, NEW_BULBS, NEW_CROSSES,
                      SCRATCH, SEEN, Planes, plane, size_of)


cdef inline void place_new_bulbs(Planes planes) noexcept nogil:
    """Light their beams. They were all dark, so they can clash only with each other."""
    cdef Vector* new = plane(planes, NEW_BULBS)
    cdef Vector lit
    cdef Index index
    cast_both_ways(planes, SCRATCH, new, ACROSS)
    cast_both_ways(planes, SCRATCH, new, DOWN)
    for index in range(size_of(planes)):
        lit = (reached_along(planes, SCRATCH, index, ACROSS)
               | reached_along(planes, SCRATCH, index, DOWN))
        plane(planes, FAULTS)[index] = lit & new[index]
        lit |= new[index]
        plane(planes, BULBS)[index] |= new[index]
        plane(planes, DARK)[index] &= ~lit
        plane(planes, CANDIDATES)[index] &= ~lit


cdef inline void clear_claimed_beams(Planes planes) noexcept nogil:
    """Where a beam's bulb is known to be among some of its cells, rule out the others."""
    cdef const Vector* across = plane(planes, CLAIMED + ACROSS)
    cdef const Vector* down = plane(planes, CLAIMED + DOWN)
    cdef Index index
    cast_both_ways(planes, SCRATCH, across, ACROSS)
    cast_both_ways(planes, SCRATCH, down, DOWN)
    for index in range(size_of(planes)):
        plane(planes, NEW_CROSSES)[index] |= (
            reached_along(planes, SCRATCH, index, ACROSS) & ~across[index]
            | reached_along(planes, SCRATCH, index, DOWN) & ~down[index])


cdef inline void light_dark_cells(Planes planes) noexcept nogil:
    """A dark cell with no other candidate along one axis must be lit along the other.

    That beam is then due a bulb, and if it has only one candidate, the bulb goes there.
    """
    cdef const Vector* candidates = plane(planes, CANDIDATES)
    cdef Vector* due_across = plane(planes, DUE + ACROSS)
    cdef Vector* due_down = plane(planes, DUE + DOWN)
    cdef Vector dark
    cdef Index index
    cast_both_ways(planes, SEEN, candidates, ACROSS)
    cast_both_ways(planes, SEEN, candidates, DOWN)
    for index in range(size_of(planes)):
        dark = plane(planes, DARK)[index]
        due_across[index] = dark & ~reached_along(planes, SEEN, index, DOWN)
        due_down[index] = dark & ~reached_along(planes, SEEN, index, ACROSS)
        plane(planes, FAULTS)[index] |= due_across[index] & due_down[index] & ~candidates[index]
    cast_both_ways(planes, SCRATCH, due_across, ACROSS)
    cast_both_ways(planes, SCRATCH, due_down, DOWN)
    for index in range(size_of(planes)):
        due_across[index] |= reached_along(planes, SCRATCH, index, ACROSS)
        due_down[index] |= reached_along(planes, SCRATCH, index, DOWN)
        plane(planes, NEW_BULBS)[index] |= candidates[index] & (
            due_across[index] & ~reached_along(planes, SEEN, index, ACROSS)
            | due_down[index] & ~reached_along(planes, SEEN, index, DOWN))
