# Counting arguments: these demands need so many bulbs, and these supplies can hold no more.

from .deduction cimport Deduction
from .position cimport Position

cdef bint argue_from(Position* position, int demand, Deduction* deduction) noexcept nogil
cdef bint find_argument(Position* position, int subject, Deduction* deduction) noexcept nogil
