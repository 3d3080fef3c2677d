"""The rule for a reading that may be wrong: the engine confirms it, or it is refused.

A guess is confirmed if it has exactly one solution and none of its rivals has. Marks play no part,
since a player's mistake does not make the puzzle another one.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from lamplighter.engine import Game, PuzzleError
from lamplighter.puzzles.base import ExtraRulesError, ReadError, ReadOptions

_BUDGET = 5_000_000  # steps of work, so that a file reads alike on every machine
_MOST_LISTED = 4


class Guess(NamedTuple):
    """One way to read a text."""

    meaning: str
    """A clause that can follow "if", such as "x is a wall"."""
    remedy: ReadOptions | str
    """The options under which this is the only reading; or else what to change in the text."""
    read: Callable[[], list[Game]]


def confirmed(doubt: str, *guesses: Guess, offset: int = 0) -> list[Game]:
    """The puzzles of the guess that is confirmed. If none is, a ReadError lays out the choices."""
    tried = [(games, _status(games)) for games in (_games_of(g.read) for g in guesses)]
    left = [(games, status) for games, status in tried if status != "not unique"]
    if [status for _, status in left] == ["unique"]:
        return left[0][0]
    raise refusal(doubt, *guesses, offset=offset)


def is_unique(read: Callable[[], list[Game]]) -> bool:
    """Whether each puzzle of a reading has one solution, which makes even an odd one a rival."""
    return _status(_games_of(read)) == "unique"


def refusal(doubt: str, *guesses: Guess, offset: int = 0) -> ReadError:
    advice = {f"if {meaning}, {_advice(how)}": 0 for meaning, how, _ in guesses[:_MOST_LISTED]}
    error = ReadError(f"{doubt}: {'; '.join(advice)}", offset)
    error.choices = tuple((g.meaning, g.remedy) for g in guesses if not isinstance(g.remedy, str))
    return error


def check_no_extra_rules(declared: str, options: ReadOptions) -> None:
    """Refuse a puzzle that has `declared` other rules, unless its bare board was asked for."""
    if declared and not options.ignore_extra_rules:
        raise ExtraRulesError(
            f"this puzzle may have rules that Lamplighter lacks: {declared}; "
            "to read its bare board, use --ignore-extra-rules"
        )


def _games_of(read: Callable[[], list[Game]]) -> list[Game]:
    try:
        return read()
    except PuzzleError:
        return []


def _status(games: list[Game]) -> str:
    statuses = {str(Game(game.puzzle).solve(budget=_BUDGET).status) for game in games}
    if not games or statuses & {"none", "multiple"}:
        return "not unique"
    return "unknown" if "unknown" in statuses else "unique"


def _advice(remedy: ReadOptions | str) -> str:
    if isinstance(remedy, str):
        return remedy
    flags = (
        remedy.format and f"--from {remedy.format}",
        remedy.symbols and f"--symbols {json.dumps(remedy.symbols)}",
        "--ignore-extra-rules" * remedy.ignore_extra_rules,
    )
    return f"use {' '.join(filter(None, flags))}"
