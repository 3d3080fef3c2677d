"""The styles by name, and the drawing of one pattern in a style."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.generation.patterns import centred, families
from lamplighter.engine.core.generation.patterns.dice import Dice
from lamplighter.engine.core.generation.patterns.sketch import Sketch
from lamplighter.engine.generation.recipes import RELIABLE_DENSITIES, Recipe, Style
from lamplighter.engine.generation.symmetry import TURNS_OF, Symmetry, Turn
from lamplighter.engine.puzzle import Variant

LARGE_PATTERN_AREA = 150
"""From this many cells on, setters leave no part of a board bare."""

_LEAST_SHAPES_PERCENT = 60  # of the walls; with fewer, the dots would hide the family
_BLEND_PERCENT = 45
_CENTREPIECE_PERCENT = 40  # of blends
_SECOND_STYLES = (Style.BARS, Style.BARS, Style.DIAGONALS)
_SKETCHES_COMPARED = (1, 2, 3, 3)  # of which the one that is most evenly filled is taken
_MOST_CELLS_COMPARED = 900

_WITH_DIAGONALS = {
    Symmetry.HALF_TURN: (Turn.NONE, Turn.HALF, Turn.TRANSPOSE, Turn.TRANSPOSE | Turn.HALF),
    Symmetry.DOUBLE_MIRROR: tuple(map(Turn, range(8))),
}
# A quarter turn can resemble a swastika, so it comes only on request.
_USUAL = {Symmetry.HALF_TURN: 50, Symmetry.DOUBLE_MIRROR: 21, Symmetry.MIRROR: 1}
_CENTRED = {Symmetry.HALF_TURN: 1, Symmetry.DOUBLE_MIRROR: 1}


class Family(NamedTuple):
    draw: Callable[[Sketch], None]
    weight: int
    """How often `mixed` takes it."""
    densities: tuple[int, int]
    """The range of its usual share of walls, in percent."""
    least_share: int
    """The percentage of the walls that it aims to draw, at the least. Dots make up the rest."""
    symmetries: dict[Symmetry, int] = _USUAL
    diagonal_percent: int = 15
    """How often a square board is mirrored in its diagonals too."""


FAMILIES = {
    Style.DIAGONALS: Family(families.diagonals, 5, (14, 29), 70),
    Style.RINGS: Family(centred.rings, 3, (18, 30), 70, _CENTRED, 40),
    Style.PINWHEELS: Family(centred.pinwheels, 0, (18, 30), 75, {Symmetry.QUARTER_TURN: 1}, 0),
    Style.LATTICES: Family(families.lattices, 3, (15, 28), 95),
    Style.MOTIF: Family(families.motif, 3, (20, 35), 90),
    Style.BLOCKS: Family(families.blocks, 2, (20, 38), 50),
    Style.BARS: Family(families.bars, 4, (18, 35), 70),
    Style.STARS: Family(families.stars, 4, (11, 27), 85),
    Style.SNAKES: Family(families.snakes, 1, (22, 38), 70, diagonal_percent=0),
}
_WEIGHTS = {style: family.weight for style, family in FAMILIES.items()}


class Pattern(NamedTuple):
    cells: bytes
    """In reading order: `.` open, `#` a wall that stays, `+` a wall that the core may move."""
    symmetry: Symmetry


def choose_family(style: Style, dice: Dice) -> Family:
    """A style's family. `mixed` takes any, and often has a second one finish what it starts."""
    if style is not Style.MIXED:
        return FAMILIES[style]
    style = dice.weighted(_WEIGHTS)
    if style is Style.LATTICES or not dice.chance(_BLEND_PERCENT):
        return FAMILIES[style]
    second = dice.pick([name for name in _SECOND_STYLES if name is not style])
    return FAMILIES[style]._replace(draw=partial(_blend, FAMILIES[style], FAMILIES[second], dice))


