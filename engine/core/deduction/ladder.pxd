# The ladder is the list of techniques, easiest first, and to climb is to apply them.
# A grader uses it like this, without the GIL:
#
#     init_ladder(&ladder)
#     for each board:
#         start_ladder(&ladder, board)        allocates only for a larger board than any before
#         ending = climb(&ladder, up_to(R8), work)
#     free_ladder(&ladder)
#
# Every technique still applies, or is overtaken by an easier one, when more cells are decided.
# So on a puzzle that has a solution, the ending, `hardest` and the cells left undecided do not
# depend on the order of the steps or on which way up the board is. The work does.

from libc.stdint cimport int64_t

from ..bits cimport Word
from ..board cimport Board
from .deduction cimport TECHNIQUE_COUNT, Deduction, Survey, Technique, Techniques
from .position cimport Position
from .what_if cimport Scan

cdef enum LadderEnding:  # how far a climb or a step got
    SOLVED       # every cell is decided, so the solution is unique
    STUCK        # no allowed technique applies; the caller may climb again with more of them
    BROKEN       # there is no solution
    OUT_OF_WORK  # climb again to go on
    STEPPED      # only from take_step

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
    # Optional, set after start_ladder: the bulbs of a solution, as a plane. It saves supposing
    # what is true, and changes no result.
    const Word* solution
    Deduction deduction   # the last step
    Techniques possible   # those that the board has the counts for
    Agenda agendas[<int>TECHNIQUE_COUNT]
    Word* dirty           # scratch: the subjects that new marks have made dirty
    int agenda_words
    int noted             # how much of the trail the agendas know of
    int noted_for_cases   # likewise for C10, which catches up only when its turn comes
    Scan scans[2]
    void* memory
    size_t capacity


cdef void init_ladder(Ladder* ladder) noexcept nogil
cdef void free_ladder(Ladder* ladder) noexcept nogil

# Begin on a board without marks, which must outlive the climb. False when there is no memory.
cdef bint start_ladder(Ladder* ladder, const Board* board) noexcept nogil

# Deduce all that the allowed techniques give, within this much more work. Level 1 is always
# allowed. A unit of work takes roughly 10 ns.
cdef LadderEnding climb(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil

# Take the one easiest step that is allowed, at level 1 too, and leave it in ladder.deduction.
# Light is always cast. Allow the same each time, and do not mix with `climb`.
cdef LadderEnding take_step(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil

# Add to the survey the marks of every step that these techniques, of levels 2 to 4, offer now. The
# caller makes them all. No easier level may have a step left. STUCK when it has seen them all.
cdef LadderEnding survey_steps(Ladder* ladder, Techniques techniques, Survey* survey,
                               int64_t work) noexcept nogil

# Look again for the step that take_step found, with the position as it was before that step.
cdef bint find_again(Ladder* ladder, Technique technique, int subject) noexcept nogil


cdef inline int undecided_cells(const Ladder* ladder) noexcept nogil:
    return ladder.position.open_cells - ladder.position.decided
