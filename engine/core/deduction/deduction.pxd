# The graded techniques, easiest first, and the record of one use of one of them.

from libc.stdint cimport int8_t, int64_t, uint64_t

from ..bits cimport Word, has_bit, set_bit
from ..board cimport ABSENT, REGION_COUNT, Board
from .position cimport Position

cdef enum Technique:
    C1, C2, C3, T1, T2, R1, R2, C4, C5
    C6, T3, R3, R4, C7
    C8, R5, T4, C9, T5, R6, R7
    R8, C12, C10, R9, T6, C13, C14
    C15, C16, W1
    W2, W3
    TECHNIQUE_COUNT

ctypedef uint64_t Techniques  # a set of them, one bit each

cdef struct Survey:  # the marks of every step that one position offers
    int* literals
    int size
    Word* listed  # by literal

cdef struct Deduction:
    Technique technique
    int subject       # where it was found; for a what-if, the literal supposed
    int* grounds      # the subjects that it observes
    int ground_count
    int demand_count  # in a counting argument, the grounds that come before its supplies
    int* marks        # the literals that it concludes, crosses first
    int mark_count
    int wanted        # a literal that it must conclude, or ABSENT if any will do
    Survey* survey    # if not NULL, marks go here, and the finder goes on looking
    # The rest is for counting arguments.
    bint is_choosy    # whether to compare those of one size, for the plainest
    int8_t* cover     # by cell, as in argument.pxd; all zero between arguments
    int* cells        # the candidates of each demand and supply
    void* worksheet   # see worksheet.pxd
    int64_t patience  # the work that one search may take
    bint gave_up

# Looks at one subject for a use of deduction.technique, and fills in the rest if there is one.
# It may assume that no rule is broken, and that no easier level has a step left.
ctypedef bint (*Finder)(Position* position, int subject, Deduction* deduction) noexcept nogil


cdef inline int technique_level(Technique technique) noexcept nogil:
    return (1 + (technique >= C6) + (technique >= C8) + (technique >= R8) + (technique >= C15)
            + (technique >= W2))


cdef inline bint is_what_if(Technique technique) noexcept nogil:
    return technique >= W1


cdef inline Techniques only(Technique technique) noexcept nogil:
    return (<Techniques>1) << <int>technique


cdef inline Techniques up_to(Technique technique) noexcept nogil:
    """This technique and all that are easier."""
    return 2 * only(technique) - 1


cdef inline void conclude(Deduction* deduction, int literal) noexcept nogil:
    deduction.marks[deduction.mark_count] = literal
    deduction.mark_count += 1


cdef inline bint is_wanted(const Deduction* deduction, int literal) noexcept nogil:
    return deduction.wanted == ABSENT or deduction.wanted == literal


cdef inline bint has_concluded(Deduction* deduction) noexcept nogil:
    """Whether it has a wanted mark. If not, it drops the others, so that the finder may go on."""
    cdef int index
    for index in range(deduction.mark_count):
        if deduction.survey != NULL:
            add_to_survey(deduction.survey, deduction.marks[index])
        elif is_wanted(deduction, deduction.marks[index]):
            return True
    deduction.mark_count = 0
    return False


cdef inline bint rests_on(Deduction* deduction, int first, int second) noexcept nogil:
    """Name the grounds, of which the second may be ABSENT. False if nothing was concluded."""
    deduction.grounds[0] = first
    deduction.grounds[1] = second
    deduction.ground_count = 1 + (second != ABSENT)
    return has_concluded(deduction)


cdef inline void add_to_survey(Survey* survey, int literal) noexcept nogil:
    if not has_bit(survey.listed, literal):
        set_bit(survey.listed, literal)
        survey.literals[survey.size] = literal
        survey.size += 1


cdef inline bint is_courtyard(const Board* board, int count) noexcept nogil:
    """Whether a count is a region of one bulb: above level 1, the R rules know no other."""
    return board.counts[count].kind == REGION_COUNT and board.counts[count].target == 1


cdef inline int courtyard_of(const Board* board, int cell) noexcept nogil:
    cdef int link = board.cells[cell].first_link
    while link != ABSENT:
        if is_courtyard(board, board.links[link].count):
            return board.links[link].count
        link = board.links[link].next
    return ABSENT


cdef inline bint has_cell(const Board* board, int count, int cell) noexcept nogil:
    cdef int link = board.cells[cell].first_link
    cdef const int* beams = board.cells[cell].beams
    while link != ABSENT:
        if board.links[link].count == count:
            return True
        link = board.links[link].next
    return (board.beams[beams[0] - board.cell_count].total == count
            or board.beams[beams[1] - board.cell_count].total == count)
