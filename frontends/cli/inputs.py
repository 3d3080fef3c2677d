"""The SOURCE arguments, and the options that say how to read them."""

import argparse
from collections.abc import Iterator
from itertools import chain
from typing import Literal

from lamplighter.frontends.cli.escaping import printable
from lamplighter.puzzles.formats.base import ReadOptions
from lamplighter.puzzles.reading import READ_FORMATS, Item, check_symbols
from lamplighter.puzzles.sources import open_source


def add_sources(parser: argparse.ArgumentParser, nargs: Literal["+", "*", "?"] = "+") -> None:
    parser.add_argument(
        "sources",
        nargs=nargs,
        metavar="SOURCE",
        help="a file, a folder, - for standard input, a link or game ID, "
        "or the name of a bundled pack or puzzle",
    )
    parser.add_argument(
        "--from",
        dest="source_format",
        choices=READ_FORMATS,
        metavar="FORMAT",
        help=f"read as one of {', '.join(READ_FORMATS)} (default: found from the content)",
    )
    parser.add_argument(
        "--symbols",
        type=_symbols,
        help='what the symbols of a typed grid mean, as in "open=E wall=B,5"',
    )


def source_names(arguments: argparse.Namespace) -> list[str]:
    sources = arguments.sources
    return [sources] if isinstance(sources, str) else sources or []


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(arguments.source_format, arguments.symbols)


def read_items(arguments: argparse.Namespace) -> Iterator[Item]:
    """The puzzles of all the sources, as they are read."""
    options = read_options(arguments)
    return chain.from_iterable(open_source(name, options) for name in source_names(arguments))


def _symbols(text: str) -> str:
    try:
        return check_symbols(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(printable(str(error))) from None
