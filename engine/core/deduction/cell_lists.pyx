# cython: boundscheck=True
"""Lists of cells as Python takes them. An explanation makes several for each of its steps."""

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem
from libc.stdlib cimport free, malloc, qsort

from ..board cimport MAX_SIDE

cdef enum:
    FEW = 32  # up to here, sorting by insertion is quicker


def merged(*groups):
    """The cells that any of these tuples of cells or placements name, in reading order."""
    cdef Py_ssize_t most = 0
    cdef int size = 0, kept = 0, index
    cdef tuple group, entry
    for group in groups:
        most += len(group)
    cdef int* numbers = new_numbers(most)
    try:
        for group in groups:
            for entry in group:
                numbers[size] = <int>entry[0] * MAX_SIDE + <int>entry[1]
                size += 1
        sort_numbers(numbers, size)
        for index in range(size):
            if index == 0 or numbers[index] != numbers[kept - 1]:
                numbers[kept] = numbers[index]
                kept += 1
        return as_cells(numbers, kept, MAX_SIDE)
    finally:
        free(numbers)


def cells_of(marks, wanted=None):
    """The cells of these placements, or of those whose mark is the wanted one."""
    cdef tuple mark
    return [(mark[0], mark[1]) for mark in marks if wanted is None or mark[2] == wanted]


def as_records(tuple entries not None):
    """Cells or placements as JSON has them, where rows and columns count from 1."""
    cdef list records = []
    cdef tuple entry
    for entry in entries:
        record = {"row": <int>entry[0] + 1, "column": <int>entry[1] + 1}
        if len(entry) > 2:
            record["mark"] = entry[2]._value_
        records.append(record)
    return records


cdef int* new_numbers(Py_ssize_t size) except NULL:
    """Room for so many, which the caller frees."""
    cdef int* numbers = <int*>malloc(size * sizeof(int) + 1)
    if numbers == NULL:
        raise MemoryError
    return numbers


cdef tuple as_cells(const int* numbers, int size, int columns):
    """The row and column of each."""
    cdef tuple cells = PyTuple_New(size)
    cdef int index
    for index in range(size):
        cell = (numbers[index] // columns, numbers[index] % columns)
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
