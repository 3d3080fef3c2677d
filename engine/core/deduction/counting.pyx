"""Finds counting arguments, the smallest first. argument.pxd explains the terms.

The search starts from one part. It adds a supply for each candidate that lacks one, and a
demand for each bulb that the supplies hold beyond the demands. It learns where those bulbs are
from a solution. An argument holds in every solution, so this hides none and only saves time.
Each such bulb takes up a share of the demands that are still to come, which bounds the search.
"""

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from ..bits cimport Word, lowest_bit
from ..board cimport MAX_SIDE
from ..literal cimport variable_of
from .argument cimport (BEAMS, COUNTS, COURTYARDS, DARK_CELLS, LINES, MOST_BULBS, MOST_DEMANDS,
                        NEEDY, WALLS, Argument, add_subject, begin_argument, end_argument)
from .conclusions cimport draw_conclusions
from .deduction cimport (C12, C13, C14, C15, C16, R8, R9, T6, TECHNIQUE_COUNT, Survey,
                         has_concluded)
from .position cimport MOST_COUNTS, list_subject
from .worksheet cimport Lane, Part, Piece, Place, Worksheet

cdef enum:  # the roles of a part
    DEMAND = 0
    SUPPLY = 1

cdef enum:
    DEMAND_COST = 1 << 22  # more than all else that makes an argument less plain
    WHOLE_DEMAND = 120  # a bulb's share of a demand is this, divided by the demand's need
    NEVER_CLAIMED = WHOLE_DEMAND * MOST_DEMANDS + 1  # the share of a bulb that has no demand left
    MOST_PARTS = MOST_DEMANDS + MOST_BULBS
    MOST_OPTIONS = MOST_COUNTS + 2 * MAX_SIDE

cdef enum Goal:
    ANY          # the first argument
    EVERY        # the marks of all of them
    EVERY_LEAST  # the marks of all those with the fewest demands
    PLAINEST     # the least cost, and which parts are in arguments of that cost
    IN_ORDER     # the first of that cost, in an order that no bound affects

cdef struct Shape:  # the arguments that go by one technique's name
    uint8_t bit   # in a part's `due`
    int demands   # their kinds
    int supplies
    int most_demands
    int most_bulbs
    int most_counts  # among the supplies

cdef Shape SHAPES[<int>TECHNIQUE_COUNT]
SHAPES[<int>R8] = Shape(1, COURTYARDS, BEAMS, 2, 2, 0)
SHAPES[<int>C12] = Shape(2, NEEDY, BEAMS, 2, 6, 0)
SHAPES[<int>R9] = Shape(4, DARK_CELLS, COURTYARDS, 2, 2, 2)
SHAPES[<int>T6] = Shape(8, NEEDY & ~LINES, LINES, 2, 4, 2)
SHAPES[<int>C13] = Shape(16, NEEDY, BEAMS | COUNTS, 2, 6, 6)
SHAPES[<int>C14] = Shape(32, NEEDY & ~LINES, BEAMS | COUNTS, 4, 6, 2)
SHAPES[<int>C15] = Shape(64, NEEDY & ~LINES, BEAMS | COUNTS & ~LINES, 6, 8, 2)
SHAPES[<int>C16] = Shape(128, WALLS, BEAMS, MOST_DEMANDS, MOST_BULBS, 0)

cdef struct Sums:  # of the parts chosen so far
    int size
    int demands
    int needed     # the bulbs that the demands need
    int held       # and that the supplies hold
    int counts     # the supplies that are counts
    int unclaimed  # the least shares of further demands that the supplies' bulbs call for
    int first_word
    int last_word

cdef struct Search:
    Position* position
    Deduction* deduction
    Worksheet* sheet
    Lane* lanes
    Place* places
    const Shape* shape
    Goal goal
    int most_demands  # falls to the size of the best argument so far
    int most_bulbs
    int most_uses     # of one supply
    Sums sums
    Part* chosen[<int>MOST_PARTS]
    int roles[<int>MOST_PARTS]
    int best_cost
    int batch_size
    bint has_found    # anything, since this was last cleared
    int64_t work_left


