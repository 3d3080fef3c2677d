"""`lamplighter print`: a PDF booklet, or a PNG or SVG of each board.

A PDF needs the print extra. Its pages have the rules that their puzzles need, and any marks that
come with them. --author, --copyright, or --title with --sections or --gutter, makes it a book: the
rules then go to the front with worked examples, after a copyright page and the contents.
A page takes up to 6 puzzles with cells of at least 6.5 mm, or 20 solutions with
cells of 3.75 mm. On loose A4, A5 or Letter, a wide board may turn its page. Lengths are in `in`,
`mm` or `cm`.

A PNG or SVG shows one board with its light, and broken rules in red. An SVG also has the title, and
its text stays text. With {id} or {n} in FILE, each puzzle gets a picture of its own, without its
marks, and a result on standard output that has its `id` and its `file`. {n} counts from 1, and
{n:05} has five digits.

A puzzle that cannot be read is left out, and the exit status is 1. One without a single solution is
printed, with a warning. Without --solutions, the default --timeout for a verdict or a grade is 2
seconds.
"""

import argparse
import gzip
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from lamplighter.engine import Game, PuzzleError, SolveStatus, words
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands import print_pictures
from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.output.destination import refuse_to_overwrite, writing_to
from lamplighter.frontends.cli.output.endings import choose_destination
from lamplighter.frontends.cli.output.streams import noticing_a_closed_pipe
from lamplighter.frontends.files import atomic_write
from lamplighter.frontends.printing.board import CELL_SIZES
from lamplighter.frontends.printing.booklet_options import BookletOptions
from lamplighter.frontends.printing.entries import PrintedPuzzle, solve_and_grade
from lamplighter.frontends.printing.file_names import is_pattern
from lamplighter.frontends.printing.inks import BLACK, COLOUR
from lamplighter.frontends.printing.layout import PUZZLES
from lamplighter.frontends.printing.paper import PAPERS, Paper, PaperError, read_length, read_size
from lamplighter.frontends.printing.sections import KEYS, read_keys
from lamplighter.puzzles.extras import extra_advice

