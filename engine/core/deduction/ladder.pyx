"""Tries the techniques easiest first, each only where the board has changed since it last did."""

from libc.stdint cimport int8_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..bits cimport clear_bit, lowest_bit, plane_words
from ..board cimport ABSENT, MAX_SIDE, REGION_COUNT, WALL_COUNT
from ..checks cimport ensure
from ..literal cimport opposite
from ..memory cimport Arena, reserve, take
from .argument cimport PARTS_PER_CELL
from .basics cimport ALL_ROUNDS, find_basic, follow
from .claims cimport find_every_beam, find_owed_beams
from .clues cimport find_cases, find_diagonal, find_overlap
from .counting cimport find_argument
from .deduction cimport (C1, C2, C3, C4, C5, C6, C7, C8, C9, C12, C13, C14, C15, R1, R2, R3, R4, R5,
                         R6, R8, R9, T1, T2, T3, T4, T5, T6, W1, W2, W3, Finder, conclude,
                         is_what_if)
from .dirty_tracking cimport flag_dirty, flag_dirty_cases
from .invariants cimport is_consistent, is_sound
from .must_sets cimport find_blackout, find_spoken_for
from .position cimport clear_position, place_position, put, take_back
from .what_if cimport SHORT_ROUNDS, place_scan, run_scan
from .worksheet cimport Worksheet, fill_worksheet, place_worksheet

cdef enum:  # the kinds of subject, in the order of their numbers
    BEAMS, WALLS, LINES, REGIONS, KINDS

cdef enum:
    SIMPLER_WHAT_IF_WORK = 40_000  # to find a shorter what-if: enough for most 25x25 boards
    FIRST_PATIENCE = 500_000  # the work of one search for a counting argument, before it pauses
    MOST_NESTING_CELLS = 200  # with more undecided, what-ifs within what-ifs would take seconds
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
RUNGS[<int>R3] = Rung(find_spoken_for, REGIONS, REGIONS, 1 << REGIONS)
RUNGS[<int>R4] = Rung(find_blackout, REGIONS, REGIONS, 1 << REGIONS)
RUNGS[<int>C7] = Rung(find_blackout, BEAMS, BEAMS, 0)
RUNGS[<int>C8] = Rung(find_spoken_for, BEAMS, REGIONS, 1 << WALLS)
RUNGS[<int>R5] = Rung(find_spoken_for, BEAMS, REGIONS, 1 << REGIONS)
RUNGS[<int>T4] = Rung(find_owed_beams, LINES, LINES, 1 << LINES)
RUNGS[<int>C9] = Rung(find_overlap, WALLS, WALLS, 1 << WALLS)
RUNGS[<int>T5] = Rung(find_overlap, WALLS, WALLS, 1 << WALLS | 1 << LINES)
RUNGS[<int>R6] = Rung(find_overlap, WALLS, WALLS, 1 << WALLS | 1 << REGIONS)
RUNGS[<int>R7] = Rung(find_blackout, BEAMS, REGIONS, 1 << REGIONS)
RUNGS[<int>C10] = Rung(find_cases, WALLS, WALLS, 1 << WALLS)
RUNGS[<int>R8] = RUNGS[<int>R9] = Rung(find_argument, BEAMS, BEAMS, 1 << REGIONS)
RUNGS[<int>T6] = Rung(find_argument, BEAMS, BEAMS, 1 << LINES)
RUNGS[<int>C12] = RUNGS[<int>C13] = Rung(find_argument, BEAMS, BEAMS, 0)
RUNGS[<int>C14] = RUNGS[<int>C15] = Rung(find_argument, BEAMS, BEAMS, 0)
RUNGS[<int>C16] = Rung(find_argument, BEAMS, BEAMS, 1 << WALLS)

# This looks beyond its subject, so any new mark makes it due everywhere.
cdef Techniques NON_LOCAL = only(T4)
cdef Techniques WHAT_IFS = only(W1) | only(W2) | only(W3)
cdef Techniques COSTLY = NON_LOCAL | only(C10) | larger_counts() | WHAT_IFS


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
    ladder.is_stepping = ladder.deduction.is_choosy = ladder.is_unique = False
    ladder.deduction.patience = FIRST_PATIENCE
    memset(ladder.deduction.cover, 0, board.cell_count)
    ladder.deduction.wanted = ABSENT
    ladder.deduction.survey = NULL
    ladder.noted = ladder.counted_at = ABSENT
    return True


