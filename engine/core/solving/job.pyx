"""Solves one puzzle, with the vector search and then if need be the learning search."""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..board cimport build_board, free_board, is_classic
from ..search.loop cimport (EXHAUSTED, FOUND, NO_MEMORY, Outcome, close_search,
                            count_from_the_start, exclude_solution, open_search, run_search)
from ..search.solver cimport add_stats, draw_solution, is_drawn
from ..vector.paths cimport vector_search
from ..vector.vector_run cimport DECIDED, GAVE_UP, VectorEnding

# Where the vector search hands over. Each round goes over the whole board, so on a large one it is
# worth little more than the first deductions. Totals and regions make a round cost more.
cdef enum:
    MOST_ROUNDS = 500
    MOST_DECISIONS = 56
    MOST_ROUNDS_IF_LARGE = 64
    MOST_DECISIONS_IF_LARGE = 4
    LARGE_CLASSIC_TILES = 10
    LARGE_TILES = 3

cdef enum:
    TILE_SIDE = 16
    TILE_WORK = 4       # the steps of work that one round counts as, for each tile of the board
    BRIEF_CELLS = 1024  # up to here the vector search takes less time than waiting for the GIL


cpdef SolveResult solve(CompiledPuzzle puzzle, bytes marks, Allowance allowance, int wanted=2,
                        bint keeps_second=False):
    """Look for one completion of the marks, or for two."""
    if puzzle is None or allowance is None or not 1 <= wanted <= 2:
        raise ValueError("solve takes a puzzle, an allowance, and 1 or 2 solutions wanted")
    cdef const char* symbols = puzzle.symbols_of(marks)
    cdef Job job
    cdef char* canvas = <char*>malloc(2 * len(marks))
    if canvas == NULL:
        raise MemoryError
    try:
        open_job(&job, &puzzle.layout, symbols, wanted, canvas)
        if keeps_second:
            job.run.solutions[1] = canvas + len(marks)
        finish_job(&job, allowance)
        return report_job(&job, puzzle)
    finally:
        close_job(&job)
        free(canvas)


cdef int open_job(Job* job, const Layout* layout, const char* marks, int wanted,
                  char* canvas) except -1:
    """All that these point to must outlive the job. Close it, even if this raises."""
    job.run.layout = layout[0]
    job.run.marks = marks
    job.run.wanted = wanted
    job.run.solutions[0] = canvas
    job.run.solutions[1] = job.run.remainder = NULL
    job.run.found = job.run.rounds = job.run.decisions = job.run.conflicts = 0
    job.stage = UNSTARTED
    job.work = 0
    job.learning = NULL
    job.vector_search = vector_search(layout.columns)
    return 0


cdef void close_job(Job* job) noexcept nogil:
    if job.run.remainder != NULL:
        end_learning(job)
        free(job.run.remainder)
        job.run.remainder = NULL


cdef int finish_job(Job* job, Allowance allowance) except -1:
    """Go on until the verdict, or the end of the allowance."""
    cdef int64_t work, before
    while job.stage < FINISHED and (work := allowance.next_slice()):
        before = job.work
        if job.stage == HANDED_OVER:
            with nogil:
                run_learning_search(job, work)
        elif job.run.layout.rows * job.run.layout.columns <= BRIEF_CELLS:
            run_vector_search(job, work)
        else:
            with nogil:
                run_vector_search(job, work)
        allowance.spend(job.work - before)
    return 0