cdef bint find_argument(Position* position, int subject, Deduction* deduction) noexcept nogil:
    cdef Search search
    cdef Survey* survey = deduction.survey
    search.position, search.deduction = position, deduction
    search.sheet = <Worksheet*>deduction.worksheet
    search.lanes, search.places = search.sheet.lanes, search.sheet.places
    search.shape = &SHAPES[<int>deduction.technique]
    search.most_demands = search.shape.most_demands
    # In the grand count a beam may be a supply twice, since its bulb may stand between two walls.
    search.most_uses = 1 + (deduction.technique == C16)
    search.sums = Sums(0, 0, 0, 0, 0, 0, INT_MAX, 0)
    search.best_cost, search.batch_size, search.work_left = INT_MAX, 0, deduction.patience
    search.goal = (EVERY_LEAST if survey != NULL else PLAINEST if deduction.is_choosy
                   else EVERY if search.most_demands <= 2 else ANY)
    deduction.survey = NULL
    start_from_due_parts(&search)
    if search.goal == PLAINEST and search.best_cost != INT_MAX and search.work_left >= 0:
        search.goal = IN_ORDER
        start_in_order(&search)
    deduction.survey = survey
    position.work += deduction.patience - search.work_left
    deduction.gave_up = search.work_left < 0
    if search.batch_size:
        memcpy(deduction.marks, search.sheet.batch, search.batch_size * sizeof(int))
        deduction.mark_count = search.batch_size
        empty_batch(&search)
    if deduction.gave_up:
        deduction.mark_count = 0
    return has_concluded(deduction)


cdef void bar_parts(Search* search) noexcept nogil:
    """Bar the parts that the technique does not use."""
    cdef Worksheet* sheet = search.sheet
    cdef const Shape* shape = search.shape
    cdef Part* part
    cdef int index
    search.most_bulbs = shape.most_bulbs
    for index in range(sheet.beam_end):
        part = sheet.listed[index]
        if search.goal != IN_ORDER:
            part.least_cost = INT_MAX
        part.bars[DEMAND] = ((part.kind & shape.demands == 0) | (part.amount > shape.most_bulbs)
                             | (part.amount == 0))
        part.bars[SUPPLY] = (part.kind & shape.supplies == 0) | (part.amount > shape.most_bulbs)
    for index in range(sheet.bulb_count):
        note_share(sheet.bulbs[index])
    search.work_left -= sheet.beam_end // 2


cdef inline void note_share(Place* bulb) noexcept nogil:
    """Note a bulb's least share of the demands that are left. Nothing may be chosen."""
    cdef const Part* part
    cdef int most_need = 0, index
    for index in range(bulb.count_count):
        part = bulb.counts[index]
        most_need = max(most_need, part.amount * (part.bars[DEMAND] == 0))
    part = bulb.first_dark
    while most_need == 0 and part != NULL:
        most_need, part = may_demand(part), part.next
    bulb.share = WHOLE_DEMAND // most_need if most_need else NEVER_CLAIMED


cdef inline bint may_demand(const Part* part) noexcept nogil:
    return (part.bars[DEMAND] == 0) & (part.owners[0].uses != 0) & (part.owners[1].uses != 0)


