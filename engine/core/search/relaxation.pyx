"""Solves the linear relaxation by the primal-dual gradient steps of Chambolle and Pock.

The shares tend to a fractional solution if there is one, and otherwise the prices to a refutation.
All sums are of whole numbers, so a refutation is exact, and the same on every machine.
"""

from libc.string cimport memset

from ..bits cimport has_bit
from ..board cimport ABSENT, ACROSS, DOWN, Board, beam_of
from ..checks cimport ensure
from ..groups cimport Group, list_members
from ..literal cimport holds, lacks, opposite, variable_of
from ..memory cimport Arena, clear_between, reserve, take
from .flow cimport NO_CONFLICT, UNFINISHED

cdef enum:
    WHOLE = 1 << 20            # the share that is one bulb
    TOLERANCE = WHOLE // 64    # how far the shares may miss a rule and still count as a solution
    HIGHEST_PRICE = 1 << 30    # so that no sum over the largest board overflows
    STEPS_PER_LOOK = 48        # prices and shares are kept, so the next look goes on from there
    WORK_PER_LOOK = 300_000


cdef bint open_relaxation(Relaxation* relaxation, State* state) noexcept nogil:
    """Write out a board's rules, with no share and no price. False when there is no memory."""
    cdef const Board* board = state.board
    cdef Arena arena = Arena(NULL, 0)
    place_arrays(relaxation, &arena, board)
    if not reserve(&arena):
        return False
    relaxation.memory = arena.base
    place_arrays(relaxation, &arena, board)
    clear_between(relaxation.rules, relaxation.literals)
    write_rules(relaxation, board)
    state.work += board.variable_count
    return True


cdef void place_arrays(Relaxation* relaxation, Arena* arena, const Board* board) noexcept nogil:
    """Lay out the arrays. Those before the literals start as zeros."""
    cdef int variables = board.variable_count, rules = variables + board.count_count
    cdef int literals = 5 * board.cell_count + 2 * board.beam_count + board.link_count
    relaxation.rules = <LinearRule*>take(arena, (rules + 1) * sizeof(LinearRule))
    relaxation.shares = <int*>take(arena, variables * sizeof(int))
    relaxation.memberships = <int*>take(arena, variables * sizeof(int))
    relaxation.earnings = <int64_t*>take(arena, 2 * variables * sizeof(int64_t))
    relaxation.literals = <int*>take(arena, literals * sizeof(int))
    relaxation.open_literals = <int*>take(arena, literals * sizeof(int))
    relaxation.open_rules = <OpenRule*>take(arena, rules * sizeof(OpenRule))
    relaxation.undecided = <int*>take(arena, variables * sizeof(int))
    relaxation.forecasts = <int*>take(arena, 2 * variables * sizeof(int))


cdef void write_rules(Relaxation* relaxation, const Board* board) noexcept nogil:
    """Write a rule for each cell, which is lit, each beam, which sums its cells, and each count."""
    cdef int index, size
    cdef int* literals = relaxation.literals
    for index in range(board.cell_count):
        if has_bit(board.open, index):  # a bulb in the cell itself fills both beams
            literals[0] = holds(board.cells[index].beams[ACROSS])
            literals[1] = holds(board.cells[index].beams[DOWN])
            literals[2] = lacks(index)
            literals = end_rule(relaxation, 3, 2, False)
    for index in range(board.cell_count, board.variable_count):
        size = list_bulbs(&beam_of(board, index).cells, literals)
        literals[size] = lacks(index)
        literals = end_rule(relaxation, size + 1, 1, True)
    for index in range(board.count_count):
        size = list_bulbs(&board.counts[index].terms, literals)
        literals = end_rule(relaxation, size, board.counts[index].target, True)


cdef int list_bulbs(const Group* group, int* literals) noexcept nogil:
    cdef int size = list_members(group, literals), index
    for index in range(size):
        literals[index] = holds(literals[index])
    return size


cdef int* end_rule(Relaxation* relaxation, int size, int target, bint is_exact) noexcept nogil:
    """Make a rule of the literals just written, and return the place for those of the next."""
    cdef LinearRule* rule = &relaxation.rules[relaxation.rule_count]
    relaxation.rule_count += 1
    rule.target = target
    rule.is_exact = is_exact
    rule[1].first = rule.first + size
    return relaxation.literals + rule[1].first


