"""Many rows as lines of text. In Python, handling them costs half as much as solving them."""

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_FindChar
from libc.stdlib cimport free
from libc.string cimport memset

from .text_buffer cimport Text, add, add_bytes, as_str

cdef enum:  # where a byte keeps a text from being plain
    AT_START = 1
    ANYWHERE = 2


def count_lines(str text not None):
    """How many line feeds it has. Leaping to each is five times as fast as `str.count`."""
    cdef Py_ssize_t lines = 0, size = len(text), end = PyUnicode_FindChar(text, "\n", 0, size, 1)
    while end >= 0:
        lines += 1
        end = PyUnicode_FindChar(text, "\n", end + 1, size, 1)
    return lines


@cython.final
cdef class Table:
    """A writer of CSV. It puts plain text in quotes, and has `write_cell` write any other value.

    Plain text has only characters from `plain`, and does not start with one from `not_first`.
    """

    cdef unsigned char faults[256]
    cdef object write_cell

    def __cinit__(self, bytes plain not None, bytes not_first not None, write_cell):
        cdef unsigned char code
        self.write_cell = write_cell
        memset(self.faults, ANYWHERE, sizeof(self.faults))
        for code in plain:
            self.faults[code] = AT_START if code in not_first else 0

    def lines(self, list rows not None, tuple columns not None):
        """A line for each row. A value that is missing or None is empty text."""
        cdef Text text = Text(NULL, 0, 0)
        try:
            for row in rows:
                self.add_line(&text, row, columns)
            return as_str(&text)
        finally:
            free(text.start)

    cdef int add_line(self, Text* text, dict row, tuple columns) except -1:
        cdef Py_ssize_t index
        for index in range(len(columns)):
            if index:
                add(text, ",")
            value = row.get(columns[index])
            if not self.add_if_plain(text, "" if value is None else value):
                cell = str.encode(self.write_cell(value), "utf-8", "surrogatepass")
                add_bytes(text, cell, len(cell))
        return add(text, "\n")

    cdef bint add_if_plain(self, Text* text, value) except -1:
        cdef const unsigned char* codes
        cdef Py_ssize_t size, index
        cdef unsigned char faults = 0
        if not isinstance(value, str):
            return False
        try:
            codes = <const unsigned char*>PyUnicode_AsUTF8AndSize(value, &size)
        except UnicodeEncodeError:  # half a surrogate pair
            return False
        for index in range(size):
            faults |= self.faults[codes[index]]
        if faults & ANYWHERE or (size and self.faults[codes[0]]):
            return False
        add(text, '"')
        add_bytes(text, <const char*>codes, size)
        add(text, '"')
        return True
