"""Keeps a puzzle's open cells divided into connected courtyards, one round each bulb."""

from libc.stdint cimport int64_t
from libc.string cimport memset

from ..board cimport ABSENT, BULB, OPEN
from ..checks cimport ensure
from ..rng cimport draw, roll
from .planted_puzzle cimport SIDES, beside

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


cdef void mend_courtyards(PlantedPuzzle* puzzle) noexcept nogil:
    """After any change to walls, bulbs or owners, keep what still holds and grow the rest."""
    cdef int cell
    for cell in range(puzzle.cell_count):
        if puzzle.now.cells[cell] == BULB and puzzle.now.owners[cell] != cell:
            start_courtyard(puzzle, cell)
    release_cut_off_cells(puzzle)
    grow(puzzle)


cdef bint give_away_cell(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Give a cell without a bulb to a courtyard beside it. mend_courtyards must follow."""
    cdef int* owners = puzzle.now.owners
    cdef int turn, owner, first = roll(&puzzle.rng, SIDES)
    ensure(puzzle.now.cells[cell] == OPEN)
    for turn in range(SIDES):
        owner = owners[beside(puzzle, cell, (first + turn) % SIDES)]
        if owner != ABSENT and owner != owners[cell]:
            owners[cell] = owner
            return True
    return False


cdef int shape_cost(PlantedPuzzle* puzzle, int single_percent) noexcept nogil:
    """How ill-shaped the courtyards are. The cells at fault are left marked in puzzle.flags.

    `single_percent` is the percentage of courtyards that may be single cells.
    """
    cdef int* owners = puzzle.now.owners
    cdef int* sizes = puzzle.pool
    cdef int cell, size, open_cells = 0, courtyards = 0, singles = 0, sprawl = 0
    memset(sizes, 0, puzzle.cell_count * sizeof(int))
    for cell in range(puzzle.cell_count):
        if owners[cell] != ABSENT:
            sizes[owners[cell]] += 1
            open_cells += 1
            courtyards += owners[cell] == cell
    cdef int largest = SPRAWL_FACTOR * open_cells // max(1, courtyards)
    for cell in range(puzzle.cell_count):
        singles += sizes[cell] == 1
        sprawl += max(0, sizes[cell] - largest)
    singles = max(0, singles - courtyards * single_percent // 100)
    for cell in range(puzzle.cell_count):
        size = 0 if owners[cell] == ABSENT else sizes[owners[cell]]
        puzzle.flags[cell] = (size > largest) | ((size == 1) & (singles > 0))
    cdef int cost = SINGLE_COST * singles + SPRAWL_COST * sprawl
    return cost + notch_cost(puzzle) if puzzle.has_pattern else cost


cdef int64_t untidiness(PlantedPuzzle* puzzle) noexcept nogil:
    """How far the courtyards are from plain shapes of one size. Less is better; it is never 0."""
    cdef int* sizes = puzzle.pool
    cdef int* notches = count_notches(puzzle)
    cdef int64_t total = 0
    cdef int cell
    memset(sizes, 0, puzzle.cell_count * sizeof(int))
    for cell in range(puzzle.cell_count):
        if puzzle.now.owners[cell] != ABSENT:
            sizes[puzzle.now.owners[cell]] += 1
    for cell in range(puzzle.cell_count):
        total += sizes[cell] * sizes[cell] + UNTIDY_NOTCH * notches[cell] * notches[cell]
        total += UNTIDY_SINGLE * (sizes[cell] == 1)
    return total


cdef int notch_cost(PlantedPuzzle* puzzle) noexcept nogil:
    """The cost of ragged courtyards, whose cells are added to those in puzzle.flags."""
    cdef int* owners = puzzle.now.owners
    cdef int* notches = count_notches(puzzle)
    cdef int cell, excess = 0
    for cell in range(puzzle.cell_count):
        excess += max(0, notches[cell] - MOST_NOTCHES)
        if owners[cell] != ABSENT and notches[owners[cell]] > MOST_NOTCHES:
            puzzle.flags[cell] = True
    return NOTCH_COST * excess


cdef int* count_notches(PlantedPuzzle* puzzle) noexcept nogil:
    """For each bulb, the corners of its courtyard that point inwards. It uses puzzle.queue."""
    cdef int* owners = puzzle.now.owners
    cdef int* notches = puzzle.queue
    cdef int cell, side, turn, ahead, owner
    memset(notches, 0, puzzle.cell_count * sizeof(int))
    for cell in range(puzzle.cell_count):
        owner = owners[cell]
        for side in range(0 if owner == ABSENT else SIDES):
            ahead = beside(puzzle, cell, side)
            turn = (side + 1) % SIDES
            if owners[ahead] == owner and owners[beside(puzzle, cell, turn)] == owner:
                notches[owner] += owners[beside(puzzle, ahead, turn)] != owner
    return notches


cdef void start_courtyard(PlantedPuzzle* puzzle, int bulb) noexcept nogil:
    """Give a new bulb the courtyard it stands in, if that has none, or else a new one."""
    cdef int* owners = puzzle.now.owners
    cdef int cell, turn, first, former = owners[bulb]
    if former != ABSENT and puzzle.now.cells[former] != BULB:
        for cell in range(puzzle.cell_count):
            if owners[cell] == former:
                owners[cell] = bulb
        return
    owners[bulb] = bulb
    first = roll(&puzzle.rng, SIDES)
    for turn in range(2 * SIDES):
        cell = beside(puzzle, bulb, (first + turn) % SIDES)
        if puzzle.now.cells[cell] == OPEN and (owners[cell] == ABSENT or turn >= SIDES):
            owners[cell] = bulb
            return


cdef void release_cut_off_cells(PlantedPuzzle* puzzle) noexcept nogil:
    """Free every cell that is no longer connected to its courtyard's bulb."""
    cdef int* owners = puzzle.now.owners
    cdef char* is_joined = puzzle.flags
    cdef int cell, side, other, size = 0
    memset(is_joined, 0, puzzle.cell_count)
    for cell in range(puzzle.cell_count):
        is_joined[cell] = puzzle.now.cells[cell] == BULB
        puzzle.queue[size] = cell
        size += is_joined[cell]
    while size:
        size -= 1
        cell = puzzle.queue[size]
        for side in range(SIDES):
            other = beside(puzzle, cell, side)
            if (owners[other] == owners[cell] and puzzle.now.cells[other] == OPEN
                    and not is_joined[other]):
                is_joined[other] = True
                puzzle.queue[size] = other
                size += 1
    for cell in range(puzzle.cell_count):
        if not is_joined[cell]:
            owners[cell] = ABSENT


cdef void grow(PlantedPuzzle* puzzle) noexcept nogil:
    """Hand out the open cells without an owner, one random border crossing at a time."""
    cdef int* owners = puzzle.now.owners
    cdef int* border = puzzle.queue  # SIDES * free cell + the side on which a courtyard lies
    cdef int cell, side, other, crossing, size = 0
    for cell in range(puzzle.cell_count):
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
        owners[cell] = owners[beside(puzzle, cell, crossing % SIDES)]
        for side in range(SIDES):
            other = beside(puzzle, cell, side)
            if is_free(puzzle, other):
                border[size] = SIDES * other + (side + 2) % SIDES
                size += 1


cdef inline bint is_free(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    return (puzzle.now.cells[cell] == OPEN) & (puzzle.now.owners[cell] == ABSENT)
