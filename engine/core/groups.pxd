# A group is a set of cells or beams, kept as a chain of masks over 64-bit windows of a plane.
# Nearly every beam and clue fits one window, so asking about it is one mask and one popcount.

from .bits cimport Word, lowest_bit, popcount, set_window, window

cdef struct Group:
    Word mask
    Group* next  # the rest of a group that one window cannot hold
    int start    # the bit at which the window starts
    int first    # the member that this bit stands for
    int step     # from one bit's member to the next: 1, or the board's width down a column


cdef inline Word bits_in(const Group* piece, const Word* plane) noexcept nogil:
    """The bits of one piece of a group that are set in the plane."""
    return window(plane, piece.start) & piece.mask


cdef inline int lowest_member(const Group* piece, Word bits) noexcept nogil:
    return piece.first + lowest_bit(bits) * piece.step


cdef inline int count_in(const Group* group, const Word* plane) noexcept nogil:
    cdef int total = popcount(bits_in(group, plane))
    while group.next != NULL:
        group = group.next
        total += popcount(bits_in(group, plane))
    return total


cdef inline int size_of(const Group* group) noexcept nogil:
    return 0 if group == NULL else popcount(group.mask) + size_of(group.next)


cdef inline int first_in(const Group* group, const Word* plane) noexcept nogil:
    """The first member that is set in the plane, or -1."""
    cdef Word bits
    while group != NULL:
        bits = bits_in(group, plane)
        if bits:
            return lowest_member(group, bits)
        group = group.next
    return -1


cdef inline int list_members(const Group* group, int* members) noexcept nogil:
    """Write every member in ascending order, and return how many there are."""
    cdef int size = 0
    cdef Word bits
    while group != NULL:
        bits = group.mask
        while bits:
            members[size] = lowest_member(group, bits)
            size += 1
            bits &= bits - 1
        group = group.next
    return size


cdef inline void fill(const Group* group, Word* plane) noexcept nogil:
    while group != NULL:
        set_window(plane, group.start, group.mask)
        group = group.next
