"""The sources that only a program can give: Path objects, open files and bytes."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, Protocol

from lamplighter.puzzles.base import ReadOptions
from lamplighter.puzzles.reading.containers import HEAD_BYTES, read_stream
from lamplighter.puzzles.reading.items import STANDARD_INPUT, Item, failure
from lamplighter.puzzles.reading.sources import files_in, open_source
from lamplighter.puzzles.reading.text import read_text

_MOST_AT_ONCE = 1 << 16  # characters


class OpenFile(Protocol):
    """A text or binary file, or anything else with its `read`."""

    def read(self, size: int, /) -> str | bytes: ...


Source = str | os.PathLike[str] | bytes | bytearray | memoryview | OpenFile


def items_of(source: object, options: ReadOptions) -> Iterator[Item]:
    """The items of a source, or of an iterable of sources."""
    if isinstance(source, str):
        return open_source(source, options)
    if isinstance(source, os.PathLike):
        return _read_path(os.fsdecode(source), options)
    if isinstance(source, bytes | bytearray | memoryview):
        return _read_file(io.BytesIO(source), "the bytes", options)
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        return _read_file(source, name if name and isinstance(name, str) else "the file", options)
    if isinstance(source, Iterable) and not isinstance(source, Mapping):
        return chain.from_iterable(items_of(each, options) for each in source)
    advice = "; see Game.from_dict" if isinstance(source, Mapping) else ""
    kind = type(source).__name__
    raise TypeError(f"load takes a path, a link, a name, an open file or bytes, not {kind}{advice}")


def _read_path(name: str, options: ReadOptions) -> Iterator[Item]:
    """A Path is never taken for a link, a pack or standard input."""
    if name == STANDARD_INPUT:
        name = f"{os.curdir}{os.sep}{name}"
    if os.path.lexists(name) or files_in(name) != [name]:
        yield from open_source(name, options)
    else:
        yield failure(name, "there is no such file or folder")


def _read_file(file: Any, name: str, options: ReadOptions) -> Iterator[Item]:
    try:
        if isinstance(file.read(0), str):
            yield from read_text(_text_of(file), name, options)
        else:
            yield from read_stream(io.BufferedReader(_Borrowed(file), HEAD_BYTES), name, options)
    except OSError as error:
        yield failure(name, f"cannot be read: {error.strerror or error}")


def _text_of(file: Any) -> Iterator[str]:
    read = getattr(file, "readline", file.read)  # which waits for no more of a pipe than it must
    try:
        while text := read(_MOST_AT_ONCE):
            yield text
    except UnicodeError as error:
        raise OSError(f"{error}; open it in binary mode, and its encoding is found") from None
    except EOFError as error:  # a compressed file that was cut short
        raise OSError(str(error)) from None


class _Borrowed(io.RawIOBase):
    """Reads what has arrived of a binary file that stays another's to close."""

    def __init__(self, file: Any) -> None:
        self._read = getattr(file, "read1", file.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._read(len(buffer))
        except EOFError as error:
            raise OSError(str(error)) from None
        buffer[: len(data)] = data
        return len(data)
