"""Runs the techniques on a planted puzzle, and counts the effort that this takes."""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..bits cimport plane_words, set_bit
from ..board cimport ABSENT, BULB, build_board, free_board
from ..checks cimport ensure
from ..deduction.deduction cimport C5, C7, C10, C13, C16, R4, W1, only, technique_level, up_to
from ..deduction.ladder cimport (BROKEN, OUT_OF_WORK, LadderEnding, beside_what_ifs, climb,
                                 free_ladder, init_ladder, larger_counts, plain_techniques,
                                 start_ladder, undecided_cells)
from ..deduction.position cimport put, take_marks
from ..literal cimport literal_of
from ..solving.job cimport FINISHED, SHORT_OF_MEMORY, close_job, open_job, run_vector_search
from .cell_sets cimport MOST_CELLS, size_of
from .patch cimport deduce, load_patch, open_patch
from .planted_puzzle cimport CLASSIC, whole_board, write_clues

from ..allowance import LimitReached

cdef enum:
    POLL_WORK = 1_000_000  # about ten milliseconds
    COUNTING_EFFORT = 8    # for each undecided cell; it doubles with the size of the argument
    SETUP_EFFORT = 20      # what loading a puzzle costs, beyond one for each cell


@cython.final
cdef class Judge:
    """Tells how much of a planted puzzle the techniques leave undecided."""

    def __cinit__(self, Allowance allowance not None):
        init_ladder(&self.ladder)
        open_patch(&self.patch)
        self.allowance = allowance

    def __dealloc__(self):
        free_board(&self.board)
        free_ladder(&self.ladder)
        free(self.solution)
        free(self.canvas)

    cdef int attach(self, PlantedPuzzle* puzzle) except -1:
        self.puzzle = puzzle
        self.solution = <Word*>malloc(plane_words(puzzle.cell_count) * sizeof(Word))
        self.canvas = <char*>malloc(puzzle.cell_count)
        if self.solution == NULL or self.canvas == NULL:
            raise MemoryError
        return open_job(&self.new_job, &puzzle.layout, NULL, 2, self.canvas)

    cdef int load(self) except -1 nogil:
        """Start on the puzzle as it now is, with no cell decided."""
        self.stage = UNSTARTED
        return 0

    cdef int load_part(self, Box box, const char* known) except -1 nogil:
        """Start on one box of it, where only the techniques of a patch may be asked for."""
        load_patch(&self.patch, self.puzzle, box, known)
        self.stage = ON_PATCH
        self.left = size_of(self.patch.bulbs) + size_of(self.patch.empties)
        self.effort += SETUP_EFFORT + self.left
        return self.count_work(SETUP_EFFORT + MOST_CELLS)

    cdef int undecided_after(self, Technique hardest) except -1 nogil:
        """Go on deducing with the techniques up to this one; return the cells left undecided.

        Unless it is one of them, it does without the larger counts, which are slow to fail. A
        puzzle that is solved without them is solved with them. A hasty judge also does without
        the techniques whose work W1 nearly always does.
        """
        if larger_counts() & only(hardest):
            return self.left_by_all(hardest)
        if hardest == W1 and self.is_hasty:
            return self.left_by(W1, up_to(C5) | beside_what_ifs() | only(W1))
        return self.left_by(hardest, up_to(hardest) & ~larger_counts())

    cdef int left_by_all(self, Technique hardest) except -1 nogil:
        """The same with every technique up to this one, to show that they are not enough."""
        return self.left_by(hardest, up_to(hardest))

    cdef int left_by_grade(self, Technique hardest, Technique last) except -1 nogil:
        """undecided_after, and then if need be every technique up to `last`, unless that is 0."""
        cdef int left = self.undecided_after(hardest)
        return self.left_by_all(last) if left and last else left

    cdef int left_by(self, Technique hardest, Techniques allowed) except -1 nogil:
        cdef LadderEnding ending = OUT_OF_WORK
        cdef int64_t before
        cdef Technique reach = (C10 if hardest >= C10 else C7 if hardest >= C7
                                else R4 if hardest >= R4 else C5)
        cdef int open_cells
        if self.stage == UNSTARTED and self.has_patch:
            self.load_part(whole_board(self.puzzle), NULL)
        if self.stage == ON_PATCH and hardest >= C5:
            open_cells, self.left = self.left, deduce(&self.patch, reach)
            self.effort += technique_level(reach) * (open_cells + self.left) // 2
            if self.left == 0 or not allowed & ~(up_to(reach) & plain_techniques()):
                return self.left
        if self.stage != ON_LADDER:
            self.move_to_ladder()
        open_cells, self.ladder.hardest = undecided_cells(&self.ladder), hardest
        while ending == OUT_OF_WORK:
            before = self.ladder.position.work
            ending = climb(&self.ladder, allowed, POLL_WORK)
            self.count_work(self.ladder.position.work - before)
        ensure(ending != BROKEN)  # the planted bulbs are a solution
        self.left = undecided_cells(&self.ladder)
        self.effort += self.weight(hardest) * (open_cells + self.left) // 2
        return self.left

    cdef int move_to_ladder(self) except -1 nogil:
        """Start the ladder, with what the patch has decided."""
        cdef const char* cells = self.puzzle.now.cells
        cdef int cell, cell_count = self.puzzle.cell_count
        free_board(&self.board)
        if not (build_board(&self.board, self.clues())
                and start_ladder(&self.ladder, &self.board)):
            with gil:
                raise MemoryError
        if self.marks != NULL:
            take_marks(&self.ladder.position, self.marks)
        memset(self.solution, 0, plane_words(cell_count) * sizeof(Word))
        for cell in range(cell_count):
            if cells[cell] == BULB:
                set_bit(self.solution, cell)
        for cell in range(cell_count if self.stage == ON_PATCH else 0):
            if not is_undecided(self, cell):
                put(&self.ladder.position, literal_of(cell, cells[cell] == BULB), ABSENT)
        self.ladder.position.solution, self.stage = self.solution, ON_LADDER
        self.effort += SETUP_EFFORT + cell_count
        self.ladder_runs += 1
        return self.count_work(SETUP_EFFORT + 4 * cell_count)

    cdef const Layout* clues(self) noexcept nogil:
        if self.layout != NULL:
            return self.layout
        write_clues(self.puzzle)
        return &self.puzzle.layout

    cdef int count_solutions(self, const Layout* layout) except -1 nogil:
        """1, or 2 for more, which no technique could rule out; 0 if a brief search cannot tell."""
        cdef Job job = self.new_job
        job.run.layout, job.run.marks = layout[0], layout.cells
        run_vector_search(&job, POLL_WORK)
        close_job(&job)
        self.effort += SETUP_EFFORT + layout.rows * layout.columns
        self.count_work(job.work)
        if job.stage == SHORT_OF_MEMORY:
            with gil:
                raise MemoryError
        return job.run.found if job.run.found == 2 or job.stage == FINISHED else 0

    cdef int bulbs_placed(self) noexcept nogil:
        cdef int total = 0, cell
        for cell in range(self.puzzle.cell_count):
            total += self.puzzle.now.cells[cell] == BULB and not is_undecided(self, cell)
        return total

    cdef int weight(self, Technique hardest) noexcept nogil:
        """The effort for one undecided cell. For the costly techniques, it grows with the beams."""
        cdef int level = technique_level(hardest)
        if C13 <= hardest <= C16:
            return COUNTING_EFFORT << (<int>hardest - <int>C13)
        if level <= 2 or (level <= 4 and self.puzzle.variant == CLASSIC):
            return level
        return level * self.ladder.position.open_cells // max(1, self.board.beam_count) + level

    cdef int count_work(self, int64_t work) except -1 nogil:
        """Note work done, and poll when it is time to."""
        self.unpolled += work
        if self.unpolled >= POLL_WORK:
            with gil:
                self.poll()
        return 0

    cdef int poll(self) except -1:
        """Raise LimitReached if the allowance says stop."""
        self.unpolled = 0
        if self.allowance.next_slice() == 0:
            raise LimitReached
        return 0
