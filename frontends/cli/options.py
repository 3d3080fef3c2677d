"""The options that several commands share."""

import argparse
import math
import os
from collections.abc import Callable, Sequence

MOST_JOBS = 1024


def add_format(
    parser: argparse.ArgumentParser, choices: Sequence[str] = ("text", "jsonl", "csv")
) -> None:
    parser.add_argument(
        "--format", choices=choices, default="text", help="how to write results (default: text)"
    )


def add_output(parser: argparse.ArgumentParser, *, has_progress: bool = True) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=_file_name,
        metavar="FILE",
        help="write to FILE, which is replaced only when the run is finished",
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


def add_workers(parser: argparse.ArgumentParser) -> None:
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


def whole_number(least: int, most: float = math.inf) -> Callable[[str], int]:
    """An argparse type."""
    bounds = f"from {least}" if most == math.inf else f"from {least} to {most}"

    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"must be a whole number {bounds}, not {text!r}")

    return parse


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds, or inf, not {text!r}")


def _jobs(text: str) -> int:
    if text != "auto":
        return whole_number(1, MOST_JOBS)(text)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _file_name(text: str) -> str | None:
    if not text:
        raise argparse.ArgumentTypeError("needs a file name")
    return None if text == "-" else text
