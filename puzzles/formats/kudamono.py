"""Kudamono's links to Regional Akari. They count up each column, from the bottom left."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.puzzles import borders
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import board_size, place_of, whole_number
from lamplighter.puzzles.formats import puzzlink
from lamplighter.puzzles.guesses import Guess, check_no_extra_rules, confirmed

_LAYERS = (("L", "z", "#"), ("LF", "g", "*"), ("X", "x", "x"))
_STEPS = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}


def read(text: str, options: ReadOptions) -> Game:
    query = text.partition("?")[2].partition("#")[0].replace("&amp;", "&").rstrip(".,;)")
    pairs = (part.partition("=") for part in query.split("&"))
    fields = {key: unquote(value) for key, _, value in pairs}
    genre = fields.get("G")
    if genre is None:
        raise ReadError("this Kudamono link does not name its kind of puzzle; it may be cut short")
    if genre == "akari":
        raise ReadError("of Kudamono's links only Regional Akari can be read, and this is classic")
    if genre != puzzlink.REGIONAL:
        raise puzzlink.other_genre("Kudamono link", genre)
    variant = fields.get("V", "")
    check_no_extra_rules(variant and f"it names the variant {shown(variant)}", options)
    rows, columns = _size(fields)
    order = _cell_order(fields, rows, columns)

    cells = ["."] * (rows * columns)
    for key, symbol, meaning in _LAYERS:
        for cell, _ in _layer(key, fields.get(key, ""), symbol, order):
            if cells[cell] not in (".", meaning):
                raise ReadError(f"{key}: the cell at {place_of(cell, columns)} is already taken")
            cells[cell] = meaning
    numbers = [
        (cell, int(symbol[1:-1]))
        for cell, symbol in _layer("L-N", fields.get("L-N", ""), r"\(\d{1,9}\)", order)
    ]
    drawn = set(_borders(fields.get("SIE", ""), rows, columns))
    game = borders.regional_game("".join(cells), columns, drawn, numbers)
    if not (drawn and _is_old(fields) and max(rows, columns) >= 10):
        return game
    guess = Guess("you have a picture of the puzzle", "give that instead", lambda: [game])
    return confirmed("an old link of this size may count its borders in another order", guess)[0]


def _is_old(fields: dict[str, str]) -> bool:
    """Whether the size is W=5&H=4, which are the last column and row, counted from 0."""
    return "x" not in fields.get("W", "")


def _size(fields: dict[str, str]) -> tuple[int, int]:
    if not _is_old(fields):
        width, _, height = fields["W"].partition("x")
        return board_size(height, width)
    if not ("W" in fields and "H" in fields):
        raise ReadError("this Kudamono link does not give its size, as in W=6x5")
    height, width = (str(whole_number(fields[key][:20]) + 1) for key in ("H", "W"))
    return board_size(height, width)


def _cell_order(fields: dict[str, str], rows: int, columns: int) -> list[int]:
    """The cells as the link counts them. Old links sort lines as text: 0, 1, 10, 11, 2."""
    key = str if _is_old(fields) else int
    heights = sorted(range(rows), key=key)
    return [
        (rows - 1 - height) * columns + column
        for column in sorted(range(columns), key=key)
        for height in heights
    ]


def _layer(key: str, text: str, symbol: str, order: list[int]) -> Iterator[tuple[int, str]]:
    """A layer's cells and symbols. Each symbol is followed by its distance from the last."""
    index = 0
    for pair in re.finditer(rf"({symbol})(\d{{1,9}})|(?s:.)", text):
        if not pair[1]:
            raise ReadError(f"{key}: {shown(text[pair.start() :])} is not known in Regional Akari")
        index += int(pair[2])
        if index >= len(order):
            raise ReadError(f"{key}: cell {index} is off the board")
        yield order[index], pair[1]


def _borders(text: str, rows: int, columns: int) -> Iterator[borders.Edge]:
    """The edges that paths follow. Each starts at a point counted on from the start of the last."""
    start = 0
    for token in re.finditer(r"(\d{1,9})|([UDLR]+)|(?s:.)", text):
        if not token.lastindex:
            raise ReadError(f"SIE: {shown(token[0])} is not part of a border")
        start += int(token[1] or 0)
        x, y = divmod(start, rows + 1)
        for step in token[2] or "":
            right, up = _STEPS[step]
            left, low = min(x, x + right), min(y, y + up)
            x, y = x + right, y + up
            if not (0 <= left < columns and 0 <= low < rows and (left if up else low)):
                raise ReadError("SIE: a border is on or beyond the edge of the board")
            cell = (rows - 1 - low) * columns + left
            yield (cell - 1, cell) if up else (cell, cell + columns)
