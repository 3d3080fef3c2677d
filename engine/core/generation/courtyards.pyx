"""Keeps a puzzle's open cells divided into connected courtyards, one round each bulb."""

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t

from ..board cimport ABSENT, BULB, OPEN
from ..checks cimport ensure
from ..rng cimport draw, roll
from .planted_puzzle cimport SIDES, beside, disturb, disturb_all, forget_disturbed, is_open, visit

cdef enum:
    SINGLE_COST = 24   # for each one-cell courtyard too many
    SPRAWL_COST = 2    # for each cell too many in a courtyard
    SPRAWL_FACTOR = 3  # a courtyard may be this many times the mean size
    NOTCH_COST = 6     # for each notch too many in a courtyard of a pattern
    MOST_NOTCHES = 2   # a rectangle has none, an L one, and a T, S or U two

cdef enum:  # the parts of untidiness, beside the square of each courtyard's size
    UNTIDY_NOTCH = 8    # times the square of a courtyard's notches
    UNTIDY_SINGLE = 20  # for each one-cell courtyard


cdef void clear_courtyards(PlantedPuzzle* puzzle) noexcept nogil:
    cdef int cell
    for cell in range(puzzle.cell_count):
        puzzle.now.owners[cell] = ABSENT
        puzzle.now.sizes[cell] = puzzle.now.notches[cell] = 0
    disturb_all(puzzle)


cdef void mend_courtyards(PlantedPuzzle* puzzle) noexcept nogil:
    """Round the disturbed cells, keep what still holds and grow the rest."""
    cdef int index, cell
    for index in range(puzzle.disturbed_count):
        cell = puzzle.disturbed[index]
        if not is_open(puzzle, cell) and puzzle.now.owners[cell] != ABSENT:
            reassign(puzzle, cell, ABSENT)
    for index in range(puzzle.disturbed_count):
        cell = puzzle.disturbed[index]
        if puzzle.now.cells[cell] == BULB and puzzle.now.owners[cell] != cell:
            start_courtyard(puzzle, cell)
    release_cut_off_cells(puzzle)
    grow(puzzle)
    forget_disturbed(puzzle)


cdef void set_owner(PlantedPuzzle* puzzle, int cell, int owner) noexcept nogil:
    cdef int former = puzzle.now.owners[cell]
    if former != ABSENT:
        puzzle.now.sizes[former] -= 1
        puzzle.now.notches[former] -= new_notches(puzzle, cell, former)
    puzzle.now.owners[cell] = owner
    if owner != ABSENT:
        puzzle.now.sizes[owner] += 1
        puzzle.now.notches[owner] += new_notches(puzzle, cell, owner)


cdef inline int new_notches(const PlantedPuzzle* puzzle, int cell, int owner) noexcept nogil:
    """Those that a cell adds to a courtyard. It has one wherever it has three cells of a square."""
    cdef const int* owners = puzzle.now.owners
    cdef int side, turn, ahead, others, notches = 0
    for side in range(SIDES):
        ahead, turn = beside(puzzle, cell, side), (side + 1) % SIDES
        others = ((owners[ahead] == owner) + (owners[beside(puzzle, cell, turn)] == owner)
                  + (owners[beside(puzzle, ahead, turn)] == owner))
        notches += (others == 2) - (others == 3)
    return notches


cdef void reassign(PlantedPuzzle* puzzle, int cell, int owner) noexcept nogil:
    """Give a cell a new owner, and disturb those that this may cut off from the old one."""
    cdef int side, other, former = puzzle.now.owners[cell]
    for side in range(0 if former == ABSENT else SIDES):
        other = beside(puzzle, cell, side)
        if puzzle.now.owners[other] == former:
            disturb(puzzle, other)
    set_owner(puzzle, cell, owner)


