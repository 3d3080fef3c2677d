"""The local search that both the generator and the templates use to improve a planted puzzle."""

from libc.limits cimport INT_MAX
from libc.stdlib cimport free, malloc

from ..board cimport WALL
from ..deduction.deduction cimport C5, C7, C10
from ..rng cimport Rng, draw, roll
from .judge cimport is_undecided
from .planted_puzzle cimport (BEFORE_CHANGE, BEST_SO_FAR, NUMBERED, SIDES, beside, copy_contents,
                              forget_disturbed, is_open)

cdef enum:
    CHANGE_EFFORT = 50     # what one change costs, beyond its part that grows with the board
    CELLS_PER_BLANK = 500  # a larger board tries several clues at a time
    MILESTONE_COST = 12    # for each of these that solves the whole puzzle, at the least
    MILESTONE_COUNT = 3

cdef Technique MILESTONES[MILESTONE_COUNT]
MILESTONES[:] = [C5, C7, C10]


cdef class Optimiser:
    """Changes a puzzle at random until it has no fault, polishes it, and removes needless clues.

    The techniques up to `hardest` should decide every cell, and those up to `easier` should leave
    at least `depth` cells undecided.
    """

    cdef int attach(self, PlantedPuzzle* puzzle, int most_items, int single_percent,
                    Allowance allowance) except -1:
        self.puzzle, self.single_percent = puzzle, single_percent
        self.judge = Judge(allowance)
        self.judge.attach(puzzle)
        self.items = <int*>malloc(most_items * sizeof(int))
        if self.items == NULL:
            raise MemoryError
        return 0

    def __dealloc__(self):
        free(self.items)

    @property
    def effort(self):
        """The effort spent so far, which is the same on every machine."""
        return self.judge.effort

    @property
    def ladder_runs(self):
        """How often the whole board has gone on the ladder, which is the slow way to judge it."""
        return self.judge.ladder_runs

    cdef bint mend_faults(self, int patience, int64_t end, int change_effort) except -1 nogil:
        """Make changes near the faults, and finish on the best puzzle seen. True if it has none.

        It gives up after `patience` changes without progress, or when the effort reaches `end`.
        """
        cdef Rng* rng = &self.puzzle.rng
        cdef int cell, cost, limit, tries = 0
        cdef int current = self.fault_cost(INT_MAX), best = self.rank(current)
        self.save(BEST_SO_FAR)
        self.list_faults()
        while (current and (self.listed or not self.is_local) and tries < patience
               and self.judge.effort < end):
            tries += 1
            self.judge.effort += CHANGE_EFFORT + change_effort
            self.judge.count_work(CHANGE_EFFORT + change_effort)
            limit = current
            while roll(rng, 2):  # sometimes accept a slightly worse puzzle, to escape a dead end
                limit += UNDECIDED_COST
            # A puzzle that is only too easy may have no cell at fault, so any cell will do.
            cell = (self.items[roll(rng, self.listed)] if self.listed
                    else roll(rng, self.puzzle.cell_count))
            self.save(BEFORE_CHANGE)
            cost = self.fault_cost(limit) if self.change_near(cell) else INT_MAX
            if cost > limit:
                self.restore(BEFORE_CHANGE)
                continue
            current = cost
            self.list_faults()
            if self.rank(cost) < best:
                best, tries = self.rank(cost), 0
                self.save(BEST_SO_FAR)
        self.restore(BEST_SO_FAR)
        return best == 0

    cdef int polish(self, int changes, int limit) except -1 nogil:
        """Keep the changes that look better. `limit` is the present cost, which may not rise."""
        cdef int64_t current = self.ugliness(), changed
        cdef int _change, cell, cost, worst = self.rank(limit)
        for _change in range(changes):
            cell = roll(&self.puzzle.rng, self.puzzle.cell_count)
            if not self.is_ugly(cell):
                continue
            self.judge.count_work(self.puzzle.cell_count)
            self.save(BEFORE_CHANGE)
            changed = self.ugliness() if self.retouch(cell) else current
            cost = self.fault_cost(limit) if changed < current else INT_MAX
            if cost <= limit and self.rank(cost) <= worst:
                current = changed
            else:
                self.restore(BEFORE_CHANGE)
        return 0

    cdef int thin_listed(self, bint is_final) except -1 nogil:
        """Hide the listed clues in random order, and put back those that the techniques need."""
        cdef int index, end, left, batch = 1 + self.puzzle.cell_count // CELLS_PER_BLANK
        # Most clues that stay are needed for uniqueness, which the solver is quicker to see.
        cdef bint asks_solver = is_final or (batch == 1 and not self.undecided
                                             and self.hardest > C7)
        while self.listed:
            end = self.listed
            while self.listed > max(0, end - batch):
                self.show_clue(draw(&self.puzzle.rng, self.items, &self.listed), False)
            self.load_clues()
            if asks_solver and self.judge.count_solutions(self.judge.clues()) == 2:
                for index in range(self.listed, end):
                    self.show_clue(self.items[index], True)
                continue
            left = self.judge.left_by_grade(self.hardest, <Technique>(self.last if is_final else 0))
            if left > self.undecided:
                for index in range(self.listed, end):
                    self.show_clue(self.items[index], self.may_help(self.items[index]))
        return 0

    cdef int ease_cost(self, int limit) except -1 nogil:
        """Have the judge run the easier techniques, and return the cost of being too easy.

        Once above the limit, it may stop counting.
        """
        cdef int cost = 0, index, lacking = 0
        # Of two puzzles that are far too easy, prefer the one that the easiest techniques do worse.
        for index in range(MILESTONE_COUNT if self.depth else 0):
            if MILESTONES[index] < self.easier:
                lacking = max(0, self.depth - self.judge.undecided_after(MILESTONES[index]))
                cost += max(1, MILESTONE_COST // self.depth) * lacking
                if cost + SHALLOW_COST * lacking > limit:
                    return limit + 1
        if lacking and self.judge.is_hasty and self.easier > C10 and not self.opens_hard:
            return cost + SHALLOW_COST * self.depth  # too easy to be worth the larger counts
        self.left_by_easier = self.judge.left_by_all(self.easier)
        self.early_bulbs = self.judge.bulbs_placed() if self.opens_hard else 0
        if self.depth:
            cost += EARLY_COST * self.early_bulbs
        return cost + SHALLOW_COST * max(0, self.depth - self.left_by_easier)

    cdef int fault_cost(self, int limit) except -1 nogil:
        return 0

    cdef void list_faults(self) noexcept nogil:
        pass

    cdef bint change_near(self, int cell) except -1 nogil:
        return False

    cdef bint retouch(self, int cell) noexcept nogil:
        return False

    cdef int64_t ugliness(self) noexcept nogil:
        return 0

    cdef bint is_ugly(self, int cell) noexcept nogil:
        """Whether a cell may be worth retouching."""
        return True

    cdef int rank(self, int cost) noexcept nogil:
        """The number by which the best puzzle is chosen: the lower, the better."""
        return cost

    cdef int load_clues(self) except -1 nogil:
        return self.judge.load()

    cdef void show_clue(self, int clue, bint is_shown) noexcept nogil:
        self.puzzle.now.cells[clue] = NUMBERED if is_shown else WALL

    cdef bint may_help(self, int clue) noexcept nogil:
        """False for a wall whose neighbours were all decided without its number."""
        cdef int side, cell
        for side in range(SIDES):
            cell = beside(self.puzzle, clue, side)
            if is_open(self.puzzle, cell) and is_undecided(self.judge, cell):
                return True
        return False

    cdef void save(self, Checkpoint checkpoint) noexcept nogil:
        copy_contents(self.puzzle, &self.puzzle.saved[<int>checkpoint], &self.puzzle.now)

    cdef void restore(self, Checkpoint checkpoint) noexcept nogil:
        copy_contents(self.puzzle, &self.puzzle.now, &self.puzzle.saved[<int>checkpoint])
        forget_disturbed(self.puzzle)