cdef int find_deficit(Relaxation* relaxation, State* state, int* causes) noexcept nogil:
    """Step until the prices refute the state. Answers as find_cut does."""
    cdef int step_work = 1 + (list_open_rules(relaxation, state) >> 2), _
    cdef int64_t deficit, worst_miss
    for _ in range(min(STEPS_PER_LOOK, 1 + WORK_PER_LOOK // step_work)):
        state.work += step_work
        deficit = move_prices(relaxation, &worst_miss)
        deficit -= move_shares(relaxation)
        if deficit > 0:
            return list_causes(relaxation, state, deficit, causes)
        if worst_miss < TOLERANCE:
            return NO_CONFLICT
    return UNFINISHED


cdef int list_open_rules(Relaxation* relaxation, State* state) noexcept nogil:
    """Leave out what a propagated state has decided, and return how many literals remain."""
    cdef int size = 0, start, index, place, need, literal
    cdef LinearRule* rule
    relaxation.open_rule_count = 0
    for index in range(relaxation.rule_count):
        rule = &relaxation.rules[index]
        start, need = size, rule.target
        for place in range(rule.first, rule[1].first):
            relaxation.open_literals[size] = literal = relaxation.literals[place]
            size += state.values[literal] == 0
            need -= state.values[literal] > 0
        if size > start and need > 0:
            ensure(need <= size - start)
            relaxation.open_rules[relaxation.open_rule_count] = OpenRule(
                rule, size, need, WHOLE // (size - start))
            relaxation.open_rule_count += 1
        else:
            size = start
            rule.price = 0
    list_undecided(relaxation, state, size)
    state.work += relaxation.rules[relaxation.rule_count].first >> 3
    return size


cdef void list_undecided(Relaxation* relaxation, const State* state, int size) noexcept nogil:
    cdef int place, variable
    relaxation.undecided_count = 0
    memset(relaxation.memberships, 0, state.board.variable_count * sizeof(int))
    for place in range(size):
        variable = variable_of(relaxation.open_literals[place])
        if relaxation.memberships[variable] == 0:
            relaxation.undecided[relaxation.undecided_count] = variable
            relaxation.undecided_count += 1
            set_share(relaxation, variable, relaxation.shares[variable])
        relaxation.memberships[variable] += 1


cdef inline void set_share(Relaxation* relaxation, int variable, int share) noexcept nogil:
    cdef int forecast = 2 * share - relaxation.shares[variable]
    relaxation.shares[variable] = share
    relaxation.forecasts[holds(variable)] = forecast
    relaxation.forecasts[lacks(variable)] = WHOLE - forecast


cdef int64_t move_prices(Relaxation* relaxation, int64_t* worst_miss) noexcept nogil:
    """Raise the prices of the rules that fall short, and return what a solution must earn."""
    cdef int64_t owed = 0, worst = 0, shortfall, price
    cdef int start = 0, index, place
    cdef OpenRule rest
    for index in range(relaxation.open_rule_count):
        rest = relaxation.open_rules[index]
        shortfall = <int64_t>rest.need * WHOLE
        for place in range(start, rest.end):
            shortfall -= relaxation.forecasts[relaxation.open_literals[place]]
        worst = max(worst, shortfall, -shortfall if rest.rule.is_exact else 0)
        price = min(rest.rule.price + shortfall * rest.stride // WHOLE, HIGHEST_PRICE)
        rest.rule.price = price = max(price, -HIGHEST_PRICE if rest.rule.is_exact else 0)
        owed += price * rest.need
        for place in range(start, rest.end):
            relaxation.earnings[relaxation.open_literals[place]] += price
        start = rest.end
    worst_miss[0] = worst
    return owed


cdef int64_t move_shares(Relaxation* relaxation) noexcept nogil:
    """Move each variable towards its better literal, and return the most that can be earned."""
    cdef int64_t* earnings = relaxation.earnings
    cdef int64_t most = 0, gain, share
    cdef int index, variable
    for index in range(relaxation.undecided_count):
        variable = relaxation.undecided[index]
        gain = earnings[holds(variable)] - earnings[lacks(variable)]
        most += earnings[lacks(variable)] + max(gain, 0)
        earnings[holds(variable)] = earnings[lacks(variable)] = 0
        share = relaxation.shares[variable] + gain // relaxation.memberships[variable]
        set_share(relaxation, variable, min(max(share, 0), WHOLE))
    return most


cdef int list_causes(Relaxation* relaxation, State* state, int64_t deficit,
                     int* causes) noexcept nogil:
    """List the false literals that would earn more, except some too small to matter."""
    cdef int size = 0, index, place, literal
    cdef int64_t gain
    cdef const LinearRule* rule
    for index in range(relaxation.open_rule_count):
        rule = relaxation.open_rules[index].rule
        for place in range(rule.first, rule[1].first):
            relaxation.earnings[relaxation.literals[place]] += rule.price
    for index in range(state.trail_size - 1, -1, -1):
        literal = opposite(state.trail[index])
        gain = relaxation.earnings[literal] - relaxation.earnings[opposite(literal)]
        if gain >= deficit:
            causes[size] = literal
            size += 1
        elif gain > 0:
            deficit -= gain
    memset(relaxation.earnings, 0, 2 * state.board.variable_count * sizeof(int64_t))
    state.work += relaxation.rules[relaxation.rule_count].first >> 3
    return size


cdef int likeliest_bulb(const Relaxation* relaxation, State* state) noexcept nogil:
    """The cell with the largest share that is undecided since the last look, or ABSENT."""
    cdef int best = ABSENT, index, variable
    for index in range(relaxation.undecided_count):
        variable = relaxation.undecided[index]
        if variable < state.cell_count and state.values[holds(variable)] == 0 and (
                best == ABSENT or relaxation.shares[variable] > relaxation.shares[best]):
            best = variable
    state.work += relaxation.undecided_count >> 3
    return best
