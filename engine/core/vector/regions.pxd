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
from .lanes cimport LANE_BITS, VECTOR_WORDS, Vector, load, repeat, store
from .planes cimport (BULBS, CANDIDATES, CLAIMED, FAULTS, FORWARD, JOINED, NEW_BULBS, NEW_CROSSES,
                      SCRATCH, TIGHT_CELLS, Planes, direction_of, plane, size_of)
from .symbols cimport read_bits

cdef enum:  # the planes that regions read and write, as words
    # The cells of the regions that:
    LOOSE        # force nothing
    FULL_ACROSS  # can spare no stretch across
    FULL_DOWN
    FORCED       # can spare no candidate
    FULL_BOTH_WAYS
    MET
    BROKEN_REGIONS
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

cdef struct Regions:
    Region* pieces
    Region** lists  # of the unmet ones: the present list, and then one for each decision
    Index room      # in each list
    Index unmet_count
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
    regions.unmet_count = count
    for index in range(size_of(planes)):
        y, x = index // planes.wide, index % planes.wide
        for lane in range((columns - x + planes.wide - 1) // planes.wide):
            word, cell = index * VECTOR_WORDS + (lane >> 2), y * columns + lane * planes.wide + x
            start, bit = word & -PIECE_WORDS, (<Word>1) << ((lane & 3) * LANE_BITS)
            while cell < cells:
                region = &heads[region_of[cell]]
                if words_of(planes) > PIECE_WORDS and region.start != start:
                    spare[0] = region[0]
                    open_piece(region, start, spare)
                    spare += 1
                region.mask[word - start] |= bit
                cell += planes.tall * columns
                bit <<= 1
    clear_words(planes, words_in(planes, regions, BULB_WORDS), WORD_PLANES - BULB_WORDS)
    find_joins(regions.joins, planes, layout, dealt)


cdef inline void open_piece(Region* piece, Index start, Region* rest) noexcept nogil:
    cdef Index word
    for word in range(PIECE_WORDS):
        piece.mask[word] = 0
    piece.start, piece.next = start, rest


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
    regions.lists[regions.unmet_count] = NULL
    memcpy(regions.lists + (depth + 1) * regions.room, regions.lists,
           (regions.unmet_count + 1) * sizeof(Region*))


cdef inline void restore_unmet(Regions* regions, Index depth) noexcept nogil:
    cdef Region** kept = regions.lists + (depth + 1) * regions.room
    cdef Index count = 0
    while kept[count] != NULL:
        regions.lists[count] = kept[count]
        count += 1
    regions.unmet_count = count


cdef inline void clear_words(Planes planes, Word* words, Index plane_count) noexcept nogil:
    cdef Index index
    for index in range(plane_count * words_of(planes) // VECTOR_WORDS):
        store(words + index * VECTOR_WORDS, repeat(0))


cdef inline Vector cells_of(Planes planes, const Regions* regions, int name,
                            Index index) noexcept nogil:
    return load(words_in(planes, regions, name) + index * VECTOR_WORDS)


cdef inline void apply_regions(Planes planes, Regions* regions, Index columns) noexcept nogil:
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
    if size_of(planes) == 1 and columns <= 8:
        sort_regions(planes, regions, 2)
    elif size_of(planes) == 1 and columns <= 12:
        sort_regions(planes, regions, 3)
    else:
        sort_regions(planes, regions, PIECE_WORDS)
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


cdef inline void sort_regions(Planes planes, Regions* regions, Index used) noexcept nogil:
    """Add each unmet region to the plane that says what it forces. A piece uses so many words."""
    cdef Word* words = regions.words
    cdef Region** unmet = regions.lists
    cdef Region** kept = unmet
    cdef Region* region
    cdef Index index, need, across, down, verdict
    for index in range(regions.unmet_count):  # with no branch that would be mispredicted
        region = kept[0] = unmet[index]
        need = region.total - count_in(planes, region, words, BULB_WORDS, used)
        across = count_in(planes, region, words, FIRST_WORDS + ACROSS, used) - need
        down = count_in(planes, region, words, FIRST_WORDS + DOWN, used) - need
        verdict = FULL_ACROSS * (across == 0) + FULL_DOWN * (down == 0)
        if <size_t>need > 1 or (across | down) < 0:
            if (need | across | down) < 0:
                verdict = BROKEN_REGIONS
            elif verdict == FORCED and need < count_in(planes, region, words, CANDIDATE_WORDS,
                                                       used):
                verdict = FULL_BOTH_WAYS
        verdict = max(verdict, MET * (need == 0))
        add_cells(planes, region, words, verdict)
        kept += need != 0
    regions.unmet_count = kept - unmet


# Where a plane is one piece long, the loops over pieces fold away.

cdef inline Index count_in(Planes planes, const Region* piece, const Word* words, Index name,
                           Index used) noexcept nogil:
    cdef Index length = words_of(planes), count = 0, word, start
    while True:
        start = name * length + (0 if length == PIECE_WORDS else piece.start)
        for word in range(used):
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
    cdef Index index, possible
    clear_words(planes, words_in(planes, regions, FULL_ACROSS), 1)  # it is free now
    for index in range(regions.unmet_count):
        region = regions.lists[index]
        possible = (count_in(planes, region, words, BULB_WORDS, PIECE_WORDS)
                    + count_in(planes, region, words, CANDIDATE_WORDS, PIECE_WORDS))
        add_cells(planes, region, words, FULL_ACROSS * (possible == region.total + 1))
    for index in range(size_of(planes)):
        plane(planes, TIGHT_CELLS)[index] |= cells_of(planes, regions, FULL_ACROSS, index)
