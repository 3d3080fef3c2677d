"""Cuts out the JSON records that do not have a line to themselves, by following brackets."""

import json
import re
from collections.abc import Callable, Iterator

from lamplighter.puzzles.formats.base import LONGEST_TEXT, TOO_LONG, Line, Piece, ReadError
from lamplighter.puzzles.reading.lines import Lines

DEEPEST_NESTING = 200

StartsOther = Callable[[str], bool]
"""Tells whether a line is the start of a puzzle in another format."""

# A string, which may lack its end, or a bracket or comma.
_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*+(?P<end>")?|[][{},]')
_BRACKET = re.compile(r"[][{}]")
_CONTENT = re.compile(r"[^\s,]")
_INSIDE_RECORD = re.compile(r"""\s*(?:["'\]\[},\d#/-]|null|true|false|\{\s*$|$)|\s+\{.*,$""").match
_CUT_OFF = f"{TOO_LONG}, so the rest was not read"


def check_nesting(text: str) -> None:
    if len(text) <= DEEPEST_NESTING or text.count("[") + text.count("{") <= DEEPEST_NESTING:
        return
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > DEEPEST_NESTING:
            raise ReadError(f"JSON may be nested {DEEPEST_NESTING} deep, and this is deeper")


def is_whole_line(text: str) -> bool:
    """Whether a line looks like one record, as in JSON Lines."""
    text = text.strip()
    return text[:1] == "{" and text[-1:] == "}"


def record_from(
    first: Line, lines: Lines, is_among_lines: bool, starts_other: StartsOther
) -> Piece:
    """The record that starts on this line.

    If it proves to be no JSON, the lines after its first are put back: all of them
    `is_among_lines` that are records, and else those that do not look like its inside.
    """
    number, text = first
    depth, end = _depth_after(text, 0) if text.lstrip()[:1] in "{[" else (0, len(text))
    if not depth or not _may_go_on(text):
        rest = text[end:].lstrip(", \t")
        if not depth and (rest[:1] == "{" or (rest.strip() and starts_other(rest))):
            lines.put_back([(number, rest)])
            text = text[:end]
        return number, "jsonl", text.rstrip(", \t\n")
    taken, size, last = [first], len(text), text
    for line in lines:
        if _starts_anew(line[1], last, lines) or starts_other(line[1]):
            lines.put_back([line])
            break
        taken.append(line)
        size, last = size + len(line[1]), last if line[1].isspace() else line[1]
        depth, _ = _depth_after(line[1], depth)
        if not 0 < depth <= DEEPEST_NESTING or size > LONGEST_TEXT:
            break
    kept = next((at for at in range(1, len(taken)) if not _INSIDE_RECORD(taken[at][1])), None)
    kept = 1 if is_among_lines else kept
    if kept and not (depth == 0 and _is_valid(_joined(taken))):
        lines.put_back(taken[kept:])
        del taken[kept:]
    elif size > LONGEST_TEXT:
        return number, None, _CUT_OFF
    return number, "jsonl", _joined(taken)


def ends_reading(piece: Piece) -> bool:
    """Whether the piece says that a record's end may never come."""
    return piece[1:] == (None, _CUT_OFF)


def _joined(lines: list[Line]) -> str:
    return "".join([text for _, text in lines]).rstrip(", \t\n")


def _depth_after(line: str, depth: int) -> tuple[int, int]:
    """The depth at the end of the line or where it reaches 0, and that place."""
    for token in _TOKEN.finditer(line) if _BRACKET.search(line) else ():
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth <= 0:
            return 0, token.end()
    return depth, len(line)


def _may_go_on(text: str) -> bool:
    """Whether the line is good JSON as far as it goes."""
    try:
        check_nesting(text)
        json.loads(text)
    except json.JSONDecodeError as error:
        return text[error.pos :].strip()[:1] in ("", "/", "#")  # or up to a comment
    except ValueError:
        pass
    return False


def _is_valid(text: str) -> bool:
    try:
        check_nesting(text)
        json.loads(text)
    except ValueError:
        return False
    return True


def _starts_anew(line: str, last: str, lines: Lines) -> bool:
    """Whether a record opens where the unfinished one cannot have an inner object."""
    if not line.lstrip().startswith("{"):
        return False
    if not last.rstrip().endswith(("[", ",", ":")):
        return True
    return is_whole_line(line) and "".join(lines.peek()).lstrip()[:1] not in ("]", "}", ",")


class RecordList:
    """A list of records, which is read as a stream and so may be of any length."""

    def __init__(self, first: Line, lines: Lines, starts_other: StartsOther) -> None:
        self._lines, self._starts_other = lines, starts_other
        self._list_line, opening = first
        self._last_line = self._list_line
        lines.put_back([(self._list_line, opening.replace("[", " ", 1))])
        self._is_open = True
        self._parts: list[str] = []
        self._size = 0
        self._depth = 0
        self._first_line = 0
        self._indent = 0
        self._carried = ""  # a string cut in two by the limit on a line's length

    def pieces(self) -> Iterator[Piece]:
        for number, line in self._lines:
            is_line_start, self._last_line = number != self._last_line, number
            if self._size > LONGEST_TEXT:
                yield self._first_line, None, _CUT_OFF
                return
            if is_line_start and self._starts_other(line):
                self._lines.put_back([(number, line)])
                break
            if self._depth and is_line_start and line[-1] == "\n" and not _BRACKET.search(line):
                self._parts.append(line)  # most lines of a pretty-printed record
                self._size += len(line)
                continue
            line, self._carried = self._carried + line, ""
            if is_line_start and self._parts and self._starts_anew(line):
                yield self._cut()
            if self._parts or not is_line_start or not line.lstrip().startswith(("#", "//")):
                yield from self._scan(number, line)
            if not self._is_open:
                return
        if self._parts:
            yield self._cut()
        else:
            yield self._list_line, None, "this list has no closing ], so the file may be cut short"

    def _starts_anew(self, line: str) -> bool:
        """Whether a record opens where the unfinished one did, which must then be broken."""
        text = line.strip()
        is_aligned = line.find("{") == self._indent and text.startswith("{")
        is_record = '"grid"' in text and is_whole_line(text.rstrip(","))
        if self._parts[-1].rstrip().endswith(":"):
            return False
        return is_record or (is_aligned and (self._depth == 1 or '"grid"' in text))

    def _scan(self, number: int, line: str) -> Iterator[Piece]:
        position = 0
        while position < len(line):
            if not self._parts:
                content = _CONTENT.search(line, position)
                if content is None:
                    return
                position = content.start()
                if line[position] == "]":
                    self._is_open = False
                    if rest := line[position + 1 :].lstrip(",; \t\n"):
                        self._lines.put_back([(number, rest)])
                    return
                self._first_line, self._indent = number, position
            end, is_whole = self._end_of_record(line, position)
            self._size += end - position + len(self._carried)
            self._parts.append(line[position:end])
            if self._size > LONGEST_TEXT and self._first_line == number:
                self._is_open = False
                if not line.endswith("\n"):
                    self._lines.skip_rest_of(number)
                yield self._cut()
                return
            if is_whole:
                yield self._cut()
            position = len(line) if self._carried else end

    def _end_of_record(self, line: str, start: int) -> tuple[int, bool]:
        """Where the record stops in this line, and whether that is its end."""
        for token in _TOKEN.finditer(line, start):
            symbol = line[token.start()]
            if symbol in "[{":
                self._depth += 1
            elif symbol == '"':
                if not token["end"] and len(line) >= LONGEST_TEXT and not line.endswith("\n"):
                    self._carried = line[token.start() :]
                    return token.start(), False
            elif not self._depth:
                return max(token.start(), start + (not self._parts)), True
            elif symbol != ",":
                self._depth -= 1
                if not self._depth:
                    return token.end(), True
        return len(line), not self._depth and line.endswith("\n")

    def _cut(self) -> Piece:
        is_too_long, text = self._size > LONGEST_TEXT, "".join(self._parts).rstrip(", \t\n")
        self._parts, self._size, self._depth = [], 0, 0
        if is_too_long:
            return self._first_line, None, TOO_LONG
        return self._first_line, "jsonl", text
