# The ladder is the list of techniques, easiest first, and to climb is to apply them.
# A grader uses it like this, without the GIL:
#
#     init_ladder(&ladder)
#     for each board:
#         start_ladder(&ladder, board)        allocates only for a larger board than any before
#         ending = climb(&ladder, up_to(C14), work)
#     free_ladder(&ladder)
#
# Every technique still applies, or is overtaken by an easier one, when more cells are decided.
# So on a puzzle that has a solution, the ending, `hardest` and the cells left undecided do not
# depend on the order of the steps or on which way up the board is. The work does.

from libc.stdint cimport int64_t

from ..bits cimport Word
from ..board cimport Board
from .deduction cimport (C10, C16, R7, T3, T4, T5, TECHNIQUE_COUNT, Deduction, Survey,
                         Technique, Techniques, only, up_to)
from .position cimport Position
from .what_if cimport Scan

cdef enum LadderEnding:  # how far a climb or a step got
    SOLVED       # every cell is decided, so the solution is unique
    STUCK        # no allowed technique applies; the caller may climb again with more of them
    BROKEN       # there is no solution
    OUT_OF_WORK  # climb again to go on
    STEPPED      # only from take_step
    WANTS_SOLUTION  # set position.solution, and climb again

# The beams and counts at which one technique has yet to be tried.
cdef struct Agenda:
    Word* due
    int first  # the range of subjects that it looks at, counted from the first beam
    int end
    int cursor

cdef struct Ladder:
    Position position     # .candidates, .bulbs and .decided tell what is left; .work is spent work
    # The hardest needed so far, and at least C5. A caller that does not care which technique
    # up to some level is needed may raise this first, which saves time.
    Technique hardest
    Word* found_solution  # room for position.solution
    bint is_unique        # whether position.solution is known to be the only one
    bint is_stepping      # whether take_step has been called
    Deduction deduction   # the last step
    Techniques possible   # those that the board has the counts for
    Agenda agendas[<int>TECHNIQUE_COUNT]
    Word* dirty           # scratch: the subjects that new marks have made dirty
    int agenda_words
    int noted             # how much of the trail the agendas know of
    int noted_for_cases   # likewise for C10, which catches up only when its turn comes
    Techniques fruitless  # the larger counts that found nothing on a trail of length `counted_at`
    int counted_at
    Scan scans[5]         # for W1, W2, the two stages of W3, and the what-ifs within it
    void* memory
    size_t capacity


cdef void init_ladder(Ladder* ladder) noexcept nogil
cdef void free_ladder(Ladder* ladder) noexcept nogil

# Begin on a board without marks, which must outlive the climb. False when there is no memory.
cdef bint start_ladder(Ladder* ladder, const Board* board) noexcept nogil

# Deduce all that the allowed techniques give, within this much more work. Light is always
# cast. A unit of work takes roughly 10 ns.
cdef LadderEnding climb(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil

# Take the one easiest step that is allowed, at level 1 too, and leave it in ladder.deduction.
# Light is always cast. Never allow less than the time before.
cdef LadderEnding take_step(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil

# Add to the survey the marks of every step that these techniques, from level 2 up, offer now. The
# caller makes them all. No easier level may have a step left. STUCK when it has seen them all.
# W1 and W2 are not surveyed here.
cdef LadderEnding survey_steps(Ladder* ladder, Techniques techniques, Survey* survey,
                               int64_t work) noexcept nogil


cdef inline Techniques larger_counts() noexcept nogil:
    """The counting arguments with several demands, which look over the whole board."""
    return up_to(C16) & ~up_to(R7) & ~only(C10)


cdef inline Techniques plain_techniques() noexcept nogil:
    """All but the what-ifs and the larger counts. After a false supposition there is no solution
    to guide the search for those.
    """
    return up_to(R7) | only(C10)


cdef inline Techniques beside_what_ifs() noexcept nogil:
    """Those worth trying before a what-if. It does the work of the others sooner than they do."""
    return only(T3) | only(T4) | only(T5)


cdef inline int undecided_cells(const Ladder* ladder) noexcept nogil:
    return ladder.position.open_cells - ladder.position.decided
