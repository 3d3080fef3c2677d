"""The options that several commands share: adding each to a parser, and reading it back."""

import argparse
import math
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, TypeVar

from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.endings import choose_destination
from lamplighter.frontends.cli.output.escaping import printable
from lamplighter.frontends.cli.settings import (
    Destination,
    Parallelism,
    ReportSettings,
    RunSettings,
    Sources,
)
from lamplighter.puzzles.base import ReadOptions
from lamplighter.puzzles.notation import check_symbols
from lamplighter.puzzles.registry import READ_FORMATS

MOST_JOBS = 1024
REPORT_FORMATS = ("text", "jsonl", "json", "csv")
_LARGEST_NUMBER = 10**9
_Value = TypeVar("_Value")


def add_sources(parser: argparse.ArgumentParser, nargs: Literal["+", "*", "?"] = "+") -> None:
    parser.add_argument(
        "sources",
        nargs=nargs,
        metavar="SOURCE",
        help="a file, an archive, a picture, a folder, a pattern such as *.txt, - for standard "
        "input, a link or game ID, or the name of a bundled pack or puzzle",
    )
    add_reading(parser)


def add_reading(parser: argparse._ActionsContainer) -> None:
    """Add the options that say how sources are read."""
    parser.add_argument(
        "--from",
        dest="source_format",
        choices=READ_FORMATS,
        metavar="FORMAT",
        help=f"read as one of {', '.join(READ_FORMATS)} (default: found from the content)",
    )
    parser.add_argument(
        "--symbols",
        type=argument_type(check_symbols),
        help='what the symbols of a typed grid mean, as in "open=E wall=B,5"',
    )
    parser.add_argument(
        "--ignore-extra-rules",
        action="store_true",
        help="read the bare board of a link that declares rules beyond ours, "
        "which is otherwise an error",
    )


def add_number(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--number", type=whole_number(1, _LARGEST_NUMBER), metavar="N", help=help)


def add_format(parser: argparse.ArgumentParser, choices: Sequence[str] = REPORT_FORMATS) -> None:
    parser.add_argument(
        "--format",
        choices=choices,
        help="how to write results (default: by the ending of FILE, or else text)",
    )


def add_output(parser: argparse.ArgumentParser, *, has_progress: bool = True) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=file_name,
        metavar="FILE",
        help="write to FILE, in the format of its ending: .csv, .parquet, .jsonl, .ndjson or "
        ".json (one list), and .gz after any text. FILE is replaced only when the run is finished; "
        "a run that ends early leaves its results in FILE.partial",
    )
    if has_progress:
        parser.add_argument(
            "-q", "--quiet", action="store_true", help="no progress bar and no summary"
        )


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        metavar="S",
        help="seconds for each puzzle, or inf (default: a fixed amount of work, about 30 seconds)",
    )


def add_workers(parser: argparse._ActionsContainer) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "-j",
        "--jobs",
        type=_jobs,
        default=1,
        metavar="N",
        help="work in N processes, or auto for one on each core (default: 1)",
    )
    choice.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="work on the Dask cluster at ADDRESS, such as tcp://127.0.0.1:8786",
    )


def add_report_options(parser: argparse.ArgumentParser) -> None:
    """Add the sources, and every option of `report_settings`."""
    add_sources(parser)
    add_format(parser)
    parser.add_argument(
        "--keep-record",
        action="store_true",
        help="include each puzzle in its result, so that other commands can read the results",
    )
    add_output(parser)
    add_timeout(parser)
    add_workers(parser)


def sources(arguments: argparse.Namespace) -> Sources:
    given = arguments.sources
    names = (given,) if isinstance(given, str) else tuple(given or ())
    how = ReadOptions(
        format=arguments.source_format,
        symbols=arguments.symbols,
        ignore_extra_rules=arguments.ignore_extra_rules,
    )
    return Sources(names, how)


def destination(
    arguments: argparse.Namespace,
    formats: Sequence[str] = REPORT_FORMATS,
    default: str | None = "text",
) -> Destination:
    """What the options of `add_format` and `add_output` say."""
    return choose_destination(arguments.output, arguments.format, formats, default)


def report_destination(arguments: argparse.Namespace) -> Destination:
    """The same for a report, whose text is for people and so follows the terminal's encoding."""
    output = destination(arguments)
    if output.format == "text" and output.file is None and sys.stdout is not None:
        return output._replace(charset=sys.stdout.encoding)
    return output


def run_settings(arguments: argparse.Namespace, output: Destination) -> RunSettings:
    return RunSettings(Parallelism(arguments.jobs, arguments.scheduler), output, arguments.quiet)


def report_settings(arguments: argparse.Namespace) -> ReportSettings:
    output = report_destination(arguments)
    if arguments.keep_record and output.format == "text":
        raise UsageError("--keep-record needs --format jsonl, json or csv")
    return ReportSettings(arguments.timeout, run_settings(arguments, output), arguments.keep_record)


def whole_number(least: int, most: float = math.inf) -> Callable[[str], int]:
    """An argparse type for a whole number within bounds."""
    bounds = f"from {least}" if most == math.inf else f"from {least} to {most}"

    def parse(text: str) -> int:
        with suppress(ValueError):
            if least <= (number := int(text)) <= most:
                return number
        raise argparse.ArgumentTypeError(f"must be a whole number {bounds}, not {text!r}")

    return parse


def argument_type(read: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """An argparse type that shows the message of `read`'s ValueError, which argparse would hide."""

    def parse(text: str) -> _Value:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(printable(str(error))) from None

    return parse


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if (seconds := float(text)) >= 0:
            return seconds
    raise argparse.ArgumentTypeError(f"must be a number of seconds, or inf, not {text!r}")


def _jobs(text: str) -> int:
    if text != "auto":
        return whole_number(1, MOST_JOBS)(text)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def file_name(text: str) -> str | None:
    if not text:
        raise argparse.ArgumentTypeError("needs a file name")
    return None if text == "-" else text
