"""`lamplighter generate`: new puzzles, the same for a seed wherever they are made.

Within a release, a seed gives the same puzzles on every platform and with any --jobs. A longer run
begins with the puzzles of a shorter one; in a range of grades, which come from easy up, that holds
for each grade. Every format can be piped into the other commands. A run that is stopped keeps its
puzzles, in FILE if that is new, and otherwise in FILE.partial.
"""

import argparse
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import combinations, count, permutations
from time import monotonic
from typing import NamedTuple

from lamplighter.engine import Cancel, Difficulty, GenerationError, Style, Symmetry, Variant
from lamplighter.engine.interface.generating import Recipe, make_puzzle, without_repeats
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands import generate_template
from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.output.destination import open_output
from lamplighter.frontends.cli.output.progress import ProgressBar, count_and_time, wants_progress
from lamplighter.frontends.cli.output.records import PUZZLE_FORMATS, PuzzleWriter
from lamplighter.frontends.cli.runner import run_in_order
from lamplighter.frontends.cli.settings import RunSettings
from lamplighter.puzzles.base import CannotHoldError

# DIMACS is left out: whatever this command writes, the others can read.
FORMATS = tuple(name for name in PUZZLE_FORMATS if name != "dimacs")
_VARIANTS = [variant.value for variant in Variant if variant is not Variant.MIXED]
_VARIANT_LISTS = [",".join(some) for n in (1, 2, 3) for some in permutations(_VARIANTS, n)]
_GRADES = list(Difficulty)
_GRADES_OF = {grade.value: [grade] for grade in _GRADES} | {
    f"{_GRADES[low]}-{_GRADES[high]}": _GRADES[low : high + 1]
    for low, high in combinations(range(len(_GRADES)), 2)
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant",
        choices=_VARIANT_LISTS,
        metavar="NAME",
        help=f"{', '.join(_VARIANTS)}; or several with commas between, which share the count "
        "(default: classic)",
    )
    parser.add_argument(
        "--size",
        type=_size,
        metavar="ROWSxCOLUMNS",
        help="or one number for a square (default: 10x10)",
    )
    parser.add_argument(
        "--difficulty",
        choices=_GRADES_OF,
        metavar="GRADE",
        help=f"{', '.join(Difficulty)}, by the hardest step needed; or a range such as easy-hard, "
        "whose grades share the count (default: medium)",
    )
    parser.add_argument(
        "--technique",
        type=_technique_code,
        metavar="CODE",
        help="in place of a grade: the puzzles need this technique and no later one. "
        "Give its code or its name, as in C12 or 'Shared beams'",
    )
    parser.add_argument(
        "--opens-with",
        action="store_true",
        help="with --technique: no bulb can be placed before it is used",
    )
    parser.add_argument(
        "--count",
        type=options.whole_number(1),
        default=1,
        metavar="N",
        help="how many different puzzles to make (default: 1)",
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="S",
        help="a whole number; the same seed gives the same puzzles (default: a random one)",
    )
    parser.add_argument(
        "--style",
        choices=[style.value for style in Style],
        metavar="NAME",
        help=f"the pattern of the walls: {', '.join(Style)} (default: scattered)",
    )
    parser.add_argument(
        "--density",
        type=_percent,
        metavar="PERCENT",
        help="the share of cells that are walls, as in 20 (default: 20; varied with --style)",
    )
    parser.add_argument(
        "--symmetry",
        choices=[symmetry.value for symmetry in Symmetry],
        help="the symmetry of the walls (default: half-turn for classic; varied with --style)",
    )
    parser.add_argument(
        "--symmetric-courtyards",
        action="store_true",
        help="for regional, give the courtyards the symmetry of the walls; "
        "the default --style is then mixed",
    )
    options.add_format(parser, FORMATS)
    options.add_output(parser)
    options.add_workers(parser)
    generate_template.add_arguments(parser)


def _technique_code(text: str) -> str:
    from lamplighter.engine.interface.explaining import TECHNIQUES

    named = (code for code, each in TECHNIQUES.items() if each.name.lower() == text.lower())
    return next(named, text.upper())


