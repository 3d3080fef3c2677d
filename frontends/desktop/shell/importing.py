"""Puzzles that are pasted, dropped on the window, or named on the command line."""

import io
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lamplighter.engine import Cancel, Game, PuzzleError, words
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.shell.routes import Review
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui import clipboard, picture_clipboard
from lamplighter.puzzles.picture.result import Reading
from lamplighter.puzzles.reading.items import Item, read_text
from lamplighter.puzzles.reading.pictures import read_pictures
from lamplighter.puzzles.reading.sources import open_source

_MOST_PUZZLES = 5000
_NOTHING_COPIED = "There is nothing to paste. Copy a link, a grid or a screenshot first."


class ImportResult(NamedTuple):
    games: list[Game]
    errors: list[str]
    warnings: list[str]
    readings: dict[int, Reading]
    """For each game that comes from a picture, by its index, how that was read."""


class _Wait(WaitDialog):
    """Shown while something is read."""


class _Refusal(Dialog):
    """Tells why it could not be."""


def load_games(items: Iterable[Item], cancel: Cancel | None = None) -> ImportResult:
    imported = ImportResult([], [], [], {})
    for number, item in enumerate(islice(items, _MOST_PUZZLES + 1)):
        if cancel and cancel.is_set():
            break
        if number == _MOST_PUZZLES:
            imported.warnings.insert(0, f"Only the first {_MOST_PUZZLES} puzzles are shown.")
            break
        try:
            game = Game.from_dict(item.reading.record) if item.reading else item.load()
        except PuzzleError as error:
            imported.errors.append(str(error))
        else:
            if item.reading:
                imported.readings[len(imported.games)] = item.reading
            imported.games.append(game)
    return imported


def open_result(app: App, title: str, imported: ImportResult) -> None:
    """Open what was read: one puzzle at once, and several as a gallery.

    Each doubtful reading of a picture is reviewed first.
    """
    screen = app.screen
    if not imported.games:
        _Refusal(app, "That could not be read", _with_advice(imported.errors[0])).open()
    elif isinstance(screen, Screen) and screen.is_passing:
        screen.leave(partial(open_result, app, title, imported))
    else:
        _review_and_open(app, title, imported)


def _review_and_open(app: App, title: str, imported: ImportResult) -> None:
    games, errors, warnings, readings = imported
    take = app.screen.take_picture if readings and isinstance(app.screen, Screen) else None
    waiting = {index: reading for index, reading in readings.items() if reading.doubts}
    kept = {index: game for index, game in enumerate(games) if index not in waiting}

    def accept(index: int, corrected: Game) -> None:
        kept[index] = corrected
        go_on()

    def go_on() -> None:
        if waiting:
            index, is_alone = min(waiting), len(games) == 1
            verb = "Play" if is_alone and not take else "Accept"
            remark = "" if is_alone else f"Board {index + 1} of {len(games)}; Esc leaves it out."
            on_accept = partial(accept, index)
            app.go_to.review(Review(waiting.pop(index), verb, on_accept, go_on, remark))
        elif kept:
            show([kept[index] for index in sorted(kept)])

    def show(chosen: list[Game]) -> None:
        if len(chosen) > 1:
            app.go_to.gallery(title, chosen, "")
        else:
            (take or partial(navigation.play, app))(chosen[0])
        if errors:
            app.notify(f"{words.quantity(len(errors), 'puzzle')} could not be read. {errors[0]}")
        elif warnings:
            app.notify(warnings[0])

    go_on()


def _with_advice(error: str) -> str:
    """An error with advice, since it may name options that the window does not have."""
    advice = "Lamplighter opens links, game IDs, grids typed as text, and pictures of boards."
    if "--symbols" in error or "--from" in error:
        advice += " To give an option, save the text as a file and run “lamplighter play” on it."
    return f"{error}\n\n{advice}"


def paste(app: App) -> None:
    """Open the puzzles in the clipboard's text; or, if that has none, in its picture or files."""
    text = clipboard.paste()

    def load(cancel: Cancel) -> ImportResult | str:
        typed = load_games(read_text(text), cancel) if text.strip() else None
        return typed if typed and typed.games else _load_copied(typed or "", cancel)

    _read(app, "Pasted puzzles", "The clipboard", load)


def paste_picture(app: App, otherwise: str) -> None:
    """Open the clipboard's picture or files; or, if it has none, give this notice."""
    _read(app, "Pasted puzzles", "The clipboard", partial(_load_copied, otherwise))


def _load_copied(otherwise: ImportResult | str, cancel: Cancel) -> ImportResult | str:
    """The puzzles of a copied picture or of copied files; or else what is wrong with the text."""
    try:
        content = picture_clipboard.paste()
    except picture_clipboard.ClipboardError as error:
        if isinstance(otherwise, str):
            return f"{otherwise.rstrip('.')}. {error}" if otherwise else str(error)
        return otherwise
    if isinstance(content, bytes):
        return load_games(read_pictures(io.BytesIO(content), "The clipboard"), cancel)
    items = chain.from_iterable(open_source(str(path)) for path in content)
    return load_games(items, cancel) if content else otherwise or _NOTHING_COPIED


def open_text(app: App, text: str) -> None:
    _read(app, "Pasted puzzles", "Pasted puzzles", partial(load_games, read_text(text)))


def open_drop(app: App, files: list[str], text: str) -> None:
    if files:
        title = Path(files[0]).name if len(files) == 1 else words.quantity(len(files), "file")
        sources = (open_source(str(Path(name).absolute())) for name in files)
        _read(app, title, title, partial(load_games, chain.from_iterable(sources)))
    elif text.strip():
        open_text(app, text)
    else:  # SDL keeps back a link that is dragged from a browser
        app.notify("That cannot be dropped here. Copy it, and paste it with Ctrl+V.")


def _read(app: App, title: str, what: str, load: Callable[[Cancel], ImportResult | str]) -> None:
    """Load in the background, in place of any earlier try. A string from `load` is a notice."""

    def show(outcome: ImportResult | str) -> None:
        if isinstance(outcome, str):
            app.notify(outcome)
        else:
            open_result(app, title, outcome)

    if isinstance(app.screen, _Wait | _Refusal):
        app.back()
    _Wait(app, "Reading", what, load, show).open()
