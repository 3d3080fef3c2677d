# The counting arguments with several demands, which are looked for over the whole board.

from .deduction cimport Deduction
from .position cimport Position

# It needs position.solution, and a worksheet that is filled for this position. If its patience
# runs out first, it says so in the deduction.
cdef bint find_argument(Position* position, int subject, Deduction* deduction) noexcept nogil
