"""Tries the techniques easiest first, each only where the board has changed since it last did."""

from libc.stdlib cimport free
from libc.string cimport memset

from .basics cimport ALL_ROUNDS, find_basic, follow
from .bits cimport clear_bit, has_bit, lowest_bit, plane_words, set_bit, set_window
from .board cimport ABSENT, MAX_SIDE, REGION_COUNT, WALL_COUNT, Count
from .claims cimport find_claimed_beams, find_every_beam, find_owed_beams
from .clues cimport find_cases, find_diagonal, find_overlap
from .deduction cimport (C2, C3, C4, C5, C6, C7, C8, C9, C10, R1, R2, R3, R4, R5, R6, R7, R8,
                         T1, T2, T3, T4, T5, W1, W2, Finder, conclude, only, up_to)
from .groups cimport Group
from .memory cimport Arena, reserve, take
from .must_sets cimport find_blackout, find_in_one_beam, find_spoken_for
from .position cimport (MOST_COUNTS, clear_position, list_candidates, list_counts,
                        place_position, put)
from .what_if cimport SHORT_ROUNDS, place_sweep, run_sweep

cdef enum:  # the kinds of subject, in the order of their numbers
    BEAMS, WALLS, LINES, REGIONS, KINDS

cdef enum:
    CHOICES = 32  # the refuted suppositions among which a reader is given the shortest

cdef struct Rung:
    Finder find
    int first_kind  # it looks at the subjects from this kind to last_kind
    int last_kind
    int needs       # the kinds that a board must have, one bit each

cdef Rung RUNGS[<int>W1]
RUNGS[<int>C2] = RUNGS[<int>C3] = Rung(find_basic, WALLS, WALLS, 1 << WALLS)
RUNGS[<int>T1] = RUNGS[<int>T2] = Rung(find_basic, LINES, LINES, 1 << LINES)
RUNGS[<int>R1] = RUNGS[<int>R2] = Rung(find_basic, REGIONS, REGIONS, 1 << REGIONS)
RUNGS[<int>C4] = RUNGS[<int>C5] = Rung(find_basic, BEAMS, BEAMS, 0)
RUNGS[<int>C6] = Rung(find_diagonal, WALLS, WALLS, 1 << WALLS)
RUNGS[<int>T3] = Rung(find_every_beam, LINES, LINES, 1 << LINES)
RUNGS[<int>R3] = Rung(find_in_one_beam, REGIONS, REGIONS, 1 << REGIONS)
RUNGS[<int>R4] = Rung(find_blackout, REGIONS, REGIONS, 1 << REGIONS)
RUNGS[<int>C7] = Rung(find_blackout, BEAMS, BEAMS, 0)
RUNGS[<int>C8] = Rung(find_spoken_for, BEAMS, REGIONS, 1 << WALLS)
RUNGS[<int>R5] = Rung(find_spoken_for, BEAMS, REGIONS, 1 << REGIONS)
RUNGS[<int>T4] = Rung(find_owed_beams, LINES, LINES, 1 << LINES)
RUNGS[<int>C9] = Rung(find_overlap, WALLS, WALLS, 1 << WALLS)
RUNGS[<int>T5] = Rung(find_overlap, WALLS, LINES, 1 << WALLS | 1 << LINES)
RUNGS[<int>R6] = Rung(find_overlap, WALLS, REGIONS, 1 << WALLS | 1 << REGIONS)
RUNGS[<int>R7] = Rung(find_blackout, BEAMS, REGIONS, 1 << REGIONS)
RUNGS[<int>C10] = Rung(find_cases, WALLS, WALLS, 1 << WALLS)
RUNGS[<int>R8] = Rung(find_claimed_beams, REGIONS, REGIONS, 1 << REGIONS)

# These look beyond their subject, so any new mark makes them due everywhere.
cdef Techniques FAR_SIGHTED = only(T4) | only(C10) | only(R8) | only(W1) | only(W2)


cdef void init_ladder(Ladder* ladder) noexcept nogil:
    ladder.memory = NULL
    ladder.capacity = 0


cdef void free_ladder(Ladder* ladder) noexcept nogil:
    free(ladder.memory)
    init_ladder(ladder)


cdef bint start_ladder(Ladder* ladder, const Board* board) noexcept nogil:
    cdef Arena arena = Arena(NULL, 0)
    place_arrays(ladder, board, &arena)
    cdef size_t size = arena.used
    if size > ladder.capacity:
        free_ladder(ladder)
        if not reserve(&arena):
            return False
        ladder.memory = arena.base
        ladder.capacity = size
    arena = Arena(<char*>ladder.memory, 0)
    place_arrays(ladder, board, &arena)
    clear_position(&ladder.position)
    ladder.hardest = C5
    ladder.used = 0
    ladder.solution = NULL
    ladder.noted = ABSENT
    return True


