# The front of a sweep: the different states after a step, each with the number of ways to it.

from libc.stdint cimport uint32_t
from libc.stdlib cimport free, realloc
from libc.string cimport memmove, memset

from ..bits cimport Index, Word

cdef enum:
    FIRST_ROOM = 64

# The memory that may still be allocated.
cdef struct Quota:
    size_t left
    bint has_failed  # the system had none, as opposed to the cap being reached

# How a state was reached. The edges into one state are a chain.
cdef struct Edge:
    uint32_t parent
    uint32_t choice
    uint32_t next  # the index of the next edge plus one, or 0 for none

# A state is a row of words: its key, then its last edge if edges are kept, then its ways.
cdef struct Front:
    Word* rows
    Index count
    Index row_bytes_held
    Index ways_start
    Index stride
    Edge* edges
    Index edge_count
    Index edge_bytes_held

# Finds a state of the front that is being made, by its key.
cdef struct Table:
    uint32_t* slots  # a state's index plus one, or 0
    Index bytes_held
    int bits


cdef inline bint resize(Quota* quota, void** block, Index* held, Index wanted) noexcept nogil:
    """Resize a block. False, with the block as it was, if there is no room."""
    cdef void* moved = NULL
    if <size_t>wanted > quota.left + held[0]:
        return False
    if wanted == 0:
        free(block[0])
    elif (moved := realloc(block[0], wanted)) == NULL:
        quota.has_failed = True
        return False
    quota.left = quota.left + held[0] - wanted
    block[0], held[0] = moved, wanted
    return True


cdef inline bint make_room(Quota* quota, void** block, Index* held, Index needed) noexcept nogil:
    return needed <= held[0] or resize(quota, block, held, needed + needed // 4 + FIRST_ROOM)


cdef inline void release(Quota* quota, Front* front) noexcept nogil:
    resize(quota, <void**>&front.rows, &front.row_bytes_held, 0)
    resize(quota, <void**>&front.edges, &front.edge_bytes_held, 0)


cdef inline Word* ways_of(const Front* front, Index state) noexcept nogil:
    """A whole number of any size, the lowest word first."""
    return front.rows + state * front.stride + front.ways_start


cdef inline Index ways_length(const Front* front) noexcept nogil:
    return front.stride - front.ways_start


cdef inline bint widen(Quota* quota, Front* front) noexcept nogil:
    """Give every state's ways one more word."""
    cdef Index stride = front.stride, state
    if not make_room(quota, <void**>&front.rows, &front.row_bytes_held,
                     front.count * (stride + 1) * sizeof(Word)):
        return False
    for state in range(front.count - 1, -1, -1):
        memmove(front.rows + state * (stride + 1), front.rows + state * stride,
                stride * sizeof(Word))
        front.rows[state * (stride + 1) + stride] = 0
    front.stride += 1
    return True


cdef inline bint add_ways(Quota* quota, Front* front, Index state, const Word* more,
                          Index length) noexcept nogil:
    cdef Word* ways = ways_of(front, state)
    cdef Word carry = 0, added
    cdef Index word
    for word in range(ways_length(front)):
        added = (more[word] if word < length else 0) + carry
        ways[word] += added
        carry = (added < carry) | (ways[word] < added)
    if carry:
        if not widen(quota, front):
            return False
        ways_of(front, state)[ways_length(front) - 1] = 1
    return True


cdef inline bint add_edge(Quota* quota, Front* front, Index state, Index parent,
                          Index choice) noexcept nogil:
    cdef Word* last = ways_of(front, state) - 1
    if not make_room(quota, <void**>&front.edges, &front.edge_bytes_held,
                     (front.edge_count + 1) * sizeof(Edge)):
        return False
    front.edges[front.edge_count] = Edge(parent, choice, last[0])
    front.edge_count += 1
    last[0] = front.edge_count
    return True


cdef inline Index first_slot(const Table* table, const Word* key, Index words) noexcept nogil:
    cdef Word mixed = 0
    cdef Index word
    for word in range(words):
        mixed = (mixed ^ key[word]) * <Word>0x9E3779B97F4A7C15ULL
        mixed ^= mixed >> 32
    return (mixed * <Word>0xBF58476D1CE4E5B9ULL) >> (64 - table.bits)


cdef inline bint rebuild_table(Quota* quota, Table* table, const Front* front, Index words,
                               Index states) noexcept nogil:
    """Make the table anew, with room for this many states."""
    cdef Index state, slot
    table.bits = 4
    while (<Index>1) << table.bits < 2 * states:
        table.bits += 1
    cdef Index size = (<Index>1) << table.bits
    if <Index>(size * sizeof(uint32_t)) > table.bytes_held:
        resize(quota, <void**>&table.slots, &table.bytes_held, 0)
        if not resize(quota, <void**>&table.slots, &table.bytes_held, size * sizeof(uint32_t)):
            return False
    memset(table.slots, 0, size * sizeof(uint32_t))
    for state in range(front.count):
        slot = first_slot(table, front.rows + state * front.stride, words)
        while table.slots[slot]:
            slot = (slot + 1) & (size - 1)
        table.slots[slot] = state + 1
    return True


cdef inline Index find_or_add(Quota* quota, Table* table, Front* front, const Word* key,
                              Index words) noexcept nogil:
    """The state with this key, which has no ways if it is new. -1 if there is no room."""
    cdef Index mask = ((<Index>1) << table.bits) - 1, slot = first_slot(table, key, words), word
    cdef Word* row
    cdef Word difference
    while table.slots[slot]:
        row, difference = front.rows + (table.slots[slot] - 1) * front.stride, 0
        for word in range(words):
            difference |= row[word] ^ key[word]
        if not difference:
            return table.slots[slot] - 1
        slot = (slot + 1) & mask
    if not make_room(quota, <void**>&front.rows, &front.row_bytes_held,
                     (front.count + 1) * front.stride * sizeof(Word)):
        return -1
    row = front.rows + front.count * front.stride
    for word in range(front.stride):
        row[word] = key[word] if word < words else 0
    front.count += 1
    table.slots[slot] = front.count
    if 2 * front.count > mask and not rebuild_table(quota, table, front, words, front.count + 1):
        return -1
    return front.count - 1
