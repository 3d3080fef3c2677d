# The counting bound: which counting arguments a board gets, and how often each is consulted.

from libc.stdint cimport int64_t

from .flow cimport Network
from .relaxation cimport Relaxation
from .state cimport State

cdef enum:
    MOST_NETWORKS = 6

cdef struct Pace:
    int64_t due  # the search's work at which an argument is next consulted
    int backoff  # after finding nothing, it waits this many times the work that it took

cdef struct Bound:
    int network_count  # 0 until the search has shown that it needs them
    int64_t next_due
    int64_t checks
    int64_t conflicts
    Relaxation relaxation  # its memory is NULL until the search stalls
    Pace relaxation_pace
    Network networks[MOST_NETWORKS]  # from here on, nothing need start as zeros
    Pace paces[MOST_NETWORKS]


cdef bint add_networks(Bound* bound, State* state) noexcept nogil
cdef bint add_relaxation(Bound* bound, State* state) noexcept nogil
cdef int consult_bound(Bound* bound, State* state, int* causes) noexcept nogil
cdef void make_relaxation_due(Bound* bound) noexcept nogil
cdef void drop_networks(Bound* bound) noexcept nogil
cdef void close_bound(Bound* bound) noexcept nogil
