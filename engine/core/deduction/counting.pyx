"""Finds counting arguments, the smallest first.

A demand needs bulbs among some candidates: it is a count, or a dark cell with its lighters. A
supply holds so many at most: it is a beam or a count. A candidate's cover is the number of chosen
supplies that it is in, less the number of chosen demands. If no cover is negative, and the
supplies hold just what the demands need, then every supply is filled by the demands' bulbs. So a
candidate with a positive cover is ruled out, and the last candidate of a beam is a bulb.

The search starts from one demand. It adds a supply for each candidate that lacks one, and then a
demand for each bulb that the supplies hold beyond the demands. It learns where those bulbs are
from a solution. An argument holds in every solution, so this hides none and only saves time.
"""

from libc.limits cimport INT_MAX
from libc.stdint cimport int8_t, int64_t
from libc.string cimport memcpy, memset

from ..bits cimport has_bit
from ..board cimport ABSENT, MAX_SIDE, REGION_COUNT, WALL_COUNT, Board, CountKind, beam_of
from ..groups cimport list_members
from ..literal cimport holds, lacks
from .deduction cimport (C8, C9, C12, C13, C14, C15, C16, R3, R5, R6, R8, R9, T5, T6,
                         TECHNIQUE_COUNT, Survey, Worksheet, conclude, has_concluded, is_courtyard)
from .position cimport (LIT, MOST_COUNTS, count_of, is_candidate, list_counts, list_subject,
                        subject_of, tally_at)

cdef enum:  # the kinds of subject, one bit each
    ACROSS_BEAMS = 1
    DOWN_BEAMS = 2
    DARK_CELLS = 4
    WALLS = 8
    LINES = 16
    COURTYARDS = 32
    OTHER_REGIONS = 64
    BEAMS = ACROSS_BEAMS | DOWN_BEAMS
    COUNTS = WALLS | LINES | COURTYARDS | OTHER_REGIONS
    NEEDY = DARK_CELLS | COUNTS

cdef enum:  # the flags of a subject
    NO_DEMAND = 1  # it may not be chosen as one
    NO_SUPPLY = 2
    DEMAND = 4     # it has been chosen as one
    SUPPLY = 8
    HAS_BULB = 16  # a beam that the solution puts a bulb in

cdef enum:
    MOST_DEMANDS = 24
    MOST_BULBS = 24
    DEMAND_COST = 1 << 22  # more than all else that makes an argument less plain
    WHOLE_DEMAND = 120  # a bulb's share of a demand is this, divided by the demand's need

cdef struct Shape:  # the arguments that go by one technique's name
    int demands   # their kinds; with one demand, the technique's finder chooses it
    int supplies
    int most_demands
    int most_bulbs
    int most_counts  # among the supplies

cdef Shape SHAPES[<int>TECHNIQUE_COUNT]
SHAPES[<int>R3] = Shape(0, BEAMS, 1, 1, 0)
SHAPES[<int>C8] = Shape(0, WALLS, 1, 1, 1)
SHAPES[<int>R5] = Shape(0, COURTYARDS, 1, 1, 1)
# A wall's neighbours share no beam, so here a beam stands for a cell, and one axis is enough.
SHAPES[<int>C9] = Shape(0, WALLS | ACROSS_BEAMS, 1, 3, 1)
SHAPES[<int>T5] = Shape(0, LINES | ACROSS_BEAMS, 1, 3, 1)
SHAPES[<int>R6] = Shape(0, COURTYARDS | ACROSS_BEAMS, 1, 3, 1)
SHAPES[<int>R8] = Shape(COURTYARDS, BEAMS, 2, 2, 0)
SHAPES[<int>C12] = Shape(NEEDY, BEAMS, 2, 6, 0)
SHAPES[<int>R9] = Shape(DARK_CELLS, COURTYARDS, 2, 2, 2)
SHAPES[<int>T6] = Shape(NEEDY & ~LINES, LINES, 2, 4, 2)
SHAPES[<int>C13] = Shape(NEEDY, BEAMS | COUNTS, 2, 6, 6)
SHAPES[<int>C14] = Shape(NEEDY & ~LINES, BEAMS | COUNTS, 4, 6, 2)
SHAPES[<int>C15] = Shape(NEEDY & ~LINES, BEAMS | COUNTS & ~LINES, 6, 8, 2)
SHAPES[<int>C16] = Shape(WALLS, BEAMS, MOST_DEMANDS, MOST_BULBS, 0)

