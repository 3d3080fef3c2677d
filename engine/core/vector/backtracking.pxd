# The vector search: apply every rule until nothing changes, try a bulb, and on a fault go back.
# A position is three planes, so a decision keeps a copy and nothing is ever undone.

from libc.stdlib cimport malloc
from libc.string cimport memcpy

from ..bits cimport Index
from ..board cimport ACROSS, BULB, CROSS, DOWN, Layout
from ..checks cimport ensure
from .beams cimport find_barriers
from .choice cimport choose
from .lanes cimport Vector, is_zero, repeat
from .light cimport clear_claimed_beams, light_dark_cells, place_new_bulbs
from .pairs cimport apply_pairs
from .planes cimport (BULBS, CANDIDATES, CHOICE, DARK, FAULTS, FAULTY, FIRST_CHOICE, JOINED,
                      NEW_BULBS, NEW_CROSSES, NUMBERED, POSITION_PLANES, REFUTED, SCRATCH,
                      TIGHT_CELLS, UNMET, Planes, around, is_empty, plane, size_of)
from .regions cimport (Regions, apply_regions, find_tight_regions, keep_unmet, read_regions,
                       restore_unmet)
from .symbols cimport draw, read_position
from .totals cimport apply_column_totals, apply_row_totals, deal_column_totals
from .vector_run cimport DECIDED, GAVE_UP, OUT_OF_MEMORY, VectorEnding, VectorRun
from .walls cimport apply_walls, clear_corners, skip_walls

cdef enum Progress:
    CHANGED, UNCHANGED, BROKEN

cdef struct Workspace:
    Planes planes       # for a size with no copy of its own
    Vector* positions   # for each decision, the position with a cross in its place
    char* dealt         # the grid's symbols, in the order of the vectors
    unsigned char* column_totals
    Regions regions
    bint has_numbers    # on walls, beyond 0


cdef inline VectorEnding search_in(VectorRun* run, Workspace* space, Planes planes,
                                   bint has_only_walls) noexcept nogil:
    """With `has_only_walls`, the code for totals and regions is left out."""
    cdef const Layout* layout = &run.layout
    cdef Index depth = 0, index
    cdef bint has_regions = not has_only_walls and layout.region_of != NULL
    cdef Progress progress
    if not start(run, space, planes, has_only_walls):
        return DECIDED
    while True:
        progress = apply_rules(planes, space, layout, has_only_walls)
        run.rounds += 1
        # A dive that meets no conflict is on a loose board, where pairs would find nothing.
        if (has_only_walls and progress == UNCHANGED and depth <= 1 + run.conflicts
                and not is_empty(planes, plane(planes, DARK))):
            apply_pairs(planes)
            clear_claimed_beams(planes)
            progress = progress_of(planes, place_new_crosses(planes, False))
            run.rounds += 1
        if progress == BROKEN or is_empty(planes, plane(planes, DARK)):
            if progress == BROKEN:
                run.conflicts += 1
                for index in range(size_of(planes)):
                    plane(planes, FAULTY)[index] |= plane(planes, FAULTS)[index]
                    plane(planes, REFUTED)[index] |= plane(planes, CHOICE)[index]
            else:
                keep_solution(run, planes)
            if depth == 0 or run.found == run.wanted:
                return DECIDED
            depth -= 1
            go_back(planes, space, depth)
            if has_regions:
                restore_unmet(&space.regions, depth)
        elif progress == UNCHANGED:
            if run.decisions == run.most_decisions:
                break
            if has_regions:
                find_tight_regions(planes, &space.regions)
                keep_unmet(&space.regions, depth)
            decide(planes, space, depth)
            depth += 1
            run.decisions += 1
        if run.rounds >= run.most_rounds:
            break
    return give_up(run, planes, space, depth)


cdef inline bint start(const VectorRun* run, Workspace* space, Planes planes,
                       bint has_only_walls) noexcept nogil:
    """Read the puzzle and its marks. False if a bulb is marked beside a 0."""
    cdef const Layout* layout = &run.layout
    cdef Index index
    read_position(planes, layout, run.marks, space.dealt)
    find_barriers(planes)
    space.has_numbers = not is_empty(planes, plane(planes, NUMBERED))
    if not has_only_walls and layout.totals[DOWN] != NULL:
        deal_column_totals(planes, layout, space.column_totals)
    for index in range(size_of(planes)):
        plane(planes, JOINED + ACROSS)[index] = plane(planes, JOINED + DOWN)[index] = repeat(0)
        plane(planes, FAULTY)[index] = plane(planes, REFUTED)[index] = repeat(0)
        plane(planes, FIRST_CHOICE)[index] = plane(planes, CHOICE)[index] = repeat(0)
        plane(planes, TIGHT_CELLS)[index] = repeat(0)
    if not has_only_walls and layout.region_of != NULL:
        read_regions(&space.regions, planes, layout, space.dealt)
    return is_empty(planes, plane(planes, FAULTS))


