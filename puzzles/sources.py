"""What a SOURCE names: a file, a folder, standard input, a link or a bundled pack."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from lamplighter.engine import Game
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.formats.base import ReadOptions
from lamplighter.puzzles.formats.detection import is_puzzle_text
from lamplighter.puzzles.reading import (
    DETECT,
    STANDARD_INPUT,
    Item,
    failure,
    read_stream,
    read_text,
)


def open_source(source: str, options: ReadOptions = DETECT) -> Iterator[Item]:
    """The puzzles of a source, as they are read. A fault is an item whose `load` raises."""
    if source == STANDARD_INPUT:
        yield from _read_file(source, options)
    elif os.path.lexists(source):
        names = files_in(source)
        for name in names:
            yield from _read_file(name, options)
        if not names:
            yield failure(source, "there are no files in this folder")
    elif is_puzzle_text(source):
        yield from read_text(source, source, options)
    else:
        yield from _read_pack(source)


def files_in(source: str) -> list[str]:
    """The files of a folder and the folders in it, in the order of reading; or a file itself.

    Hidden files are left out, and links to folders are not followed.
    """
    names, waiting = [], [source]
    while waiting:
        name = waiting.pop()
        try:
            inside = [
                path
                for path in Path(name).iterdir()
                if not path.name.startswith(".")
                and (path.is_file() or (path.is_dir() and not path.is_symlink()))
            ]
        except (OSError, ValueError):  # a file, or something whose fault opening it will report
            names.append(name)
        else:
            waiting += sorted(map(str, inside), reverse=True)
    return names


def _read_pack(name: str) -> Iterator[Item]:
    from lamplighter.puzzles import packs

    puzzles = packs.find(name)
    if not puzzles:
        cause = "there is no such file or folder, and it is not a link, an ID or a pack"
        for pack in packs.names_like(name):
            cause += f"; did you mean {pack}?"
        yield failure(name, cause)
    for number, puzzle in enumerate(puzzles or (), 1):
        yield Item(name, number, 0, "jsonl", jsonl.write(Game(puzzle)).text)


def _read_file(name: str, options: ReadOptions) -> Iterator[Item]:
    try:
        with _standard_input() if name == STANDARD_INPUT else Path(name).open("rb") as stream:
            yield from read_stream(stream, name, options)
    except OSError as error:
        yield failure(name, f"cannot be read: {error.strerror or error}")


def _standard_input() -> io.BufferedReader:
    """A reader of our own, so that closing it leaves the real one open."""
    if sys.stdin is None:
        raise OSError("it is closed")
    try:
        return io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    except io.UnsupportedOperation:  # replaced by text in memory
        return io.BufferedReader(io.BytesIO(sys.stdin.read().encode()))
