# Sets of the cells of a patch, as small planes that are passed by value.

from ..bits cimport Word, lowest_bit, popcount

cdef enum:
    WORDS = 4
    MOST_CELLS = 64 * WORDS

cdef struct Cells:
    Word words[WORDS]


cdef inline Cells no_cells() noexcept nogil:
    cdef Cells cells
    cdef int word
    for word in range(WORDS):
        cells.words[word] = 0
    return cells


cdef inline Cells either(Cells cells, Cells others) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        cells.words[word] |= others.words[word]
    return cells


cdef inline Cells both(Cells cells, Cells others) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        cells.words[word] &= others.words[word]
    return cells


cdef inline Cells without(Cells cells, Cells others) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        cells.words[word] &= ~others.words[word]
    return cells


cdef inline Cells only_if(Cells cells, bint is_wanted) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        cells.words[word] &= 0 - <Word>is_wanted
    return cells


cdef inline bint is_empty(Cells cells) noexcept nogil:
    cdef Word bits = 0
    cdef int word
    for word in range(WORDS):
        bits |= cells.words[word]
    return bits == 0


cdef inline bint meets(Cells cells, Cells others) noexcept nogil:
    return not is_empty(both(cells, others))


cdef inline int size_of(Cells cells) noexcept nogil:
    cdef int total = 0, word
    for word in range(WORDS):
        total += popcount(cells.words[word])
    return total


cdef inline int list_cells(Cells cells, unsigned char* members) noexcept nogil:
    """Write the members in ascending order, and return how many there are."""
    cdef int size = 0, word
    cdef Word bits
    for word in range(WORDS):
        bits = cells.words[word]
        while bits:
            members[size] = 64 * word + lowest_bit(bits)
            size += 1
            bits &= bits - 1
    return size
