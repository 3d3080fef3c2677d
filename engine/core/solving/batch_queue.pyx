"""Runs batches on threads that never take the GIL.

A thread pool would need the GIL between batches, and the thread that reads records holds it.
"""

cimport cython
from cpython.pythread cimport (NOWAIT_LOCK, WAIT_LOCK, PyThread_acquire_lock,
                               PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
                               PyThread_type_lock)

from .batch cimport Batch, Jobs, run_jobs

cdef struct QueueEntry:
    Jobs jobs
    PyThread_type_lock unfinished  # held until they have been run
    QueueEntry* next


@cython.final
cdef class Ticket:
    """A batch that has been put in a queue."""

    cdef BatchQueue queue
    cdef Batch batch
    cdef QueueEntry entry
    cdef bint is_finished

    def __dealloc__(self):
        free_lock(self.entry.unfinished)

    def done(self):
        if not self.is_finished:
            self.is_finished = PyThread_acquire_lock(self.entry.unfinished, NOWAIT_LOCK)
        return self.is_finished

    def result(self):
        """The batch, once it has been run. The caller runs others while it waits."""
        while not self.done():
            with nogil:
                if not self.queue.run_next(NOWAIT_LOCK):
                    PyThread_acquire_lock(self.entry.unfinished, WAIT_LOCK)
                    self.is_finished = True
        self.queue.tickets.discard(self)
        return self.batch


@cython.final
cdef class BatchQueue:
    """Batches that wait for a thread. One thread puts them in, and any number `serve`."""

    cdef set tickets  # keeps alive all that a thread may be running
    cdef QueueEntry* first
    cdef QueueEntry* last
    cdef bint is_closed
    cdef PyThread_type_lock mutex     # guards the three fields above
    cdef PyThread_type_lock is_empty  # held while the queue is empty, or being taken from

    def __cinit__(self):
        self.tickets = set()
        self.mutex = new_lock(False)
        self.is_empty = new_lock(True)

    def __dealloc__(self):
        free_lock(self.mutex)
        free_lock(self.is_empty)

    def submit(self, Batch batch not None):
        cdef Ticket ticket = Ticket.__new__(Ticket)
        ticket.queue, ticket.batch = self, batch
        ticket.entry = QueueEntry(batch.jobs, new_lock(True), NULL)
        self.tickets.add(ticket)
        self.put(&ticket.entry)
        return ticket

    def close(self):
        """Drop the batches that have not begun, and end every `serve`."""
        self.put(NULL)

    def serve(self):
        """Run batches until the queue is closed."""
        with nogil:
            while self.run_next(WAIT_LOCK):
                pass

    cdef void put(self, QueueEntry* entry) noexcept:
        """Add an entry, or with NULL close the queue."""
        PyThread_acquire_lock(self.mutex, WAIT_LOCK)
        if self.first == NULL:
            self.first = entry
            if not self.is_closed:
                PyThread_release_lock(self.is_empty)
        else:
            self.last.next = entry
        self.last = entry if entry != NULL else self.last
        self.is_closed |= entry == NULL
        PyThread_release_lock(self.mutex)

    cdef bint run_next(self, int waits) noexcept nogil:
        """Run the batch that has waited longest. False if there is none."""
        cdef QueueEntry* entry = NULL
        if not PyThread_acquire_lock(self.is_empty, waits):
            return False
        PyThread_acquire_lock(self.mutex, WAIT_LOCK)
        if not self.is_closed:
            entry = self.first
            self.first = entry.next
        if self.is_closed or self.first != NULL:
            PyThread_release_lock(self.is_empty)
        PyThread_release_lock(self.mutex)
        if entry != NULL:
            run_jobs(entry.jobs)
            PyThread_release_lock(entry.unfinished)
        return entry != NULL


cdef PyThread_type_lock new_lock(bint is_held) except NULL:
    cdef PyThread_type_lock lock = PyThread_allocate_lock()
    if lock == NULL:
        raise MemoryError
    if is_held:
        PyThread_acquire_lock(lock, NOWAIT_LOCK)
    return lock


cdef void free_lock(PyThread_type_lock lock) noexcept:
    """Python wants a lock released before it is freed."""
    if lock != NULL:
        PyThread_acquire_lock(lock, NOWAIT_LOCK)
        PyThread_release_lock(lock)
        PyThread_free_lock(lock)
