from .deduction cimport Deduction
from .position cimport Position

cdef bint argue_from(Position* position, int demand, Deduction* deduction) noexcept nogil
