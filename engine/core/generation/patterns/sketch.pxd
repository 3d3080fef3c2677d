cimport cython
from libc.stdint cimport int64_t

from ...allowance cimport Allowance
from .dice cimport Dice
from .shapes cimport Point, Shape

cdef enum Gap:  # how near a shape may come to others: the neighbours that may not be walls
    NO_GAP = 0
    CORNERS = 4  # it may touch them at a corner
    CLEAR = 8


@cython.final
cdef class Sketch:
    cdef Dice dice
    cdef Allowance allowance
    cdef int rows, columns, side, turns
    cdef readonly int walls
    cdef public int wanted  # the walls to aim for
    cdef public int most    # and those that no shape may take the sketch beyond
    cdef bint allows_pockets
    cdef int stride, unpolled
    cdef int steps[8]    # from a cell to those beside it, clockwise, and then to its corners
    cdef char* cells     # with a frame of EDGE round the board
    cdef int64_t* seen   # for each cell, the stamp of the last search that came to it
    cdef int64_t stamp
    cdef int* listed     # the cells of the shape last tried, and then those of its images
    cdef int new_size, own_size
    cdef int* queue
    cdef void* memory

    cdef bint add(self, Shape shape, Gap gap, int down=*, int across=*) except -1
    cdef bint add_at_centre(self, Shape shape, Gap gap) except -1
    cdef int spread(self, list shapes, Gap gap, int repeat_percent=*) except -1
    cdef int add_dots(self, Gap gap) except -1
    cdef int dot_empty_squares(self) except -1
    cdef bint add_where_empty(self, Shape shape, Gap gap, Point* place) except -1
    cdef int repeat(self, Shape shape, Point place, list steps, Gap gap) except -1
    cdef bint fits(self, Shape shape, Gap gap, int down, int across) except -1
    cdef int emptiness(self) noexcept
    cdef bint add_new_walls(self) noexcept
    cdef bint keeps_connected(self, int wall) noexcept


cdef inline bint is_full(Sketch sketch) noexcept:
    return sketch.walls >= sketch.wanted
