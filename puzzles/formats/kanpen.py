"""Links of Kanpen, an older Japanese player, which puzz.link also writes."""

from urllib.parse import unquote

from lamplighter.engine import Game
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import board_size, game_of_table
from lamplighter.puzzles.formats.puzzlink import CLASSIC, other_genre

_CELL_OF = {"5": "#", **{cell: cell for cell in ".01234"}}


def read(text: str, options: ReadOptions) -> Game:
    page, _, query = unquote(text).partition(".html?problem=")
    if (genre := page.rpartition("/")[2]) not in CLASSIC:
        raise other_genre("link", genre)
    height, width, *lines = [*query.partition("&")[0].split("/"), ""]
    size = board_size(height, width)
    rows = [line.strip("_").split("_") for line in lines if line]
    if (len(rows), *{*map(len, rows)}) != size:
        raise ReadError(f"this link is cut short or damaged: it should hold {height}x{width} cells")
    return game_of_table([(0, row) for row in rows], _CELL_OF, "a Kanpen link")
