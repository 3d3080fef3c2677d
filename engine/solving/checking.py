"""Check: whether a board is complete, can still be completed, or has a mistake."""

from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.light import Light
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.puzzle import Puzzle


class CheckStatus(StrEnum):
    """Whether a board is complete or can be; `inconclusive` if the search ran out."""

    COMPLETE = "complete"
    OK = "ok"
    MISTAKE = "mistake"
    INCONCLUSIVE = "inconclusive"


class CheckResult(NamedTuple):
    """The answer to Check.

    status         Whether the board is complete, can be completed, or has a mistake.
    text           The same in a sentence.
    is_unsolvable  With a mistake: the puzzle has no solution whatever the marks.
    """

    status: CheckStatus
    text: str
    is_unsolvable: bool = False


COMPLETE = CheckResult(CheckStatus.COMPLETE, "The board is complete.")
OK = CheckResult(CheckStatus.OK, "No mistakes so far: the board can still be completed.")


def can_be_completed(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> bool | None:
    """None when the allowance runs out first."""
    result = solve(puzzle.compiled, marks, allowance, wanted=1)
    if result.count:
        return True
    return False if result.is_exhaustive else None


def check(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> CheckResult:
    if Light(puzzle.compiled, marks).is_complete:
        return COMPLETE
    verdict = can_be_completed(puzzle, marks, allowance)
    if verdict:
        return OK
    if verdict is None:
        return CheckResult(
            CheckStatus.INCONCLUSIVE, "The search ran out of time, so Check cannot tell."
        )
    return mistake(puzzle, marks, allowance)


def mistake(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> CheckResult:
    """Check's answer for marks that cannot be completed, saying if the puzzle is to blame."""
    blank = puzzle.symbols
    is_solvable = marks != blank and can_be_completed(puzzle, blank, allowance)
    if is_solvable is False:
        text = "This puzzle has no solution at all, whatever marks are placed."
        return CheckResult(CheckStatus.MISTAKE, text, is_unsolvable=True)
    text = "There is a mistake: the board" if is_solvable else "The board"
    return CheckResult(CheckStatus.MISTAKE, f"{text} cannot be completed with these marks.")
