"""Finds counting arguments, the smallest first.

A demand needs bulbs among some candidates: it is a count, or a dark cell with its lighters. A
supply holds so many at most: it is a beam or a count. A candidate's cover is the number of chosen
supplies that it is in, less the number of chosen demands. If no cover is negative, and the
supplies hold just what the demands need, then every supply is filled by the demands' bulbs. So a
candidate with a positive cover is ruled out, and the last candidate of a beam is a bulb.

The search starts from one demand. It adds a supply for each candidate that lacks one, and a
demand for each bulb that the supplies hold beyond the demands. It learns where those bulbs are
from a solution. An argument holds in every solution, so this hides none and only saves time.
"""

from libc.limits cimport INT_MAX
from libc.stdint cimport int8_t, int64_t
from libc.string cimport memcpy, memset

from ..bits cimport Word, has_bit
from ..board cimport ABSENT, MAX_SIDE, Board
from .argument cimport (ACROSS_BEAMS, BEAMS, COUNTS, COURTYARDS, DARK_CELLS, DEMAND, DEMAND_COST,
                        LINES, MOST_BULBS, MOST_DEMANDS, NEEDY, NO_DEMAND, NO_SUPPLY,
                        SUPPLY, WALLS, WHOLE_DEMAND, Argument, Search, Shape, amount_of,
                        has_several_demands, kind_of_count, may_demand_light, owner_of)
from .conclusions cimport draw_conclusions
from .deduction cimport (C8, C9, C12, C13, C14, C15, C16, R3, R5, R6, R8, R9, T5, T6,
                         TECHNIQUE_COUNT, Supplies, Survey, Worksheet)
from .guidance cimport study_claims, study_solution
from .position cimport MOST_COUNTS, count_of, list_counts, list_subject, subject_of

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
    deduction.survey = NULL
    cdef bint is_found = False
    if not (deduction.is_choosy or survey != NULL) or may_succeed(&search):
        search.is_choosy = deduction.is_choosy or survey != NULL
        search.keeps_order = deduction.is_choosy and survey == NULL
        is_found = try_every_demand(&search) or search.batch_size > 0 or search.best_cost != INT_MAX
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


cdef inline bint may_succeed(Search* search) noexcept nogil:
    """False if there is no argument. Most long searches fail, and do so sooner when not choosy."""
    if search.shape.most_demands <= 2:
        return True
    cdef bint is_found = try_every_demand(search)
    search.deduction.mark_count = 0
    return is_found


cdef inline void begin(Search* search, Position* position, Deduction* deduction) noexcept nogil:
    search.position, search.deduction, search.sheet = position, deduction, &deduction.sheet
    search.shape = &SHAPES[<int>deduction.technique]
    search.chosen.demand_count = search.chosen.supply_count = 0
    search.most_demands = search.shape.most_demands
    search.needed = search.held = search.counts = search.listed = search.unclaimed = 0
    search.best_cost = INT_MAX
    search.batch_size = 0
    search.is_choosy = search.keeps_order = False
    search.give_up_at = <int64_t>1 << 62


cdef bint try_every_demand(Search* search) noexcept nogil:
    """One pass: from each count, and then from each dark cell. Each is left out once tried."""
    cdef const Board* board = search.position.board
    cdef Worksheet* sheet = search.sheet
    cdef int subject, index, cell
    study_solution(search)
    for subject in range(board.variable_count, board.variable_count + board.count_count):
        if sheet.flags[subject] & NO_DEMAND:
            continue
        sheet.flags[subject] |= NO_DEMAND
        for index in range(amount_of(search.position, subject)):
            study_claims(search, sheet.bulbs[sheet.first_bulb[subject] + index])
        if try_part(search, subject, DEMAND):
            return True
    if not search.shape.demands & DARK_CELLS:
        return False
    search.most_bulbs = min(search.most_bulbs, search.most_demands)
    for index in range(sheet.bulb_count):
        study_claims(search, sheet.all_bulbs[index])
    if search.keeps_order:
        for cell in range(board.cell_count):
            if try_dark_cell(search, cell):
                return True
        return False
    for index in range(sheet.bulb_count):  # a bulb whose cells are all tried is in no supply
        cell = sheet.first_dark[sheet.all_bulbs[index]]
        while cell != ABSENT:
            if try_dark_cell(search, cell):
                return True
            cell = sheet.darks[cell].next
    return False


