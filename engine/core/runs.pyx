# cython: boundscheck=True
"""A board as one string of cells: read from the runs of a link, and cut into rows."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeLatin1, PyUnicode_ReadChar
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from .board cimport MAX_SIDE

cdef enum:
    SYMBOLS = 128
    LONGEST_RUN = 32


@cython.final
cdef class Runs:
    """A code in which each ASCII symbol stands for a few cells."""

    cdef char cells[SYMBOLS][LONGEST_RUN]
    cdef unsigned char lengths[SYMBOLS]  # 0 for a symbol that is not in the code

    def __cinit__(self, dict cells_of not None):
        cdef bytes run
        cdef int code
        for symbol, cells in cells_of.items():
            code, run = ord(symbol), str.encode(cells, "ascii")
            if code >= SYMBOLS or len(run) > LONGEST_RUN:
                raise ValueError("a symbol is not ASCII, or its run is too long")
            self.lengths[code] = len(run)
            memcpy(self.cells[code], <const char*>run, len(run))

    def expand(self, str text not None, int size):
        """The cells that a text begins with, and how many of its symbols they take.

        It stops at an unknown symbol, or once it has `size` cells, which the last run may exceed.
        """
        if not 0 <= size <= MAX_SIDE * MAX_SIDE:
            raise ValueError("no board has this size")
        cdef Py_ssize_t used = 0, filled = 0, length = len(text)
        cdef unsigned int code
        cdef char* cells = <char*>malloc(size + LONGEST_RUN)
        if cells == NULL:
            raise MemoryError
        try:
            while used < length and filled < size:
                code = PyUnicode_ReadChar(text, used)
                if code >= SYMBOLS or self.lengths[code] == 0:
                    break
                memcpy(cells + filled, self.cells[code], LONGEST_RUN)  # a fixed size is faster
                filled += self.lengths[code]
                used += 1
            return PyUnicode_DecodeLatin1(cells, filled, NULL), used
        finally:
            free(cells)


def cut_rows(str cells not None, Py_ssize_t columns):
    """The cells as a list of rows."""
    if columns < 1:
        raise ValueError("a row has at least one cell")
    cdef Py_ssize_t row
    return [cells[row * columns : (row + 1) * columns]
            for row in range((len(cells) - 1) // columns + 1 if cells else 0)]
