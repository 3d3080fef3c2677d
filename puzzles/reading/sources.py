"""What a SOURCE names: a file, a folder, a pattern, standard input, a link or a bundled pack."""

import io
import os
import re
import select
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from lamplighter.engine import Game
from lamplighter.puzzles.base import ReadOptions
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.reading import links
from lamplighter.puzzles.reading.containers import HEAD_BYTES, read_stream
from lamplighter.puzzles.reading.items import DETECT, STANDARD_INPUT, Item, failure
from lamplighter.puzzles.reading.text import read_text

_WILDCARDS = frozenset("*?[")
# Windows hides these by an attribute, which a copy to another system loses.
_SYSTEM_FILES = ("desktop.ini", "thumbs.db")
_JUNCTION = 0xA0000003  # the reparse tag of Windows' other kind of link to a folder


def open_source(
    source: str, options: ReadOptions = DETECT, on_wait: Callable[[], None] | None = None
) -> Iterator[Item]:
    """The puzzles of a source, as they are read. A fault is an item whose `load` raises.

    `on_wait` is called whenever reading is about to wait for a pipe or a terminal.
    """
    if source == STANDARD_INPUT:
        yield from _read_file(source, options, on_wait)
    elif paths := _paths_named(source):
        names = _files_under(paths)
        for name in names:
            yield from _read_file(name, options, on_wait)
        if not names:
            yield failure(source, "there are no files in this folder")
    elif is_puzzle_text(source):
        yield from read_text(source, source, options)
    else:
        yield from _read_pack(source)


def is_puzzle_text(text: str) -> bool:
    """Whether something typed in place of a file's name is meant as a puzzle."""
    is_text = re.match(r"""(?s).*\n|\s*(?:https?://|www\.|[\[{]\s*[\[{"']|\d+x\d+\w*[:#])""", text)
    from lamplighter.puzzles.formats import task  # which a file does not wait for

    return bool(is_text or links.opening_of(text) or links.links_in(text) or task.find(text))


def files_in(source: str) -> list[str]:
    """The files that a source names, in the order of reading; or, if there are none, the source.

    Hidden files in a folder are left out, and links to folders in it are not followed.
    """
    return _files_under(_paths_named(source) or [source])


def _paths_named(source: str) -> list[str]:
    """The path itself, or else all that it matches as a pattern, which Windows leaves to us."""
    if os.path.lexists(source):
        return [source]
    if not _WILDCARDS.intersection(source) or is_puzzle_text(source):
        return []
    from glob import glob

    # To Windows a bracket is a letter like any other, so that reading comes first.
    for pattern in dict.fromkeys((source.replace("[", "[[]"), source)):
        with suppress(OSError, ValueError):
            matches = glob(pattern, recursive=True)  # noqa: PTH207 (it may be absolute)
            if shown := [name for name in matches if not _is_hidden(Path(name))]:
                return sorted(shown)
    return []


def _files_under(paths: list[str]) -> list[str]:
    names, waiting = [], paths[::-1]
    while waiting:
        name = waiting.pop()
        try:
            inside = [path for path in Path(name).iterdir() if _is_read_with_folder(path)]
        except (OSError, ValueError):  # a file, or something whose fault opening it will report
            names.append(name)
        else:
            waiting += sorted(map(str, inside), reverse=True)
    if len(paths) > 1:  # ** matches a folder and what is in it as well
        return list({os.path.normpath(name): name for name in names}.values())
    return names


def _is_read_with_folder(path: Path) -> bool:
    if path.name.startswith(".") or _is_hidden(path):
        return False
    if not path.is_dir():
        return path.is_file()
    return not path.is_symlink() and getattr(path.lstat(), "st_reparse_tag", 0) != _JUNCTION


def _is_hidden(path: Path) -> bool:
    """Whether Explorer or the Finder would leave it out, although its name has no leading dot."""
    try:
        facts = path.lstat()
    except OSError:
        return False
    return bool(
        path.name.lower() in _SYSTEM_FILES
        or getattr(facts, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        or getattr(facts, "st_flags", 0) & stat.UF_HIDDEN
    )


def is_pipe(file: io.IOBase | BinaryIO) -> bool:
    """Whether it is a pipe or a terminal, where a read or a write may have to wait."""
    if not file.seekable() or file.isatty():
        return True
    try:
        return stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)  # Windows calls a pipe seekable
    except io.UnsupportedOperation:
        return False


def _read_pack(name: str) -> Iterator[Item]:
    from lamplighter.puzzles.packs import catalogue

    puzzles = catalogue.find(name)
    if not puzzles:
        cause = "there is no such file or folder, and it is not a link, an ID or a pack"
        for pack in catalogue.names_like(name):
            cause += f"; did you mean {pack}?"
        yield failure(name, cause)
    for number, puzzle in enumerate(puzzles or (), 1):
        yield Item(name, number, 0, "jsonl", jsonl.write(Game(puzzle)).text)


def _read_file(
    name: str, options: ReadOptions, on_wait: Callable[[], None] | None
) -> Iterator[Item]:
    try:
        with _standard_input() if name == STANDARD_INPUT else io.FileIO(name) as file:
            raw = _WatchedPipe(file, on_wait) if on_wait and is_pipe(file) else file
            stream: io.BufferedReader = io.BufferedReader(raw, HEAD_BYTES)
            with stream:
                yield from read_stream(stream, name, options)
    except OSError as error:
        yield failure(name, f"cannot be read: {error.strerror or error}")


def _standard_input() -> io.FileIO | io.BytesIO:
    """A file of our own, so that closing it leaves the real one open."""
    if sys.stdin is None:
        raise OSError("it is closed")
    try:
        return io.FileIO(sys.stdin.fileno(), closefd=False)
    except io.UnsupportedOperation:  # replaced by text in memory
        return io.BytesIO(sys.stdin.read().encode())


class _WatchedPipe(io.FileIO):
    """Reads a file that stays another's to close, and tells before each read that would wait."""

    def __init__(self, file: io.IOBase, on_wait: Callable[[], None]) -> None:
        super().__init__(file.fileno(), closefd=False)
        self._on_wait = on_wait

    def readinto(self, buffer: Any) -> int | None:
        is_ready = False
        with suppress(OSError, ValueError):  # Windows cannot ask a pipe, so any read may wait
            is_ready = bool(select.select([self], [], [], 0)[0])
        if not is_ready:
            self._on_wait()
        return super().readinto(buffer)
