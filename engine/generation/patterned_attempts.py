"""The attempts at a recipe that has a style.

Each attempt draws a new pattern. At first none of its walls may be moved. After several failures
the single walls, or "dots", are made loose, which means that the core may move them.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.generation.maker import PuzzleMaker
from lamplighter.engine.core.generation.patterns.dice import Dice
from lamplighter.engine.generation.recipes import DEFAULT_DENSITY, Recipe, Style
from lamplighter.engine.generation.styles import (
    LARGE_PATTERN_AREA,
    Family,
    choose_family,
    draw_pattern,
)
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.puzzle import Difficulty, Variant

Record = dict[str, Any]
NewMaker = Callable[[Symmetry, int], PuzzleMaker]
"""Gives the core's maker for a symmetry and a seed."""
Depth = Callable[[int, int], int]
"""Gives the cells that easier techniques must leave, for a number of walls and an attempt."""

# How much a puzzle avoids each of the digits 0 to 4, and how often it is that one.
# Setters write mostly 1s and few 3s, and now and then make a theme of one digit.
_DIGIT_DISLIKES = {
    (0, 0, 0, 0, 1): 6,
    (0, 0, 0, 1, 1): 7,
    (0, 0, 1, 2, 2): 6,
    (1, 0, 0, 2, 2): 2,
    (3, 0, 3, 3, 3): 2,
    (3, 2, 0, 3, 3): 1,
}
_BLANK_WALLS = str.maketrans("01234", "#####")
_DRAWING_EFFORT = 2000  # for each cell
_REGIONAL_DENSITY_PERCENT = 70  # of a family's usual: courtyards need room to have a shape
_LARGEST_ROOMY_AREA = 2400  # a larger pattern with few walls nearly always fails somewhere
_ATTEMPTS_AS_ASKED = 3  # later ones move the number of walls towards the default
_MOST_STRICT_ATTEMPTS = 12  # in which no wall may move
_STRICT_CELLS = 3000  # summed over those, since a large pattern is likelier to fail somewhere
_HALF_LOOSE_AFTER = 14  # attempts beyond those, half of the walls are loose dots
_CELLS_PER_STEP = 1200  # a failure on a large board is costly, and counts as several
# Regional has no numbers to vary, so these grades start with loose dots.
_REGIONAL_HEAD_START = {Difficulty.HARD: 3, Difficulty.EXPERT: 6}  # in attempts


def patterned_attempts(
    recipe: Recipe,
    seed: int,
    new_maker: NewMaker,
    depth: Depth,
    effort: int,
    most_effort: int,
    allowance: Allowance,
) -> Iterator[Record | None]:
    """The outcome of each attempt, at `effort` for one, until `most_effort` is spent."""
    assert recipe.style is not None
    dice, spent = Dice(seed), 0
    family = choose_family(recipe.style, dice)
    may_spin = recipe.style is Style.PINWHEELS or recipe.symmetry is Symmetry.QUARTER_TURN
    strict_attempts = min(_MOST_STRICT_ATTEMPTS, _STRICT_CELLS // recipe.area)
    if recipe.variant is Variant.REGIONAL and recipe.difficulty in _REGIONAL_HEAD_START:
        strict_attempts = -_REGIONAL_HEAD_START[recipe.difficulty]
    for attempt in itertools.count():
        if spent >= most_effort:
            return
        spent += _DRAWING_EFFORT * recipe.area
        walls, counts = _choose_walls(recipe, family, attempt, dice)
        late = max(0, attempt * (1 + recipe.area // _CELLS_PER_STEP) + 1 - strict_attempts)
        loose_percent = 100 * late // (late + _HALF_LOOSE_AFTER)
        pattern = draw_pattern(recipe, family, walls, counts, loose_percent, dice, allowance)
        if pattern is None:
            yield None
            continue
        maker = new_maker(pattern.symmetry, dice.roll(2**31 - 1))
        record = maker.attempt_pattern(
            pattern.cells,
            depth(recipe.area - pattern.cells.count(b"."), attempt),
            effort,
            dice.weighted(_DIGIT_DISLIKES),
            recipe.symmetric_courtyards,
        )
        yield None if record and not may_spin and _spins(record["grid"]) else record
        spent += maker.effort


def _spins(grid: list[str]) -> bool:
    """Whether a quarter turn leaves the walls as they are and a mirror does not, as a swastika."""
    walls = " ".join(grid).translate(_BLANK_WALLS).split()
    return walls != walls[::-1] and walls == list(map("".join, zip(*walls[::-1], strict=True)))


def _choose_walls(recipe: Recipe, family: Family, attempt: int, dice: Dice) -> tuple[int, range]:
    """The number of walls to aim for, and the numbers that would do."""
    density = recipe.wall_share
    if recipe.density is None and not recipe.is_small:
        least, most = family.densities
        if recipe.area >= LARGE_PATTERN_AREA:
            least = max(least, DEFAULT_DENSITY)
        density = dice.between(least, most)
        if recipe.variant is Variant.REGIONAL and recipe.area < _LARGEST_ROOMY_AREA:
            density = density * _REGIONAL_DENSITY_PERCENT // 100
    counts = recipe.wall_counts_at(density)
    walls = recipe.walls_at(density if attempt < _ATTEMPTS_AS_ASKED else DEFAULT_DENSITY)
    return min(max(walls, counts[0]), counts[-1]), counts
