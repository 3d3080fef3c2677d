from .clauses cimport Clauses
from .state cimport State


cdef int explain(const State* state, const Clauses* clauses, int literal, int reason,
                 int* causes) noexcept nogil