cdef inline Progress apply_rules(Planes planes, Workspace* space, const Layout* layout,
                                 bint has_only_walls) noexcept nogil:
    """One round: place the new bulbs, cross out what can be, and find the next bulbs."""
    cdef bint has_regions = not has_only_walls and layout.region_of != NULL
    cdef Index index
    place_new_bulbs(planes)
    if has_only_walls or space.has_numbers:
        apply_walls(planes)
        clear_corners(planes)
    else:
        skip_walls(planes)
    if has_regions:
        apply_regions(planes, &space.regions)
    cdef Vector changes = place_new_crosses(planes, True)
    light_dark_cells(planes)
    if has_only_walls:
        return progress_of(planes, changes)
    for index in range(size_of(planes)):
        plane(planes, TIGHT_CELLS)[index] = repeat(0)
    if has_regions:
        clear_claimed_beams(planes)
    if layout.totals[ACROSS] != NULL:
        apply_row_totals(planes, layout)
    if layout.totals[DOWN] != NULL:
        apply_column_totals(planes, space.column_totals)
    return progress_of(planes, changes | place_new_crosses(planes, False))


cdef inline Progress progress_of(Planes planes, Vector changes) noexcept nogil:
    cdef Index index
    if not is_empty(planes, plane(planes, FAULTS)):
        return BROKEN
    for index in range(size_of(planes)):
        changes |= plane(planes, NEW_BULBS)[index]
    return UNCHANGED if is_zero(changes) else CHANGED


cdef inline Vector place_new_crosses(Planes planes, bint is_before_light) noexcept nogil:
    """Not zero if they need another round. Before light is cast, only those by a wall do."""
    cdef Vector* candidates = plane(planes, CANDIDATES)
    cdef Vector changes = repeat(0), crosses
    cdef Index index, y, x
    for y in range(planes.tall):
        for x in range(planes.wide):
            index = y * planes.wide + x
            crosses = candidates[index] & plane(planes, NEW_CROSSES)[index]
            candidates[index] &= ~crosses
            plane(planes, FAULTS)[index] |= plane(planes, NEW_BULBS)[index] & crosses
            plane(planes, NEW_BULBS)[index] &= candidates[index]
            if is_before_light:
                crosses &= around(planes, plane(planes, UNMET), y, x)
            changes |= crosses
    return changes


cdef inline void decide(Planes planes, Workspace* space, Index depth) noexcept nogil:
    """Try a bulb, and keep the position in which that cell is crossed out instead."""
    cdef Index size = size_of(planes), index
    cdef Vector* kept = space.positions + depth * POSITION_PLANES * size
    cdef const Vector* choice = plane(planes, CHOICE)
    choose(planes)
    ensure(not is_empty(planes, choice))
    for index in range(size):
        kept[BULBS * size + index] = plane(planes, BULBS)[index]
        kept[DARK * size + index] = plane(planes, DARK)[index]
        kept[CANDIDATES * size + index] = plane(planes, CANDIDATES)[index] & ~choice[index]
        plane(planes, NEW_BULBS)[index] = choice[index]
        if depth == 0:
            plane(planes, FIRST_CHOICE)[index] = choice[index]


cdef inline void go_back(Planes planes, Workspace* space, Index depth) noexcept nogil:
    cdef Index size = size_of(planes), index
    cdef const Vector* kept = space.positions + depth * POSITION_PLANES * size
    for index in range(size):
        plane(planes, BULBS)[index] = kept[BULBS * size + index]
        plane(planes, DARK)[index] = kept[DARK * size + index]
        plane(planes, CANDIDATES)[index] = kept[CANDIDATES * size + index]
        plane(planes, NEW_BULBS)[index] = repeat(0)


cdef inline void keep_solution(VectorRun* run, Planes planes) noexcept nogil:
    cdef const Layout* layout = &run.layout
    cdef char* canvas = run.solutions[run.found]
    run.found += 1
    if canvas != NULL:
        memcpy(canvas, layout.cells, layout.rows * layout.columns)
        draw(planes, plane(planes, BULBS), BULB, canvas, layout.columns)


cdef inline VectorEnding give_up(VectorRun* run, Planes planes, Workspace* space,
                                 Index depth) noexcept nogil:
    """Write down the position before the first decision that is still open."""
    cdef const Layout* layout = &run.layout
    cdef Vector* crosses = plane(planes, SCRATCH)
    cdef Index index
    run.remainder = <char*>malloc(layout.rows * layout.columns)
    if run.remainder == NULL:
        return OUT_OF_MEMORY
    if depth > 0:
        go_back(planes, space, 0)
        for index in range(size_of(planes)):
            plane(planes, CANDIDATES)[index] |= plane(planes, FIRST_CHOICE)[index]
    for index in range(size_of(planes)):
        crosses[index] = plane(planes, DARK)[index] & ~plane(planes, CANDIDATES)[index]
    memcpy(run.remainder, layout.cells, layout.rows * layout.columns)
    draw(planes, plane(planes, BULBS), BULB, run.remainder, layout.columns)
    draw(planes, crosses, CROSS, run.remainder, layout.columns)
    return GAVE_UP
