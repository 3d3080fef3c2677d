"""Runs the plain techniques on a patch. They reach the same end as on the ladder, much sooner."""

from libc.string cimport memcpy, memset

from ..bits cimport Word, has_bit, lowest_bit, popcount, set_bit
from ..board cimport ABSENT, BULB, OPEN
from ..checks cimport ensure
from ..deduction.deduction cimport C5, C7, C10
from .cell_sets cimport (WORDS, both, either, is_empty, list_cells, meets, no_cells, only_if,
                         size_of, without)
from .planted_puzzle cimport NUMBERED, REGIONAL, SIDES, beside, is_open

cdef enum:
    UP, RIGHT, DOWN, LEFT


cdef void open_patch(Patch* patch) noexcept nogil:
    cdef int index
    patch.width = 0
    for index in range(MOST_CELLS):
        patch.singles[index] = no_cells()
        set_bit(patch.singles[index].words, index)


cdef void load_patch(Patch* patch, PlantedPuzzle* puzzle, Box box,
                     const char* known) noexcept nogil:
    """Start on a box. A cell counts as decided where `known`, if given, has its present symbol."""
    cdef int width = box.right - box.left
    cdef Cells once = no_cells(), twice = no_cells(), sight
    cdef unsigned char bulbs[MOST_CELLS]
    cdef int index
    ensure((box.bottom - box.top) * width <= MOST_CELLS)
    patch.box, patch.has_courtyards, patch.cursor = box, puzzle.variant == REGIONAL, 0
    patch.bulbs, patch.empties = cells_with(puzzle, box, BULB), cells_with(puzzle, box, OPEN)
    patch.dark = either(patch.bulbs, patch.empties)
    if width != patch.width or not is_empty(either(without(patch.dark, patch.open),
                                                   without(patch.open, patch.dark))):
        patch.width, patch.open = width, patch.dark
        find_sights(patch, (box.bottom - box.top) * width)
    for index in range(list_cells(patch.bulbs, bulbs)):
        sight = patch.sights[bulbs[index]]
        twice, once = either(twice, both(once, sight)), either(once, sight)
    patch.lit_once = without(once, twice)
    if patch.has_courtyards:
        load_courtyards(patch, puzzle)
    else:
        load_numbers(patch, puzzle, known)
    if known != NULL:
        load_known(patch, puzzle, known)


cdef inline Cells cells_with(const PlantedPuzzle* puzzle, Box box, char symbol) noexcept nogil:
    cdef char is_match[MOST_CELLS + 8]
    # With indexes as wide as pointers, the compiler compares many cells at once.
    cdef size_t width = box.right - box.left, rows = box.bottom - box.top, area = 0, row, index
    cdef const char* symbols = puzzle.now.cells + box.top * puzzle.columns + box.left
    cdef Cells cells = no_cells()
    cdef Word eight
    if width == <size_t>puzzle.columns:
        width, rows = width * rows, 1
    for row in range(rows):
        for index in range(width):
            is_match[area + index] = symbols[row * puzzle.columns + index] == symbol
        area += width
    memset(is_match + area, 0, 8)
    for index in range(0, area, 8):
        memcpy(&eight, is_match + index, 8)
        # The product has the lowest bit of each byte in its top byte.
        cells.words[index >> 6] |= (eight * <Word>0x0102040810204080ULL >> 56) << (index & 63)
    return cells


cdef void find_sights(Patch* patch, int area) noexcept nogil:
    """Each cell takes on the part of a beam that the cell before it has, there and back."""
    cdef int width = patch.width, index = 0
    cdef Cells* down = patch.rivals
    cdef Cells run, above
    cdef bint is_free
    while index < area:
        run = no_cells()
        for _ in range(width):
            is_free = has_bit(patch.open.words, index)
            patch.sights[index] = run = only_if(either(run, patch.singles[index]), is_free)
            above = down[index - width] if index >= width else no_cells()
            down[index] = only_if(either(above, patch.singles[index]), is_free)
            index += 1
    while index:
        run = no_cells()
        for _ in range(width):
            index -= 1
            is_free = has_bit(patch.open.words, index)
            run = only_if(either(run, patch.sights[index]), is_free)
            if index + width < area:
                down[index] = only_if(either(down[index], down[index + width]), is_free)
            patch.sights[index] = either(run, down[index])


