# The counting bound: which flow networks a board gets, and how often each is consulted.

from libc.stdint cimport int64_t

from .flow cimport Network
from .state cimport State

cdef enum:
    MOST_NETWORKS = 6

cdef struct Bound:
    Network networks[MOST_NETWORKS]
    int64_t due[MOST_NETWORKS]    # the search's work at which each is next consulted
    int patience[MOST_NETWORKS]
    int network_count             # 0 until the search has shown that it needs them
    int64_t next_due
    int64_t checks
    int64_t conflicts


cdef bint open_bound(Bound* bound, State* state) noexcept nogil
cdef int consult_bound(Bound* bound, State* state, int* causes) noexcept nogil
cdef void close_bound(Bound* bound) noexcept nogil
