"""A result's fields as a line of JSON or of CSV."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from lamplighter.engine import Cell, Mark, Problem
from lamplighter.engine.interface.tables import Table
from lamplighter.frontends.cli.output.escaping import HARMFUL_STARTS, HARMLESS, spreadsheet_text

if TYPE_CHECKING:
    from msgspec.json import Encoder

Fields = dict[str, Any]
LARGEST_EXACT_FLOAT = 2**53
_CHARACTERS_BEFORE_MSGSPEC = 300_000
_MANY_ROWS = 200  # at once, which only a long source gives

# Only ASCII comes out, so JSON is safe on any terminal and in any encoding. `default` is for the
# dates in a spreadsheet.
as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=str).encode


class _JsonLines:
    """Writes what `as_json` does for each row, on a line of its own.

    msgspec is five times as fast, and takes over once that would have repaid its import.
    """

    def __init__(self) -> None:
        self._characters = 0

    def __call__(self, rows: list[Fields], *, has_raw_floats: bool = False) -> str:
        """msgspec spells NaN, and floats below 0.0001 or from 1e16, in its own way."""
        is_repaid = self._characters > _CHARACTERS_BEFORE_MSGSPEC or len(rows) > _MANY_ROWS
        if is_repaid and not has_raw_floats:
            with suppress(UnicodeEncodeError):  # half a surrogate pair
                text = self._encoder.encode_lines(rows).decode()
                if text.isascii() and "\x7f" not in text:
                    return text
                return re.sub("[^\x00-\x7e]+", lambda unescaped: as_json(unescaped[0])[1:-1], text)
        text = "".join([f"{as_json(row)}\n" for row in rows])
        self._characters += len(text)
        return text

    @cached_property
    def _encoder(self) -> "Encoder":
        from msgspec.json import Encoder

        return Encoder(enc_hook=str)


json_lines = _JsonLines()


@lru_cache(maxsize=4096)
def cell_fields(cell: Cell) -> Fields:
    """It is shared by all who ask for this cell, so do not change it."""
    return {"row": cell[0] + 1, "column": cell[1] + 1}


def mark_fields(row: int, column: int, mark: Mark) -> Fields:
    return {**cell_fields((row, column)), "mark": mark.value}


def problem_fields(problems: Iterable[Problem], format: str) -> list[Any]:
    """Problems for JSON; or else their sentences, which are all that CSV and text show."""
    if format != "jsonl":
        return [{"text": problem.text} for problem in problems]
    return [
        {"kind": kind, "text": text, "cells": [*map(cell_fields, cells)]}
        for kind, text, cells in problems
    ]


def csv_row(fields: Fields, columns: Sequence[str]) -> str:
    return csv_line(map(fields.get, columns))


def csv_rows(rows: list[Fields], columns: tuple[str, ...]) -> str:
    """What `csv_row` gives for each."""
    return _TABLE.lines(rows, columns)


def csv_line(values: Iterable[object]) -> str:
    return ",".join(map(_cell, values)) + "\n"


def _cell(value: object) -> str:
    """Text is always quoted, lest a spreadsheet that splits at semicolons start a cell in it."""
    if value is None:
        return '""'
    if isinstance(value, str):
        text = value
    elif isinstance(value, (list, tuple, dict, bool)):
        text = _as_text(value)
    elif isinstance(value, (int, float)) and not value > LARGEST_EXACT_FLOAT:
        return str(value)
    else:  # a date, or a number so large that it must be quoted lest a reader make a float of it
        text = str(value)
    return '"' + spreadsheet_text(text).replace('"', '""') + '"'


def _as_text(value: Any) -> str:
    match value:
        case [str(), *_]:
            return "/".join(map(str, value))
        case list() if all(isinstance(entry, dict) and "text" in entry for entry in value):
            return " ".join([entry["text"] for entry in value])
    return as_json(value)


_TABLE = Table(HARMLESS.replace(b'"', b""), HARMFUL_STARTS, _cell)
