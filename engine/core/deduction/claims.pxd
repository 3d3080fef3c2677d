# Counting beams, each of which holds one bulb at most.

from .deduction cimport Deduction
from .position cimport Position

cdef bint find_every_beam(Position* position, int subject, Deduction* deduction) noexcept nogil
cdef bint find_owed_beams(Position* position, int subject, Deduction* deduction) noexcept nogil
