"""The search loop: decisions, conflicts, restarts, and moving on from a solution."""

from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free
from libc.string cimport memset

from ..bits cimport Word, lowest_bit, window
from ..board cimport ABSENT
from ..checks cimport ensure
from ..literal cimport holds, literal_of, opposite
from ..memory cimport Arena, reserve, take
from .bound cimport add_networks, add_relaxation, close_bound, consult_bound, drop_networks
from .clauses cimport add_clause, drop_clauses, free_clauses, is_full, prune_clauses
from .dive cimport fail_dive, next_in_dive, schedule_dive
from .guide cimport as_known, next_repair, note_differences
from .invariants cimport are_all_false, is_consistent, is_solution
from .learn cimport analyse, place_learner, start_learner
from .order cimport Order, empty_order, newest_undecided, take_back
from .propagate cimport apply_rules, propagate
from .reasons cimport explain
from .start cimport place_state, start_state
from .state cimport BY_CLAUSE, DECIDED, Level, assign, because, level_of, undo_to
from .walk cimport LEADING, RESTING, advance_walk, close_walk, next_bulb, schedule_walk

cdef enum:
    RESTART_CONFLICTS = 32        # the unit of the Luby sequence that restarts follow
    LONG_JUMP_LEVELS = 50         # a jump back over more is put off once
    FIRST_PRUNING_CONFLICTS = 2000  # until clauses are first forgotten
    PRUNING_GROWTH_CONFLICTS = 300  # and how many more between each two prunings
    STALLED_GLUE = 24             # levels in the mean clause, beyond which the search is stalled
    STALLED_CONFLICTS_PER_VARIABLE = 8  # beyond which it is in any case
    GUIDED_PHASE_RESTARTS = 4     # how long a guided search keeps to one way of choosing


cdef bint open_search(Search* search, const Board* board, const char* marks) noexcept nogil:
    """Start on a board with marks, or NULL for none. False when there is no memory.

    Either way, close_search releases the search. The board must outlive it.
    """
    cdef Arena arena = Arena(NULL, 0)
    memset(search, 0, <char*>search.bound.networks - <char*>search)
    search.bound.next_due = INT64_MAX
    search.clauses.literal_count = 2 * board.variable_count
    search.assumption = ABSENT
    search.next_restart = RESTART_CONFLICTS
    search.next_pruning = FIRST_PRUNING_CONFLICTS
    place_arrays(search, &arena, board)
    if not reserve(&arena):
        return False
    search.memory = arena.base
    place_arrays(search, &arena, board)
    start_state(&search.state, marks)
    search.is_exhausted = not apply_rules(&search.state)
    return True


cdef bint count_from_the_start(Search* search) noexcept nogil:
    """Have a new search use its flow networks before any restart. False when there is no memory."""
    start_learner(&search.learner)
    return add_networks(&search.bound, &search.state)


cdef void place_arrays(Search* search, Arena* arena, const Board* board) noexcept nogil:
    place_state(&search.state, arena, board)
    place_learner(&search.learner, arena, board.variable_count)
    search.clauses.first_watches = <int*>take(arena, search.clauses.literal_count * sizeof(int))


cdef void close_search(Search* search) noexcept nogil:
    close_bound(&search.bound)
    free_clauses(&search.clauses)
    close_walk(&search.walk)
    free(search.memory)


cdef Outcome run_search(Search* search, int64_t work) noexcept nogil:
    """Go on for about this much work. After FOUND, call exclude_solution or assume first."""
    cdef State* state = &search.state
    cdef int64_t stop = state.work + work
    cdef int size, literal
    while not search.is_exhausted:
        if search.clauses.out_of_memory:
            return NO_MEMORY
        if state.work >= stop:
            return PAUSED
        if is_full(&search.clauses) and state.level > search.floor:
            restart(search)  # first of all, or a run of conflicts would overfill the store
        elif not propagate(state, &search.clauses):
            resolve_failure(search)
        elif search.walk.stage != RESTING and (search.assumption == ABSENT
                                               or state.values[search.assumption] > 0):
            follow_walk(search)
        elif state.work >= search.bound.next_due and (
                size := consult_bound(&search.bound, state, search.learner.causes)) >= 0:
            resolve_conflict(search, size)
        elif search.counters.conflicts >= search.next_restart or is_full(&search.clauses):
            restart(search)
        elif search.assumption != ABSENT and state.values[search.assumption] <= 0:
            if state.values[search.assumption] < 0:
                return EXHAUSTED
            decide(search, search.assumption, False)
        elif (literal := choose(search)) != ABSENT:
            decide(search, literal, False)
        else:
            if search.floor == 0:  # to check each of millions of solutions would take too long
                ensure(is_consistent(state))
                if search.guide.known == NULL:
                    ensure(is_solution(state))
            return NO_MEMORY if search.clauses.out_of_memory else FOUND
    return EXHAUSTED


