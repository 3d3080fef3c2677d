"""What a solution tells the search for a counting argument, worked out once for each search.

In a solution, each demand of an argument gets just what it needs, and each supply is full. So
every bulb in a supply is claimed by a demand, which bounds the demands that are still to come.
"""

from libc.string cimport memset

from ..bits cimport Word, low_bits, lowest_bit
from ..board cimport ABSENT, MAX_SIDE, Board, beam_of
from ..checks cimport ensure
from ..groups cimport list_members
from .argument cimport (ACROSS_BEAMS, DARK_CELLS, HAS_BULB, MOST_BULBS, NEVER_CLAIMED, NO_DEMAND,
                        NO_SUPPLY, WALLS, WHOLE_DEMAND, kind_of_count, may_demand_light)
from .deduction cimport DarkCell, Supplies, Worksheet
from .position cimport LIT, MOST_COUNTS, Position, is_candidate, list_counts, subject_of

cdef enum:  # how the bits of a bulb's `claimants` are shared out
    COUNT_BITS = 48
    OWN_BITS = 16


cdef void study_solution(Search* search) noexcept nogil:
    """Flag what cannot take part, and note what the search will ask about the rest."""
    cdef const Board* board = search.position.board
    cdef Worksheet* sheet = search.sheet
    cdef int word, index
    cdef Word bits
    search.most_bulbs, sheet.bulb_count = search.shape.most_bulbs, 0
    memset(sheet.flags, NO_DEMAND, board.cell_count)
    memset(sheet.flags + board.cell_count, NO_SUPPLY, board.beam_count)
    cdef bint has_wide_supplies = study_counts(search)
    for word in range((board.cell_count + 63) >> 6):
        bits = candidates_in(search.position, word) & search.position.solution[word]
        while bits:
            study_bulb(search, 64 * word + lowest_bit(bits))
            bits &= bits - 1
    for word in range((board.cell_count + 63) >> 6):
        bits = candidates_in(search.position, word)
        while bits:
            study_supplies(search, 64 * word + lowest_bit(bits))
            bits &= bits - 1
    for index in range(sheet.bulb_count):
        if search.shape.demands & DARK_CELLS:
            study_dark_cells(search.position, sheet, sheet.all_bulbs[index], has_wide_supplies)
        study_claims(search, sheet.all_bulbs[index])
    search.position.work += board.cell_count


cdef inline Word candidates_in(const Position* position, int word) noexcept nogil:
    """One word of the candidates, without mirror bits."""
    cdef int cells_left = position.board.cell_count - 64 * word
    return position.candidates[word] & (low_bits(cells_left) if cells_left < 64 else ~(<Word>0))


cdef inline bint study_counts(Search* search) noexcept nogil:
    """Flag the counts and make room for their bulbs. True if one that is no wall may supply."""
    cdef const Board* board = search.position.board
    cdef int end = board.beam_count, supplies = 0, count, subject, need, kind
    for count in range(board.count_count):
        subject, need = subject_of(search.position, count), search.position.tallies[count].need
        kind = kind_of_count(board, count)
        supplies |= kind & search.shape.supplies
        if need > search.shape.most_bulbs:
            kind = 0
        search.sheet.flags[subject] = ((0 if need and kind & search.shape.demands else NO_DEMAND)
                                       | (0 if kind & search.shape.supplies else NO_SUPPLY))
        end += need
        search.sheet.first_bulb[subject] = end  # it falls as the bulbs are listed
    ensure(end <= board.beam_count + MOST_COUNTS * board.cell_count)
    return supplies & ~WALLS != 0


cdef inline void study_bulb(Search* search, int bulb) noexcept nogil:
    """List a bulb of the solution under its beams and counts."""
    cdef const Board* board = search.position.board
    cdef Worksheet* sheet = search.sheet
    cdef int counts[MOST_COUNTS]
    cdef int index, subject
    for index in range(2):
        subject = board.cells[bulb].beams[index]
        sheet.flags[subject] = HAS_BULB
        sheet.owners[subject - board.cell_count] = ABSENT
        sheet.first_bulb[subject] = subject - board.cell_count
        sheet.bulbs[sheet.first_bulb[subject]] = bulb
    for index in range(list_counts(board, bulb, counts)):
        subject = subject_of(search.position, counts[index])
        sheet.first_bulb[subject] -= 1
        sheet.bulbs[sheet.first_bulb[subject]] = bulb
    sheet.first_dark[bulb] = ABSENT
    sheet.all_bulbs[sheet.bulb_count] = bulb
    sheet.bulb_count += 1