def _blend(first: Family, second: Family, dice: Dice, sketch: Sketch) -> None:
    wanted, sketch.wanted = sketch.wanted, sketch.wanted * 2 // 5
    if dice.chance(_CENTREPIECE_PERCENT):
        families.centrepiece(sketch)
    first.draw(sketch)
    sketch.wanted = wanted
    second.draw(sketch)


def draw_pattern(
    recipe: Recipe,
    family: Family,
    walls: int,
    counts: range,
    loose_percent: int,
    dice: Dice,
    allowance: Allowance,
) -> Pattern | None:
    """About this many walls, and one of `counts`; None if that did not come out.

    With a `loose_percent`, at least that share is left for dots, and the dots are loose.
    """
    symmetry, turns = _choose_symmetry(recipe, family, dice)
    may_drop_symmetry = recipe.symmetry is None and not recipe.symmetric_courtyards
    if recipe.is_small and may_drop_symmetry and loose_percent > _LEAST_SHAPES_PERCENT:
        symmetry = Symmetry.NONE  # a tiny board may have no symmetric puzzle
    if loose_percent:
        turns = TURNS_OF[symmetry]  # a wall that moves keeps only this symmetry
    share = min(dice.between(family.least_share, 115), 100 - loose_percent)
    sketches = []
    # Courtyards fill any empty area, and large sketches are all about equally even.
    compares = recipe.variant is not Variant.REGIONAL and recipe.area <= _MOST_CELLS_COMPARED
    is_crowded = recipe.wall_share > RELIABLE_DENSITIES[-1]
    turn_bits = sum(1 << turn for turn in turns)
    for _ in range(dice.pick(_SKETCHES_COMPARED) if compares else 1):
        sketch = Sketch(recipe.rows, recipe.columns, turn_bits, dice, allowance)
        sketch.wanted = walls * share // 100
        sketch.most = counts[-1] * (100 - loose_percent) // 100
        if recipe.symmetric_courtyards:
            _dot_the_mirrors(sketch, recipe, symmetry, dice)
        family.draw(sketch)
        in_shapes, wanted = sketch.walls, walls if share < 100 else counts[0]
        sketch.fill_with_dots(
            wanted, counts[0], counts[-1], recipe.area >= LARGE_PATTERN_AREA, is_crowded
        )
        is_recognisable = 100 * in_shapes >= (_LEAST_SHAPES_PERCENT - loose_percent) * sketch.walls
        if is_recognisable and sketch.walls in counts:
            sketches.append(sketch)
    if not sketches:
        return None
    cells = min(sketches, key=Sketch.count_empty_squares).pattern()
    return Pattern(cells if loose_percent else cells.replace(b"+", b"#"), symmetry)


def _dot_the_mirrors(sketch: Sketch, recipe: Recipe, symmetry: Symmetry, dice: Dice) -> None:
    """Put walls on the mirror line, since a beam across it can have a bulb only on that line."""
    if symmetry in (Symmetry.MIRROR, Symmetry.DOUBLE_MIRROR):
        for row in range(dice.roll(2), recipe.rows, dice.between(2, 4)):
            sketch.add_dot(row, recipe.columns // 2)
    if symmetry is Symmetry.DOUBLE_MIRROR:
        for column in range(dice.roll(2), recipe.columns, dice.between(2, 4)):
            sketch.add_dot(recipe.rows // 2, column)


def _choose_symmetry(
    recipe: Recipe, family: Family, dice: Dice
) -> tuple[Symmetry, tuple[Turn, ...]]:
    if recipe.symmetry is not None:
        return recipe.symmetry, TURNS_OF[recipe.symmetry]
    symmetry = dice.weighted(family.symmetries)
    if not recipe.allows(symmetry):
        symmetry = Symmetry.HALF_TURN
    is_square = recipe.rows == recipe.columns
    if is_square and symmetry in _WITH_DIAGONALS and dice.chance(family.diagonal_percent):
        return symmetry, _WITH_DIAGONALS[symmetry]
    return symmetry, TURNS_OF[symmetry]
