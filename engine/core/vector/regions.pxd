# The rules of regions. A region has no shape to exploit, so it is a list of masks over the words
# of a plane, and counting it is a popcount for each.
#
# A stretch of a beam within a region holds one bulb at most. So a region counts its stretches that
# have candidates, across and down, and if it can spare none, each has its beam's bulb.

from libc.string cimport memcpy

from ..bits cimport Index, Word, popcount
from ..board cimport ABSENT, ACROSS, DOWN, Layout
from ..memory cimport Arena, take
from .beams cimport cast_through
from .lanes cimport LANE_BITS, LANES, VECTOR_WORDS, Vector, load, repeat, store
from .planes cimport (BULBS, CANDIDATES, CLAIMED, FAULTS, FORWARD, JOINED, NEW_BULBS, NEW_CROSSES,
                      SCRATCH, TIGHT_CELLS, Planes, direction_of, plane, size_of)
from .symbols cimport read_bits

cdef enum:  # the planes that regions read and write, as words
    # The cells of the regions that:
    LOOSE        # force nothing
    FULL_ACROSS  # can spare no stretch across
    FULL_DOWN
    FORCED       # can spare no candidate
    MET
    FULL_BOTH_WAYS
    BROKEN_REGIONS
    FINISHED_REGIONS  # are met, and have no candidates
    # What is counted:
    BULB_WORDS, CANDIDATE_WORDS
    FIRST_WORDS  # the first candidate of each stretch: across and down
    WORD_PLANES = FIRST_WORDS + 2

cdef extern from *:
    enum:  # whole vectors, and so many that a region of a board up to 16x16 is one piece
        PIECE_WORDS "(LL_LANES < 16 ? 4 : LL_LANES / 4)"

cdef struct Region:  # one piece of it, and through that the rest
    Word mask[PIECE_WORDS]
    Region* next
    int start  # the word of a plane at which the mask begins
    int total
    Word window   # the same cells, if they lie within four lanes of a board of one vector; or 0
    Index offset  # where those lanes begin, in bytes

cdef struct Regions:
    Region* pieces
    Region** lists  # of the unmet ones, each up to a NULL: the present one, then the decisions'
    Index room      # in each list
    Word* words
    char* joins     # for each cell, JOINED as two bits


cdef inline Index words_of(Planes planes) noexcept nogil:
    """The length of a plane as words, made up to whole pieces."""
    return (size_of(planes) * VECTOR_WORDS + PIECE_WORDS - 1) & -PIECE_WORDS


cdef inline Word* words_in(Planes planes, const Regions* regions, Index name) noexcept nogil:
    return regions.words + name * words_of(planes)


