"""W1 to W3: looks for a supposition that breaks a rule."""

from ..bits cimport clear_bit, has_bit, low_bits, lowest_bit
from ..board cimport ABSENT
from ..checks cimport ensure
from ..literal cimport literal_of, opposite, variable_of
from ..memory cimport take
from .basics cimport follow
from .deduction cimport add_to_survey
from .position cimport bookmark, is_candidate, put, take_back

cdef enum:
    FIXED_FRAMES = 3  # of any what-if: the supposition, the broken rule and the conclusion


cdef void place_scan(Scan* scan, int cells, int most_rounds, Scan* longer,
                     Arena* arena) noexcept nogil:
    scan.words = (cells + 63) >> 6
    scan.untried[0] = <Word*>take(arena, scan.words * sizeof(Word))
    scan.untried[1] = <Word*>take(arena, scan.words * sizeof(Word))
    scan.longer = longer
    scan.reason_on = NULL
    scan.survey = NULL
    scan.cursor = 0
    scan.decided = ABSENT
    scan.most_rounds = most_rounds


cdef bint run_scan(Scan* scan, Position* position, int64_t extra_work,
                   int64_t work_limit) noexcept nogil:
    """Find a supposition that fails, then spend `extra_work` more work on finding a simpler one.

    False if paused first.
    """
    cdef int literal
    if scan.decided != position.decided:
        restart(scan, position)
    while scan.best == ABSENT or position.work < scan.settle_at:
        if position.work >= work_limit:
            return False
        literal = next_untried(scan)
        if literal == ABSENT:
            break
        if scan.best == ABSENT:
            scan.settle_at = position.work + extra_work
        suppose(scan, position, literal, extra_work > 0)
    return True


cdef void restart(Scan* scan, Position* position) noexcept nogil:
    cdef const Word* solution = position.solution
    cdef int word, cells = position.board.cell_count
    cdef Word candidates
    for word in range(scan.words):
        candidates = position.candidates[word]
        if word == scan.words - 1:
            candidates &= low_bits(cells - 64 * word)
        scan.untried[0][word] = candidates if solution == NULL else candidates & solution[word]
        scan.untried[1][word] = candidates if solution == NULL else candidates & ~solution[word]
    bookmark(position)
    position.work += scan.words
    scan.decided = position.decided
    scan.best = ABSENT
    scan.best_effort = scan.most_rounds
    if scan.longer != NULL and scan.longer.decided != position.decided:
        restart(scan.longer, position)


cdef inline int next_untried(Scan* scan) noexcept nogil:
    """The next literal to suppose, or ABSENT. It goes on round the board from the last one."""
    cdef int word = scan.cursor >> 6, cell, is_bulb, _turn
    cdef Word ahead = ~(<Word>0) << (scan.cursor & 63), bits
    for _turn in range(scan.words + 1):
        bits = (scan.untried[0][word] | scan.untried[1][word]) & ahead
        if bits:
            scan.cursor = cell = 64 * word + lowest_bit(bits)
            is_bulb = has_bit(scan.untried[1], cell)
            clear_bit(scan.untried[is_bulb], cell)
            return literal_of(cell, is_bulb)
        word = word + 1 if word + 1 < scan.words else 0
        ahead = ~(<Word>0)
    return ABSENT


cdef inline void suppose(Scan* scan, Position* position, int literal,
                         bint is_choosy) noexcept nogil:
    cdef int start = position.decided, index, cell, is_bulb, size, effort
    ensure(is_candidate(position, variable_of(literal)))
    put(position, literal, ABSENT)
    cdef bint is_harmless = follow(position, min(scan.best_effort, scan.most_rounds))
    if scan.reason_on != NULL:
        scan.reason_on(scan.context)
        is_harmless = position.broken == ABSENT
        position.rounds = scan.most_rounds
    if is_harmless:
        # What follows from a harmless supposition is harmless too.
        for index in range(start, position.decided):
            cell = position.trail[index].cell
            is_bulb = has_bit(position.bulbs, cell)
            clear_bit(scan.untried[is_bulb], cell)
            if scan.longer != NULL:
                clear_bit(scan.longer.untried[is_bulb], cell)
    elif position.broken != ABSENT and scan.survey != NULL:
        add_to_survey(scan.survey, opposite(literal))
    elif position.broken != ABSENT:
        size, effort = position.decided - start, position.rounds
        if is_choosy and scan.reason_on == NULL:
            take_back(position, start)
            # A dead end calls for another what-if, so it counts double.
            effort += (effort + FIXED_FRAMES) * is_dead_end(position, opposite(literal))
        if scan.best == ABSENT or effort < scan.best_effort or (
                effort == scan.best_effort and size < scan.best_size):
            scan.best = literal
            scan.best_effort = effort
            scan.best_size = size
    take_back(position, start)


cdef inline bint is_dead_end(Position* position, int literal) noexcept nogil:
    """Make a mark, and tell whether level 1 makes nothing of it. The caller takes it back."""
    cdef int start = position.decided
    put(position, literal, ABSENT)
    follow(position, 1)
    return position.decided == start + 1
