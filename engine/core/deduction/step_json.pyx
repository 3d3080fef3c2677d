# cython: boundscheck=True
"""A step as JSON. Making objects for an encoder would cost as much as wording the step."""

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdlib cimport free

from ..text_buffer cimport Text, add, add_bytes, as_str


def step_json(str technique not None, str sentence not None, tuple marks not None,
              tuple cells not None):
    """The object, compact and in ASCII. Its rows and columns count from 1."""
    cdef Text text = Text(NULL, 0, 0)
    try:
        add(&text, '{"technique":"')
        add_words(&text, technique)
        add(&text, '","text":"')
        add_words(&text, sentence)
        add(&text, '","marks":[')
        add_places(&text, marks)
        add(&text, '],"cells":[')
        add_places(&text, cells)
        add(&text, "]}")
        return as_str(&text)
    finally:
        free(text.start)


cdef int add_words(Text* text, words) except -1:
    """The coach's own words, which hold no text of a user's, and nothing to escape."""
    cdef Py_ssize_t size, index
    cdef const char* codes = PyUnicode_AsUTF8AndSize(words, &size)
    cdef unsigned char code, is_odd = 0
    for index in range(size):
        code = codes[index]
        is_odd |= (code < c" ") | (code > c"~") | (code == c'"') | (code == c"\\")
    if is_odd:
        raise ValueError(f"{words!r} would need escapes")
    return add_bytes(text, codes, size)


cdef int add_places(Text* text, tuple places) except -1:
    """Cells or placements."""
    cdef tuple place
    cdef Py_ssize_t index
    for index in range(len(places)):
        place = places[index]
        if index:
            add(text, ",")
        add(text, '{"row":')
        add_number(text, <unsigned int>place[0] + 1)
        add(text, ',"column":')
        add_number(text, <unsigned int>place[1] + 1)
        if len(place) > 2:
            add(text, ',"mark":"')
            add_words(text, place[2])
            add(text, '"')
        add(text, "}")
    return 0


cdef inline int add_number(Text* text, unsigned int number) except -1:
    cdef char digit = c"0" + number % 10
    if number >= 10:
        add_number(text, number // 10)
    return add_bytes(text, &digit, 1)
