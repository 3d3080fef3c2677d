"""Tries the techniques easiest first, each only where the board has changed since it last did."""

from libc.stdlib cimport free
from libc.string cimport memset

from ..bits cimport clear_bit, lowest_bit, plane_words
from ..board cimport ABSENT, MAX_SIDE, REGION_COUNT, WALL_COUNT
from ..checks cimport ensure
from ..literal cimport opposite
from ..memory cimport Arena, reserve, take
from .basics cimport ALL_ROUNDS, find_basic, follow
from .claims cimport find_claimed_beams, find_every_beam, find_owed_beams
from .clues cimport find_cases, find_diagonal, find_overlap
from .deduction cimport (C2, C3, C4, C5, C6, C7, C8, C9, C10, R1, R2, R3, R4, R5, R6, R7, R8, T1,
                         T2, T3, T4, T5, W1, W2, Finder, conclude, is_what_if, only, up_to)
from .dirty_tracking cimport flag_dirty, flag_dirty_cases
from .invariants cimport is_consistent, is_sound
from .must_sets cimport find_blackout, find_in_one_beam, find_spoken_for
from .position cimport clear_position, place_position, put, take_back
from .what_if cimport SHORT_ROUNDS, place_scan, run_scan

cdef enum:  # the kinds of subject, in the order of their numbers
    BEAMS, WALLS, LINES, REGIONS, KINDS

cdef enum:
    SIMPLER_WHAT_IF_WORK = 40_000  # to find a shorter what-if: enough for most 25x25 boards
    WALLS_PER_MARK = 4  # trying C10 on this many costs about as much as tracing one mark

cdef struct Rung:  # how one technique is tried
    Finder find
    int first_kind  # it looks at the subjects from this kind to last_kind
    int last_kind
    int needs       # the kinds that a board must have, one bit each

cdef Rung RUNGS[<int>TECHNIQUE_COUNT]  # C1 and the what-ifs have no finder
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
cdef Techniques NON_LOCAL = only(T4) | only(R8)
cdef Techniques COSTLY = NON_LOCAL | only(C10) | only(W1) | only(W2)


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
    ladder.solution = NULL
    ladder.deduction.wanted = ABSENT
    ladder.deduction.survey = NULL
    ladder.noted = ABSENT
    return True


cdef void place_arrays(Ladder* ladder, const Board* board, Arena* arena) noexcept nogil:
    place_position(&ladder.position, board, arena)
    place_scan(&ladder.scans[0], board.cell_count, SHORT_ROUNDS, &ladder.scans[1], arena)
    place_scan(&ladder.scans[1], board.cell_count, ALL_ROUNDS, NULL, arena)
    ladder.deduction.grounds = <int*>take(arena, MAX_SIDE * sizeof(int))
    ladder.deduction.marks = <int*>take(arena, board.cell_count * sizeof(int))
    ladder.agenda_words = plane_words(board.beam_count + board.count_count)
    # C1 needs no agenda, so the first of these planes is free to be `dirty`.
    ladder.dirty = <Word*>take(arena, size_of_agendas(ladder))


cdef inline size_t size_of_agendas(const Ladder* ladder) noexcept nogil:
    return <int>TECHNIQUE_COUNT * ladder.agenda_words * sizeof(Word)


