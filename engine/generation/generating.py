"""Makes puzzles that have one solution and the grade asked for."""

import contextlib
import dataclasses
import itertools
import operator
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar

from lamplighter.engine import words
from lamplighter.engine.errors import GenerationError
from lamplighter.engine.generation.attempts import find_puzzle
from lamplighter.engine.generation.recipes import DEFAULT_DENSITY, RELIABLE_SIDE, Recipe, Style
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.limits import Cancel
from lamplighter.engine.puzzle import Difficulty, Puzzle, Variant

_ADVICE_EFFORT = 5_000_000  # the most spent on trying one request, to offer it as advice


class _HasFingerprint(Protocol):
    @property
    def fingerprint(self) -> str: ...


_Made = TypeVar("_Made", bound=_HasFingerprint)


def generate(
    variant: Variant | str,
    rows: int,
    columns: int,
    difficulty: Difficulty | str | None = None,
    *,
    count: int = 1,
    seed: int = 0,
    density: int | None = None,
    symmetry: Symmetry | str | None = None,
    style: Style | str | None = None,
    symmetric_courtyards: bool = False,
    technique: str | None = None,
    opens_with: bool = False,
    cancel: Cancel | None = None,
) -> Iterator[Puzzle]:
    """An iterator of `count` different puzzles, each with one solution and the grade asked for.

    `variant` is classic, akagram or regional. `density` is the percentage of walls, which is met to
    within 5 points. The walls are scattered, at 20% by default, unless a `style` draws them as a
    pattern. `symmetry` applies to the walls, and with `symmetric_courtyards` to the courtyards too.
    From 7x7 up, with 10 to 40% walls, every variant, grade, symmetry and style works.

    With the code of a `technique` in place of a grade, each puzzle cannot be solved by the earlier
    techniques, and needs no later one. With `opens_with`, the earlier ones place no bulb either.

    Within a release, a seed gives the same puzzles on every platform. Raises GenerationError, which
    says what would work, if they cannot be made or `cancel` is set.
    """
    look = density, symmetry, style, symmetric_courtyards
    recipe = Recipe(variant, rows, columns, difficulty, *look, technique, opens_with)
    if operator.index(count) < 0:
        raise GenerationError("count must be 0 or more")
    seed = operator.index(seed)  # refused now, not when the first puzzle is asked for
    puzzles = (make_puzzle(recipe, seed, index, cancel) for index in itertools.count())
    return without_repeats(puzzles, count)


def make_puzzle(recipe: Recipe, seed: int, index: int = 0, cancel: Cancel | None = None) -> Puzzle:
    """One puzzle of a seed's endless series. It depends on nothing but the first three arguments.

    Raises GenerationError if none is found, and GenerationCancelled once `cancel` is set.
    """
    key = f"{operator.index(seed)}-{operator.index(index) + 1}"
    opening = "opening" * recipe.opens_with
    kind = "-".join(filter(None, (recipe.difficulty, recipe.technique, opening, recipe.style)))
    name = f"{recipe.variant}-{recipe.size}-{kind}-{key}"
    puzzle = find_puzzle(
        recipe, key, cancel, labels={"id": name, "difficulty": recipe.difficulty.value}
    )
    if puzzle is None:
        raise GenerationError(f"found no puzzle that is {recipe}; {_advice(recipe, cancel)}")
    return puzzle


def without_repeats(puzzles: Iterable[_Made], count: int) -> Iterator[_Made]:
    """The first `count` different puzzles. Raises GenerationError when new ones stop coming."""
    if count == 0:
        return
    seen: set[str] = set()
    repeats = 0
    for puzzle in puzzles:
        if puzzle.fingerprint not in seen:
            seen.add(puzzle.fingerprint)
            repeats = 0
            yield puzzle
            if len(seen) == count:
                return
        elif (repeats := repeats + 1) >= _repeats_allowed(len(seen)):
            raise GenerationError(
                f"found only {words.quantity(len(seen), 'different puzzle')} of this kind, not "
                f"{count}; a count of {len(seen)} would work, and a larger board has more"
            )


def _repeats_allowed(found: int) -> int:
    """How many repeats in a row mean that there are no more new puzzles."""
    return min(16 + 4 * found, 200)


def _advice(recipe: Recipe, cancel: Cancel | None) -> str:
    """Requests near this one that were tried and do work."""
    grades = list(Difficulty)
    easier = reversed(grades[: grades.index(recipe.difficulty)])
    larger = (
        {"rows": max(recipe.rows, side), "columns": max(recipe.columns, side)}
        for side in range(min(recipe.rows, recipe.columns) + 1, RELIABLE_SIDE + 1)
    )
    kinds: list[Iterable[dict[str, Any]]] = [
        larger,
        ({"difficulty": grade} for grade in easier),
        [{"opens_with": False}] if recipe.opens_with else [],
        [{"technique": None, "opens_with": False}] if recipe.technique else [],
        [{"density": DEFAULT_DENSITY}] if recipe.density is not None else [],
        [{"symmetry": Symmetry.HALF_TURN}] if recipe.symmetric_courtyards else [],
    ]
    found = [str(other) for kind in kinds if (other := _first_to_work(recipe, kind, cancel))]
    if found:
        return f"{' or '.join(found)} would work"
    return f"any grade would work from {RELIABLE_SIDE}x{RELIABLE_SIDE} up, at the default density"


def _first_to_work(
    recipe: Recipe, changes: Iterable[dict[str, Any]], cancel: Cancel | None
) -> Recipe | None:
    for change in changes:
        other = None
        with contextlib.suppress(GenerationError):
            other = dataclasses.replace(recipe, **change)
        if other and find_puzzle(other, "advice", cancel, most_effort=_ADVICE_EFFORT):
            return other
    return None
