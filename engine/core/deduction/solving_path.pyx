"""Solves in rounds, each of which takes every easiest step at once.

No round depends on the order in which the board is read, so the path is the same whichever way up
the board is. A walkthrough, which has to choose among equal steps, is not.
"""

cimport cython
from libc.math cimport log2, sqrt
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..allowance cimport Allowance
from ..bits cimport Word, clear_bit, has_bit, lowest_bit, plane_words, set_bit
from ..board cimport ABSENT, ACROSS, DOWN, Board
from ..compiled cimport CompiledPuzzle
from ..literal cimport literal_of, opposite
from ..memory cimport Arena, clear_between, reserve, take
from .basics cimport ALL_ROUNDS, follow
from .cell_lists cimport as_cells, sort_numbers
from .deduction cimport (C5, C7, C10, C14, C16, R7, W1, W2, W3, Survey, Technique, Techniques,
                         add_to_survey, only, technique_level, up_to)
from .ladder cimport (BROKEN, OUT_OF_WORK, SOLVED, STUCK, WANTS_SOLUTION, Ladder, LadderEnding,
                      free_ladder, init_ladder, start_ladder, survey_steps, undecided_cells)
from .position cimport Position, bookmark, is_candidate, put, take_back, take_marks
from .solution cimport provide_solution
from .walkthrough cimport Walkthrough
from .what_if cimport SHORT_ROUNDS

cdef enum:  # the stages of the look for a round, after the first, which is level 1
    WHAT_IF_STAGE = 7
    LAST_STAGE = 8
    DEEP_WHAT_IF_DEPTH = 12  # what W3, which has no rounds, counts as

cdef int LEVEL_WEIGHT = 3  # of a round, against the level below; see benchmarks/difficulty.py
LEVEL_FACTOR = LEVEL_WEIGHT

# Level 4 has two stages, so that the slower counts are looked for only where they are needed.
cdef Techniques STAGES[LAST_STAGE + 1]
STAGES[:] = [0, 0, up_to(C7) & ~up_to(C5), up_to(R7) & ~up_to(C7), up_to(C10) & ~up_to(R7),
             up_to(C14) & ~up_to(C10), up_to(C16) & ~up_to(C14), 0, only(W3)]

cdef struct LoggedRound:
    int level
    int depth  # the rounds of level 1 steps in each of its what-ifs
    int start  # its part of the trail
    int end


cpdef double effort_of(int level, int undecided, int moves) noexcept:
    """A round's share of the work, as `rate` defines it."""
    cdef int weight = 1, _level
    for _level in range(1, level):
        weight *= LEVEL_WEIGHT
    return weight * (log2(<double>undecided / moves) + sqrt(moves))


