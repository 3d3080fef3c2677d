"""Builds a board's beams and counts from its layout."""

from libc.stdlib cimport free
from libc.string cimport memset

from .bits cimport Index, low_bits, plane_words
from .groups cimport bits_in, fill
from .memory cimport Arena, reserve, take

cdef struct Builder:
    Board* board
    const Layout* layout
    Group* spare_groups
    int first_mirror
    int* numbered_walls
    int numbered_wall_count
    int* edges             # where each beam starts and ends, as bits
    int* line_starts[2]    # the first beam of each row or column, and one past the last
    int* region_counts


cdef bint build_board(Board* board, const Layout* layout) noexcept nogil:
    """False when there is no memory. Either way, free_board releases the board."""
    cdef Builder builder
    cdef Arena arena = Arena(NULL, 0)
    builder.board = board
    builder.layout = layout
    board.rows = layout.rows
    board.columns = layout.columns
    board.cell_count = layout.rows * layout.columns
    board.beam_count = board.count_count = board.link_count = 0
    board.memory = NULL
    place_arrays(&builder, &arena)
    if not reserve(&arena):
        return False
    board.memory = arena.base
    place_arrays(&builder, &arena)

    memset(board.open, 0, board.words * sizeof(Word))
    number_cells(&builder)
    lay_beams(&builder, ACROSS)
    lay_beams(&builder, DOWN)
    board.variable_count = board.cell_count + board.beam_count
    add_wall_counts(&builder)
    add_totals(&builder, ACROSS)
    add_totals(&builder, DOWN)
    if layout.region_of != NULL:
        add_regions(&builder)
    return True


cdef void free_board(Board* board) noexcept nogil:
    free(board.memory)
    board.memory = NULL


cdef void place_arrays(Builder* builder, Arena* arena) noexcept nogil:
    cdef Board* board = builder.board
    cdef const Layout* layout = builder.layout
    cdef int cells = board.cell_count, lines = board.rows + board.columns
    cdef int most_beams = cells + lines // 2 + 1  # a chequerboard
    cdef int numbers = 0
    cdef Index cell
    cdef int regions = 0 if layout.region_of == NULL else layout.region_count
    for cell in range(cells):
        numbers += layout.cells[cell] >= ZERO
    cdef int links = 4 * numbers + (cells if regions else 0)
    # A line's beams, cells and terms take at most 3, 4 and 1 windows beyond those held inline.
    cdef int groups = links + 8 * lines

    builder.first_mirror = cells + most_beams
    board.words = plane_words(builder.first_mirror + cells)
    board.open = <Word*>take(arena, board.words * sizeof(Word))
    board.cells = <Cell*>take(arena, cells * sizeof(Cell))
    board.counts = <Count*>take(arena, (numbers + lines + regions) * sizeof(Count))
    board.links = <Link*>take(arena, links * sizeof(Link))
    builder.numbered_walls = <int*>take(arena, (numbers + 1) * sizeof(int))
    builder.line_starts[ACROSS] = <int*>take(arena, (board.rows + 1) * sizeof(int))
    builder.line_starts[DOWN] = <int*>take(arena, (board.columns + 1) * sizeof(int))
    builder.region_counts = <int*>take(arena, regions * sizeof(int))
    builder.edges = <int*>take(arena, (2 * most_beams + 1) * sizeof(int))
    board.beams = <Beam*>take(arena, most_beams * sizeof(Beam))
    builder.spare_groups = <Group*>take(arena, groups * sizeof(Group))


cdef void number_cells(Builder* builder) noexcept nogil:
    cdef Cell* cells = builder.board.cells
    cdef const char* symbols = builder.layout.cells
    cdef int rows = builder.board.rows, columns = builder.board.columns
    cdef int* numbered_walls = builder.numbered_walls
    cdef Index row, mirror, cell = 0, numbers = 0, _column
    for row in range(rows):
        mirror = builder.first_mirror + row
        for _column in range(columns):
            cells[cell].mirror = mirror
            cells[cell].first_link = ABSENT
            numbered_walls[numbers] = cell
            numbers += symbols[cell] >= ZERO
            mirror += rows
            cell += 1
    builder.numbered_wall_count = numbers


cdef inline void lay_beams(Builder* builder, int axis) noexcept nogil:
    """Find the beams of every row or of every column."""
    cdef Board* board = builder.board
    cdef Cell* cells = board.cells
    cdef const char* symbols = builder.layout.cells
    cdef int lines = board.rows if axis == ACROSS else board.columns
    cdef int length = board.columns if axis == ACROSS else board.rows
    cdef int step = 1 if axis == ACROSS else board.columns
    cdef int first_variable = board.cell_count
    cdef int* edges = builder.edges
    cdef Index edge_count = 2 * board.beam_count
    cdef Index line, first_cell, cell, offset, index, is_open, was_open
    cdef Beam* beam

    for line in range(lines):
        builder.line_starts[axis][line] = edge_count >> 1
        cell = first_cell = line * length if axis == ACROSS else line
        was_open = 0
        # Walls fall at random, so this loop has no branch: an edge is kept by counting it.
        for offset in range(length):
            is_open = symbols[cell] == OPEN
            edges[edge_count] = offset
            edge_count += is_open ^ was_open
            cells[cell].beams[axis] = first_variable + (edge_count >> 1)
            was_open = is_open
            cell += step
        edges[edge_count] = length
        edge_count += was_open

        for index in range(builder.line_starts[axis][line], edge_count >> 1):
            beam = &board.beams[index]
            beam.total = ABSENT
            beam.axis = axis
            cell = first_cell + edges[2 * index] * step
            make_run(builder, &beam.cells, cell if axis == ACROSS else cells[cell].mirror,
                     edges[2 * index + 1] - edges[2 * index], cell, step)
            fill(&beam.cells, board.open)
    board.beam_count = builder.line_starts[axis][lines] = edge_count >> 1


