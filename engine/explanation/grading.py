"""Grades a puzzle by the hardest technique that it needs."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, Unpack

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction.grader import hardest_needed
from lamplighter.engine.explanation.techniques import (
    EVERY_TECHNIQUE,
    LADDER,
    TECHNIQUES,
    technique_mask,
)
from lamplighter.engine.limits import Limits
from lamplighter.engine.position import Position, as_position
from lamplighter.engine.puzzle import Difficulty, Puzzle


class Grade(NamedTuple):
    """How hard a puzzle is, by the hardest technique that it needs.

    difficulty  The grade.
    level       The level of the hardest technique needed, from 1 to 6.
    technique   The code of the hardest technique needed. None at level 1, whose steps count as
                equals.
    """

    difficulty: Difficulty
    level: int
    technique: str | None


def grade(
    puzzle: Puzzle | Position, techniques: Iterable[str] = TECHNIQUES, **limits: Unpack[Limits]
) -> Grade | None:
    """A puzzle's grade, or None if the techniques with these codes do not solve it in the limits.

    Light (C1) is always cast. A puzzle that has a grade has exactly one solution. A game's marks
    play no part; `explain` grades what they leave to do.
    """
    puzzle = as_position(puzzle, "grade").puzzle
    allowed = EVERY_TECHNIQUE if techniques is TECHNIQUES else technique_mask(techniques)
    hardest = hardest_needed(puzzle.compiled, allowed, Allowance(**limits))
    return None if hardest is None else grade_of(hardest)


@cache
def grade_of(rung: int) -> Grade:
    """The grade of a puzzle whose hardest technique has this place on the ladder."""
    technique = LADDER[rung]
    code = technique.code if technique.level > 1 else None
    return Grade(technique.difficulty, technique.level, code)