def run(arguments: argparse.Namespace) -> int:
    generate_template.check_arguments(arguments)
    settings = options.run_settings(arguments, options.destination(arguments, FORMATS))
    writer = PuzzleWriter(settings.output.format, ("rating",))
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    try:
        if arguments.sources:
            return generate_template.run(arguments, seed, writer, settings)
        _generate(_recipes(arguments), seed, arguments.count, writer, settings)
    except (UsageError, BrokenPipeError):
        raise
    except BaseException:
        if arguments.seed is None:  # even with --quiet, or the run could not be made again
            tell(f"this run had --seed {seed}")
        raise
    return 0


def _recipes(arguments: argparse.Namespace) -> list[Recipe]:
    variants = (arguments.variant or "classic").split(",")
    aim = arguments.technique, arguments.opens_with
    grades = _GRADES_OF.get(arguments.difficulty, [None if arguments.technique else "medium"])
    rows, columns = arguments.size or (10, 10)
    look = arguments.density, arguments.symmetry, arguments.style, arguments.symmetric_courtyards
    try:
        return [Recipe(v, rows, columns, grade, *look, *aim) for v in variants for grade in grades]
    except GenerationError as error:
        raise UsageError(str(error)) from None


def _generate(
    recipes: Sequence[Recipe], seed: int, wanted: int, writer: PuzzleWriter, settings: RunSettings
) -> None:
    start, made = monotonic(), 0

    bar = ProgressBar(lambda: made, lambda: made / wanted)
    try:
        with open_output(
            settings.output,
            bar=bar if wants_progress(settings.is_quiet) else None,
            has_results=lambda: made > 0,
            may_take_name=True,
        ) as output:
            output.write_header(writer.header)
            for done, recipe in enumerate(recipes):
                make = partial(_make, recipe, seed, writer)
                share = -((made - wanted) // (len(recipes) - done))  # rounded up
                results = run_in_order(
                    settings.parallelism,
                    make,
                    count(),
                    if_worker_dies=_worker_died,
                    warn=output.warn,
                )
                with closing(results):
                    for text in _texts(results, share):
                        made += 1
                        output.write(writer.between + text if made > 1 else text)
    except KeyboardInterrupt:
        if not settings.is_quiet:
            tell(f"interrupted after {count_and_time(made, start)}")
        raise
    if not settings.is_quiet:
        tell(f"{count_and_time(made, start)}, from --seed {seed}")


class _Made(NamedTuple):
    fingerprint: str
    text: str


def _texts(results: Iterable[_Made | Exception], wanted: int) -> Iterator[str]:
    try:
        for made in without_repeats(map(_raised_if_failure, results), wanted):
            yield made.text
    except GenerationError as error:
        raise Failure(str(error)) from None


def _make(
    recipe: Recipe, seed: int, writer: PuzzleWriter, index: int, cancel: Cancel | None
) -> _Made | Exception:
    """A puzzle, or why there is none. Workers run ahead, so a failure must wait for its turn."""
    try:
        puzzle = make_puzzle(recipe, seed, index, cancel)
        return _Made(puzzle.fingerprint, generate_template.written(puzzle, writer, cancel).text)
    except GenerationError as error:
        return Failure(str(error))
    except CannotHoldError as error:
        return UsageError(f"--format {writer.format}: {error}")


def _worker_died(index: int) -> _Made | Exception:
    return Failure(f"puzzle {index + 1} could not be made: its worker died each time it was tried")


def _raised_if_failure(result: _Made | Exception) -> _Made:
    if isinstance(result, Exception):
        raise result
    return result


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise argparse.ArgumentTypeError(f"must be rows and columns, as in 10x14, not {text!r}")


def _percent(text: str) -> int:
    """A percentage. 20, 20% and 0.2 are all a fifth."""
    if re.fullmatch(r"0?\.\d+", text):
        return round(float(text) * 100)
    return options.whole_number(0, 100)(text.removesuffix("%"))
