"""Text and bytes to items: puzzles that are found, but not yet parsed."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lamplighter.engine import Game, PuzzleError
from lamplighter.puzzles.formats import detection, jsonl, registry
from lamplighter.puzzles.formats.base import (
    ReadError,
    ReadOptions,
)
from lamplighter.puzzles.picture.result import Reading
from lamplighter.puzzles.reading.lines import Lines

READ_FORMATS = tuple(dict.fromkeys(name for f in registry.FORMATS.values() for name in f.names))
DETECT = ReadOptions()
STANDARD_INPUT = "-"

_DOCUMENTS = {b"%!PS": "a PostScript", b"{\\rtf": "an RTF"}
_PICTURE = rb"(?s)%PDF|\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*"
_OTHER_PICTURES = {
    "an AVIF": rb"(?s)\0.{3}ftyp(?:.{4}){0,5}avi[fs]",
    "a HEIC": rb"(?s)\0.{3}ftyp(?:hei|mif1)",
    "a JPEG XL": rb"\xff\n|\0\0\0\x0cJXL ",
    "a JPEG 2000": rb"\0\0\0\x0cjP  ",
}
_LONGEST_NAME = 300  # characters of a source, which may be a whole link, that a message shows
_HEAD_BYTES = 4096
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_MOST_MESS = 2.0  # on charset_normalizer's scale: a grid of · and ■ can pass 1, an archive passes 2


class Item(NamedTuple):
    """One puzzle's text and place. It is cheap to make and to pickle, so workers can parse it."""

    source: str
    number: int
    """Its position in the source, from 1."""
    line: int
    """The line where it starts; 0 if it stands for the source as a whole."""
    format: str | None
    """Its key in the registry; or None if there is no puzzle here, and `text` says why."""
    text: str
    options: ReadOptions = DETECT
    size: int = 1
    """How many puzzles it holds."""
    reading: Reading | None = None
    """If it comes from a picture, how that was read."""
    within: str = ""
    """Where it is in a source that has no lines, as in "page 3, board 2"."""

    @property
    def default_id(self) -> str:
        return f"{self.source}:{self.number}"

    @property
    def is_block(self) -> bool:
        """Whether it holds many records, one a line. Only `ReadOptions.in_blocks` gives those."""
        return self.format == jsonl.BLOCK

    def part(self, index: int, line: str) -> "Item":
        """One line of a block, given without its end, as an item of its own."""
        number, first = self.number + index, self.line + index
        return Item(self.source, number, first, "jsonl", f"{line}\n", self.options)

    def parts(self, start: int = 0) -> "list[Item]":
        """The lines of a block from this one on, each as an item of its own."""
        lines = self.text.split("\n") if start < self.size else []
        return [self.part(index, lines[index]) for index in range(start, self.size)]

    def load(self) -> Game:
        """Parse the puzzle. A ReadError names the source and the line."""
        if self.format is None:
            raise self.error(self.text)
        try:
            loaded = registry.reader(self.format)(self.text, self.options)
        except ReadError as error:
            raise self.error(str(error), error.offset, error.id) from None
        except PuzzleError as error:
            raise self.error(str(error)) from None
        if self.reading and self.reading.problem:
            raise self.error(self.reading.problem)
        return loaded.game

    def record(self) -> dict[str, Any]:
        """The JSON object that it is, with the keys that `load` passes over; or else empty."""
        try:
            value = jsonl.parse(self.text) if self.format == "jsonl" else None
        except ReadError:
            return {}
        return value if isinstance(value, dict) else {}

    def place(self, offset: int = 0) -> str:
        name = "standard input" if self.source == STANDARD_INPUT else self.source
        if len(name) > _LONGEST_NAME:
            name = f"{name[:60]}..."
        if not name.isprintable():
            name = ascii(name)
        if self.within:
            return f"{name}, {self.within}"
        return f"{name}, line {self.line + offset}" if self.line else name

    def error(self, cause: str, offset: int = 0, id: str | None = None) -> ReadError:
        error = ReadError(f"{self.place(offset)}: {cause}", id=id)
        error.source, error.line = self.source, self.line + offset if self.line else None
        return error


def read_text(
    text: str | Iterable[str], name: str = "pasted text", options: ReadOptions = DETECT
) -> Iterator[Item]:
    """The puzzles in a text. There is always an item, if only to say that there are none."""
    return _items(name, Lines.of_text(text), options)


def read_stream(stream: io.BufferedReader, name: str, options: ReadOptions) -> Iterator[Item]:
    """The puzzles in a stream of bytes, each as soon as its lines have arrived."""
    head = stream.peek(4)[:_HEAD_BYTES]
    if cause := _refusal_of(head):
        yield failure(name, cause)
        return
    if re.match(_PICTURE, head):
        from lamplighter.puzzles.reading.pictures import read_pictures

        yield from read_pictures(io.BytesIO(stream.read()), name)
        return
    encoding = _encoding_of(head)
    if encoding is None:
        yield failure(
            name, "this is not a text file; save a spreadsheet as CSV, and unpack an archive"
        )
        return
    yield from _items(name, Lines.of_stream(stream, encoding), options)


def check_symbols(text: str) -> str:
    """The text for `ReadOptions.symbols`, unchanged. Raises a ValueError if it is malformed."""
    from lamplighter.puzzles.formats.symbols import named_symbols

    named_symbols(text)
    return text


def failure(source: str, cause: str, number: int = 1) -> Item:
    return Item(source, number, 0, None, cause)


def _items(name: str, lines: Lines, options: ReadOptions) -> Iterator[Item]:
    number = 0
    try:
        for line, format, text in detection.split(lines, options):
            size = lines.next_number - line if format == jsonl.BLOCK else 1
            yield Item(name, number + 1, line, format, text, options, size)
            number += size
    except OSError as error:
        number += 1
        yield failure(name, f"cannot be read: {error.strerror or error}", number)
    except ReadError as error:  # the options themselves
        number += 1
        yield failure(name, str(error), number)
    if not number:
        yield failure(name, "there is no puzzle in it")


def _refusal_of(head: bytes) -> str | None:
    """Why a file that starts so is not read, if it is a document or a picture of another kind."""
    for opening, kind in _DOCUMENTS.items():
        if head.startswith(opening):  # these open with enough text to pass for a text file
            return f"this is {kind} document, not plain text; copy its text, or take a screenshot"
    if head.startswith((b"\0", b"\xff")):  # so that text is spared compiling the patterns
        for kind, pattern in _OTHER_PICTURES.items():
            if re.match(pattern, head):
                return f"{kind} picture cannot be read; save it as PNG or JPEG"
    return None


def _encoding_of(head: bytes) -> str | None:
    """The encoding of a stream that starts so, or None if it is not text.

    UTF-8 stands for Windows-1252 too. A stream's start cannot tell them apart, so each line does.
    """
    # UTF-16 and UTF-32 have zero bytes, unless only their byte-order mark has arrived.
    if b"\0" not in head and head not in (b"\xff\xfe", b"\xfe\xff"):
        return "utf_8"
    from charset_normalizer import from_bytes  # takes longer to import than most runs last

    end = len(head) // 2 * 2
    for sample in (head[:end], head[: end - 2]):  # the first may end in half a character
        if match := from_bytes(sample, cp_isolation=_ENCODINGS, threshold=_MOST_MESS).best():
            return match.encoding
    return None