cdef struct Argument:
    int demands[<int>MOST_DEMANDS]
    int supplies[<int>MOST_BULBS]
    int demand_count
    int supply_count

cdef struct Search:
    Position* position
    Deduction* deduction
    Worksheet* sheet
    const Shape* shape
    int most_demands  # falls to the size of the best argument so far
    int most_bulbs
    Argument chosen
    int needed        # the bulbs that the demands need
    int held          # and that the supplies hold
    int counts        # the supplies that are counts
    int listed        # the length of sheet.cells, which has the candidates of all that is chosen
    int unclaimed     # the least shares of further demands that the supplies' bulbs call for
    int batch_size    # the marks in sheet.batch
    bint is_choosy    # whether it goes on after a find, for a smaller or plainer argument
    int64_t give_up_at
    Argument best
    int best_cost


cdef bint argue_from(Position* position, int demand, Deduction* deduction) noexcept nogil:
    """Look for an argument whose only demand is this. It needs no solution."""
    cdef Search search
    begin(&search, position, deduction)
    return try_part(&search, demand, DEMAND)


cdef bint find_argument(Position* position, int subject, Deduction* deduction) noexcept nogil:
    """Look over the whole board for an argument with as few demands as possible.

    If its patience runs out first, it says so in the worksheet.
    """
    cdef Search search
    cdef Survey* survey = deduction.survey
    begin(&search, position, deduction)
    search.give_up_at = position.work + search.sheet.patience
    study_solution(&search)
    search.is_choosy, deduction.survey = deduction.is_choosy or survey != NULL, NULL
    cdef bint is_found = try_every_demand(&search)
    is_found = is_found or search.batch_size > 0 or search.best_cost != INT_MAX
    deduction.survey = survey
    if survey != NULL and is_found:  # now that the least size is known, offer all of that size
        search.is_choosy, search.best_cost, is_found = False, INT_MAX, False
        try_every_demand(&search)
    search.sheet.gave_up = position.work > search.give_up_at
    memset(search.sheet.flags, 0, position.board.variable_count + position.board.count_count)
    if search.sheet.gave_up:
        return False
    if search.batch_size:
        memcpy(deduction.marks, search.sheet.batch, search.batch_size * sizeof(int))
        deduction.mark_count = search.batch_size
    if search.best_cost != INT_MAX:
        conclude_best(&search)
    return is_found


cdef inline void begin(Search* search, Position* position, Deduction* deduction) noexcept nogil:
    search.position, search.deduction, search.sheet = position, deduction, &deduction.sheet
    search.shape = &SHAPES[<int>deduction.technique]
    search.chosen.demand_count = search.chosen.supply_count = 0
    search.most_demands = search.shape.most_demands
    search.needed = search.held = search.counts = search.listed = search.unclaimed = 0
    search.best_cost = INT_MAX
    search.batch_size = 0
    search.give_up_at = <int64_t>1 << 62


cdef inline bint has_several_demands(const Search* search) noexcept nogil:
    return search.shape.most_demands > 1


cdef inline int kind_of_count(const Board* board, int count) noexcept nogil:
    cdef CountKind kind = board.counts[count].kind
    if kind == REGION_COUNT:
        return COURTYARDS if is_courtyard(board, count) else OTHER_REGIONS
    return WALLS if kind == WALL_COUNT else LINES


cdef inline int amount_of(const Position* position, int subject) noexcept nogil:
    """The bulbs that a subject needs, or can hold."""
    return tally_at(position, subject).need if count_of(position, subject) >= 0 else 1