cdef SolveResult report_job(Job* job, CompiledPuzzle puzzle):
    """What the job has found, however far it has got. It cannot go on afterwards."""
    cdef const VectorRun* run = &job.run
    cdef Py_ssize_t cells = run.layout.rows * run.layout.columns
    if job.stage == SHORT_OF_MEMORY:
        raise MemoryError
    cdef SolveResult result = SolveResult.__new__(SolveResult)
    result.found = run.found
    result.is_exhaustive = job.stage == FINISHED and run.found < run.wanted
    result.columns = run.layout.columns
    if run.found == 0 or not is_classic(&run.layout):
        result.puzzle = puzzle
    if run.found >= 1:
        result.first_symbols = run.solutions[0][:cells]
    if run.found >= 2 and run.solutions[1] != NULL:
        result.second_symbols = run.solutions[1][:cells]
    if run.remainder != NULL:
        close_job(job)
        result.counted = job.learnt
    result.counted.decisions += run.decisions
    result.counted.conflicts += run.conflicts
    result.counted.vector_rounds = run.rounds
    result.counted.work = job.work
    return result


cdef void run_vector_search(Job* job, int64_t work) noexcept nogil:
    """Its work is counted in tiles, not vectors, so that it is the same on every path."""
    cdef VectorRun* run = &job.run
    cdef int round_work = TILE_WORK * tiles_of(&run.layout)
    run.most_rounds, run.most_decisions = MOST_ROUNDS, MOST_DECISIONS
    if is_large(&run.layout):
        run.most_rounds, run.most_decisions = MOST_ROUNDS_IF_LARGE, MOST_DECISIONS_IF_LARGE
    if work < run.most_rounds * round_work:
        run.most_rounds = (work - 1) // round_work + 1
    cdef VectorEnding ending = job.vector_search(run)
    job.work = run.rounds * round_work
    if ending == GAVE_UP:
        job.stage = HANDED_OVER
        memset(&job.learnt, 0, sizeof(Stats))
    else:
        job.stage = FINISHED if ending == DECIDED else SHORT_OF_MEMORY


cdef inline int tiles_of(const Layout* layout) noexcept nogil:
    return ((layout.rows - 1) // TILE_SIDE + 1) * ((layout.columns - 1) // TILE_SIDE + 1)


cdef inline bint is_large(const Layout* layout) noexcept nogil:
    return tiles_of(layout) >= (LARGE_CLASSIC_TILES if is_classic(layout) else LARGE_TILES)


cdef void run_learning_search(Job* job, int64_t work) noexcept nogil:
    """Go on with the remainder for about this much work."""
    if job.learning == NULL and not start_learning(job):
        job.stage = SHORT_OF_MEMORY
        return
    cdef VectorRun* run = &job.run
    cdef Search* search = &job.learning.search
    cdef int64_t before = search.state.work
    cdef Outcome outcome
    while (outcome := run_search(search, before + work - search.state.work)) == FOUND:
        # The remainder can still hold the solution that the vector search found.
        if run.found == 0 or not is_drawn(search, run.solutions[0]):
            if run.solutions[run.found] != NULL:
                draw_solution(search, run.layout.cells, run.solutions[run.found])
            run.found += 1
            if run.found == run.wanted:
                break
        exclude_solution(search)
    job.work += search.state.work - before
    if outcome == NO_MEMORY:
        job.stage = SHORT_OF_MEMORY
    elif outcome == FOUND or outcome == EXHAUSTED:
        job.stage = FINISHED
        end_learning(job)  # at once, so that the next puzzle of a batch can use the memory


cdef bint start_learning(Job* job) noexcept nogil:
    """False when there is no memory."""
    cdef Learning* learning = <Learning*>malloc(sizeof(Learning))
    if learning == NULL or not build_board(&learning.board, &job.run.layout):
        free(learning)
        return False
    job.learning = learning
    job.learnt.hand_overs = 1
    if not open_search(&learning.search, &learning.board, job.run.remainder):
        return False
    if is_classic(&job.run.layout) or is_large(&job.run.layout):
        return True
    # Where backtracking failed on totals or regions, a counting argument often works at once.
    return count_from_the_start(&learning.search)


cdef void end_learning(Job* job) noexcept nogil:
    if job.learning != NULL:
        add_stats(&job.learning.search, &job.learnt)
        close_search(&job.learning.search)
        free_board(&job.learning.board)
        free(job.learning)
        job.learning = NULL
