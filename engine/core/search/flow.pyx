"""Builds the flow networks of the counting bound, and looks for a cut that refutes the board."""

from ..bits cimport has_bit
from ..board cimport (ABSENT, ACROSS, COLUMN_COUNT, DOWN, REGION_COUNT, ROW_COUNT, WALL_COUNT, Beam,
                      Board, Count, beam_of)
from ..checks cimport ensure
from ..groups cimport list_members
from ..literal cimport holds, literal_of
from ..memory cimport Arena, clear_between, reserve, take

# Node 0 balances whatever no count holds. The counts come next, and then the beams.
cdef enum:
    HUB = 0
    WORK_PER_LOOK = 300_000  # for one look; the flow is kept, so the next look goes on from there


cdef bint build_network(Network* network, State* state, Side source, Side sink) noexcept nogil:
    """Join two sides in a network. False when there is no memory."""
    cdef const Board* board = state.board
    cdef Arena arena = Arena(NULL, 0)
    cdef int* ends[2]
    cdef int cell
    network.node_count = 1 + board.count_count + board.beam_count
    network.edge_count = 0
    network.visit = 0
    place_arrays(network, &arena, board, ends)
    if not reserve(&arena):
        return False
    network.memory = arena.base
    place_arrays(network, &arena, board, ends)
    clear_between(network.surplus, network.edges)

    add_side(network, state, source, 1, ends[0])
    add_side(network, state, sink, -1, ends[1])
    for cell in range(board.cell_count):
        if has_bit(board.open, cell):
            add_edge(network, state, ends[0][cell], ends[1][cell], cell)
    index_arcs(network)
    state.work += board.variable_count
    return True


cdef void place_arrays(Network* network, Arena* arena, const Board* board,
                       int** ends) noexcept nogil:
    """Lay out the arrays. Those before the edges start as zeros."""
    cdef int nodes = network.node_count
    network.surplus = <int*>take(arena, nodes * sizeof(int))
    network.first_arc = <int*>take(arena, (nodes + 2) * sizeof(int))
    network.visits = <int64_t*>take(arena, nodes * sizeof(int64_t))
    ends[0] = <int*>take(arena, board.cell_count * sizeof(int))
    ends[1] = <int*>take(arena, board.cell_count * sizeof(int))
    network.edges = <FlowEdge*>take(arena, board.variable_count * sizeof(FlowEdge))
    network.arcs = <int*>take(arena, 2 * board.variable_count * sizeof(int))
    network.arrival = <int*>take(arena, nodes * sizeof(int))
    network.queue = <int*>take(arena, nodes * sizeof(int))


cdef void add_side(Network* network, const State* state, Side side, int sign,
                   int* node_of_cell) noexcept nogil:
    """Add a side's counts and beams, as the source (sign 1) or the sink (sign -1)."""
    cdef const Board* board = state.board
    cdef const Count* count
    cdef const Beam* beam
    cdef int* members = network.arcs  # not yet in use
    cdef int kind = (ROW_COUNT if side == ROWS_SIDE else COLUMN_COUNT if side == COLUMNS_SIDE
                     else REGION_COUNT if side == REGIONS_SIDE else WALL_COUNT)
    cdef int axis = ACROSS if side == ROWS_SIDE else DOWN if side == COLUMNS_SIDE else ABSENT
    cdef int index, variable, node, line
    cdef bint is_free
    for index in range(board.count_count):
        count = &board.counts[index]
        if <int>count.kind == kind and not is_switched_off(count) and (axis != ABSENT or claim(
                members, list_members(count.cells, members), node_of_cell, 1 + index)):
            network.surplus[1 + index] += sign * count.target
            network.surplus[HUB] -= sign * count.target
    for variable in range(board.cell_count, board.variable_count):
        beam = beam_of(board, variable)
        if beam.axis == axis:
            node = 1 + board.count_count + variable - board.cell_count
            is_free = beam.total == ABSENT or is_switched_off(&board.counts[beam.total])
            line = HUB if is_free else 1 + beam.total
            claim(members, list_members(&beam.cells, members), node_of_cell, node)
            if sign > 0:
                add_edge(network, state, line, node, variable)
            else:
                add_edge(network, state, node, line, variable)


cdef inline bint is_switched_off(const Count* count) noexcept nogil:
    """Whether a count has no terms and a target of 0, which is how `rivals` switches one off."""
    return count.terms.mask == 0 and count.terms.next == NULL and count.target == 0


