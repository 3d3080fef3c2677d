# Turns the symbols of a grid into planes, and planes back into symbols.

from libc.string cimport memcpy

from ..bits cimport Index, Word, lowest_bit
from ..board cimport Layout
from .lanes cimport (LANE_BITS, LANES, VECTOR_WORDS, Vector, empty_lanes, move_bits, repeat, store,
                     widen)
from .planes cimport (BULBS, CANDIDATES, DARK, FAULTS, MINUS_ONES, MINUS_TWOS, NEW_BULBS, NUMBERED,
                      OPEN_CELLS, SCRATCH, Planes, around, plane, size_of)

# One bit tells the symbols apart:      .  #  0 to 4  *  x
cdef enum:
    OPEN_BIT = 3                      # 1  0  0       1  1
    NUMBER_BIT = 4                    # 0  0  1       0  1
    UNMARKED_BIT = 2                  # 1             0  0
    # Bits 0 and 1 of a digit are its own, and bit 2 is set in a 4.


cdef inline Index dealt_bytes(Planes planes, const Layout* layout) noexcept nogil:
    return (layout.rows * planes.wide + 1) * LANES


cdef inline void deal(Planes planes, const Layout* layout, const char* symbols,
                      char* dealt) noexcept nogil:
    """Copy symbols so that those of one row of one vector are together, with room to read on."""
    cdef Index wide = planes.wide, columns = layout.columns, row, x, lane
    if wide == 1:
        memcpy(dealt, symbols, layout.rows * columns)
        return
    for x in range(wide):
        for row in range(layout.rows):
            for lane in range((columns - x + wide - 1) // wide):
                dealt[(row * wide + x) * LANES + lane] = symbols[row * columns + lane * wide + x]


cdef inline void read_bits(Planes planes, const Layout* layout, const char* grid,
                           char* dealt) noexcept nogil:
    """Fill five scratch planes with the five low bits of every symbol."""
    cdef Index wide = planes.wide, y, x, row
    cdef Index row_bytes = layout.columns if wide == 1 else wide * LANES
    cdef Vector bits[5]
    cdef Vector symbols, on_board
    cdef int bit
    deal(planes, layout, grid, dealt)
    for x in range(wide):
        on_board = first_lanes((layout.columns - x + wide - 1) // wide)
        for y in range(planes.tall):
            for bit in range(5):
                bits[bit] = repeat(0)
            row = y + (layout.rows - 1 - y) // planes.tall * planes.tall
            while row >= 0:
                symbols = widen(dealt + row * row_bytes + x * LANES)
                for bit in range(5):
                    bits[bit] = move_bits(bits[bit], 1) | move_bits(symbols, -bit) & repeat(1)
                row -= planes.tall
            for bit in range(5):
                plane(planes, SCRATCH + bit)[y * wide + x] = bits[bit] & on_board


cdef inline Vector first_lanes(Index count) noexcept nogil:
    """All ones in this many lanes."""
    cdef const char* ones_then_zeros = (
        b"11111111111111111111111111111111" b"00000000000000000000000000000000")
    return ~empty_lanes(widen(ones_then_zeros + 32 - count) & repeat(1))


cdef inline void read_position(Planes planes, const Layout* layout, const char* symbols,
                               char* dealt) noexcept nogil:
    """Read a grid, with any marks on it. A 0 is applied at once, and then forgotten."""
    cdef Vector* zeros = plane(planes, SCRATCH + 5)
    cdef Vector is_open, is_number, ones, twos, fours
    cdef Index index, y, x
    read_bits(planes, layout, symbols, dealt)
    for index in range(size_of(planes)):
        ones, twos = plane(planes, SCRATCH)[index], plane(planes, SCRATCH + 1)[index]
        fours = plane(planes, SCRATCH + UNMARKED_BIT)[index]
        is_open = plane(planes, SCRATCH + OPEN_BIT)[index]
        is_number = plane(planes, SCRATCH + NUMBER_BIT)[index]
        plane(planes, OPEN_CELLS)[index] = plane(planes, DARK)[index] = is_open
        plane(planes, BULBS)[index] = repeat(0)
        plane(planes, CANDIDATES)[index] = is_open & ~is_number
        plane(planes, NEW_BULBS)[index] = is_open & ~is_number & ~fours
        is_number &= ~is_open
        zeros[index] = is_number & ~(ones | twos | fours)
        plane(planes, NUMBERED)[index] = is_number & ~zeros[index]
        plane(planes, MINUS_ONES)[index] = ones
        plane(planes, MINUS_TWOS)[index] = ones ^ twos
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            plane(planes, CANDIDATES)[index] &= ~around(planes, zeros, y, x)
            plane(planes, FAULTS)[index] = (
                plane(planes, NEW_BULBS)[index] & ~plane(planes, CANDIDATES)[index])


cdef inline void draw(Planes planes, const Vector* cells, char symbol, char* canvas,
                      Index columns) noexcept nogil:
    """Write a symbol on each cell of a plane."""
    cdef Word words[VECTOR_WORDS]
    cdef Word bits
    cdef Index y, x, word, place
    for y in range(planes.tall):
        for x in range(planes.wide):
            store(words, cells[y * planes.wide + x])
            for word in range(VECTOR_WORDS):
                bits = words[word]
                while bits:
                    place = 64 * word + lowest_bit(bits)
                    bits &= bits - 1
                    canvas[((place & (LANE_BITS - 1)) * planes.tall + y) * columns
                           + (place >> 4) * planes.wide + x] = symbol
