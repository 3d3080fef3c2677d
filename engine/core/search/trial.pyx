"""Keeps a trial board: prices moves, makes them, and lists the faults that remain."""

from libc.stdlib cimport abs

from ..bits cimport has_bit
from ..board cimport ABSENT, ACROSS, DOWN, Board
from ..checks cimport ensure
from ..groups cimport Group, count_in, list_members
from ..literal cimport holds
from ..memory cimport Arena, clear_between, reserve, take

cdef enum:
    MOST_WEIGHT = 1 << 20  # the weight at which a fault stops gaining, so that no sum overflows


cdef bint open_trial(Trial* trial, State* state) noexcept nogil:
    """Start with no bulbs. False when there is no memory."""
    cdef const Board* board = state.board
    cdef Arena arena = Arena(NULL, 0)
    cdef const Group* cells
    cdef int cell, index, axis
    place_arrays(trial, &arena, board)
    if not reserve(&arena):
        return False
    trial.memory = arena.base
    place_arrays(trial, &arena, board)
    clear_between(trial.has_bulb, trial.beams)
    trial.cell_count = board.cell_count
    for index in range(board.beam_count):
        cells = &board.beams[index].cells
        trial.beams[index] = TrialBeam(cells.first, cells.step, count_in(cells, board.open), 0, 0)
    for cell in range(board.cell_count):
        for axis in range(2):
            trial.cells[cell].beams[axis] = (board.cells[cell].beams[axis] - board.cell_count
                                             if has_bit(board.open, cell) else ABSENT)
    list_cell_counts(trial, board)
    state.work += board.variable_count
    return True


cdef void place_arrays(Trial* trial, Arena* arena, const Board* board) noexcept nogil:
    """Lay out the arrays. Those before the beams start as zeros."""
    cdef int faults = board.cell_count + board.count_count
    cdef int memberships = board.link_count + 2 * board.cell_count
    trial.has_bulb = <char*>take(arena, board.cell_count)
    trial.cells = <TrialCell*>take(arena, (board.cell_count + 1) * sizeof(TrialCell))
    trial.weights = <int*>take(arena, faults * sizeof(int))
    trial.beams = <TrialBeam*>take(arena, board.beam_count * sizeof(TrialBeam))
    trial.counts = <TrialCount*>take(arena, board.count_count * sizeof(TrialCount))
    trial.cell_counts = <int*>take(arena, memberships * sizeof(int))
    trial.members = <int*>take(arena, memberships * sizeof(int))
    trial.faults = <int*>take(arena, faults * sizeof(int))
    trial.fault_slots = <int*>take(arena, faults * sizeof(int))


cdef void list_cell_counts(Trial* trial, const Board* board) noexcept nogil:
    cdef int size = 0, cell, link, axis, total
    for cell in range(board.cell_count):
        if has_bit(board.open, cell):
            link = board.cells[cell].first_link
            while link != ABSENT:
                trial.cell_counts[size] = board.links[link].count
                size += 1
                link = board.links[link].next
            for axis in range(2):
                if (total := board.beams[trial.cells[cell].beams[axis]].total) != ABSENT:
                    trial.cell_counts[size] = total
                    size += 1
        trial.cells[cell + 1].first_count = size


cdef void fit_trial(Trial* trial, State* state) noexcept nogil:
    """Take over what a fully propagated state has decided, and keep the other bulbs.

    Weights are halved, so that old faults count for less.
    """
    cdef const Board* board = state.board
    cdef int cell, index, axis, value
    cdef TrialBeam* beam
    trial.fault_count = 0
    for index in range(board.cell_count + board.count_count):
        trial.weights[index] = trial.weights[index] // 2 + 1
    for index in range(board.beam_count):
        trial.beams[index].bulb = ABSENT
        trial.beams[index].exposure = 0
    for cell in range(board.cell_count):
        if (value := state.values[holds(cell)]):
            trial.has_bulb[cell] = value > 0
        if trial.has_bulb[cell]:
            for axis in range(2):
                trial.beams[trial.cells[cell].beams[axis]].bulb = cell
    for cell in range(board.cell_count):
        if has_bit(board.open, cell):
            for axis in range(2):
                beam = &trial.beams[trial.cells[cell].beams[axis]]
                if bulb_in(trial, cell, 1 - axis) == ABSENT:
                    beam.exposure += trial.weights[cell]
            if bulb_in(trial, cell, ACROSS) == bulb_in(trial, cell, DOWN) == ABSENT:
                add_fault(trial, cell)
    fit_counts(trial, state)
    state.work += board.variable_count


cdef void fit_counts(Trial* trial, const State* state) noexcept nogil:
    cdef const Board* board = state.board
    cdef int size = 0, index, first, place, cell, excess
    for index in range(board.count_count):
        first = size
        excess = -board.counts[index].target
        for place in range(first, first + list_members(board.counts[index].cells,
                                                       trial.members + first)):
            cell = trial.members[size] = trial.members[place]
            size += state.values[holds(cell)] == 0
            excess += trial.has_bulb[cell]
        trial.counts[index] = TrialCount(excess, first, size - first)
        if excess:
            add_fault(trial, trial.cell_count + index)


