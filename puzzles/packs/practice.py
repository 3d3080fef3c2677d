"""Positions in which a chosen technique is the easiest step: to practise on, and to show."""

import random
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from lamplighter.engine import Cancel, Difficulty, Game, Mark, Puzzle, Step, Variant, explain
from lamplighter.engine.interface.coaching import candidates, easiest_uses
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.engine.interface.generating import Recipe, find_puzzle
from lamplighter.puzzles.packs.lessons import LESSONS

_SIDES = 7, 8
_EXAMPLE_SIDE, _EASY_EXAMPLE_SIDE = 7, 5
_FEWEST_CANDIDATES = 10
_CANDIDATES_PER_ANSWER = 3  # at least, so that a blind guess mostly misses
_VARIED_COUNTS = "C12", "T6", "C13", "C14", "C15"  # whose demands and supplies may be of any kind
_COUNTS_TO_COMPARE = 8
_NEEDS_NUMBERS_AND_COURTYARDS = "R6"
# A Regional puzzle that turns on one of these is slow to find, but hard ones use them on the way.
_MET_IN_PASSING = "C4", "R1", "C5", "C7", "R6"
_NUMBERED_SHARE = 0.3  # of the walls, in a Regional puzzle that is given numbers


class Drill(NamedTuple):
    """A position, and what its easiest technique makes of it."""

    puzzle: Puzzle
    marks: list[str]
    answers: Mapping[tuple[int, int, Mark], Step]
    """Every mark that the technique yields, with a step that yields it."""

    def is_true(self, row: int, column: int, mark: Mark) -> bool:
        """Whether the board can be completed with this mark, by whatever reasoning."""
        game = Game(self.puzzle, self.marks)
        game.set_mark(row, column, mark)
        return game.solve().solution is not None


def drill(
    variant: Variant, code: str, seed: int, cancel: Cancel | None = None, *, is_plain: bool = False
) -> Drill:
    """A position part-way through a new puzzle. The technique must be one of the variant's.

    With `is_plain`, a count's position is the plainest of several.
    """
    chance = random.Random(f"{code} {seed}")
    is_in_passing = variant is Variant.REGIONAL and code in _MET_IN_PASSING
    recipes = [_recipe(variant, side, code, is_in_passing) for side in _SIDES]
    puzzles = _puzzles(recipes, chance, cancel)
    if code == _NEEDS_NUMBERS_AND_COURTYARDS:
        puzzles = (_with_numbers(puzzle, chance) for puzzle in puzzles)
    drills = (
        Drill(puzzle, game.marks, answers)
        for puzzle in puzzles
        for game, _ in sorted(steps_using(puzzle, code), key=lambda _: chance.random())
        if (room := len(candidates(game))) >= _FEWEST_CANDIDATES
        if len(answers := easiest_uses(game)) * _CANDIDATES_PER_ANSWER <= room
    )
    if is_plain and code in _VARIED_COUNTS:
        several = islice(drills, _COUNTS_TO_COMPARE)
        return min(several, key=lambda each: min(map(_intricacy, each.answers.values())))
    return next(drills)


def _intricacy(step: Step) -> tuple[int, int]:
    """How far a count is from one of clues against beams alone, and its number of demands."""
    demands, supplies = step.reasoning.demands, step.reasoning.supplies
    others = sum(not fact.rule for fact in demands) + sum(bool(fact.rule) for fact in supplies)
    return others, len(demands)


def example(variant: Variant, code: str, cancel: Cancel | None = None) -> tuple[Game, Step]:
    """A small board and a step to teach with. Its marks come from this round and earlier ones."""
    taught = {"C1"}
    for lesson in LESSONS[variant]:
        if code not in taught:
            taught.update(lesson.techniques)
    side = _EASY_EXAMPLE_SIDE if TECHNIQUES[code].level == 1 else _EXAMPLE_SIDE
    puzzles = _puzzles([_recipe(variant, side, code)], random.Random(code), cancel)
    return next(use for puzzle in puzzles for use in steps_using(puzzle, code, taught))


def _recipe(variant: Variant, side: int, code: str, is_in_passing: bool = False) -> Recipe:
    """With a technique above level 1, that is the hardest that its puzzles need."""
    if is_in_passing or TECHNIQUES[code].level == 1:
        return Recipe(variant, side, side, Difficulty.HARD if is_in_passing else Difficulty.EASY)
    return Recipe(variant, side, side, None, technique=code)


def _puzzles(
    recipes: Sequence[Recipe], chance: random.Random, cancel: Cancel | None
) -> Iterator[Puzzle]:
    while True:
        recipe, key = chance.choice(recipes), f"practice {chance.random()}"
        if puzzle := find_puzzle(recipe, key, cancel):
            yield puzzle


def _with_numbers(puzzle: Puzzle, chance: random.Random) -> Puzzle:
    """The puzzle with the solution's numbers on some of its walls."""
    solution = Game(puzzle).solve().solution
    assert solution is not None
    bulbs = [(r, c) for r, row in enumerate(solution) for c, at in enumerate(row) if at == "*"]
    grid = [
        "".join(
            str(sum(abs(r - row) + abs(c - column) == 1 for r, c in bulbs))
            if symbol == "#" and chance.random() < _NUMBERED_SHARE
            else symbol
            for column, symbol in enumerate(line)
        )
        for row, line in enumerate(puzzle.grid)
    ]
    return Puzzle(grid, regions=puzzle.regions)


def steps_using(
    puzzle: Puzzle, code: str, known: Container[str] = TECHNIQUES
) -> Iterator[tuple[Game, Step]]:
    """Each step of a technique with the board before it, as far as the known ones go."""
    game = Game(puzzle)
    for step in takewhile(lambda step: step.technique in known, explain(game).steps):
        if step.technique == code:
            yield Game(puzzle, game.marks), step
        if step.technique != "C1":  # lit cells are left uncrossed
            for placement in step.marks:
                game.set_mark(*placement)
