# Must-sets: groups of candidates known to hold a bulb, and what they rule out.

from .deduction cimport Deduction
from .position cimport Position

cdef int list_subject(const Position* position, int subject, int* cells) noexcept nogil
cdef bint uses_every_beam(const Position* position, int line) noexcept nogil

cdef bint find_in_one_beam(Position* position, int subject, Deduction* deduction) noexcept nogil
cdef bint find_blackout(Position* position, int subject, Deduction* deduction) noexcept nogil
cdef bint find_spoken_for(Position* position, int subject, Deduction* deduction) noexcept nogil