cdef void start_from_due_parts(Search* search) noexcept nogil:
    """Every argument has a part that is due. One that turns out to start none is due no more."""
    cdef Worksheet* sheet = search.sheet
    cdef uint8_t bit = search.shape.bit
    cdef int due = 0, index, role
    cdef Part* part
    bar_parts(search)
    for index in range(sheet.dark_end):
        due += sheet.listed[index].due[DEMAND] & bit != 0
    # Each start that is skipped stays in the other searches, so skipping a few does not pay.
    cdef bint is_all_due = 2 * due > sheet.dark_end
    for role in range(2):
        for index in range(sheet.dark_end if role == DEMAND else sheet.count_end):
            part = sheet.listed[index]
            if not (part.due[role] & bit or is_all_due and role == DEMAND):
                continue
            search.has_found = False
            if start_from(search, part, role):
                part.due[role] |= bit
                return
            if search.has_found:
                part.due[role] |= bit
            elif search.most_demands == search.shape.most_demands:
                part.due[role] &= ~bit


cdef void start_in_order(Search* search) noexcept nogil:
    """From each count, and then from the first dark cell in reading order that will succeed."""
    cdef Worksheet* sheet = search.sheet
    cdef Part* first = NULL
    cdef Part* part
    cdef int index
    bar_parts(search)
    for index in range(sheet.count_end):
        if start_from(search, sheet.listed[index], DEMAND):
            return
    search.most_bulbs = min(search.most_bulbs, search.most_demands)  # a dark cell needs one
    for index in range(sheet.count_end, sheet.dark_end):
        part = sheet.listed[index]
        if part.least_cost == search.best_cost and may_demand(part):
            first = part if first == NULL or part.subject < first.subject else first
    if first == NULL:
        return
    for index in range(sheet.count_end, sheet.dark_end):
        part = sheet.listed[index]
        part.bars[DEMAND] += part.subject < first.subject and may_demand(part)
    start_from(search, first, DEMAND)


cdef inline bint start_from(Search* search, Part* part, int role) noexcept nogil:
    """Try a first part, and bar it from the rest of the search. True to end that."""
    cdef int index
    if part.bars[SUPPLY] > 0 if role == SUPPLY else not may_demand(part):
        return False
    if try_part(search, part, role):
        return True
    part.bars[role] += 1
    for index in range(part.amount):
        note_share(part.bulbs[index])
    return False


cdef inline bint try_each(Search* search, Part** parts, int size, int role) noexcept nogil:
    """Try each part in a role. The tries after it go without it, so none is made twice."""
    cdef int tried = 0
    cdef bint is_done = False
    while tried < size and not is_done:
        is_done = try_part(search, parts[tried], role)
        parts[tried].bars[role] += 1
        tried += 1
    while tried:
        tried -= 1
        parts[tried].bars[role] -= 1
    return is_done


cdef bint try_part(Search* search, Part* part, int role) noexcept nogil:
    """Choose a demand or a supply, search on, and take it back. True to end the whole search."""
    if search.goal == IN_ORDER and part.least_cost != search.best_cost:
        return False
    cdef Sums before = search.sums
    cdef Sums* sums = &search.sums
    cdef int change = 2 * role - 1, index
    cdef Place* bulb
    cdef bint is_done = False
    search.work_left -= 4
    for index in range(part.amount):
        bulb = part.bulbs[index]
        bulb.cover += change
        sums.unclaimed += change * bulb.share * (bulb.cover >= role)
    search.chosen[sums.size], search.roles[sums.size] = part, role
    sums.size += 1
    sums.demands += 1 - role
    sums.needed += part.amount * (1 - role)
    sums.held += part.amount * role
    sums.counts += role & (part.kind != BEAMS)
    sums.first_word = min(sums.first_word, part.first_word)
    sums.last_word = max(sums.last_word, part.last_word)
    cdef bint is_used_up = (role == DEMAND) | (part.uses + 1 == search.most_uses)
    if spare_shares(search) >= 0:
        part.uses += 1
        part.bars[role] += is_used_up
        part.twin.bars[1 - role] += 1
        add_cover(search.lanes, &part.cells, role)
        is_done = extend(search)
        add_cover(search.lanes, &part.cells, 1 - role)
        part.twin.bars[1 - role] -= 1
        part.bars[role] -= is_used_up
        part.uses -= 1
    for index in range(part.amount):
        part.bulbs[index].cover -= change
    search.sums = before
    return is_done


