"""Solves one easiest step at a time, and keeps a log from which step_reader.pyx reads any step."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy

from ..allowance cimport Allowance
from ..board cimport ABSENT, BULB, CROSS, MAX_SIDE
from ..literal cimport says_bulb, variable_of
from .cell_lists cimport new_numbers, sort_numbers
from .deduction cimport C1, TECHNIQUE_COUNT, W2, Deduction, is_what_if, only
from .ladder cimport (BROKEN, OUT_OF_WORK, SOLVED, STEPPED, STUCK, WANTS_SOLUTION, free_ladder,
                      init_ladder, larger_counts, plain_techniques, start_ladder, take_step)
from .position cimport TrailEntry, is_candidate, light_of, literal_at, put, take_back, take_marks
from .solution cimport provide_solution

cdef Techniques EVERY_TECHNIQUE = ~(<Techniques>0)


@cython.final
cdef class Walkthrough:
    """The steps of one solution, for one thread at a time.

    Subjects are numbered as in position.pxd, and literals as in literal.pxd.
    """

    def __cinit__(self, CompiledPuzzle puzzle not None, bytes marks not None,
                  Allowance allowance not None, bint is_first_enough=False, tuple wanted=None,
                  bint is_supposing=False):
        """Solve from these marks; if the first is enough, only up to the first step beyond C1.

        With a `wanted` technique and literal, it takes only a step of the one that concludes the
        other. That technique must be the easiest that has a step. If the marks hold a
        supposition, it takes only the steps that W3 does.
        """
        init_ladder(&self.ladder)
        cdef const char* symbols = puzzle.symbols_of(marks)
        cdef int64_t work, before
        cdef Py_ssize_t cell
        self.puzzle, self.first_marks = puzzle, marks
        self.history = <Conclusion*>malloc(len(puzzle.cells) * sizeof(Conclusion))
        self.log = <LoggedStep*>malloc(len(puzzle.cells) * sizeof(LoggedStep))
        self.turns = new_numbers(len(puzzle.cells))
        if self.history == NULL or self.log == NULL:
            raise MemoryError
        for cell in range(len(puzzle.cells)):
            self.turns[cell] = INT_MAX
        if not start_ladder(&self.ladder, puzzle.board()):
            raise MemoryError
        self.ending = OUT_OF_WORK if take_marks(&self.ladder.position, symbols) else BROKEN
        self.log_marks(0)
        self.allowed = plain_techniques() | only(W2) if is_supposing else EVERY_TECHNIQUE
        if wanted is not None:
            self.want(wanted[0], wanted[1])
            is_first_enough = True
        while self.ending == OUT_OF_WORK and (work := allowance.next_slice()):
            self.make_room()
            before = self.ladder.position.work
            with nogil:
                self.ending = self.walk(before + work, is_first_enough)
            allowance.spend(self.ladder.position.work - before)
            if self.ending == WANTS_SOLUTION:
                self.ending = provide_solution(&self.ladder, puzzle, marks, allowance)
        self.broken, self.work = self.ladder.position.broken, self.ladder.position.work

    def __dealloc__(self):
        free_ladder(&self.ladder)
        free(self.history)
        free(self.turns)
        free(self.log)
        free(self.grounds)

    cdef int want(self, int technique, int literal) except -1:
        if not (<int>C1 < technique < <int>TECHNIQUE_COUNT
                and 0 <= literal < 2 * self.ladder.position.board.cell_count
                and is_candidate(&self.ladder.position, variable_of(literal))):
            raise ValueError("no such technique or candidate")
        self.allowed = only(<Technique>technique)
        self.ladder.deduction.wanted = literal
        return 0

    cdef int make_room(self) except -1:
        """See that the grounds of one more step will fit."""
        if self.ground_count + MAX_SIDE <= self.ground_room:
            return 0
        cdef int room = 2 * (self.ground_room + MAX_SIDE)
        cdef int* grounds = <int*>realloc(self.grounds, room * sizeof(int))
        if grounds == NULL:
            raise MemoryError
        self.grounds, self.ground_room = grounds, room
        return 0

    cdef LadderEnding walk(self, int64_t work_limit, bint is_first_enough) noexcept nogil:
        cdef Position* position = &self.ladder.position
        cdef int start
        cdef LadderEnding ending
        while self.ground_count + MAX_SIDE <= self.ground_room:
            start = position.decided
            ending = take_step(&self.ladder, self.allowed, work_limit - position.work)
            if ending != STEPPED:
                return ending
            self.log_step(start)
            self.log_marks(start)
            if is_first_enough:
                return STEPPED
        return OUT_OF_WORK

    cdef void log_step(self, int start) noexcept nogil:
        cdef const Deduction* step = &self.ladder.deduction
        cdef int size = 0 if is_what_if(step.technique) else step.ground_count
        self.log[self.step_count] = LoggedStep(
            step.technique, step.subject, start, self.ladder.position.decided, self.ground_count,
            size, step.demand_count if larger_counts() & only(step.technique) else 0)
        self.step_count += 1
        memcpy(self.grounds + self.ground_count, step.grounds, size * sizeof(int))
        self.ground_count += size

    cdef void log_marks(self, int start) noexcept nogil:
        """Copy the newest marks, and make a C1 step of what each bulb among them lights."""
        cdef const Position* position = &self.ladder.position
        cdef TrailEntry entry
        cdef int index
        for index in range(start, position.decided):
            entry = position.trail[index]
            self.history[index] = Conclusion(literal_at(position, index), entry.cause)
            self.turns[entry.cell] = index
            if entry.cause >= ABSENT:
                continue
            if entry.cause != position.trail[index - 1].cause:
                self.log[self.step_count] = LoggedStep(C1, light_of(entry.cause), index, index,
                                                       0, 0, 0)
                self.step_count += 1
            self.log[self.step_count - 1].end += 1

    @property
    def is_solved(self):
        return self.ending == SOLVED

    @property
    def is_stuck(self):
        return self.ending == STUCK

    @property
    def is_broken(self):
        return self.ending == BROKEN

    @property
    def hardest(self):
        return <int>self.ladder.hardest

    def technique(self, int step):
        return <int>self.logged(step).technique

    cpdef tuple marks(self, int step, tuple names):
        """What a step concludes, in reading order: (row, column, the name of a cross or a bulb)."""
        cdef const LoggedStep* logged = self.logged(step)
        cdef int size = 0, columns = self.puzzle.columns, index
        cross, bulb = names
        cdef int* literals = new_numbers(logged.end - logged.start)
        for index in range(logged.start, logged.end):
            literals[size] = self.history[index].literal
            size += logged.technique == C1 or self.history[index].cause == ABSENT
        sort_numbers(literals, size)
        try:
            return tuple([(variable_of(literals[index]) // columns,
                           variable_of(literals[index]) % columns,
                           bulb if says_bulb(literals[index]) else cross) for index in range(size)])
        finally:
            free(literals)

    def symbols_before(self, int step):
        """The board just before a step, with only the crosses that are not in a bulb's light."""
        cdef const LoggedStep* logged = self.logged(step)
        cdef bytearray symbols = bytearray(self.puzzle.cells)
        cdef Conclusion mark
        cdef int index
        for index in range(logged.start):
            mark = self.history[index]
            if mark.cause >= ABSENT:
                symbols[variable_of(mark.literal)] = BULB if says_bulb(mark.literal) else CROSS
        return bytes(symbols)

    cdef bint has_solved(self, CompiledPuzzle puzzle, bytes marks) except -1:
        """Whether it went from these marks to the end, with every technique to choose from."""
        return (self.ending == SOLVED and self.allowed == EVERY_TECHNIQUE
                and self.puzzle is puzzle and self.first_marks == marks)

    cdef Technique technique_at(self, int turn) noexcept nogil:
        """That of the step which starts at this place in the history, or C1 if none does."""
        cdef int low = 0, high = self.step_count, middle
        while low < high:
            middle = (low + high) // 2
            if self.log[middle].start < turn:
                low = middle + 1
            else:
                high = middle
        if low == self.step_count or self.log[low].start != turn:
            return C1
        return self.log[low].technique

    cdef const LoggedStep* logged(self, int step) except NULL:
        if not 0 <= step < self.step_count:
            raise IndexError("no such step")
        return &self.log[step]

    cdef Position* wind_to(self, int step) except NULL:
        """The position just before a step other than C1."""
        cdef Position* position = &self.ladder.position
        cdef const LoggedStep* logged = self.logged(step)
        while position.decided < logged.start:
            put(position, self.history[position.decided].literal, ABSENT)
        take_back(position, logged.start)
        return position
