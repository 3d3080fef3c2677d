"""Mends a trial board one fault at a time. A fault that persists gains weight."""

from libc.stdint cimport INT32_MAX
from libc.stdlib cimport free

from ..board cimport ABSENT, ACROSS, DOWN
from ..checks cimport ensure
from ..literal cimport holds
from ..rng cimport roll
from .trial cimport (TrialBeam, TrialCount, TrialMove, add_weight, bulb_in, counting_cost,
                     darkness_cost, fit_trial, make_move, open_trial)

cdef enum:
    WORK_PER_SLICE = 20_000      # a run is cut into slices, between which the search may pause
    STALL_WORK_PER_CELL = 200  # the first stall limit; it grows by half with each failed run
    TABU_STEPS = 1             # for how long a cell that has changed is left alone
    LARGE_COUNT_CELLS = 32     # a count with more undecided cells than this can be grown anywhere
    GROWING_SAMPLE_CELLS = 3   # how many of its cells a step that grows such a count weighs
    SAMPLE_CELLS = 8           # and how many any other step on a count weighs

cdef struct BestMove:  # the best move that a step has seen so far
    TrialMove move
    int cost
    uint32_t age  # the steps since its cell last changed
    bint ignores_darkness


cdef void schedule_walk(Walk* walk, const State* state) noexcept nogil:
    """Make the walk due, unless it is still waiting after a failure."""
    if state.work >= walk.next_start:
        walk.stage = DUE


cdef bint advance_walk(Walk* walk, State* state) noexcept nogil:
    """Walk for one slice, and then update the stage. False when there is no memory."""
    cdef int64_t stop = state.work + WORK_PER_SLICE
    if walk.stage == DUE and not start_walk(walk, state):
        return False
    while walk.trial.fault_count and state.work < stop:
        mend_fault(walk, state)
        if walk.trial.fault_count < walk.fewest_faults:
            walk.fewest_faults = walk.trial.fault_count
            walk.improved_at = state.work
    if walk.trial.fault_count == 0:
        walk.stage = LEADING
        walk.next_cell = 0
    elif state.work - walk.improved_at > walk.stall_limit:
        walk.stage = RESTING
        walk.failures += 1
        walk.stall_limit += walk.stall_limit // 2
        walk.next_start = state.work + (state.work - walk.started_at) * walk.failures
    return True


cdef bint start_walk(Walk* walk, State* state) noexcept nogil:
    """Begin a run where the last one ended. False when there is no memory."""
    cdef int cell
    if walk.trial.memory == NULL:
        if not open_trial(&walk.trial, state):
            return False
        walk.stall_limit = STALL_WORK_PER_CELL * state.cell_count
    fit_trial(&walk.trial, state)
    if walk.trial.fault_count == 0:  # the search has had this solution, and wants another
        walk.next_cell = roll(&walk.rng, state.cell_count)
        if (cell := next_bulb(walk, state)) != ABSENT:
            play(walk, state, move_at(&walk.trial, cell))
    walk.stage = WALKING
    walk.fewest_faults = INT32_MAX
    walk.started_at = walk.improved_at = state.work
    return True


cdef int next_bulb(Walk* walk, const State* state) noexcept nogil:
    """The trial's next undecided bulb, or ABSENT."""
    cdef int cell
    for cell in range(walk.next_cell, state.cell_count):
        if walk.trial.has_bulb[cell] and state.values[holds(cell)] == 0:
            walk.next_cell = cell
            return cell
    return ABSENT


cdef void close_walk(Walk* walk) noexcept nogil:
    free(walk.trial.memory)


