"""The styles by name, and the drawing of one pattern in a style."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from lamplighter.engine.generation.patterns import families
from lamplighter.engine.generation.patterns.lattices import lattices
from lamplighter.engine.generation.patterns.pinwheels import pinwheels
from lamplighter.engine.generation.patterns.rings import rings
from lamplighter.engine.generation.patterns.rng import Rng
from lamplighter.engine.generation.patterns.shapes import from_text
from lamplighter.engine.generation.patterns.sketch import Gap, Sketch
from lamplighter.engine.generation.recipes import RELIABLE_DENSITIES, Recipe, Style
from lamplighter.engine.generation.symmetry import (
    ALL_TURNS,
    DIAGONAL_MIRRORS,
    HALF_TURN,
    TURNS_OF,
    UNTURNED,
    Symmetry,
    Turn,
)
from lamplighter.engine.puzzle import Variant

LARGE_PATTERN_AREA = 150
"""From this many cells on, setters leave no part of a board bare."""

_CORNER_PERCENT = 30  # how often dots go in the corners first
_LEAST_SHAPES_PERCENT = 60  # of the walls; with fewer, the dots would hide the family
_BLEND_PERCENT = 45
_CENTREPIECE_PERCENT = 40  # of blends try one; it needs a board of the right parity
_CENTREPIECES = ("##/##", ".#./###/.#.")
_SECOND_STYLES = (Style.BARS, Style.BARS, Style.DIAGONALS)
_SKETCHES_COMPARED = (1, 2, 3, 3)  # of which the one that is most evenly filled is taken
_MOST_CELLS_COMPARED = 900

_WITH_DIAGONALS = {
    Symmetry.HALF_TURN: (UNTURNED, HALF_TURN, *DIAGONAL_MIRRORS),
    Symmetry.QUARTER_TURN: ALL_TURNS,
}
_USUAL = {
    Symmetry.HALF_TURN: 50,
    Symmetry.QUARTER_TURN: 11,
    Symmetry.DOUBLE_MIRROR: 10,
    Symmetry.MIRROR: 1,
}
_CENTRED = {Symmetry.HALF_TURN: 2, Symmetry.QUARTER_TURN: 3, Symmetry.DOUBLE_MIRROR: 2}


class Family(NamedTuple):
    draw: Callable[[Sketch], None]
    weight: int
    """How often `mixed` takes it."""
    densities: tuple[int, int]
    """The range of its usual share of walls, in percent."""
    least_share: int
    """The percentage of the walls that it aims to draw, at the least. Dots make up the rest."""
    symmetries: Mapping[Symmetry, int] = _USUAL
    diagonal_percent: int = 15
    """How often a square board is mirrored in its diagonals too."""


FAMILIES = {
    Style.DIAGONALS: Family(families.diagonals, 5, (14, 29), 70),
    Style.RINGS: Family(rings, 3, (18, 30), 70, _CENTRED, 40),
    Style.PINWHEELS: Family(pinwheels, 2, (18, 30), 75, {Symmetry.QUARTER_TURN: 1}, 0),
    Style.LATTICES: Family(lattices, 3, (15, 28), 95),
    Style.MOTIF: Family(families.motif, 3, (20, 35), 90),
    Style.BLOCKS: Family(families.blocks, 2, (20, 38), 50),
    Style.BARS: Family(families.bars, 4, (18, 35), 70),
    Style.STARS: Family(families.stars, 4, (11, 27), 85),
    Style.SNAKES: Family(families.snakes, 1, (22, 38), 70, diagonal_percent=0),
}


class Pattern(NamedTuple):
    cells: str
    """In reading order: `.` open, `#` a wall that stays, `+` a wall that the core may move."""
    symmetry: Symmetry


def choose_family(style: Style, rng: Rng) -> Family:
    """A style's family. `mixed` takes any, and often has a second one finish what it starts."""
    if style is not Style.MIXED:
        return FAMILIES[style]
    style = rng.weighted({name: family.weight for name, family in FAMILIES.items()})
    if style is Style.LATTICES or not rng.chance(_BLEND_PERCENT):
        return FAMILIES[style]
    second = rng.pick([name for name in _SECOND_STYLES if name is not style])
    return FAMILIES[style]._replace(draw=partial(_blend, FAMILIES[style], FAMILIES[second]))


def _blend(first: Family, second: Family, sketch: Sketch) -> None:
    wanted, sketch.wanted = sketch.wanted, sketch.wanted * 2 // 5
    if sketch.rng.chance(_CENTREPIECE_PERCENT):
        sketch.add_at_centre(from_text(sketch.rng.pick(_CENTREPIECES)), Gap.CLEAR)
    first.draw(sketch)
    sketch.wanted = wanted
    second.draw(sketch)


