"""Puzzle records as JSON."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lamplighter.engine import Game
from lamplighter.puzzles.base import ReadError, ReadOptions, Written

_decode = json.JSONDecoder().decode
encode = json.JSONEncoder(separators=(",", ":")).encode


def read(text: str, options: ReadOptions) -> Game:
    return Game.from_dict(parse_record(text))


def write(game: Game, **more_fields: object) -> Written:
    return Written(encode(game.to_dict() | more_fields) + "\n")


def parse(text: str) -> Any:
    try:
        return _decode(text.removesuffix("\n"))  # or a fault at its end is put on the next line
    except (ValueError, RecursionError) as error:
        raise fault_of(error) from None


parse_record = lru_cache(maxsize=1)(parse)
"""For a record that is read for its puzzle, and then for its other keys. Do not change it."""


def fault_of(error: ValueError | RecursionError) -> ReadError:
    """Why the JSON parser gave up."""
    if isinstance(error, RecursionError):
        return ReadError("this JSON is nested too deeply")
    if not isinstance(error, json.JSONDecodeError):
        return ReadError("a number in this record has thousands of digits")
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    message = f"this is not valid JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}"
    return ReadError(message, error.lineno - 1)


def parse_quickly(text: str, count: int) -> list[Any]:
    """So many lines in braces, as msgspec reads them. None where `parse` must judge.

    That is three times as fast. orjson is no faster, rounds huge numbers, and crashes if Ctrl-C
    comes while it is imported.
    """
    import msgspec  # takes longer to import than most runs last

    decoder, faults = msgspec.json.Decoder(), (msgspec.DecodeError, RecursionError)
    with suppress(*faults):
        # No value can go on from a } to a {, so the count is wrong if any line has not just one.
        if len(records := decoder.decode_lines(text)) == count:
            return records
    records = [None] * count
    for index, line in enumerate(text.split("\n")[:count]):
        with suppress(*faults):
            records[index] = decoder.decode(line)
    return records
