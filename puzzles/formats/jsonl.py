"""Puzzle records as JSON: one a line, one in a file, or a list of them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lamplighter.engine import Game, PuzzleError
from lamplighter.puzzles.formats import json_cutting
from lamplighter.puzzles.formats.base import (
    LONGEST_TEXT,
    TOO_LONG,
    Line,
    Loaded,
    Piece,
    ReadError,
    ReadOptions,
    Written,
)
from lamplighter.puzzles.formats.json_cutting import DEEPEST_NESTING, StartsOther, check_nesting
from lamplighter.puzzles.formats.unsupported import RESULT
from lamplighter.puzzles.reading.lines import Lines

BLOCK = "jsonl block"
"""In place of a format's name: many records, each on a line of its own."""
_LINES_BEFORE_BLOCKS = 500  # a shorter source does not repay loading the faster parser

_decode = json.JSONDecoder().decode
_encode = json.JSONEncoder(separators=(",", ":")).encode
_ONE_A_LINE = re.compile(r"(?:\{.*\}\n)++")
_STATUSES = (
    *("error", "unique", "multiple", "none", "unknown", "complete", "ok", "mistake"),
    *("inconclusive", "hint", "solved", "stuck", "right", "wrong"),
)


def read(text: str, options: ReadOptions) -> Loaded:
    record = parse(text)
    try:
        return Loaded(Game.from_dict(record))  # type: ignore[arg-type]
    except PuzzleError as error:
        cause = str(error)
    from lamplighter.puzzles.formats import data_sets

    fields = record if isinstance(record, dict) else {}
    try:
        if loaded := data_sets.load(record, options):
            return loaded
        if fields.get("status") in _STATUSES and "grid" not in fields:
            cause = RESULT
    except PuzzleError as error:
        cause = str(error)
    name = fields.get("id")
    raise ReadError(cause, id=name if isinstance(name, str) else None)


def write(game: Game, **more_fields: object) -> Written:
    return Written(_encode(game.to_dict() | more_fields) + "\n")


def parse(text: str) -> object:
    check_nesting(text)
    try:
        return _decode(text.removesuffix("\n"))  # or a fault at its end is put on the next line
    except json.JSONDecodeError as error:
        if _is_lenient_json(text, error):
            from lamplighter.puzzles.formats import literal_syntax

            if (value := literal_syntax.parse(text)) is not None:
                return value
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"this is not valid JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}"
        raise ReadError(message, error.lineno - 1) from None
    except ValueError:
        raise ReadError("a number in this record has thousands of digits") from None


def parse_quickly(lines: list[str]) -> list[Any]:
    """Lines as msgspec reads them, which is three times as fast. None where `parse` must judge.

    orjson is no faster, rounds huge numbers, and crashes if Ctrl-C comes while it is imported.
    """
    from msgspec.json import Decoder  # takes longer to import than most runs last

    decode = Decoder().decode
    if max(map(len, lines)) <= 2 * DEEPEST_NESTING:
        with suppress(ValueError):
            return list(map(decode, lines))
    records: list[Any] = []
    for line in lines:
        try:
            check_nesting(line)
            records.append(decode(line))
        except ValueError:
            records.append(None)
    return records


def _is_lenient_json(text: str, error: json.JSONDecodeError) -> bool:
    """Whether a record of many lines stops at a trailing comma, a comment or a single quote."""
    return "\n" in text.strip() and text[error.pos :].lstrip(", \t\n")[:1] in (*"]}#/'",)


def split(lines: Lines, in_blocks: bool, starts_other: StartsOther) -> Iterator[Piece]:
    """Cut out each record, so that a bad one costs only itself, up to a puzzle of another format.

    A record on a line of its own is not parsed here. With `in_blocks`, many may come as one.
    """
    is_among_lines = False
    for number, line in lines:
        if is_among_lines and line[0] == "{" and line[-2:] == "}\n":
            is_due = in_blocks and number > _LINES_BEFORE_BLOCKS
            more = lines.take_at_hand(_ONE_A_LINE) if is_due else ""
            yield number, BLOCK if more else "jsonl", line + more
        elif starts_other(line):
            lines.put_back([(number, line)])
            return
        elif line.replace(",", "").strip() and not line.lstrip().startswith(("#", "//", "```")):
            for piece in _pieces_from((number, line), lines, is_among_lines, starts_other):
                yield piece
                if json_cutting.ends_reading(piece):
                    lines.close()
            is_among_lines |= line.lstrip()[0] == "{" and line.rstrip(", \t\n").endswith("}")


def _pieces_from(
    first: Line, lines: Lines, is_among_lines: bool, starts_other: StartsOther
) -> Iterator[Piece]:
    number, line = first
    if _opens_record_list(line, lines, is_among_lines):
        yield from json_cutting.RecordList(first, lines, starts_other).pieces()
    elif len(line) > LONGEST_TEXT:
        lines.skip_rest_of(number)
        yield number, None, TOO_LONG
    elif line[0] == "{" and line[-2:] == "}\n":
        yield from _each_puzzle((number, "jsonl", line))
    else:
        yield from _each_puzzle(
            json_cutting.record_from(first, lines, is_among_lines, starts_other)
        )


def _opens_record_list(line: str, lines: Lines, is_among_lines: bool) -> bool:
    """Whether it starts a list of records, and is not a bad line that stands among records."""
    text = line.strip()
    if text[0] != "[":
        return False
    if len(line) > LONGEST_TEXT or (text[-1] == "]" and text.count("[") == text.count("]")):
        return text == "[]" or "{" in text
    ahead = [*(text.strip() for text in lines.peek(2)), "", ""]
    if json_cutting.is_whole_line(ahead[0]) and not ahead[1].startswith(("]", ",")):
        return False
    if is_among_lines:
        return ahead[0].endswith("},") or (ahead[0] == "{" and ahead[1].startswith('"'))
    return "{" in text or (text == "[" and any(line.startswith("{") for line in ahead))


def _each_puzzle(piece: Piece) -> Iterator[Piece]:
    """A piece for each puzzle, if the record is a document that holds several."""
    number, name, text = piece
    parts = []
    if name and text.count('"grid"') != 1:
        from lamplighter.puzzles.formats.data_sets import puzzles_in

        with suppress(ReadError):
            parts = [*puzzles_in(parse(text))]
    yield from ((number, name, _encode(part)) for part in parts) if len(parts) > 1 else [piece]
