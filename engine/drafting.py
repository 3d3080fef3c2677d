"""Steers the core's attempts at a recipe, asking a little less of each one that follows.

The daily puzzles depend on every number here: read docs/generating.md before changing one.
"""

import hashlib
import itertools
import math
from collections.abc import Iterator

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.drafter import Drafter
from lamplighter.engine.core.judge import Cancelled
from lamplighter.engine.core.solver import Solver
from lamplighter.engine.errors import GenerationCancelled
from lamplighter.engine.limits import Cancel
from lamplighter.engine.puzzle import Difficulty, Puzzle, Variant
from lamplighter.engine.recipes import DEFAULT_DENSITY, SURE_SIDE, VARIANTS, Recipe
from lamplighter.engine.symmetry import Symmetry
from lamplighter.engine.techniques import LADDER, TECHNIQUES

# The hardest technique that a grade allows, and the hardest that must not be enough.
# Expert stops at the short what-if: few people can follow a long one.
_SPANS = {
    Difficulty.EASY: ("C5", "C5"),
    Difficulty.MEDIUM: ("C7", "C5"),
    Difficulty.HARD: ("R8", "C7"),
    Difficulty.EXPERT: ("W1", "R8"),
}
_EASY_SINGLE_SHARE = 25  # percentages of courtyards; an easy puzzle starts from its single cells
_SINGLE_SHARE = 8
_DRIFT_ATTEMPTS = 3
_LESSON_DEPTH = 4  # some techniques seldom open up more of a board than this


def effort_for(recipe: Recipe) -> int:
    """When to give up: a few seconds' worth, and more on the largest boards."""
    return 1_200_000 * min(recipe.area, 100) + 30 * recipe.area**2


def draft_puzzle(
    recipe: Recipe,
    key: str,
    effort: int,
    cancel: Cancel | None = None,
    technique: str | None = None,
) -> Puzzle | None:
    """The puzzle that a key stands for, without labels, or None if the effort runs out.

    With a technique above level 1, that is the hardest one needed, whatever the recipe's grade.
    """
    hardest, easier = (LADDER.index(TECHNIQUES[code]) for code in _SPANS[recipe.difficulty])
    if technique is not None:
        hardest = LADDER.index(TECHNIQUES[technique])
        easier = hardest - 1
    allowance = Allowance(timeout=math.inf, cancel=cancel)
    drafter = Drafter(
        recipe.rows,
        recipe.columns,
        VARIANTS.index(recipe.variant),
        list(Symmetry).index(recipe.symmetry),
        hardest,
        easier,
        _EASY_SINGLE_SHARE if hardest == easier else _SINGLE_SHARE,
        _dice_seed(recipe, key),
        effort,
        allowance,
    )
    counts = recipe.wall_counts
    try:
        for attempt, walls in enumerate(_walls_to_try(recipe)):
            if drafter.is_spent:
                break
            depth = 0 if hardest == easier else _depth(recipe.area - walls, attempt)
            if technique is not None:
                depth = min(depth, _LESSON_DEPTH)
            if clues := drafter.attempt(walls, counts[0], counts[-1], depth):
                cells, row_totals, column_totals, region_of = clues
                starts = range(0, recipe.area, recipe.columns)
                grid = [cells[start : start + recipe.columns] for start in starts]
                regions = region_of and [region_of[at : at + recipe.columns] for at in starts]
                if recipe.variant is Variant.CLASSIC or _is_ambiguous(grid, allowance):
                    return Puzzle(grid, row_totals, column_totals, regions)
    except Cancelled:
        raise GenerationCancelled("generating was cancelled") from None
    return None


def _dice_seed(recipe: Recipe, key: str) -> int:
    """Every part of the recipe counts, so that one seed gives unrelated boards at two grades."""
    parts = (recipe.variant, recipe.size, recipe.difficulty, recipe.wall_share, recipe.symmetry)
    digest = hashlib.sha256(" ".join(map(str, (*parts, key))).encode()).digest()
    return int.from_bytes(digest[:8], "big")


def _walls_to_try(recipe: Recipe) -> Iterator[int]:
    """The number asked for, then drifting within the tolerance towards where puzzles abound."""
    counts = recipe.wall_counts
    asked, easiest = (
        min(max(recipe.walls_at(density), counts[0]), counts[-1])
        for density in (recipe.wall_share, DEFAULT_DENSITY)
    )
    for attempt in range(_DRIFT_ATTEMPTS):
        yield asked + (easiest - asked) * attempt // _DRIFT_ATTEMPTS
    is_small = min(recipe.rows, recipe.columns) < SURE_SIDE
    yield from itertools.cycle(counts if is_small else [easiest])


def _depth(open_cells: int, attempt: int) -> int:
    """The cells that easier techniques must leave, so that the grade is more than a last detail."""
    wanted = min(open_cells // 4, 3 * math.isqrt(open_cells))
    return max(1, wanted * 4 // (4 + attempt))


def _is_ambiguous(grid: list[str], allowance: Allowance) -> bool:
    """Whether the walls alone allow several solutions, so that totals or courtyards are needed."""
    compiled = Puzzle(grid)._compiled
    solver = Solver(compiled, compiled.cells)
    if solver.find(2, allowance) == 2:
        return True
    if not solver.is_exhausted:
        raise Cancelled
    return False
