"""Text to items: where each entry starts and ends, and what its format is."""

import re
from collections.abc import Iterable, Iterator

from lamplighter.puzzles import base
from lamplighter.puzzles.base import Entry, Line, NoPuzzleError, ReadError, ReadOptions
from lamplighter.puzzles.reading import files, links
from lamplighter.puzzles.reading.items import (
    DETECT,
    MOST_SEARCHED,
    Item,
    ending_of,
    items_of,
)
from lamplighter.puzzles.reading.lines import Lines
from lamplighter.puzzles.registry import FORMATS, SHAPES

_LINES_BEFORE_BLOCKS = 500  # a shorter source does not repay loading the faster parser
_RECORDS = re.compile(r"(?P<jsonl>(?:\{.*\}\n)++)")
_GRID = re.compile(r'"grid" *: *[^ {]')
_BLANK_LINES = re.compile(r"(?: *+\n)++")
_JSON = r"""\s*(?:\[\s*)?\{\s*(?:"[^"\n]*"\s*:|\})"""
_JSON_LINE = r"""\s*(?:\{\s*(?:"|\})|\[\s*(?:[\[{]|"[^"]{3}))[^']*[]}],?\s*"""
_GLUED_ROW = r"(?!\s*#?\d+\.?h)[-.#*_xXB\d ]{3,}(?<! )(?:https?://|lamplighter|akari/|\{)"


def read_text(
    text: str | Iterable[str], name: str = "pasted text", options: ReadOptions = DETECT
) -> Iterator[Item]:
    """The puzzles in a text, whole or in pieces. There is always an item, if only an error."""
    return read_lines(Lines([text] if isinstance(text, str) else text), name, options)


def read_lines(lines: Lines, name: str, options: ReadOptions) -> Iterator[Item]:
    return items_of(_Scanner(lines, options).entries(), name, options)


