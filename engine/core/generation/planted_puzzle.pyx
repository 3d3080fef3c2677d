"""Allocates a planted puzzle, and reads its clues off its solution."""

from libc.stdlib cimport free
from libc.string cimport memchr, memcpy, memset

from ..board cimport ABSENT, ACROSS, DOWN
from ..checks cimport ensure
from ..memory cimport Arena, reserve, take
from ..rng cimport roll


cdef bint open_puzzle(PlantedPuzzle* puzzle, int rows, int columns, Variant variant) noexcept nogil:
    """Allocate a puzzle, for close_puzzle to release. False when there is no memory."""
    cdef Arena arena = Arena(NULL, 0)
    cdef int cell, edge = rows * columns
    cdef int* neighbours
    puzzle.rows = puzzle.layout.rows = rows
    puzzle.columns = puzzle.layout.columns = columns
    puzzle.cell_count = edge
    puzzle.variant = variant
    puzzle.has_pattern = False
    puzzle.has_loose_walls = True
    puzzle.memory = NULL
    place_arrays(puzzle, &arena)
    if not reserve(&arena):
        return False
    puzzle.memory = arena.base
    place_arrays(puzzle, &arena)

    memset(puzzle.is_fixed, 0, edge + 1)
    memset(puzzle.is_disturbed, 0, edge)
    memset(puzzle.visits, 0, (edge + 1) * sizeof(int64_t))
    puzzle.disturbed_count = puzzle.search = 0
    for cell in range(SIDES):
        puzzle.neighbours[SIDES * edge + cell] = edge
    for cell in range(edge):
        neighbours = puzzle.neighbours + SIDES * cell
        neighbours[0] = cell - columns if cell >= columns else edge
        neighbours[1] = cell + 1 if (cell + 1) % columns else edge
        neighbours[2] = cell + columns if cell + columns < edge else edge
        neighbours[3] = cell - 1 if cell % columns else edge
        if variant == REGIONAL:
            (<int*>puzzle.layout.region_totals)[cell] = 1
    puzzle.now.cells[edge] = EDGE
    puzzle.now.owners[edge] = ABSENT
    return True


cdef void close_puzzle(PlantedPuzzle* puzzle) noexcept nogil:
    free(puzzle.memory)
    puzzle.memory = NULL


cdef void place_arrays(PlantedPuzzle* puzzle, Arena* arena) noexcept nogil:
    cdef Layout* layout = &puzzle.layout
    cdef size_t cells = puzzle.cell_count + 1, numbers = cells * sizeof(int)
    cdef int checkpoint
    place_contents(&puzzle.now, cells, arena)
    for checkpoint in range(<int>CHECKPOINTS):
        place_contents(&puzzle.saved[checkpoint], cells, arena)
    puzzle.disturbed = <int*>take(arena, numbers)
    puzzle.is_disturbed = <char*>take(arena, cells)
    puzzle.visits = <int64_t*>take(arena, cells * sizeof(int64_t))
    puzzle.neighbours = <int*>take(arena, SIDES * numbers)
    puzzle.queue = <int*>take(arena, SIDES * numbers)
    puzzle.pool = <int*>take(arena, numbers)
    puzzle.flags = <char*>take(arena, cells)
    puzzle.is_fixed = <char*>take(arena, cells)
    layout.cells = <char*>take(arena, cells)
    layout.totals[ACROSS] = layout.totals[DOWN] = layout.region_of = NULL
    if puzzle.variant == AKAGRAM:
        layout.totals[ACROSS] = <int*>take(arena, puzzle.rows * sizeof(int))
        layout.totals[DOWN] = <int*>take(arena, puzzle.columns * sizeof(int))
    elif puzzle.variant == REGIONAL:
        layout.region_of = <int*>take(arena, numbers)
        layout.region_totals = <int*>take(arena, numbers)


cdef void place_contents(Contents* contents, size_t cells, Arena* arena) noexcept nogil:
    contents.cells = <char*>take(arena, cells)
    contents.owners = <int*>take(arena, cells * sizeof(int))
    contents.sizes = <int*>take(arena, cells * sizeof(int))
    contents.notches = <int*>take(arena, cells * sizeof(int))


cdef void copy_contents(const PlantedPuzzle* puzzle, Contents* target,
                        const Contents* source) noexcept nogil:
    memcpy(target.cells, source.cells, puzzle.cell_count)
    if puzzle.variant == REGIONAL:
        memcpy(target.owners, source.owners, puzzle.cell_count * sizeof(int))
        memcpy(target.sizes, source.sizes, puzzle.cell_count * sizeof(int))
        memcpy(target.notches, source.notches, puzzle.cell_count * sizeof(int))


