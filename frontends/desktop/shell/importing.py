"""Puzzles that are pasted, dropped on the window, opened, or named on the command line."""

import io
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from lamplighter.engine import PuzzleError
from lamplighter.frontends.desktop.player import dailies, imported, progress_file
from lamplighter.frontends.desktop.player.imported import Contents, Reader, Source
from lamplighter.frontends.desktop.player.wording import quantity
from lamplighter.frontends.desktop.shell import transfer
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.file_dialog import FileDialog
from lamplighter.frontends.desktop.shell.import_steps import Import, Taker, read_in_background
from lamplighter.frontends.desktop.ui import clipboard, picture_clipboard
from lamplighter.puzzles.base import ReadOptions
from lamplighter.puzzles.reading.containers import read_stream
from lamplighter.puzzles.reading.items import DETECT, STANDARD_INPUT, Item
from lamplighter.puzzles.reading.sources import open_source
from lamplighter.puzzles.reading.text import read_text

_NOTHING_COPIED = "There is nothing to paste. Copy a link, a grid or a screenshot first."


def paste(app: App, take: Taker | None = None) -> None:
    """Open the puzzles in the clipboard's text; or, if that has none, in its picture or files.

    With `take`, one puzzle is given to that instead.
    """
    text = clipboard.paste()

    def read(reader: Reader) -> Sequence[Contents] | str:
        typed = [reader.read(_text_source(text))] if text.strip() else []
        if any(map(imported.has_something, typed)):
            return typed
        try:
            content = picture_clipboard.paste()
        except picture_clipboard.ClipboardError as error:
            return typed or str(error)
        if isinstance(content, bytes):
            return _read([partial(_read_bytes, content, "The clipboard")], reader)
        return _read(list(map(_file_source, content)), reader) or typed or _NOTHING_COPIED

    _start(app, _name_for_pasted(), read, take)


def open_drop(app: App, files: list[str], text: str) -> None:
    if files:
        open_files(app, [Path(name).absolute() for name in files])
    elif text.strip():
        _start(app, _name_for_pasted(), partial(_read, [_text_source(text)]))
    else:  # SDL does not pass on a link that is dragged from a browser
        app.notify("That cannot be dropped here. Copy it, and paste it with Ctrl+V.")


def choose_file(app: App) -> None:
    def on_choose(path: Path) -> None:
        open_files(app, [path])

    if not app.screen.is_overlay:
        text = "A file of puzzles, an archive, a spreadsheet, a PDF or a picture."
        FileDialog(app, "Open puzzles", text, "Open", on_choose, takes_folder=True).open()


def open_files(app: App, paths: Sequence[Path]) -> None:
    if len(paths) == 1 and paths[0].suffix == progress_file.SUFFIX:
        transfer.offer_merge(app, paths[0])
    else:
        name = paths[0].name or str(paths[0]) if len(paths) == 1 else quantity(len(paths), "file")
        _start(app, name, partial(_read, list(map(_file_source, paths))))


def opener_of(
    name: str,
    options: ReadOptions = DETECT,
    source: Source | None = None,
    seconds: float = math.inf,
) -> Callable[[App], None]:
    """Read a source of the command line now, and return what opens it once there is a window.

    What is left after so many `seconds` is read in the window. Raises PuzzleError if all was read,
    and there is nothing to open.
    """
    if name.endswith(progress_file.SUFFIX):
        return lambda app: transfer.offer_merge(app, Path(name))
    title, source = Path(name).name or name, source or partial(open_source, name)
    if name == STANDARD_INPUT and sys.stdin:  # kept, since a question may lead to a second reading
        title, source = "Standard input", partial(_read_bytes, sys.stdin.buffer.read(), name)
    contents, rest = Contents(source, []), imported.each_found(source(options))

    def read_on(reader: Reader) -> list[Contents]:
        return [Contents(source, list(reader.follow(chain(contents.found, rest))))]

    deadline = time.monotonic() + seconds
    for found in rest:
        contents.found.append(found)
        if time.monotonic() > deadline:
            return lambda app: _start(app, title, read_on)
    if not imported.has_something(contents):
        raise PuzzleError(str(contents.found[0].error))
    return lambda app: Import(app, title, [contents]).start()


def _read_bytes(data: bytes, name: str, options: ReadOptions) -> Iterator[Item]:
    return read_stream(io.BufferedReader(io.BytesIO(data)), name, options)


def _start(
    app: App,
    name: str,
    read: Callable[[Reader], Sequence[Contents] | str],
    take: Taker | None = None,
) -> None:
    """Read in the background, and go on with what comes. A string from `read` is a notice."""

    def go_on(outcome: Sequence[Contents] | str) -> None:
        if isinstance(outcome, str):
            app.notify(outcome)
        else:
            Import(app, name, outcome, take).start()

    read_in_background(app, name, read, go_on)


def _read(sources: Sequence[Source], reader: Reader) -> list[Contents]:
    return [reader.read(source) for source in sources]


def _text_source(text: str) -> Source:
    return partial(read_text, text, "pasted text")


def _file_source(path: Path) -> Source:
    return partial(open_source, str(path))


def _name_for_pasted() -> str:
    today = dailies.today()
    return f"Pasted {today.day} {today:%b}"