cdef void place_arrays(Ladder* ladder, const Board* board, Arena* arena) noexcept nogil:
    cdef int index
    place_position(&ladder.position, board, arena)
    place_scan(&ladder.scans[0], board.cell_count, SHORT_ROUNDS, &ladder.scans[1], arena)
    place_scan(&ladder.scans[1], board.cell_count, ALL_ROUNDS, NULL, arena)
    for index in range(2, 5):
        place_scan(&ladder.scans[index], board.cell_count, ALL_ROUNDS, NULL, arena)
    ladder.scans[2].reason_on, ladder.scans[2].context = reason_plainly, ladder
    ladder.scans[3].reason_on, ladder.scans[3].context = reason_with_what_ifs, ladder
    ladder.deduction.cover = <int8_t*>take(arena, board.cell_count)
    ladder.found_solution = <Word*>take(arena, plane_words(board.cell_count) * sizeof(Word))
    ladder.deduction.grounds = <int*>take(arena, MAX_SIDE * sizeof(int))
    ladder.deduction.marks = <int*>take(arena, board.cell_count * sizeof(int))
    ladder.agenda_words = plane_words(board.beam_count + board.count_count)
    # C1 needs no agenda, so the first of these planes is free to be `dirty`.
    ladder.dirty = <Word*>take(arena, size_of_agendas(ladder))
    ladder.deduction.cells = <int*>take(arena, PARTS_PER_CELL * board.cell_count * sizeof(int))
    ladder.deduction.worksheet = place_worksheet(board, arena)


cdef inline size_t size_of_agendas(const Ladder* ladder) noexcept nogil:
    return <int>TECHNIQUE_COUNT * ladder.agenda_words * sizeof(Word)


