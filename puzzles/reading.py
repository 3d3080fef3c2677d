"""Text and bytes to items: puzzles that are found, but not yet parsed."""

import codecs
import io
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import PuzzleError
from lamplighter.puzzles.formats import detection, registry
from lamplighter.puzzles.formats.base import (
    LONGEST_TEXT,
    Line,
    Loaded,
    ReadError,
    ReadOptions,
)

READ_FORMATS = tuple(dict.fromkeys(name for f in registry.FORMATS.values() for name in f.names))
DETECT = ReadOptions()
STANDARD_INPUT = "-"

_DOCUMENTS = (b"%PDF", b"%!PS", b"{\\rtf")


class Item(NamedTuple):
    """One puzzle's text and place. It is cheap to make and to pickle, so workers can parse it."""

    source: str
    number: int
    """Its position in the source, from 1."""
    line: int
    """The line where it starts; 0 if it stands for the source as a whole."""
    format: str | None
    """None if there is no puzzle here; `text` then says why."""
    text: str
    options: ReadOptions = DETECT

    @property
    def default_id(self) -> str:
        return f"{self.source}:{self.number}"

    def load(self) -> Loaded:
        """Raises ReadError. It and each warning name the source and the line."""
        if self.format is None:
            raise ReadError(f"{self.place()}: {self.text}")
        try:
            loaded = registry.reader(self.format)(self.text, self.options)
        except ReadError as error:
            raise ReadError(f"{self.place(error.offset)}: {error}", id=error.id) from None
        except PuzzleError as error:
            raise ReadError(f"{self.place()}: {error}") from None
        if loaded.warnings:
            return Loaded(loaded.game, tuple(f"{self.place()}: {w}" for w in loaded.warnings))
        return loaded

    def place(self, offset: int = 0) -> str:
        name = "standard input" if self.source == STANDARD_INPUT else self.source
        if len(name) > 300:
            name = f"{name[:60]}..."
        if not name.isprintable():
            name = ascii(name)
        return f"{name}, line {self.line + offset}" if self.line else name


def read_text(
    text: str, name: str = "pasted text", options: ReadOptions = DETECT
) -> Iterator[Item]:
    """The puzzles in a text. There is always an item, if only to say that there are none."""
    return _items(name, _lines(io.StringIO(text, newline=None)), options)


def read_stream(stream: io.BufferedReader, name: str, options: ReadOptions) -> Iterator[Item]:
    """Like `read_text`. Each line is dealt with as soon as it arrives."""
    head = stream.peek(4)[:4096]
    if head.startswith(_DOCUMENTS):  # these open with enough text to pass for a text file
        yield failure(name, "this is a document, not plain text")
        return
    encoding = _encoding_of(head)
    if encoding is None:
        yield failure(
            name, "this is not a text file; save a spreadsheet as CSV, and unpack an archive"
        )
        return
    with io.TextIOWrapper(stream, encoding, _WINDOWS if encoding == "utf-8" else "replace") as text:
        yield from _items(name, _lines(text), options)


def check_symbols(text: str) -> str:
    """The text for `ReadOptions.symbols`, unchanged. Raises a ValueError if it is malformed."""
    from lamplighter.puzzles.formats.typed.symbols import named_symbols

    named_symbols(text)
    return text


def failure(source: str, cause: str, number: int = 1) -> Item:
    return Item(source, number, 0, None, cause)


def _items(name: str, lines: Iterator[Line], options: ReadOptions) -> Iterator[Item]:
    number = 0
    try:
        for number, (line, format, text) in enumerate(detection.split(lines, options), 1):
            yield Item(name, number, line, format, text, options)
    except OSError as error:
        number += 1
        yield failure(name, f"cannot be read: {error.strerror or error}", number)
    except ReadError as error:  # the options themselves
        number += 1
        yield failure(name, str(error), number)
    if not number:
        yield failure(name, "there is no puzzle in it")


def _lines(text: io.TextIOBase) -> Iterator[Line]:
    """Lines with their ends. One that is too long comes in parts, which share its number."""
    number = 1
    while line := text.readline(LONGEST_TEXT + 1):
        if line[0] == "\ufeff":  # also where files were joined
            line = line[1:] or "\n"
        if line[-1] == "\n":
            yield number, line
            number += 1
        else:
            yield number, line if len(line) >= LONGEST_TEXT else line + "\n"


def _encoding_of(head: bytes) -> str | None:
    """None for a file that is not text."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if head[high::2].count(0) > len(head) // 4 > head[low::2].count(0) * 8:
            return encoding
    controls = len(head) - len(head.translate(None, bytes([*range(9), *range(14, 32)])))
    return None if controls > max(16, len(head) // 20) else "utf-8"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Spreadsheets on Windows save · and × in their own code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_WINDOWS = "lamplighter.cp1252"
codecs.register_error(_WINDOWS, _as_windows_text)