cdef void study_solution(Search* search) noexcept nogil:
    """Flag what cannot take part, and note what the search will ask about each bulb and beam."""
    cdef Position* position = search.position
    cdef const Board* board = position.board
    cdef Worksheet* sheet = search.sheet
    cdef int counts[MOST_COUNTS]
    cdef int cell, axis, beam, index, count, need, most_need
    cdef const int* beams
    cdef bint has_wide_supplies = False
    for count in range(board.count_count):
        need = position.tallies[count].need
        if kind_of_count(board, count) & search.shape.supplies & ~WALLS:
            has_wide_supplies = True
        if not (0 < need <= search.shape.most_bulbs
                and kind_of_count(board, count) & search.shape.demands):
            sheet.flags[subject_of(position, count)] = NO_DEMAND
    memset(sheet.flags, NO_DEMAND, board.cell_count)
    memset(sheet.flags + board.cell_count, NO_SUPPLY, board.beam_count)
    for cell in range(board.cell_count):
        if is_candidate(position, cell) and has_bit(position.solution, cell):
            most_need = 1
            for index in range(list_counts(board, cell, counts)):
                if not sheet.flags[subject_of(position, counts[index])]:
                    most_need = max(most_need, position.tallies[counts[index]].need)
            sheet.shares[cell] = WHOLE_DEMAND // most_need
            for axis in range(2):
                sheet.flags[board.cells[cell].beams[axis]] = HAS_BULB
                sheet.owners[board.cells[cell].beams[axis] - board.cell_count] = ABSENT
    position.work += board.cell_count
    if not search.shape.demands & DARK_CELLS:
        return
    for cell in range(board.cell_count):
        beams = board.cells[cell].beams
        if not has_bit(board.open, cell) or max(position.room[beams[0]],
                                                position.room[beams[1]]) >= LIT:
            continue
        # A cell that two bulbs light gets more than it demands.
        if has_bit(position.solution, cell) or not (
                sheet.flags[beams[0]] & sheet.flags[beams[1]] & HAS_BULB):
            sheet.flags[cell] = 0
            sheet.spreads[cell] = 1 if has_wide_supplies else spread_of(position, sheet, cell)
            for axis in range(2):
                beam = beams[axis] - board.cell_count
                if (position.room[beams[1 - axis]] == is_candidate(position, cell)
                        and sheet.owners[beam] == ABSENT):
                    sheet.owners[beam] = cell


cdef inline int spread_of(const Position* position, const Worksheet* sheet,
                          int cell) noexcept nogil:
    """At least how many beams and walls it takes to cover a dark cell's lighters.

    A beam without a bulb is no supply, so each lighter along it needs one of its own.
    """
    cdef int spread = 1, axis, beam
    for axis in range(2):
        beam = position.board.cells[cell].beams[axis]
        if not sheet.flags[beam] & HAS_BULB:
            spread += position.room[beam] - is_candidate(position, cell)
    return min(spread, <int>MOST_BULBS)


cdef inline int owner_of(const Search* search, int beam) noexcept nogil:
    """The first dark cell that only this beam can light, or ABSENT."""
    if not search.sheet.flags[beam] & HAS_BULB:
        return ABSENT
    return search.sheet.owners[beam - search.position.board.cell_count]


cdef inline bint may_demand_light(const Search* search, int cell) noexcept nogil:
    """Whether a dark cell is worth choosing.

    A beam's owner has fewer lighters than its other cells, so it comes before them. With its own
    beam as a supply, it would only cancel that.
    """
    cdef int axis, beam, owner
    if search.sheet.flags[cell] & NO_DEMAND or search.sheet.spreads[cell] > search.most_bulbs:
        return False
    for axis in range(2):
        beam = search.position.board.cells[cell].beams[axis]
        owner = owner_of(search, beam)
        if owner != ABSENT and (search.sheet.flags[beam] & SUPPLY or not (
                owner == cell or search.sheet.flags[owner] & DEMAND)):
            return False
    return True


