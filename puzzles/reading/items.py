"""The item: one entry of a source, which is found but not yet parsed."""

from collections.abc import Iterator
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
BLOCK = "jsonl block"
"""In place of a format's name: many records, each on a line of its own."""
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

    @property
    def default_id(self) -> str:
        return f"{self.source}:{self.number}"

    @property
    def is_block(self) -> bool:
        """Whether it holds many records, one a line. Only `ReadOptions.in_blocks` gives those."""
        return self.format == BLOCK

    def part(self, index: int, line: str) -> "Item":
        """One line of a block, given without its end, as an item of its own."""
        number, first = self.number + index, self.line + index
        return Item(self.source, number, first, "jsonl", f"{line}\n", self.options)

    def parts(self, start: int = 0) -> "list[Item]":
        """The lines of a block from this one on, each as an item of its own."""
        lines = self.text.split("\n") if start < self.size else []
        return [self.part(index, lines[index]) for index in range(start, self.size)]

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
            return registry.reader(self.format)(self.text, self.options)
        except PuzzleError:
            if self.format != "jsonl":
                raise
        from lamplighter.puzzles.reading import data_sets

        return data_sets.read(jsonl.parse(self.text), self.options)

    def record(self) -> dict[str, Any]:
        """The JSON object or table row that it is, with the keys that `load` passes over."""
        try:
            value = jsonl.parse_record(self.text) if self.format == "jsonl" else None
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
            line, format, text, within = entry
            size = text.count("\n") if format == BLOCK else 1
            item = Item(name, number, line, format, text, options, size, None, within)
        yield item
        number += item.size


def failure(source: str, cause: str, number: int = 1) -> Item:
    return Item(source, number, 0, None, cause)
