"""The families that repeat free shapes over the board. Each function fills a sketch."""

from lamplighter.engine.generation.patterns.lattices import repeat_on_lattice
from lamplighter.engine.generation.patterns.shapes import (
    DOT,
    Shape,
    at_origin,
    from_text,
    line,
    orientations,
    path,
    random_shape,
)
from lamplighter.engine.generation.patterns.sketch import Gap, Sketch
from lamplighter.engine.generation.symmetry import (
    ALL_TURNS,
    HALF_TURN,
    MIRRORS,
    ROTATIONS,
    UNTURNED,
)

_MOTIFS = {
    "##/#.": 5,
    "###/.#.": 3,
    "##./.##": 2,
    "###/#..": 2,
    "#.#/.#.": 2,
    ".#./###/.#.": 2,
    "#.#/.#./#.#": 1,
    "##../..##": 1,
    "#../.##/.#.": 1,
    "###/#../#..": 1,
    ".##./#..#": 1,
    "#.#/###": 1,
}
_REPEAT_PERCENTS = (0, 60, 100)
_BLOCKS = {"##/##": 8, "###/###": 2, "###/##./#..": 1, "##./###/.##": 1, ".#./###/.#.": 1}
_CORNER_BLOCKS = ("##/#.", "##/##", "###/##./#..", "###/#../#..", "###/##.")


def diagonals(sketch: Sketch) -> None:
    """Slanting strokes: along parallel stripes, or free, or bent into chevrons."""
    rng = sketch.rng
    slant = rng.pick((1, -1))
    shortest = rng.pick((2, 2, 3, 3, 4)) if sketch.side > 7 else rng.between(2, 3)
    lengths = range(shortest, shortest + rng.between(1, 3))
    strokes = [line((1, slant), length) for length in lengths]
    match rng.weighted({"stripes": 3, "parallel": 2, "crossing": 3, "chevrons": 2}):
        case "stripes":
            period, phase = rng.between(3, 5), rng.roll(5)
            if sketch.columns % 2 or rng.chance(70):  # the same stripes after a half turn
                middle = sketch.columns - 1 - slant * (sketch.rows - 1)
                phase = (middle + period * (middle % 2)) // 2
            starts = [
                (r, c) for r, c in sorted(sketch.open) if (c - slant * r - phase) % period == 0
            ]
            dashes = (
                tuple((r + step, c + slant * step) for step in range(rng.pick(lengths)))
                for r, c in rng.shuffled(starts)
            )
            sketch.add_each(dashes, Gap.CLEAR)
        case "crossing":
            strokes += [line((1, -slant), length) for length in lengths]
        case "chevrons":
            strokes += orientations(path([(1, rng.between(1, 2)), (3, rng.between(1, 3))]))
    if rng.chance(40):
        sketch.add_at_centre(line((1, slant), rng.between(3, 6)), Gap.CLEAR)
    sketch.spread(strokes, Gap.CLEAR, rng.pick(_REPEAT_PERCENTS))
    sketch.spread([*strokes, line((1, slant), 2)], Gap.CORNERS)


def stars(sketch: Sketch) -> None:
    """Lone walls that never share a side, in dotted lines and other constellations."""
    rng = sketch.rng
    match rng.weighted({"lines": 5, "figures": 3, "even": 2}):
        case "lines":
            step = rng.pick(((0, 2), (0, 2), (1, 2), (1, 2), (2, 2), (0, 3)))
            lengths = range(3, 4 + sketch.side // 6)
            shapes = [each for n in lengths for each in orientations(line(step, n), ROTATIONS)]
        case "figures":
            figure = random_shape(rng, rng.between(3, 4))
            stretched = [(2 * r, 2 * c) for r, c in figure]
            slanted = [(r + c, r - c) for r, c in figure]
            shapes = orientations(at_origin(rng.pick((stretched, slanted))))
        case _:
            shapes = [DOT]
    if rng.chance(60):
        sketch.spread(shapes, Gap.CLEAR)
    sketch.spread(shapes, Gap.CORNERS, rng.pick(_REPEAT_PERCENTS))
    sketch.add_dots(Gap.CLEAR)


def bars(sketch: Sketch) -> None:
    """Straight bars: all one way or both, of one length or several."""
    rng = sketch.rng
    lengths = rng.pick(((2,), (2,), (2,), (2,), (3,), (2, 3), (2, 2, 3), (2, 2, 3, 4)))
    steps = rng.pick((((0, 1),), ((1, 0),), *[((0, 1), (1, 0))] * 4))
    shapes = [line(step, length) for step in steps for length in lengths]
    repeat_percent = rng.pick(_REPEAT_PERCENTS)
    if rng.chance(60):
        sketch.spread(shapes, Gap.CLEAR, repeat_percent)
    sketch.spread(shapes, Gap.CORNERS, repeat_percent)


def blocks(sketch: Sketch) -> None:
    """Solid blocks, which may also fill the centre or the corners."""
    rng = sketch.rng
    shapes = orientations(from_text(rng.weighted(_BLOCKS)))
    if rng.chance(25):
        corner = from_text(rng.pick(_CORNER_BLOCKS))
        sketch.add(
            rng.pick((UNTURNED, MIRRORS[0])).image(corner, columns=sketch.columns), Gap.CLEAR
        )
    if rng.chance(50):
        sketch.add_at_centre(rng.pick(shapes), Gap.CLEAR)
    sketch.spread(shapes, Gap.CLEAR, rng.pick(_REPEAT_PERCENTS) if len(shapes) == 1 else 0)
    sketch.spread([from_text("##/##")], Gap.CORNERS)


def motif(sketch: Sketch) -> None:
    """One small shape, again and again: in ranks, or turned this way and that."""
    rng = sketch.rng
    shape = from_text(rng.weighted(_MOTIFS))
    if rng.chance(15):
        shape = random_shape(rng, rng.between(3, 4))
    shape = rng.pick(orientations(shape))
    if rng.chance(55):
        repeat_on_lattice(sketch, shape, Gap.CLEAR)
        if 4 * len(sketch.walls) > 3 * sketch.wanted:
            return
    if rng.chance(50):
        sketch.add_at_centre(shape, Gap.CLEAR)
    shapes = orientations(shape, rng.pick((ALL_TURNS, ROTATIONS, (UNTURNED, HALF_TURN))))
    sketch.spread(shapes, Gap.CLEAR, rng.pick(_REPEAT_PERCENTS))
    if 2 * len(sketch.walls) < sketch.wanted:
        sketch.spread(shapes, Gap.CORNERS)


def snakes(sketch: Sketch) -> None:
    """Long winding walls, with square bends or round ones."""
    rng = sketch.rng
    bend = 1 if sketch.turns == ROTATIONS else rng.pick((1, 2))  # four hooks make a swastika

    def snake(leg_count: int) -> Shape:
        heading, legs = 2 * rng.roll(4), []
        for _ in range(leg_count):
            legs.append((heading, 1 if heading % 2 else rng.between(bend, 2 + sketch.side // 9)))
            heading += rng.pick((bend, -bend))
        return at_origin(path(legs))

    for leg_count in (3 + sketch.side // 14, 3, 2):
        sketch.spread([snake(leg_count) for _ in range(8)], Gap.CLEAR)
