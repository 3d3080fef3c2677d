"""The text inside a janko.at page."""

import re

from lamplighter.engine import Game
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import game_of_table
from lamplighter.puzzles.formats.puzzlink import other_genre

_PROBLEM = re.compile(
    r"(?ms)^\s*\[?problem\]?\s*$(.*?)(?:^\s*(?:\[\w+\]|solution|moves|end)\s*$|\Z)"
)
_CELL_OF = {"-": ".", "x": "#", "X": "#", **{cell: cell for cell in ".#01234"}}


def read(text: str, options: ReadOptions) -> Game:
    """The page's problem. Its solution is not the player's marks, so that is left out."""
    genre = re.search(r"(?m)^puzzle +([a-zA-Z]+)\s*$", text)
    if genre and genre[1].lower() not in ("akari", "lightup"):
        raise other_genre("page", genre[1], text.count("\n", 0, genre.start()))
    if (problem := _PROBLEM.search(text)) is None:
        raise ReadError("this janko.at page has no [problem], so it may be cut short")
    lines = enumerate(problem[1].split("\n"), text.count("\n", 0, problem.start(1)))
    rows = [(offset, "".join(line.split())) for offset, line in lines if line.strip()]
    if len(rows) > 1 and rows[0][1] == f"{len(rows) - 1}{len(rows[1][1])}":  # its size
        del rows[0]
    return game_of_table(rows, _CELL_OF, "a janko.at page")
