"""Many puzzles, read and solved with no Python code run for each."""

cimport cython
from libc.stdlib cimport free, malloc

from ..compiled cimport CompiledPuzzle
from ..result cimport SolveResult
from .job cimport (FINISHED, HANDED_OVER, close_job, finish_job, open_job, report_job,
                   run_learning_search, run_vector_search, solve)

from time import monotonic

from ..compiled import Malformed

cdef double LONGEST_READ = 0.002  # seconds; a slow source gets smaller batches
cdef int CELLS_FOR_A_RECORD = 100  # what it costs beside its cells, so that tiny ones add up


@cython.final
cdef class BulkSolver:
    """What the puzzles of one run share: their limits, and how to read them.

    `unpack` gives the compiled puzzle and the marks of anything but a dict. `refuse` is given a
    Malformed and the number of its record, and gives a result or raises.
    """

    def __cinit__(self, unpack, refuse, timeout, budget, cancel):
        self.unpack, self.refuse = unpack, refuse
        self.timeout, self.budget, self.cancel = timeout, budget, cancel
        self.new_allowance()  # so that a bad limit is refused at once

    def solve(self, record):
        """The result of one record, on its own."""
        cdef list position = []
        try:
            self.read(record, position)
        except Malformed as fault:
            return self.refuse(fault, self.records_read)
        return solve(position[0], position[1], self.new_allowance())

    def read_batch(self, records, Py_ssize_t most_cells, bint may_be_slow):
        """About this many cells of an iterator's records, up to the first that cannot be read."""
        cdef Batch batch = Batch.__new__(Batch, self)
        cdef double deadline = monotonic() + LONGEST_READ
        cdef Py_ssize_t cells = 0
        try:
            for record in records:
                try:
                    cells += self.read(record, batch.positions) + CELLS_FOR_A_RECORD
                except Malformed as fault:
                    batch.refusal = (fault, self.records_read)
                    break
                if cells >= most_cells or may_be_slow and monotonic() > deadline:
                    break
            else:
                batch.is_last = True
        except Exception as error:  # it is raised after the results of the earlier records
            batch.failure, batch.is_last = error, True
        batch.open_jobs(cells)
        return batch

    cdef int read(self, record, list positions) except -1:
        """Add a record's puzzle and its marks to a list. Returns how many cells it has."""
        cdef CompiledPuzzle puzzle
        self.records_read += 1
        if type(record) is dict:
            puzzle = CompiledPuzzle.__new__(CompiledPuzzle, record)
            marks = puzzle.read_marks((<dict>record).get("marks"))
        else:
            puzzle, marks = self.unpack(record)
        positions.append(puzzle)
        positions.append(marks)
        return puzzle.rows * puzzle.columns

    cdef Allowance new_allowance(self):
        return Allowance.__new__(Allowance, self.timeout, self.budget, self.cancel)


@cython.final
cdef class Batch:
    """Puzzles that are solved together, on one release of the GIL."""

    def __cinit__(self, BulkSolver solver not None):
        self.solver = solver
        self.positions = []

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.jobs.count):
            close_job(&self.jobs.jobs[index])
        free(self.jobs.jobs)
        free(self.canvas)

    cdef int open_jobs(self, Py_ssize_t cells) except -1:
        cdef Py_ssize_t count = len(self.positions) // 2, index
        cdef CompiledPuzzle puzzle
        self.jobs.work = self.solver.new_allowance().next_slice()
        self.jobs.jobs = <Job*>malloc(count * sizeof(Job) + 1)
        self.canvas = <char*>malloc(cells + 1)
        if self.jobs.jobs == NULL or self.canvas == NULL:
            raise MemoryError
        cdef char* canvas = self.canvas
        for index in range(count):
            puzzle = self.positions[2 * index]
            marks = puzzle.symbols_of(self.positions[2 * index + 1])
            self.jobs.count += 1
            open_job(&self.jobs.jobs[index], &puzzle.layout, marks, 2, canvas)
            canvas += puzzle.rows * puzzle.columns
        return 0

    def run(self):
        with nogil:
            run_jobs(self.jobs)
        return self

    def parts(self):
        """After `run`, in order: lists of results, and the indexes of puzzles still to finish."""
        cdef list parts = [], results = None
        cdef Py_ssize_t index
        for index in range(self.jobs.count):
            if self.jobs.jobs[index].stage != FINISHED:
                parts.append(index)
                results = None
                continue
            if results is None:
                parts.append(results := [])
            results.append(report_job(&self.jobs.jobs[index], self.positions[2 * index]))
        return parts

    def finish(self, Py_ssize_t index):
        """The result of a puzzle that `parts` gave the index of. Any thread may call this, once."""
        if not 0 <= index < self.jobs.count:
            raise IndexError("the batch has no such puzzle")
        cdef Allowance allowance = self.solver.new_allowance()
        allowance.spend(self.jobs.jobs[index].work)
        finish_job(&self.jobs.jobs[index], allowance)
        return report_job(&self.jobs.jobs[index], self.positions[2 * index])


cdef void run_jobs(Jobs jobs) noexcept nogil:
    """Give every puzzle the vector search, and one slice of learning among them all."""
    cdef int64_t learning_left = jobs.work, before
    cdef Py_ssize_t index
    cdef Job* job
    for index in range(jobs.count if jobs.work else 0):
        job = &jobs.jobs[index]
        run_vector_search(job, jobs.work)
        if job.stage == HANDED_OVER and job.work < jobs.work and learning_left > 0:
            before = job.work
            run_learning_search(job, min(jobs.work - job.work, learning_left))
            learning_left -= job.work - before


def error_result(str message not None):
    """The result of a malformed record."""
    cdef SolveResult result = SolveResult.__new__(SolveResult)
    result.error = message
    return result
