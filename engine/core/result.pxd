cimport cython
from libc.stdint cimport int64_t

from .compiled cimport CompiledPuzzle

cdef struct Stats:  # as SearchStats has them
    int64_t decisions
    int64_t assignments
    int64_t conflicts
    int64_t learnt_clauses
    int64_t restarts
    int64_t flow_checks
    int64_t flow_conflicts
    int64_t work
    int64_t vector_rounds
    int64_t hand_overs


@cython.final
@cython.no_gc
cdef class SolveResult:
    cdef int64_t found
    cdef object recount  # replaces `found` if not None, and may be of any size
    cdef readonly bint is_exhaustive
    """Whether the search came to its end, so that `count` is exact."""
    cdef readonly str error
    """Why the record is malformed, when the status is `error`; otherwise None."""
    cdef readonly bytes first_symbols
    """For the engine: the first solution as one byte for each cell, or None."""
    cdef readonly bytes second_symbols
    """For the engine: likewise the second, if the search was asked to keep it."""
    cdef int columns
    cdef Stats counted
    cdef CompiledPuzzle puzzle  # for drawing; None if the solution shows all the clues