cdef void place_arrays(Ladder* ladder, const Board* board, Arena* arena) noexcept nogil:
    place_position(&ladder.position, board, arena)
    place_sweep(&ladder.sweeps[0], board.cell_count, SHORT_ROUNDS, arena)
    place_sweep(&ladder.sweeps[1], board.cell_count, ALL_ROUNDS, arena)
    ladder.deduction.grounds = <int*>take(arena, MAX_SIDE * sizeof(int))
    ladder.deduction.marks = <int*>take(arena, board.cell_count * sizeof(int))
    ladder.agenda_words = plane_words(board.beam_count + board.count_count)
    # C1 needs no agenda, so the first of these planes is free to be `fresh`.
    ladder.fresh = <Word*>take(arena, <int>W1 * ladder.agenda_words * sizeof(Word))


cdef Ending climb(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef int64_t work_limit = position.work + min(work, <int64_t>1 << 62)
    cdef Techniques costly, favourite
    cdef Ending ending = STEPPED
    allowed &= ~up_to(C5)
    while ending == STEPPED:
        if not follow(position, ALL_ROUNDS):
            return BROKEN
        if undecided_cells(ladder) == 0:
            return SOLVED
        if allowed == 0:
            return STUCK
        note_changes(ladder, ~up_to(C5))
        # Steps no harder than the hardest so far cannot change the grade, whatever their order.
        favourite = allowed & only(ladder.hardest)
        costly = FAR_SIGHTED & up_to(ladder.hardest) & ~favourite
        ending = try_in_order(ladder, allowed & up_to(ladder.hardest) & ~costly, 1, work_limit)
        if ending == STUCK:
            ending = try_in_order(ladder, allowed & (costly | ~up_to(ladder.hardest)), 1,
                                  work_limit)
    return ending


cdef Ending take_step(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil:
    cdef Position* position = &ladder.position
    follow(position, 0)
    if position.broken != ABSENT:
        return BROKEN
    if undecided_cells(ladder) == 0:
        return SOLVED
    note_changes(ladder, up_to(W2))
    return try_in_order(ladder, allowed, CHOICES, position.work + work)


cdef bint find_again(Ladder* ladder, Technique technique, int subject) noexcept nogil:
    ladder.deduction.technique = technique
    ladder.deduction.subject = subject
    ladder.deduction.mark_count = 0
    return RUNGS[<int>technique].find(&ladder.position, subject, &ladder.deduction)


cdef Ending try_in_order(Ladder* ladder, Techniques techniques, int choices,
                         int64_t work_limit) noexcept nogil:
    """Take one step by the easiest of these techniques that has one."""
    cdef Deduction* deduction = &ladder.deduction
    cdef Ending ending = STUCK
    cdef int index
    techniques &= ladder.possible
    while techniques and ending == STUCK:
        deduction.technique = <Technique>lowest_bit(techniques)
        deduction.mark_count = 0
        techniques &= techniques - 1
        if deduction.technique >= W1:
            ending = try_what_ifs(ladder, choices, work_limit)
        else:
            ending = try_agenda(ladder, work_limit)
    if ending == STEPPED:
        ladder.hardest = max(ladder.hardest, deduction.technique)
        ladder.used |= only(deduction.technique)
        for index in range(deduction.mark_count):
            put(&ladder.position, deduction.marks[index], ABSENT)
    return ending


cdef inline Ending try_what_ifs(Ladder* ladder, int choices, int64_t work_limit) noexcept nogil:
    cdef Sweep* sweep = &ladder.sweeps[ladder.deduction.technique == W2]
    if not run_sweep(sweep, &ladder.position, ladder.solution, choices, work_limit):
        return OUT_OF_WORK
    if sweep.best == ABSENT:
        return STUCK
    ladder.deduction.subject = sweep.best
    conclude(&ladder.deduction, sweep.best ^ 1)
    return STEPPED


cdef inline Ending try_agenda(Ladder* ladder, int64_t work_limit) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef Agenda* agenda = &ladder.agendas[<int>ladder.deduction.technique]
    cdef Finder find = RUNGS[<int>ladder.deduction.technique].find
    while advance(agenda):
        if position.work >= work_limit:
            return OUT_OF_WORK
        position.work += 1
        ladder.deduction.subject = position.board.cell_count + agenda.cursor
        if find(position, ladder.deduction.subject, &ladder.deduction):
            return STEPPED
        if position.broken != ABSENT:
            return BROKEN
        clear_bit(agenda.due, agenda.cursor)
    return STUCK


cdef inline bint advance(Agenda* agenda) noexcept nogil:
    """Move the cursor round to a subject that is due. False if there is none."""
    cdef int found = next_bit(agenda.due, agenda.cursor, agenda.end)
    if found == ABSENT:
        found = next_bit(agenda.due, agenda.first, agenda.cursor)
    if found != ABSENT:
        agenda.cursor = found
    return found != ABSENT


cdef inline int next_bit(const Word* plane, int start, int end) noexcept nogil:
    cdef Word bits
    while start < end:
        bits = plane[start >> 6] >> (start & 63)
        if bits:
            start += lowest_bit(bits)
            return start if start < end else ABSENT
        start = (start | 63) + 1
    return ABSENT


cdef void open_agendas(Ladder* ladder) noexcept nogil:
    cdef const Board* board = ladder.position.board
    cdef int starts[KINDS + 1]
    cdef int present = 0, count = 0, kind, technique
    cdef const Rung* rung
    starts[<int>BEAMS] = 0
    starts[<int>WALLS] = board.beam_count
    while count < board.count_count and board.counts[count].kind == WALL_COUNT:
        count += 1
    starts[<int>LINES] = board.beam_count + count
    while count < board.count_count and board.counts[count].kind != REGION_COUNT:
        count += 1
    starts[<int>REGIONS] = board.beam_count + count
    starts[<int>KINDS] = board.beam_count + board.count_count
    for kind in range(<int>KINDS):
        present |= (starts[kind] < starts[kind + 1]) << kind
    ladder.possible = only(W1) | only(W2)
    for technique in range(<int>C2, <int>W1):
        rung = &RUNGS[technique]
        if rung.needs & ~present == 0:
            ladder.possible |= only(<Technique>technique)
            ladder.agendas[technique] = Agenda(
                ladder.fresh + technique * ladder.agenda_words, starts[rung.first_kind],
                starts[rung.last_kind + 1], starts[rung.first_kind])
    memset(ladder.fresh, 255, <int>W1 * ladder.agenda_words * sizeof(Word))


cdef void note_changes(Ladder* ladder, Techniques techniques) noexcept nogil:
    """Put what the newest marks disturb on the agendas of these techniques."""
    cdef Position* position = &ladder.position
    cdef Agenda* agenda
    cdef Word everything
    cdef int index, word
    if ladder.noted == ABSENT:
        open_agendas(ladder)
    elif ladder.noted < position.decided:
        memset(ladder.fresh, 0, ladder.agenda_words * sizeof(Word))
        for index in range(ladder.noted, position.decided):
            disturb(ladder, position.trail[index].cell)
            if has_bit(position.bulbs, position.trail[index].cell):
                disturb_neighbours(ladder, position.trail[index].cell)
        techniques &= ladder.possible & up_to(R8)
        while techniques:
            index = lowest_bit(techniques)
            techniques &= techniques - 1
            agenda = &ladder.agendas[index]
            everything = ~(<Word>0) if FAR_SIGHTED >> index & 1 else 0
            for word in range(agenda.first >> 6, (agenda.end >> 6) + 1):
                agenda.due[word] |= ladder.fresh[word] | everything
        position.work += ladder.agenda_words + position.decided - ladder.noted
    ladder.noted = position.decided


cdef inline void disturb(Ladder* ladder, int cell) noexcept nogil:
    cdef const Board* board = ladder.position.board
    cdef int counts[MOST_COUNTS]
    cdef int index
    for index in range(2):
        set_bit(ladder.fresh, board.cells[cell].beams[index] - board.cell_count)
    for index in range(list_counts(board, cell, counts)):
        set_bit(ladder.fresh, board.beam_count + counts[index])
        if ladder.possible & only(R5):
            disturb_beams(ladder, &board.counts[counts[index]])


cdef inline void disturb_beams(Ladder* ladder, const Count* count) noexcept nogil:
    """A line's beams become must-sets once it needs them all."""
    cdef const Group* piece = &count.terms
    if count.kind == WALL_COUNT or count.kind == REGION_COUNT:
        return
    while piece != NULL:
        set_window(ladder.fresh, piece.start - ladder.position.board.cell_count, piece.mask)
        piece = piece.next


cdef void disturb_neighbours(Ladder* ladder, int bulb) noexcept nogil:
    """A wall that now needs one bulb may be spoken for by a must-set that has not changed."""
    cdef const Board* board = ladder.position.board
    cdef int cells[4]
    cdef int link = board.cells[bulb].first_link, count, index
    while link != ABSENT:
        count = board.links[link].count
        if board.counts[count].kind == WALL_COUNT and ladder.position.tallies[count].need == 1:
            for index in range(list_candidates(&ladder.position, board.counts[count].cells, cells)):
                disturb(ladder, cells[index])
        link = board.links[link].next
