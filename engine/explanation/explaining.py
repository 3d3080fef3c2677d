"""Solves as a person would, without guessing, and says why each mark is right."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Unpack

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.explanation.grading import grade_of
from lamplighter.engine.explanation.rating import rating_from
from lamplighter.engine.explanation.steps import Deductions, Step, Steps
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.limits import Limits
from lamplighter.engine.position import Position, as_position
from lamplighter.engine.puzzle import Difficulty, Puzzle
from lamplighter.engine.solving.checking import mistake
from lamplighter.engine.solving.solutions import SolveStatus


class ExplainStatus(StrEnum):
    """How an explanation ended; `stuck` if no technique applies, `inconclusive` if time ran out."""

    SOLVED = "solved"
    STUCK = "stuck"
    MISTAKE = "mistake"
    INCONCLUSIVE = "inconclusive"


class Explanation(NamedTuple):
    """A solution in steps, as far as the techniques go.

    status      Whether it reached the end, and if not, why.
    difficulty  The grade of what was left to do. None unless solved.
    steps       The steps found. There are none after a mistake, from which anything would follow.
    text        How it ended.
    technique   When solved: the hardest technique needed, if that is above level 1.
    rating      When solved: the rating of what was left to do, unless the limits cut that short.
    """

    status: ExplainStatus
    difficulty: Difficulty | None
    steps: Sequence[Step]
    text: str
    technique: str | None = None
    rating: float | None = None

    def _repr_svg_(self) -> str | None:
        """The board after the last step, as a notebook shows it. None after a mistake."""
        from lamplighter.engine.core.drawing.figure import figure_svg

        if not isinstance(self.steps, Steps):
            return None
        return figure_svg(self.steps.deductions.puzzle.compiled, self.steps.last_marks(), self.text)


def explain(
    game: Position | Puzzle, *, lit_steps: bool = True, **limits: Unpack[Limits]
) -> Explanation:
    """Solve from the present marks as a person would, always by the easiest step.

    With `lit_steps=False`, it leaves out the steps that only cross lit cells (C1).
    The game is not changed. `limits` are the `timeout`, `budget` and `cancel` of `Game`.
    """
    game = as_position(game, "explain")
    puzzle, marks, allowance = game.puzzle, game.symbols, Allowance(**limits)
    deductions = Deductions(puzzle, marks, allowance)
    steps = deductions.steps(lit_steps)
    if deductions.core.is_solved:
        return _solved(steps, rating_from(puzzle, marks, allowance, deductions.core))
    if deductions.core.is_broken:
        return _mistaken(puzzle, marks, allowance)
    if not deductions.core.is_stuck:
        return _unfinished(ExplainStatus.INCONCLUSIVE, steps, "Out of time {after}.")

    # Only a search can tell a board that is too hard from one with a mistake.
    result = solve(puzzle.compiled, marks, allowance)
    if result.status is SolveStatus.NONE:
        return _mistaken(puzzle, marks, allowance)
    if result.count == 0:
        text = "No technique applies {after}, and the search for a mistake ran out of time."
        return _unfinished(ExplainStatus.INCONCLUSIVE, steps, text)
    return _unfinished(ExplainStatus.STUCK, steps, _STUCK[result.status])


_STUCK = {
    SolveStatus.MULTIPLE: "Stuck {after}: the board can be completed in more than one way.",
    SolveStatus.UNIQUE: "Stuck {after}: there is one solution, but no technique leads on to it.",
    SolveStatus.UNKNOWN: "Stuck {after}: the board can be completed, but no technique applies.",
}


def _solved(steps: Steps, rating: float | None) -> Explanation:
    difficulty, _, code = grade_of(steps.deductions.core.hardest)
    text = f"Solved in {words.quantity(len(steps), 'step')}: {difficulty}"
    if not steps:
        text = "The board is already complete"
    elif code is not None:
        text += f", because it needs {TECHNIQUES[code].name} ({code})"
    return Explanation(ExplainStatus.SOLVED, difficulty, steps, f"{text}.", code, rating)


def _mistaken(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> Explanation:
    return Explanation(ExplainStatus.MISTAKE, None, (), mistake(puzzle, marks, allowance).text)


def _unfinished(status: ExplainStatus, steps: Steps, text: str) -> Explanation:
    after = f"after {words.quantity(len(steps), 'step')}" if steps else "at the start"
    return Explanation(status, None, steps, text.format(after=after))
