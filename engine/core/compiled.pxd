cimport cython

from .board cimport Board


@cython.final
@cython.no_gc
cdef class CompiledPuzzle:
    cdef Board board  # never changes once built, so any number of threads may share it
    cdef readonly int rows, columns
    cdef readonly bytes cells
    cdef readonly tuple grid, row_totals, column_totals, region_totals
    cdef readonly tuple region_numbers, labels
    cdef int* region_of  # for each cell, its place in region_numbers, or ABSENT
    cdef tuple region_rows

    cdef const char* symbols_of(self, bytes marks) except NULL
