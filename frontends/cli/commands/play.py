"""`lamplighter play`: the game window."""

import argparse

from lamplighter.engine import PuzzleError
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.failures import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser, nargs="?")


def run(arguments: argparse.Namespace) -> int:
    from lamplighter.frontends.desktop import launch  # these load pygame
    from lamplighter.frontends.desktop.shell import display, importing

    start, sources = None, options.sources(arguments)
    for name in sources.names:
        try:
            start = importing.opener_of(
                name, sources.options, lambda chosen: sources._replace(options=chosen).items()
            )
        except PuzzleError as error:
            raise Failure(str(error)) from None
    try:
        launch.run(start)
    except display.DisplayError as error:
        raise Failure(str(error)) from None
    return 0
