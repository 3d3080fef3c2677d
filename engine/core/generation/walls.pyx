"""Places and moves a puzzle's walls. An orbit, a wall with its symmetric images, moves as one."""

from libc.string cimport memset

from ..board cimport OPEN, WALL
from ..checks cimport ensure
from ..rng cimport draw, roll
from .planted_puzzle cimport NUMBERED, REGIONAL, SIDES, beside, cell_near, disturb, is_open, visit
from .planting cimport remove_wall

cdef enum:
    DONOR_TRIES = 24  # cells looked at for a wall that can move
    BLOCK_ODDS = 16   # one move in this many may make a block

cdef enum:  # where a wall may go; the rule is relaxed until a crowded board's walls fit
    NO_BLOCKS   # no four walls in a square or a line, and no pocket
    NO_POCKETS  # the open cells stay in one piece
    ANYWHERE


cdef bint scatter_walls(PlantedPuzzle* puzzle, Symmetry symmetry, int wanted, int fewest,
                        int most) noexcept nogil:
    """Start afresh with as near the wanted number of walls as orbits allow. False if too few."""
    cdef int cell, left, before, room, placed = 0, standard = NO_BLOCKS
    cdef Orbit orbit
    memset(puzzle.now.cells, OPEN, puzzle.cell_count)
    for cell in range(puzzle.cell_count):
        puzzle.pool[cell] = cell
    while standard <= (ANYWHERE if placed < fewest else NO_POCKETS):
        left = puzzle.cell_count
        before = placed
        while left and placed < wanted:
            cell = draw(&puzzle.rng, puzzle.pool, &left)
            orbit = orbit_of(puzzle, symmetry, cell)
            room = most - placed if placed < fewest else min(most - placed, 2 * (wanted - placed))
            if (is_open(puzzle, cell) and orbit.size <= room
                    and add_walls(puzzle, &orbit, standard)):
                placed += orbit.size
        standard += placed == before
    return placed >= fewest


cdef void lay_pattern(PlantedPuzzle* puzzle, const char* pattern) noexcept nogil:
    """Start afresh with the walls of a pattern."""
    cdef char wall = WALL if puzzle.variant == REGIONAL else NUMBERED
    cdef int cell
    puzzle.has_pattern = True
    puzzle.has_loose_walls = False
    for cell in range(puzzle.cell_count):
        puzzle.is_fixed[cell] = pattern[cell] == FIXED_WALL
        puzzle.has_loose_walls |= pattern[cell] == LOOSE_WALL
        puzzle.now.cells[cell] = OPEN if pattern[cell] == OPEN else wall


cdef bint move_wall(PlantedPuzzle* puzzle, Symmetry symmetry, int target) noexcept nogil:
    """Bring a wall from nearby to an open cell. After False, the puzzle must be restored."""
    cdef Orbit orbit = orbit_of(puzzle, symmetry, target), donor
    cdef int tries, index, cell
    for tries in range(DONOR_TRIES):
        cell = cell_near(puzzle, target, 1 + tries // 3 + roll(&puzzle.rng, 2))
        if is_open(puzzle, cell) or puzzle.is_fixed[cell] or not has_open_neighbour(puzzle, cell):
            continue
        if touches_fixed_wall(puzzle, target) and not touches_fixed_wall(puzzle, cell):
            continue  # it would blur the shapes
        donor = orbit_of(puzzle, symmetry, cell)
        if donor.size == orbit.size:
            for index in range(donor.size):
                remove_wall(puzzle, donor.cells[index])
                disturb(puzzle, orbit.cells[index])
            return add_walls(puzzle, &orbit,
                             NO_BLOCKS if roll(&puzzle.rng, BLOCK_ODDS) else NO_POCKETS)
    return False


cdef Orbit orbit_of(const PlantedPuzzle* puzzle, Symmetry symmetry, int cell) noexcept nogil:
    cdef Orbit orbit = Orbit(0, [0, 0, 0, 0])
    cdef int index
    for index in range(image_count(symmetry)):
        add_to_orbit(&orbit, image_of(puzzle, symmetry, index, cell))
    return orbit


cdef inline void add_to_orbit(Orbit* orbit, int cell) noexcept nogil:
    cdef int index
    for index in range(orbit.size):
        if orbit.cells[index] == cell:
            return
    orbit.cells[orbit.size] = cell
    orbit.size += 1


cdef bint add_walls(PlantedPuzzle* puzzle, const Orbit* orbit, int standard) noexcept nogil:
    """Wall an orbit of open cells, or leave it open, without its bulbs, and return False."""
    cdef bint is_fit = True
    cdef int index, cell
    for index in range(orbit.size):
        cell = orbit.cells[index]
        ensure(is_open(puzzle, cell))
        puzzle.now.cells[cell] = WALL if puzzle.variant == REGIONAL else NUMBERED
        is_fit = (is_fit and (standard > NO_BLOCKS or not is_in_block(puzzle, cell))
                  and (standard > NO_POCKETS or keeps_connected(puzzle, cell)))
    if not is_fit:
        for index in range(orbit.size):
            puzzle.now.cells[orbit.cells[index]] = OPEN
    return is_fit


cdef inline bint is_wall(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    return cell != puzzle.cell_count and not is_open(puzzle, cell)


cdef bint touches_fixed_wall(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Whether a cell shares a side with a fixed wall."""
    cdef int side
    for side in range(SIDES):
        if puzzle.is_fixed[beside(puzzle, cell, side)]:
            return True
    return False


cdef inline int walls_ahead(const PlantedPuzzle* puzzle, int cell, int side) noexcept nogil:
    cdef int count = 0
    cell = beside(puzzle, cell, side)
    while is_wall(puzzle, cell):
        count += 1
        cell = beside(puzzle, cell, side)
    return count


cdef bint is_in_block(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Whether a wall is one of four in a square or in a line."""
    cdef int side, ahead, turn
    for side in range(2):
        if walls_ahead(puzzle, cell, side) + walls_ahead(puzzle, cell, side + 2) >= 3:
            return True
    for side in range(SIDES):
        ahead = beside(puzzle, cell, side)
        turn = (side + 1) % SIDES
        if (is_wall(puzzle, ahead) and is_wall(puzzle, beside(puzzle, cell, turn))
                and is_wall(puzzle, beside(puzzle, ahead, turn))):
            return True
    return False


cdef bint has_open_neighbour(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    cdef int side
    for side in range(SIDES):
        if is_open(puzzle, beside(puzzle, cell, side)):
            return True
    return False


cdef bint keeps_connected(PlantedPuzzle* puzzle, int wall) noexcept nogil:
    """Whether the open cells beside a wall can all reach each other."""
    cdef int side, cell, other, turn, head = 0, tail = 1, sought = 0, pieces = 0
    for side in range(SIDES):
        cell, turn = beside(puzzle, wall, side), (side + 1) % SIDES
        if is_open(puzzle, cell):
            puzzle.queue[0] = cell
            sought += 1
            pieces += not (is_open(puzzle, beside(puzzle, cell, turn))
                           & is_open(puzzle, beside(puzzle, wall, turn)))
    if pieces <= 1:  # they are joined among the eight cells round it
        return True
    puzzle.search += 1
    visit(puzzle, puzzle.queue[0])
    while sought and head < tail:
        cell = puzzle.queue[head]
        head += 1
        for side in range(SIDES):
            other = puzzle.queue[tail] = beside(puzzle, cell, side)
            sought -= other == wall
            tail += is_open(puzzle, other) & visit(puzzle, other)
    return sought == 0
