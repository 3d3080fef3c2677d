"""`lamplighter edit`: the editor."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from lamplighter.engine import Game, Puzzle, PuzzleError
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands.pygame_import import without_pygame_extras
from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.settings import Sources
from lamplighter.puzzles.picture.result import Reading

if TYPE_CHECKING:
    from lamplighter.frontends.desktop.shell.app import App

_OUR_TEXT = ("text", "typed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser, nargs="?")
    options.add_number(parser, "edit the Nth puzzle of the source (default: the first)")


def run(arguments: argparse.Namespace) -> int:
    chosen, sources = None, options.sources(arguments)
    if sources.names:
        chosen = _read(sources, arguments.number)
    elif arguments.number:
        raise UsageError("--number needs a SOURCE")

    with without_pygame_extras():
        from lamplighter.frontends.desktop import launch
        from lamplighter.frontends.desktop.shell import display, navigation, routes

    def start(app: "App") -> None:
        if chosen is None:
            navigation.resume_editing(app)
            return
        puzzle, path, reading = chosen
        if reading and reading.doubts:
            review = routes.Review(reading, "Edit", lambda game: navigation.edit(app, game.puzzle))
            app.go_to.review(review)
        else:
            navigation.edit(app, puzzle, path)

    try:
        launch.run(start)
    except display.DisplayError as error:
        raise Failure(str(error)) from None
    return 0


def _read(sources: Sources, asked_number: int | None) -> tuple[Puzzle, Path | None, Reading | None]:
    """The puzzle, the file that it may be saved back to, and its reading if it is a picture."""
    [name], number = sources.names, asked_number or 1
    item = next(items := sources.items_from(number))
    try:
        game = Game.from_dict(item.reading.record) if item.reading else item.load()
    except PuzzleError as error:
        raise Failure(str(error)) from None
    has_more = next(items, None) is not None
    if has_more and not asked_number:
        tell(f"{name} has several puzzles; this is the first, and --number picks another")
    is_alone = number == 1 and not has_more and item.source == name != "-" and not item.is_unpacked
    path = Path(name) if is_alone and item.format in _OUR_TEXT else None
    return game.puzzle, path, item.reading
