# A puzzle that is being generated: walls, a solution chosen in advance ("planted"), and a
# courtyard round each bulb. The clues are counted from those bulbs, so they always fit them.

from libc.stdint cimport int64_t

from ..board cimport BULB, OPEN, ZERO, Layout
from ..checks cimport ensure
from ..rng cimport Rng

cdef enum:
    NUMBERED = ZERO  # a wall that shows its number
    EDGE = 0         # what lies beyond the board

cdef enum:
    SIDES = 4  # up, right, down, left

cdef enum Variant:
    CLASSIC, AKAGRAM, REGIONAL

cdef enum Checkpoint:
    BEFORE_CHANGE, BEST_SO_FAR, BEFORE_PASS, CHECKPOINTS

cdef struct Box:  # the bottom row and the right column are just outside it
    int top
    int left
    int bottom
    int right

# What a change can touch, and so what is saved in order to undo one.
cdef struct Contents:
    char* cells   # OPEN, BULB, WALL or NUMBERED for each cell, and then one EDGE
    int* owners   # for each cell, the bulb whose courtyard holds it, or ABSENT
    int* sizes    # for each bulb, the cells of its courtyard; 0 for any other cell
    int* notches  # and the corners of that courtyard that point inwards

cdef struct PlantedPuzzle:
    int rows
    int columns
    int cell_count
    Variant variant
    bint has_pattern      # its walls were drawn in a style, not scattered
    bint has_loose_walls  # some walls may move
    char* is_fixed        # for each cell and the edge, whether it is a wall that may not move
    Rng rng
    Contents now
    Contents saved[<int>CHECKPOINTS]
    int* neighbours  # see beside
    int* disturbed   # the cells that a change has touched, round which it is yet to be mended
    int disturbed_count
    char* is_disturbed
    int64_t* visits  # for each cell and the edge, the last search that came to it
    int64_t search
    int* queue       # scratch: SIDES entries a cell
    int* pool        # scratch: one entry a cell
    char* flags      # scratch: one entry a cell, and one for the edge
    Layout layout    # the puzzle as of the last write_clues
    void* memory


cdef bint open_puzzle(PlantedPuzzle* puzzle, int rows, int columns, Variant variant) noexcept nogil
cdef void close_puzzle(PlantedPuzzle* puzzle) noexcept nogil
cdef void copy_contents(const PlantedPuzzle* puzzle, Contents* target,
                        const Contents* source) noexcept nogil
cdef void write_clues(PlantedPuzzle* puzzle) noexcept nogil
cdef dict record_of(const Layout* layout)
cdef Box box_round(const PlantedPuzzle* puzzle, int cell, int side) noexcept nogil
cdef int cell_near(PlantedPuzzle* puzzle, int cell, int reach) noexcept nogil


cdef inline int beside(const PlantedPuzzle* puzzle, int cell, int side) noexcept nogil:
    """The next cell on one side; beyond the board it is cell_count, which holds EDGE."""
    ensure(0 <= cell <= puzzle.cell_count)
    ensure(0 <= side < SIDES)
    return puzzle.neighbours[SIDES * cell + side]


cdef inline Box whole_board(const PlantedPuzzle* puzzle) noexcept nogil:
    return Box(0, 0, puzzle.rows, puzzle.columns)


cdef inline bint is_open(const PlantedPuzzle* puzzle, int cell) noexcept nogil:
    return (puzzle.now.cells[cell] == OPEN) | (puzzle.now.cells[cell] == BULB)


cdef inline void disturb(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    puzzle.disturbed[puzzle.disturbed_count] = cell
    puzzle.disturbed_count += not puzzle.is_disturbed[cell]
    puzzle.is_disturbed[cell] = True


cdef inline void disturb_all(PlantedPuzzle* puzzle) noexcept nogil:
    cdef int cell
    for cell in range(puzzle.cell_count):
        disturb(puzzle, cell)


cdef inline void forget_disturbed(PlantedPuzzle* puzzle) noexcept nogil:
    while puzzle.disturbed_count:
        puzzle.disturbed_count -= 1
        puzzle.is_disturbed[puzzle.disturbed[puzzle.disturbed_count]] = False


cdef inline bint visit(PlantedPuzzle* puzzle, int cell) noexcept nogil:
    """Whether the present search comes to a cell for the first time."""
    cdef bint is_new = puzzle.visits[cell] != puzzle.search
    puzzle.visits[cell] = puzzle.search
    return is_new


cdef inline int count_beside(const PlantedPuzzle* puzzle, int cell, char symbol) noexcept nogil:
    cdef int side, total = 0
    for side in range(SIDES):
        total += puzzle.now.cells[beside(puzzle, cell, side)] == symbol
    return total
