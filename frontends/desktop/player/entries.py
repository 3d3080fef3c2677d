"""Puzzles as the entries of a collection: graded, rated, and ready to list without parsing."""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache

from lamplighter.engine import Cancel, Game, Puzzle, PuzzleError, words
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.desktop.player import schema, wording
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.player.versions import decoded, encoded

SECONDS_IN_WINDOW, SECONDS_IN_BACKGROUND = 0.25, 10
"""The longest that grading one puzzle may take."""
_LONGEST_TITLE = 200
_GRADED_BY = "graded_by"  # the last key of a stored record


def graded(
    puzzle: Puzzle, seconds: float = SECONDS_IN_WINDOW, cancel: Cancel | None = None
) -> tuple[Puzzle, float]:
    """The puzzle labelled with our grade, and its rating, which is 0 if it has no grade.

    Another program's "hard" is not ours, and times are compared by grade.
    """
    from lamplighter.engine import rate  # not needed for the first frame

    if rating := rate(puzzle, timeout=seconds, cancel=cancel):
        return _labelled(puzzle, rating.difficulty.value), rating.value
    return _labelled(puzzle, ""), 0.0


def _labelled(puzzle: Puzzle, grade: str) -> Puzzle:
    return puzzle if wording.grade_of(puzzle) == grade else puzzle.replace(difficulty=grade or None)


def graded_entry(
    game: Game, seconds: float = SECONDS_IN_WINDOW, cancel: Cancel | None = None
) -> Entry:
    puzzle, rating = graded(game.puzzle, seconds, cancel)
    text = encoded(game.to_dict() | {_GRADED_BY: _grader()})
    return _entry(puzzle, text)._replace(rating=rating)


@cache
def _grader() -> str:
    """Names the way in which puzzles are graded: by this release, with these techniques."""
    from importlib.metadata import version  # slow to import

    return f"{version('lamplighter')}-{zlib.crc32(repr(TECHNIQUES).encode()):08x}"


def outdated(entries: Iterable[Entry]) -> list[Entry]:
    """The stored entries that were graded in another way, here or on another computer."""
    return [e for e in entries if e.fingerprint and not e.text.endswith(f'"{_grader()}"}}')]


def regraded(entry: Entry, cancel: Cancel) -> Entry:
    if not (game := _game_as_it_came(entry)):
        return entry
    new = graded_entry(game, SECONDS_IN_BACKGROUND, cancel)
    return entry._replace(grade=new.grade, rating=new.rating, text=new.text)


def content_of(entry: Entry) -> str:
    """What an entry holds, however it was graded."""
    return entry.text.partition(f',"{_GRADED_BY}":')[0]


def entry_of(puzzle: Puzzle) -> Entry:
    """The entry of a puzzle whose label is known to be our grade. It is in no collection yet."""
    return _entry(puzzle, encoded(puzzle.to_dict()))


def _entry(puzzle: Puzzle, text: str) -> Entry:
    name = puzzle.title or words.given_id(puzzle)
    title = schema.storable(" ".join(name[:_LONGEST_TITLE].split()))
    facts = puzzle.variant.value, puzzle.rows, puzzle.columns, wording.grade_of(puzzle)
    return Entry("", 0, puzzle.fingerprint, 0.0, title, *facts, 0.0, text)


def unreadable_entry(reason: str) -> Entry:
    return Entry("", 0, "", 0.0, "", "", 0, 0, "", 0.0, schema.storable(reason))


def game_of(entry: Entry) -> Game | None:
    """An entry's puzzle, with its grade and any marks it came with; None if it cannot be read."""
    game = _game_as_it_came(entry)
    return game and Game(_labelled(game.puzzle, entry.grade), game.marks)


def _game_as_it_came(entry: Entry) -> Game | None:
    try:
        return Game.from_dict(decoded(entry.text)) if entry.fingerprint else None
    except PuzzleError:
        return None


def rating_of(entry: Entry) -> float:
    """The rating, or 0 if there is none. A bundled puzzle's is worked out when first wanted."""
    return entry.rating or (_rating_of_record(entry.text) if entry.grade else 0)


@lru_cache(maxsize=2048)
def _rating_of_record(text: str) -> float:
    try:
        return graded(Puzzle.from_dict(decoded(text)))[1]
    except PuzzleError:
        return 0
