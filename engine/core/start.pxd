from .board cimport Board
from .state cimport State


cdef bint open_state(State* state, const Board* board, const char* marks) noexcept nogil
