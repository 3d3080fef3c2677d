"""The styles by name, and the drawing of one pattern in a style."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from lamplighter.engine.generation.patterns import families
from lamplighter.engine.generation.patterns.drawing import Drawing, Gap
from lamplighter.engine.generation.patterns.lattices import lattices
from lamplighter.engine.generation.patterns.pinwheels import pinwheels
from lamplighter.engine.generation.patterns.rings import rings
from lamplighter.engine.generation.patterns.rng import Rng
from lamplighter.engine.generation.patterns.shapes import (
    ALL_TURNS,
    DIAGONAL_MIRRORS,
    HALF_TURN,
    MIRRORS,
    ROTATIONS,
    UNTURNED,
    Turn,
    written,
)
from lamplighter.engine.generation.recipes import SURE_DENSITIES, Recipe, Style
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.puzzle import Variant

LARGE_PATTERN_AREA = 150
"""From this many cells on, setters leave no part of a board bare."""

_CORNER_PERCENT = 30  # how often dots go in the corners first
_LEAST_FIGURE_PERCENT = 60  # of the walls; with fewer, the dots would hide the family
_BLEND_PERCENT = 45
_CENTREPIECE_PERCENT = 40  # of blends try one; it needs a board of the right parity
_CENTREPIECES = ("##/##", ".#./###/.#.")
_FINISHERS = (Style.BARS, Style.BARS, Style.DIAGONALS)
_RIVAL_DRAWINGS = (1, 2, 3, 3)  # of which the one that is most evenly filled is taken
_MOST_RIVAL_CELLS = 900

_TURNS = {
    Symmetry.NONE: (UNTURNED,),
    Symmetry.HALF_TURN: (UNTURNED, HALF_TURN),
    Symmetry.QUARTER_TURN: ROTATIONS,
    Symmetry.MIRROR: (UNTURNED, MIRRORS[0]),
    Symmetry.DOUBLE_MIRROR: (UNTURNED, HALF_TURN, *MIRRORS),
}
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
    draw: Callable[[Drawing], None]
    weight: int
    """How often `mixed` takes it."""
    densities: tuple[int, int]
    """The least and the most that it chooses, in percent."""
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
    """In reading order: `.` open, `#` a wall that stays, `+` a wall that mending may move."""
    symmetry: Symmetry


def choose_family(style: Style, rng: Rng) -> Family:
    """A style's family. `mixed` takes any, and often has a second one finish what it starts."""
    if style is not Style.MIXED:
        return FAMILIES[style]
    style = rng.weighted({name: family.weight for name, family in FAMILIES.items()})
    if style is Style.LATTICES or not rng.chance(_BLEND_PERCENT):
        return FAMILIES[style]
    second = rng.pick([name for name in _FINISHERS if name is not style])
    return FAMILIES[style]._replace(draw=partial(_blend, FAMILIES[style], FAMILIES[second]))


def _blend(first: Family, second: Family, drawing: Drawing) -> None:
    wanted, drawing.wanted = drawing.wanted, drawing.wanted * 2 // 5
    if drawing.rng.chance(_CENTREPIECE_PERCENT):
        drawing.add_at_centre(written(drawing.rng.pick(_CENTREPIECES)), Gap.CLEAR)
    first.draw(drawing)
    drawing.wanted = wanted
    second.draw(drawing)


