"""The families that repeat shapes over the board, freely or on a lattice. Each fills a sketch."""

from ...bits cimport popcount
from .dice cimport Dice
from .shapes cimport (ALL_TURNS, FLIP_COLUMNS, HALF_TURNS, ROTATIONS, TURN_COUNT, Point, Shape,
                      from_text, image_of, line, path, random_shape)
from .sketch cimport CLEAR, CORNERS, Gap, Sketch, is_full

cdef enum:
    MOST_CELLS_EACH = 72  # in one repeat of a lattice; with more, the eye loses the rhythm
    LATTICE_TRIES = 12    # at a place for the tile within the repeat

# The points of every `down`th row, `across` apart, each row `shear` right of the last.
cdef struct WallLattice:
    int down
    int across
    int shear

cdef Shape DOT = from_text("#")
cdef Shape SQUARE = from_text("##/##")
cdef dict MOTIFS = {from_text(text): weight for text, weight in {
    "##/#.": 5, "###/.#.": 3, "##./.##": 2, "###/#..": 2, "#.#/.#.": 2, ".#./###/.#.": 2,
    "#.#/.#./#.#": 1, "##../..##": 1, "#../.##/.#.": 1, "###/#../#..": 1, ".##./#..#": 1,
    "#.#/###": 1,
}.items()}
cdef dict BLOCKS = {from_text(text): weight for text, weight in {
    "##/##": 8, "###/###": 2, "###/##./#..": 1, "##./###/.##": 1, ".#./###/.#.": 1,
}.items()}
cdef tuple CORNER_BLOCKS = ("##/#.", "##/##", "###/##./#..", "###/#../#..", "###/##.")
cdef tuple CENTREPIECES = ("##/##", ".#./###/.#.")
cdef tuple PAIRS = ("#./.#", ".#/#.", "##", "#/#")
cdef tuple REPEAT_PERCENTS = (0, 60, 100)


def centrepiece(Sketch sketch not None):
    """A block in the middle, if the board has the parity for it."""
    sketch.add_at_centre(from_text(sketch.dice.pick(CENTREPIECES)), CLEAR)


def diagonals(Sketch sketch not None):
    """Slanting strokes: along parallel stripes, or free, or bent into chevrons."""
    cdef Dice dice = sketch.dice
    slant = dice.pick((1, -1))
    shortest = dice.pick((2, 2, 3, 3, 4)) if sketch.side > 7 else dice.between(2, 3)
    lengths = range(shortest, shortest + dice.between(1, 3))
    strokes = [line(1, slant, length) for length in lengths]
    kind = dice.weighted({"stripes": 3, "parallel": 2, "crossing": 3, "chevrons": 2})
    if kind == "stripes":
        add_stripes(sketch, strokes, slant)
    elif kind == "crossing":
        strokes += [line(1, -slant, length) for length in lengths]
    elif kind == "chevrons":
        strokes += path([(1, dice.between(1, 2)), (3, dice.between(1, 3))]).orientations(ALL_TURNS)
    if dice.chance(40):
        sketch.add_at_centre(line(1, slant, dice.between(3, 6)), CLEAR)
    sketch.spread(strokes, CLEAR, dice.pick(REPEAT_PERCENTS))
    sketch.spread([*strokes, line(1, slant, 2)], CORNERS)


cdef int add_stripes(Sketch sketch, list strokes, int slant) except -1:
    cdef Dice dice = sketch.dice
    cdef int period = dice.between(3, 5), phase = dice.roll(5), row, column
    cdef int middle = sketch.columns - 1 - slant * (sketch.rows - 1)
    cdef Shape stroke
    if sketch.columns % 2 or dice.chance(70):  # the same stripes after a half turn
        phase = (middle + period * (middle & 1)) // 2
    starts = [(row, column) for row in range(sketch.rows) for column in range(sketch.columns)
              if (column - slant * row - phase) % period == 0]
    while starts and not is_full(sketch):
        row, column = dice.take(starts)
        stroke = dice.pick(strokes)
        sketch.add(stroke, CLEAR, row, column - stroke.cells[0].column)
    return 0


