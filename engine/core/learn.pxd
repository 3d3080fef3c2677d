from libc.stdint cimport int64_t

from .clauses cimport Clauses
from .order cimport Order
from .state cimport State

cdef struct Learner:
    Order order
    int* clause    # the clause being learnt: first the literal it asserts, then the latest other
    int size
    int glue
    int* causes    # a stack of explanations
    int causes_capacity
    char* notes    # for each variable, what the present analysis knows of it
    int* noted     # the variables to clear afterwards
    int noted_count
    int64_t* level_stamps  # for each level, the last analysis whose clause has it
    int64_t stamp
    void* memory   # NULL until the first conflict


cdef bint open_learner(Learner* learner, int variables) noexcept nogil
cdef void analyse(Learner* learner, State* state, const Clauses* clauses, int size) noexcept nogil
