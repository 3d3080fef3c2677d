"""Finds the lists of rows in text that was pasted from a program."""

import json
import re
from collections.abc import Callable
from itertools import islice

from lamplighter.engine.errors import shown
from lamplighter.puzzles.formats import data_sets, row_lists, task
from lamplighter.puzzles.formats.base import LONGEST_TEXT, Line, Piece
from lamplighter.puzzles.formats.literal_syntax import (
    LIST_MAKER,
    TOO_DEEP,
    Literal,
    is_row,
    is_whole_list,
)
from lamplighter.puzzles.formats.strays import RULE_NAME
from lamplighter.puzzles.reading.lines import Lines

_START = re.compile(
    r"(?:(?<![\w)])\(|(?<=Of)\(|(?<=\.of)\(|(?<=asList)\(|(?<![\w)\]])\[|\{)"
    rf"""(?=\s*+(?:$|//|# |/\*|[\[{{("'|]|\w+ ?:|{LIST_MAKER}))"""
)
_LOOSE_STRING = re.compile(r"""\s*+(["'])([^"']+)\1[\s,]*+(?://.*|#.*)?\n?""").fullmatch
_LAST_LINE = re.compile(r"^\s*[]})][\s;)]*$|[]})]{2}[\s;)]*$").search
_MOST_TRIES = 3  # places on a line
_MOST_ROW_LINES = 300


def cut(first: Line, lines: Lines, starts_puzzle: Callable[[str], bool]) -> list[Piece] | None:
    """The puzzles of a literal that starts on this line. None, with no line taken, if none does."""
    number, text = first
    if text.lstrip()[:1] in ('"', "'") and (strings := _loose_strings(first, lines)):
        return [(number, "jsonl", json.dumps(strings))]
    for _, start in zip(range(_MOST_TRIES), _START.finditer(text), strict=False):
        before = text[: start.start()]
        if before.lstrip().startswith(("#", "//")):
            return None
        literal = Literal()
        taken = literal.take(text[start.start() :], lines, starts_puzzle)
        pieces = _pieces(literal, number, _name_in(before), lines, starts_puzzle)
        if pieces is not None:
            if literal.rest.strip(" \t\n,;.)"):
                lines.put_back([(number + len(taken), literal.rest)])
            return pieces
        lines.put_back(taken)
    return None


def _loose_strings(first: Line, lines: Lines) -> list[str] | None:
    """Rows in quotes that were pasted without their list, in which a space may be a cell."""
    row = _LOOSE_STRING(first[1])
    if not (row and re.fullmatch(r"[ \w#]+", row[2]) and any(map(_LOOSE_STRING, lines.peek()))):
        return None
    taken = []
    for line in islice(lines, _MOST_ROW_LINES):
        if not line[1].lstrip().startswith(row[1]):
            lines.put_back([line])
            break
        taken.append(line)
    matches = ((_LOOSE_STRING(text), text) for _, text in (first, *taken))
    rows = [match[2] if match else text.strip() for match, text in matches]
    if row_lists.is_board(rows) and not task.find(rows[0]):
        return rows
    lines.put_back(taken)
    return None


def _name_in(before: str) -> str:
    """The name that a literal is given, from the text before it."""
    names = re.findall(r"[^\W\d]\w*", re.split(r"[=:](?!.*[=:])", before[-200:])[0])
    return names[-1] if names else ""


def _pieces(
    literal: Literal, number: int, name: str, lines: Lines, starts_puzzle: Callable[[str], bool]
) -> list[Piece] | None:
    value = literal.value()
    if value is None:
        if literal.size > LONGEST_TEXT:  # its links and boards are then found one at a time
            return None
        if literal.fault != TOO_DEEP and not literal.has_rows(lines):
            return None
        _skip_remains(literal.rest, lines, starts_puzzle)
        literal.rest = ""
        cause = literal.fault or "its commas and brackets do not match"
        return [(number + literal.offset, None, f"this list of rows cannot be read: {cause}")]
    parts = [*data_sets.puzzles_in(value)]
    if all(isinstance(part, str) for part in parts):  # links are found on their own lines
        return None
    is_one_row = isinstance(value, list) and all(isinstance(c, str) and len(c) < 3 for c in value)
    if (
        is_one_row and not name and literal.rest.strip() == ","
    ):  # of a list that has lost its brackets
        return None
    if data_sets.ANSWER_NAME.search(name):
        return []
    if re.fullmatch(RULE_NAME, name):
        return [(number, None, f"{shown(name)} may be a rule of the puzzle, and was left out")]
    # Looking at the next line may wait, which a whole list on one line of a pipe must not.
    may_go_on = literal.offset or (isinstance(value, list) and len(value) == 1)
    after = [literal.rest.lstrip(", "), *(lines.peek() if may_go_on else ())]
    if parts == [value] and any(map(is_row, after)):
        _skip_remains(literal.rest, lines, starts_puzzle)
        literal.rest = ""
        return [(number + literal.offset, None, "this list of rows is closed before its last row")]
    return [(number, "jsonl", json.dumps(part)) for part in parts]


def _skip_remains(rest: str, lines: Lines, starts_puzzle: Callable[[str], bool]) -> None:
    """Drop what is left of a broken list, which would else be read as a smaller grid."""
    for line in () if _LAST_LINE(rest) else islice(lines, _MOST_ROW_LINES):
        text = line[1]
        is_other = (
            re.search(r"^\s*[^\W\d]{3}|=|://", text) or is_whole_list(text) or starts_puzzle(text)
        )
        if is_other and not is_row(text):
            lines.put_back([line])
            return
        if _LAST_LINE(text):
            return