cdef void load_numbers(Patch* patch, const PlantedPuzzle* puzzle, const char* known) noexcept nogil:
    """Those with an undecided neighbour beyond the box are left out."""
    cdef Box box = patch.box
    cdef unsigned char walls[MOST_CELLS]
    cdef int width = patch.width, wall, index, row, column, side
    cdef int[SIDES] steps = [-width, 1, width, -1]
    cdef bint is_outside[SIDES]
    cdef bint is_whole
    cdef Cells members
    patch.count_count = 0
    for wall in range(list_cells(cells_with(puzzle, box, NUMBERED), walls)):
        index, members, is_whole = walls[wall], no_cells(), True
        row, column = box.top + index // width, box.left + index % width
        is_outside[:] = [row == box.top, column + 1 == box.right, row + 1 == box.bottom,
                         column == box.left]
        for side in range(SIDES):
            if not is_outside[side]:
                members = either(members, patch.singles[index + steps[side]])
            elif known != NULL:
                is_whole &= not is_unknown(puzzle, known,
                                           beside(puzzle, row * puzzle.columns + column, side))
        patch.counts[patch.count_count] = members
        patch.count_count += is_whole


cdef void load_courtyards(Patch* patch, PlantedPuzzle* puzzle) noexcept nogil:
    """Those that reach beyond the box give their cells rivals, but are no counts."""
    cdef Box box = patch.box
    cdef int owners[MOST_CELLS + 1]
    cdef int homes[MOST_CELLS]
    cdef int size = 0, area = 0, row, column, owner, index, slot
    cdef int* slots = puzzle.pool
    for row in range(box.top, box.bottom):
        for column in range(box.left, box.right):
            owner = puzzle.now.owners[row * puzzle.columns + column]
            homes[area] = owner = puzzle.cell_count if owner == ABSENT else owner
            slots[owner] = ABSENT
            area += 1
    for index in range(area):
        owner = homes[index]
        owners[size], patch.counts[size] = owner, no_cells()
        slot = slots[owner]
        homes[index] = slots[owner] = size if slot == ABSENT else slot
        size += slot == ABSENT
        patch.counts[homes[index]] = either(patch.counts[homes[index]], patch.singles[index])
    for index in range(area):
        patch.rivals[index] = either(patch.sights[index], patch.counts[homes[index]])
    patch.count_count = 0
    for index in range(size):
        patch.counts[patch.count_count] = patch.counts[index]
        patch.count_count += (owners[index] != puzzle.cell_count
                              and size_of(patch.counts[index]) == puzzle.now.sizes[owners[index]])


cdef void load_known(Patch* patch, const PlantedPuzzle* puzzle, const char* known) noexcept nogil:
    cdef Box box = patch.box
    cdef int width = box.right - box.left, height = box.bottom - box.top, index = 0, row, column
    cdef int first = box.top * puzzle.columns + box.left, cell
    cdef Cells decided = no_cells()
    for row in range(height):
        for column in range(width):
            cell = first + row * puzzle.columns + column
            decided = either(decided, only_if(patch.singles[index],
                                              known[cell] == puzzle.now.cells[cell]))
            index += 1
    for row in range(height):
        cell = first + row * puzzle.columns
        look_outside(patch, puzzle, known, cell, row * width, LEFT, 1, width)
        look_outside(patch, puzzle, known, cell + width - 1, row * width + width - 1, RIGHT, -1,
                     width)
    for column in range(width):
        index = (height - 1) * width + column
        look_outside(patch, puzzle, known, first + column, column, UP, width, height)
        look_outside(patch, puzzle, known, first + (height - 1) * puzzle.columns + column, index,
                     DOWN, -width, height)
    decide(patch, decided)


