"""Finds the mark that Hint places."""

from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.search.forced import forced_marks
from lamplighter.engine.explanation.steps import Deductions, Step
from lamplighter.engine.marks import MARK_OF, Mark
from lamplighter.engine.play.lighting import Lighting
from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.engine.solving.checking import OK, CheckStatus, check


class HintStatus(StrEnum):
    """Whether Hint placed a mark; `none` if nothing is forced, `wait` if it is too soon."""

    HINT = "hint"
    NONE = "none"
    MISTAKE = "mistake"
    INCONCLUSIVE = "inconclusive"
    WAIT = "wait"


class HintResult(NamedTuple):
    """The answer to Hint. Only the status `hint` has more than a text.

    status     Whether a mark was placed, and if not, why.
    text       What was placed and where, without the reason; or why nothing was.
    row        Where it was placed, from 0.
    column     Likewise.
    mark       A bulb or a cross.
    technique  The code of the deduction, such as C2, or "search".
    reason     The answer to "Why?".
    cells      The cells that the reason rests on, to highlight.
    """

    status: HintStatus
    text: str
    row: int | None = None
    column: int | None = None
    mark: Mark | None = None
    technique: str | None = None
    reason: str | None = None
    cells: tuple[Cell, ...] = ()


_MARK = itemgetter(2)  # "bulb" sorts before "cross"
_OUT_OF_TIME = HintResult(HintStatus.INCONCLUSIVE, "The search ran out of time before a hint.")
_STATUS_AFTER_CHECK = {
    CheckStatus.COMPLETE: HintStatus.NONE,
    CheckStatus.MISTAKE: HintStatus.MISTAKE,
}


def find_hint(puzzle: Puzzle, marks: bytes, allowance: Allowance, tells_why: bool) -> HintResult:
    step = find_deduction(puzzle, marks, allowance)
    if isinstance(step, HintResult):
        return step
    # A bulb tells the player more than a cross does.
    row, column, mark = min(step.marks, key=_MARK)
    why = (step.text, step.cells) if tells_why else (None, ())
    return _placing(puzzle, (row, column), mark, step.technique, *why)


def find_deduction(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> Step | HintResult:
    """The easiest step beyond C1; or else a mark found by search, or why there is none."""
    if (checked := check(puzzle, marks, allowance)) is not OK:
        status = _STATUS_AFTER_CHECK.get(checked.status)
        return HintResult(status, checked.text) if status else _OUT_OF_TIME
    deductions = Deductions(puzzle, marks, allowance, is_first_enough=True)
    if step := next((step for step in deductions.steps() if step.technique != "C1"), None):
        return step
    return _searched_hint(puzzle, marks, allowance) if deductions.core.is_stuck else _OUT_OF_TIME


def _searched_hint(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> HintResult:
    flags = Lighting(puzzle, marks).flags
    candidates = [
        cell for cell, symbol in enumerate(marks) if symbol == ord(".") and not flags[cell]
    ]
    forced = forced_marks(puzzle.compiled, marks, candidates, 1, allowance)
    if forced is None:
        return _OUT_OF_TIME
    if not forced:
        return HintResult(
            HintStatus.NONE, "Nothing is forced: the board can be completed in more than one way."
        )
    index, symbol = forced[0]
    cell, mark = divmod(index, puzzle.columns), MARK_OF[symbol]
    bulb = words.bulb_word(puzzle)
    reason = (
        f"No short argument settles it, but a full search shows that the board cannot be completed "
        f"{'without' if mark is Mark.BULB else 'with'} a {bulb} at {words.short_place(cell)}."
    )
    return _placing(puzzle, cell, mark, "search", reason, (cell,))


def _placing(
    puzzle: Puzzle,
    cell: Cell,
    mark: Mark,
    technique: str,
    reason: str | None,
    cells: tuple[Cell, ...],
) -> HintResult:
    text = f"A {words.mark_word(puzzle, mark)} goes at {words.place(cell)}."
    return HintResult(HintStatus.HINT, text, *cell, mark, technique, reason, cells)