cdef void study_claims(Search* search, int bulb) noexcept nogil:
    """Note the demands that are left for a bulb, and its least share. Nothing may be chosen."""
    cdef Position* position = search.position
    cdef int counts[MOST_COUNTS]
    cdef int most_need = 0, cell = search.sheet.first_dark[bulb], index
    cdef Word claimants = <Word>1 << (COUNT_BITS + bulb % OWN_BITS)
    for index in range(list_counts(position.board, bulb, counts)):
        if not search.sheet.flags[subject_of(position, counts[index])] & NO_DEMAND:
            most_need = max(most_need, position.tallies[counts[index]].need)
            claimants |= <Word>1 << counts[index] % COUNT_BITS
    while most_need == 0 and cell != ABSENT:
        most_need, cell = may_demand_light(search, cell), search.sheet.darks[cell].next
    search.sheet.shares[bulb] = WHOLE_DEMAND // most_need if most_need else NEVER_CLAIMED
    search.sheet.claimants[bulb] = claimants


cdef inline void study_supplies(Search* search, int cell) noexcept nogil:
    """List the beams and counts that may be chosen to cover a candidate."""
    cdef const Board* board = search.position.board
    cdef Supplies* supplies = &search.sheet.supplies[cell]
    cdef int counts[MOST_COUNTS]
    cdef int size = 0, index, subject
    for index in range(2):
        supplies.subjects[size] = subject = board.cells[cell].beams[index]
        size += (search.shape.supplies & (ACROSS_BEAMS << index) != 0
                 and not search.sheet.flags[subject] & NO_SUPPLY)
    supplies.beams = size
    for index in range(list_counts(board, cell, counts) if search.shape.most_counts else 0):
        supplies.subjects[size] = subject = subject_of(search.position, counts[index])
        size += not search.sheet.flags[subject] & NO_SUPPLY
    supplies.size = size


cdef inline void study_dark_cells(const Position* position, Worksheet* sheet, int bulb,
                                  bint has_wide_supplies) noexcept nogil:
    """List the dark cells that this bulb alone lights, and find the owners of its beams."""
    cdef const Board* board = position.board
    cdef int cells[MAX_SIDE]
    cdef int* link = &sheet.first_dark[bulb]
    cdef int axis, beam, crossing, index, cell
    for axis in range(2):
        beam = board.cells[bulb].beams[axis]
        for index in range(list_members(&beam_of(board, beam).cells, cells)):
            cell = cells[index]
            crossing = board.cells[cell].beams[1 - axis]
            if position.room[crossing] >= LIT or (cell != bulb
                                                  and sheet.flags[crossing] & HAS_BULB):
                continue
            if (position.room[crossing] == is_candidate(position, cell)
                    and sheet.owners[beam - board.cell_count] == ABSENT):
                sheet.owners[beam - board.cell_count] = cell
            if sheet.flags[cell]:  # the bulb's own cell comes up twice
                sheet.flags[cell] = 0
                sheet.darks[cell] = DarkCell(
                    bulb, ABSENT, 1 if has_wide_supplies else spread_of(position, sheet, cell))
                link[0] = cell
                link = &sheet.darks[cell].next


cdef inline int spread_of(const Position* position, const Worksheet* sheet,
                          int cell) noexcept nogil:
    """At least how many beams and walls it takes to cover a dark cell's lighters.

    A beam without a bulb is no supply, so each lighter along it needs one of its own.
    """
    cdef int spread = 1, axis, beam
    for axis in range(2):
        beam = position.board.cells[cell].beams[axis]
        if not sheet.flags[beam] & HAS_BULB:
            spread += position.room[beam] - is_candidate(position, cell)
    return min(spread, <int>MOST_BULBS)