cdef void assume(Search* search, int literal) noexcept nogil:
    """Look only for solutions with this literal. Not for a search that has excluded any."""
    ensure(not search.has_blocked)
    backtrack(search, 0)
    search.assumption = literal
    search.walk.stage = RESTING


cdef void forget(Search* search, int trail_size) noexcept nogil:
    """After a rule is removed, undo the trail to this length and drop the learnt clauses."""
    ensure(search.state.level == 0 and search.guide.known != NULL)
    undo_to(&search.state, trail_size)
    drop_clauses(&search.clauses)
    drop_networks(&search.bound)
    if search.learner.is_started:
        empty_order(&search.learner.order)
    search.scanned = trail_size
    search.counters.restarts = 0
    schedule_restart(search)


cdef void exclude_solution(Search* search) noexcept nogil:
    """Move on from the solution just found, never to find it again.

    The first is ruled out by a clause, which leaves the proof of uniqueness free to restart.
    Later ones are passed by flipping decisions, which takes no memory however many there are.
    """
    cdef State* state = &search.state
    cdef int size = state.level, level
    ensure(not search.is_exhausted)
    if search.has_blocked or size == 0:
        flip_last_decision(search)
        return
    search.has_blocked = True
    if not search.learner.is_started:
        start_learner(&search.learner)
    cdef int* clause = search.learner.clause
    for level in range(size, 0, -1):
        clause[size - level] = opposite(decision_at(search, level))
    backtrack(search, size - 1)
    assert_clause(search, size, 0)


cdef inline int decision_at(const Search* search, int level) noexcept nogil:
    return search.state.trail[search.state.levels[level].trail_start]


cdef void follow_walk(Search* search) noexcept nogil:
    """Let the walk go on, or decide the next bulb of the solution that it has found."""
    cdef int cell
    if search.walk.stage != LEADING:
        if not advance_walk(&search.walk, &search.state):
            search.clauses.out_of_memory = True
    elif (cell := next_bulb(&search.walk, &search.state)) != ABSENT:
        decide(search, holds(cell), False)
    else:
        search.walk.stage = RESTING


cdef int choose(Search* search) noexcept nogil:
    """The literal to try next, or ABSENT when every cell is decided."""
    cdef State* state = &search.state
    cdef Order* order = &search.learner.order
    cdef int variable
    cdef Word undecided
    if search.guide.known != NULL:
        return choose_repair(search)
    if search.dive.is_on and (variable := next_in_dive(&search.dive, &search.bound, state)) >= 0:
        return holds(variable)
    if search.learner.is_started and (variable := newest_undecided(order, state.values)) >= 0:
        # Puzzles made for people are solved by many short refutations, so at first try what has
        # not been tried. One that gets as far as a restart needs its progress kept instead.
        return literal_of(variable, order.phases[variable] ^ (search.counters.restarts == 0))
    while search.scanned < state.cell_count:
        undecided = window(state.possible, search.scanned) & ~window(state.certain, search.scanned)
        if undecided:
            search.scanned = variable = search.scanned + lowest_bit(undecided)
            if variable < state.cell_count:
                return literal_of(variable,
                                  search.tries_empty == NULL or search.tries_empty[variable] == 0)
        else:
            search.scanned += 64
    return ABSENT


cdef int choose_repair(Search* search) noexcept nogil:
    """The literal to try next, or ABSENT when the guide's solution can fill in the rest."""
    cdef State* state = &search.state
    cdef Order* order = &search.learner.order
    cdef int variable
    if search.learner.is_started and (variable := newest_undecided(order, state.values)) >= 0:
        # Alternate between the known solution's values and those that the variables last had.
        if search.counters.restarts // GUIDED_PHASE_RESTARTS % 2:
            return literal_of(variable, order.phases[variable])
        return as_known(&search.guide, variable)
    note_differences(&search.guide, state, search.scanned)
    search.scanned = state.trail_size
    return next_repair(&search.guide, state)


cdef inline void decide(Search* search, int literal, bint is_flipped) noexcept nogil:
    cdef State* state = &search.state
    state.level += 1
    state.levels[state.level] = Level(state.trail_size, search.scanned, is_flipped)
    search.counters.decisions += 1
    assign(state, literal, DECIDED)


cdef void backtrack(Search* search, int level) noexcept nogil:
    cdef State* state = &search.state
    ensure(level >= 0)
    if state.level <= level:
        return
    cdef Level undone = state.levels[level + 1]
    if search.learner.is_started:
        take_back(&search.learner.order, state.trail + undone.trail_start,
                  state.trail_size - undone.trail_start)
    search.counters.undone += state.trail_size - undone.trail_start
    undo_to(state, undone.trail_start)
    state.level = level
    search.scanned = undone.scanned


