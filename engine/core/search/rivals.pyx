"""Looks for a second solution, or "rival", while a puzzle's counts are switched on and off."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..allowance cimport Allowance
from ..bits cimport Word, has_bit, set_bit
from ..board cimport (ABSENT, ACROSS, BULB, CROSS, DOWN, Board, Count, add_cell, build_board,
                      free_board)
from ..compiled cimport CompiledPuzzle
from ..groups cimport list_members
from ..literal cimport holds, opposite, variable_of
from ..memory cimport Arena, reserve, take
from .guide cimport Guide, as_known
from .loop cimport (EXHAUSTED, FOUND, NO_MEMORY, PAUSED, Outcome, Search, assume, close_search,
                    forget, open_search, run_search)
from .propagate cimport apply_count, propagate


@cython.final
@cython.no_gc
cdef class RivalSearch:
    """A search on a board that starts with none of its counts, which are known by their indexes.

    `solution` must complete the marks. What follows from a batch of counts is kept until that
    batch is lifted, so many questions share it. One thread may use it.
    """

    cdef Board board
    cdef Search search
    cdef CompiledPuzzle puzzle
    cdef const Count* counts  # the puzzle's own, all switched on
    cdef list batches
    cdef void* memory
    cdef int* terms     # of the count in question
    cdef Word* varying  # the variables on which a rival has differed since the probe began

    def __cinit__(self, CompiledPuzzle puzzle not None, bytes marks not None,
                  bytes solution not None):
        cdef const char* symbols = puzzle.symbols_of(marks)
        cdef const char* bulbs = puzzle.symbols_of(solution)
        cdef Arena arena = Arena(NULL, 0)
        cdef int index
        self.puzzle, self.batches = puzzle, []
        self.counts = puzzle.board().counts
        if not build_board(&self.board, &puzzle.layout):
            raise MemoryError
        for index in range(self.board.count_count):
            self.switch_off(index)
        if not open_search(&self.search, &self.board, symbols):
            raise MemoryError
        self.place_arrays(&arena)
        if not reserve(&arena):
            raise MemoryError
        self.memory = arena.base
        self.place_arrays(&arena)
        memset(self.varying, 0, self.board.words * sizeof(Word))
        self.learn_solution(bulbs)
        self.settle()

    def __dealloc__(self):
        close_search(&self.search)
        free_board(&self.board)
        free(self.memory)

    def impose(self, list indexes not None):
        """Switch on a batch of counts."""
        cdef int index
        self.batches.append((indexes, self.search.state.trail_size))
        for index in indexes:
            self.board.counts[index].terms = self.count(index).terms
            self.board.counts[index].target = self.count(index).target
            self.require(apply_count(&self.search.state, index))
            self.settle()

    def lift(self):
        """Switch off the last batch."""
        indexes, trail_size = self.batches.pop()
        for index in indexes:
            self.switch_off(index)
        forget(&self.search, trail_size)

    def has_rival(self, int index, int64_t patience, Allowance allowance not None):
        """Whether some solution differs from the known one on what a count adds up.

        None if the allowance runs out, or if that takes more work than `patience`.
        """
        cdef int size = list_members(&self.count(index).terms, self.terms), term
        cdef int64_t stop = self.search.state.work + patience
        cdef Outcome outcome
        for term in self.terms[:size]:
            if (outcome := self.vary(term, stop, allowance)) != EXHAUSTED:
                return True if outcome == FOUND else None
        return False

    def probe(self, int64_t patience, Allowance allowance not None):
        """Prove what can be proved of each beam with little work, for later questions to share."""
        cdef int beam
        memset(self.varying, 0, self.board.words * sizeof(Word))
        for beam in range(self.board.cell_count, self.board.variable_count):
            if not has_bit(self.varying, beam):
                self.vary(beam, self.search.state.work + patience, allowance)

    def proven_marks(self):
        """The marks that every solution is so far known to have."""
        cdef int cell, value
        marks = bytearray(self.puzzle.cells)
        for cell in range(self.board.cell_count):
            if value := self.search.state.values[holds(cell)]:
                marks[cell] = BULB if value > 0 else CROSS
        return bytes(marks)

    cdef Outcome vary(self, int variable, int64_t stop, Allowance allowance) except? PAUSED:
        """Look for a solution in which a variable differs, until the work reaches `stop`."""
        cdef Search* search = &self.search
        cdef Outcome outcome = PAUSED
        cdef int64_t work, before
        if search.state.values[holds(variable)]:
            return EXHAUSTED
        assume(search, opposite(as_known(&search.guide, variable)))
        while (outcome == PAUSED
               and (work := min(allowance.next_slice(), stop - search.state.work)) > 0):
            before = search.state.work
            with nogil:
                outcome = run_search(search, work)
            allowance.spend(search.state.work - before)
        if outcome == NO_MEMORY:
            raise MemoryError
        if outcome == FOUND:
            self.note_rival()
        assume(search, ABSENT)
        self.settle()
        return outcome

    cdef void note_rival(self) noexcept:
        cdef const Guide* guide = &self.search.guide
        cdef int index
        for index in range(guide.difference_count):
            set_bit(self.varying, variable_of(self.search.state.trail[guide.differences[index]]))

    cdef int settle(self) except -1:
        self.require(propagate(&self.search.state, &self.search.clauses))
        self.search.scanned = self.search.state.trail_size  # nothing decided so far differs
        self.search.guide.difference_count = 0
        return 0

    cdef int require(self, bint is_consistent) except -1:
        if not is_consistent or self.search.is_exhausted:
            raise ValueError("that is no solution")
        return 0

    cdef const Count* count(self, int index) except NULL:
        if not 0 <= index < self.board.count_count:
            raise IndexError("there is no such count")
        return &self.counts[index]

    cdef void switch_off(self, int index) noexcept:
        cdef Count* count = &self.board.counts[index]
        count.terms.mask, count.terms.next, count.target = 0, NULL, 0

    cdef void place_arrays(self, Arena* arena) noexcept:
        self.search.guide.known = <Word*>take(arena, self.board.words * sizeof(Word))
        self.terms = <int*>take(arena, self.board.cell_count * sizeof(int))
        self.varying = <Word*>take(arena, self.board.words * sizeof(Word))
        self.search.guide.differences = <int*>take(
            arena, (self.board.variable_count + 1) * sizeof(int))

    cdef void learn_solution(self, const char* bulbs) noexcept:
        cdef Word* known = self.search.guide.known
        cdef int cell
        memset(known, 0, self.board.words * sizeof(Word))
        for cell in range(self.board.cell_count):
            if bulbs[cell] == BULB:
                add_cell(&self.board, known, cell)
                set_bit(known, self.board.cells[cell].beams[ACROSS])
                set_bit(known, self.board.cells[cell].beams[DOWN])
