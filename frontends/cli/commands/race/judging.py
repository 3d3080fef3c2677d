"""Checks an opponent's answer against our verdict and the rules."""

import json
from typing import NamedTuple

from lamplighter.engine import Cell, Game, Mark, words
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS, Claim, Question


class Reference(NamedTuple):
    """A puzzle, with our own result on it."""

    question: Question
    status: str
    has_solution: bool
    seconds: float


def objection(reference: Reference, answer: Claim) -> str | None:
    """Why the answer is not accepted, or None if nothing is known against it."""
    if answer.status not in VERDICTS:
        return None
    if reference.status in VERDICTS and answer.status != reference.status:
        return f"it says {answer.status}, we say {reference.status}"
    if answer.status == "none":
        return "it says none, we found a solution" if reference.has_solution else None
    if answer.solution and (fault := _solution_fault(reference.question, answer.solution)):
        return f"its solution is wrong: {fault}"
    return None


def _solution_fault(question: Question, solution: object) -> str | None:
    game = Game.from_dict(json.loads(question.line))
    puzzle = game.puzzle
    if not (
        isinstance(solution, list)
        and len(solution) == puzzle.rows
        and all(isinstance(row, str) and len(row) == puzzle.columns for row in solution)
    ):
        return f"it is not a list of {puzzle.rows} strings of {puzzle.columns} characters"
    bulbs = _cells_with("*", solution)
    misplaced = {
        "a bulb is on the wall": {cell for cell in bulbs if not puzzle.is_open(*cell)},
        "a bulb is on the given cross": bulbs & _cells_with("x", game.marks),
        "it lacks the given bulb": _cells_with("*", game.marks) - bulbs,
    }
    for fault, cells in misplaced.items():
        if cells:
            return f"{fault} at {words.short_place(min(cells))}"
    game.set_marks(bulbs, Mark.BULB)
    return None if game.is_complete else game.problems()[0].text.rstrip(".")


def _cells_with(symbol: str, rows: list[str]) -> set[Cell]:
    return {(r, c) for r, row in enumerate(rows) for c, found in enumerate(row) if found == symbol}