cdef LadderEnding climb(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef int64_t work_limit = position.work + min(work, <int64_t>1 << 62)
    cdef Techniques costly, favourite, first
    cdef LadderEnding ending = STEPPED
    if ladder.is_stepping or up_to(C5) & ~(allowed | only(C1)):  # `follow` takes all of level 1
        while ending == STEPPED:
            ending = take_step(ladder, allowed, work_limit - position.work)
        return ending
    allowed &= ~up_to(C5)
    while ending == STEPPED:
        if ladder.hardest >= W2 and allowed & only(W2):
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
        favourite = allowed & only(ladder.hardest) & ~(larger_counts() | only(W3))
        costly = COSTLY & up_to(ladder.hardest) & ~favourite
        first = allowed & up_to(ladder.hardest) & ~costly
        if favourite & WHAT_IFS:
            first = allowed & (favourite | beside_what_ifs())
        ending = try_in_order(ladder, first, 0, work_limit)
        if ending == STUCK:
            ending = try_in_order(ladder, allowed & ~first, 0, work_limit)
    ensure(is_consistent(position))
    return ending


cdef LadderEnding take_step(Ladder* ladder, Techniques allowed, int64_t work) noexcept nogil:
    cdef Position* position = &ladder.position
    ladder.is_stepping = ladder.deduction.is_choosy = True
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
        if deduction.technique == W3:
            ending = try_last_resort(ladder, extra_work, work_limit)
        elif is_what_if(deduction.technique):
            ending = try_scan(ladder, &ladder.scans[deduction.technique == W2], extra_work,
                              work_limit)
        elif larger_counts() & only(deduction.technique):
            ending = try_counting(ladder, work_limit)
        else:
            ending = try_agenda(ladder, work_limit)
    if ending == STEPPED:
        ensure(is_sound(deduction, &ladder.position))
        ladder.hardest = max(ladder.hardest, deduction.technique)
        for index in range(deduction.mark_count):
            put(&ladder.position, deduction.marks[index], ABSENT)
    return ending


cdef LadderEnding try_counting(Ladder* ladder, int64_t work_limit) noexcept nogil:
    if ladder.position.solution == NULL:
        return WANTS_SOLUTION
    if ladder.counted_at != ladder.position.decided:
        fill_worksheet(<Worksheet*>ladder.deduction.worksheet, &ladder.position,
                       ladder.counted_at == ABSENT)
        ladder.counted_at, ladder.fruitless = ladder.position.decided, 0
    if ladder.fruitless & only(ladder.deduction.technique):
        return STUCK
    if ladder.position.work >= work_limit:
        return OUT_OF_WORK
    ladder.deduction.subject = ABSENT
    if find_argument(&ladder.position, ABSENT, &ladder.deduction):
        return STEPPED
    if ladder.deduction.gave_up:  # it goes on only from its last start, so it gets longer
        ladder.deduction.patience *= 2
        return OUT_OF_WORK
    ladder.fruitless |= only(ladder.deduction.technique)
    return STUCK


cdef LadderEnding try_last_resort(Ladder* ladder, int extra_work,
                                  int64_t work_limit) noexcept nogil:
    """W3, first with no what-if inside it. It would be slow to fail on an ambiguous board."""
    cdef Survey* survey = ladder.deduction.survey
    cdef LadderEnding ending = STUCK
    cdef int index
    cdef bint is_begun
    if ladder.position.solution == NULL:
        return WANTS_SOLUTION
    for index in range(2, 3 + (undecided_cells(ladder) <= MOST_NESTING_CELLS)):
        is_begun = ladder.scans[index].decided == ladder.position.decided  # and then paused
        if survey != NULL and survey.size and not is_begun:
            break
        if ladder.is_unique and ending == STUCK:
            ladder.scans[index].survey = survey
            ending = try_scan(ladder, &ladder.scans[index], extra_work, work_limit)
    return ending


cdef void reason_plainly(void* ladder) noexcept nogil:
    reason_on(<Ladder*>ladder, plain_techniques())


cdef void reason_with_what_ifs(void* ladder) noexcept nogil:
    reason_on(<Ladder*>ladder, plain_techniques() | only(W2))


cdef void reason_on(Ladder* ladder, Techniques allowed) noexcept nogil:
    """Climb from W3's supposition, and leave the ladder ready for that to be taken back."""
    cdef Ladder before = ladder[0]
    ladder.hardest, ladder.is_stepping, ladder.position.solution = C10, False, NULL
    ladder.deduction.wanted, ladder.deduction.survey = ABSENT, NULL
    ladder.scans[1] = ladder.scans[4]
    climb(ladder, allowed, <int64_t>1 << 62)
    ladder.scans[1] = before.scans[1]
    ladder.hardest, ladder.is_stepping = before.hardest, before.is_stepping
    ladder.position.solution, ladder.deduction = before.position.solution, before.deduction
    ladder.noted, ladder.noted_for_cases = before.noted, before.noted_for_cases


cdef inline LadderEnding try_scan(Ladder* ladder, Scan* scan, int extra_work,
                                  int64_t work_limit) noexcept nogil:
    if ladder.deduction.wanted != ABSENT:
        return try_wanted_what_if(ladder, scan)
    if not run_scan(scan, &ladder.position, extra_work, work_limit):
        return OUT_OF_WORK
    if scan.best == ABSENT:
        return STUCK
    ladder.deduction.subject = scan.best
    conclude(&ladder.deduction, opposite(scan.best))
    return STEPPED


cdef LadderEnding try_wanted_what_if(Ladder* ladder, const Scan* scan) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef int start = position.decided
    ladder.deduction.subject = opposite(ladder.deduction.wanted)
    put(position, ladder.deduction.subject, ABSENT)
    follow(position, scan.most_rounds)
    if scan.reason_on != NULL:
        scan.reason_on(ladder)
    if position.broken != ABSENT:
        conclude(&ladder.deduction, ladder.deduction.wanted)
    take_back(position, start)
    return STEPPED if ladder.deduction.mark_count else STUCK


cdef inline LadderEnding try_agenda(Ladder* ladder, int64_t work_limit) noexcept nogil:
    cdef Position* position = &ladder.position
    cdef Agenda* agenda = &ladder.agendas[<int>ladder.deduction.technique]
    cdef Finder find = RUNGS[<int>ladder.deduction.technique].find
    cdef bint is_found
    while advance(agenda):
        if position.work >= work_limit:
            return OUT_OF_WORK
        position.work += 1
        ladder.deduction.subject = position.board.cell_count + agenda.cursor
        is_found = find(position, ladder.deduction.subject, &ladder.deduction)
        if position.broken != ABSENT:
            return BROKEN
        if is_found:
            return STEPPED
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
    ladder.possible = WHAT_IFS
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
        techniques &= ladder.possible & ~(WHAT_IFS | larger_counts())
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
