"""Lists the demands and supplies of a position, with the bulbs that a solution gives them.

In a solution, each demand of an argument gets just what it needs, and each supply is full. So a
beam without a bulb is no supply, and a cell that two bulbs light is no demand.
"""

from libc.string cimport memset

from ..bits cimport has_bit, low_bits, lowest_bit
from ..board cimport MAX_SIDE, beam_of
from ..groups cimport list_members
from ..memory cimport take
from .argument cimport BEAMS, DARK_CELLS, kind_of_count
from .position cimport LIT, is_candidate, list_counts

cdef enum:
    PIECES_PER_CELL = MOST_COUNTS + 2 + 5  # of its counts and beams, and its own along a row
    EVERY_TECHNIQUE = 255


cdef Worksheet* place_worksheet(const Board* board, Arena* arena) noexcept nogil:
    cdef Worksheet* placed = <Worksheet*>take(arena, sizeof(Worksheet))
    cdef Worksheet measured
    cdef Worksheet* sheet = &measured if placed == NULL else placed
    cdef size_t cells = board.cell_count, subjects = board.variable_count + board.count_count
    sheet.parts = <Part*>take(arena, subjects * sizeof(Part))
    sheet.listed = <Part**>take(arena, subjects * sizeof(Part*))
    sheet.places = <Place*>take(arena, cells * sizeof(Place))
    sheet.bulbs = <Place**>take(arena, (MOST_COUNTS + 1) * cells * sizeof(Place*))
    sheet.numbers = <int*>take(arena, cells * sizeof(int))
    sheet.lanes = <Lane*>take(arena, (cells // 64 + 1) * sizeof(Lane))
    cdef size_t pieces = min(PIECES_PER_CELL * cells, subjects * (cells // 64 + 1))
    sheet.pieces = <Piece*>take(arena, pieces * sizeof(Piece))
    sheet.batch = <int*>take(arena, cells * sizeof(int))
    return placed


cdef void fill_worksheet(Worksheet* sheet, Position* position, bint is_first) noexcept nogil:
    """Unless it is the first, the position must have all the marks of the one before."""
    cdef const Board* board = position.board
    cdef Piece* spare = sheet.pieces
    cdef int subject, index, axis, size = 0
    cdef Word bits
    if is_first:
        memset(&sheet.unused, 0, sizeof(Part))
        sheet.unused.uses = sheet.unused.bars[0] = sheet.unused.bars[1] = 1
        memset(&sheet.no_bulb, 0, sizeof(Place))
        for subject in range(board.variable_count + board.count_count):
            sheet.parts[subject].size = sheet.parts[subject].amount = 0
    open_counts(sheet, position)
    for subject in range(board.cell_count, board.variable_count):
        clear_part(sheet, subject)
    sheet.bulb_count = 0
    memset(sheet.lanes, 0, (board.cell_count // 64 + 1) * sizeof(Lane))
    for index in range((board.cell_count + 63) >> 6):
        bits = position.candidates[index] & low_bits(min(64, board.cell_count - 64 * index))
        while bits:
            spare = add_place(sheet, position, 64 * index + lowest_bit(bits), size, spare)
            size += 1
            bits &= bits - 1
    sheet.dark_end = sheet.count_end
    for index in range(sheet.bulb_count):
        spare = add_dark_cells(sheet, position, sheet.bulbs[index], spare)
    sheet.beam_end = sheet.dark_end
    for index in range(sheet.bulb_count):
        for axis in range(2):
            sheet.listed[sheet.beam_end] = sheet.bulbs[index].beams[axis]
            sheet.beam_end += 1
    position.work += 4 * size + board.beam_count // 4


cdef inline void clear_part(Worksheet* sheet, int subject) noexcept nogil:
    cdef Part* part = &sheet.parts[subject]
    part.cells = Piece(0, NULL, 0)
    part.bulb, part.twin = &sheet.no_bulb, &sheet.unused
    part.subject, part.uses, part.bars[1] = subject, 0, 1


cdef inline void measure(Part* part, int size, int amount) noexcept nogil:
    """A new argument has a demand that has lost candidates, or a supply that holds less."""
    if part.size == 0:
        part.due[1] = 0
    elif part.amount != amount:
        part.due[1] = EVERY_TECHNIQUE
    if part.size != size:
        part.due[0] = EVERY_TECHNIQUE
    part.size, part.amount = size, amount


cdef inline void open_counts(Worksheet* sheet, const Position* position) noexcept nogil:
    cdef const Board* board = position.board
    cdef Place** end = sheet.bulbs + board.cell_count
    cdef Part* part
    cdef int count, need
    sheet.count_end = 0
    for count in range(board.count_count):
        need = position.tallies[count].need
        if need + position.tallies[count].spare == 0:
            continue
        sheet.listed[sheet.count_end] = part = &sheet.parts[board.variable_count + count]
        sheet.count_end += 1
        clear_part(sheet, board.variable_count + count)
        measure(part, need + position.tallies[count].spare, need)
        end += need
        part.bulbs = end  # it falls as the bulbs are listed
        part.kind = kind_of_count(board, count)
        part.twin, part.owners[0], part.owners[1] = part, &sheet.unused, &sheet.unused


cdef inline Piece* add_place(Worksheet* sheet, const Position* position, int cell, int number,
                             Piece* spare) noexcept nogil:
    """Put a candidate in its beams and counts. Returns the first piece that is still spare."""
    cdef const Board* board = position.board
    cdef Place* place = &sheet.places[number]
    cdef int counts[MOST_COUNTS]
    cdef int index
    cdef Part* part
    sheet.numbers[cell] = number
    place.cell, place.is_marked, place.cover, place.share = cell, False, 0, 0
    for index in range(2):
        place.beams[index] = &sheet.parts[board.cells[cell].beams[index]]
        spare = add_member(place.beams[index], number, spare)
    place.count_count = list_counts(board, cell, counts)
    for index in range(place.count_count):
        place.counts[index] = &sheet.parts[board.variable_count + counts[index]]
        spare = add_member(place.counts[index], number, spare)
    if not has_bit(position.solution, cell):
        return spare
    sheet.bulbs[sheet.bulb_count] = place
    sheet.bulb_count += 1
    sheet.lanes[number >> 6].bulbs |= <Word>1 << (number & 63)
    for index in range(2):
        part = place.beams[index]
        part.bulb, part.bulbs = place, &part.bulb
        part.kind, part.amount, part.size = BEAMS, 1, position.room[part.subject]
    for index in range(place.count_count):
        place.counts[index].bulbs -= 1
        place.counts[index].bulbs[0] = place
    return spare


cdef inline Piece* add_member(Part* part, int number, Piece* spare) noexcept nogil:
    """The numbers must rise, so the head of the chain is its last word."""
    cdef bint is_empty = part.cells.mask == 0
    part.first_word = number >> 6 if is_empty else part.first_word
    if (part.cells.word != number >> 6) & (not is_empty):
        spare[0] = part.cells
        part.cells.mask, part.cells.next = 0, spare
        spare += 1
    part.cells.word = part.last_word = number >> 6
    part.cells.mask |= <Word>1 << (number & 63)
    return spare


cdef inline Piece* add_dark_cells(Worksheet* sheet, const Position* position, Place* bulb,
                                  Piece* spare) noexcept nogil:
    """List the dark cells that this bulb alone lights.

    The first that has no lighter across one of its beams is the owner of that beam.
    """
    cdef const Board* board = position.board
    cdef int cells[MAX_SIDE]
    cdef int first = sheet.dark_end, axis, index, cell, crossing, across
    cdef Part** link = &bulb.first_dark
    cdef Part* beam
    cdef Part* dark
    for axis in range(2):
        beam = bulb.beams[axis]
        for index in range(list_members(&beam_of(board, beam.subject).cells, cells)):
            cell = cells[index]
            crossing, dark = board.cells[cell].beams[1 - axis], &sheet.parts[cell]
            if position.room[crossing] >= LIT or (
                    sheet.parts[crossing].bulb != &sheet.no_bulb and cell != bulb.cell):
                continue
            across = position.room[crossing] - is_candidate(position, cell)
            if axis == 0 or cell != bulb.cell:
                link[0] = sheet.listed[sheet.dark_end] = dark
                link = &dark.next
                sheet.dark_end += 1
                dark.subject, dark.kind, dark.uses, dark.twin = cell, DARK_CELLS, 0, &sheet.unused
                dark.bulb, dark.bulbs = bulb, &dark.bulb
                measure(dark, beam.size + across, 1)
                spare = join_beams(sheet, position, dark, spare)
            if across == 0 and beam.twin == &sheet.unused:
                beam.twin, dark.twin = dark, beam
    link[0] = NULL
    for index in range(first, sheet.dark_end):
        note_owners(sheet, board, sheet.listed[index])
    return spare


cdef inline void note_owners(Worksheet* sheet, const Board* board, Part* dark) noexcept nogil:
    cdef Part* beam
    cdef int axis
    for axis in range(2):
        beam = &sheet.parts[board.cells[dark.subject].beams[axis]]
        dark.owners[axis] = &sheet.unused if beam.twin == dark else beam.twin
        dark.owners[axis].due[0] |= dark.due[0]  # the search cannot start from this one
    if dark.owners[0] != dark.owners[1]:
        dark.due[0] = 0


cdef inline Piece* join_beams(Worksheet* sheet, const Position* position, Part* dark,
                              Piece* spare) noexcept nogil:
    """Chain a dark cell's lighters: a copy of its beam across, and then its beam down."""
    cdef const int* beams = position.board.cells[dark.subject].beams
    cdef const Part* across = &sheet.parts[beams[0]]
    cdef const Part* down = &sheet.parts[beams[1]]
    if across.cells.mask == 0 or down.cells.mask == 0:
        across = down = down if down.cells.mask else across
    dark.cells = down.cells
    dark.first_word = min(across.first_word, down.first_word)
    dark.last_word = max(across.last_word, down.last_word)
    cdef const Piece* piece = &across.cells if across != down else NULL
    cdef int number = sheet.numbers[dark.subject] if is_candidate(position, dark.subject) else -1
    while piece != NULL:
        if piece.word == dark.cells.word:
            dark.cells.mask |= piece.mask
        else:
            spare[0] = Piece(piece.mask, dark.cells.next, piece.word)
            if number >> 6 == piece.word:
                spare.mask &= ~(<Word>1 << (number & 63))
            dark.cells.next = spare
            spare += 1
        piece = piece.next
    return spare
