"""A puzzle made ready for a page: proved, described, and written as data."""

import base64
import json
import re
import unicodedata
import zlib
from functools import cache
from typing import NamedTuple, Unpack

from lamplighter.engine import Game, Puzzle, PuzzleError, SolveStatus, Variant, grade
from lamplighter.engine.interface.basics import Limits
from lamplighter.engine.interface.coaching import prepared_steps
from lamplighter.frontends.printing.rules import rules_of
from lamplighter.frontends.web.board_data import Data, board_data
from lamplighter.frontends.web.help_data import help_data
from lamplighter.puzzles.packs import campaign, catalogue

_LONGEST_TEXT = 300
_VERDICTS = {
    SolveStatus.MULTIPLE: "it has more than one solution",
    SolveStatus.NONE: "it has no solution",
    SolveStatus.UNKNOWN: "it was not proved to have one solution in the time allowed",
}


class NotUniqueError(PuzzleError):
    """A puzzle is proved to have no solution, or several."""


class PageEntry(NamedTuple):
    listing: Data
    """What the contents show."""
    board: Data
    help: str
    """Its solution and steps, as JSON that is deflated and in base 64. Empty in a contest."""


def page_entry(puzzle: Puzzle, name: str, *, has_help: bool, **limits: Unpack[Limits]) -> PageEntry:
    """If the puzzle is not proved unique, raises PuzzleError, which calls it by `name`."""
    verdict = Game(puzzle).solve(**limits)
    if verdict.status is not SolveStatus.UNIQUE or verdict.solution is None:
        error = PuzzleError if verdict.status is SolveStatus.UNKNOWN else NotUniqueError
        raise error(f"{name} cannot be published: {_VERDICTS[verdict.status]}")
    packed, difficulty = "", puzzle.difficulty
    if has_help:
        steps = prepared_steps(puzzle, verdict.solution, **limits)
        text = json.dumps(help_data(puzzle, verdict.solution, steps), separators=(",", ":"))
        packed = base64.b64encode(zlib.compress(text.encode())).decode()
    if not difficulty and (graded := grade(puzzle, **limits)):
        difficulty = graded.difficulty
    variant, label = puzzle.variant.title(), one_line(difficulty)
    author = one_line(puzzle.author)
    facts = variant, f"{puzzle.rows} × {puzzle.columns}", label[:1].upper() + label[1:]
    lesson = _round_of(puzzle)
    listing = {
        "fingerprint": puzzle.fingerprint,
        "title": one_line(puzzle.title),
        "facts": " · ".join(filter(None, (*facts, author and f"by {author}"))),
        "variant": variant,
        "section": f"{variant}: {lesson.title}" if lesson else "",
        "lesson": lesson.lesson if lesson and has_help else "",
        "rules": _rules(puzzle),
        "grid": puzzle.grid if has_help else (),
    }
    return PageEntry(listing, board_data(puzzle), packed)


def one_line(text: str | None) -> str:
    """Someone's text without line ends, control characters, or any that turn the text after it."""
    text = re.sub("[\u202a-\u202e\u2066-\u2069]", "", " ".join((text or "").split()))
    text = "".join(each for each in text if unicodedata.category(each) not in ("Cc", "Cs"))
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _rules(puzzle: Puzzle) -> str:
    """What the variant adds to the classic rules comes first, since a phone may show no more."""
    rules, classic = rules_of([puzzle]), len(rules_of([Puzzle(puzzle.grid)]))
    return " ".join(rules[classic:] + rules[:classic])


def _round_of(puzzle: Puzzle) -> campaign.Round | None:
    is_named = (puzzle.id or "").startswith(catalogue.pack_name(puzzle.variant, catalogue.CAMPAIGN))
    is_possible = is_named and puzzle.variant is not Variant.MIXED
    return _rounds(puzzle.variant).get(puzzle.fingerprint) if is_possible else None


@cache
def _rounds(variant: Variant) -> dict[str, campaign.Round]:
    return {p.fingerprint: each for each in campaign.rounds(variant) for p in each.puzzles}
