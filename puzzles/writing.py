"""Writing a game in a named format."""

from lamplighter.engine import Game
from lamplighter.puzzles import registry
from lamplighter.puzzles.base import Written

WRITE_FORMATS = tuple(name for name, entry in registry.FORMATS.items() if entry.between is not None)
SEVERAL_FORMULAS = "a SAT solver reads one formula a file, and this has several"


def write(game: Game, format: str) -> Written:
    """The game's text. Raises CannotHoldError for rules that the format cannot hold."""
    between(format)
    return registry.writer(format)(game)


def between(format: str) -> str:
    """The text that goes between two puzzles of one file."""
    if format not in WRITE_FORMATS:
        raise ValueError(f"{format!r} is not one of {', '.join(WRITE_FORMATS)}")
    return registry.FORMATS[format].between or ""