def stars(Sketch sketch not None):
    """Lone walls that never share a side, in dotted lines and other constellations."""
    cdef Dice dice = sketch.dice
    cdef Shape figure, spaced = Shape()
    cdef Point cell
    kind, shapes = dice.weighted({"lines": 10, "stretched": 3, "slanted": 3, "even": 4}), []
    if kind == "lines":
        down, across = dice.pick(((0, 2), (0, 2), (1, 2), (1, 2), (2, 2), (0, 3)))
        for length in range(3, 4 + sketch.side // 6):
            shapes += line(down, across, length).orientations(ROTATIONS)
    elif kind == "even":
        shapes = [DOT]
    else:
        figure = random_shape(dice, dice.between(3, 4))
        for cell in figure.cells[:figure.size]:
            if kind == "stretched":
                spaced.add(2 * cell.row, 2 * cell.column)
            else:
                spaced.add(cell.row + cell.column, cell.row - cell.column)
        shapes = spaced.orientations(ALL_TURNS)
    if dice.chance(60):
        sketch.spread(shapes, CLEAR)
    sketch.spread(shapes, CORNERS, dice.pick(REPEAT_PERCENTS))
    sketch.add_dots(CLEAR)


def bars(Sketch sketch not None):
    """Straight bars: all one way or both, of one length or several."""
    cdef Dice dice = sketch.dice
    lengths = dice.pick(((2,), (2,), (2,), (2,), (3,), (2, 3), (2, 2, 3), (2, 2, 3, 4)))
    downs = dice.weighted({(0,): 1, (1,): 1, (0, 1): 4})
    shapes = [line(down, 1 - down, length) for down in downs for length in lengths]
    repeat_percent = dice.pick(REPEAT_PERCENTS)
    if dice.chance(60):
        sketch.spread(shapes, CLEAR, repeat_percent)
    sketch.spread(shapes, CORNERS, repeat_percent)


def blocks(Sketch sketch not None):
    """Solid blocks, which may also fill the centre or the corners."""
    cdef Dice dice = sketch.dice
    shapes = (<Shape>dice.weighted(BLOCKS)).orientations(ALL_TURNS)
    if dice.chance(25):
        corner = from_text(dice.pick(CORNER_BLOCKS))
        sketch.add(corner.turned(dice.roll(2) * FLIP_COLUMNS, 1, sketch.columns), CLEAR)
    if dice.chance(50):
        sketch.add_at_centre(dice.pick(shapes), CLEAR)
    sketch.spread(shapes, CLEAR, dice.pick(REPEAT_PERCENTS) if len(shapes) == 1 else 0)
    sketch.spread([SQUARE], CORNERS)


def motif(Sketch sketch not None):
    """One small shape, again and again: in ranks, or turned this way and that."""
    cdef Dice dice = sketch.dice
    cdef Shape shape = dice.weighted(MOTIFS)
    if dice.chance(15):
        shape = random_shape(dice, dice.between(3, 4))
    shape = shape.turned(dice.roll(TURN_COUNT)).at_origin()
    if dice.chance(55):
        repeat_on_lattice(sketch, shape, CLEAR)
        if 4 * sketch.walls > 3 * sketch.wanted:
            return
    if dice.chance(50):
        sketch.add_at_centre(shape, CLEAR)
    shapes = shape.orientations(dice.pick((ALL_TURNS, ROTATIONS, HALF_TURNS)))
    sketch.spread(shapes, CLEAR, dice.pick(REPEAT_PERCENTS))
    if 2 * sketch.walls < sketch.wanted:
        sketch.spread(shapes, CORNERS)


def snakes(Sketch sketch not None):
    """Long winding walls, with square bends or round ones."""
    # Four hooks make a swastika.
    bend = 1 if sketch.turns == ROTATIONS else sketch.dice.between(1, 2)
    for leg_count in (3 + sketch.side // 14, 3, 2):
        sketch.spread([snake(sketch, leg_count, bend) for _ in range(8)], CLEAR)


cdef Shape snake(Sketch sketch, int leg_count, int bend):
    cdef Dice dice = sketch.dice
    cdef int heading = 2 * dice.roll(4)
    legs = []
    for _ in range(leg_count):
        legs.append((heading, 1 if heading % 2 else dice.between(bend, 2 + sketch.side // 9)))
        heading += bend if dice.roll(2) else -bend
    return path(legs).at_origin()


def lattices(Sketch sketch not None):
    """Lone walls or pairs on a lattice, like wallpaper, or on several that interlock."""
    cdef Dice dice = sketch.dice
    if dice.chance(35):
        repeat_on_lattice(sketch, from_text(dice.pick(PAIRS)), dice.pick((CLEAR, CORNERS)))
    else:
        repeat_on_lattice(sketch, DOT, CORNERS)


cdef int repeat_on_lattice(Sketch sketch, Shape tile, Gap gap) except -1:
    """Repeat a tile over the board, then more of it at the same steps, and dots beside a pair."""
    cdef WallLattice lattice = WallLattice(1, 1, 0)
    cdef Shape shape, copies
    cdef int margin = sketch.dice.chance(25), start, row, column, first
    if not choose_lattice(sketch, tile, gap, &lattice):
        return 0
    for shape in (tile, DOT) if tile.size <= 2 else (tile,):
        starts = list(range(lattice.down * lattice.across))
        for _ in range(min(len(starts), LATTICE_TRIES)):
            if is_full(sketch):
                return 0
            start, copies = sketch.dice.take(starts), Shape()
            row, first = start // lattice.across, start % lattice.across
            while row + shape.height + 2 * margin <= sketch.rows:
                column = first
                while column + shape.width + 2 * margin <= sketch.columns:
                    copies.add_all(shape, row, column)
                    column += lattice.across
                row, first = row + lattice.down, (first + lattice.shear) % lattice.across
            sketch.add(copies, gap, margin, margin)
        if sketch.walls == 0:
            break
    return 0


cdef bint choose_lattice(Sketch sketch, Shape tile, Gap gap, WallLattice* lattice) except -1:
    """Find one with the sketch's symmetry, whose copies of the tile are apart and not too many."""
    cdef int area = sketch.rows * sketch.columns, size, down, shear
    cdef int fewest = max(4, tile.size * area // max(1, sketch.most))
    cdef int most = max(fewest + 4,
                        min(area // 4, MOST_CELLS_EACH, 2 * fewest * popcount(sketch.turns)))
    found = []
    for size in range(fewest, min(most, fewest + MOST_CELLS_EACH) + 1):
        down = 1
        while down * down <= 2 * size:
            for shear in range(0 if size % down else size // down):
                if has_turns(WallLattice(down, size // down, shear), sketch.turns):
                    found.append((down, size // down, shear))
            down += 1
    while found:
        lattice.down, lattice.across, lattice.shear = sketch.dice.take(found)
        if separates(lattice[0], tile, gap):
            return True
    return False


cdef inline bint holds(WallLattice lattice, Point point) noexcept:
    return (point.row % lattice.down == 0
            and (point.column - lattice.shear * (point.row // lattice.down)) % lattice.across == 0)


cdef bint has_turns(WallLattice lattice, int turns) noexcept:
    cdef int turn
    turns &= ~HALF_TURNS  # which every lattice has
    for turn in range(TURN_COUNT):
        if turns >> turn & 1 and not (
                holds(lattice, image_of(Point(lattice.down, lattice.shear), turn, 1, 1))
                and holds(lattice, image_of(Point(0, lattice.across), turn, 1, 1))):
            return False
    return True


cdef bint separates(WallLattice lattice, Shape tile, Gap gap) noexcept:
    """Whether the copies of a tile keep their distance."""
    cdef Point first, second, offset
    cdef int down, across
    for first in tile.cells[:tile.size]:
        for second in tile.cells[:tile.size]:
            for down in range(-1, 2):
                for across in range(-1, 2):
                    offset = Point(first.row + down - second.row,
                                   first.column + across - second.column)
                    if ((gap == CLEAR or down * across == 0) and (offset.row or offset.column)
                            and holds(lattice, offset)):
                        return False
    return True