cdef bint try_every_demand(Search* search) noexcept nogil:
    """One pass: from each count, and then from each dark cell, without the counts."""
    cdef const Board* board = search.position.board
    cdef char* flags = search.sheet.flags
    cdef int* seeds = search.sheet.seeds
    cdef int counts = 0, subject, index
    for subject in range(board.variable_count, board.variable_count + board.count_count):
        seeds[counts] = subject
        counts += not flags[subject] & NO_DEMAND
    search.most_bulbs = search.shape.most_bulbs
    if try_each(search, seeds, counts, DEMAND):
        return True
    if not search.shape.demands & DARK_CELLS:
        return False
    search.most_bulbs = min(search.most_bulbs, search.most_demands)
    cdef int size = counts
    for subject in range(board.cell_count):
        seeds[size] = subject
        size += may_demand_light(search, subject)
    for index in range(counts):
        flags[seeds[index]] |= NO_DEMAND
    cdef bint is_done = try_each(search, seeds + counts, size - counts, DEMAND)
    for index in range(counts):
        flags[seeds[index]] &= ~NO_DEMAND
    return is_done


cdef bint try_each(Search* search, const int* subjects, int size, int role) noexcept nogil:
    """Try each subject in a role. The tries after it go without it, so none is made twice."""
    cdef char* flags = search.sheet.flags
    cdef int ban = NO_DEMAND if role == DEMAND else NO_SUPPLY, tried = 0
    cdef bint is_done = False
    while tried < size and not is_done:
        is_done = try_part(search, subjects[tried], role)
        flags[subjects[tried]] |= ban
        tried += 1
    while tried:
        tried -= 1
        flags[subjects[tried]] &= ~ban
    return is_done


cdef bint try_part(Search* search, int subject, int role) noexcept nogil:
    """Choose a demand or a supply, search on, and take it back. True to end the whole search."""
    cdef char flags = search.sheet.flags[subject]
    cdef int start = search.listed
    choose(search, subject, role)
    # As both demand and supply it would cancel itself. In the grand count a beam may be a supply
    # twice, since its bulb may stand between two walls.
    search.sheet.flags[subject] = flags | role | NO_DEMAND
    if role == DEMAND or flags & SUPPLY or search.deduction.technique != C16:
        search.sheet.flags[subject] |= NO_SUPPLY
    cdef bint is_done = extend(search)
    search.sheet.flags[subject] = flags
    unchoose(search, subject, role, start)
    return is_done


cdef inline void choose(Search* search, int subject, int role) noexcept nogil:
    cdef Argument* chosen = &search.chosen
    cdef int start = search.listed
    search.listed += list_subject(search.position, subject, search.sheet.cells + start)
    if role == DEMAND:
        chosen.demands[chosen.demand_count] = subject
    else:
        chosen.supplies[chosen.supply_count] = subject
    tally(search, subject, role, start, 1)


cdef inline void unchoose(Search* search, int subject, int role, int start) noexcept nogil:
    tally(search, subject, role, start, -1)
    search.listed = start


cdef inline void tally(Search* search, int subject, int role, int start, int sign) noexcept nogil:
    """Add a part, whose candidates are listed from `start`, to the sums; or subtract it."""
    cdef Position* position = search.position
    cdef int8_t* cover = search.sheet.cover
    cdef int change = -sign if role == DEMAND else sign, index, cell
    if role == DEMAND:
        search.chosen.demand_count += sign
        search.needed += sign * amount_of(position, subject)
    else:
        search.chosen.supply_count += sign
        search.held += sign * amount_of(position, subject)
        search.counts += sign * (count_of(position, subject) >= 0)
    for index in range(start, search.listed):
        cell = search.sheet.cells[index]
        cover[cell] += change
        if (has_several_demands(search) and cover[cell] >= (change > 0)
                and has_bit(position.solution, cell)):
            search.unclaimed += change * search.sheet.shares[cell]
    position.work += 1 + (search.listed - start) // 2


