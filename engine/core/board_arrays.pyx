"""Many boards in play at once, as the arrays that a learning agent sees."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, int32_t, int64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from .bits cimport Word
from .board cimport ABSENT, ACROSS, BULB, DOWN, OPEN, ZERO, Board, Count, Layout
from .compiled cimport CompiledPuzzle
from .groups cimport count_in, fill
from .light cimport Light, reaches

cdef enum:
    IS_OPEN, IS_BULB, IS_LIT, IS_CLASH, NUMBER, ROW_TOTAL, COLUMN_TOTAL, REGION, REGION_TOTAL
    PLANE_COUNT
    MOST_CELLS = 32767  # so that every region and total fits a plane

PLANES = ("open", "bulb", "lit", "clash", "number", "row_total", "column_total", "region",
          "region_total")


@cython.final
cdef class BoardArrays:
    """Boards of one size. Each array has an entry for each board, and is changed in place."""

    cdef readonly bytearray planes  # int16: each of PLANES for each cell, ABSENT for none
    cdef readonly bytearray masks   # int8: whether a cell has a bulb, or could take one
    cdef readonly bytearray faults  # int32: dark and crowded cells, and what the counts are off by
    cdef list puzzles, symbols
    cdef bytearray full             # a plane of bits: the cells of counts that need no more
    cdef int cells

    def __cinit__(self, Py_ssize_t count, int cells):
        if not 0 < cells <= MOST_CELLS:
            raise ValueError(f"a board may have 1 to {MOST_CELLS} cells here, not {cells}")
        self.cells = cells
        self.puzzles, self.symbols = [None] * count, [None] * count
        self.planes = bytearray(count * cells * PLANE_COUNT * sizeof(int16_t))
        self.masks = bytearray(count * cells)
        self.faults = bytearray(count * sizeof(int32_t))
        self.full = bytearray()

    def start(self, Py_ssize_t index, CompiledPuzzle puzzle not None):
        """Put a puzzle on one of the boards, without bulbs."""
        if not 0 <= index < len(self.puzzles) or len(puzzle.cells) != self.cells:
            raise ValueError("there is no such board")
        cdef Py_ssize_t size = puzzle.board().words * sizeof(Word)
        if len(self.full) < size:
            self.full = bytearray(size)
        self.puzzles[index] = puzzle
        write_clues(&puzzle.layout, self.planes_of(index))
        self.show(index, puzzle.cells)

    def toggle(self, bytes cells not None):
        """Place or remove a bulb on each board, at its int64. A wall or -1 changes nothing."""
        if len(cells) != len(self.puzzles) * <Py_ssize_t>sizeof(int64_t):
            raise ValueError("each board needs one cell")
        cdef const int64_t* chosen = <const int64_t*><const char*>cells
        cdef const char* before
        cdef Py_ssize_t index
        cdef int64_t cell
        for index in range(len(self.puzzles)):
            before, cell = self.symbols[index], chosen[index]
            if 0 <= cell < self.cells and before[cell] in (OPEN, BULB):
                after = PyBytes_FromStringAndSize(before, self.cells)
                PyBytes_AsString(after)[cell] = BULB if before[cell] == OPEN else OPEN
                self.show(index, after)

    def marks(self):
        """The grid of each board with its bulbs, as one byte for each cell."""
        return self.symbols.copy()

    cdef int16_t* planes_of(self, Py_ssize_t index):
        return <int16_t*><char*>self.planes + index * self.cells * PLANE_COUNT

    cdef int show(self, Py_ssize_t index, bytes marks) except -1:
        """Write all that depends on the bulbs, by the same Light that a Game has."""
        cdef Light light = Light(self.puzzles[index], marks)
        cdef const Board* board = light.puzzle.board()
        cdef const char* symbols = marks
        cdef int16_t* planes = self.planes_of(index)
        cdef char* mask = <char*>self.masks + index * self.cells
        cdef Word* full = <Word*><char*>self.full
        cdef const Count* count
        cdef int cell, number, spare, cells = self.cells, faults = light.dark_cells
        cdef bint is_bulb, is_lit, is_crowded = False
        self.symbols[index] = marks

        memset(full, 0, board.words * sizeof(Word))
        for number in range(board.count_count):
            count = &board.counts[number]
            spare = count.target - count_in(count.cells, light.bulbs)
            faults += abs(spare)
            if spare <= 0:
                fill(count.cells, full)
        for cell in range(cells):
            is_bulb, is_lit = symbols[cell] == BULB, reaches(board, light.lit, cell)
            if light.crowded_beams:
                is_crowded = reaches(board, light.crowded, cell)
            faults += is_crowded
            planes[IS_BULB * cells + cell] = is_bulb
            planes[IS_LIT * cells + cell] = is_lit
            planes[IS_CLASH * cells + cell] = is_bulb & is_crowded
            mask[cell] = is_bulb | (symbols[cell] == OPEN) & ~(is_lit | reaches(board, full, cell))
        (<int32_t*><char*>self.faults)[index] = faults
        return 0


cdef void write_clues(const Layout* layout, int16_t* planes) noexcept:
    cdef int row, column, region, cell = 0, cells = layout.rows * layout.columns
    cdef char symbol
    for row in range(layout.rows):
        for column in range(layout.columns):
            symbol = layout.cells[cell]
            region = entry(layout.region_of, cell, cells)
            planes[IS_OPEN * cells + cell] = symbol == OPEN
            planes[NUMBER * cells + cell] = symbol - ZERO if symbol >= ZERO else ABSENT
            planes[ROW_TOTAL * cells + cell] = entry(layout.totals[ACROSS], row, cells)
            planes[COLUMN_TOTAL * cells + cell] = entry(layout.totals[DOWN], column, cells)
            planes[REGION * cells + cell] = region
            planes[REGION_TOTAL * cells + cell] = entry(layout.region_totals, region, cells)
            cell += 1


cdef inline int entry(const int* numbers, int index, int most) noexcept:
    return ABSENT if numbers == NULL or index == ABSENT else min(numbers[index], most)