FORMATS = ("pdf", "png", "svg")
_FORMATS_OF = {
    **dict.fromkeys(("paper", "margin", "gutter", "per_page", "sections", "font"), ("pdf",)),
    **dict.fromkeys(("author", "copyright", "bookmarks"), ("pdf",)),
    "title": ("pdf", "svg"),
    "cell_size": ("png", "svg"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=options.file_name,
        required=True,
        metavar="FILE",
        help="a .pdf, .png, .svg or .svg.gz file to write, or - for standard output; or a pattern "
        "such as 'pictures/{id}.png'",
    )
    parser.add_argument(
        "--format",
        choices=(*FORMATS, *options.REPORT_FORMATS),
        help="of the file (default: the ending of FILE), or of the results of a pattern",
    )
    options.add_number(parser, "print only the Nth puzzle of the sources")
    parser.add_argument(
        "--solutions",
        action="store_true",
        help="add the solutions at the back of a PDF, or show the solution in a PNG or SVG",
    )
    parser.add_argument(
        "--marks",
        action=argparse.BooleanOptionalAction,
        help="show the marks that come with a puzzle (default: yes, except with a pattern)",
    )
    parser.add_argument("--black", action="store_true", help="use black ink only")
    parser.add_argument(
        "--title", metavar="TEXT", help="the title for the cover and pages of a PDF, or for an SVG"
    )
    options.add_timeout(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="no summary")
    pdf = parser.add_argument_group("PDF")
    pdf.add_argument(
        "--paper",
        type=options.argument_type(read_size),
        metavar="SIZE",
        help=f"{', '.join(PAPERS)}, or a width and height as in 6x9in or 129x198mm (default: a4)",
    )
    pdf.add_argument(
        "--margin",
        type=options.argument_type(read_length),
        metavar="LENGTH",
        help="the blank edge of each page, as in 15mm (default: 0.5in, less on small paper)",
    )
    pdf.add_argument(
        "--gutter",
        type=options.argument_type(read_length),
        metavar="LENGTH",
        help="for a bound book: add this much margin at the spine, and make the page count even",
    )
    pdf.add_argument(
        "--sections",
        type=options.argument_type(read_keys),
        nargs="?",
        const=("grade",),
        metavar="KEYS",
        help="divide the puzzles by variant, by grade, or by both, as in variant,grade (default: "
        "by grade, from easy up and then each other label)",
    )
    pdf.add_argument("--author", metavar="TEXT", help="for the title page")
    pdf.add_argument(
        "--copyright",
        action="append",
        metavar="TEXT",
        help="a paragraph of the copyright page, such as a notice or an ISBN; may be repeated",
    )
    pdf.add_argument(
        "--bookmarks",
        action=argparse.BooleanOptionalAction,
        help="give the file an outline (default: yes, but not with --gutter: shops want none)",
    )
    pdf.add_argument(
        "--per-page",
        type=options.whole_number(1, PUZZLES.most),
        metavar="N",
        help=f"puzzles on a page, 1 to {PUZZLES.most} (default: as many as fit well)",
    )
    pdf.add_argument(
        "--font",
        type=Path,
        action="append",
        metavar="FILE",
        help="a .ttf font, or the first in a .ttc, for characters that ours lacks; may be repeated",
    )
    parser.add_argument_group("PNG and SVG").add_argument(
        "--cell-size",
        type=options.whole_number(*CELL_SIZES),
        metavar="PIXELS",
        help="the side of a cell (default: 32 with a pattern; or else 64 in a PNG and 40 in an "
        "SVG, less on large boards)",
    )
    print_pictures.add_arguments(parser)


def rewrite_arguments(words: list[str]) -> list[str]:
    """Keep `--sections FILE` from taking the file for its keys."""
    end = words.index("--") if "--" in words else len(words)
    return [
        "--sections=grade"
        if word == "--sections" and at + 1 < end and not _is_like_keys(words[at + 1])
        else word
        for at, word in enumerate(words)
    ]


def _is_like_keys(word: str) -> bool:
    return word in KEYS or bool(re.fullmatch("[A-Za-z, ]+", word) and not Path(word).exists())


def run(arguments: argparse.Namespace) -> int:
    asked = arguments.format if arguments.format in FORMATS else None
    is_for_each = is_pattern(arguments.output or "")
    if not is_for_each:
        print_pictures.refuse_its_options(arguments)
    destination = choose_destination(arguments.output, asked, FORMATS, default=None)
    _check_options(arguments, destination.format)
    if is_for_each:
        return print_pictures.run(arguments, destination)
    refuse_to_overwrite(destination.file, arguments.sources)
    job = _PrintJob(arguments)
    content, summary = job.pdf() if destination.format == "pdf" else job.picture(destination.format)
    is_compressed = destination.is_compressed
    _write(destination.file, gzip.compress(content, mtime=0) if is_compressed else content)
    if not arguments.quiet:
        tell(f"wrote {summary} to {destination.file or 'standard output'}")
    return int(job.has_failures)


def _check_options(arguments: argparse.Namespace, chosen: str) -> None:
    for option, formats in _FORMATS_OF.items():
        if chosen not in formats and getattr(arguments, option) is not None:
            kinds = " or ".join(map(str.upper, formats))
            raise UsageError(f"--{option.replace('_', '-')} is only for a {kinds}")
    is_unfit = sys.stdout is None or (sys.stdout.isatty() and chosen != "svg")
    if arguments.output is None and is_unfit:
        raise UsageError(f"a {chosen.upper()} is not for a terminal; redirect it, or name a file")


class _PrintJob:
    """One run of the command. `pdf` and `picture` return the file's bytes, and a summary."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._inks = BLACK if arguments.black else COLOUR
        self.has_failures = False

    def pdf(self) -> tuple[bytes, str]:
        if find_spec("reportlab") is None:
            advice = extra_advice("print", "reportlab")
            raise Failure(f"a PDF needs {advice}. A PNG or SVG needs nothing more")
        from lamplighter.frontends.printing.booklet import Booklet
        from lamplighter.frontends.printing.pdf_fonts import FontError

        given = self._arguments
        design = BookletOptions(
            paper=Paper(given.paper or PAPERS["a4"], given.margin, given.gutter),
            per_page=given.per_page,
            has_solutions=given.solutions,
            has_marks=given.marks is not False,
            has_bookmarks=given.bookmarks,
            sections=given.sections or (),
            title=given.title or "",
            author=given.author or "",
            copyright=given.copyright or (),
            inks=self._inks,
            fonts=given.font or (),
        )
        try:
            booklet = Booklet(design)
            entries = [self._entry(*named) for named in self._games()]
            content = booklet.pdf_bytes(entries)
        except FontError as error:
            raise UsageError(f"--font {error}") from None
        except PaperError as error:
            raise UsageError(str(error)) from None
        for warning in booklet.warnings:
            tell(warning)
        puzzles = words.quantity(len(entries), "puzzle")
        return content, f"{puzzles} on {words.quantity(booklet.page_count, 'page')}"

    def picture(self, format: str) -> tuple[bytes, str]:
        given = self._arguments
        (name, game), *others = islice(self._games(), 2)
        if others:
            raise UsageError(
                f"a picture shows one board, but there are more; write 'FOLDER/{{id}}.{format}' "
                "for a picture of each, pick one with --number, or write a PDF"
            )
        if given.solutions:
            entry = self._entry(name, game)
            if entry.verdict.solution is None:
                raise Failure("there is no solution to show, so nothing was written")
            game = entry.solved
        elif given.marks is False:
            game = Game(game.puzzle)
        look = print_pictures.Look(format, given.cell_size, given.title, self._inks)
        try:
            return look.picture(game), f"a {game.puzzle.rows}x{game.puzzle.columns} board"
        except ValueError as error:
            raise UsageError(f"--cell-size: {error}") from None

    def _games(self) -> Iterator[tuple[str, Game]]:
        """Each puzzle that can be read, with its name. Raises Failure if none can."""
        is_empty, sources, number = True, options.sources(self._arguments), self._arguments.number
        for item in islice(sources.items_from(number), 1) if number else sources.items():
            try:
                game = item.load()
            except PuzzleError as error:
                self.has_failures = True
                tell(str(error))
                continue
            is_empty = False
            yield game.puzzle.id or item.default_id, game
        if is_empty:
            raise Failure("there is no puzzle to print, so nothing was written")

    def _entry(self, name: str, game: Game) -> PrintedPuzzle:
        given = self._arguments
        entry = solve_and_grade(name, game, given.timeout, given.solutions)
        if warning := entry.warning(given.solutions):
            tell(warning)
            self.has_failures |= entry.verdict.status is SolveStatus.UNKNOWN
        return entry


def _write(file: str | None, content: bytes) -> None:
    stream = atomic_write(file) if file else nullcontext(sys.stdout.buffer)
    with writing_to(file), stream as output, noticing_a_closed_pipe(output):
        output.write(content)
        output.flush()