cdef bint extend(Search* search) noexcept nogil:
    """Add the next part that the argument lacks, in each way that there is."""
    cdef int options[2][MOST_COUNTS + 2]
    cdef int fewest = INT_MAX, kept = 0, index, cell, size
    if search.position.work > search.give_up_at:
        return True
    if search.unclaimed > WHOLE_DEMAND * (search.most_demands - search.chosen.demand_count):
        return False
    for index in range(search.listed):
        cell = search.sheet.cells[index]
        if search.sheet.cover[cell] < 0:
            size = list_supplies(search, cell, options[1 - kept])
            if size < fewest:
                fewest, kept = size, 1 - kept
            if size == 0 or not has_several_demands(search):
                break
    if fewest != INT_MAX:
        return try_each(search, options[kept], fewest, SUPPLY)
    if search.held == search.needed:
        return consider(search)
    if search.held < search.needed:
        search.position.broken = search.chosen.demands[0]
        return False
    return has_several_demands(search) and add_demand(search)


cdef inline int list_supplies(Search* search, int cell, int* supplies) noexcept nogil:
    """Write the supplies that could yet be chosen to cover a candidate, and return how many."""
    cdef Position* position = search.position
    cdef const Board* board = position.board
    cdef const char* flags = search.sheet.flags
    cdef int counts[MOST_COUNTS]
    cdef int size = 0, index, subject, owner
    cdef int most = search.most_bulbs if has_several_demands(search) else search.needed
    cdef int room = most - search.held
    position.work += 1
    if room <= 0:
        return 0
    for index in range(2):
        subject = board.cells[cell].beams[index]
        if search.shape.supplies & (ACROSS_BEAMS << index) and not flags[subject] & NO_SUPPLY:
            owner = owner_of(search, subject)
            supplies[size] = subject
            size += owner == ABSENT or not flags[owner] & DEMAND
    if search.counts == search.shape.most_counts:
        return size
    for index in range(list_counts(board, cell, counts)):
        supplies[size] = subject = subject_of(position, counts[index])
        size += (kind_of_count(board, counts[index]) & search.shape.supplies != 0
                 and not flags[subject] & NO_SUPPLY and amount_of(position, subject) <= room)
    return size


cdef bint add_demand(Search* search) noexcept nogil:
    """Find a demand for a bulb that the supplies hold and no demand has claimed."""
    cdef int options[2][MOST_COUNTS + 2 * MAX_SIDE]
    cdef int fewest = INT_MAX, kept = 0, index, cell, size
    for index in range(search.listed):
        cell = search.sheet.cells[index]
        if search.sheet.cover[cell] > 0 and has_bit(search.position.solution, cell):
            size = list_demands(search, cell, options[1 - kept])
            if size < fewest:
                fewest, kept = size, 1 - kept
            if size == 0:
                break
    return fewest != INT_MAX and try_each(search, options[kept], fewest, DEMAND)


cdef int list_demands(Search* search, int bulb, int* demands) noexcept nogil:
    """Write the demands that a bulb of the solution serves, and return how many there are."""
    cdef Position* position = search.position
    cdef const Board* board = position.board
    cdef int cells[MAX_SIDE]
    cdef int room = search.most_bulbs - search.needed, size = 0, axis, index, length
    for index in range(list_counts(board, bulb, cells)):
        demands[size] = subject_of(position, cells[index])
        size += (not search.sheet.flags[demands[size]] & NO_DEMAND
                 and position.tallies[cells[index]].need <= room)
    for axis in range(2 if search.shape.demands & DARK_CELLS else 0):
        length = list_members(&beam_of(board, board.cells[bulb].beams[axis]).cells, cells)
        position.work += length
        for index in range(length):
            demands[size] = cells[index]
            size += (axis == 0 or cells[index] != bulb) and may_demand_light(search, cells[index])
    return size


