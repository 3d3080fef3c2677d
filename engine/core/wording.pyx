# cython: boundscheck=True
"""The pieces of words.py that an explanation uses a hundred times."""

from .board cimport MAX_SIDE

cdef list ROWS = [f"r{number + 1}" for number in range(MAX_SIDE)]
cdef list COLUMNS = [f"c{number + 1}" for number in range(MAX_SIDE)]


cpdef str short_place(cell):
    """The name of a cell, or of the cell of a placement, such as r1c2."""
    cdef int row = cell[0], column = cell[1]
    return <str>ROWS[row] + <str>COLUMNS[column]


def listed(items, Py_ssize_t most=8, conjunction="and"):
    """Items as English lists them, the tail of a long list only counted."""
    cdef list names = list(items)
    return joined(names, len(names), most, conjunction)


def places(cells, Py_ssize_t most=8, conjunction="and"):
    """The short places of these cells, listed. Those that are only counted are never named."""
    cdef list names = [short_place(cells[index]) for index in range(min(len(cells), most))]
    return joined(names, len(cells), most, conjunction)


cdef str joined(list names, Py_ssize_t count, Py_ssize_t most, conjunction):
    """A list of `count` items, from the names of at least the first `most`."""
    if count > most:
        names[most - 1:] = [f"{count - most + 1} more"]
    last = names.pop() if names else ""
    return f"{', '.join(names)} {conjunction} {last}" if names else f"{last}"


def sentence(str text not None):
    return f"{text[:1].upper()}{text[1:]}."
