"""Puzzles as the entries of a collection: graded, rated, and ready to list without parsing."""

import re
from functools import lru_cache

from lamplighter.engine import Cancel, Game, Puzzle, PuzzleError
from lamplighter.frontends.desktop.player import schema, wording
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.player.versions import decoded, encoded

SECONDS_IN_WINDOW, SECONDS_IN_BACKGROUND = 0.25, 10
"""The longest that grading one puzzle may take."""
_LONGEST_TITLE = 200
_GENERATED_ID = r"(classic|akagram|regional)-\d+x\d+-"


def graded(
    puzzle: Puzzle, seconds: float = SECONDS_IN_WINDOW, cancel: Cancel | None = None
) -> tuple[Puzzle, float]:
    """The puzzle labelled with our grade, and its rating, which is 0 if it has no grade.

    Another program's "hard" is not ours, and times are compared by grade.
    """
    from lamplighter.engine import rate  # not needed for the first frame

    if rating := rate(puzzle, timeout=seconds, cancel=cancel):
        return puzzle.replace(difficulty=rating.difficulty.value), rating.value
    return puzzle.replace(difficulty=None) if wording.grade_of(puzzle) else puzzle, 0.0


def graded_entry(
    game: Game, seconds: float = SECONDS_IN_WINDOW, cancel: Cancel | None = None
) -> Entry:
    puzzle, rating = graded(game.puzzle, seconds, cancel)
    return entry_of(Game(puzzle, game.marks))._replace(rating=rating)


def entry_of(game: Game) -> Entry:
    """The entry of a puzzle whose label is known to be our grade. It is in no collection yet."""
    puzzle = game.puzzle
    name = "" if re.match(_GENERATED_ID, puzzle.id or "") else puzzle.id
    title = schema.storable(" ".join((puzzle.title or name or "")[:_LONGEST_TITLE].split()))
    facts = puzzle.variant.value, puzzle.rows, puzzle.columns, wording.grade_of(puzzle)
    return Entry("", 0, puzzle.fingerprint, 0.0, title, *facts, 0.0, encoded(game.to_dict()))


def unreadable_entry(reason: str) -> Entry:
    return Entry("", 0, "", 0.0, "", "", 0, 0, "", 0.0, schema.storable(reason))


def game_of(entry: Entry) -> Game | None:
    """An entry's puzzle, with any marks that it came with; None if it cannot be read."""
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
