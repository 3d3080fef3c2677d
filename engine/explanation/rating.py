"""Rates a puzzle within its grade, by the effort of its solving path."""

import math
from typing import NamedTuple, Unpack

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction.solving_path import SolvingPath, effort_of
from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation.techniques import DIFFICULTY_OF_LEVEL
from lamplighter.engine.limits import Limits
from lamplighter.engine.position import Position, as_position
from lamplighter.engine.puzzle import Cell, Difficulty, Puzzle

_MIDDLE_EFFORT = {
    Difficulty.EASY: 40,
    Difficulty.MEDIUM: 65,
    Difficulty.HARD: 210,
    Difficulty.EXPERT: 800,
}
"""The effort that rates half way up each grade."""
_WHOLE_PART = {difficulty: whole for whole, difficulty in enumerate(Difficulty, 1)}
_MOST_BOTTLENECKS = 3
_NARROW_CELLS_PER_MOVE = 4  # the fewest undecided cells for each move of a bottleneck


class Round(NamedTuple):
    """All the easiest steps that the board offers at one point of the solve, taken together.

    level      The level of its techniques, from 1 to 6.
    depth      The rounds for which its what-ifs are followed: 12 for W3, which has none,
               and 0 for other techniques.
    undecided  The cells that were neither marked nor lit before it.
    moves      The cells that it gives a bulb, or a cross and no light, in reading order.
    lit        The other cells that it decides, by lighting them.
    """

    level: int
    depth: int
    undecided: int
    moves: tuple[Cell, ...]
    lit: tuple[Cell, ...]

    @property
    def difficulty(self) -> Difficulty:
        """The grade of its level."""
        return DIFFICULTY_OF_LEVEL[self.level]

    @property
    def effort(self) -> float:
        """Its share of the work: finding a move among the undecided cells, and making them all."""
        return effort_of(self.level, self.undecided, len(self.moves))


class Rating(NamedTuple):
    """How hard a puzzle is, more finely than its grade, and the path that says so.

    value        From 1 for easy, 2 for medium, 3 for hard and 4 upwards for expert, in hundredths.
    difficulty   The grade.
    rounds       In the order of the solve. Each open cell is in the `moves` or the `lit` of just
                 one.
    bottlenecks  Indexes into `rounds`: up to three of the puzzle's own grade, which offer the
                 fewest moves for their undecided cells.
    """

    value: float
    difficulty: Difficulty
    rounds: tuple[Round, ...]
    bottlenecks: tuple[int, ...]


def rate(puzzle: Puzzle | Position, **limits: Unpack[Limits]) -> Rating | None:
    """A puzzle's rating, or None if it has no grade or the limits are reached.

    It is exactly the same whichever way the board is turned or mirrored. A game's marks play
    no part; `explain` rates what they leave to do.

    Each round takes all the steps of the easiest level that the board offers; of what-ifs, all that
    break a rule soonest; and at level 4, those after C10 only if there are no others.

    With m moves among u undecided cells, its effort is
    w * (log2(u / m) + sqrt(m)). The first term is for finding a move. The second is for making
    them, and grows slowly because one move often gives the others away. The weight w is 1 at
    level 1, and triples with each level.

    Let r be the total effort over that of a typical generated 10x10 of the grade: 40, 65, 210 or
    800. The rating is 1, 2 or 3 plus r**2 / (1 + r**2), or for expert 4 + log2(1 + r**2) / 2,
    rounded down to hundredths.
    """
    puzzle = as_position(puzzle, "rate").puzzle
    path = SolvingPath(puzzle.compiled, puzzle.symbols, Allowance(**limits))
    if not path.is_solved:
        return None
    (level, effort), rounds = path.effort(), tuple(map(Round._make, path.rounds()))
    difficulty = DIFFICULTY_OF_LEVEL[level]
    return Rating(_value(level, effort), difficulty, rounds, _bottlenecks(rounds, difficulty))


def rating_value(puzzle: Puzzle, **limits: Unpack[Limits]) -> float | None:
    """The value of a puzzle's rating, without the cost of listing its rounds."""
    return rating_from(puzzle, puzzle.symbols, Allowance(**limits))


def rating_from(
    puzzle: Puzzle, marks: bytes, allowance: Allowance, guide: Walkthrough | None = None
) -> float | None:
    """The value of the rating of what these marks leave to do; sooner with their walkthrough."""
    path = SolvingPath(puzzle.compiled, marks, allowance, guide)
    return _value(*path.effort()) if path.is_solved else None


def _value(level: int, effort: float) -> float:
    difficulty = DIFFICULTY_OF_LEVEL[level]
    ratio = (effort / _MIDDLE_EFFORT[difficulty]) ** 2
    whole = _WHOLE_PART[difficulty]
    rise = math.log2(1 + ratio) / 2 if difficulty is Difficulty.EXPERT else ratio / (1 + ratio)
    return (100 * whole + math.floor(100 * rise)) / 100


def _bottlenecks(rounds: tuple[Round, ...], difficulty: Difficulty) -> tuple[int, ...]:
    narrow = sorted(
        (-each.undecided / len(each.moves), index)
        for index, each in enumerate(rounds)
        if each.difficulty is difficulty
        and each.undecided >= _NARROW_CELLS_PER_MOVE * len(each.moves)
    )
    return tuple(sorted([index for _, index in narrow[:_MOST_BOTTLENECKS]]))
