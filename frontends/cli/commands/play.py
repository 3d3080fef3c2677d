"""`lamplighter play`: the game window."""

import argparse
from functools import partial
from pathlib import Path

from lamplighter.frontends.cli import inputs
from lamplighter.frontends.cli.failures import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_sources(parser, nargs="?")


def run(arguments: argparse.Namespace) -> int:
    from lamplighter.frontends.desktop import display, importing, launch  # these load pygame

    start = None
    for name in inputs.source_names(arguments):
        haul = importing.gather(inputs.read_items(arguments))
        if not haul.games:
            raise Failure(haul.errors[0])
        title = "Standard input" if name == "-" else Path(name).name or name
        start = partial(importing.show, title=title, haul=haul)
    try:
        launch.run(start)
    except display.DisplayError as error:
        raise Failure(str(error)) from None
    return 0
