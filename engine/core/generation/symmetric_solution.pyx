"""Keeps bulbs and courtyards as symmetric as the walls.

In a symmetric puzzle the image of a solution is a solution too, so a unique one is symmetric.
"""

from libc.string cimport memset

from ..board cimport BULB, OPEN
from ..rng cimport draw
from .courtyards cimport mend_courtyards, set_owner
from .planted_puzzle cimport SIDES, beside, disturb_all, is_open
from .planting cimport cast_light, force_bulb
from .walls cimport Orbit, image_count, image_of, orbit_of

cdef enum:
    MENDING_ROUNDS = 12  # each mends most of what the last one left


cdef bint mend_symmetric_solution(PlantedPuzzle* puzzle, Symmetry symmetry) noexcept nogil:
    """Make the bulbs a solution again, and the courtyards fit them. False if it cannot."""
    cdef int _round
    for _round in range(MENDING_ROUNDS):
        if plant_orbits(puzzle, symmetry):
            break
        make_way_for_light(puzzle, symmetry)
    else:
        return False
    for _round in range(MENDING_ROUNDS):
        disturb_all(puzzle)
        mend_courtyards(puzzle)
        if not copy_owners(puzzle, symmetry):
            return True
    return False


cdef int first_image(const PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    """The cell of an orbit that the others copy, and so the one at which to change a border."""
    cdef int index, first = cell
    for index in range(1, image_count(symmetry)):
        first = min(first, image_of(puzzle, symmetry, index, cell))
    return first


cdef bint force_bulbs(PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    """force_bulb on a cell and its images, unless they would light each other."""
    cdef Orbit orbit = orbit_of(puzzle, symmetry, cell)
    cdef int index
    if orbit.size > 1 and sees_itself(puzzle, &orbit):
        return False
    for index in range(orbit.size):
        force_bulb(puzzle, orbit.cells[index])
    return True


cdef bint plant_orbits(PlantedPuzzle* puzzle, Symmetry symmetry) noexcept nogil:
    """plant_bulbs, an orbit at a time. False if a cell stays dark; puzzle.flags has the light."""
    cdef int cell, size = 0
    memset(puzzle.flags, 0, puzzle.cell_count)
    for cell in range(puzzle.cell_count):
        if puzzle.now.cells[cell] == BULB and cell == first_image(puzzle, symmetry, cell):
            plant_orbit(puzzle, symmetry, cell)
    for cell in range(puzzle.cell_count):
        puzzle.pool[size] = cell
        size += is_dark(puzzle, cell)
    while size:
        cell = draw(&puzzle.rng, puzzle.pool, &size)
        if is_dark(puzzle, cell):
            plant_orbit(puzzle, symmetry, cell)
    for cell in range(puzzle.cell_count):
        if is_dark(puzzle, cell):
            return False
    return True


cdef void plant_orbit(PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    """Put bulbs on a cell and its images if they fit, and otherwise take them off."""
    cdef Orbit orbit = orbit_of(puzzle, symmetry, cell)
    cdef bint fits = not (puzzle.flags[cell] or sees_itself(puzzle, &orbit))
    cdef int index
    for index in range(orbit.size):
        puzzle.now.cells[orbit.cells[index]] = BULB if fits else OPEN
        if fits:
            cast_light(puzzle, orbit.cells[index])


cdef void make_way_for_light(PlantedPuzzle* puzzle, Symmetry symmetry) noexcept nogil:
    """A cell that sees its own image can hold no bulb: force one somewhere in sight of it."""
    cdef int cell, side, other, size
    for cell in range(puzzle.cell_count):
        if is_dark(puzzle, cell) and cell == first_image(puzzle, symmetry, cell):
            size = 0
            for side in range(SIDES):
                other = beside(puzzle, cell, side)
                while is_open(puzzle, other):
                    puzzle.pool[size] = other
                    size += 1
                    other = beside(puzzle, other, side)
            while size and not force_bulbs(puzzle, symmetry, draw(&puzzle.rng, puzzle.pool, &size)):
                pass


cdef bint copy_owners(PlantedPuzzle* puzzle, Symmetry symmetry) noexcept nogil:
    """Give each orbit the images of its first cell's owner. True if that changed anything."""
    cdef int* owners = puzzle.now.owners
    cdef int cell, index, image, owner, image_owner
    cdef bint has_changed = False
    for cell in range(puzzle.cell_count):
        if is_open(puzzle, cell) and cell == first_image(puzzle, symmetry, cell):
            owner = owners[cell]
            for index in range(1, image_count(symmetry)):
                # A cell on the axis needs an owner on the axis, such as the bulb that lights it.
                if (image_of(puzzle, symmetry, index, cell) == cell
                        and image_of(puzzle, symmetry, index, owner) != owner):
                    owner = bulb_in_sight(puzzle, cell)
            for index in range(image_count(symmetry)):
                image = image_of(puzzle, symmetry, index, cell)
                image_owner = image_of(puzzle, symmetry, index, owner)
                has_changed |= owners[image] != image_owner
                set_owner(puzzle, image, image_owner)
    return has_changed


cdef bint sees_itself(const PlantedPuzzle* puzzle, const Orbit* orbit) noexcept nogil:
    cdef int side, index, other
    for side in range(SIDES):
        other = beside(puzzle, orbit.cells[0], side)
        while is_open(puzzle, other):
            for index in range(1, orbit.size):
                if other == orbit.cells[index]:
                    return True
            other = beside(puzzle, other, side)
    return False


cdef int bulb_in_sight(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    cdef int side, other
    for side in range(SIDES):
        other = beside(puzzle, cell, side)
        while is_open(puzzle, other):
            if puzzle.now.cells[other] == BULB:
                return other
            other = beside(puzzle, other, side)
    return cell


cdef inline bint is_dark(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    return (puzzle.now.cells[cell] == OPEN) & (puzzle.flags[cell] == 0)
