"""Generates puzzles: places walls, plants a solution, and has the optimiser fit clues to it."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t

from ..allowance cimport Allowance
from ..board cimport BULB, MAX_SIDE
from ..deduction.deduction cimport C5, C7, C10, C14, TECHNIQUE_COUNT, W1, Technique
from .cell_sets cimport MOST_CELLS
from .changes cimport Symmetries, change_clues, change_puzzle, mend_solution
from .courtyards cimport clear_courtyards, is_misshapen, shape_cost, untidiness
from .judge cimport is_undecided
from .numbering cimport DIGITS, WORST_DISLIKE, renumber, thin_by_solver
from .optimiser cimport UNDECIDED_COST, Optimiser, list_if
from .parts cimport PartMender
from .planted_puzzle cimport (AKAGRAM, BEST_SO_FAR, CLASSIC, NUMBERED, REGIONAL, PlantedPuzzle,
                              Variant, box_round, cell_near, close_puzzle, count_beside,
                              open_puzzle, record_of, whole_board, write_clues)
from .walls cimport DOUBLE_MIRROR, NO_SYMMETRY, QUARTER_TURN, Symmetry, lay_pattern, scatter_walls

cdef enum:
    ATTEMPT_EFFORT = 500   # what the caller spends on each attempt
    DIGIT_POLISHING = 16   # tries for each cell, of which only those at a disliked digit count
    BORDER_POLISHING = 4
    POLISHING_EFFORT = 10_000_000  # the most cells polished times cells: a large board gets fewer
    RENUMBERED_SIDE = 9
    MINIMAL_CELLS = 500    # on fewer, every number must be needed
    LARGE_CELLS = 1024     # on more, a brief search seldom tells whether a puzzle is unique


@cython.final
cdef class PuzzleMaker(Optimiser):
    """Makes puzzles of one size and grade. The same arguments always give the same puzzles."""

    cdef PlantedPuzzle planted
    cdef Symmetries symmetries
    cdef PartMender mender     # for a board that is too large for a patch; otherwise None
    cdef bint renumbers        # whether it does so by choosing the numbers near it afresh
    cdef bint is_deduced       # whether the last fault_cost ran the hardest techniques
    cdef int dislikes[DIGITS]  # for each digit, from 0 to WORST_DISLIKE
    cdef bint stays_unique     # whether a change for the sake of depth must leave one solution
    cdef public int patience   # the changes for each cell with no progress that end an attempt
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
        self.puzzle.rng, self.patience = seed, 10
        self.symmetries = Symmetries(<Symmetry>symmetry, NO_SYMMETRY)
        self.hardest, self.easier = <Technique>hardest, <Technique>easier
        if variant != AKAGRAM and rows * columns <= MOST_CELLS:
            self.judge.has_patch = True
        elif variant != AKAGRAM and (hardest == C5 or hardest == C7 or hardest == C10
                                     or hardest > C10 and variant == CLASSIC):
            self.mender = PartMender(self)

    def __dealloc__(self):
        close_puzzle(&self.planted)

    def keep_to_ladder(self):
        """Do without the patch on a small board. Up to hard, that only makes it slower."""
        self.judge.has_patch = False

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
        self.renumbers = has_numbers and self.hardest > C10 and cells <= LARGE_CELLS
        self.depth = 0 if has_numbers or self.stays_unique else depth
        clear_courtyards(self.puzzle)
        if not (mend_solution(self.puzzle, self.symmetries.solution) and self.mend_in_parts()
                and self.improve()):
            return False
        if self.stays_unique and not has_numbers:
            self.depth = depth
            if not self.improve():
                return False
        if self.puzzle.has_pattern:
            self.polish((DIGIT_POLISHING if has_numbers else BORDER_POLISHING)
                        * min(cells, POLISHING_EFFORT // cells), 0)
        if not has_numbers:
            return True
        # The solver may thin a puzzle beyond the techniques, which on a small board is soon mended.
        if self.renumbers or self.hardest > C7 and cells <= MOST_CELLS:
            renumber(self.judge, self.dislikes, whole_board(self.puzzle))
        else:
            self.thin_numbers(False)
        self.depth = depth
        cdef bint has_faults = depth and self.fault_cost(0)
        if has_faults and not self.improve():
            return False
        if has_faults or self.renumbers or self.last:
            self.finish_thinning()
        return True

    cdef bint mend_in_parts(self) except -1 nogil:
        """False if that fails on so large a pattern that a looser one is the quicker way."""
        if self.mender is None:
            return True
        self.mender.symmetries = self.symmetries
        cdef bint is_mended = self.mender.mend_board(self.attempt_end - self.judge.effort)
        self.judge.effort += self.mender.judge.effort
        self.judge.ladder_runs += self.mender.judge.ladder_runs
        return is_mended or not self.puzzle.has_pattern or self.puzzle.cell_count <= LARGE_CELLS

    cdef bint improve(self) except -1 nogil:
        cdef int cells = self.puzzle.cell_count
        return self.mend_faults(self.patience * cells, self.attempt_end, cells // 4)

    cdef int finish_thinning(self) except -1 nogil:
        """Leave only the numbers that the techniques need, often no more than uniqueness."""
        cdef bint is_sure = True
        if self.renumbers:
            self.save(BEST_SO_FAR)
            write_clues(self.puzzle)
            self.judge.load()
            if (thin_by_solver(self.judge, self.dislikes, whole_board(self.puzzle), &is_sure)
                    and self.judge.left_by_grade(self.hardest, <Technique>self.last)):
                self.restore(BEST_SO_FAR)
            elif is_sure or self.puzzle.cell_count >= MINIMAL_CELLS:
                return 0
        return self.thin_numbers(self.last)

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
        cdef int cost = 0, solutions = 0
        if self.puzzle.variant == REGIONAL:
            cost = shape_cost(self.puzzle, self.single_percent, &self.shape_limits)
        if cost > limit:
            return cost
        if self.depth and self.stays_unique:
            solutions = 1 if self.renumbers else self.judge.count_solutions(self.judge.clues())
        if solutions == 2:
            return INT_MAX
        self.judge.load()
        if self.depth:
            cost += self.ease_cost(limit - cost)
        # What-ifs solve nearly any unique puzzle, so they can wait until it has no other fault.
        self.is_deduced = cost <= limit and not (cost and solutions == 1 and self.hardest >= W1)
        if self.is_deduced:
            cost += UNDECIDED_COST * self.judge.undecided_after(self.hardest)
        return cost

    cdef void list_faults(self) noexcept nogil:
        """The undecided and misshapen cells."""
        cdef bint has_shapes = self.planted.variant == REGIONAL
        cdef bint has_undecided = self.is_deduced and self.judge.left
        cdef int cell
        self.listed = 0
        for cell in range(self.planted.cell_count if has_undecided or has_shapes else 0):
            list_if(self, cell, has_undecided and is_undecided(self.judge, cell)
                    or has_shapes and is_misshapen(self.puzzle, &self.shape_limits, cell))

    cdef bint change_near(self, int cell) except -1 nogil:
        if not (self.depth and self.renumbers):
            return change_puzzle(self.puzzle, self.symmetries, cell, self.depth > 0)
        return (change_puzzle(self.puzzle, self.symmetries, cell, False)
                and renumber(self.judge, self.dislikes,
                             box_round(self.puzzle, cell, RENUMBERED_SIDE)))

    cdef bint is_ugly(self, int cell) noexcept nogil:
        return (self.puzzle.variant == REGIONAL
                or self.planted.now.cells[cell] == NUMBERED and self.dislike_of(cell))

    cdef bint retouch(self, int cell) noexcept nogil:
        """Move a border, or a bulb near a disliked digit."""
        if self.puzzle.variant != REGIONAL:
            cell = cell_near(self.puzzle, cell, 1)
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
