"""Makes attempts at a recipe until one succeeds, each a little less demanding than the last."""

import hashlib
import itertools
import math
from collections.abc import Iterator, Sequence

from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.core.generation.maker import PuzzleMaker
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.errors import GenerationCancelled
from lamplighter.engine.generation.aims import bounds_of, last_to_thin_by
from lamplighter.engine.generation.patterned_attempts import (
    Depth,
    NewMaker,
    Record,
    patterned_attempts,
)
from lamplighter.engine.generation.recipes import (
    DEFAULT_DENSITY,
    RELIABLE_DENSITIES,
    VARIANTS,
    Recipe,
)
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.limits import Cancel
from lamplighter.engine.puzzle import Difficulty, Puzzle, Variant

_EASY_SINGLE_SHARE = 25  # percentages of courtyards; an easy puzzle starts from its single cells
_SINGLE_SHARE = 8
_DRIFT_ATTEMPTS = 2
# These are found sooner as openings, since each early bulb shows the search what to mend.
_BEST_FIRST = {(Variant.REGIONAL, code) for code in ("C12", "R9", "W2")}
_TECHNIQUE_ATTEMPTS = 100  # at their full effort
LESSON_DEPTH = 4  # for a named technique, some of which seldom decide more cells than this


def find_puzzle(
    recipe: Recipe,
    key: str,
    cancel: Cancel | None = None,
    *,
    most_effort: int | None = None,
    labels: Record | None = None,
) -> Puzzle | None:
    """A puzzle with these labels, or None if the effort runs out. `key` seeds the search."""
    hardest, easier = bounds_of(recipe.difficulty, recipe.technique)
    allowance = Allowance(timeout=math.inf, cancel=cancel)

    def new_maker(symmetry: Symmetry, seed: int) -> PuzzleMaker:
        maker = PuzzleMaker(
            recipe.rows,
            recipe.columns,
            VARIANTS.index(recipe.variant),
            list(Symmetry).index(symmetry),
            hardest,
            easier,
            single_share(recipe.difficulty is Difficulty.EASY),
            seed,
            allowance,
        )
        maker.opens_hard = recipe.opens_with or (recipe.variant, recipe.technique) in _BEST_FIRST
        maker.last = last_to_thin_by(recipe.difficulty, recipe.technique, recipe.area)
        maker.patience //= _haste(recipe)
        return maker

    def depth(walls: int, attempt: int) -> int:
        wanted = 0 if hardest == easier else _depth(recipe, walls, attempt)
        return wanted if recipe.technique is None else min(wanted, LESSON_DEPTH)

    seed, most_effort = _random_seed(recipe, key), most_effort or _total_effort(recipe)
    effort = min(_attempt_effort(recipe), most_effort)
    plan = recipe, seed, new_maker, depth, effort, most_effort
    records = patterned_attempts(*plan, allowance) if recipe.style else _scattered_attempts(*plan)
    try:
        for record in records:
            if record:
                puzzle = Puzzle.from_dict(record | (labels or {}))
                if recipe.variant is Variant.CLASSIC or _is_ambiguous(puzzle.grid, allowance):
                    return puzzle
            elif allowance.is_spent:  # the attempt may have failed before the core checked
                raise LimitReached
    except LimitReached:
        raise GenerationCancelled("generating was cancelled") from None
    return None


def _scattered_attempts(
    recipe: Recipe, seed: int, new_maker: NewMaker, depth: Depth, effort: int, most_effort: int
) -> Iterator[Record | None]:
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
    if recipe.technique is not None:
        parts += [recipe.technique, recipe.opens_with]
    digest = hashlib.sha256(" ".join(map(str, (*parts, key))).encode()).digest()
    return int.from_bytes(digest[:8], "big")


def _attempt_effort(recipe: Recipe) -> int:
    return 20_000_000 + 8 * recipe.area**2


def _total_effort(recipe: Recipe) -> int:
    """The effort for all attempts. It is a few seconds' worth where there may be no puzzle."""
    if recipe.is_small:
        return min(1_500_000 * recipe.area, 40_000_000)
    if recipe.technique is not None:
        return _TECHNIQUE_ATTEMPTS * _attempt_effort(recipe)
    if recipe.wall_share not in RELIABLE_DENSITIES:
        return 6 * _attempt_effort(recipe)
    return (30 if recipe.symmetric_courtyards else 500) * _attempt_effort(recipe)


def _walls_to_try(recipe: Recipe) -> Iterator[int]:
    """Each attempt's number of walls: first as asked, then as near the default as allowed."""
    counts = recipe.wall_counts
    asked, easiest = (
        min(max(recipe.walls_at(density), counts[0]), counts[-1])
        for density in (recipe.wall_share, DEFAULT_DENSITY)
    )
    for attempt in range(_DRIFT_ATTEMPTS):
        yield asked + (easiest - asked) * attempt // _DRIFT_ATTEMPTS
    yield from itertools.cycle(counts if recipe.is_small else [easiest])


def _haste(recipe: Recipe) -> int:
    """How much sooner an attempt is given up. Numbers for a grade come soon or not at all."""
    return 1 if recipe.variant is Variant.REGIONAL or recipe.technique else 3


def _depth(recipe: Recipe, walls: int, attempt: int) -> int:
    attempt //= _haste(recipe)
    return max(1, wanted_depth(recipe.difficulty, recipe.area - walls) * 4 // (4 + attempt))


def wanted_depth(difficulty: Difficulty, open_cells: int) -> int:
    """The cells that easier techniques must leave, so that the grade is felt in the solve."""
    if difficulty is Difficulty.EXPERT:
        return min(open_cells // 4, 3 * math.isqrt(open_cells))
    return min(open_cells // 2, 7 * math.isqrt(open_cells))


def single_share(is_easy: bool) -> int:
    """The percentage of courtyards that may be single cells."""
    return _EASY_SINGLE_SHARE if is_easy else _SINGLE_SHARE


def _is_ambiguous(grid: Sequence[str], allowance: Allowance) -> bool:
    """Whether the walls alone allow several solutions, so that totals or courtyards are needed."""
    compiled = Puzzle(grid).compiled
    result = solve(compiled, compiled.cells, allowance)
    if result.count < 2 and not result.is_exhaustive:
        raise LimitReached
    return result.count == 2
