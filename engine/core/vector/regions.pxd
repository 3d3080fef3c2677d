# The rules of regions. A region has no shape to exploit, so it is a list of masks over the words
# of a plane, and counting it is a popcount for each.

from libc.string cimport memcpy, memset

from ..bits cimport Index, Word, popcount
from ..board cimport ABSENT, Layout
from ..memory cimport Arena, take
from .lanes cimport LANE_BITS, VECTOR_WORDS, load, store
from .planes cimport (BULBS, CANDIDATES, FAULTS, NEW_BULBS, NEW_CROSSES, TIGHT_CELLS, Planes,
                      plane, size_of)

cdef enum:  # the planes that regions read and write, as words
    BULB_WORDS, CANDIDATE_WORDS
    FAULT_WORDS, NEW_CROSS_WORDS, NEW_BULB_WORDS  # for one that is broken, met, or has none spare
    WORD_PLANES

cdef enum:
    PIECE_WORDS = 4  # so that a region of a board up to 16x16 is one piece

cdef struct RegionPiece:
    Word mask[PIECE_WORDS]
    Index start  # the word of a plane at which the mask begins
    RegionPiece* next

cdef struct Region:
    RegionPiece* pieces
    int total
    int need   # bulbs, when it was last counted
    int spare  # candidates

cdef struct Regions:
    Region* unmet  # a met region is moved past the end, so restoring the count brings it back
    int unmet_count
    RegionPiece* pieces
    int* listed
    Word* words


cdef inline Index words_of(Planes planes) noexcept nogil:
    """The length of a plane as words, made up to whole pieces."""
    return (size_of(planes) * VECTOR_WORDS + PIECE_WORDS - 1) & -PIECE_WORDS