cdef bint give_away_cell(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Give a cell without a bulb to a courtyard beside it. mend_courtyards must follow."""
    cdef int* owners = puzzle.now.owners
    cdef int turn, owner, first = roll(&puzzle.rng, SIDES)
    ensure(puzzle.now.cells[cell] == OPEN)
    for turn in range(SIDES):
        owner = owners[beside(puzzle, cell, (first + turn) % SIDES)]
        if owner != ABSENT and owner != owners[cell]:
            reassign(puzzle, cell, owner)
            return True
    return False


cdef int shape_cost(const PlantedPuzzle* puzzle, int single_percent,
                    ShapeLimits* limits) noexcept nogil:
    """How ill-shaped the courtyards are. It writes the limits by which it goes.

    `single_percent` is the percentage of courtyards that may be single cells.
    """
    cdef const int* sizes = puzzle.now.sizes
    cdef const int* notches = puzzle.now.notches
    cdef int cell, open_cells = 0, courtyards = 0, singles = 0, sprawl = 0, ragged = 0
    for cell in range(puzzle.cell_count):
        open_cells += sizes[cell]
        courtyards += sizes[cell] > 0
        singles += sizes[cell] == 1
    cdef int largest = SPRAWL_FACTOR * open_cells // max(1, courtyards)
    cdef int most_notches = MOST_NOTCHES if puzzle.has_pattern else INT_MAX
    for cell in range(puzzle.cell_count):
        sprawl += max(0, sizes[cell] - largest)
        ragged += max(0, notches[cell] - most_notches)
    singles = max(0, singles - courtyards * single_percent // 100)
    limits[0] = ShapeLimits(2 if singles else 1, largest, most_notches)
    return SINGLE_COST * singles + SPRAWL_COST * sprawl + NOTCH_COST * ragged


cdef int64_t untidiness(const PlantedPuzzle* puzzle) noexcept nogil:
    """How far the courtyards are from plain shapes of one size. Less is better; it is never 0."""
    cdef int64_t total = 0, size, notches
    cdef int cell
    for cell in range(puzzle.cell_count):
        size, notches = puzzle.now.sizes[cell], puzzle.now.notches[cell]
        total += size * size + UNTIDY_NOTCH * notches * notches + UNTIDY_SINGLE * (size == 1)
    return total


cdef void start_courtyard(PlantedPuzzle* puzzle, int bulb) noexcept nogil:
    """Give a new bulb the courtyard it stands in, if that has none, or else a new one."""
    cdef int* owners = puzzle.now.owners
    cdef int cell, turn, first, former = owners[bulb]
    if former != ABSENT and puzzle.now.cells[former] != BULB:
        puzzle.search += 1
        for turn in range(list_piece(puzzle, bulb)):
            set_owner(puzzle, puzzle.queue[turn], bulb)
        return
    reassign(puzzle, bulb, bulb)
    first = roll(&puzzle.rng, SIDES)
    for turn in range(2 * SIDES):
        cell = beside(puzzle, bulb, (first + turn) % SIDES)
        if puzzle.now.cells[cell] == OPEN and (owners[cell] == ABSENT or turn >= SIDES):
            reassign(puzzle, cell, bulb)
            return


cdef int list_piece(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Visit and queue the cells that have this one's owner and are joined to it; say how many."""
    cdef const int* owners = puzzle.now.owners
    cdef int head = 0, size = visit(puzzle, cell), side, other
    puzzle.queue[0] = cell
    while head < size:
        for side in range(SIDES):
            other = puzzle.queue[size] = beside(puzzle, puzzle.queue[head], side)
            size += owners[other] == owners[cell] and visit(puzzle, other)
        head += 1
    return size


cdef void release_cut_off_cells(PlantedPuzzle* puzzle) noexcept nogil:
    """Free every cell that is no longer connected to its courtyard's bulb."""
    cdef int index, owner, size, member
    cdef bint has_bulb
    puzzle.search += 1
    for index in range(puzzle.disturbed_count):
        owner, has_bulb = puzzle.now.owners[puzzle.disturbed[index]], False
        size = 0 if owner == ABSENT else list_piece(puzzle, puzzle.disturbed[index])
        for member in range(size):
            has_bulb |= puzzle.queue[member] == owner
        for member in range(0 if has_bulb and puzzle.now.cells[owner] == BULB else size):
            set_owner(puzzle, puzzle.queue[member], ABSENT)
            disturb(puzzle, puzzle.queue[member])


cdef void grow(PlantedPuzzle* puzzle) noexcept nogil:
    """Hand out the open cells without an owner, one random border crossing at a time."""
    cdef int* owners = puzzle.now.owners
    cdef int* border = puzzle.queue  # SIDES * free cell + the side on which a courtyard lies
    cdef int cell, side, other, crossing, index, size = 0
    for index in range(puzzle.disturbed_count):
        cell = puzzle.disturbed[index]
        if is_free(puzzle, cell):
            for side in range(SIDES):
                if owners[beside(puzzle, cell, side)] != ABSENT:
                    border[size] = SIDES * cell + side
                    size += 1
    while size:
        crossing = draw(&puzzle.rng, border, &size)
        cell = crossing // SIDES
        if not is_free(puzzle, cell):
            continue
        set_owner(puzzle, cell, neatest_owner(puzzle, cell, crossing % SIDES))
        for side in range(SIDES):
            other = beside(puzzle, cell, side)
            if is_free(puzzle, other):
                border[size] = SIDES * other + (side + 2) % SIDES
                size += 1


cdef int neatest_owner(const PlantedPuzzle* puzzle, int cell, int first_side) noexcept nogil:
    """The first courtyard beside a cell that it would not make ragged, or else the first."""
    cdef int turn, owner
    for turn in range(SIDES if puzzle.has_pattern else 0):
        owner = puzzle.now.owners[beside(puzzle, cell, (first_side + turn) % SIDES)]
        if owner != ABSENT and (puzzle.now.notches[owner] + new_notches(puzzle, cell, owner)
                                <= MOST_NOTCHES):
            return owner
    return puzzle.now.owners[beside(puzzle, cell, first_side)]


cdef inline bint is_free(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    return (puzzle.now.cells[cell] == OPEN) & (puzzle.now.owners[cell] == ABSENT)
