"""Tables with a record in each row, as pandas and our own commands write them."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from lamplighter.engine.interface.basics import LABELS
from lamplighter.puzzles.base import Entry, ReadError
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.reading import literals
from lamplighter.puzzles.reading.data_sets import ANSWER_NAME, BOARD_NAME, REPLY_NAME, entries_in
from lamplighter.puzzles.reading.lines import Lines

_PUZZLE_COLUMN = re.compile(rf"{BOARD_NAME.pattern}|\w*(?:url|link)|task|game_id|input|akari")
_RULE_KEYS = ("row_totals", "column_totals", "regions", "region_totals", "marks")
_ROWS_TRIED = 20
_NUMBERS = r"(?:\d++(?:\.0)?[ ,;]*+)++"


def is_heading(lines: Lines) -> bool:
    """Whether this line names the columns of a table that has a puzzle in each row."""
    if delimiter := _delimiter_of(lines.line()):
        rows = csv.reader(lines.ahead(), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            return heads_records(next(rows), islice(rows, _ROWS_TRIED))
    return False


def heads_records(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> bool:
    """Whether a row has our keys, or names a column in which one of these rows has a puzzle."""
    keys = [*map(_key_of, heading)]
    pairs = (
        pair for row in rows if row[1:] for pair in zip(keys, row, strict=False) if pair[1].strip()
    )
    values = ({key: _value(key, text)} for key, text in pairs if _PUZZLE_COLUMN.fullmatch(key))
    return {"id", "grid"} <= {*keys} or any(entries_in(value, 0) for value in values)


def read_csv(lines: Lines) -> Iterator[Entry]:
    """The rows from this heading to the end of the source."""
    delimiter = _delimiter_of(lines.line())
    rows = csv.reader(iter(lines.take_line, ""), delimiter=delimiter, skipinitialspace=True)
    heading = [name.strip() for name in next(rows)]
    end = r"```|[^|]*$" if delimiter == "|" else "```|$(?!\n)"
    while not re.match(end, lines.line()):
        number = lines.number
        try:
            row = [cell.strip() if delimiter == "|" else cell for cell in next(rows)]
            if any(cell.strip("-: \t") for cell in row) and [*map(str.strip, row)] != heading:
                fault = lines.decoding_fault("".join(row), number)
                yield fault or (number, "jsonl", record_of(heading, row), "")
        except (csv.Error, ReadError) as error:
            yield ReadError(f"this row of the table cannot be read: {error}", number)


def record_of(heading: Sequence[str], row: Sequence[str]) -> str:
    """A row as a JSON record. An empty cell is an absent key, and a column needs a name."""
    keys = [*map(_key_of, heading)]
    is_cut = any(key in _RULE_KEYS or _PUZZLE_COLUMN.fullmatch(key) for key in keys[len(row) :])
    if is_cut or any(row[len(keys) :]):
        raise ReadError(f"it has {len(row)} cells, but the heading has {len(keys)}")
    pairs = zip(keys, row, strict=False)
    record = {key: _value(key, text) for key, text in pairs if key and text.strip()}
    record |= {key: None for key in keys if key not in record and REPLY_NAME.fullmatch(key)}
    return jsonl.encode(record)


def _delimiter_of(line: str) -> str:
    """The sign that parts a heading's names, if one of them is that of a puzzle's column."""
    signs = "\t;,|" if re.search(r"(?i)\| *(?:grid|regions|\w+totals)\b", line) else "\t;,"
    for sign in (sign for sign in signs if sign in line):
        if any(_PUZZLE_COLUMN.fullmatch(_key_of(name.strip('" \n'))) for name in line.split(sign)):
            return sign
    return ""


def _key_of(name: str) -> str:
    """A column's name, in the spelling of our key if it is one."""
    key = name.strip().lower().replace(" ", "_")
    key = key if ANSWER_NAME.search(key) else key.rpartition(".")[2]  # pandas joins nested keys
    return (
        key
        if key in (*LABELS, *_RULE_KEYS, "answer") or _PUZZLE_COLUMN.fullmatch(key)
        else name.strip()
    )


def _value(key: str, text: str) -> Any:
    """What a cell stands for. Lists are JSON, or as Python or NumPy prints them."""
    text = re.sub(r"^'(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])", "", text)  # what keeps off a formula
    if key in LABELS:
        return text
    text = text.strip()
    if re.search("(?i)total|sum|count", key) and key[-1] == "s" and re.fullmatch(_NUMBERS, text):
        text = f"[{text.replace(';', ',')}]"
    is_number = re.fullmatch(r"0|[1-9]\d{0,14}", text) and not _PUZZLE_COLUMN.fullmatch(key)
    if text[0] == "[" or is_number:
        with suppress(ValueError, RecursionError):
            return json.loads(text)
        if key == "answer":
            return text
        text = re.sub(r"\barray\((\[[^][]*\])(?:,\s*dtype=\w+)?\)", r"\1", text)
        return literals.parse(re.sub(r"(?<=[\d.ne]) +(?=[\dnN][^']*$)", ",", text)) or text
    if key in ("marks", "solution") and "\n" not in text:
        return text.split("/")
    return None if key in _RULE_KEYS and text.lower() in ("nan", "none", "null", "na") else text
