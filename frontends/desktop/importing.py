"""Puzzles that are pasted, dropped on the window, or named on the command line."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lamplighter.engine import words
from lamplighter.engine.errors import PuzzleError
from lamplighter.engine.game import Game
from lamplighter.engine.limits import Cancel
from lamplighter.frontends.desktop import opening
from lamplighter.frontends.desktop.app import App
from lamplighter.frontends.desktop.dialog import Dialog, Waiting
from lamplighter.frontends.desktop.screens.gallery import GalleryScreen
from lamplighter.frontends.desktop.ui import clipboard
from lamplighter.puzzles.reading import Item, read_text
from lamplighter.puzzles.sources import open_source

MOST_PUZZLES = 5000


class Haul(NamedTuple):
    games: list[Game]
    errors: list[str]
    warnings: list[str]


def gather(items: Iterable[Item], cancel: Cancel | None = None) -> Haul:
    haul = Haul([], [], [])
    for number, item in enumerate(islice(items, MOST_PUZZLES + 1)):
        if cancel and cancel.is_set():
            break
        if number == MOST_PUZZLES:
            haul.warnings.insert(0, f"Only the first {MOST_PUZZLES} puzzles are shown.")
            break
        try:
            game, warnings = item.load()
        except PuzzleError as error:
            haul.errors.append(str(error))
        else:
            haul.games.append(game)
            haul.warnings.extend(warnings)
    return haul


def show(app: App, title: str, haul: Haul) -> None:
    """One puzzle opens at once, and several open as a gallery."""
    games, errors, warnings = haul
    if not games:
        app.open(Dialog(app, "That could not be read", _explained(errors[0])))
        return
    if len(games) == 1:
        opening.play(app, games[0])
    else:
        app.open(GalleryScreen(app, title, games))
    if errors:
        app.notify(f"{words.quantity(len(errors), 'puzzle')} could not be read. {errors[0]}")
    elif warnings:
        app.notify(warnings[0])


def _explained(error: str) -> str:
    """A reader's advice may name options, which the window does not have."""
    advice = "Lamplighter opens links, game IDs and grids typed as text."
    if "--symbols" in error or "--from" in error:
        advice += " To give an option, save the text as a file and run “lamplighter play” on it."
    return f"{error}\n\n{advice}"


def paste(app: App) -> None:
    if (text := clipboard.paste()).strip():
        open_text(app, text)
    else:
        app.notify("There is nothing to paste. Copy a link, a game ID or a grid first.")


def open_text(app: App, text: str) -> None:
    _read(app, "Pasted puzzles", read_text(text))


def open_file(app: App, name: str) -> None:
    _read(app, Path(name).name, open_source(str(Path(name).absolute())))


def _read(app: App, title: str, items: Iterable[Item]) -> None:
    app.open(Waiting(app, "Reading", title, partial(gather, items), partial(show, app, title)))