cdef bint consider(Search* search) noexcept nogil:
    """Conclude from a finished argument; or, if the plainest is wanted, note it and go on."""
    cdef Deduction* deduction = search.deduction
    cdef int cost = search.listed + 4 * search.held + 2 * search.counts, index
    if not has_several_demands(search):
        return draw_conclusions(search)
    if not search.is_choosy:
        return draw_conclusions(search) and not add_to_batch(search)
    for index in range(search.chosen.demand_count):
        cost += DEMAND_COST + 8 * (count_of(search.position, search.chosen.demands[index]) < 0)
    if cost < search.best_cost and draw_conclusions(search):
        memcpy(&search.best, &search.chosen, sizeof(Argument))
        search.best_cost, search.most_demands = cost, search.chosen.demand_count
        deduction.mark_count = 0
    return False


cdef bint add_to_batch(Search* search) noexcept nogil:
    """Set the marks aside, if there is room and the pass is a quick one. It may find more."""
    cdef Deduction* deduction = search.deduction
    cdef int size = search.batch_size + deduction.mark_count
    if search.shape.most_demands > 2 or size > search.position.board.cell_count:
        return False
    memcpy(search.sheet.batch + search.batch_size, deduction.marks,
           deduction.mark_count * sizeof(int))
    search.batch_size, deduction.mark_count = size, 0
    return True


cdef void conclude_best(Search* search) noexcept nogil:
    cdef int index
    for index in range(search.best.demand_count):
        choose(search, search.best.demands[index], DEMAND)
    for index in range(search.best.supply_count):
        choose(search, search.best.supplies[index], SUPPLY)
    draw_conclusions(search)
    for index in range(search.listed):
        search.sheet.cover[search.sheet.cells[index]] = 0


cdef bint draw_conclusions(Search* search) noexcept nogil:
    """Conclude the bulbs, and the crosses that their light does not make needless."""
    cdef Position* position = search.position
    cdef Deduction* deduction = search.deduction
    cdef const Argument* chosen = &search.chosen
    cdef const int* beams
    cdef int bulbs[<int>MOST_BULBS]
    cdef int filled[<int>MOST_BULBS]  # the beam of each
    cdef int size = 0, index, other, cell, cover
    for index in range(chosen.supply_count):
        filled[size] = chosen.supplies[index]
        if count_of(position, filled[size]) < 0:
            bulbs[size] = last_place(search, filled[size])
            size += bulbs[size] != ABSENT
    for index in range(search.listed):
        cell = search.sheet.cells[index]
        cover, beams = search.sheet.cover[cell], position.board.cells[cell].beams
        for other in range(size):
            cover -= filled[other] == beams[0] or filled[other] == beams[1]
        if cover > 0:
            conclude_once(deduction, lacks(cell))
    for index in range(size):
        conclude_once(deduction, holds(bulbs[index]))
    deduction.demand_count = deduction.ground_count = chosen.demand_count
    memcpy(deduction.grounds, chosen.demands, chosen.demand_count * sizeof(int))
    for index in range(chosen.supply_count):
        if search.shape.most_counts != 1 or count_of(position, chosen.supplies[index]) >= 0:
            deduction.grounds[deduction.ground_count] = chosen.supplies[index]
            deduction.ground_count += 1
    return has_concluded(deduction)


cdef int last_place(const Search* search, int beam) noexcept nogil:
    """The one candidate of a beam that the argument does not rule out, or ABSENT."""
    cdef int cells[MAX_SIDE]
    cdef int place = ABSENT, index
    for index in range(list_subject(search.position, beam, cells)):
        if search.sheet.cover[cells[index]] == 0:
            if place != ABSENT:
                return ABSENT
            place = cells[index]
    return place


cdef inline void conclude_once(Deduction* deduction, int literal) noexcept nogil:
    cdef int index
    for index in range(deduction.mark_count):
        if deduction.marks[index] == literal:
            return
    conclude(deduction, literal)
