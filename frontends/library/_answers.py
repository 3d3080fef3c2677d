"""`verify` and `score`: what `lamplighter verify` says of a record's `answer`."""

from typing import Unpack

from lamplighter._files import Writable, as_game
from lamplighter.engine import Problem
from lamplighter.engine.interface.answers import Limits
from lamplighter.puzzles.answers.judging import read_answer


def verify(puzzle: Writable, answer: object) -> list[Problem]:
    """Why an answer does not solve a puzzle. The list is empty if it does.

    The answer is a grid or a list of places, alone or at the end of free text. If none is found,
    the one problem is `unreadable`. Any solution is right, and a game's own marks play no part.
    """
    return read_answer(as_game(puzzle, "verify").puzzle, answer).problems


def score(puzzle: Writable, answer: object, **limits: Unpack[Limits]) -> float:
    """Credit for an answer as `verify` reads it, from 0 to 1, which is 1 only if it is right.

    It is the share of the open cells that its right bulbs light, times (right - wrong) / (right +
    wrong) if that is positive. In reading order, a bulb is right if a solution has it and the right
    ones before it. Any other is wrong, as is one that the limits leave open, and a changed cell.
    """
    return read_answer(as_game(puzzle, "score").puzzle, answer).score(**limits)
