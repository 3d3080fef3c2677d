# The order of decisions: variables that took part in recent conflicts come first.
# The heap holds only those, so a board with few conflicts pays for little of it.

cdef struct Order:
    double* activity  # for each variable; 0 until its first conflict
    int* slots        # for each variable, its place in the heap, or 0
    int* heap         # from 1, the most active first
    int size
    int variable_count
    double increment


cdef inline void settle(Order* order, int variable, int slot) noexcept nogil:
    """Put a variable at a slot of the heap, or as far above it as its activity earns."""
    cdef double activity = order.activity[variable]
    while slot > 1 and order.activity[order.heap[slot >> 1]] < activity:
        order.heap[slot] = order.heap[slot >> 1]
        order.slots[order.heap[slot]] = slot
        slot >>= 1
    order.heap[slot] = variable
    order.slots[variable] = slot


cdef inline void offer(Order* order, int variable) noexcept nogil:
    """Take back a variable that is undecided again."""
    if order.slots[variable] == 0 and order.activity[variable] > 0:
        order.size += 1
        settle(order, variable, order.size)


cdef inline int pop_most_active(Order* order) noexcept nogil:
    """The heap must not be empty."""
    cdef int* heap = order.heap
    cdef int best = heap[1], last = heap[order.size], slot = 1, child = 2
    order.size -= 1
    while child <= order.size:
        child += order.activity[heap[child + 1]] > order.activity[heap[child]]
        if child > order.size:
            break
        heap[slot] = heap[child]
        order.slots[heap[slot]] = slot
        slot = child
        child = 2 * slot
    settle(order, last, slot)
    order.slots[best] = 0
    return best


cdef inline void bump(Order* order, int variable) noexcept nogil:
    order.activity[variable] += order.increment
    if order.slots[variable]:
        settle(order, variable, order.slots[variable])


cdef inline void fade(Order* order, double factor) noexcept nogil:
    """Make all past conflicts count for less, by making future ones count for more."""
    cdef int variable
    order.increment *= factor
    if order.increment > 1e100:
        order.increment *= 1e-100
        for variable in range(order.variable_count):
            order.activity[variable] *= 1e-100
