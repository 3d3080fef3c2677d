from libc.stdint cimport int64_t

from ..allowance cimport Allowance
from ..board cimport Board, Layout
from ..compiled cimport CompiledPuzzle
from ..result cimport SolveResult, Stats
from ..search.loop cimport Search
from ..vector.vector_run cimport VectorRun, VectorSearch

cdef enum Stage:
    UNSTARTED, HANDED_OVER, FINISHED, SHORT_OF_MEMORY

# The learning search. It has its own board, because it is built without the GIL.
cdef struct Learning:
    Board board
    Search search

# A search that can be paused. It needs the GIL only to be opened and to be reported.
cdef struct Job:
    VectorRun run
    VectorSearch vector_search
    Stage stage
    int64_t work
    Learning* learning  # while that is under way
    Stats learnt        # what it did, once it is over


cdef int open_job(Job* job, const Layout* layout, const char* marks, int wanted,
                  char* canvas) except -1
cdef void run_vector_search(Job* job, int64_t work) noexcept nogil
cdef void run_learning_search(Job* job, int64_t work) noexcept nogil
cdef int finish_job(Job* job, Allowance allowance) except -1
cdef SolveResult report_job(Job* job, CompiledPuzzle puzzle)
cdef void close_job(Job* job) noexcept nogil

cpdef SolveResult solve(CompiledPuzzle puzzle, bytes marks, Allowance allowance, int wanted=*,
                        bint keeps_second=*)
