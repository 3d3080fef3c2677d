"""Solves one easiest step at a time, and shows any step's working on request.

Only where each step was found is kept. To read a step, the position is wound to just before it
and the step is found again, so a solution costs nothing for the steps that nobody reads.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from ..allowance cimport Allowance
from ..bits cimport has_bit, popcount
from ..board cimport ABSENT, ACROSS, BULB, CROSS, DOWN, Board, beam_of
from ..compiled cimport CompiledPuzzle
from ..groups cimport Group, list_members
from ..literal cimport literal_of, says_bulb, variable_of
from .basics cimport ALL_ROUNDS, basic_technique, follow
from .clues cimport WallClue, arrange, clue_at
from .deduction cimport C1, C10, TECHNIQUE_COUNT, W2, Technique, Techniques, is_what_if, only
from .ladder cimport (BROKEN, OUT_OF_WORK, SOLVED, STEPPED, STUCK, WANTS_SOLUTION, Ladder,
                      LadderEnding, find_again, free_ladder, init_ladder, plain_techniques,
                      start_ladder, take_step)
from .position cimport (Conclusion, Position, TrailEntry, count_at, count_of, is_candidate,
                        light_of, put, take_back, take_marks)
from .solution cimport provide_solution

cdef Techniques EVERY_TECHNIQUE = ~(<Techniques>0)

cdef struct LoggedStep:
    Technique technique
    int subject  # for C1, the bulb
    int start    # its part of the trail, which includes the cells that its bulbs light
    int end


@cython.final
cdef class Walkthrough:
    """The steps of one solution, for one thread at a time.

    Subjects are numbered as in position.pxd, and literals as in literal.pxd.
    """

    cdef CompiledPuzzle puzzle
    cdef Ladder ladder
    cdef Techniques allowed
    cdef LadderEnding ending
    cdef Conclusion* history  # the trail as it was solved
    cdef LoggedStep* log
    cdef readonly int step_count
    cdef readonly int broken  # the subject whose rule the steps broke, or ABSENT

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
        self.puzzle = puzzle
        self.history = <Conclusion*>malloc(len(puzzle.cells) * sizeof(Conclusion))
        self.log = <LoggedStep*>malloc(len(puzzle.cells) * sizeof(LoggedStep))
        if self.history == NULL or self.log == NULL:
            raise MemoryError
        if not start_ladder(&self.ladder, puzzle.board()):
            raise MemoryError
        self.ending = OUT_OF_WORK if take_marks(&self.ladder.position, symbols) else BROKEN
        self.log_marks(0)
        self.allowed = plain_techniques() | only(W2) if is_supposing else EVERY_TECHNIQUE
        if wanted is not None:
            self.want(wanted[0], wanted[1])
            is_first_enough = True
        while self.ending == OUT_OF_WORK and (work := allowance.next_slice()):
            before = self.ladder.position.work
            with nogil:
                self.ending = self.walk(before + work, is_first_enough)
            allowance.spend(self.ladder.position.work - before)
            if self.ending == WANTS_SOLUTION:
                self.ending = provide_solution(&self.ladder, puzzle, marks, allowance)
        self.broken = self.ladder.position.broken

    def __dealloc__(self):
        free_ladder(&self.ladder)
        free(self.history)
        free(self.log)

    cdef int want(self, int technique, int literal) except -1:
        if not (<int>C1 < technique < <int>TECHNIQUE_COUNT
                and 0 <= literal < 2 * self.ladder.position.board.cell_count
                and is_candidate(&self.ladder.position, variable_of(literal))):
            raise ValueError("no such technique or candidate")
        self.allowed = only(<Technique>technique)
        self.ladder.deduction.wanted = literal
        return 0

    cdef LadderEnding walk(self, int64_t work_limit, bint is_first_enough) noexcept nogil:
        cdef Position* position = &self.ladder.position
        cdef int start
        cdef LadderEnding ending
        while True:
            start = position.decided
            ending = take_step(&self.ladder, self.allowed, work_limit - position.work)
            if ending != STEPPED:
                return ending
            self.log_step(self.ladder.deduction.technique, self.ladder.deduction.subject, start,
                          position.decided)
            self.log_marks(start)
            if is_first_enough:
                return STEPPED

    cdef void log_step(self, Technique technique, int subject, int start, int end) noexcept nogil:
        self.log[self.step_count] = LoggedStep(technique, subject, start, end)
        self.step_count += 1

    cdef void log_marks(self, int start) noexcept nogil:
        """Copy the newest marks, and make a C1 step of what each bulb among them lights."""
        cdef const Position* position = &self.ladder.position
        cdef TrailEntry entry
        cdef int index
        for index in range(start, position.decided):
            entry = position.trail[index]
            self.history[index] = Conclusion(literal_at(position, index), entry.cause)
            if entry.cause >= ABSENT:
                continue
            if entry.cause != position.trail[index - 1].cause:
                self.log_step(C1, light_of(entry.cause), index, index)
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

    def marks(self, int step):
        cdef const LoggedStep* logged = self.logged(step)
        cdef int index
        return [self.history[index].literal for index in range(logged.start, logged.end)
                if logged.technique == C1 or self.history[index].cause == ABSENT]

    def subject(self, int step):
        """The bulb of a C1 step, or the literal that a what-if supposes."""
        return self.logged(step).subject

    def grounds(self, int step):
        """The subjects that a step observes, and in a counting argument how many are demands.

        C1 and the what-ifs have none of their own.
        """
        cdef const LoggedStep* logged = self.logged(step)
        cdef int index
        if logged.technique == C1 or is_what_if(logged.technique):
            return [], 0
        self.wind_to(step)
        self.ladder.deduction.demand_count = 0
        find_again(&self.ladder, logged.technique, logged.subject)
        return ([self.ladder.deduction.grounds[index]
                 for index in range(self.ladder.deduction.ground_count)],
                self.ladder.deduction.demand_count)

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

    def fact(self, int step, int subject):
        """A subject just before a step: (count, beam axis, bulbs, candidates, all its cells)."""
        cdef const Board* board = self.puzzle.board()
        cdef const int* beams
        cdef list cells
        cdef int cell
        if not 0 <= subject < board.variable_count + board.count_count or (
                subject < board.cell_count and not has_bit(board.open, subject)):
            raise IndexError("no such subject")
        cdef Position* position = self.wind_to(step)
        count = axis = None
        if count_of(position, subject) >= 0:
            count = count_of(position, subject)
            cells = members(position, count_at(position, subject).cells)
        elif subject >= board.cell_count:
            axis = beam_of(board, subject).axis
            cells = members(position, &beam_of(board, subject).cells)
        else:
            beams = board.cells[subject].beams
            cells = members(position, &beam_of(board, beams[<int>ACROSS]).cells)
            cells.remove(subject)
            cells += members(position, &beam_of(board, beams[<int>DOWN]).cells)
            cells.sort()
        return (count, axis, [cell for cell in cells if has_bit(position.bulbs, cell)],
                [cell for cell in cells if is_candidate(position, cell)], cells)

    def failed_cases(self, int step):
        """The arrangements that a C10 step rejects: the bulbs of each, and the subject it ruins."""
        cdef const LoggedStep* logged = self.logged(step)
        cdef list cases = []
        cdef int arrangement, ruined, index
        if logged.technique != C10:
            return cases
        cdef Position* position = self.wind_to(step)
        cdef WallClue clue = clue_at(position, logged.subject)
        for arrangement in range(1 << clue.size):
            if popcount(arrangement) == clue.need:
                ruined = arrange(position, &clue, arrangement)
                take_back(position, logged.start)
                if ruined != ABSENT:
                    cases.append(([clue.cells[index] for index in range(clue.size)
                                   if arrangement >> index & 1], ruined))
        return cases

    def consequences(self, int step):
        """The subject that a what-if breaks, and each (literal, round, technique, cause) before.

        The cause of a lit cell is its bulb.
        """
        cdef const LoggedStep* logged = self.logged(step)
        cdef list found = []
        cdef int index, cause, literal, rounds = 0
        if not is_what_if(logged.technique):
            raise ValueError("not a what-if")
        cdef Position* position = self.wind_to(step)
        put(position, logged.subject, ABSENT)
        follow(position, ALL_ROUNDS)
        try:
            for index in range(logged.start + 1, position.decided):
                rounds += rounds < position.rounds and index == position.round_starts[rounds]
                literal, cause = literal_at(position, index), position.trail[index].cause
                found.append((literal, rounds, <int>basic_technique(position, cause, literal),
                              cause if cause >= 0 else light_of(cause)))
            return position.broken, found
        finally:
            take_back(position, logged.start)

    cdef const LoggedStep* logged(self, int step) except NULL:
        if not 0 <= step < self.step_count:
            raise IndexError("no such step")
        return &self.log[step]

    cdef Position* wind_to(self, int step) except NULL:
        cdef Position* position = &self.ladder.position
        cdef const LoggedStep* logged = self.logged(step)
        if logged.technique == C1:
            raise ValueError("light is cast along with its bulb")
        while position.decided < logged.start:
            put(position, self.history[position.decided].literal, ABSENT)
        take_back(position, logged.start)
        return position


cdef inline int literal_at(const Position* position, int index) noexcept nogil:
    cdef int cell = position.trail[index].cell
    return literal_of(cell, has_bit(position.bulbs, cell))


cdef list members(Position* position, const Group* group):
    cdef int index
    return [position.members[index] for index in range(list_members(group, position.members))]