cdef inline void add_cover(Lane* lanes, const Piece* piece, int role) noexcept nogil:
    """Add one to the cover of these candidates for a supply, or take one off for a demand."""
    cdef Word flip = <Word>role - 1, carry, bits
    cdef int digit
    while piece != NULL:
        carry = piece.mask
        for digit in range(4):
            bits = lanes[piece.word].cover[digit]
            lanes[piece.word].cover[digit] = bits ^ carry
            carry &= bits ^ flip
        piece = piece.next


cdef inline Word uncovered(const Lane* lane) noexcept nogil:
    return lane.cover[3]


cdef inline Word overcovered(const Lane* lane) noexcept nogil:
    return (lane.cover[0] | lane.cover[1] | lane.cover[2]) & ~lane.cover[3]


cdef inline int spare_shares(const Search* search) noexcept nogil:
    """What the demands still to come could claim, beyond the bulbs that wait for them."""
    return WHOLE_DEMAND * (search.most_demands - search.sums.demands) - search.sums.unclaimed


cdef inline bint extend(Search* search) noexcept nogil:
    """Add the next part that the argument lacks, in each way that there is."""
    cdef Part* options[2][<int>MOST_OPTIONS]
    cdef int fewest = INT_MAX, kept = 0, role = SUPPLY, word, size
    cdef Word bits
    if search.work_left < 0:
        return True
    if search.goal == IN_ORDER:
        return extend_in_order(search)
    for word in range(search.sums.first_word, search.sums.last_word + 1):
        bits = uncovered(&search.lanes[word])
        while bits:
            size = list_supplies(search, &search.places[64 * word + lowest_bit(bits)],
                                 spare_shares(search), options[1 - kept])
            if size == 0:
                return False
            kept ^= size < fewest
            fewest = min(fewest, size)
            bits &= bits - 1
    for word in range(search.sums.first_word, (search.sums.last_word + 1) * (fewest > 1)):
        bits = overcovered(&search.lanes[word]) & search.lanes[word].bulbs
        while bits:
            size = list_demands(search, &search.places[64 * word + lowest_bit(bits)],
                                options[1 - kept])
            if size == 0:
                return False
            if size <= fewest:
                fewest, kept, role = size, 1 - kept, DEMAND
            bits &= bits - 1
    if fewest == INT_MAX:
        return consider(search)
    return try_each(search, options[kept], fewest, role)


cdef bint extend_in_order(Search* search) noexcept nogil:
    """The same, but supplies come first, and of equal candidates the one that was met first."""
    cdef Part* options[2][<int>MOST_OPTIONS]
    cdef int* cells = search.position.members
    cdef int fewest = INT_MAX, kept = 0, role, part, index, number, size
    for role in range(SUPPLY, DEMAND - 1, -1):
        for part in range(search.sums.size):
            if search.roles[part] == role:
                continue
            for index in range(list_subject(search.position, search.chosen[part].subject, cells)):
                number = search.sheet.numbers[cells[index]]
                if role == SUPPLY and uncovered(&search.lanes[number >> 6]) >> (number & 63) & 1:
                    size = list_supplies(search, &search.places[number], INT_MAX, options[1 - kept])
                elif role == DEMAND and search.places[number].cover > 0:
                    size = list_demands(search, &search.places[number], options[1 - kept])
                else:
                    continue
                if size < fewest:
                    fewest, kept = size, 1 - kept
        if fewest != INT_MAX:
            return try_each(search, options[kept], fewest, role)
    return consider(search)