cdef void mend_fault(Walk* walk, State* state) noexcept nogil:
    """Pick a fault at random, and make the cheapest move that affects it."""
    cdef Trial* trial = &walk.trial
    cdef int fault = trial.faults[roll(&walk.rng, trial.fault_count)]
    cdef BestMove choice
    choice.cost = INT32_MAX
    choice.age = 0
    choice.ignores_darkness = False
    walk.steps += 1
    state.work += 2
    if fault < trial.cell_count:
        consider_beams(walk, state, &choice, fault)
    else:
        consider_count(walk, state, &choice, &trial.counts[fault - trial.cell_count])
    if choice.cost >= 0:
        add_weight(trial, fault)
    if choice.cost != INT32_MAX:
        play(walk, state, choice.move)


cdef void consider_beams(Walk* walk, State* state, BestMove* choice, int centre) noexcept nogil:
    """Consider each undecided cell in sight of one."""
    cdef TrialBeam beam
    cdef int axis, index, cell
    for axis in range(2):
        beam = walk.trial.beams[walk.trial.cells[centre].beams[axis]]
        for index in range(beam.size):
            cell = beam.first + index * beam.step
            if state.values[holds(cell)] == 0:
                consider(walk, state, choice, cell)


cdef void consider_count(Walk* walk, State* state, BestMove* choice,
                         const TrialCount* count) noexcept nogil:
    """Consider moving a bulb out of a count that has too many, or giving one to a count."""
    cdef Trial* trial = &walk.trial
    cdef int start = roll(&walk.rng, count.member_count), read = 0, cell
    cdef bint is_growing = count.excess < 0 and count.member_count > LARGE_COUNT_CELLS
    cdef int wanted = GROWING_SAMPLE_CELLS if is_growing else SAMPLE_CELLS
    # A lit board has room for another bulb only once a move has left some cell dark.
    choice.ignores_darkness = is_growing and roll(&walk.rng, 2)
    while wanted and read < count.member_count:
        cell = trial.members[count.first_member + (start + read) % count.member_count]
        read += 1
        if count.excess > 0:
            if trial.has_bulb[cell]:
                consider_beams(walk, state, choice, cell)
                wanted -= 1
        elif not (trial.has_bulb[cell] or is_growing and is_lit_twice(trial, cell)):
            consider(walk, state, choice, cell)
            wanted -= 1
    state.work += read >> 3


cdef inline bint is_lit_twice(const Trial* trial, int cell) noexcept nogil:
    return bulb_in(trial, cell, ACROSS) != ABSENT and bulb_in(trial, cell, DOWN) != ABSENT


cdef inline TrialMove move_at(const Trial* trial, int cell) noexcept nogil:
    """The move that removes a cell's bulb, or places one there in place of those that light it."""
    cdef TrialMove move
    move.placed = ABSENT if trial.has_bulb[cell] else cell
    move.removed[ACROSS] = bulb_in(trial, cell, ACROSS)
    move.removed[DOWN] = ABSENT if trial.has_bulb[cell] else bulb_in(trial, cell, DOWN)
    return move


cdef inline void consider(Walk* walk, State* state, BestMove* choice, int cell) noexcept nogil:
    """Keep the move at a cell if it is the cheapest so far, or as cheap and longer untried."""
    cdef Trial* trial = &walk.trial
    cdef uint32_t age = walk.steps - trial.cells[cell].moved_at
    cdef TrialMove move = move_at(trial, cell)
    state.work += 1
    if age <= TABU_STEPS:
        return
    cdef int cost = counting_cost(trial, move)
    if not choice.ignores_darkness:
        cost += darkness_cost(trial, move)
    if cost < choice.cost or (cost == choice.cost and age > choice.age):
        choice.move = move
        choice.cost = cost
        choice.age = age


cdef void play(Walk* walk, State* state, TrialMove move) noexcept nogil:
    """Make a move, and note when its cells changed."""
    cdef int cell
    cdef int cells[3]
    cells[:] = [move.placed, move.removed[ACROSS], move.removed[DOWN]]
    for cell in cells:
        if cell != ABSENT:
            ensure(state.values[holds(cell)] == 0)
            walk.trial.cells[cell].moved_at = walk.steps
    state.work += make_move(&walk.trial, move)