def draw_pattern(
    recipe: Recipe, family: Family, walls: int, counts: range, loose_percent: int, rng: Rng
) -> Pattern | None:
    """About this many walls, and one of `counts`; None if that did not come out.

    With a `loose_percent`, at least that share is left for dots, and the dots are loose.
    """
    symmetry, turns = _choose_symmetry(recipe, family, rng)
    may_drop_symmetry = recipe.symmetry is None and not recipe.symmetric_courtyards
    if recipe.is_small and may_drop_symmetry and loose_percent > _LEAST_SHAPES_PERCENT:
        symmetry = Symmetry.NONE  # a tiny board may have no symmetric puzzle
    if loose_percent:
        turns = TURNS_OF[symmetry]  # a wall that moves keeps only this symmetry
    share = min(rng.between(family.least_share, 115), 100 - loose_percent)
    sketches = []
    # Courtyards fill any empty area, and large sketches are all about equally even.
    compares = recipe.variant is not Variant.REGIONAL and recipe.area <= _MOST_CELLS_COMPARED
    for _ in range(rng.pick(_SKETCHES_COMPARED) if compares else 1):
        sketch = Sketch(recipe.rows, recipe.columns, turns, rng)
        sketch.wanted = walls * share // 100
        sketch.most = counts[-1] * (100 - loose_percent) // 100
        if recipe.symmetric_courtyards:
            _dot_the_mirrors(sketch, symmetry)
        family.draw(sketch)
        shapes = set(sketch.walls)
        _fill_with_dots(
            sketch,
            walls if share < 100 else counts[0],
            counts,
            is_crowded=recipe.wall_share > RELIABLE_DENSITIES[-1],
        )
        is_recognisable = 100 * len(shapes) >= (_LEAST_SHAPES_PERCENT - loose_percent) * len(
            sketch.walls
        )
        if is_recognisable and len(sketch.walls) in counts:
            sketches.append((sketch, shapes))
    if not sketches:
        return None
    sketch, shapes = min(sketches, key=lambda each: each[0].count_empty_squares())
    symbols = dict.fromkeys(sketch.walls, "+" if loose_percent else "#")
    symbols.update(dict.fromkeys(shapes, "#"))
    cells = (symbols.get((r, c), ".") for r in range(recipe.rows) for c in range(recipe.columns))
    return Pattern("".join(cells), symmetry)


def _dot_the_mirrors(sketch: Sketch, symmetry: Symmetry) -> None:
    """Put walls on the mirror line, since a beam across it can have a bulb only on that line."""
    rng, rows, columns = sketch.rng, sketch.rows, sketch.columns
    if symmetry in (Symmetry.MIRROR, Symmetry.DOUBLE_MIRROR):
        for row in range(rng.roll(2), rows, rng.between(2, 4)):
            sketch.add(((row, columns // 2),), Gap.CLEAR)
    if symmetry is Symmetry.DOUBLE_MIRROR:
        for column in range(rng.roll(2), columns, rng.between(2, 4)):
            sketch.add(((rows // 2, column),), Gap.CLEAR)


def _fill_with_dots(sketch: Sketch, walls: int, counts: range, *, is_crowded: bool) -> None:
    """Add dots clear of other walls, and let them touch only if there are still too few."""
    sketch.wanted, sketch.most = walls - len(sketch.turns) // 2, counts[-1]
    if sketch.rng.chance(_CORNER_PERCENT):
        sketch.add(((0, sketch.rng.pick((0, sketch.columns - 1))),), Gap.CLEAR)
    if sketch.rows * sketch.columns >= LARGE_PATTERN_AREA:
        sketch.dot_empty_squares()
    sketch.add_dots(Gap.CLEAR)
    sketch.wanted = counts[0]
    sketch.add_dots(Gap.CORNERS)
    sketch.add_dots(Gap.NONE)
    sketch.allows_pockets = is_crowded
    sketch.add_dots(Gap.NONE)


def _choose_symmetry(recipe: Recipe, family: Family, rng: Rng) -> tuple[Symmetry, tuple[Turn, ...]]:
    if recipe.symmetry is not None:
        return recipe.symmetry, TURNS_OF[recipe.symmetry]
    symmetry = rng.weighted(family.symmetries)
    if not recipe.allows(symmetry):
        symmetry = Symmetry.HALF_TURN
    is_square = recipe.rows == recipe.columns
    if is_square and symmetry in _WITH_DIAGONALS and rng.chance(family.diagonal_percent):
        return symmetry, _WITH_DIAGONALS[symmetry]
    return symmetry, TURNS_OF[symmetry]
