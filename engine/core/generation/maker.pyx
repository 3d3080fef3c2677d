"""Generates puzzles: places walls, plants a solution, and has the optimiser fit clues to it."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t

from ..allowance cimport Allowance
from ..board cimport BULB, MAX_SIDE
from ..deduction.deduction cimport C7, C14, TECHNIQUE_COUNT, Technique
from ..deduction.position cimport Position
from .changes cimport Symmetries, change_clues, change_puzzle, mend_solution
from .courtyards cimport clear_courtyards, shape_cost, untidiness
from .optimiser cimport UNDECIDED_COST, Optimiser, is_undecided, list_if
from .planted_puzzle cimport (NUMBERED, REGIONAL, PlantedPuzzle, Variant, close_puzzle,
                              count_beside, open_puzzle, record_of, write_clues)
from .walls cimport DOUBLE_MIRROR, NO_SYMMETRY, QUARTER_TURN, Symmetry, lay_pattern, scatter_walls

cdef enum:
    FRUITLESS_CHANGES_PER_CELL = 10  # after so many with no progress, an attempt is given up
    ATTEMPT_EFFORT = 500   # what the caller spends on each attempt
    POLISHING_CHANGES_PER_CELL = 4
    POLISHING_EFFORT = 40_000_000  # the most changes times cells: a large board gets fewer

cdef enum:
    DIGITS = 5
    WORST_DISLIKE = 3


@cython.final
cdef class PuzzleMaker(Optimiser):
    """Makes puzzles of one size and grade. The same arguments always give the same puzzles."""

    cdef PlantedPuzzle planted
    cdef Symmetries symmetries
    cdef int dislikes[DIGITS]  # for each digit, from 0 to WORST_DISLIKE
    cdef bint stays_unique     # whether a change for the sake of depth must leave one solution
    cdef int64_t attempt_end   # the effort at which the present attempt is given up

    def __cinit__(self, int rows, int columns, int variant, int symmetry, int hardest, int easier,
                  int single_percent, uint64_t seed, Allowance allowance):
        if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE and 0 <= variant <= REGIONAL
                and 0 <= symmetry <= DOUBLE_MIRROR and 0 <= easier <= hardest < TECHNIQUE_COUNT
                and (symmetry != QUARTER_TURN or rows == columns)):
            raise ValueError("there are no such puzzles")
        if not open_puzzle(&self.planted, rows, columns, <Variant>variant):
            raise MemoryError
        self.attach(&self.planted, rows * columns, single_percent, allowance)
        self.judge.is_hasty = True  # unlike a template, it has other walls to try
        self.puzzle.rng = seed
        self.symmetries = Symmetries(<Symmetry>symmetry, NO_SYMMETRY)
        self.hardest, self.easier = <Technique>hardest, <Technique>easier

    def __dealloc__(self):
        close_puzzle(&self.planted)

    def attempt(self, int walls, int fewest, int most, int depth, int64_t effort):
        """Scatter about this many walls, and return a puzzle record, or None on failure."""
        self.judge.poll()
        self.attempt_end = self.judge.effort + effort
        self.judge.effort += ATTEMPT_EFFORT + 4 * self.puzzle.cell_count
        with nogil:
            has_walls = scatter_walls(self.puzzle, self.symmetries.walls, walls, fewest, most)
        return self.finished_record(depth) if has_walls else None

    def attempt_pattern(self, bytes pattern not None, int depth, int64_t effort,
                        dislikes, bint has_symmetric_courtyards):
        """The same, from a pattern of `.`, `#`, and `+` for a wall that may be moved.

        It must have the maker's symmetry. `dislikes` says, from 0 to 3, how much to avoid each
        digit.
        """
        if len(pattern) != self.puzzle.cell_count:
            raise ValueError("the pattern does not fit the board")
        for digit in range(DIGITS):
            self.dislikes[digit] = min(max(0, <int>dislikes[digit]), <int>WORST_DISLIKE)
        self.symmetries.solution = (self.symmetries.walls if has_symmetric_courtyards
                                    else NO_SYMMETRY)
        self.judge.poll()
        self.attempt_end = self.judge.effort + effort
        lay_pattern(self.puzzle, pattern)
        return self.finished_record(depth)

    cdef dict finished_record(self, int depth):
        with nogil:
            is_made = self.develop(depth)
            if is_made:
                write_clues(self.puzzle)
        return record_of(&self.puzzle.layout) if is_made else None

    cdef bint develop(self, int depth) except -1 nogil:
        """Make a puzzle of the bare walls. True if it has no fault."""
        cdef int cells = self.puzzle.cell_count
        cdef bint has_numbers = self.puzzle.variant != REGIONAL
        # Removing numbers often gives the depth for free. Courtyards get there sooner by way of
        # ambiguous puzzles, unless each of those costs a search for the larger counts.
        self.stays_unique = self.hardest > C7 if has_numbers else self.easier >= C14
        self.depth = 0 if has_numbers or self.stays_unique else depth
        clear_courtyards(self.puzzle)
        if not (mend_solution(self.puzzle, self.symmetries.solution) and self.improve()):
            return False
        if self.stays_unique and not has_numbers:
            self.depth = depth
            if not self.improve():
                return False
        if self.puzzle.has_pattern:
            self.polish(min(POLISHING_CHANGES_PER_CELL * cells, POLISHING_EFFORT // cells), 0)
        if not has_numbers:
            return True
        self.thin_numbers(False)
        self.depth = depth
        if depth and self.fault_cost(0):
            if not self.improve():
                return False
            self.thin_numbers(False)
        if self.fault_cost(0):
            return False
        if self.last:
            self.thin_numbers(True)
        return True

    cdef bint improve(self) except -1 nogil:
        cdef int cells = self.puzzle.cell_count
        return self.mend_faults(FRUITLESS_CHANGES_PER_CELL * cells, self.attempt_end, cells // 4)

    cdef int thin_numbers(self, bint is_final) except -1 nogil:
        """Blank the numbers that the techniques can do without, the most disliked digits first."""
        cdef int dislike, cell
        for dislike in range(WORST_DISLIKE, -1, -1):
            self.listed = 0
            for cell in range(self.puzzle.cell_count):
                list_if(self, cell, self.planted.now.cells[cell] == NUMBERED
                        and self.dislike_of(cell) == dislike)
            self.thin_listed(is_final)
        return 0

    cdef inline int dislike_of(self, int wall) noexcept nogil:
        return self.dislikes[count_beside(self.puzzle, wall, BULB)]

    cdef int fault_cost(self, int limit) except -1 nogil:
        cdef int cost = 0
        if self.puzzle.variant == REGIONAL:
            cost = shape_cost(self.puzzle, self.single_percent)
        if cost > limit:
            return cost
        write_clues(self.puzzle)
        if (self.depth and self.stays_unique
                and self.judge.is_plainly_ambiguous(&self.puzzle.layout)):
            return INT_MAX
        self.judge.load(self.puzzle, &self.puzzle.layout)
        if self.depth:
            cost += self.ease_cost(limit - cost)
        if cost <= limit:
            cost += UNDECIDED_COST * self.judge.undecided_after(self.hardest)
        return cost

    cdef void list_faults(self) noexcept nogil:
        """The undecided and misshapen cells, or else the hardest part of a puzzle too easy."""
        cdef bint has_shapes = self.planted.variant == REGIONAL
        cdef const Position* position = &self.judge.ladder.position
        cdef int cell, index
        self.listed = 0
        for cell in range(self.planted.cell_count):
            list_if(self, cell,
                    is_undecided(self, cell) or (has_shapes and self.planted.flags[cell]))
        if self.depth and not (self.listed or self.left_by_easier or self.opens_hard):
            for index in range(self.hard_part, position.decided):
                list_if(self, position.trail[index].cell, True)

    cdef bint change_near(self, int cell) noexcept nogil:
        return change_puzzle(self.puzzle, self.symmetries, cell, self.depth > 0)

    cdef bint retouch(self, int cell) noexcept nogil:
        return change_clues(self.puzzle, self.symmetries.solution, cell)

    cdef int64_t ugliness(self) noexcept nogil:
        """Untidy courtyards, or disliked digits."""
        cdef int64_t total = 0
        cdef int cell
        if self.puzzle.variant == REGIONAL:
            return untidiness(self.puzzle)
        for cell in range(self.planted.cell_count):
            if self.planted.now.cells[cell] == NUMBERED:
                total += self.dislike_of(cell)
        return total
