"""`lamplighter play`: the game window."""

import argparse

from lamplighter.engine import PuzzleError
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands.pygame_import import without_pygame_extras
from lamplighter.frontends.cli.failures import Failure

_SECONDS_WITHOUT_A_WINDOW = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser, nargs="?")


def run(arguments: argparse.Namespace) -> int:
    with without_pygame_extras():
        from lamplighter.frontends.desktop import launch
        from lamplighter.frontends.desktop.shell import display, importing

    start, sources = None, options.sources(arguments)
    try:
        for name in sources.names:
            start = importing.opener_of(
                name,
                sources.options,
                lambda chosen: sources._replace(options=chosen).items(),
                _SECONDS_WITHOUT_A_WINDOW,
            )
        launch.run(start)
    except (PuzzleError, display.DisplayError) as error:
        raise Failure(str(error)) from None
    return 0
