"""Steers the core's attempts at a recipe, asking a little less of each one that follows.

The daily puzzles depend on every number here: read docs/generating.md before changing one.
"""

import hashlib
import itertools
import math
from collections.abc import Iterator, Sequence

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.generation.judge import Cancelled
from lamplighter.engine.core.generation.maker import PuzzleMaker
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.errors import GenerationCancelled
from lamplighter.engine.explanation.techniques import LADDER, TECHNIQUES
from lamplighter.engine.generation.patterned_attempts import (
    Clues,
    Depth,
    NewMaker,
    patterned_attempts,
)
from lamplighter.engine.generation.recipes import DEFAULT_DENSITY, SURE_DENSITIES, VARIANTS, Recipe
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.limits import Cancel
from lamplighter.engine.puzzle import Difficulty, Puzzle, Totals, Variant

# The hardest technique that a grade allows, and the hardest that must not be enough.
# Expert stops at the short what-if: few people can follow a long one.
TECHNIQUE_BOUNDS = {
    Difficulty.EASY: ("C5", "C5"),
    Difficulty.MEDIUM: ("C7", "C5"),
    Difficulty.HARD: ("R8", "C7"),
    Difficulty.EXPERT: ("W1", "R8"),
}
_EASY_SINGLE_SHARE = 25  # percentages of courtyards; an easy puzzle starts from its single cells
_SINGLE_SHARE = 8
_DRIFT_ATTEMPTS = 2
_LESSON_DEPTH = 4  # some techniques seldom open up more of a board than this


def find_puzzle(
    recipe: Recipe,
    key: str,
    cancel: Cancel | None = None,
    *,
    technique: str | None = None,
    most_effort: int | None = None,
) -> Puzzle | None:
    """The puzzle that a key stands for, without labels, or None if the effort runs out.

    With a technique above level 1, that is the hardest one needed, whatever the recipe's grade.
    """
    hardest, easier = (
        LADDER.index(TECHNIQUES[code]) for code in TECHNIQUE_BOUNDS[recipe.difficulty]
    )
    if technique is not None:
        hardest = LADDER.index(TECHNIQUES[technique])
        easier = hardest - 1
    allowance = Allowance(timeout=math.inf, cancel=cancel)

    def new_maker(symmetry: Symmetry, seed: int) -> PuzzleMaker:
        return PuzzleMaker(
            recipe.rows,
            recipe.columns,
            VARIANTS.index(recipe.variant),
            list(Symmetry).index(symmetry),
            hardest,
            easier,
            single_share(hardest == easier),
            seed,
            allowance,
        )

    def depth(walls: int, attempt: int) -> int:
        wanted = 0 if hardest == easier else _depth(recipe, walls, attempt)
        return wanted if technique is None else min(wanted, _LESSON_DEPTH)

    attempts = _scattered_attempts if recipe.style is None else patterned_attempts
    seed, most_effort = _random_seed(recipe, key), most_effort or _total_effort(recipe)
    effort = min(_attempt_effort(recipe), most_effort)
    try:
        for clues in attempts(recipe, seed, new_maker, depth, effort, most_effort):
            if clues:
                puzzle = _as_puzzle(recipe.columns, *clues)
                if recipe.variant is Variant.CLASSIC or _is_ambiguous(puzzle.grid, allowance):
                    return puzzle
            elif (
                cancel is not None and cancel.is_set()
            ):  # the attempt may not have reached the core
                raise Cancelled
    except Cancelled:
        raise GenerationCancelled("generating was cancelled") from None
    return None


def _scattered_attempts(
    recipe: Recipe, seed: int, new_maker: NewMaker, depth: Depth, effort: int, most_effort: int
) -> Iterator[Clues | None]:
    assert recipe.symmetry is not None
    maker, counts = new_maker(recipe.symmetry, seed), recipe.wall_counts
    for attempt, walls in enumerate(_walls_to_try(recipe)):
        if maker.effort >= most_effort:
            return
        yield maker.attempt(walls, counts[0], counts[-1], depth(walls, attempt), effort)


def _random_seed(recipe: Recipe, key: str) -> int:
    """The core's seed. The whole recipe counts, so that two grades give unrelated boards."""
    parts = [recipe.variant, recipe.size, recipe.difficulty, recipe.wall_share, recipe.symmetry]
    if recipe.style is not None:
        parts += [recipe.style, recipe.symmetric_courtyards]
    digest = hashlib.sha256(" ".join(map(str, (*parts, key))).encode()).digest()
    return int.from_bytes(digest[:8], "big")


def _attempt_effort(recipe: Recipe) -> int:
    return 20_000_000 + 8 * recipe.area**2


def _total_effort(recipe: Recipe) -> int:
    """The effort for all attempts: a few seconds' where there may be no puzzle, else ample."""
    if recipe.is_small:
        return min(1_500_000 * recipe.area, 40_000_000)
    if recipe.wall_share not in SURE_DENSITIES:
        return 6 * _attempt_effort(recipe)
    return (30 if recipe.symmetric_courtyards else 500) * _attempt_effort(recipe)


def _walls_to_try(recipe: Recipe) -> Iterator[int]:
    """Each attempt's walls: as asked, then drifting in the tolerance to where puzzles abound."""
    counts = recipe.wall_counts
    asked, easiest = (
        min(max(recipe.walls_at(density), counts[0]), counts[-1])
        for density in (recipe.wall_share, DEFAULT_DENSITY)
    )
    for attempt in range(_DRIFT_ATTEMPTS):
        yield asked + (easiest - asked) * attempt // _DRIFT_ATTEMPTS
    yield from itertools.cycle(counts if recipe.is_small else [easiest])


def _depth(recipe: Recipe, walls: int, attempt: int) -> int:
    return max(1, wanted_depth(recipe.difficulty, recipe.area - walls) * 4 // (4 + attempt))


def wanted_depth(difficulty: Difficulty, open_cells: int) -> int:
    """The cells that easier techniques must leave, so that the grade is more than a last detail."""
    if difficulty is Difficulty.EXPERT:
        return min(open_cells // 4, 3 * math.isqrt(open_cells))
    return min(open_cells // 2, 7 * math.isqrt(open_cells))


def single_share(is_easy: bool) -> int:
    """The percentage of courtyards that may be single cells."""
    return _EASY_SINGLE_SHARE if is_easy else _SINGLE_SHARE


def _as_puzzle(
    columns: int,
    cells: str,
    row_totals: Totals | None,
    column_totals: Totals | None,
    region_of: Sequence[int | None] | None,
) -> Puzzle:
    rows = [slice(start, start + columns) for start in range(0, len(cells), columns)]
    regions = None if region_of is None else [region_of[row] for row in rows]
    return Puzzle([cells[row] for row in rows], row_totals, column_totals, regions)


def _is_ambiguous(grid: Sequence[str], allowance: Allowance) -> bool:
    """Whether the walls alone allow several solutions, so that totals or courtyards are needed."""
    compiled = Puzzle(grid).compiled
    solver = Solver(compiled, compiled.cells)
    if solver.find(2, allowance) == 2:
        return True
    if not solver.is_exhausted:
        raise Cancelled
    return False
