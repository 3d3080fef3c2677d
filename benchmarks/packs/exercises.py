"""Finds the puzzles for a campaign round."""

import itertools
from collections.abc import Iterator

from lamplighter.engine import Game, Puzzle, Variant, explain, grade
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.engine.interface.generating import Recipe, find_puzzle
from lamplighter.puzzles.packs.lessons import LESSONS

_FIRST_SIDE = {Variant.CLASSIC: 5, Variant.AKAGRAM: 6, Variant.REGIONAL: 5}
_FIRST_DENSITY = 28  # percent walls in the first round


def exercises(variant: Variant, number: int, skipped: int = 0) -> Iterator[Puzzle]:
    """The puzzles of a round, counted from 1, on boards that grow; without the first few."""
    technique = TECHNIQUES[LESSONS[variant][number - 1].techniques[-1]]
    needed = technique.code if technique.level > 1 else None
    density = _FIRST_DENSITY if number == 1 else None
    for place, side in list(enumerate(_sides(variant, number, technique.level)))[skipped:]:
        recipe = Recipe(variant, side, side, technique.difficulty, density, technique=needed)
        keys = (f"round {number} {place} {tries}" for tries in itertools.count())
        yield next(
            puzzle
            for puzzle in (find_puzzle(recipe, key) for key in keys)
            if puzzle
            and teaches(puzzle, variant, number)
            and ((number, place) != (1, 0) or _can_come_first(puzzle))
        )


def _sides(variant: Variant, number: int, level: int) -> list[int]:
    first = _FIRST_SIDE[variant]
    if number == 1:
        return [first, first, 6, 6]
    if level == 1:
        return [first, 6, 7, 7]
    return [7, 7, 8, 9] if level < 5 else [7, 8, 9, 10]


def teaches(puzzle: Puzzle, variant: Variant, number: int) -> bool:
    """Whether it needs a round's techniques, and neither it nor its hints use later ones."""
    lessons = LESSONS[variant][:number]
    new = set(lessons[-1].techniques)
    taught = {"C1", *(code for lesson in lessons for code in lesson.techniques)}
    if not grade(puzzle, taught) or any(grade(puzzle, taught - {code}) for code in new):
        return False
    return new <= {step.technique for step in explain(Game(puzzle)).steps} <= taught


def _can_come_first(puzzle: Puzzle) -> bool:
    """Whether it suits the first lesson. Regional needs six courtyards, one a single square."""
    if puzzle.variant is not Variant.REGIONAL:
        return True
    sizes = [len(count.cells) for count in puzzle.counts]
    return len(sizes) == 6 and sizes.count(1) == 1
