"""`lamplighter publish`: one web page that plays the puzzles.

The page works from a folder or any static host, and makes no request. One with several puzzles
opens on its contents. Marks that come with a puzzle are left out.

Every puzzle must be proved to have one solution. If any is not, or cannot be read, each such puzzle
is named, nothing is written, and the exit status is 1.
"""

import argparse
import sys
from contextlib import nullcontext
from itertools import islice

from lamplighter.engine import PuzzleError, words
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.output.destination import refuse_to_overwrite, writing_to
from lamplighter.frontends.cli.output.endings import choose_destination
from lamplighter.frontends.cli.output.streams import noticing_a_closed_pipe
from lamplighter.frontends.files import atomic_write
from lamplighter.frontends.web.entries import NotUniqueError, PageEntry, page_entry
from lamplighter.frontends.web.page import page_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=options.file_name,
        required=True,
        metavar="FILE",
        help="the .html file to write, or - for standard output",
    )
    parser.add_argument("--title", metavar="TEXT", help="the title of the page")
    parser.add_argument(
        "--no-help",
        dest="has_help",
        action="store_false",
        help="for a contest: leave every solution and step out of the file, "
        "and hide each board until Start",
    )
    options.add_number(parser, "publish only the Nth puzzle of the sources")
    options.add_timeout(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="no summary")


def run(arguments: argparse.Namespace) -> int:
    file = arguments.output
    if choose_destination(file, None, ("html",), "html").is_compressed:
        raise UsageError(f"{file}: a browser does not open a compressed page; leave out the .gz")
    if file is None and sys.stdout is None:
        raise UsageError("there is no standard output; name a file")
    refuse_to_overwrite(file, arguments.sources)
    entries = _entries(arguments)
    stream = atomic_write(file) if file else nullcontext(sys.stdout.buffer)
    with writing_to(file), stream as output, noticing_a_closed_pipe(output):
        output.write(page_bytes(entries, arguments.title))
        output.flush()
    if not arguments.quiet:
        tell(f"wrote {words.quantity(len(entries), 'puzzle')} to {file or 'standard output'}")
    return 0


def _entries(arguments: argparse.Namespace) -> list[PageEntry]:
    sources, number, timeout = options.sources(arguments), arguments.number, arguments.timeout
    entries, refused, advice = [], 0, ""
    for item in islice(sources.items_from(number), 1) if number else sources.items():
        try:
            puzzle = item.load().puzzle
            name, has_help = puzzle.id or item.default_id, arguments.has_help and not refused
            entries.append(page_entry(puzzle, name, has_help=has_help, timeout=timeout))
        except PuzzleError as error:
            refused += 1
            tell(str(error))
            if isinstance(error, NotUniqueError):
                advice = "; `lamplighter analyse` shows why a puzzle is not unique"
    if refused:
        raise Failure(
            f"{words.quantity(refused, 'puzzle')} refused, so nothing was written{advice}"
        )
    if not entries:
        raise Failure("there is no puzzle to publish, so nothing was written")
    return entries