def draw_pattern(
    recipe: Recipe, family: Family, walls: int, counts: range, loose_percent: int, rng: Rng
) -> Pattern | None:
    """About this many walls, and one of `counts`; None if that did not come out.

    With a `loose_percent`, at least that share is left for dots, and the dots are loose.
    """
    symmetry, turns = _choose_symmetry(recipe, family, rng)
    may_drop_symmetry = recipe.symmetry is None and not recipe.symmetric_courtyards
    if recipe.is_small and may_drop_symmetry and loose_percent > _LEAST_FIGURE_PERCENT:
        symmetry = Symmetry.NONE  # a tiny board may have no symmetric puzzle
    if loose_percent:
        turns = _TURNS[symmetry]  # all that a moving wall keeps
    share = min(rng.between(family.least_share, 115), 100 - loose_percent)
    rivals = []
    # Courtyards fill any void, and a large drawing is as even as the next.
    has_rivals = recipe.variant is not Variant.REGIONAL and recipe.area <= _MOST_RIVAL_CELLS
    for _ in range(rng.pick(_RIVAL_DRAWINGS) if has_rivals else 1):
        drawing = Drawing(recipe.rows, recipe.columns, turns, rng)
        drawing.wanted = walls * share // 100
        drawing.most = counts[-1] * (100 - loose_percent) // 100
        if recipe.symmetric_courtyards:
            _dot_the_mirrors(drawing, symmetry)
        family.draw(drawing)
        figure = set(drawing.walls)
        _fill_with_dots(
            drawing,
            walls if share < 100 else counts[0],
            counts,
            is_crowded=recipe.wall_share > SURE_DENSITIES[-1],
        )
        is_plain = 100 * len(figure) >= (_LEAST_FIGURE_PERCENT - loose_percent) * len(drawing.walls)
        if is_plain and len(drawing.walls) in counts:
            rivals.append((drawing, figure))
    if not rivals:
        return None
    drawing, figure = min(rivals, key=lambda rival: rival[0].count_voids())
    symbols = dict.fromkeys(drawing.walls, "+" if loose_percent else "#")
    symbols.update(dict.fromkeys(figure, "#"))
    cells = (symbols.get((r, c), ".") for r in range(recipe.rows) for c in range(recipe.columns))
    return Pattern("".join(cells), symmetry)


def _dot_the_mirrors(drawing: Drawing, symmetry: Symmetry) -> None:
    """A beam that crosses a mirror can hold no bulb off it, so cut many of them."""
    rng, rows, columns = drawing.rng, drawing.rows, drawing.columns
    if symmetry in (Symmetry.MIRROR, Symmetry.DOUBLE_MIRROR):
        for row in range(rng.roll(2), rows, rng.between(2, 4)):
            drawing.add(((row, columns // 2),), Gap.CLEAR)
    if symmetry is Symmetry.DOUBLE_MIRROR:
        for column in range(rng.roll(2), columns, rng.between(2, 4)):
            drawing.add(((rows // 2, column),), Gap.CLEAR)


def _fill_with_dots(drawing: Drawing, walls: int, counts: range, *, is_crowded: bool) -> None:
    """Make up the walls with dots that stand clear; others come closer only to reach the fewest."""
    drawing.wanted, drawing.most = walls - len(drawing.turns) // 2, counts[-1]
    if drawing.rng.chance(_CORNER_PERCENT):
        drawing.add(((0, drawing.rng.pick((0, drawing.columns - 1))),), Gap.CLEAR)
    if drawing.rows * drawing.columns >= LARGE_PATTERN_AREA:
        drawing.plug_voids()
    drawing.add_dots(Gap.CLEAR)
    drawing.wanted = counts[0]
    drawing.add_dots(Gap.CORNERS)
    drawing.add_dots(Gap.NONE)
    drawing.allows_pockets = is_crowded
    drawing.add_dots(Gap.NONE)


def _choose_symmetry(recipe: Recipe, family: Family, rng: Rng) -> tuple[Symmetry, tuple[Turn, ...]]:
    if recipe.symmetry is not None:
        return recipe.symmetry, _TURNS[recipe.symmetry]
    symmetry = rng.weighted(family.symmetries)
    if not recipe.allows(symmetry):
        symmetry = Symmetry.HALF_TURN
    is_square = recipe.rows == recipe.columns
    if is_square and symmetry in _WITH_DIAGONALS and rng.chance(family.diagonal_percent):
        return symmetry, _WITH_DIAGONALS[symmetry]
    return symmetry, _TURNS[symmetry]