cdef LadderEnding climb(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef int64_t work_limit = position.work + min(work, <int64_t>1 << 62)
    cdef Techniques costly, favourite
    cdef LadderEnding ending = STEPPED
    allowed &= ~up_to(C5)
    while ending == STEPPED:
        if ladder.hardest == W2 and allowed & only(W2):
            allowed &= ~only(W1)  # it finds nothing that W2 does not
        if not follow(position, ALL_ROUNDS):
            return BROKEN
        if undecided_cells(ladder) == 0:
            ensure(is_consistent(position))
            return SOLVED
        if allowed == 0:
            return STUCK
        note_changes(ladder, ~up_to(C5))
        # Steps no harder than the hardest so far cannot change the grade, whatever their order.
        favourite = allowed & only(ladder.hardest)
        costly = COSTLY & up_to(ladder.hardest) & ~favourite
        ending = try_in_order(ladder, allowed & up_to(ladder.hardest) & ~costly, 0, work_limit)
        if ending == STUCK:
            ending = try_in_order(ladder, allowed & (costly | ~up_to(ladder.hardest)), 0,
                                  work_limit)
    ensure(is_consistent(position))
    return ending


cdef LadderEnding take_step(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil:
    cdef Position* position = &ladder.position
    follow(position, 0)
    if position.broken != ABSENT:
        return BROKEN
    if undecided_cells(ladder) == 0:
        ensure(is_consistent(position))
        return SOLVED
    note_changes(ladder, allowed)
    return try_in_order(ladder, allowed, SIMPLER_WHAT_IF_WORK, position.work + work)


cdef LadderEnding survey_steps(Ladder* ladder, Techniques techniques, Survey* survey,
                               int64_t work) noexcept nogil:
    note_changes(ladder, ~up_to(C5))
    ladder.deduction.survey = survey
    cdef LadderEnding ending = try_in_order(ladder, techniques, 0, ladder.position.work + work)
    ladder.deduction.survey = NULL
    return ending


cdef bint find_again(Ladder* ladder, Technique technique, int subject) noexcept nogil:
    ladder.deduction.technique = technique
    ladder.deduction.subject = subject
    ladder.deduction.mark_count = 0
    ensure(RUNGS[<int>technique].find != NULL)
    return RUNGS[<int>technique].find(&ladder.position, subject, &ladder.deduction)


cdef LadderEnding try_in_order(Ladder* ladder, Techniques techniques, int extra_work,
                               int64_t work_limit) noexcept nogil:
    """Take one step by the easiest of these techniques that has one."""
    cdef Deduction* deduction = &ladder.deduction
    cdef LadderEnding ending = STUCK
    cdef int index
    ensure(ladder.position.broken == ABSENT)
    techniques &= ladder.possible
    while techniques and ending == STUCK:
        deduction.technique = <Technique>lowest_bit(techniques)
        deduction.mark_count = 0
        techniques &= techniques - 1
        if deduction.technique == C10:
            note_cases(ladder)
        if is_what_if(deduction.technique):
            ending = try_what_ifs(ladder, extra_work, work_limit)
        else:
            ending = try_agenda(ladder, work_limit)
    if ending == STEPPED:
        ensure(is_sound(deduction, &ladder.position, ladder.solution))
        ladder.hardest = max(ladder.hardest, deduction.technique)
        for index in range(deduction.mark_count):
            put(&ladder.position, deduction.marks[index], ABSENT)
    return ending


cdef inline LadderEnding try_what_ifs(Ladder* ladder, int extra_work,
                                      int64_t work_limit) noexcept nogil:
    cdef Scan* scan = &ladder.scans[ladder.deduction.technique == W2]
    if ladder.deduction.wanted != ABSENT:
        return try_wanted_what_if(ladder, scan.most_rounds)
    if not run_scan(scan, &ladder.position, ladder.solution, extra_work, work_limit):
        return OUT_OF_WORK
    if scan.best == ABSENT:
        return STUCK
    ladder.deduction.subject = scan.best
    conclude(&ladder.deduction, opposite(scan.best))
    return STEPPED


cdef LadderEnding try_wanted_what_if(Ladder* ladder, int most_rounds) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef int start = position.decided
    ladder.deduction.subject = opposite(ladder.deduction.wanted)
    put(position, ladder.deduction.subject, ABSENT)
    follow(position, most_rounds)
    if position.broken != ABSENT:
        conclude(&ladder.deduction, ladder.deduction.wanted)
    take_back(position, start)
    return STEPPED if ladder.deduction.mark_count else STUCK


cdef inline LadderEnding try_agenda(Ladder* ladder, int64_t work_limit) noexcept nogil:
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
    ladder.noted_for_cases = ladder.position.decided
    ladder.possible = only(W1) | only(W2)
    for technique in range(<int>TECHNIQUE_COUNT):
        rung = &RUNGS[technique]
        if rung.find != NULL and (rung.needs & ~present) == 0:
            ladder.possible |= only(<Technique>technique)
            ladder.agendas[technique] = Agenda(
                ladder.dirty + technique * ladder.agenda_words, starts[rung.first_kind],
                starts[rung.last_kind + 1], starts[rung.first_kind])
    memset(ladder.dirty, 255, size_of_agendas(ladder))


cdef void note_changes(Ladder* ladder, Techniques techniques) noexcept nogil:
    """Put the subjects that the newest marks have made dirty on the agendas of these techniques."""
    cdef Position* position = &ladder.position
    cdef Agenda* agenda
    cdef Word everything
    cdef int index, word
    if ladder.noted == ABSENT:
        open_agendas(ladder)
    elif ladder.noted < position.decided:
        memset(ladder.dirty, 0, ladder.agenda_words * sizeof(Word))
        # For R5 and R7, a line's beams become must-sets once it needs them all.
        flag_dirty(position, ladder.noted, (ladder.possible & only(R5)) != 0, ladder.dirty)
        techniques &= ladder.possible & ~(only(W1) | only(W2))
        while techniques:
            index = lowest_bit(techniques)
            techniques &= techniques - 1
            agenda = &ladder.agendas[index]
            everything = ~(<Word>0) if NON_LOCAL >> index & 1 else 0
            for word in range(agenda.first >> 6, (agenda.end >> 6) + 1):
                agenda.due[word] |= ladder.dirty[word] | everything
        position.work += ladder.agenda_words + position.decided - ladder.noted
    ladder.noted = position.decided


cdef void note_cases(Ladder* ladder) noexcept nogil:
    """Update C10's agenda. Tracing the new marks pays only where they are few among many walls."""
    cdef Position* position = &ladder.position
    cdef Agenda* agenda = &ladder.agendas[<int>C10]
    cdef int marks = position.decided - ladder.noted_for_cases
    if marks * WALLS_PER_MARK > agenda.end - agenda.first:
        memset(agenda.due, 255, ladder.agenda_words * sizeof(Word))
    else:
        flag_dirty_cases(position, ladder.noted_for_cases, agenda.due)
    ladder.noted_for_cases = position.decided
