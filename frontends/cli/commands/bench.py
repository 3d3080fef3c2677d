"""`lamplighter bench`: the solver's speed on this machine."""

import argparse
import math
import platform
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from importlib.metadata import version
from statistics import median
from time import perf_counter

from lamplighter.engine import Game
from lamplighter.engine.solving import SearchStats, SolveResult
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.batch import ERROR
from lamplighter.frontends.cli.destination import open_output, refuse_to_overwrite
from lamplighter.frontends.cli.drawing import Style
from lamplighter.frontends.cli.escaping import printable
from lamplighter.frontends.cli.fields import Fields, as_json
from lamplighter.frontends.cli.inputs import add_sources, read_options
from lamplighter.frontends.cli.tables import table
from lamplighter.puzzles import packs
from lamplighter.puzzles.formats.base import ReadError
from lamplighter.puzzles.reading import Item
from lamplighter.puzzles.sources import open_source

PERCENTILES = {"median": 50, "p90": 90, "p99": 99, "worst": 100}
LONGEST_NAME = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser, "*")
    options.add_format(parser, ("text", "json", "jsonl"))
    options.add_output(parser, has_progress=False)  # drawing a bar would show in the times
    options.add_timeout(parser)
    parser.add_argument(
        "--repeat",
        type=options.whole_number(1),
        default=1,
        metavar="N",
        help="solve each puzzle N times, and take its median time (default: 1)",
    )


def run(arguments: argparse.Namespace) -> int:
    refuse_to_overwrite(arguments.output, arguments.sources)
    sources = arguments.sources or [pack.name for pack in packs.all_packs()]
    total = _Timings("total")
    encoding = Style.of_output(arguments.output).encoding if arguments.format == "text" else "utf-8"
    with open_output(
        arguments.output, encoding=encoding, has_results=lambda: bool(total.seconds)
    ) as output:
        rows = []
        for source in sources:
            timings = _Timings(source)
            items = open_source(source, read_options(arguments))
            _measure(items, arguments, (timings, total), output.warn)
            rows.append(timings.fields())
        output.write(_written(rows, total.fields(), arguments.format))
    return int(ERROR in total.statuses or "unknown" in total.statuses)


def percentile(values: Collection[float], percent: float) -> float:
    """By nearest rank, so it is always one of the values."""
    return sorted(values)[max(0, math.ceil(len(values) * percent / 100) - 1)]


class _Timings:
    def __init__(self, source: str) -> None:
        self._source = source
        self.seconds = array("d")
        self.statuses: Counter[str] = Counter()
        self._counters = Counter(dict.fromkeys(SearchStats._fields, 0))

    def add(self, result: SolveResult, seconds: float) -> None:
        self.seconds.append(seconds)
        self.statuses[result.status] += 1
        self._counters.update(result.stats._asdict())

    def fields(self) -> Fields:
        times, seconds = self.seconds, sum(self.seconds)
        percentiles = {
            f"{name}_seconds": percentile(times, rank) if times else None
            for name, rank in PERCENTILES.items()
        }
        return {
            "source": self._source,
            "puzzles": len(times),
            "seconds": seconds,
            "puzzles_per_second": len(times) / seconds if seconds else None,
            **percentiles,
            "statuses": dict(self.statuses),
            "counters": dict(self._counters),
        }


def _measure(
    items: Iterable[Item],
    arguments: argparse.Namespace,
    tallies: Iterable[_Timings],
    warn: Callable[[str], None],
) -> None:
    """Time from the record to the verdict, so that no work hides in setting a puzzle up."""
    for item in items:
        try:
            game, warnings = item.load()
        except ReadError as error:
            warn(str(error))
            for tally in tallies:
                tally.statuses[ERROR] += 1
            continue
        for warning in warnings:
            warn(warning)
        record, times = game.to_dict(), []
        for _ in range(arguments.repeat):
            start = perf_counter()
            result = Game.from_dict(record).solve(timeout=arguments.timeout)
            times.append(perf_counter() - start)
        for tally in tallies:
            tally.add(result, median(times))


def _written(rows: list[Fields], total: Fields, format: str) -> str:
    if format == "jsonl":
        return "".join(f"{as_json(row)}\n" for row in (*rows, total))
    system = {
        "lamplighter": version("lamplighter"),
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }
    if format == "json":
        return as_json({"system": system, "sources": rows, "total": total}) + "\n"
    if not total["puzzles"]:
        return ""
    lines = [
        ["source", "puzzles", "puzzles/s", *(f"{name} ms" for name in PERCENTILES), "conflicts"],
        *map(_table_row, [*rows, total] if len(rows) > 1 else rows),
    ]
    return (
        "lamplighter {lamplighter}, Python {python}, {platform}, one thread\n\n".format(**system)
        + table(lines, right_aligned=range(1, len(lines[0])))
        + f"\nVerdicts: {_listed(total['statuses'])}\nSearch: {_listed(total['counters'])}\n"
    )


def _table_row(row: Fields) -> list[str]:
    name = printable(row["source"])
    times = (row[f"{name}_seconds"] for name in PERCENTILES)
    rate = row["puzzles_per_second"]
    return [
        name if len(name) <= LONGEST_NAME else f"...{name[3 - LONGEST_NAME :]}",
        f"{row['puzzles']:,}",
        "-" if rate is None else f"{rate:,.{0 if rate >= 100 else 2}f}",
        *("-" if seconds is None else f"{seconds * 1000:,.3f}" for seconds in times),
        f"{row['counters']['conflicts']:,}",
    ]


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items())
