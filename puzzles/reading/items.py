"""The item: one entry of a source, or a block of them, which is found but not yet parsed."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from lamplighter.engine import Game, PuzzleError
from lamplighter.puzzles import registry
from lamplighter.puzzles.base import (
    Entry,
    NoPuzzleError,
    ReadError,
    ReadOptions,
    as_read_error,
)
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.picture.result import Reading

DETECT = ReadOptions()
STANDARD_INPUT = "-"
BLOCK = "block"
"""For `within`: many puzzles of one format, each on a line of its own."""
PAGE = "page"
"""In place of a format's name: a page of a picture. Only `ReadOptions.in_pages` gives those."""
MOST_SEARCHED = 20_000
"""How many lines are read in search of a puzzle."""
_LONGEST_NAME = 300  # characters of a source, which may be a whole link, that a message shows


class Item(NamedTuple):
    """One puzzle's text and place. It is cheap to make and to pickle, so workers can parse it."""

    source: str
    number: int
    """Its position in the source, from 1."""
    line: int
    """The line where it starts; 0 if the source has no lines, or it stands for all of them."""
    format: str | None
    """Its key in the registry; or None if there is no puzzle here, and `text` says why."""
    text: str
    options: ReadOptions = DETECT
    size: int = 1
    """How many puzzles it holds."""
    reading: Reading | None = None
    """If it comes from a picture, how that was read."""
    within: str = ""
    """Where it is, if a line does not tell, as in "page 3, board 2"."""
    fault: ReadError | None = None
    """The error in its place, if that has more to tell than `text`."""
    is_unpacked: bool = False
    """Whether it comes out of an archive or a compressed file."""
    parsed: Any = None
    """Its record, if that was read along with the rest of its block; or what a page holds."""

    @property
    def default_id(self) -> str:
        return f"{self.source}:{self.number}"

    @property
    def is_block(self) -> bool:
        """Whether it holds many puzzles. Only `ReadOptions.in_blocks` gives those."""
        return self.within == BLOCK

    def load(self) -> Game:
        """Parse the puzzle. A ReadError names the source, the place and the cause."""
        try:
            return self._parse()
        except PuzzleError as error:
            raise self._placed(as_read_error(error)) from None

    def _parse(self) -> Game:
        if self.format is None:
            from copy import copy  # slow to import

            error = copy(self.fault) or ReadError(self.text)
            error.offset = 0
            raise error
        if self.reading and self.reading.problem:
            raise ReadError(self.reading.problem)
        try:
            if self.parsed is not None:
                return Game.from_dict(self.parsed)
            return registry.reader(self.format)(self.text, self.options)
        except PuzzleError:
            if self.format != "jsonl":
                raise
        from lamplighter.puzzles.reading import data_sets

        return data_sets.read(jsonl.parse(self.text), self.options)

    def record(self) -> dict[str, Any]:
        """The JSON object or table row that it is, with the keys that `load` passes over."""
        try:
            value = self.format == "jsonl" and (self.parsed or jsonl.parse_record(self.text))
        except ReadError:
            return {}
        return value if isinstance(value, dict) else {}

    def place(self, offset: int = 0) -> str:
        name = "standard input" if self.source == STANDARD_INPUT else self.source
        if len(name) > _LONGEST_NAME:
            name = f"{name[:60]}..."
        parts = (name, self.line and f"line {self.line + offset}", self.within)
        return ", ".join(part if part.isprintable() else ascii(part) for part in parts if part)

    def error(self, cause: str, offset: int = 0, id: str | None = None) -> ReadError:
        """An error at this item's place."""
        return self._placed(ReadError(cause, offset, id))

    def _placed(self, error: ReadError) -> ReadError:
        error.args = (f"{self.place(error.offset)}: {error}",)
        error.source, error.line = self.source, self.line + error.offset if self.line else None
        return error


class Block:
    """The puzzles of an item that holds many, parsed together."""

    def __init__(self, item: Item) -> None:
        assert item.format
        self.item = item
        self._end = ending_of(item.format)

    @cached_property
    def _lines(self) -> list[str]:
        return self.item.text.split("\n")[:-1]

    @cached_property
    def records(self) -> list[Any]:
        """The record on each line, still unchecked. None where only `Item.load` can tell."""
        format, options = self.item.format, self.item.options
        if format == "jsonl":
            return jsonl.parse_quickly(self.item.text, self.item.size)
        read = registry.record_reader(format)
        records: list[Any] = []
        for line in self._lines:
            try:
                records.append(read(line, options))
            except PuzzleError:
                records.append(None)
        return records

    def ids(self) -> list[Any]:
        """Each record's id, or else its default one."""
        source, numbered = self.item.source, enumerate(self.records, self.item.number)
        return [(record and record.get("id")) or f"{source}:{n}" for n, record in numbered]

    def part(self, index: int, record: Any = None) -> Item:
        """One puzzle as an item of its own."""
        source, number, line, format, _, options = self.item[:6]
        text = self._lines[index] + self._end
        fields = (1, None, "", None, self.item.is_unpacked, record)
        return Item._make((source, number + index, line + index, format, text, options, *fields))

    def split(self, start: int, size: int) -> list[Item]:
        """The puzzles from this one on, so many to an item."""
        starts = range(start, len(self._lines), size)
        return [self._smaller(at, size) if size > 1 else self.part(at) for at in starts]

    def _smaller(self, start: int, size: int) -> Item:
        lines = self._lines[start : start + size]
        return self.part(start)._replace(
            text="\n".join(lines) + "\n", size=len(lines), within=BLOCK
        )


def ending_of(format: str) -> str:
    """What follows a puzzle of one line in its item's text."""
    return "\n" if format == "jsonl" else ""


def items_of(entries: Iterator[Entry], name: str, options: ReadOptions) -> Iterator[Item]:
    """An item for each entry. With no puzzle, only for the faulty ones, or else for the first."""
    held: list[Entry] = []
    for entry in entries:
        held.append(entry)
        if not isinstance(entry, ReadError) or len(held) > MOST_SEARCHED:
            break
    else:
        faulty = [entry for entry in held if not isinstance(entry, NoPuzzleError)]
        held = faulty or held[:1] or [NoPuzzleError("there is no puzzle in it")]
    number = 1
    for entry in chain(held, entries):
        if isinstance(entry, ReadError):
            item = Item(
                name, number, entry.offset, None, str(entry), within=entry.within, fault=entry
            )
        else:
            line, format, text, more = entry
            size, within = (more, BLOCK) if isinstance(more, int) else (1, more)
            item = Item(name, number, line, format, text, options, size, None, within)
        yield item
        number += item.size


def failure(source: str, cause: str, number: int = 1) -> Item:
    return Item(source, number, 0, None, cause)
