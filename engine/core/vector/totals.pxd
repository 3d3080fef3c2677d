# The rules of row and column totals. A beam holds one bulb at most, so a total counts beams.

from libc.stdint cimport uint16_t

from ..bits cimport Index, Word
from ..board cimport ABSENT, ACROSS, DOWN, MAX_SIDE, Layout
from .beams cimport reached_along
from .lanes cimport (LANES, Vector, add, empty_lanes, lanes_with, move_bits, negative_lanes, repeat,
                     widen)
from .planes cimport (BULBS, CANDIDATES, DUE, FAULTS, FORWARD, NEW_BULBS, NEW_CROSSES, SCRATCH,
                      SEEN, TIGHT_CELLS, Planes, direction_of, negated, plane, size_of)

cdef enum:
    HIDDEN_TOTAL = 255      # as a byte; no line has as many beams
    IMPOSSIBLE_TOTAL = 254

# The lines of one vector, as masks, by how their beams compare with their totals.
cdef struct LineMasks:
    Vector broken
    Vector full       # their bulbs and due beams make the total, so the other beams are empty
    Vector no_spare   # every beam that can hold a bulb must
    Vector one_spare


cdef inline void deal_column_totals(Planes planes, const Layout* layout,
                                    unsigned char* dealt) noexcept nogil:
    """Lay the totals out as the columns are, one byte a lane."""
    cdef Index x, lane, column
    cdef int total
    for x in range(planes.wide):
        for lane in range(LANES):
            column = lane * planes.wide + x
            total = layout.totals[DOWN][column] if column < layout.columns else <int>ABSENT
            dealt[x * LANES + lane] = HIDDEN_TOTAL if total == ABSENT else min(total,
                                                                               IMPOSSIBLE_TOTAL)


cdef inline void apply_row_totals(Planes planes, const Layout* layout) noexcept nogil:
    cdef const Vector* least = plane(planes, SCRATCH)
    cdef const Vector* most = plane(planes, SCRATCH + 1)
    cdef Index wide = planes.wide, y, x, bit, total, surplus, spare, overfull
    cdef Word tests, passed
    cdef LineMasks lines
    mark_beams(planes, ACROSS)
    for y in range(planes.tall):
        passed = overfull = 0
        for bit in range((layout.rows - 1 - y) // planes.tall, -1, -1):
            passed <<= 1
            if (total := layout.totals[ACROSS][bit * planes.tall + y]) == ABSENT:
                continue
            surplus = spare = -min(total, IMPOSSIBLE_TOTAL)
            for x in range(wide):
                surplus += lanes_with(least[y * wide + x], bit)
                spare += lanes_with(most[y * wide + x], bit)
            overfull |= surplus > 0
            # Each test is the top bit of a quarter of the word. From the lowest, they are:
            # spare <= 0, spare <= 1, spare < 0 and surplus >= 0.
            tests = 0x80007FFF80018000ULL - spare * 0x100010001ULL + (<Word>surplus << 48)
            passed |= tests >> 15 & 0x1000100010001ULL
        lines.no_spare = repeat(<uint16_t>passed)
        lines.one_spare = repeat(<uint16_t>(passed >> 16 & ~passed))
        lines.full = repeat(<uint16_t>(passed >> 48))
        lines.broken = repeat(<uint16_t>(passed >> 32 | passed >> 48 & -<Word>overfull))
        for x in range(wide):
            apply_lines(planes, y * wide + x, lines, ACROSS)


cdef inline void apply_column_totals(Planes planes, const unsigned char* dealt) noexcept nogil:
    cdef const Vector* least = plane(planes, SCRATCH)
    cdef const Vector* most = plane(planes, SCRATCH + 1)
    cdef Index wide = planes.wide, y, x
    cdef Vector totals, shown, surplus, spare
    cdef LineMasks lines
    mark_beams(planes, DOWN)
    for x in range(wide):
        totals = widen(<const char*>dealt + x * LANES)
        shown = ~empty_lanes(totals ^ repeat(HIDDEN_TOTAL))
        surplus = spare = negated(totals)
        for y in range(planes.tall):
            surplus = add(surplus, bits_in_lanes(least[y * wide + x]))
            spare = add(spare, bits_in_lanes(most[y * wide + x]))
        lines = LineMasks(shown & negative_lanes(negated(surplus) | spare),
                          shown & empty_lanes(surplus), shown & empty_lanes(spare),
                          shown & empty_lanes(spare ^ repeat(1)))
        for y in range(planes.tall):
            apply_lines(planes, y * wide + x, lines, DOWN)


cdef inline void mark_beams(Planes planes, int axis) noexcept nogil:
    """Mark one cell of each beam that must hold a bulb, and then of each that may."""
    cdef Vector bulbs, firsts
    cdef Index index
    for index in range(size_of(planes)):
        bulbs = plane(planes, BULBS)[index]
        firsts = (plane(planes, CANDIDATES)[index]
                  & ~plane(planes, SEEN + direction_of(axis, FORWARD))[index])
        plane(planes, SCRATCH)[index] = bulbs | firsts & plane(planes, DUE + axis)[index]
        plane(planes, SCRATCH + 1)[index] = bulbs | firsts


cdef inline void apply_lines(Planes planes, Index index, LineMasks lines, int axis) noexcept nogil:
    cdef Vector candidates = plane(planes, CANDIDATES)[index]
    plane(planes, FAULTS)[index] |= lines.broken
    plane(planes, TIGHT_CELLS)[index] |= lines.one_spare
    plane(planes, NEW_BULBS)[index] |= (
        lines.no_spare & candidates & ~reached_along(planes, SEEN, index, axis))
    plane(planes, NEW_CROSSES)[index] |= lines.full & ~plane(planes, DUE + axis)[index]


cdef inline Vector bits_in_lanes(Vector bits) noexcept nogil:
    """The number of bits that are set in each lane."""
    bits = add(bits & repeat(0x5555), move_bits(bits, -1) & repeat(0x5555))
    bits = add(bits & repeat(0x3333), move_bits(bits, -2) & repeat(0x3333))
    bits = add(bits, move_bits(bits, -4)) & repeat(0x0F0F)
    return add(bits, move_bits(bits, -8)) & repeat(0x001F)
