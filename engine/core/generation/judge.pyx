"""Runs the techniques on a planted puzzle, and counts the effort that this takes."""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..bits cimport plane_words, popcount, set_bit
from ..board cimport BULB, build_board, free_board
from ..checks cimport ensure
from ..deduction.deduction cimport C5, C13, C16, W1, only, technique_level, up_to
from ..deduction.ladder cimport (BROKEN, OUT_OF_WORK, LadderEnding, beside_what_ifs, climb,
                                 free_ladder, init_ladder, larger_counts, start_ladder,
                                 undecided_cells)
from ..solving.job cimport SHORT_OF_MEMORY, Job, close_job, open_job, run_vector_search
from .planted_puzzle cimport CLASSIC

from ..allowance import LimitReached

cdef enum:
    POLL_WORK = 1_000_000  # about ten milliseconds
    COUNTING_EFFORT = 8    # for each undecided cell; it doubles with the size of the argument
    SETUP_EFFORT = 20      # what loading a puzzle costs, beyond one for each cell


@cython.final
cdef class Judge:
    """Tells how much of a planted puzzle the techniques leave undecided."""

    def __cinit__(self, Allowance allowance not None, int cell_count):
        init_ladder(&self.ladder)
        self.allowance = allowance
        self.solution = <Word*>malloc(plane_words(cell_count) * sizeof(Word))
        self.canvas = <char*>malloc(cell_count)
        if self.solution == NULL or self.canvas == NULL:
            raise MemoryError

    def __dealloc__(self):
        free_board(&self.board)
        free_ladder(&self.ladder)
        free(self.solution)
        free(self.canvas)

    cdef int load(self, const PlantedPuzzle* puzzle, const Layout* layout) except -1 nogil:
        """Start on these clues for the puzzle's bulbs, with no cell decided."""
        cdef int cell
        self.variant, self.layout = puzzle.variant, layout
        free_board(&self.board)
        if not (build_board(&self.board, layout) and start_ladder(&self.ladder, &self.board)):
            with gil:
                raise MemoryError
        memset(self.solution, 0, plane_words(puzzle.cell_count) * sizeof(Word))
        for cell in range(puzzle.cell_count):
            if puzzle.now.cells[cell] == BULB:
                set_bit(self.solution, cell)
        self.ladder.position.solution = self.solution
        self.effort += SETUP_EFFORT + puzzle.cell_count
        self.unpolled += SETUP_EFFORT + 4 * puzzle.cell_count
        return 0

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

    cdef int left_by(self, Technique hardest, Techniques allowed) except -1 nogil:
        cdef LadderEnding ending = OUT_OF_WORK
        cdef int64_t before
        cdef int open_cells = undecided_cells(&self.ladder)
        self.ladder.hardest = hardest
        while ending == OUT_OF_WORK:
            before = self.ladder.position.work
            ending = climb(&self.ladder, allowed, POLL_WORK)
            self.count_work(self.ladder.position.work - before)
        ensure(ending != BROKEN)  # the planted bulbs are a solution
        self.effort += self.weight(hardest) * (open_cells + undecided_cells(&self.ladder)) // 2
        return undecided_cells(&self.ladder)

    cdef bint is_plainly_ambiguous(self, const Layout* layout) except -1 nogil:
        """Whether a brief search finds a second solution, which no technique could rule out."""
        cdef Job job
        with gil:
            open_job(&job, layout, layout.cells, 2, self.canvas)
        run_vector_search(&job, POLL_WORK)
        close_job(&job)
        self.effort += SETUP_EFFORT + layout.rows * layout.columns
        self.count_work(job.work)
        if job.stage == SHORT_OF_MEMORY:
            with gil:
                raise MemoryError
        return job.run.found == 2

    cdef int bulbs_placed(self) noexcept nogil:
        cdef int total = 0, word
        for word in range(plane_words(self.board.cell_count)):
            total += popcount(self.ladder.position.bulbs[word])
        return total

    cdef int weight(self, Technique hardest) noexcept nogil:
        """The effort for one undecided cell. For the costly techniques, it grows with the beams."""
        cdef int level = technique_level(hardest)
        if C13 <= hardest <= C16:
            return COUNTING_EFFORT << (<int>hardest - <int>C13)
        if level <= 2 or (level <= 4 and self.variant == CLASSIC):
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
