# cython: boundscheck=True
"""Lists of cells as Python takes them. An explanation makes several for each of its steps."""

from cpython.ref cimport Py_INCREF, PyObject
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem
from libc.stdlib cimport free, malloc, qsort

from ..board cimport MAX_SIDE

cdef enum:
    FEW = 32  # up to here, sorting by insertion is quicker

# Each cell's pair is made once and kept, by the cell's key.
cdef PyObject* PAIRS[MAX_SIDE * MAX_SIDE]


def cells_named(tuple marks not None, tuple parts not None, cell=None):
    """In reading order: the cells of these placements, the `cells` of each part, and one more."""
    cdef list groups = [part.cells for part in parts]
    groups.append(marks if cell is None else (cell,) + marks)
    cdef Py_ssize_t most = 0
    cdef int size = 0, unique = 0, index
    cdef tuple group, entry
    for group in groups:
        most += len(group)
    cdef int* keys = new_numbers(most)
    try:
        for group in groups:
            for entry in group:
                keys[size] = key_of(entry)
                size += 1
        sort_numbers(keys, size)
        for index in range(size):
            if index == 0 or keys[index] != keys[unique - 1]:
                keys[unique] = keys[index]
                unique += 1
        return as_cells(keys, unique, MAX_SIDE)
    finally:
        free(keys)


def cells_of(marks, wanted=None):
    """The cells of these placements, or of those whose mark is the wanted one."""
    cdef tuple mark
    return [pair_at(key_of(mark)) for mark in marks if wanted is None or mark[2] is wanted]


cdef inline int key_of(tuple cell) except -1:
    cdef unsigned int row = cell[0], column = cell[1]
    if row >= MAX_SIDE or column >= MAX_SIDE:
        raise ValueError("no board has such a cell")
    return row * MAX_SIDE + column


cdef inline object pair_at(int key):
    if PAIRS[key] == NULL:
        pair = <object>(key // MAX_SIDE, key % MAX_SIDE)
        Py_INCREF(pair)
        PAIRS[key] = <PyObject*>pair
    return <object>PAIRS[key]


cdef int* new_numbers(Py_ssize_t size) except NULL:
    """Room for so many, which the caller frees."""
    cdef int* numbers = <int*>malloc(size * sizeof(int) + 1)
    if numbers == NULL:
        raise MemoryError
    return numbers


cdef object as_cell(int number, int columns):
    """Its row and column."""
    return pair_at(number + number // columns * (MAX_SIDE - columns))


cdef tuple as_cells(const int* numbers, int size, int columns):
    """The row and column of each."""
    cdef tuple cells = PyTuple_New(size)
    cdef int index
    for index in range(size):
        cell = as_cell(numbers[index], columns)
        Py_INCREF(cell)
        PyTuple_SetItem(cells, index, cell)
    return cells


cdef void sort_numbers(int* numbers, int size) noexcept nogil:
    cdef int index, place, number
    if size > FEW:
        qsort(numbers, size, sizeof(int), compare)
        return
    for index in range(1, size):
        number, place = numbers[index], index
        while place and numbers[place - 1] > number:
            numbers[place] = numbers[place - 1]
            place -= 1
        numbers[place] = number


cdef int compare(const void* first, const void* second) noexcept nogil:
    return (<const int*>first)[0] - (<const int*>second)[0]
