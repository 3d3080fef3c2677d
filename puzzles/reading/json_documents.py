"""JSON that is not simply one of our records on each line. A list is read as a stream."""

import json
import re
from collections.abc import Iterator

from lamplighter.puzzles.base import Entry, NoPuzzleError, ReadError
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.reading import data_sets, literals
from lamplighter.puzzles.reading.lines import Lines

LONGEST_VALUE = 64 << 20  # characters

_decode = json.JSONDecoder().raw_decode
_SPACE = re.compile(r"[\s,]*+")


def read_line(lines: Lines) -> Iterator[Entry]:
    """The value on this line. A fault in it costs no other line."""
    number, line = lines.number, lines.take_line()
    try:
        value = jsonl.parse(line.rstrip(", \t\n"))
    except ReadError as error:
        kind = ReadError if line.startswith('{"') else NoPuzzleError
        yield lines.decoding_fault(line, number) or kind(str(error), number)
    else:
        yield from _entries(lines, value, line, number)


def read(lines: Lines, is_among_lines: bool) -> Iterator[Entry]:
    """The value that starts here. A fault ends reading, unless other records have a line each."""
    number, is_list = lines.number, _next_sign(lines) == "[" and not is_among_lines
    lines.take(is_list)
    while _next_sign(lines) not in ("]", ""):
        try:
            number, (value, length) = lines.number, _value_at(lines)
            yield from _entries(lines, value, lines.take(length), number)
        except ReadError:  # it may be JavaScript's, with a comment or a comma too many
            if is_among_lines:
                yield from read_line(lines)
                return
            if (entries := literals.read_lists(lines, is_quiet=True)) is None:
                raise
            yield from entries
        if not is_list:
            return
    if not lines.take(1):
        yield ReadError("this list has no closing ], so the file may be cut short", number)


def _entries(lines: Lines, value: object, text: str, number: int) -> list[Entry]:
    if fault := lines.decoding_fault(text, number):
        return [fault]
    return data_sets.entries_in(value, number) or [data_sets.no_puzzle(value, number)]


def _next_sign(lines: Lines) -> str:
    """Take the space and the commas from here, and return the next character, if there is one."""
    while lines.take_match(_SPACE) or (lines.position == len(lines.text) and lines.fetch()):
        pass
    return lines.text[lines.position : lines.position + 1]


def _value_at(lines: Lines) -> tuple[object, int]:
    """The value at this place and its length, waiting for as much text as it needs."""
    while len(lines.text) - lines.position < LONGEST_VALUE:
        try:
            value, end = _decode(lines.text, lines.position)
            return value, end - lines.position
        except (ValueError, RecursionError) as error:
            at = getattr(error, "pos", lines.position)
            if "\n" in lines.text[at:] or not lines.fetch():
                line = lines.number + lines.text.count("\n", lines.position, at)
                raise ReadError(f"{jsonl.fault_of(error)}; the rest was not read", line) from None
    raise ReadError(f"a JSON object may have {LONGEST_VALUE:,} characters", lines.number)