cdef inline bint try_dark_cell(Search* search, int cell) noexcept nogil:
    if not may_demand_light(search, cell):
        return False
    if try_part(search, cell, DEMAND):
        return True
    search.sheet.flags[cell] |= NO_DEMAND
    study_claims(search, search.sheet.darks[cell].bulb)
    return False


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
    cdef bint is_done = extend(search) if has_several_demands(search) else extend_lone(search)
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


cdef bint extend_lone(Search* search) noexcept nogil:
    """Add a supply for the first candidate of the only demand that lacks one, in each way."""
    cdef int supplies[MOST_COUNTS + 2]
    cdef int index, cell
    for index in range(search.listed):
        cell = search.sheet.cells[index]
        if search.sheet.cover[cell] < 0:
            return try_each(search, supplies, list_lone_supplies(search, cell, supplies), SUPPLY)
    if search.held < search.needed:
        search.position.broken = search.chosen.demands[0]
        return False
    return draw_conclusions(search)


cdef inline int list_lone_supplies(Search* search, int cell, int* supplies) noexcept nogil:
    """Write the supplies of a candidate that hold no more than the demand needs; say how many."""
    cdef Position* position = search.position
    cdef const Board* board = position.board
    cdef const char* flags = search.sheet.flags
    cdef int counts[MOST_COUNTS]
    cdef int room = search.needed - search.held, size = 0, index, subject
    position.work += 1
    if room <= 0:
        return 0
    for index in range(2):
        supplies[size] = subject = board.cells[cell].beams[index]
        size += (search.shape.supplies & (ACROSS_BEAMS << index) != 0
                 and not flags[subject] & NO_SUPPLY)
    if search.counts == search.shape.most_counts:
        return size
    for index in range(list_counts(board, cell, counts)):
        supplies[size] = subject = subject_of(position, counts[index])
        size += (kind_of_count(board, counts[index]) & search.shape.supplies != 0
                 and not flags[subject] & NO_SUPPLY and amount_of(position, subject) <= room)
    return size


cdef bint extend(Search* search) noexcept nogil:
    """Add the next part that the argument lacks, in each way that there is."""
    cdef int options[2][MOST_COUNTS + 2]
    cdef int fewest = INT_MAX, kept = 0, index, cell, size
    if search.position.work > search.give_up_at:
        return True
    if spare_shares(search) < 0 or lacks_demands(search):
        return False
    for index in range(search.listed):
        cell = search.sheet.cells[index]
        if search.sheet.cover[cell] < 0:
            size = list_supplies(search, cell, options[1 - kept])
            if size == 0:
                return False
            if size < fewest:
                fewest, kept = size, 1 - kept
    if fewest == INT_MAX and search.held == search.needed:
        return consider(search)
    if search.unclaimed and fewest > 1 and (fewest == INT_MAX or not search.keeps_order):
        return add_demand(search, options[kept], fewest)
    return fewest != INT_MAX and try_each(search, options[kept], fewest, SUPPLY)


cdef inline int spare_shares(const Search* search) noexcept nogil:
    """What the demands still to come could claim, beyond the bulbs that wait for them."""
    return WHOLE_DEMAND * (search.most_demands - search.chosen.demand_count) - search.unclaimed


