# cython: boundscheck=True
"""Puts the cells of a board into its frame of text."""

cimport cython
from libc.stddef cimport wchar_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

cdef extern from "Python.h":
    Py_ssize_t PyUnicode_AsWideChar(object text, wchar_t* target, Py_ssize_t size) except -1
    str PyUnicode_FromWideChar(const wchar_t* text, Py_ssize_t size)

cdef enum:
    SYMBOLS = 128
    USUAL_FACE = 4  # characters, if it has no colour
    LONGEST_FACE = 32
    HIGHLIGHTED_STATE = 255

HIGHLIGHTED = HIGHLIGHTED_STATE

cdef struct Face:
    int length
    wchar_t text[LONGEST_FACE]


@cython.final
cdef class Faces:
    """The text for each symbol of a cell: when it is dark, when lit, and when highlighted."""

    cdef Face faces[3][SYMBOLS]
    cdef int longest

    def __cinit__(self, dict dark not None, dict lit not None, dict highlighted not None):
        cdef Face* face
        cdef int state
        self.longest = USUAL_FACE
        for state, texts in enumerate([dark, lit, highlighted]):
            for symbol, text in texts.items():
                face = &self.faces[state][<unsigned int>ord(symbol) % SYMBOLS]
                face.length = PyUnicode_AsWideChar(<str?>text, face.text, LONGEST_FACE)
                self.longest = max(self.longest, face.length)

    def fill(self, str frame not None, bytes symbols not None, bytes states not None):
        """The frame, with the next cell in the place of each null character.

        A cell's state is 0 if it is dark, HIGHLIGHTED, or else lit. With none, all are dark.
        """
        cdef Py_ssize_t cells = len(symbols), cell = 0, size = 0, length = len(frame), at
        cdef const unsigned char* codes = symbols
        cdef const unsigned char* given = <const unsigned char*>states if states else NULL
        cdef const Face* face
        cdef int state = 0
        if given != NULL and len(states) != cells:
            raise ValueError("these states belong to another board")
        cdef wchar_t* source = <wchar_t*>malloc(
            (2 * length + self.longest * cells + 1) * sizeof(wchar_t))
        if source == NULL:
            raise MemoryError
        cdef wchar_t* text = source + length
        try:
            for at in range(PyUnicode_AsWideChar(frame, source, length)):
                if source[at] or cell == cells:
                    text[size] = source[at]
                    size += 1
                    continue
                if given != NULL:
                    state = (given[cell] != 0) + (given[cell] == HIGHLIGHTED_STATE)
                face = &self.faces[state][codes[cell] % SYMBOLS]
                if face.length <= USUAL_FACE:  # a fixed size is copied without a call
                    memcpy(text + size, face.text, USUAL_FACE * sizeof(wchar_t))
                else:
                    memcpy(text + size, face.text, face.length * sizeof(wchar_t))
                size += face.length
                cell += 1
            return PyUnicode_FromWideChar(text, size)
        finally:
            free(source)
