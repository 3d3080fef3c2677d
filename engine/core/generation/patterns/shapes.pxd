cimport cython

from .dice cimport Dice

cdef struct Point:
    int row
    int column

cdef enum:  # a turn or reflection is a sum of these, as in engine/generation/symmetry.py
    UNTURNED = 0
    TRANSPOSE = 1
    FLIP_ROWS = 2
    FLIP_COLUMNS = 4
    HALF_TURN = FLIP_ROWS + FLIP_COLUMNS
    QUARTER_TURN = TRANSPOSE + FLIP_COLUMNS
    TURN_COUNT = 8

cdef enum:  # sets of turns, with a bit for each
    HALF_TURNS = 1 << UNTURNED | 1 << HALF_TURN
    ROTATIONS = HALF_TURNS | 1 << QUARTER_TURN | 1 << (TRANSPOSE + FLIP_ROWS)
    ALL_TURNS = 255


@cython.final
cdef class Shape:
    cdef Point* cells
    cdef int size, capacity
    cdef int height, width  # set by at_origin

    cdef int grow(self) except -1
    cdef int add(self, int row, int column) except -1
    cdef int add_all(self, Shape other, int down, int across) except -1
    cdef bint has(self, Point cell) noexcept
    cdef bint equals(self, Shape other) noexcept
    cdef Shape turned(self, int turn, int rows=*, int columns=*)
    cdef Shape inside(self, int rows, int columns, int down, int across)
    cdef Shape at_origin(self)
    cdef list orientations(self, int turns)


cdef Shape from_text(str text)
cdef Shape line(int down, int across, int length)
cdef Shape path(legs)
cdef Shape random_shape(Dice dice, int size)


cdef inline Point image_of(Point cell, int turn, int rows, int columns) noexcept:
    if turn & TRANSPOSE:
        cell = Point(cell.column, cell.row)
    return Point(rows - 1 - cell.row if turn & FLIP_ROWS else cell.row,
                 columns - 1 - cell.column if turn & FLIP_COLUMNS else cell.column)
