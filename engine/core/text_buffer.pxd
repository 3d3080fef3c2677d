# A text that grows at the end, as UTF-8. It starts as Text(NULL, 0, 0), and its user frees `start`.

from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdlib cimport realloc
from libc.string cimport memcpy, strlen

cdef struct Text:
    char* start
    Py_ssize_t size
    Py_ssize_t room


cdef inline int add_bytes(Text* text, const char* first, Py_ssize_t size) except -1:
    cdef char* start
    if text.size + size >= text.room:
        start = <char*>realloc(text.start, 2 * (text.size + size) + 512)
        if start == NULL:
            raise MemoryError
        text.start, text.room = start, 2 * (text.size + size) + 512
    memcpy(text.start + text.size, first, size)
    text.size += size
    return 0


cdef inline int add(Text* text, const char* literal) except -1:
    return add_bytes(text, literal, strlen(literal))


cdef inline str as_str(const Text* text):
    return PyUnicode_DecodeUTF8(text.start, text.size, "surrogatepass") if text.size else ""