cdef inline bint lacks_demands(const Search* search) noexcept nogil:
    """Whether the unclaimed bulbs have too few counts in common for the demands still to come."""
    cdef const Worksheet* sheet = search.sheet
    cdef int left = search.most_demands - search.chosen.demand_count, apart = 0
    cdef int index, place, supply, bulb
    cdef Word taken = 0, common = ~(<Word>0)
    if search.unclaimed == 0:
        return False
    for index in range(search.chosen.supply_count):
        supply = search.chosen.supplies[index]
        for place in range(amount_of(search.position, supply)):
            bulb = sheet.bulbs[sheet.first_bulb[supply] + place]
            if sheet.cover[bulb] > 0:
                common &= sheet.claimants[bulb]
                if not taken & sheet.claimants[bulb]:
                    taken |= sheet.claimants[bulb]
                    apart += sheet.cover[bulb]
    return apart > left or (left == 1 and common == 0)


cdef inline int list_supplies(Search* search, int cell, int* supplies) noexcept nogil:
    """Write the supplies that could yet be chosen to cover a candidate, and return how many.

    To keep the order, it lists those that are not affordable too, unless that is all of them.
    """
    cdef const Supplies* known = &search.sheet.supplies[cell]
    cdef const char* flags = search.sheet.flags
    cdef int room = search.most_bulbs - search.held, spare = spare_shares(search)
    cdef int size = 0, index, subject, owner, amount
    cdef bint is_affordable, has_hope = False
    search.position.work += 1
    for index in range(known.size if search.counts < search.shape.most_counts else known.beams):
        subject = known.subjects[index]
        if flags[subject] & NO_SUPPLY:
            continue
        if index < known.beams:
            amount, owner = 1, owner_of(search, subject)
            if owner != ABSENT and flags[owner] & DEMAND:
                continue
        else:
            amount = amount_of(search.position, subject)
        if amount <= room:
            is_affordable = shares_of(search.sheet, subject, amount) <= spare
            has_hope |= is_affordable
            supplies[size] = subject
            size += is_affordable | search.keeps_order
    return size if has_hope else 0


cdef inline int shares_of(const Worksheet* sheet, int supply, int amount) noexcept nogil:
    """What a supply would add to the unclaimed shares."""
    cdef const int* bulbs = sheet.bulbs + sheet.first_bulb[supply]
    cdef int total = 0, index
    for index in range(amount):
        total += sheet.shares[bulbs[index]] * (sheet.cover[bulbs[index]] >= 0)
    return total


cdef bint add_demand(Search* search, const int* supplies, int supply_count) noexcept nogil:
    """Find a demand for a bulb that the supplies hold and no demand has claimed.

    If each such bulb has more demands than there are of these supplies, try the supplies instead.
    """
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
    if supply_count < fewest:
        return try_each(search, supplies, supply_count, SUPPLY)
    return fewest != INT_MAX and try_each(search, options[kept], fewest, DEMAND)


cdef int list_demands(Search* search, int bulb, int* demands) noexcept nogil:
    """Write the demands that a bulb of the solution serves, and return how many there are."""
    cdef Position* position = search.position
    cdef const Board* board = position.board
    cdef int counts[MOST_COUNTS]
    cdef int room = search.most_bulbs - search.needed, size = 0, index
    cdef int cell = search.sheet.first_dark[bulb]
    for index in range(list_counts(board, bulb, counts)):
        demands[size] = subject_of(position, counts[index])
        size += (not search.sheet.flags[demands[size]] & NO_DEMAND
                 and position.tallies[counts[index]].need <= room)
    while cell != ABSENT:
        position.work += 1
        demands[size] = cell
        size += may_demand_light(search, cell)
        cell = search.sheet.darks[cell].next
    return size


cdef bint consider(Search* search) noexcept nogil:
    """Conclude from a finished argument; or, if the plainest is wanted, note it and go on."""
    cdef Deduction* deduction = search.deduction
    cdef int cost = search.listed + 4 * search.held + 2 * search.counts, index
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