cdef inline void place_regions(Regions* regions, Arena* arena, Planes planes,
                               const Layout* layout) noexcept nogil:
    cdef Index count = layout.region_count + 1
    regions.unmet = <Region*>take(arena, count * sizeof(Region))
    regions.pieces = <RegionPiece*>take(arena, sizeof(RegionPiece) * min(
        count + layout.rows * layout.columns, count * (words_of(planes) // PIECE_WORDS)))
    regions.listed = <int*>take(arena, count * sizeof(int))
    regions.words = <Word*>take(arena, WORD_PLANES * words_of(planes) * sizeof(Word))


cdef inline void read_regions(Regions* regions, Planes planes, const Layout* layout) noexcept nogil:
    """Cut the regions into pieces. Cells are taken word by word, so a piece is never reopened."""
    cdef Index index, y, x, column, row
    cdef Index lane, word, start
    cdef Word bit
    cdef RegionPiece* spare = regions.pieces
    cdef Region* region
    memset(regions.words, 0, FAULT_WORDS * words_of(planes) * sizeof(Word))
    regions.unmet += 1  # the cells in no region go to one before the first, which saves a branch
    regions.unmet[ABSENT].pieces = new_piece(&spare, 0, NULL)
    for index in range(layout.region_count):
        regions.unmet[index] = Region(new_piece(&spare, 0, NULL), layout.region_totals[index], 0, 0)
    for index in range(size_of(planes)):
        y, x = index // planes.wide, index % planes.wide
        for lane in range((layout.columns - x + planes.wide - 1) // planes.wide):
            column = lane * planes.wide + x
            word, row = index * VECTOR_WORDS + (lane >> 2), y
            start, bit = word & -PIECE_WORDS, (<Word>1) << ((lane & 3) * LANE_BITS)
            while row < layout.rows:
                region = &regions.unmet[layout.region_of[row * layout.columns + column]]
                if words_of(planes) > PIECE_WORDS and region.pieces.start != start:
                    region.pieces = new_piece(&spare, start, region.pieces)
                region.pieces.mask[word - start] |= bit
                row += planes.tall
                bit <<= 1
    regions.unmet_count = 0
    for index in range(layout.region_count):
        regions.unmet[regions.unmet_count] = regions.unmet[index]
        regions.unmet_count += regions.unmet[index].total != ABSENT


cdef inline RegionPiece* new_piece(RegionPiece** spare, Index start,
                                   RegionPiece* rest) noexcept nogil:
    cdef RegionPiece* piece = spare[0]
    spare[0] += 1
    memset(piece.mask, 0, sizeof(piece.mask))
    piece.start, piece.next = start, rest
    return piece


cdef inline void apply_regions(Planes planes, Regions* regions) noexcept nogil:
    cdef Index length = words_of(planes), index
    cdef Word* words = regions.words
    for index in range(size_of(planes)):
        store(words + BULB_WORDS * length + index * VECTOR_WORDS, plane(planes, BULBS)[index])
        store(words + CANDIDATE_WORDS * length + index * VECTOR_WORDS,
              plane(planes, CANDIDATES)[index])
    memset(words + FAULT_WORDS * length, 0, (WORD_PLANES - FAULT_WORDS) * length * sizeof(Word))
    for index in range(count_regions(regions, length)):
        apply_region(regions, regions.listed[index], length)
    add_words(planes, FAULTS, words + FAULT_WORDS * length)
    add_words(planes, NEW_BULBS, words + NEW_BULB_WORDS * length)
    add_words(planes, NEW_CROSSES, words + NEW_CROSS_WORDS * length)


cdef inline void add_words(Planes planes, int name, const Word* words) noexcept nogil:
    cdef Index index
    for index in range(size_of(planes)):
        plane(planes, name)[index] |= load(words + index * VECTOR_WORDS)


# Where a plane is one piece long, these two fold away, and its words stay in registers.

cdef inline Index start_of(const RegionPiece* piece, Index length) noexcept nogil:
    return 0 if length == PIECE_WORDS else piece.start


cdef inline const RegionPiece* next_of(const RegionPiece* piece, Index length) noexcept nogil:
    return <RegionPiece*>NULL if length == PIECE_WORDS else piece.next


cdef inline int count_regions(Regions* regions, Index length) noexcept nogil:
    """List the regions that force something, the last first. Returns how many there are."""
    cdef const Word* bulbs = regions.words + BULB_WORDS * length
    cdef const Word* candidates = regions.words + CANDIDATE_WORDS * length
    cdef const RegionPiece* piece
    cdef Index start
    cdef int count = 0, index, need, spare, word
    for index in range(regions.unmet_count - 1, -1, -1):
        need, spare, piece = regions.unmet[index].total, 0, regions.unmet[index].pieces
        while True:
            start = start_of(piece, length)
            for word in range(PIECE_WORDS):
                need -= popcount(piece.mask[word] & bulbs[start + word])
                spare += popcount(piece.mask[word] & candidates[start + word])
            if (piece := next_of(piece, length)) == NULL:
                break
        regions.unmet[index].need, regions.unmet[index].spare = need, spare - need
        regions.listed[count] = index
        count += (need <= 0) | (spare <= need)  # a branch here would be mispredicted
    return count


cdef inline void apply_region(Regions* regions, int index, Index length) noexcept nogil:
    """Add a region's cells to the plane that says what it forces, and set it aside if it is met."""
    cdef Region region = regions.unmet[index]
    cdef int is_met = region.need == 0, is_whole = (region.need | region.spare) >= 0
    add_cells(regions.words + length * (FAULT_WORDS + is_whole * (2 - is_met)), region.pieces,
              length)
    regions.unmet_count -= is_met
    cdef int place = index + is_met * (regions.unmet_count - index)
    regions.unmet[index] = regions.unmet[place]
    regions.unmet[place] = region


cdef inline void add_cells(Word* words, const RegionPiece* piece, Index length) noexcept nogil:
    cdef Word mask[PIECE_WORDS]
    cdef int word
    while True:
        memcpy(mask, piece.mask, sizeof(mask))  # a copy, which the words cannot overlap
        for word in range(PIECE_WORDS):
            words[start_of(piece, length) + word] |= mask[word]
        if (piece := next_of(piece, length)) == NULL:
            break


cdef inline void find_tight_regions(Planes planes, Regions* regions) noexcept nogil:
    """Mark the regions that could spare just one candidate when they were last counted."""
    cdef Index length = words_of(planes)
    cdef Word* tight = regions.words + FAULT_WORDS * length  # that plane and the next are free now
    cdef int index
    memset(tight, 0, length * sizeof(Word))
    for index in range(regions.unmet_count):
        add_cells(tight + length * (regions.unmet[index].spare != 1), regions.unmet[index].pieces,
                  length)
    add_words(planes, TIGHT_CELLS, tight)