cdef void look_outside(Patch* patch, const PlantedPuzzle* puzzle, const char* known, int cell,
                       int index, int side, int step, int length) noexcept nogil:
    """Allow for the rest of a beam that leaves the box from a cell: it is lit, or it may be."""
    cdef int other = cell
    cdef bint is_lit = False, is_open_ended = False
    while is_open(puzzle, other) and is_open(puzzle, beside(puzzle, other, side)):
        other = beside(puzzle, other, side)
        is_open_ended |= is_unknown(puzzle, known, other)
        is_lit |= (known[other] == BULB) & (puzzle.now.cells[other] == BULB)
    while length and (is_lit or is_open_ended) and is_open(puzzle, cell):
        patch.dark = without(patch.dark, patch.singles[index])
        patch.empties = without(patch.empties, only_if(patch.singles[index], is_lit))
        cell, index, length = beside(puzzle, cell, side ^ 2), index + step, length - 1


cdef inline bint is_unknown(const PlantedPuzzle* puzzle, const char* known,
                            int cell) noexcept nogil:
    return is_open(puzzle, cell) and known[cell] != puzzle.now.cells[cell]


cdef int deduce(Patch* patch, Technique hardest) noexcept nogil:
    while take_basic_steps(patch) and hardest > C5:
        if not (cross_blackouts(patch, hardest >= C7) or hardest == C10 and (
                cross_rivals(patch) if patch.has_courtyards else try_cases(patch))):
            break
    return size_of(either(patch.bulbs, patch.empties))


cdef inline Cells seen_from(const Patch* patch, Cells cells) noexcept nogil:
    cdef Cells seen = no_cells()
    cdef Word bits
    cdef int word
    for word in range(WORDS):
        bits = cells.words[word]
        while bits:
            seen = either(seen, patch.sights[64 * word + lowest_bit(bits)])
            bits &= bits - 1
    return seen


cdef inline bint decide(Patch* patch, Cells cells) noexcept nogil:
    """Mark these cells as the solution has them, and cast the light. False if none is new."""
    cdef bint is_new = meets(cells, either(patch.bulbs, patch.empties))
    cdef Cells lit = seen_from(patch, both(cells, patch.bulbs))
    patch.bulbs, patch.dark = without(patch.bulbs, cells), without(patch.dark, lit)
    patch.empties = without(patch.empties, either(cells, lit))
    return is_new


cdef bint take_basic_steps(Patch* patch) noexcept nogil:
    """Level 1, until it has no step left. False if every cell is then decided."""
    cdef Cells forced, members, lonely
    cdef int index, size
    cdef bint has_bulb, has_empty
    while True:
        forced, size = no_cells(), 0
        for index in range(patch.count_count):
            members = patch.counts[index]
            has_bulb, has_empty = meets(members, patch.bulbs), meets(members, patch.empties)
            forced = either(forced, only_if(members, has_bulb ^ has_empty))
            patch.counts[size] = members
            size += has_bulb & has_empty
        patch.count_count = size
        if decide(patch, forced):
            continue
        lonely = without(both(patch.dark, patch.lit_once), seen_from(patch, patch.empties))
        if not decide(patch, both(patch.bulbs, seen_from(patch, lonely))):
            return not is_empty(either(patch.bulbs, patch.empties))


cdef inline Cells wipers(const Cells* reaches, Cells must, Cells suspects) noexcept nogil:
    """The suspects, outside a must-set, that every one of its cells reaches."""
    cdef Word bits
    cdef int word
    suspects = without(suspects, must)
    for word in range(WORDS):
        bits = must.words[word]
        while bits:
            suspects = both(suspects, reaches[64 * word + lowest_bit(bits)])
            bits &= bits - 1
    return suspects


cdef bint cross_blackouts(Patch* patch, bint with_dark) noexcept nogil:
    """Level 2: cross the cells that would light a whole must-set, with or without C7."""
    cdef Cells candidates = either(patch.bulbs, patch.empties), crosses = no_cells(), must
    cdef Cells seen, sight
    cdef unsigned char cells[MOST_CELLS]
    cdef int index, member
    for index in range(patch.count_count):
        must = both(patch.counts[index], candidates)
        if patch.has_courtyards:
            crosses = either(crosses, wipers(patch.sights, must, candidates))
        elif size_of(both(must, patch.empties)) == 1:  # any two are a must-set
            seen = no_cells()
            for member in range(list_cells(must, cells)):
                sight = patch.sights[cells[member]]
                crosses, seen = either(crosses, both(seen, sight)), either(seen, sight)
    # Whatever sees two lighters in one beam, or the dark cell itself, is a lighter too.
    for index in range(list_cells(only_if(without(patch.dark, candidates), with_dark), cells)):
        must = both(patch.sights[cells[index]], candidates)
        if size_of(must) == 2:
            crosses = either(crosses, wipers(patch.sights, must, candidates))
    return cross(patch, crosses)


