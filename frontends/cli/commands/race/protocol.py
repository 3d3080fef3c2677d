"""What an opponent is sent, and how its answers are read and checked."""

import json
from typing import NamedTuple

from lamplighter.engine import Game, verify, words

VERDICTS = ("unique", "multiple", "none")
STATUSES = (*VERDICTS, "unknown", "error")


class Question(NamedTuple):
    """A puzzle for the opponents, with our own result on it."""

    id: str
    record: str
    """The line of JSON that is sent."""
    status: str
    has_solution: bool = True
    seconds: float = 0.0


class Claim(NamedTuple):
    """What an opponent says of one puzzle."""

    status: str
    solution: object = None
    error: str = ""


def read_claim(line: str) -> Claim | None:
    """The answer on a line of output, or None if the line is something else, such as a log."""
    if (word := line.strip().strip('"').lower()) in STATUSES:
        return Claim(word)
    try:
        fields = json.loads(line)
        status = str(fields["status"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    if status.lower() in STATUSES:
        return Claim(status.lower(), fields.get("solution"), str(fields.get("error") or ""))
    return Claim("error", error=f'status "{status}"') if "id" in fields else None


def objection(question: Question, claim: Claim) -> str | None:
    """Why a verdict is not accepted, or None if nothing is known against it."""
    if question.status in VERDICTS and claim.status != question.status:
        return f"it says {claim.status}, we say {question.status}"
    if claim.status == "none":
        return "it says none, we found a solution" if question.has_solution else None
    if claim.solution and (fault := _fault_in(claim.solution, question)):
        return f"its solution is wrong: {fault}"
    return None


def _fault_in(solution: object, question: Question) -> str | None:
    game = Game.from_dict(json.loads(question.record))
    if not (isinstance(solution, list) and all(isinstance(row, str) for row in solution)):
        return "it is not a list of strings"
    if problems := verify(game, solution):
        return problems[0].text.rstrip(".")
    for row, (given, answered) in enumerate(zip(game.marks, solution, strict=True)):
        for column, (mark, symbol) in enumerate(
            zip(given, "".join(answered.split()), strict=False)
        ):
            if mark in "*x" and (mark == "*") != (symbol == "*"):
                return f"it does not keep the mark at {words.short_place((row, column))}"
    return None
