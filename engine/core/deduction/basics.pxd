# Level 1: steps that are read off one count or one dark cell.

from .deduction cimport Deduction, Technique
from .position cimport Position

cdef enum:
    ALL_ROUNDS = 1 << 30

cdef bint follow(Position* position, int most_rounds) noexcept nogil
cdef int stranded_cell(const Position* position) noexcept nogil
cdef Technique basic_technique(const Position* position, int cause, int literal) noexcept nogil
cdef bint find_basic(Position* position, int subject, Deduction* deduction) noexcept nogil
