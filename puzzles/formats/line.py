"""Lamplighter's one-line form: any puzzle as one word that chats and shells leave alone.

The board comes last and must be whole, so a line that was cut short is never another puzzle.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LABELS, Runs, region_name
from lamplighter.puzzles.base import ReadError, ReadOptions, Written
from lamplighter.puzzles.cells import board_size, record_of, whole_number
from lamplighter.puzzles.formats import tatham
from lamplighter.puzzles.notation import VERSION, check_version, region_number

_CODE = Runs({**tatham.CELLS_OF, "L": "*", "X": "x"})
_TOTALS = {"rows": "row_totals", "columns": "column_totals", "totals": "region_totals"}
_HIDDEN = "n"


def read(text: str, options: ReadOptions) -> Game:
    return Game.from_dict(read_record(text, options))


def read_record(text: str, options: ReadOptions) -> dict[str, Any]:
    parts = text.rstrip("/").split("/")
    check_version(parts[0].lower().removeprefix("lamplighter"))
    if len(parts) < 3 or "=" in parts[-1] + parts[-2]:
        raise ReadError("this one-line puzzle is cut short: it should end with a size and a board")
    height, _, width = parts[-2].partition("x")
    rows, columns = board_size(height, width)
    keys: dict[str, Any] = {}
    for field in parts[1:-2]:
        key, _, value = field.partition("=")
        if key in LABELS:
            keys[key] = _unescaped(value)
        elif key in _TOTALS:
            totals = value.split("-") if value else []
            keys[_TOTALS[key]] = [None if t == _HIDDEN else whole_number(t) for t in totals]
        elif key == "regions":
            keys[key] = _read_regions(value, rows, columns)
        else:
            raise ReadError(f"{shown(key)} is not a part of a one-line puzzle")
    return record_of(tatham.decode(parts[-1], rows * columns, _CODE), columns) | keys


def _read_regions(text: str, rows: int, columns: int) -> list[list[int | None]]:
    numbers: list[int | None] = []
    for run in re.finditer(r"([A-Z]+|n)(\d{1,5})|.", text):
        if not run[1] or len(numbers) > rows * columns:
            raise ReadError(f"regions: {shown(text[run.start() :])} does not fit the board")
        numbers += [None if run[1] == _HIDDEN else region_number(run[1])] * int(run[2])
    return [numbers[start : start + columns] for start in range(0, len(numbers), columns)]


def write(game: Game) -> Written:
    puzzle = game.puzzle
    record = puzzle.to_dict()
    fields = [f"{key}={_escaped(record[key])}" for key in LABELS if key in record]
    if puzzle.regions is not None:
        runs = groupby(number for row in puzzle.regions for number in row)
        names = (f"{_HIDDEN if n is None else region_name(n)}{len(list(run))}" for n, run in runs)
        fields.append(f"regions={''.join(names)}")
    fields += (f"{name}={_joined(record[key])}" for name, key in _TOTALS.items() if key in record)
    board = tatham.encode("".join(game.marks).replace("*", "L").replace("x", "X"))
    parts = (f"lamplighter{VERSION}", *fields, f"{puzzle.rows}x{puzzle.columns}", board)
    return Written("/".join(parts) + "\n")


def _joined(totals: Sequence[int | None]) -> str:
    return "-".join(_HIDDEN if total is None else str(total) for total in totals)


def _escaped(label: str) -> str:
    """The label percent-encoded, _ and ~ included, which are formatting in a chat."""
    data = label.encode(errors="surrogatepass")
    return re.sub(rb"[^A-Za-z0-9-]", lambda byte: b"%%%02X" % ord(byte[0]), data).decode()


def _unescaped(label: str) -> str:
    try:
        return unquote(label, errors="surrogatepass")
    except UnicodeError:
        raise ReadError(f"the label {shown(label)} is damaged") from None