cdef inline Group* spare_group(Builder* builder) noexcept nogil:
    builder.spare_groups += 1
    return builder.spare_groups - 1


cdef inline void make_run(Builder* builder, Group* group, int start, int length,
                          int first, int step) noexcept nogil:
    """Make a group of neighbouring bits."""
    while length > 64:
        group[0] = Group(low_bits(64), spare_group(builder), start, first, step)
        group = group.next
        start += 64
        first += 64 * step
        length -= 64
    group[0] = Group(low_bits(length) if length else 0, NULL, start, first, step)


cdef inline Count* new_count(Board* board, CountKind kind, int place, int target) noexcept nogil:
    cdef Count* count = &board.counts[board.count_count]
    board.count_count += 1
    count.terms = Group(0, NULL, 0, 0, 1)
    count.cells = &count.terms
    count.pieces = 1
    count.kind = kind
    count.place = place
    count.target = target
    return count


cdef inline void add_member(Builder* builder, int index, int cell) noexcept nogil:
    """Add a cell beyond all those a count has. Until it is finished, cells is its last piece."""
    cdef Board* board = builder.board
    cdef Count* count = &board.counts[index]
    cdef Group* piece = count.cells
    if piece.mask == 0:
        piece.start = piece.first = cell
    elif cell - piece.start >= 64:
        count.pieces += 1
        piece.next = spare_group(builder)
        piece = count.cells = piece.next
        piece[0] = Group(0, NULL, cell, cell, 1)
    piece.mask |= (<Word>1) << (cell - piece.start)
    board.links[board.link_count] = Link(index, board.cells[cell].first_link)
    board.cells[cell].first_link = board.link_count
    board.link_count += 1


cdef void add_wall_counts(Builder* builder) noexcept nogil:
    cdef Board* board = builder.board
    cdef const char* symbols = builder.layout.cells
    cdef int columns = board.columns, index, wall, column
    cdef Count* count
    for index in range(builder.numbered_wall_count):
        wall = builder.numbered_walls[index]
        column = wall % columns
        count = new_count(board, WALL_COUNT, wall, symbols[wall] - ZERO)
        if wall >= columns and symbols[wall - columns] == OPEN:
            add_member(builder, index, wall - columns)
        if column > 0 and symbols[wall - 1] == OPEN:
            add_member(builder, index, wall - 1)
        if column + 1 < columns and symbols[wall + 1] == OPEN:
            add_member(builder, index, wall + 1)
        if wall + columns < board.cell_count and symbols[wall + columns] == OPEN:
            add_member(builder, index, wall + columns)
        count.cells = &count.terms


cdef void add_totals(Builder* builder, int axis) noexcept nogil:
    """A beam holds one bulb at most, so a line's total counts its beams: far fewer terms."""
    cdef Board* board = builder.board
    cdef const int* totals = builder.layout.totals[axis]
    cdef int* starts = builder.line_starts[axis]
    cdef int line, index, first
    cdef Count* count
    cdef Group* piece
    if totals == NULL:
        return
    for line in range(board.rows if axis == ACROSS else board.columns):
        if totals[line] == ABSENT:
            continue
        for index in range(starts[line], starts[line + 1]):
            board.beams[index].total = board.count_count
        count = new_count(board, ROW_COUNT if axis == ACROSS else COLUMN_COUNT, line, totals[line])
        first = board.cell_count + starts[line]
        make_run(builder, &count.terms, first, starts[line + 1] - starts[line], first, 1)
        piece = count.cells = spare_group(builder)
        if axis == ACROSS:
            first = line * board.columns
            make_run(builder, piece, first, board.columns, first, 1)
        else:
            make_run(builder, piece, board.cells[line].mirror, board.rows, line, board.columns)
        while piece != NULL:
            piece.mask = bits_in(piece, board.open)
            piece = piece.next


cdef void add_regions(Builder* builder) noexcept nogil:
    cdef Board* board = builder.board
    cdef const Layout* layout = builder.layout
    cdef int first = board.count_count, region, cell, index
    for region in range(layout.region_count):
        builder.region_counts[region] = ABSENT
        if layout.region_totals[region] != ABSENT:
            builder.region_counts[region] = board.count_count
            new_count(board, REGION_COUNT, region, layout.region_totals[region])
    for cell in range(board.cell_count):
        region = layout.region_of[cell]
        if region != ABSENT and builder.region_counts[region] != ABSENT:
            add_member(builder, builder.region_counts[region], cell)
    for index in range(first, board.count_count):
        board.counts[index].cells = &board.counts[index].terms
