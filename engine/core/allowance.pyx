"""Limits on time and work. Long jobs run without the GIL in slices, and check between them."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t

from operator import index
from time import perf_counter  # on Windows, `monotonic` moves in steps of 16 ms

cdef int64_t SLICE = 200_000  # steps of work: a few milliseconds
cdef int64_t DEFAULT_BUDGET = 3_000_000_000


class LimitReached(Exception):
    """The allowance ended before the work did."""


@cython.final
cdef class Allowance:
    """The time and work that one request may use, however many searches it takes."""

    def __cinit__(self, timeout=None, budget=None, cancel=None):
        self.cancel = cancel
        self.deadline = INFINITY
        self.work_left = DEFAULT_BUDGET
        if timeout is not None:
            if not timeout >= 0:
                raise ValueError("timeout must be 0 or more")
            self.deadline = perf_counter() + timeout
            self.work_left = INT64_MAX
        if budget is not None:
            if index(budget) < 0:
                raise ValueError("budget must be 0 or more")
            self.work_left = min(index(budget), INT64_MAX)

    @property
    def is_spent(self):
        return self.next_slice() == 0

    cdef int64_t next_slice(self) except -1:
        """The work to do before asking again, or 0 to stop. Ctrl-C is raised from here."""
        PyErr_CheckSignals()
        if self.cancel is not None and self.cancel.is_set():
            return 0
        if self.deadline != INFINITY and perf_counter() >= self.deadline:
            return 0
        return max(0, min(SLICE, self.work_left))

    cdef void spend(self, int64_t work) noexcept:
        self.work_left -= work