class _Scanner:
    """Offers each line to the formats that it could open. The lines between are typed text."""

    def __init__(self, lines: Lines, options: ReadOptions) -> None:
        self._lines, self._options = lines, options
        self._named = None if options.format in SHAPES else options.format
        self._last = ""  # the kind of the last entry: "record", "link", "program" or "other"
        self._next: tuple[str, Iterable[Entry]] | None = None
        self._searched = 0  # lines since the last puzzle
        self._has_record = self._has_prose = False

    def entries(self) -> Iterator[Entry]:
        try:
            while self._next or self._lines.line():
                kind, entries = self._next or self._opened() or ("", self._typed_text())
                self._next = None
                for entry in entries:
                    if not isinstance(entry, ReadError):
                        self._searched, self._has_record = 0, entry[1] == "jsonl"
                        if self._named or not entry[2].isascii():
                            entry = self._fault_in(*entry[:3]) or entry
                    yield entry
                self._last = kind or self._last
        except ReadError as error:
            yield error
        except (OSError, UnicodeError) as error:
            yield ReadError(f"cannot be read: {getattr(error, 'strerror', None) or error}")

    def _fault_in(self, number: int, format: str, text: str) -> ReadError | None:
        if self._named and self._named not in FORMATS[format].names:
            return NoPuzzleError(f"this is not in the format {self._named}", number)
        return self._lines.decoding_fault(text, number)

    def _opened(self) -> tuple[str, Iterable[Entry]] | None:
        """The kind and the entries of what starts on this line, unless it is typed text."""
        lines, line, is_in_list = self._lines, self._lines.line(), self._last == "record"
        if line.isspace():  # tabs may be a row of empty cells
            return None if self._searched or not lines.take_match(_BLANK_LINES) else ("", ())
        if _RECORDS.fullmatch(line) and (self._has_record or len(_GRID.findall(line)) == 1):
            return "record", self._plain_lines(_RECORDS, "jsonl")
        if plain := links.PLAIN_LINKS.fullmatch(line):
            return "link", self._plain_lines(links.PLAIN_LINKS, str(plain.lastgroup))
        if name := files.format_opened(lines, self._named):
            return "program" if name == "legup" else "other", files.read_file(name, lines)
        from lamplighter.puzzles.formats import task
        from lamplighter.puzzles.reading import json_documents, literals, tables

        if len(line) > base.LONGEST_TEXT and (is_in_list or line[0] not in "[{"):
            return "", self._line_as(ReadError(base.TOO_LONG, lines.number))
        if re.fullmatch(_JSON_LINE, line) and line.count("[") == line.count("]"):
            return "record", json_documents.read_line(lines)
        if line.lstrip()[0] in "[{" and re.match(_JSON, "".join(ahead := lines.peek(3))):
            is_above_entry = line.strip() != "[" and re.match(r"\{.*\}\n|\w", ahead[1])
            is_in_list |= self._last == "link" or bool(is_above_entry)
            if is_in_list and line.strip() not in "[{":
                return "record", json_documents.read_line(lines)
            return "record" if is_in_list else "program", json_documents.read(lines, is_in_list)
        if re.match(_GLUED_ROW, line):  # a grid's last row is refused with it, and not dropped
            return None
        if not self._last and tables.is_heading(lines):
            return "other", tables.read_csv(lines)
        if found := task.find(line, self._named == "task"):
            return "link", self._line_as((lines.number, "task", found, ""))
        if not is_in_list and (entries := literals.read_lists(lines)) is not None:
            return "program", entries
        if '"grid":' not in line and (listed := links.listed_links(line)):
            entries = [(lines.number, *link, "") for link in listed]
            return "link" if listed[0][1] == line.strip() else "other", self._line_as(*entries)
        if is_in_list and not re.match(links.COMMENT, line):
            return "record", json_documents.read_line(lines)
        return None

    def _line_as(self, *entries: Entry) -> Iterator[Entry]:
        self._lines.take_line()
        yield from entries

    def _plain_lines(self, pattern: re.Pattern[str], format: str) -> Iterator[Entry]:
        """The fast path for lines that are each one puzzle and no more, and are not parsed here."""
        lines, end = self._lines, ending_of(format)
        takes_blocks = self._options.in_blocks and self._named in (None, *FORMATS[format].names)
        number, text = lines.number, lines.take_line()
        yield number, format, text[:-1] + end, ""
        while text := lines.take_match(pattern, format):
            alone = max(0, _LINES_BEFORE_BLOCKS - number) if takes_blocks else -1
            *singles, block = text.split("\n", alone)
            for at, line in enumerate(singles, number + 1):
                yield at, format, line + end, ""
            if block:
                first = number + 1 + len(singles)
                yield first, format, block, lines.number - first
            number = lines.number - 1

    def _typed_text(self) -> Iterator[Entry]:
        """Typed grids, and an error for each other line that may have been a puzzle."""
        from lamplighter.puzzles.reading import other_lines
        from lamplighter.puzzles.reading.typed.splitting import split

        held: list[Line] = []
        for entry in split(self._typed_lines(), self._options, held):
            yield from (*other_lines.entries_among(held), entry)
            held.clear()
            self._last = "other"
        around = {self._last, self._next[0] if self._next else ""}
        if around == {""} and held:
            yield from other_lines.entries_if_alone(held, self._options)
        elif "program" not in around:
            is_in_list = "record" in around or (around == {"link"} and not self._has_prose)
            yield from other_lines.entries_among(held, is_in_list)
        self._has_prose |= not all(re.match(links.COMMENT, text) for _, text in held)

    def _typed_lines(self) -> Iterator[Line]:
        lines = self._lines
        while self._next is None and (line := lines.take_line()):
            self._searched += 1
            if self._searched > MOST_SEARCHED:
                cause = f"the {MOST_SEARCHED:,} lines up to here hold no puzzle, so reading stopped"
                raise NoPuzzleError(cause, lines.number - 1)
            if fault := lines.decoding_fault(line, lines.number - 1):
                raise fault
            if line.startswith("```") and self._last == "record":
                self._last = "program"
            yield lines.number - 1, line
            self._next = self._opened() if lines.line() else None
