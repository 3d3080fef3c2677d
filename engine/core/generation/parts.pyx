"""Mends a large board one part at a time, so that a change costs the same on a board of any size.

A part is deduced on a patch, from what the techniques last decided round it. That may have rested
on the part itself, so each pass over the faults ends with the ladder on the whole board.
"""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..deduction.deduction cimport C10
from ..memory cimport Arena, reserve, take
from ..rng cimport draw
from .changes cimport change_puzzle
from .courtyards cimport is_misshapen, shape_cost
from .judge cimport is_undecided
from .optimiser cimport UNDECIDED_COST, list_if
from .patch cimport is_undecided_at
from .planted_puzzle cimport BEFORE_PASS, REGIONAL, PlantedPuzzle, box_round, is_open
from .walls cimport NO_SYMMETRY, Orbit, orbit_of

cdef enum:  # the sides of three boxes round a fault
    PATCH_SIDE = 16
    REOPENED_SIDE = 12  # the cells that are deduced anew
    CORE_SIDE = 8

cdef enum:
    FRUITLESS_CHANGES = 80  # in one part
    FRUITLESS_PASSES = 60
    SETBACK = 100     # a pass is kept unless it costs this much, and a quarter, more than the best
    WALL_PASSES = 3   # symmetric walls move in one of so many fruitless passes, as images move too


@cython.final
cdef class PartMender(Optimiser):
    """Rids another optimiser's puzzle of undecided cells and ill-shaped courtyards."""

    def __cinit__(self, Optimiser whole not None):
        cdef Arena arena = Arena(NULL, 0)
        self.attach(whole.puzzle, PATCH_SIDE * PATCH_SIDE, whole.single_percent,
                    whole.judge.allowance)
        self.hardest = min(whole.hardest, C10)
        place_arrays(self, &arena)
        if not reserve(&arena):
            raise MemoryError
        self.memory = arena.base
        place_arrays(self, &arena)

    def __dealloc__(self):
        free(self.memory)

    cdef bint mend_board(self, int64_t effort) except -1 nogil:
        """True if no fault is left. It stops when the passes are fruitless or the effort spent."""
        cdef int best = INT_MAX, stalls = 0, parts = self.puzzle.cell_count, cost
        self.judge.effort = self.judge.ladder_runs = 0
        while True:
            self.is_local = False
            cost = self.fault_cost(INT_MAX)
            stalls, best = 0 if cost < best else stalls + 1, min(best, cost)
            if cost - best > best // 4 + SETBACK:
                self.restore(BEFORE_PASS)
                parts = max(1, parts // 2)
            else:
                self.keep_pass()
                parts *= 2
            if cost == 0 or stalls == FRUITLESS_PASSES or self.judge.effort >= effort:
                return cost == 0
            parts = self.make_pass(parts, stalls % WALL_PASSES == WALL_PASSES - 1, effort)

    cdef void keep_pass(self) noexcept nogil:
        cdef int cell
        self.save(BEFORE_PASS)
        self.site_count = 0
        for cell in range(self.puzzle.cell_count):
            self.was_known[cell] = (0 if is_undecided(self.judge, cell)
                                    else self.puzzle.now.cells[cell])
            self.sites[self.site_count] = cell
            self.site_count += self.is_at_fault(cell, self.was_known[cell] == 0)

    cdef int make_pass(self, int most_parts, bint moves_walls, int64_t end) except -1 nogil:
        """Mend the parts round the faults, in random order. Returns how many, or at least 1."""
        cdef PlantedPuzzle* puzzle = self.puzzle
        cdef bint has_loose_walls = puzzle.has_loose_walls
        cdef int left = self.site_count, parts = 0, cell, index
        cdef Orbit orbit
        memcpy(self.known, self.was_known, puzzle.cell_count)
        memset(self.is_tried, False, puzzle.cell_count)
        moves_walls = has_loose_walls and (moves_walls or self.symmetries.walls == NO_SYMMETRY)
        while left and parts < most_parts:
            cell = draw(&puzzle.rng, self.sites, &left)
            if self.is_tried[cell] or not self.is_at_fault(
                    cell, is_open(puzzle, cell) and self.known[cell] != puzzle.now.cells[cell]):
                continue
            parts += 1
            puzzle.has_loose_walls = moves_walls
            if self.mend_part(cell, CORE_SIDE, end) and moves_walls:
                orbit, puzzle.has_loose_walls = orbit_of(puzzle, self.symmetries.walls, cell), False
                for index in range(1, orbit.size):
                    self.mend_part(orbit.cells[index], REOPENED_SIDE, end)
        puzzle.has_loose_walls = has_loose_walls
        return max(1, parts)

    cdef bint mend_part(self, int centre, int core_side, int64_t end) except -1 nogil:
        """True if it has improved."""
        cdef int columns = self.puzzle.columns, index = 0, row, cell, gain
        self.box, self.is_local = box_round(self.puzzle, centre, PATCH_SIDE), True
        self.core = box_round(self.puzzle, centre, core_side)
        fill_box(self.known, columns, box_round(self.puzzle, centre, REOPENED_SIDE), 0)
        fill_box(self.is_tried, columns, self.core, True)
        gain = self.fault_cost(INT_MAX)
        self.mend_faults(FRUITLESS_CHANGES, end, PATCH_SIDE * PATCH_SIDE // 4)
        gain -= self.fault_cost(INT_MAX)
        for row in range(self.box.top, self.box.bottom):
            for cell in range(row * columns + self.box.left, row * columns + self.box.right):
                self.known[cell] = (0 if is_undecided_at(&self.judge.patch, index)
                                    else self.puzzle.now.cells[cell])
                index += 1
        return gain > 0

    cdef int fault_cost(self, int limit) except -1 nogil:
        cdef int cost = 0
        if self.puzzle.variant == REGIONAL:
            cost = shape_cost(self.puzzle, self.single_percent, &self.shape_limits)
        if cost > limit:
            return cost
        if self.is_local:
            self.judge.load_part(self.box, self.known)
        else:
            self.judge.load()
        return cost + UNDECIDED_COST * self.judge.undecided_after(self.hardest)

    cdef void list_faults(self) noexcept nogil:
        cdef int width = self.box.right - self.box.left, row, column, cell, index
        self.listed = 0
        for row in range(self.core.top, self.core.bottom):
            for column in range(self.core.left, self.core.right):
                cell = row * self.puzzle.columns + column
                index = (row - self.box.top) * width + column - self.box.left
                list_if(self, cell,
                        self.is_at_fault(cell, is_undecided_at(&self.judge.patch, index)))

    cdef inline bint is_at_fault(self, int cell, bint is_left) noexcept nogil:
        return is_left or (self.puzzle.variant == REGIONAL
                           and is_misshapen(self.puzzle, &self.shape_limits, cell))

    cdef bint change_near(self, int cell) except -1 nogil:
        return change_puzzle(self.puzzle, self.symmetries, cell, False)


cdef void place_arrays(PartMender mender, Arena* arena) noexcept:
    cdef size_t cells = mender.puzzle.cell_count
    mender.known = <char*>take(arena, cells)
    mender.was_known = <char*>take(arena, cells)
    mender.is_tried = <char*>take(arena, cells)
    mender.sites = <int*>take(arena, cells * sizeof(int))


cdef void fill_box(char* cells, int columns, Box box, char value) noexcept nogil:
    cdef int row
    for row in range(box.top, box.bottom):
        memset(cells + row * columns + box.left, value, box.right - box.left)