@cython.final
cdef class SolvingPath:
    """The rounds from some marks to the solution, if the techniques get there.

    A `guide` is a walkthrough of the same puzzle and marks. It changes no round, but spares the
    searches that it has already made in vain.
    """

    cdef readonly bint is_solved
    cdef CompiledPuzzle puzzle  # keeps the board alive
    cdef Walkthrough guide
    cdef int guide_turns  # how far the guide had got when it had made all the marks on the trail
    cdef Ladder ladder
    cdef void* memory
    cdef Word* lit_beams  # by variable
    cdef Word* harmless   # the cells whose wrong mark is known to break no rule
    cdef Survey survey
    cdef LoggedRound* log
    cdef int round_count
    cdef int logged  # the length of the trail after the last round
    # How far the look for the next round has got, since it can be paused.
    cdef int stage
    cdef int cursor  # the next cell to suppose
    cdef int depth   # of the shortest what-if so far

    def __cinit__(self, CompiledPuzzle puzzle not None, bytes marks not None,
                  Allowance allowance not None, Walkthrough guide=None):
        cdef Arena arena = Arena(NULL, 0)
        init_ladder(&self.ladder)
        if guide is not None and not guide.has_solved(puzzle, marks):
            raise ValueError("the guide has not solved this position")
        self.puzzle, self.guide = puzzle, guide
        self.place_arrays(puzzle.board(), &arena)
        if not reserve(&arena):
            raise MemoryError
        self.memory = arena.base
        self.place_arrays(puzzle.board(), &arena)
        clear_between(self.survey.listed, self.survey.literals)
        self.is_solved = self.solve(marks, allowance)

    def __dealloc__(self):
        free_ladder(&self.ladder)
        free(self.memory)

    cdef void place_arrays(self, const Board* board, Arena* arena) noexcept:
        self.lit_beams = <Word*>take(arena, board.words * sizeof(Word))
        self.survey.listed = <Word*>take(arena, plane_words(2 * board.cell_count) * sizeof(Word))
        self.harmless = <Word*>take(arena, board.words * sizeof(Word))
        self.survey.literals = <int*>take(arena, 2 * board.cell_count * sizeof(int))
        self.log = <LoggedRound*>take(arena, board.cell_count * sizeof(LoggedRound))

    cdef bint solve(self, bytes marks, Allowance allowance) except -1:
        cdef Position* position = &self.ladder.position
        cdef LadderEnding ending = OUT_OF_WORK
        cdef int64_t work, before
        if not start_ladder(&self.ladder, self.puzzle.board()):
            raise MemoryError
        if not take_marks(position, self.puzzle.symbols_of(marks)):
            return False
        self.stage = 1
        self.pass_marks(position.decided)
        if self.guide is not None:
            position.solution, self.ladder.is_unique = self.guide.ladder.position.solution, True
        while ending == OUT_OF_WORK and (work := allowance.next_slice()):
            before = position.work
            with nogil:
                ending = self.take_rounds(before + work)
            allowance.spend(position.work - before)
            if ending == WANTS_SOLUTION:  # the counts ask for it, so the what-ifs have it too
                ending = provide_solution(&self.ladder, self.puzzle, marks, allowance)
                if not self.ladder.is_unique:
                    return False
        return ending == SOLVED

    cdef LadderEnding take_rounds(self, int64_t work_limit) noexcept nogil:
        cdef Position* position = &self.ladder.position
        cdef LadderEnding ending
        while True:
            if self.stage == 1:
                self.take_basic_rounds()
                if position.broken != ABSENT:
                    return BROKEN
                if undecided_cells(&self.ladder) == 0:
                    return SOLVED
                ending = STUCK
            elif self.stage != WHAT_IF_STAGE:
                ending = survey_steps(&self.ladder, STAGES[self.stage] & ~self.fruitless(),
                                      &self.survey, work_limit - position.work)
            else:
                ending = self.survey_what_ifs(work_limit)
            if ending != STUCK:
                return ending
            if self.survey.size:
                self.take_surveyed_round()
                self.stage = 1
            elif self.stage < LAST_STAGE:
                self.stage += 1
            else:
                return STUCK

    cdef Techniques fruitless(self) noexcept nogil:
        """Those that the guide passed over, if it has been in this very position."""
        if self.guide is None or self.guide_turns != self.ladder.position.decided:
            return 0
        return only(self.guide.technique_at(self.guide_turns)) - 1

    cdef void take_basic_rounds(self) noexcept nogil:
        cdef Position* position = &self.ladder.position
        cdef int index
        follow(position, ALL_ROUNDS)
        position.round_starts[position.rounds] = position.decided
        for index in range(position.rounds):
            self.log_round(1, 0, position.round_starts[index + 1])

    cdef void take_surveyed_round(self) noexcept nogil:
        cdef Position* position = &self.ladder.position
        cdef int index
        for index in range(self.survey.size):
            put(position, self.survey.literals[index], ABSENT)
        self.empty_survey()
        self.cursor = 0
        if self.stage < WHAT_IF_STAGE:
            self.log_round(technique_level(<Technique>lowest_bit(STAGES[self.stage])), 0,
                           position.decided)
        elif self.stage == LAST_STAGE:
            self.log_round(technique_level(W3), DEEP_WHAT_IF_DEPTH, position.decided)
        else:
            self.log_round(technique_level(W1 if self.depth <= SHORT_ROUNDS else W2), self.depth,
                           position.decided)

    cdef void log_round(self, int level, int depth, int end) noexcept nogil:
        self.log[self.round_count] = LoggedRound(level, depth, self.logged, end)
        self.round_count += 1
        self.pass_marks(end)

    cdef void pass_marks(self, int end) noexcept nogil:
        """Move `logged` on to here."""
        cdef int index
        if self.guide is not None:
            for index in range(self.logged, end):
                self.guide_turns = max(self.guide_turns,
                                       self.guide.turns[self.ladder.position.trail[index].cell] + 1)
        self.logged = end

    cdef void empty_survey(self) noexcept nogil:
        while self.survey.size:
            self.survey.size -= 1
            clear_bit(self.survey.listed, self.survey.literals[self.survey.size])

    cdef LadderEnding survey_what_ifs(self, int64_t work_limit) noexcept nogil:
        """Survey the what-ifs that break a rule in the fewest rounds. STUCK when all are tried."""
        cdef Position* position = &self.ladder.position
        if self.cursor == 0:
            self.depth = ALL_ROUNDS
            clear_between(self.harmless, self.survey.literals)
            bookmark(position)
            position.work += position.board.words
        while self.cursor < position.board.cell_count:
            if is_candidate(position, self.cursor) and not has_bit(self.harmless, self.cursor):
                if position.work >= work_limit:
                    return OUT_OF_WORK
                self.suppose(literal_of(self.cursor, not has_bit(position.solution, self.cursor)))
            self.cursor += 1
        return STUCK

    cdef void suppose(self, int literal) noexcept nogil:
        cdef Position* position = &self.ladder.position
        cdef int start = position.decided, index, cell
        put(position, literal, ABSENT)
        if follow(position, self.depth):
            # What follows from a harmless supposition is harmless too.
            for index in range(start, position.decided):
                cell = position.trail[index].cell
                if has_bit(position.bulbs, cell) != has_bit(position.solution, cell):
                    set_bit(self.harmless, cell)
        elif position.broken != ABSENT:
            if position.rounds < self.depth:
                self.depth = position.rounds
                self.empty_survey()
            add_to_survey(&self.survey, opposite(literal))
        take_back(position, start)

    def effort(self):
        """The highest level among the rounds, and the sum of their efforts."""
        cdef int open_cells = self.ladder.position.open_cells, level = 1, number
        cdef LoggedRound* logged
        cdef double total = 0
        memset(self.lit_beams, 0, self.ladder.position.board.words * sizeof(Word))
        for number in range(self.round_count):
            logged = &self.log[number]
            level = max(level, logged.level)
            total += effort_of(logged.level, open_cells - logged.start, self.part_cells(logged))
        return level, total

    def rounds(self):
        """Each round's level, depth and undecided cells; the cells marked; the cells only lit."""
        cdef const Position* position = &self.ladder.position
        cdef int* cells = position.members
        cdef const LoggedRound* logged
        cdef list rounds = []
        cdef int columns = position.board.columns, number, marked, lit
        memset(self.lit_beams, 0, position.board.words * sizeof(Word))
        for number in range(self.round_count):
            logged = &self.log[number]
            marked = self.part_cells(logged)
            lit = logged.end - logged.start - marked
            sort_numbers(cells, marked)
            sort_numbers(cells + marked, lit)
            rounds.append((logged.level, logged.depth, position.open_cells - logged.start,
                           as_cells(cells, marked, columns),
                           as_cells(cells + marked, lit, columns)))
        return rounds

    cdef int part_cells(self, const LoggedRound* logged) noexcept:
        """List a round's cells in position.members, the marked before the lit; count the marked.

        A cell may be both crossed and lit in one round. Whichever came first, it is lit.
        """
        cdef Position* position = &self.ladder.position
        cdef const int* beams
        cdef int marked = 0, last = logged.end - logged.start - 1, index, cell
        cdef bint is_only_lit
        for index in range(logged.start, logged.end):
            cell = position.trail[index].cell
            if has_bit(position.bulbs, cell):
                set_bit(self.lit_beams, position.board.cells[cell].beams[<int>ACROSS])
                set_bit(self.lit_beams, position.board.cells[cell].beams[<int>DOWN])
        for index in range(logged.start, logged.end):
            cell = position.trail[index].cell
            beams = position.board.cells[cell].beams
            is_only_lit = (not has_bit(position.bulbs, cell)) & (
                has_bit(self.lit_beams, beams[<int>ACROSS])
                | has_bit(self.lit_beams, beams[<int>DOWN]))
            position.members[last if is_only_lit else marked] = cell
            marked += not is_only_lit
            last -= is_only_lit
        return marked
