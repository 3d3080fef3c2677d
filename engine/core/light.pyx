"""Casts the beams of a board's bulbs, and counts its clues."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdlib cimport calloc, free

from .bits cimport Word, has_bit
from .board cimport BULB, DOWN, OPEN, WALL_COUNT, Beam, Board, Count, add_cell
from .compiled cimport CompiledPuzzle
from .groups cimport count_in, fill, size_of

cdef enum:
    LIT_FLAG = 1
    CLASH_FLAG = 2

LIT = LIT_FLAG
CLASH = CLASH_FLAG


@cython.final
cdef class Light:
    """What one set of marks does to a board."""

    def __cinit__(self, CompiledPuzzle puzzle not None, bytes marks not None):
        cdef const char* symbols = puzzle.symbols_of(marks)
        cdef const Board* board = puzzle.board()
        cdef int cell
        self.puzzle = puzzle
        self.bulbs = <Word*>calloc(4 * board.words, sizeof(Word))
        if self.bulbs == NULL:
            raise MemoryError
        self.lit = self.bulbs + board.words
        self.crowded = self.lit + board.words
        self.candidates = self.crowded + board.words

        for cell in range(board.cell_count):
            if symbols[cell] == BULB:
                add_cell(board, self.bulbs, cell)
        self.cast_beams(board)
        for cell in range(board.cell_count):
            if has_bit(board.open, cell) and not reaches(board, self.lit, cell):
                self.dark_cells += 1
                if symbols[cell] == OPEN:
                    add_cell(board, self.candidates, cell)

    def __dealloc__(self):
        free(self.bulbs)

    cdef void cast_beams(self, const Board* board) noexcept:
        cdef const Beam* beam
        cdef int index, bulbs
        for index in range(board.beam_count):
            beam = &board.beams[index]
            bulbs = count_in(&beam.cells, self.bulbs)
            if bulbs > 0:
                fill(&beam.cells, self.lit)
            if bulbs > 1:
                fill(&beam.cells, self.crowded)
                self.crowded_beams += 1

    def flags(self):
        """One byte a cell: LIT, and CLASH on a bulb that another bulb lights."""
        cdef const Board* board = self.puzzle.board()
        cdef bytes flags = PyBytes_FromStringAndSize(NULL, board.cell_count)
        cdef char* target = PyBytes_AsString(flags)
        cdef int cell
        for cell in range(board.cell_count):
            target[cell] = LIT_FLAG if reaches(board, self.lit, cell) else 0
            if has_bit(self.bulbs, cell) and reaches(board, self.crowded, cell):
                target[cell] |= CLASH_FLAG
        return flags

    def rays(self):
        """For each cell, the distance to the bulb that lights it from above, right, below, left."""
        cdef const Board* board = self.puzzle.board()
        cdef bytearray rays = bytearray(4 * board.cell_count)
        cdef char* target = rays
        cdef const Beam* beam
        cdef int index, size, step, cells = board.cell_count
        for index in range(board.beam_count):
            beam = &board.beams[index]
            size, step = size_of(&beam.cells), beam.cells.step
            self.shine(target + (0 if beam.axis == DOWN else 3) * cells, beam.cells.first,
                       size, step)
            self.shine(target + (2 if beam.axis == DOWN else 1) * cells,
                       beam.cells.first + (size - 1) * step, size, -step)
        return tuple([target[index * cells : (index + 1) * cells] for index in range(4)])

    cdef void shine(self, char* distances, int cell, int size, int step) noexcept:
        cdef int _index, distance = 0
        for _index in range(size):
            distances[cell] = distance
            distance = 1 if has_bit(self.bulbs, cell) else distance + (distance > 0)
            cell += step

    @property
    def is_complete(self):
        """Whether the bulbs light every cell and break no rule."""
        return not (self.dark_cells or self.crowded_beams or self.wrong_counts())

    def tallies(self):
        """For each count, its bulbs and its candidates."""
        cdef const Board* board = self.puzzle.board()
        cdef int index
        return [(count_in(board.counts[index].cells, self.bulbs),
                 count_in(board.counts[index].cells, self.candidates))
                for index in range(board.count_count)]

    def wrong_counts(self):
        """Each count that is not met: its index, bulbs and target, and its wall if it has one."""
        cdef const Board* board = self.puzzle.board()
        cdef const Count* count
        cdef int index, bulbs
        cdef list wrong = []
        for index in range(board.count_count):
            count = &board.counts[index]
            if (bulbs := count_in(count.cells, self.bulbs)) != count.target:
                wall = place_of(board, count.place) if count.kind == WALL_COUNT else None
                wrong.append((index, bulbs, count.target, wall))
        return wrong

    def darkness(self):
        """The row and column of each open cell that is not lit."""
        cdef const Board* board = self.puzzle.board()
        cdef int cell
        return tuple([place_of(board, cell) for cell in range(board.cell_count)
                      if has_bit(board.open, cell) and not reaches(board, self.lit, cell)])


cdef inline tuple place_of(const Board* board, int cell):
    return cell // board.columns, cell % board.columns