cdef void flip_last_decision(Search* search) noexcept nogil:
    """Reverse the last decision that is not yet reversed. Its subtree has been searched."""
    cdef int level = search.state.level
    while level > 0 and search.state.levels[level].is_flipped:
        level -= 1
    if level == 0:
        search.is_exhausted = True
        return
    cdef int literal = decision_at(search, level)
    backtrack(search, level - 1)
    decide(search, opposite(literal), True)
    search.floor = level


cdef void resolve_failure(Search* search) noexcept nogil:
    """Deal with a conflict that propagation met."""
    cdef State* state = &search.state
    cdef int* causes = search.learner.causes
    if state.level == 0:
        resolve_conflict(search, 0)
        return
    if not search.learner.is_started:
        start_learner(&search.learner)
    causes[0] = state.failed_literal
    resolve_conflict(search, 1 + explain(state, &search.clauses, state.failed_literal,
                                         state.failed_reason, causes + 1))


cdef void resolve_conflict(Search* search, int size) noexcept nogil:
    """Learn from a conflict, and go back. It is the first `size` of the learner's causes."""
    cdef State* state = &search.state
    cdef Learner* learner = &search.learner
    cdef int level = 0, index
    ensure(are_all_false(state, learner.causes, size))
    search.counters.conflicts += 1
    search.walk.stage = RESTING
    fail_dive(&search.dive, state)
    for index in range(size):
        level = max(level, level_of(state, learner.causes[index]))
    backtrack(search, level)
    if level <= search.floor:
        flip_last_decision(search)
        return
    analyse(learner, state, &search.clauses, size)
    level = level_of(state, learner.clause[1]) if learner.size > 1 else 0
    # On a large, loose board a long jump takes back much that has nothing to do with the
    # conflict. So first try the clause where we stand, and only jump if that fails at once.
    if (state.level - level > LONG_JUMP_LEVELS
            and search.counters.decisions > search.last_short_step):
        level = state.level - 1
        search.last_short_step = search.counters.decisions
    backtrack(search, max(level, search.floor))
    search.counters.learnt_clauses += 1
    search.total_glue += learner.glue
    assert_clause(search, learner.size, learner.glue)


cdef void assert_clause(Search* search, int size, int glue) noexcept nogil:
    """Keep the learner's clause, and assign its first literal: all the others are false."""
    cdef int* clause = search.learner.clause
    cdef int offset
    ensure(are_all_false(&search.state, clause + 1, size - 1))
    if search.state.level == 0:
        assign(&search.state, clause[0], DECIDED)
        schedule_restart(search)  # this had the effect of a restart
    elif (offset := add_clause(&search.clauses, clause, size, glue)) >= 0:
        assign(&search.state, clause[0], because(BY_CLAUSE, offset))


cdef void restart(Search* search) noexcept nogil:
    """Take back the decisions, keep what was learnt, and call for the help that is needed."""
    cdef int64_t conflicts = search.counters.conflicts
    search.counters.restarts += 1
    schedule_restart(search)
    backtrack(search, search.floor)
    ensure(is_consistent(&search.state))
    if conflicts >= search.next_pruning or is_full(&search.clauses):
        prune_clauses(&search.clauses, &search.state)
        search.prunings += 1
        search.next_pruning = (conflicts + FIRST_PRUNING_CONFLICTS
                               + PRUNING_GROWTH_CONFLICTS * search.prunings)
    if search.bound.network_count == 0 and not add_networks(&search.bound, &search.state):
        search.clauses.out_of_memory = True
    if search.guide.known == NULL and is_stalled(search):  # the aids assume no count is off
        search.clauses.out_of_memory |= not add_relaxation(&search.bound, &search.state)
        schedule_dive(&search.dive, &search.bound, &search.state)
        schedule_walk(&search.walk, &search.state)


cdef inline bint is_stalled(const Search* search) noexcept nogil:
    """Whether learning needs help: a clause that rests on many decisions rules out little."""
    cdef int variables = search.state.board.variable_count
    return (search.total_glue > STALLED_GLUE * search.counters.learnt_clauses
            or search.counters.conflicts > STALLED_CONFLICTS_PER_VARIABLE * variables)


cdef void schedule_restart(Search* search) noexcept nogil:
    cdef Counters* counters = &search.counters
    search.next_restart = counters.conflicts + RESTART_CONFLICTS * luby(counters.restarts + 1)


cdef int64_t luby(int64_t index) noexcept nogil:
    """1, 1, 2, 1, 1, 2, 4, 1, ... from index 1."""
    cdef int64_t power
    while True:
        power = 1
        while 2 * power <= index:
            power *= 2
        if index == 2 * power - 1:
            return power
        index -= power - 1
