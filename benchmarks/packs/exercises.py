"""Finds the puzzles for a campaign round."""

import itertools
from collections.abc import Iterator

from lamplighter.engine import Game, Puzzle, Variant, explain, grade
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.engine.interface.generating import Recipe, find_puzzle
from lamplighter.puzzles.packs.lessons import LESSONS

_FIRST_SIDE = {Variant.CLASSIC: 5, Variant.AKAGRAM: 6, Variant.REGIONAL: 5}
_FIRST_DENSITY = 28  # percent walls in the first round


def exercises(variant: Variant, number: int) -> Iterator[Puzzle]:
    """The puzzles of a round, counted from 1, on boards that grow."""
    *earlier, lesson = LESSONS[variant][:number]
    known = {"C1", *(code for before in earlier for code in before.techniques)}
    technique = TECHNIQUES[lesson.techniques[-1]]
    needed = technique.code if technique.level > 1 else None
    for place, side in enumerate(_sides(variant, number, technique.level)):
        recipe = Recipe(
            variant, side, side, technique.difficulty, _FIRST_DENSITY if number == 1 else None
        )
        keys = (f"round {number} {place} {tries}" for tries in itertools.count())
        candidates = (find_puzzle(recipe, key, technique=needed) for key in keys)
        yield next(
            puzzle.replace(difficulty=technique.difficulty.value)
            for puzzle in candidates
            if puzzle
            and _teaches(puzzle, known, set(lesson.techniques))
            and ((number, place) != (1, 0) or _can_come_first(puzzle))
        )


def _sides(variant: Variant, number: int, level: int) -> list[int]:
    first = _FIRST_SIDE[variant]
    if number == 1:
        return [first, first, 6, 6]
    if level == 1:
        return [first, 6, 7, 7]
    return [7, 7, 8, 9] if level < 5 else [7, 8, 9, 10]


def _teaches(puzzle: Puzzle, known: set[str], new: set[str]) -> bool:
    """Whether it needs the new techniques, and neither it nor its hints use later ones."""
    taught = known | new
    if not grade(puzzle, taught) or any(grade(puzzle, taught - {code}) for code in new):
        return False
    return new <= {step.technique for step in explain(Game(puzzle)).steps} <= taught


def _can_come_first(puzzle: Puzzle) -> bool:
    """Whether it suits the first lesson. Regional needs six courtyards, one a single square."""
    if puzzle.variant is not Variant.REGIONAL:
        return True
    sizes = [len(count.cells) for count in puzzle.counts]
    return len(sizes) == 6 and sizes.count(1) == 1
