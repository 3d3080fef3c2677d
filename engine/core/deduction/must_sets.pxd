# Must-sets: groups of candidates known to hold a bulb, and what they rule out.

from .deduction cimport Deduction
from .position cimport Position

cdef int spare_beams(const Position* position, int line) noexcept nogil

cdef bint find_blackout(Position* position, int subject, Deduction* deduction) noexcept nogil
cdef bint find_spoken_for(Position* position, int subject, Deduction* deduction) noexcept nogil