cdef bint claim(const int* cells, int size, int* node_of_cell, int node) noexcept nogil:
    """Give cells to a node, unless another has one of them."""
    cdef int index
    for index in range(size):
        if node_of_cell[cells[index]] != HUB:
            return False
    for index in range(size):
        node_of_cell[cells[index]] = node
    return True


cdef inline void add_edge(Network* network, const State* state, int tail, int head,
                          int variable) noexcept nogil:
    """Add a variable's edge, unless it was decided before any decision."""
    cdef FlowEdge edge = FlowEdge(tail, head, variable, False)
    if state.values[holds(variable)] != 0 and state.origins[variable].level == 0:
        if state.values[holds(variable)] > 0:
            switch_flow(network, &edge)
    elif tail != head:
        network.edges[network.edge_count] = edge
        network.edge_count += 1


cdef void index_arcs(Network* network) noexcept nogil:
    """List each node's edges, by a counting sort."""
    cdef int* first_arc = network.first_arc
    cdef int index, node
    for index in range(network.edge_count):
        first_arc[network.edges[index].tail + 2] += 1
        first_arc[network.edges[index].head + 2] += 1
    for node in range(network.node_count):
        first_arc[node + 2] += first_arc[node + 1]
    for index in range(2 * network.edge_count):
        node = network.edges[index >> 1].head if index & 1 else network.edges[index >> 1].tail
        network.arcs[first_arc[node + 1]] = index >> 1
        first_arc[node + 1] += 1


cdef inline void switch_flow(Network* network, FlowEdge* edge) noexcept nogil:
    cdef int change = -1 if edge.is_flowing else 1
    edge.is_flowing = not edge.is_flowing
    network.surplus[edge.tail] -= change
    network.surplus[edge.head] += change


cdef int find_cut(Network* network, State* state, int* causes) noexcept nogil:
    """Repair the flow to fit the state, and return NO_CONFLICT or UNFINISHED.

    If that is impossible, write the false literals that are to blame and return their number.
    """
    cdef int64_t give_up = state.work + WORK_PER_LOOK
    cdef FlowEdge* edge
    cdef int index, node, reached
    for index in range(network.edge_count):
        edge = &network.edges[index]
        if state.values[literal_of(edge.variable, edge.is_flowing)] < 0:
            switch_flow(network, edge)
    state.work += (network.edge_count + network.node_count) >> 3

    for node in range(network.node_count - 1, -1, -1):  # the hub last: it costs the most
        while network.surplus[node] > 0:
            if state.work > give_up:
                return UNFINISHED
            reached = push_unit(network, state, node)
            if reached:
                return list_cut(network, reached, causes)
    return NO_CONFLICT


cdef int push_unit(Network* network, State* state, int start) noexcept nogil:
    """Move one unit from a node to the nearest that is short of one, and return 0.

    If there is none, return how many nodes were reached; they are left in the queue.
    """
    cdef int size = 1, taken = 0, node, arc, other
    cdef FlowEdge* edge
    ensure(network.surplus[start] > 0)
    network.visit += 1
    network.visits[start] = network.visit
    network.queue[0] = start
    while taken < size:
        node = network.queue[taken]
        taken += 1
        state.work += 1 + ((network.first_arc[node + 1] - network.first_arc[node]) >> 2)
        for arc in range(network.first_arc[node], network.first_arc[node + 1]):
            edge = &network.edges[network.arcs[arc]]
            other = edge.tail if edge.is_flowing else edge.head
            if network.visits[other] == network.visit or state.values[holds(edge.variable)] != 0:
                continue
            network.visits[other] = network.visit
            network.arrival[other] = network.arcs[arc]
            if network.surplus[other] < 0:
                while other != start:
                    edge = &network.edges[network.arrival[other]]
                    other = edge.tail + edge.head - other
                    switch_flow(network, edge)
                return 0
            network.queue[size] = other
            size += 1
    return size


cdef int list_cut(const Network* network, int reached, int* causes) noexcept nogil:
    """List why the reached nodes hold too much: the bulbs that flow in, and the crosses out."""
    cdef int size = 0, index, node, arc, other
    cdef const FlowEdge* edge
    for index in range(reached):
        node = network.queue[index]
        for arc in range(network.first_arc[node], network.first_arc[node + 1]):
            edge = &network.edges[network.arcs[arc]]
            other = edge.tail if edge.is_flowing else edge.head
            if network.visits[other] != network.visit:
                causes[size] = literal_of(edge.variable, not edge.is_flowing)
                size += 1
    return size
