from ..board cimport Board
from ..memory cimport Arena
from .state cimport State


cdef void place_state(State* state, Arena* arena, const Board* board) noexcept nogil
cdef void start_state(State* state, const char* marks) noexcept nogil