cdef inline void add_fault(Trial* trial, int fault) noexcept nogil:
    trial.fault_slots[fault] = trial.fault_count
    trial.faults[trial.fault_count] = fault
    trial.fault_count += 1


cdef inline void drop_fault(Trial* trial, int fault) noexcept nogil:
    ensure(trial.fault_slots[fault] < trial.fault_count)
    ensure(trial.faults[trial.fault_slots[fault]] == fault)
    trial.fault_count -= 1
    cdef int last = trial.faults[trial.fault_count]
    trial.faults[trial.fault_slots[fault]] = last
    trial.fault_slots[last] = trial.fault_slots[fault]


cdef void add_weight(Trial* trial, int fault) noexcept nogil:
    """Make a present fault cost one more."""
    cdef int axis
    if trial.weights[fault] < MOST_WEIGHT:
        trial.weights[fault] += 1
        if fault < trial.cell_count:
            for axis in range(2):
                trial.beams[trial.cells[fault].beams[axis]].exposure += 1


cdef inline int exposure_of(const Trial* trial, int cell, int axis) noexcept nogil:
    return trial.beams[trial.cells[cell].beams[axis]].exposure


cdef int darkness_cost(const Trial* trial, TrialMove move) noexcept nogil:
    """The weight of the cells that a move leaves dark, less that of those it lights."""
    cdef int cell = move.placed, across = move.removed[ACROSS], down = move.removed[DOWN], corner
    if cell == ABSENT:
        return (exposure_of(trial, across, ACROSS) + exposure_of(trial, across, DOWN)
                + trial.weights[across])
    cdef int cost = (
        (-exposure_of(trial, cell, ACROSS) if across == ABSENT
         else exposure_of(trial, across, DOWN))
        + (-exposure_of(trial, cell, DOWN) if down == ABSENT else exposure_of(trial, down, ACROSS)))
    if across == down == ABSENT:
        cost += trial.weights[cell]  # both beams counted it
    elif across != ABSENT and down != ABSENT:
        corner = across + down - cell  # the two beams that are emptied may cross here
        if (trial.cells[corner].beams[DOWN] == trial.cells[across].beams[DOWN]
                and trial.cells[corner].beams[ACROSS] == trial.cells[down].beams[ACROSS]):
            cost += trial.weights[corner]
    return cost


cdef int counting_cost(Trial* trial, TrialMove move) noexcept nogil:
    """How much further a move takes the counts from their targets, by weight."""
    cdef int cost = shift_counts(trial, move.placed, 1)
    cost += shift_counts(trial, move.removed[ACROSS], -1)
    cost += shift_counts(trial, move.removed[DOWN], -1)
    shift_counts(trial, move.placed, -1)
    shift_counts(trial, move.removed[ACROSS], 1)
    shift_counts(trial, move.removed[DOWN], 1)
    return cost


cdef inline int shift_counts(Trial* trial, int cell, int change) noexcept nogil:
    """Change the excess of a cell's counts, and return what that costs."""
    cdef int cost = 0, place, index, excess
    if cell != ABSENT:
        for place in range(trial.cells[cell].first_count, trial.cells[cell + 1].first_count):
            index = trial.cell_counts[place]
            excess = trial.counts[index].excess
            trial.counts[index].excess = excess + change
            cost += trial.weights[trial.cell_count + index] * (abs(excess + change) - abs(excess))
    return cost


cdef int make_move(Trial* trial, TrialMove move) noexcept nogil:
    """Make a move, and return the work that it took."""
    cdef int work = switch_bulb(trial, move.removed[ACROSS], -1)
    work += switch_bulb(trial, move.removed[DOWN], -1)
    return work + switch_bulb(trial, move.placed, 1)


cdef int switch_bulb(Trial* trial, int cell, int change) noexcept nogil:
    """Place a bulb (1) or remove one (-1), and return the work that it took."""
    cdef int place, index
    if cell == ABSENT:
        return 0
    trial.has_bulb[cell] = change > 0
    shift_counts(trial, cell, change)
    for place in range(trial.cells[cell].first_count, trial.cells[cell + 1].first_count):
        index = trial.cell_counts[place]
        if trial.counts[index].excess == 0:
            drop_fault(trial, trial.cell_count + index)
        elif trial.counts[index].excess == change:
            add_fault(trial, trial.cell_count + index)
    index = switch_beam(trial, cell, ACROSS, change)
    return (index + switch_beam(trial, cell, DOWN, change)) >> 1


cdef inline int switch_beam(Trial* trial, int bulb, int axis, int change) noexcept nogil:
    """Light or darken a bulb's beam, and return its length."""
    cdef TrialBeam* beam = &trial.beams[trial.cells[bulb].beams[axis]]
    cdef TrialBeam* crossing
    cdef int cell = beam.first, _
    ensure(beam.bulb == (ABSENT if change > 0 else bulb))
    beam.bulb = bulb if change > 0 else ABSENT
    for _ in range(beam.size):
        crossing = &trial.beams[trial.cells[cell].beams[1 - axis]]
        ensure(crossing.exposure >= change * trial.weights[cell])
        crossing.exposure -= change * trial.weights[cell]
        if crossing.bulb == ABSENT:
            if change > 0:
                drop_fault(trial, cell)
            else:
                add_fault(trial, cell)
        cell += beam.step
    return beam.size
