"""The learning search as a Python object. It runs without the GIL, in slices of an allowance."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX
from libc.string cimport memcpy

from ..bits cimport Word, low_bits, lowest_bit
from ..board cimport BULB
from ..result cimport SolveResult
from .loop cimport (FOUND, NO_MEMORY, PAUSED, Outcome, close_search, exclude_solution, open_search,
                    run_search)


@cython.final
@cython.no_gc
cdef class Solver:
    """Finds the completions of a set of marks, one after another."""

    def __cinit__(self, CompiledPuzzle puzzle not None, bytes marks not None):
        cdef const char* symbols = NULL
        if marks is not puzzle.cells:
            symbols = puzzle.symbols_of(marks)
        self.puzzle = puzzle
        if not open_search(&self.search, puzzle.board(), symbols):
            raise MemoryError

    def __dealloc__(self):
        close_search(&self.search)

    def find(self, int64_t wanted, Allowance allowance not None):
        """Find up to this many more solutions, and return how many there were."""
        return self.run_alone(wanted, allowance, INT64_MAX)

    def find_for_a_slice(self, Allowance allowance not None):
        """Find more solutions for one slice of the allowance, and return how many there were."""
        return self.run_alone(INT64_MAX, allowance, 1)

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
        cdef SolveResult result = SolveResult.__new__(SolveResult)
        result.found = self.found
        result.is_exhaustive = self.search.is_exhausted
        result.first_symbols = self.first_solution
        result.columns = self.puzzle.columns
        result.puzzle = self.puzzle
        add_stats(&self.search, &result.counted)
        return result

    cdef int64_t run_alone(self, int64_t wanted, Allowance allowance, int64_t slices) except -1:
        cdef int64_t before = self.found
        self.refuse_if_running()
        self.is_running = True
        try:
            self.run(wanted, allowance, slices)
        finally:
            self.is_running = False
        return self.found - before

    cdef int run(self, int64_t wanted, Allowance allowance, int64_t slices) except -1:
        cdef Search* search = &self.search
        cdef int64_t work, stop
        cdef Outcome outcome = PAUSED
        cdef char* first = NULL
        cdef bytes canvas = None
        if self.found == 0:
            canvas = new_canvas(len(self.puzzle.cells))
            first = PyBytes_AsString(canvas)
        while wanted > 0 and slices and not search.is_exhausted and (
                work := allowance.next_slice()):
            slices -= 1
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
                        draw_solution(search, self.puzzle.layout.cells, first)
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
        cdef bytes canvas = new_canvas(len(self.puzzle.cells))
        draw_solution(&self.search, self.puzzle.cells, PyBytes_AsString(canvas))
        return canvas

    cdef int refuse_if_running(self) except -1:
        if self.is_running:
            raise RuntimeError("this search is already running in another thread")
        return 0


cdef void draw_solution(const Search* search, const char* cells, char* canvas) noexcept nogil:
    cdef int cell_count = search.state.cell_count, start
    cdef Word bits
    memcpy(canvas, cells, cell_count)
    for start in range(0, cell_count, 64):
        bits = search.state.certain[start >> 6] & low_bits(min(64, cell_count - start))
        while bits:
            canvas[start + lowest_bit(bits)] = BULB
            bits &= bits - 1


cdef bint is_drawn(const Search* search, const char* canvas) noexcept nogil:
    """Whether a drawn solution is this one. It is enough to look for our bulbs in it."""
    cdef int cell_count = search.state.cell_count, start
    cdef Word bits
    for start in range(0, cell_count, 64):
        bits = search.state.certain[start >> 6] & low_bits(min(64, cell_count - start))
        while bits:
            if canvas[start + lowest_bit(bits)] != BULB:
                return False
            bits &= bits - 1
    return True


cdef void add_stats(const Search* search, Stats* stats) noexcept nogil:
    stats.decisions += search.counters.decisions
    stats.assignments += search.counters.undone + search.state.trail_size
    stats.conflicts += search.counters.conflicts
    stats.learnt_clauses += search.counters.learnt_clauses
    stats.restarts += search.counters.restarts
    stats.flow_checks += search.bound.checks
    stats.flow_conflicts += search.bound.conflicts
    stats.work += search.state.work


cdef bytes new_canvas(Py_ssize_t cells):
    """Uninitialised bytes for a solution. Python shares initialised bytes of length 1."""
    return PyBytes_FromStringAndSize(NULL, cells)
