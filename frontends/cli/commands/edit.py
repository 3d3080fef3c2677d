"""`lamplighter edit`: the editor."""

import argparse
from collections import deque
from functools import partial
from itertools import islice
from pathlib import Path

from lamplighter.engine import Puzzle, PuzzleError, words
from lamplighter.frontends.cli import inputs
from lamplighter.frontends.cli.failures import Failure, WrongCall, tell
from lamplighter.frontends.cli.options import whole_number

_LARGEST_NUMBER = 10**9
_OUR_TEXT = ("text", "tidy_text")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_sources(parser, nargs="?")
    parser.add_argument(
        "--number",
        type=whole_number(1, _LARGEST_NUMBER),
        metavar="N",
        help="edit the Nth puzzle of the source (default: the first)",
    )


def run(arguments: argparse.Namespace) -> int:
    chosen = None
    if inputs.source_names(arguments):
        chosen = _read(arguments)
    elif arguments.number:
        raise WrongCall("--number needs a SOURCE")

    from lamplighter.frontends.desktop import display, launch  # these load pygame
    from lamplighter.frontends.desktop.editor import opening

    try:
        launch.run(
            partial(opening.edit, puzzle=chosen[0], path=chosen[1]) if chosen else opening.resume
        )
    except display.DisplayError as error:
        raise Failure(str(error)) from None
    return 0


def _read(arguments: argparse.Namespace) -> tuple[Puzzle, Path | None]:
    """The puzzle, and its file if that is in our format and holds no other."""
    [name], number = inputs.source_names(arguments), arguments.number or 1
    items = inputs.read_items(arguments)
    [(count, item)] = deque(enumerate(islice(items, number), 1), maxlen=1)
    if count < number and item.format is not None:
        raise Failure(f"{name} has only {words.quantity(count, 'puzzle')}")
    try:
        game, warnings = item.load()
    except PuzzleError as error:
        raise Failure(str(error)) from None
    for warning in warnings:
        tell(warning)
    has_more = next(items, None) is not None
    if has_more and not arguments.number:
        tell(f"{name} has several puzzles; this is the first, and --number picks another")
    is_alone = number == 1 and not has_more and item.source == name != "-"
    return game.puzzle, Path(name) if is_alone and item.format in _OUR_TEXT else None
