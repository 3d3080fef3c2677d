"""What reading a picture gives."""

from typing import Any, NamedTuple

from lamplighter.engine import Cell, PuzzleError

TOTAL = -1
"""In a place, the column of a row's total or the row of a column's."""


class Reading(NamedTuple):
    """One board of a picture."""

    record: dict[str, Any]
    doubts: tuple[Cell, ...]
    """The cells and totals that may be wrong. Never empty unless there is exactly one solution."""
    problem: str
    """Why it gets no verdict, if it has doubts."""
    view: bytes = b""
    """If there are doubts, a JPEG of the board, straightened, with one cell more on each side."""


class PictureError(PuzzleError):
    """A picture from which no Akari board can be read."""


class OtherPuzzleError(PictureError):
    """A board that is not Akari's."""


class NoBoardError(PictureError):
    """A picture with nothing on it that is surely a board."""


Outcome = Reading | PictureError
"""What comes of one board."""
