"""A result's fields as a line of JSON or of CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from lamplighter.engine import Cell, Mark, Problem
from lamplighter.frontends.cli.output.escaping import spreadsheet_text

Fields = dict[str, Any]
LARGEST_EXACT_FLOAT = 2**53

# Only ASCII comes out, so JSON is safe on any terminal and in any encoding. `default` is for the
# dates in a spreadsheet.
as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=str).encode


def json_lines(rows: Iterable[Fields]) -> str:
    """What `as_json` writes for each, on a line of its own, several times as fast. No floats.

    Raises UnicodeEncodeError at half a surrogate pair.
    """
    from msgspec.json import Encoder  # takes longer to import than most runs last

    text = Encoder().encode_lines(rows).decode()
    if text.isascii() and "\x7f" not in text:
        return text
    return re.sub("[^\x00-\x7e]+", lambda unescaped: as_json(unescaped[0])[1:-1], text)


def cell_fields(cell: Cell) -> Fields:
    return {"row": cell[0] + 1, "column": cell[1] + 1}


def mark_fields(row: int, column: int, mark: Mark) -> Fields:
    return {**cell_fields((row, column)), "mark": mark.value}


def problem_fields(problems: Iterable[Problem]) -> list[Fields]:
    return [
        {"kind": kind, "text": text, "cells": list(map(cell_fields, cells))}
        for kind, text, cells in problems
    ]


def csv_row(fields: Fields, columns: Sequence[str]) -> str:
    return csv_line(map(fields.get, columns))


def csv_line(values: Iterable[object]) -> str:
    # Text is always quoted, so a spreadsheet that splits at semicolons cannot start a cell in it.
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    match value:
        case None:
            return ""
        case bool():
            return as_json(value)
        case int() | float() if not value > LARGEST_EXACT_FLOAT:
            return value
        case str():
            return spreadsheet_text(value)
        case [str(), *_]:
            return spreadsheet_text("/".join(map(str, value)))
        case list() if all(isinstance(entry, dict) and "text" in entry for entry in value):
            return spreadsheet_text(" ".join(entry["text"] for entry in value))
        case list() | tuple() | dict():
            return as_json(value)
    # A date, or a number so large that it must be quoted lest a reader make a float of it.
    return spreadsheet_text(str(value))
