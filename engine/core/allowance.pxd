cimport cython
from libc.stdint cimport int64_t


@cython.final
cdef class Allowance:
    cdef int64_t work_left
    cdef double deadline
    cdef object cancel

    cdef int64_t next_slice(self) except -1
    cdef void spend(self, int64_t work) noexcept
