"""Writes a template out with the clues that its planted bulbs give the chosen blanks."""

from libc.string cimport memcpy, memset

from ..board cimport (ABSENT, ACROSS, BULB, COLUMN_COUNT, DOWN, REGION_COUNT, ROW_COUNT, WALL_COUNT,
                      ZERO)
from ..memory cimport Arena, reserve, take
from .planted_puzzle cimport count_beside


cdef bint open_blanks(Blanks* blanks, const Layout* template, int count) noexcept nogil:
    cdef Arena arena = Arena(NULL, 0)
    cdef int cell
    blanks.template = template
    blanks.count = count
    blanks.layout.rows = template.rows
    blanks.layout.columns = template.columns
    place_arrays(blanks, &arena)
    if not reserve(&arena):
        return False
    blanks.memory = arena.base
    place_arrays(blanks, &arena)
    for cell in range(template.rows * template.columns):
        blanks.at_wall[cell] = ABSENT
    return True


cdef void place_arrays(Blanks* blanks, Arena* arena) noexcept nogil:
    cdef Layout* layout = &blanks.layout
    cdef size_t cells = layout.rows * layout.columns, numbers = cells * sizeof(int)
    cdef int checkpoint
    blanks.items = <Blank*>take(arena, blanks.count * sizeof(Blank))
    blanks.is_chosen = <char*>take(arena, blanks.count)
    for checkpoint in range(<int>CHECKPOINTS):
        blanks.was_chosen[checkpoint] = <char*>take(arena, blanks.count)
    blanks.is_barred = <char*>take(arena, blanks.count)
    blanks.at_wall = <int*>take(arena, numbers)
    blanks.tallies = <int*>take(arena, (layout.rows + layout.columns) * sizeof(int) + numbers)
    blanks.new_regions = <int*>take(arena, numbers)
    layout.cells = <char*>take(arena, cells)
    layout.totals[ACROSS] = <int*>take(arena, layout.rows * sizeof(int))
    layout.totals[DOWN] = <int*>take(arena, layout.columns * sizeof(int))
    layout.region_of = <int*>take(arena, numbers)
    layout.region_totals = <int*>take(arena, numbers)


cdef int fill_blanks(Blanks* blanks, const PlantedPuzzle* puzzle, const int* owners) noexcept nogil:
    """Bring blanks.layout up to date, and return how many required blanks are barred.

    `owners` has the new courtyards, as in a planted puzzle, or is NULL.
    """
    cdef const Blank* blank
    cdef bint is_tallied = False
    cdef int index, faults = 0
    copy_template(blanks)
    for index in range(blanks.count):
        blank = &blanks.items[index]
        blanks.is_barred[index] = False
        if not blanks.is_chosen[index]:
            continue
        if blank.kind == WALL_COUNT:
            blanks.is_barred[index] = not write_walls(blanks, blank, puzzle)
            faults += is_at_fault(blanks, index)
            continue
        if not is_tallied:
            tally_bulbs(blanks, puzzle)
            is_tallied = True
        write_total(blanks, blank)
    if owners != NULL:
        add_courtyards(blanks, owners)
    return faults


cdef void copy_template(Blanks* blanks) noexcept nogil:
    cdef const Layout* template = blanks.template
    cdef Layout* layout = &blanks.layout
    cdef int cells = layout.rows * layout.columns
    memcpy(<char*>layout.cells, template.cells, cells)
    copy_numbers(layout.totals[ACROSS], template.totals[ACROSS], layout.rows)
    copy_numbers(layout.totals[DOWN], template.totals[DOWN], layout.columns)
    copy_numbers(layout.region_of, template.region_of, cells)
    layout.region_count = 0 if template.region_of == NULL else template.region_count
    copy_numbers(layout.region_totals, template.region_totals, layout.region_count)


cdef inline void copy_numbers(const int* target, const int* source, int size) noexcept nogil:
    """Copy an array, which is all ABSENT if it is NULL."""
    cdef int index
    for index in range(size):
        (<int*>target)[index] = ABSENT if source == NULL else source[index]


cdef bint write_walls(Blanks* blanks, const Blank* blank,
                      const PlantedPuzzle* puzzle) noexcept nogil:
    """Number a blank's walls, or none of them if one needs a digit that is not allowed."""
    cdef int numbers[LARGEST_BLANK]
    cdef int index
    for index in range(blank.size):
        numbers[index] = count_beside(puzzle, blank.places[index], BULB)
        if not blanks.digits >> numbers[index] & 1:
            return False
    for index in range(blank.size):
        (<char*>blanks.layout.cells)[blank.places[index]] = ZERO + numbers[index]
    return True


cdef void tally_bulbs(Blanks* blanks, const PlantedPuzzle* puzzle) noexcept nogil:
    cdef int rows = puzzle.rows, lines = rows + puzzle.columns, cell
    memset(blanks.tallies, 0, (lines + blanks.layout.region_count) * sizeof(int))
    for cell in range(puzzle.cell_count):
        if puzzle.now.cells[cell] == BULB:
            blanks.tallies[cell // puzzle.columns] += 1
            blanks.tallies[rows + cell % puzzle.columns] += 1
            if blanks.layout.region_of[cell] != ABSENT:
                blanks.tallies[lines + blanks.layout.region_of[cell]] += 1


cdef void write_total(Blanks* blanks, const Blank* blank) noexcept nogil:
    cdef Layout* layout = &blanks.layout
    cdef int place = blank.places[0]
    if blank.kind == ROW_COUNT:
        (<int*>layout.totals[ACROSS])[place] = blanks.tallies[place]
    elif blank.kind == COLUMN_COUNT:
        (<int*>layout.totals[DOWN])[place] = blanks.tallies[layout.rows + place]
    elif blank.kind == REGION_COUNT:
        (<int*>layout.region_totals)[place] = blanks.tallies[layout.rows + layout.columns + place]


cdef void add_courtyards(Blanks* blanks, const int* owners) noexcept nogil:
    """Number the new courtyards as they first appear, which gives away nothing of their bulbs."""
    cdef Layout* layout = &blanks.layout
    cdef int cell, owner, cells = layout.rows * layout.columns
    copy_numbers(blanks.new_regions, NULL, cells)
    for cell in range(cells):
        owner = owners[cell]
        if owner == ABSENT:
            continue
        if blanks.new_regions[owner] == ABSENT:
            blanks.new_regions[owner] = layout.region_count
            (<int*>layout.region_totals)[layout.region_count] = 1
            layout.region_count += 1
        (<int*>layout.region_of)[cell] = blanks.new_regions[owner]