cdef bint cross_rivals(Patch* patch) noexcept nogil:
    """R5 and R7: cross the cells whose light and courtyard would take all a cell's lighters."""
    cdef Cells candidates = either(patch.bulbs, patch.empties), crosses = no_cells()
    cdef unsigned char cells[MOST_CELLS]
    cdef int index
    for index in range(list_cells(patch.dark, cells)):
        crosses = either(crosses, wipers(patch.rivals, both(patch.sights[cells[index]], candidates),
                                         candidates))
    return cross(patch, crosses)


cdef inline bint cross(Patch* patch, Cells cells) noexcept nogil:
    cdef bint is_new = meets(cells, patch.empties)
    ensure(not meets(cells, patch.bulbs))
    patch.empties = without(patch.empties, cells)
    return is_new


cdef bint try_cases(Patch* patch) noexcept nogil:
    """C9, and C10, which does the work of C8 too, on the next wall where they have a step."""
    cdef Cells members
    cdef int _turn
    for _turn in range(patch.count_count):
        patch.cursor = patch.cursor + 1 if patch.cursor + 1 < patch.count_count else 0
        members = both(patch.counts[patch.cursor], either(patch.bulbs, patch.empties))
        if (decide(patch, unshared(patch, members))
                or decide(patch, common_to_cases(patch, members))):
            return True
    return False


cdef inline Cells unshared(const Patch* patch, Cells members) noexcept nogil:
    """The other bulbs of a wall that has one cell to spare, and shares two that hold just one."""
    cdef Cells found = no_cells(), spare = both(members, patch.empties), other
    cdef int index
    for index in range(patch.count_count if size_of(spare) == 1 else 0):
        other = patch.counts[index]
        if (meets(other, spare) and size_of(both(other, members)) == 2
                and size_of(both(other, patch.bulbs)) == 1):
            found = either(found, without(members, other))
    return found


cdef Cells common_to_cases(const Patch* patch, Cells members) noexcept nogil:
    """The cells that every possible way to fill a wall's candidates decides alike."""
    cdef Cells candidates = either(patch.bulbs, patch.empties), chosen, lit
    cdef Cells bulbs = both(members, patch.bulbs), always = bulbs
    cdef Cells never = both(without(either(members, seen_from(patch, bulbs)), bulbs), candidates)
    cdef unsigned char cells[SIDES]
    cdef int size = list_cells(members, cells), need = size_of(bulbs), way, index
    for way in range(1, 1 << size):
        if popcount(way) != need:
            continue
        chosen = lit = no_cells()
        for index in range(size):
            chosen = either(chosen, only_if(patch.singles[cells[index]], way >> index & 1))
            lit = either(lit, only_if(patch.sights[cells[index]], way >> index & 1))
        if meets(chosen, patch.empties) and not ruins(patch, chosen, either(members, lit), lit):
            always = both(always, chosen)
            never = both(never, without(either(members, lit), chosen))
            if is_empty(either(always, never)):
                break
    return either(always, never)


cdef inline bint ruins(const Patch* patch, Cells chosen, Cells decided, Cells lit) noexcept nogil:
    """Whether these bulbs, among these decided cells, leave a cell dark or a wall short."""
    cdef Cells left = either(without(either(patch.bulbs, patch.empties), decided), chosen)
    cdef Cells lost = without(patch.bulbs, left), members
    cdef int index
    if is_stranded(patch, without(both(patch.dark, seen_from(patch, lost)), lit), left):
        return True
    for index in range(patch.count_count):
        members = patch.counts[index]
        if meets(members, lost) and (size_of(both(members, left))
                                     < size_of(both(members, patch.bulbs))):
            return True
    return False


cdef inline bint is_stranded(const Patch* patch, Cells dark, Cells left) noexcept nogil:
    cdef unsigned char cells[MOST_CELLS]
    cdef bint has_lighters = True
    cdef int index
    for index in range(list_cells(without(dark, left), cells)):
        has_lighters &= meets(patch.sights[cells[index]], left)
    return not has_lighters
