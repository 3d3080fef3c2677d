"""A template with a planted solution, and the small random changes that leave its walls alone."""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..board cimport ABSENT, BULB, OPEN, REGION_COUNT, WALL, WALL_COUNT, CountKind, Layout
from ..deduction.ladder cimport free_ladder, init_ladder
from ..rng cimport roll
from .blanks cimport LARGEST_BLANK, Blank, fill_blanks, open_blanks
from .courtyards cimport give_away_cell, clear_courtyards, mend_courtyards
from .fitting cimport fit_bulbs, start_fitter
from .planted_puzzle cimport (AKAGRAM, CLASSIC, NUMBERED, REGIONAL, SIDES, beside, cell_near,
                              close_puzzle, disturb, disturb_all, forget_disturbed, is_open,
                              open_puzzle, record_of)
from .planting cimport force_bulb, plant_bulbs

cdef enum:  # out of a hundred changes
    BORDER_PERCENT = 60    # where courtyards are laid out, and taken first
    BEAM_END_PERCENT = 33  # change a wall at the end of the cell's beam, whose number affects it


@cython.final
cdef class PlantedTemplate:
    """A solution of a template, with the blanks that are filled in and any new courtyards.

    `agreed` has marks that hold in every solution. Each of the `blanks` is a kind of count, its
    places, and whether it is required. `digits` has a bit for each that a wall may be given.
    Call `plant` before anything else.
    """

    def __cinit__(self, CompiledPuzzle template not None, bytes agreed not None,
                  list blanks not None, int digits, bint lays_courtyards, uint64_t seed):
        cdef int rows = template.rows, columns = template.columns
        cdef bint is_classic = not lays_courtyards
        init_ladder(&self.fitter.ladder)
        for blank in blanks:
            is_classic &= blank[0] == WALL_COUNT
        # The variant only tells the judge what the techniques cost.
        if not (open_puzzle(&self.puzzle, rows, columns, CLASSIC if is_classic else AKAGRAM)
                and open_puzzle(&self.courtyards, rows, columns, REGIONAL)
                and open_blanks(&self.blanks, &template.layout, len(blanks))
                and start_fitter(&self.fitter, template.board(), template.symbols_of(agreed))):
            raise MemoryError
        self.template = template
        self.lays_courtyards = lays_courtyards
        self.needs_fitting = template.board().count_count > 0 or agreed != template.cells
        self.puzzle.rng, self.courtyards.rng = seed, ~seed
        self.courtyards.has_pattern = True  # which asks for shapely courtyards
        self.blanks.digits = digits
        for index, (kind, places, is_required) in enumerate(blanks):
            self.add_blank(index, kind, places, is_required)

    def __dealloc__(self):
        close_puzzle(&self.puzzle)
        close_puzzle(&self.courtyards)
        free_ladder(&self.fitter.ladder)
        free(self.blanks.memory)

    cdef int add_blank(self, int index, int kind, places, bint is_required) except -1:
        cdef const Layout* layout = &self.template.layout
        cdef Blank* blank = &self.blanks.items[index]
        cdef int place, regions = 0 if layout.region_of == NULL else layout.region_count
        ends = (self.puzzle.cell_count, layout.rows, layout.columns, regions)
        if not (0 <= kind <= REGION_COUNT and 0 < len(places) <= LARGEST_BLANK
                and 0 <= min(places) and max(places) < ends[kind]):
            raise ValueError("there is no such blank")
        blank.kind, blank.is_required, blank.size = <CountKind>kind, is_required, 0
        for place in places:
            blank.places[blank.size] = place
            blank.size += 1
            if kind == WALL_COUNT:
                self.blanks.at_wall[place] = index
        return 0

    def plant(self, bytes solution not None, bint prefers_random):
        """Start afresh with every blank chosen, from a solution or from random bulbs that fit."""
        cdef const char* symbols = self.template.symbols_of(solution)
        cdef char* cells = self.puzzle.now.cells
        cdef int cell
        memcpy(cells, self.template.layout.cells, self.puzzle.cell_count)
        for cell in range(self.puzzle.cell_count):
            if cells[cell] != OPEN:
                cells[cell] = WALL if self.blanks.at_wall[cell] == ABSENT else NUMBERED
        disturb_all(&self.puzzle)
        if not (prefers_random and self.replant(roll(&self.puzzle.rng, self.puzzle.cell_count))):
            for cell in range(self.puzzle.cell_count):
                if is_open(&self.puzzle, cell):
                    cells[cell] = BULB if symbols[cell] == BULB else OPEN
        forget_disturbed(&self.puzzle)
        memset(self.blanks.is_chosen, True, self.blanks.count)
        clear_courtyards(&self.courtyards)
        self.fit_courtyards()

    def solution(self):
        """The template's cells with the planted bulbs."""
        cdef bytearray drawn = bytearray(self.template.cells)
        cdef int cell
        for cell in range(self.puzzle.cell_count):
            if self.puzzle.now.cells[cell] == BULB:
                drawn[cell] = BULB
        return bytes(drawn)

    def record(self):
        """The template with its new clues, as a puzzle record."""
        self.fill()
        return record_of(&self.blanks.layout)

    cdef int fill(self) noexcept nogil:
        """Bring blanks.layout up to date, and return how many required blanks are barred."""
        return fill_blanks(&self.blanks, &self.puzzle,
                           self.courtyards.now.owners if self.lays_courtyards else NULL)

    cdef bint change_near(self, int cell, bint may_blank) noexcept nogil:
        """Move a border or a bulb near a cell, or blank or show a number there.

        After False, the puzzle must be restored.
        """
        cdef PlantedPuzzle* puzzle = &self.puzzle
        cdef int side, blank
        if self.lays_courtyards and roll(&puzzle.rng, 100) < BORDER_PERCENT:
            return self.move_border(cell_near(puzzle, cell, roll(&puzzle.rng, 2)))
        if roll(&puzzle.rng, 100) < BEAM_END_PERCENT:
            side = roll(&puzzle.rng, SIDES)
            while is_open(puzzle, beside(puzzle, cell, side)):
                cell = beside(puzzle, cell, side)
        if roll(&puzzle.rng, 2) or puzzle.now.cells[cell] == BULB:
            cell = cell_near(puzzle, cell, 1)
        if not is_open(puzzle, cell):
            blank = self.blanks.at_wall[cell]
            if blank == ABSENT or not may_blank or self.blanks.items[blank].is_required:
                return False
            self.blanks.is_chosen[blank] ^= 1
            return True
        if puzzle.now.cells[cell] == BULB:
            return False
        force_bulb(puzzle, cell)
        if not self.replant(cell) or puzzle.now.cells[cell] != BULB:
            return False
        self.fit_courtyards()
        return True

    cdef bint move_border(self, int cell) noexcept nogil:
        """Give a cell of a new courtyard to one beside it. False if it cannot go."""
        if self.courtyards.now.cells[cell] != OPEN or not give_away_cell(&self.courtyards, cell):
            return False
        mend_courtyards(&self.courtyards)
        return True

    cdef bint replant(self, int centre) noexcept nogil:
        """Make the bulbs a solution of the template again. False if that fails."""
        plant_bulbs(&self.puzzle)
        forget_disturbed(&self.puzzle)
        return not self.needs_fitting or fit_bulbs(&self.fitter, &self.puzzle, centre)

    cdef void fit_courtyards(self) noexcept nogil:
        cdef const int* drawn = self.template.layout.region_of
        cdef int cell
        cdef char symbol
        if not self.lays_courtyards:
            return
        for cell in range(self.puzzle.cell_count):
            symbol = (WALL if drawn != NULL and drawn[cell] != ABSENT
                      else self.puzzle.now.cells[cell])
            if self.courtyards.is_disturbed[cell] or self.courtyards.now.cells[cell] != symbol:
                self.courtyards.now.cells[cell] = symbol
                disturb(&self.courtyards, cell)
        mend_courtyards(&self.courtyards)
