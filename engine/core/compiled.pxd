cimport cython

from .board cimport Board, Layout


@cython.final
@cython.no_gc
cdef class CompiledPuzzle:
    # Neither changes once it is made, so any number of threads may share them.
    cdef Layout layout
    cdef Board built_board
    cdef readonly int rows, columns
    cdef readonly bytes cells
    cdef readonly tuple row_totals, column_totals, region_totals
    cdef readonly object id, title, author, source, difficulty
    cdef int* totals     # those of the rows, then those of the columns
    cdef int* region_of  # for each cell, its place in region_numbers, or ABSENT
    cdef int* numbers    # of the regions, in the same allocation, as are their totals
    cdef tuple grid_rows, region_rows, number_objects

    cdef const Board* board(self) except NULL
    cdef const char* symbols_of(self, bytes marks) except NULL
    cpdef bytes read_marks(self, marks)
