"""The search as a Python object. It runs without the GIL, in slices that an allowance grants."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.string cimport memcpy

from ..bits cimport Word, low_bits, lowest_bit
from ..board cimport BULB
from .loop cimport (FOUND, NO_MEMORY, PAUSED, Counters, Outcome, close_search, exclude_solution,
                    open_search, run_search)


@cython.final
@cython.no_gc
cdef class Report:
    """What a search has found so far, without the memory that the search holds."""

    cdef readonly int64_t count
    cdef readonly bint is_exhaustive
    cdef readonly bytes first_solution
    cdef readonly int columns
    cdef Counters counted
    cdef int64_t assignments, flow_checks, flow_conflicts, work

    def counters(self):
        return (self.counted.decisions, self.assignments, self.counted.conflicts,
                self.counted.learnt_clauses, self.counted.restarts, self.flow_checks,
                self.flow_conflicts, self.work)


@cython.final
@cython.no_gc
cdef class Solver:
    """Finds the completions of a set of marks, one after another."""

    def __cinit__(self, CompiledPuzzle puzzle not None, bytes marks not None):
        cdef const char* symbols = NULL
        if marks is not puzzle.cells:
            symbols = puzzle.symbols_of(marks)
        self.puzzle = puzzle
        if not open_search(&self.search, &puzzle.board, symbols):
            raise MemoryError

    def __dealloc__(self):
        close_search(&self.search)

    def find(self, int64_t wanted, Allowance allowance not None):
        """Find up to this many more solutions, and return how many there were."""
        cdef int64_t before = self.found
        self.refuse_if_running()
        self.is_running = True
        try:
            self.run(wanted, allowance)
        finally:
            self.is_running = False
        return self.found - before

    @property
    def is_exhausted(self):
        return self.search.is_exhausted

    def solution(self):
        """The solution at which find stopped: the board's cells, with bulbs."""
        self.refuse_if_running()
        if not self.is_at_solution:
            raise ValueError("the search is not at a solution")
        return self.drawn_solution()

    def report(self):
        self.refuse_if_running()
        cdef Report report = Report.__new__(Report)
        report.count = self.found
        report.is_exhaustive = self.search.is_exhausted
        report.first_solution = self.first_solution
        report.columns = self.puzzle.columns
        report.counted = self.search.counters
        report.assignments = report.counted.undone + self.search.state.trail_size
        report.flow_checks = self.search.bound.checks
        report.flow_conflicts = self.search.bound.conflicts
        report.work = self.search.state.work
        return report

    cdef int run(self, int64_t wanted, Allowance allowance) except -1:
        cdef Search* search = &self.search
        cdef int64_t work, stop
        cdef Outcome outcome = PAUSED
        cdef char* first = NULL
        cdef bytes canvas = None
        if self.found == 0:
            canvas = blank_copy(self.puzzle)
            first = PyBytes_AsString(canvas)
        while wanted > 0 and not search.is_exhausted and (work := allowance.next_slice()):
            stop = search.state.work + work
            with nogil:
                while True:
                    if self.is_at_solution:
                        exclude_solution(search)
                    outcome = run_search(search, stop - search.state.work)
                    self.is_at_solution = outcome == FOUND
                    if outcome != FOUND:
                        break
                    if self.found == 0:
                        draw_bulbs(search, first)
                    self.found += 1
                    wanted -= 1
                    if wanted == 0:
                        break
            allowance.spend(search.state.work - stop + work)
            if self.found and self.first_solution is None:
                self.first_solution = canvas
            if outcome == NO_MEMORY:
                raise MemoryError
        return 0

    cdef bytes drawn_solution(self):
        cdef bytes canvas = blank_copy(self.puzzle)
        draw_bulbs(&self.search, PyBytes_AsString(canvas))
        return canvas

    cdef int refuse_if_running(self) except -1:
        if self.is_running:
            raise RuntimeError("this search is already running in another thread")
        return 0


cdef bytes blank_copy(CompiledPuzzle puzzle):
    """A new object to draw on. Copying at creation could return a shared one-byte object."""
    cdef bytes canvas = PyBytes_FromStringAndSize(NULL, puzzle.board.cell_count)
    memcpy(PyBytes_AsString(canvas), <const char*>puzzle.cells, puzzle.board.cell_count)
    return canvas


cdef void draw_bulbs(const Search* search, char* canvas) noexcept nogil:
    cdef int cells = search.state.cell_count, start
    cdef Word bits
    for start in range(0, cells, 64):
        bits = search.state.certain[start >> 6] & low_bits(min(64, cells - start))
        while bits:
            canvas[start + lowest_bit(bits)] = BULB
            bits &= bits - 1
