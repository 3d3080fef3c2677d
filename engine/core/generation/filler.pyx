"""Improves a planted template until the techniques solve it, then thins its numbers."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from ..allowance cimport Allowance
from ..board cimport WALL_COUNT
from ..deduction.deduction cimport C5, TECHNIQUE_COUNT, Technique
from .blanks cimport Blank, Blanks, is_at_fault
from .courtyards cimport is_misshapen, shape_cost, untidiness
from .judge cimport is_undecided
from .optimiser cimport UNDECIDED_COST, Optimiser, list_if
from .planted_puzzle cimport Checkpoint, PlantedPuzzle, copy_contents
from .planted_template cimport PlantedTemplate

cdef enum:  # the costs of faults that only a template has
    BARRED_COST = 24    # walls that must show their numbers, but need a digit that is not allowed
    TOO_EASY = 1 << 27  # these two count only in rank
    UNSOLVED = 1 << 28


@cython.final
cdef class TemplateFiller(Optimiser):
    """Looks for bulbs and clues with which the techniques solve a template.

    The techniques start from the marks in `given`. A clue is known by the index of its blank.
    """

    cdef PlantedTemplate planted
    cdef PlantedPuzzle* courtyards
    cdef Blanks* blanks
    cdef bytes given
    cdef public bint minds_shapes  # whether ill-shaped courtyards count as faults
    cdef readonly int barred  # as of the last fault_cost

    def __cinit__(self, PlantedTemplate planted not None, bytes given not None, int single_percent,
                  Allowance allowance not None):
        self.planted, self.courtyards, self.blanks = planted, &planted.courtyards, &planted.blanks
        self.attach(&planted.puzzle, planted.puzzle.cell_count + self.blanks.count, single_percent,
                    allowance)
        self.given, self.judge.layout = given, &self.blanks.layout
        if given != planted.template.cells:
            self.judge.marks = planted.template.symbols_of(given)
        self.hardest = self.easier = C5

    def improve(self, int hardest, int easier, int depth, int patience, int64_t effort):
        """Mend faults until none is left, the patience runs out, or this effort is spent."""
        cdef int change_effort = self.puzzle.cell_count // (1 if self.planted.needs_fitting else 4)
        if not 0 <= easier <= hardest < TECHNIQUE_COUNT:
            raise ValueError("there are no such techniques")
        self.hardest, self.easier, self.depth = <Technique>hardest, <Technique>easier, depth
        self.judge.poll()
        with nogil:
            self.mend_faults(patience, self.judge.effort + effort, change_effort)
            self.fault_cost(INT_MAX)

    def thin(self, bint is_final=False):
        """Remove the clues that the techniques of the last `improve` do not need.

        The final thinning, of a solved template, goes by all the techniques of its grade.
        """
        cdef int index
        with nogil:
            self.planted.fill()
            self.listed = 0
            for index in range(self.blanks.count):
                if not self.blanks.items[index].is_required:
                    self.blanks.is_chosen[index] &= not self.blanks.is_barred[index]
                    list_if(self, index, self.blanks.is_chosen[index])
            self.thin_listed(is_final)
            if is_final:
                self.planted.fill()
            else:
                self.fault_cost(INT_MAX)

    def tidy(self, int changes):
        """Try moving borders of the new courtyards, and keep what neatens them at no cost."""
        if self.planted.lays_courtyards:
            with nogil:
                self.polish(changes, self.fault_cost(INT_MAX))
                self.fault_cost(INT_MAX)

    cdef int fault_cost(self, int limit) except -1 nogil:
        self.barred = self.planted.fill()
        cdef int cost = BARRED_COST * self.barred
        if self.has_shapes():
            cost += shape_cost(self.courtyards, self.single_percent, &self.shape_limits)
        if cost > limit:
            return cost
        self.judge.load()
        cost += self.ease_cost(limit - cost)
        self.undecided = self.left_by_easier
        if cost <= limit and self.undecided and self.hardest > self.easier:
            self.undecided = self.judge.undecided_after(self.hardest)
        return cost + UNDECIDED_COST * self.undecided

    cdef int rank(self, int cost) noexcept nogil:
        """A solvable puzzle beats any other, and then one of the right grade beats an easier."""
        cdef bint is_too_easy = self.depth > 0 and self.left_by_easier == 0
        return cost + UNSOLVED * (self.undecided + self.barred > 0) + TOO_EASY * is_too_easy

    cdef inline bint has_shapes(self) noexcept nogil:
        return self.minds_shapes and self.planted.lays_courtyards

    cdef void list_faults(self) noexcept nogil:
        cdef int cell
        self.listed = 0
        for cell in range(self.puzzle.cell_count):
            list_if(self, cell, is_undecided(self.judge, cell)
                    or self.has_shapes() and is_misshapen(self.courtyards, &self.shape_limits, cell)
                    or is_at_fault(self.blanks, self.blanks.at_wall[cell]))

    cdef bint change_near(self, int cell) except -1 nogil:
        return self.planted.change_near(cell, self.depth > 0)

    cdef bint retouch(self, int cell) noexcept nogil:
        return self.planted.move_border(cell)

    cdef int64_t ugliness(self) noexcept nogil:
        return untidiness(self.courtyards)

    cdef int load_clues(self) except -1 nogil:
        self.planted.fill()
        return self.judge.load()

    cdef void show_clue(self, int clue, bint is_shown) noexcept nogil:
        self.blanks.is_chosen[clue] = is_shown

    cdef bint may_help(self, int clue) noexcept nogil:
        cdef const Blank* blank = &self.blanks.items[clue]
        cdef int member
        for member in range(blank.size):
            if blank.kind != WALL_COUNT or Optimiser.may_help(self, blank.places[member]):
                return True
        return False

    cdef void save(self, Checkpoint checkpoint) noexcept nogil:
        cdef PlantedPuzzle* courtyards = self.courtyards
        Optimiser.save(self, checkpoint)
        memcpy(self.blanks.was_chosen[<int>checkpoint], self.blanks.is_chosen, self.blanks.count)
        if self.planted.lays_courtyards:
            copy_contents(courtyards, &courtyards.saved[<int>checkpoint], &courtyards.now)

    cdef void restore(self, Checkpoint checkpoint) noexcept nogil:
        cdef PlantedPuzzle* courtyards = self.courtyards
        Optimiser.restore(self, checkpoint)
        memcpy(self.blanks.is_chosen, self.blanks.was_chosen[<int>checkpoint], self.blanks.count)
        if self.planted.lays_courtyards:
            copy_contents(courtyards, &courtyards.now, &courtyards.saved[<int>checkpoint])