cdef inline void place_regions(Regions* regions, Arena* arena, Planes planes, const Layout* layout,
                               Index decisions) noexcept nogil:
    cdef Index count = layout.region_count + 1, cells = layout.rows * layout.columns
    regions.room = count
    regions.pieces = <Region*>take(arena, sizeof(Region) * min(
        count + cells, count * (words_of(planes) // PIECE_WORDS)))
    regions.lists = <Region**>take(arena, (decisions + 1) * count * sizeof(Region*))
    regions.words = <Word*>take(arena, WORD_PLANES * words_of(planes) * sizeof(Word))
    regions.joins = <char*>take(arena, cells)


cdef inline void read_regions(Regions* regions, Planes planes, const Layout* layout,
                              char* dealt) noexcept nogil:
    """Cut the regions into pieces. Cells are taken word by word, so a piece is never reopened."""
    cdef Index columns = layout.columns, cells = layout.rows * columns, count = 0
    cdef Index index, y, x, lane, word, start, cell
    cdef Word bit
    cdef Region* heads = regions.pieces + 1  # cells in no region go before it, to save a branch
    cdef Region* spare = heads + layout.region_count
    cdef Region* region
    cdef const int* region_of = layout.region_of
    open_piece(&heads[ABSENT], 0, NULL)
    for index in range(layout.region_count):
        open_piece(&heads[index], 0, NULL)
        heads[index].total = layout.region_totals[index]
        regions.lists[count] = &heads[index]
        count += layout.region_totals[index] != ABSENT
    regions.lists[count] = NULL
    for index in range(size_of(planes)):
        y, x = index // planes.wide, index % planes.wide
        for lane in range((columns - x + planes.wide - 1) // planes.wide - 1, -1, -1):
            word, cell = index * VECTOR_WORDS + (lane >> 2), y * columns + lane * planes.wide + x
            start, bit = word & -PIECE_WORDS, (<Word>1) << ((lane & 3) * LANE_BITS)
            while cell < cells:
                region = &heads[region_of[cell]]
                if words_of(planes) > PIECE_WORDS and region.start != start:
                    spare[0] = region[0]
                    open_piece(region, start, spare)
                    spare += 1
                region.mask[word - start] |= bit
                if has_windows(planes):
                    region.offset = 2 * min(lane, LANES - 4)  # its first lane comes last
                cell += planes.tall * columns
                bit <<= 1
    for index in range(count if has_windows(planes) else 0):
        find_window(regions.lists[index])
    clear_words(planes, words_in(planes, regions, BULB_WORDS), WORD_PLANES - BULB_WORDS)
    find_joins(regions.joins, planes, layout, dealt)


cdef inline void open_piece(Region* piece, Index start, Region* rest) noexcept nogil:
    cdef Index word
    for word in range(PIECE_WORDS):
        piece.mask[word] = 0
    piece.start, piece.next, piece.offset = start, rest, 0


cdef inline bint has_windows(Planes planes) noexcept nogil:
    return VECTOR_WORDS == PIECE_WORDS and size_of(planes) == 1


cdef inline void find_window(Region* region) noexcept nogil:
    """Most regions are narrow, and are counted in one word that is loaded from between two."""
    cdef Index word, cells = 0
    for word in range(PIECE_WORDS):
        cells += popcount(region.mask[word])
    region.window = word_at(region.mask, region.offset)
    region.window &= -<Word>(popcount(region.window) == cells)


cdef inline Word word_at(const Word* words, Index offset) noexcept nogil:
    cdef Word word
    memcpy(&word, <const char*>words + offset, sizeof(Word))
    return word


cdef inline void find_joins(char* joins, Planes planes, const Layout* layout,
                            char* dealt) noexcept nogil:
    """Nothing is cast into the first row or column, so their bits do not matter."""
    cdef const int* region_of = layout.region_of
    cdef Index columns = layout.columns, cell, index
    joins[0] = 0
    for cell in range(1, columns):
        joins[cell] = region_of[cell] == region_of[cell - 1]
    for cell in range(columns, layout.rows * columns):
        joins[cell] = ((region_of[cell] == region_of[cell - 1])
                       | (region_of[cell] == region_of[cell - columns]) << DOWN)
    read_bits(planes, layout, joins, dealt)
    for index in range(size_of(planes)):
        plane(planes, JOINED + ACROSS)[index] = plane(planes, SCRATCH + ACROSS)[index]
        plane(planes, JOINED + DOWN)[index] = plane(planes, SCRATCH + DOWN)[index]


cdef inline void keep_unmet(Regions* regions, Index depth) noexcept nogil:
    copy_list(regions.lists + (depth + 1) * regions.room, regions.lists)


cdef inline void restore_unmet(Regions* regions, Index depth) noexcept nogil:
    copy_list(regions.lists, regions.lists + (depth + 1) * regions.room)


cdef inline void copy_list(Region** target, Region** source) noexcept nogil:
    cdef Index index = 0
    while source[index] != NULL:
        target[index] = source[index]
        index += 1
    target[index] = NULL


cdef inline void clear_words(Planes planes, Word* words, Index plane_count) noexcept nogil:
    cdef Index index
    for index in range(plane_count * words_of(planes) // VECTOR_WORDS):
        store(words + index * VECTOR_WORDS, repeat(0))


cdef inline Vector cells_of(Planes planes, const Regions* regions, int name,
                            Index index) noexcept nogil:
    return load(words_in(planes, regions, name) + index * VECTOR_WORDS)


cdef inline void apply_regions(Planes planes, Regions* regions) noexcept nogil:
    cdef Index index
    cdef Vector both_ways, candidates
    for index in range(size_of(planes)):
        store(words_in(planes, regions, BULB_WORDS) + index * VECTOR_WORDS,
              plane(planes, BULBS)[index])
        store(words_in(planes, regions, CANDIDATE_WORDS) + index * VECTOR_WORDS,
              plane(planes, CANDIDATES)[index])
    store_firsts(planes, words_in(planes, regions, FIRST_WORDS + ACROSS), ACROSS)
    store_firsts(planes, words_in(planes, regions, FIRST_WORDS + DOWN), DOWN)
    clear_words(planes, regions.words, BULB_WORDS)
    sort_regions(planes, regions)
    for index in range(size_of(planes)):
        candidates = plane(planes, CANDIDATES)[index]
        both_ways = cells_of(planes, regions, FULL_BOTH_WAYS, index)
        plane(planes, FAULTS)[index] |= cells_of(planes, regions, BROKEN_REGIONS, index)
        plane(planes, NEW_BULBS)[index] |= cells_of(planes, regions, FORCED, index)
        plane(planes, NEW_CROSSES)[index] |= cells_of(planes, regions, MET, index)
        plane(planes, CLAIMED + ACROSS)[index] = candidates & (
            both_ways | cells_of(planes, regions, FULL_ACROSS, index))
        plane(planes, CLAIMED + DOWN)[index] = candidates & (
            both_ways | cells_of(planes, regions, FULL_DOWN, index))


cdef inline void store_firsts(Planes planes, Word* words, int axis) noexcept nogil:
    cdef const Vector* candidates = plane(planes, CANDIDATES)
    cdef const Vector* later = plane(planes, SCRATCH + direction_of(axis, FORWARD))
    cdef Index index
    cast_through(planes, SCRATCH, candidates, plane(planes, JOINED + axis), axis, FORWARD)
    for index in range(size_of(planes)):
        store(words + index * VECTOR_WORDS, candidates[index] & ~later[index])


cdef inline void sort_regions(Planes planes, Regions* regions) noexcept nogil:
    """Add each unmet region to the plane that says what it forces."""
    cdef Word* words = regions.words
    cdef Region** unmet = regions.lists
    cdef Region** kept = unmet
    cdef Region* region
    cdef Index need, across, down, verdict
    while (region := unmet[0]) != NULL:  # its branches seldom change, so they cost little
        unmet += 1
        if has_windows(planes) and region.window:
            need = region.total - count_window(region, words, BULB_WORDS)
            across = count_window(region, words, FIRST_WORDS + ACROSS) - need
            down = count_window(region, words, FIRST_WORDS + DOWN) - need
        else:
            need = region.total - count_in(planes, region, words, BULB_WORDS)
            across = count_in(planes, region, words, FIRST_WORDS + ACROSS) - need
            down = count_in(planes, region, words, FIRST_WORDS + DOWN) - need
        verdict = FULL_ACROSS * (across == 0) + FULL_DOWN * (down == 0) + MET * (need == 0)
        if (need | across | down | 1 - need) < 0:
            if (need | across | down) < 0:
                verdict = BROKEN_REGIONS
            elif verdict == FORCED and need < count_in(planes, region, words, CANDIDATE_WORDS):
                verdict = FULL_BOTH_WAYS
        add_cells(planes, region, words, verdict)
        kept[0] = region
        kept += need != 0
    kept[0] = NULL


cdef inline Index count_window(const Region* region, const Word* words, Index name) noexcept nogil:
    return popcount(region.window & word_at(words + name * PIECE_WORDS, region.offset))


# Where a plane is one piece long, the loops over pieces fold away.

cdef inline Index count_in(Planes planes, const Region* piece, const Word* words,
                           Index name) noexcept nogil:
    cdef Index length = words_of(planes), count = 0, word, start
    while True:
        start = name * length + (0 if length == PIECE_WORDS else piece.start)
        for word in range(PIECE_WORDS):
            count += popcount(piece.mask[word] & words[start + word])
        if length == PIECE_WORDS or (piece := piece.next) == NULL:
            return count


cdef inline void add_cells(Planes planes, const Region* piece, Word* words,
                           Index name) noexcept nogil:
    cdef Index length = words_of(planes), index
    cdef Word* target
    while True:
        target = words + name * length + (0 if length == PIECE_WORDS else piece.start)
        for index in range(PIECE_WORDS // VECTOR_WORDS):
            store(target, load(target) | load(&piece.mask[index * VECTOR_WORDS]))
            target += VECTOR_WORDS
        if length == PIECE_WORDS or (piece := piece.next) == NULL:
            return


cdef inline void find_tight_regions(Planes planes, Regions* regions) noexcept nogil:
    """Mark the regions that could spare just one candidate when they were last counted."""
    cdef Word* words = regions.words
    cdef const Region* region
    cdef Index index = 0, possible
    clear_words(planes, words_in(planes, regions, FULL_ACROSS), 1)  # it is free now
    while (region := regions.lists[index]) != NULL:
        index += 1
        possible = (count_in(planes, region, words, BULB_WORDS)
                    + count_in(planes, region, words, CANDIDATE_WORDS))
        add_cells(planes, region, words, FULL_ACROSS * (possible == region.total + 1))
    for index in range(size_of(planes)):
        plane(planes, TIGHT_CELLS)[index] |= cells_of(planes, regions, FULL_ACROSS, index)