cdef inline int list_supplies(const Search* search, const Place* place, int spare,
                              Part** supplies) noexcept nogil:
    """Write the supplies of a candidate whose bulbs take up `spare` shares at most; count them."""
    cdef int room = search.most_bulbs - search.sums.held, size = 0, index, member, shares
    cdef Part* part
    for index in range(2):
        supplies[size] = part = place.beams[index]
        size += (part.bars[SUPPLY] == 0) & (room > 0) & (added_share(part.bulb) <= spare)
    for index in range(place.count_count if search.sums.counts < search.shape.most_counts else 0):
        supplies[size] = part = place.counts[index]
        if not part.bars[SUPPLY] and part.amount <= room:
            shares = 0
            for member in range(part.amount):
                shares += added_share(part.bulbs[member])
            size += shares <= spare
    return size


cdef inline int added_share(const Place* bulb) noexcept nogil:
    """What one more supply with this bulb would add to the unclaimed shares."""
    return bulb.share * (bulb.cover >= 0)


cdef inline int list_demands(const Search* search, const Place* bulb,
                             Part** demands) noexcept nogil:
    """Write the demands that a bulb of the solution serves, and return how many there are."""
    cdef int room = search.most_bulbs - search.sums.needed, size = 0, index
    cdef Part* part
    for index in range(bulb.count_count):
        demands[size] = part = bulb.counts[index]
        size += (part.bars[DEMAND] == 0) & (part.amount <= room)
    part = bulb.first_dark
    while part != NULL:
        demands[size] = part
        size += may_demand(part)
        part = part.next
    return size


cdef bint consider(Search* search) noexcept nogil:
    """Take from a finished argument what the goal asks for. True to end the search."""
    cdef Deduction* deduction = search.deduction
    cdef const Sums* sums = &search.sums
    cdef int cost = DEMAND_COST * sums.demands + 4 * sums.held + 2 * sums.counts, index
    cdef bint may_conclude = False
    for index in range(sums.first_word, sums.last_word + 1):
        may_conclude |= overcovered(&search.lanes[index]) != 0
    for index in range(sums.size):
        cost += search.chosen[index].size + 8 * (search.chosen[index].kind == DARK_CELLS)
        may_conclude |= search.chosen[index].size == 1
    search.has_found |= may_conclude
    if not may_conclude or cost > search.best_cost or not conclude_chosen(search):
        return False
    if search.goal == ANY or search.goal == IN_ORDER:
        return True
    if search.goal != EVERY and sums.demands < search.most_demands:
        search.most_demands = sums.demands
        empty_batch(search)
    if search.goal == PLAINEST:
        search.best_cost = cost
        for index in range(sums.size):
            search.chosen[index].least_cost = cost
    else:
        add_to_batch(search)
    deduction.mark_count = 0
    return False


cdef bint conclude_chosen(Search* search) noexcept nogil:
    """Put the marks and the grounds in the deduction. False if it has no wanted mark."""
    cdef Deduction* deduction = search.deduction
    cdef Argument argument
    cdef int role, index
    begin_argument(&argument, search.position, deduction)
    for role in range(2):
        for index in range(search.sums.size):
            if search.roles[index] == role:
                add_subject(&argument, search.chosen[index].subject, role == DEMAND)
    draw_conclusions(&argument)
    end_argument(&argument)
    memcpy(deduction.grounds, argument.subjects, argument.size * sizeof(int))
    deduction.ground_count, deduction.demand_count = argument.size, argument.demand_count
    return has_concluded(deduction)


cdef void add_to_batch(Search* search) noexcept nogil:
    cdef Place* place
    cdef int index
    for index in range(search.deduction.mark_count):
        place = &search.places[search.sheet.numbers[variable_of(search.deduction.marks[index])]]
        if not place.is_marked:
            place.is_marked = True
            search.sheet.batch[search.batch_size] = search.deduction.marks[index]
            search.batch_size += 1


cdef void empty_batch(Search* search) noexcept nogil:
    cdef const Worksheet* sheet = search.sheet
    while search.batch_size:
        search.batch_size -= 1
        sheet.places[sheet.numbers[variable_of(sheet.batch[search.batch_size])]].is_marked = False