cdef Box box_round(const PlantedPuzzle* puzzle, int cell, int side) noexcept nogil:
    """A square on the board that is as nearly centred on a cell as it can be."""
    cdef int top = max(0, min(cell // puzzle.columns - side // 2, puzzle.rows - side))
    cdef int left = max(0, min(cell % puzzle.columns - side // 2, puzzle.columns - side))
    return Box(top, left, min(top + side, puzzle.rows), min(left + side, puzzle.columns))


cdef int cell_near(PlantedPuzzle* puzzle, int cell, int reach) noexcept nogil:
    """A random cell at most reach rows and reach columns away."""
    cdef int row = line_near(puzzle, cell // puzzle.columns, reach, puzzle.rows)
    return row * puzzle.columns + line_near(puzzle, cell % puzzle.columns, reach, puzzle.columns)


cdef inline int line_near(PlantedPuzzle* puzzle, int line, int reach, int lines) noexcept nogil:
    cdef int first = max(0, line - reach)
    return first + roll(&puzzle.rng, min(lines, line + reach + 1) - first)


cdef void write_clues(PlantedPuzzle* puzzle) noexcept nogil:
    """Bring puzzle.layout up to date: the puzzle as a player would be given it."""
    cdef char* shown = <char*>puzzle.layout.cells
    cdef const char* cells = puzzle.now.cells
    cdef size_t cell_count = puzzle.cell_count, cell
    for cell in range(cell_count):
        shown[cell] = OPEN if cells[cell] == BULB else cells[cell]
    cdef char* wall = <char*>memchr(shown, NUMBERED, cell_count)
    while wall != NULL:
        wall[0] = ZERO + count_beside(puzzle, wall - shown, BULB)
        wall = <char*>memchr(wall + 1, NUMBERED, shown + cell_count - wall - 1)
    if puzzle.variant == AKAGRAM:
        write_totals(puzzle)
    elif puzzle.variant == REGIONAL:
        write_regions(puzzle)


cdef void write_totals(PlantedPuzzle* puzzle) noexcept nogil:
    cdef int* across = <int*>puzzle.layout.totals[ACROSS]
    cdef int* down = <int*>puzzle.layout.totals[DOWN]
    cdef int row, column, is_bulb
    memset(across, 0, puzzle.rows * sizeof(int))
    memset(down, 0, puzzle.columns * sizeof(int))
    for row in range(puzzle.rows):
        for column in range(puzzle.columns):
            is_bulb = puzzle.now.cells[row * puzzle.columns + column] == BULB
            across[row] += is_bulb
            down[column] += is_bulb


cdef void write_regions(PlantedPuzzle* puzzle) noexcept nogil:
    """Number the courtyards as they first appear, which gives nothing away about their bulbs."""
    cdef int* region_of = <int*>puzzle.layout.region_of
    cdef int cell, owner, count = 0
    for cell in range(puzzle.cell_count):
        region_of[cell] = ABSENT
    for cell in range(puzzle.cell_count):
        owner = puzzle.now.owners[cell]
        ensure((owner != ABSENT) == is_open(puzzle, cell))
        if owner != ABSENT:
            ensure(puzzle.now.cells[owner] == BULB)
            if region_of[owner] == ABSENT:
                region_of[owner] = count
                count += 1
            region_of[cell] = region_of[owner]
    puzzle.layout.region_count = count


cdef dict record_of(const Layout* layout):
    """The puzzle record of a layout, without totals that are all hidden or all the default."""
    cdef int columns = layout.columns, cell_count = layout.rows * columns
    cells, starts = layout.cells[:cell_count].decode("ascii"), range(0, cell_count, columns)
    record = {"grid": [cells[start : start + columns] for start in starts]}
    across = as_list(layout.totals[<int>ACROSS], layout.rows)
    down = as_list(layout.totals[<int>DOWN], columns)
    if across.count(None) + down.count(None) < len(across) + len(down):
        record.update(row_totals=across, column_totals=down)
    if layout.region_count:
        record["regions"] = [as_list(layout.region_of + <int>start, columns) for start in starts]
        totals = as_list(layout.region_totals, layout.region_count)
        record["region_totals"] = None if totals.count(1) == len(totals) else totals
    return record


cdef list as_list(const int* numbers, int size):
    return [None if numbers[index] == ABSENT else numbers[index]
            for index in range(0 if numbers == NULL else size)]
