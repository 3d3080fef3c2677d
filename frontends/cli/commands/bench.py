"""`lamplighter bench`: the solver's speed on this machine, alone or against other programs."""

import argparse
import os
import platform
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import version
from itertools import count, zip_longest
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from lamplighter.engine import Game, SearchStats, SolveResult, vector_path
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands import plot
from lamplighter.frontends.cli.commands.race.judging import Reference
from lamplighter.frontends.cli.commands.race.percentiles import percentile_fields
from lamplighter.frontends.cli.commands.race.probing import Timing
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS, Question
from lamplighter.frontends.cli.commands.race.running import Entrant, Race, run_race
from lamplighter.frontends.cli.commands.race.scoring import race_fields
from lamplighter.frontends.cli.commands.race.wording import report_text
from lamplighter.frontends.cli.failures import Failure, UsageError
from lamplighter.frontends.cli.output.destination import open_output, refuse_to_overwrite
from lamplighter.frontends.cli.output.fields import Fields, as_json
from lamplighter.frontends.cli.runner.batch import ERROR
from lamplighter.frontends.files import PendingFile
from lamplighter.puzzles.formats.base import ReadError
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.reading.items import Item

FORMATS = ("text", "json", "jsonl")
OUR_NAME = "lamplighter"
RACE_TIMEOUT = 10.0  # seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser, "*")
    options.add_format(parser, FORMATS)
    options.add_output(parser, has_progress=False)  # drawing a bar would show in the times
    options.add_timeout(parser)
    parser.add_argument(
        "--repeat",
        type=options.whole_number(1),
        default=1,
        metavar="N",
        help="solve each puzzle N times, and take its median time (default: 1)",
    )
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        type=_not_blank,
        metavar="COMMAND",
        help="race a shell command that reads a JSON record a line, and prints unique, multiple, "
        "none or unknown for each; may be given several times. "
        f"The default --timeout is then {RACE_TIMEOUT:g} seconds",
    )
    parser.add_argument(
        "--name",
        action="append",
        default=[],
        type=_not_blank,
        help="what to call each --against, in their order (default: its command)",
    )
    parser.add_argument(
        "--plot",
        metavar="FILE",
        help="draw puzzles solved against time for each solver, in a .svg or .png file",
    )


def run(arguments: argparse.Namespace) -> int:
    entrants = _entrants(arguments.against, arguments.name)
    destination = options.destination(arguments, FORMATS)
    format = "json" if destination.is_list else destination.format
    if format == "text":
        destination = options.report_destination(arguments)
    refuse_to_overwrite(arguments.output, arguments.sources)
    if arguments.plot is not None:
        _check_plot_file(arguments.plot, arguments.output, arguments.sources)
    sources = arguments.sources or [pack.name for pack in catalogue.all_packs()]
    timeout = RACE_TIMEOUT if entrants and arguments.timeout is None else arguments.timeout
    total, has_results = _Timings("total"), False
    with open_output(
        destination._replace(is_list=False), has_results=lambda: has_results
    ) as output:
        timings = [_Timings(source, keeps_puzzles=bool(entrants)) for source in sources]
        for source, tally in zip(sources, timings, strict=True):
            items = options.sources(arguments)._replace(names=(source,)).items()
            _measure(items, timeout, arguments.repeat, (tally, total), output.warn)
        # One solver runs at a time, so that none takes a core or a cache from another.
        puzzles = [tally.puzzles for tally in timings]
        races = [
            run_race(entrant, puzzles, timeout, arguments.repeat, output.warn)
            for entrant in (entrants if total.seconds else ())
        ]
        output.write(_written(*_fields(timings, total, races), format))
        has_results = bool(total.seconds)
    if arguments.plot is not None and has_results:
        _write_plot(arguments.plot, total, races)
    is_clean = not any(
        race.failure or any(outcome.is_disputed for outcome in race.outcomes()) for race in races
    )
    return int(ERROR in total.statuses or "unknown" in total.statuses or not is_clean)


def _time_solve(record: Mapping[str, Any], timeout: float | None) -> tuple[SolveResult, float]:
    """Time from the record to the verdict, so that no work hides in setting a puzzle up."""
    start = perf_counter()
    result = Game.from_dict(record).solve(timeout=timeout)
    return result, perf_counter() - start


class _Timings:
    """Our own results on a source. The puzzles are kept only if there is a race to come."""

    def __init__(self, source: str, *, keeps_puzzles: bool = False) -> None:
        self._source = source
        self._keeps_puzzles = keeps_puzzles
        self.puzzles: list[Reference] = []
        self.seconds = array("d")
        self.decided_seconds = array("d")
        self.statuses: Counter[str] = Counter()
        self._counters = Counter(dict.fromkeys(SearchStats._fields, 0))

    def add(self, item: Item, record: Fields, result: SolveResult, seconds: float) -> None:
        self.seconds.append(seconds)
        if result.status in VERDICTS:
            self.decided_seconds.append(seconds)
        self.statuses[result.status] += 1
        self._counters.update(result.stats._asdict())
        if self._keeps_puzzles:
            question = Question.of(record, item.default_id)
            self.puzzles.append(Reference(question, result.status, result.count > 0, seconds))

    def fields(self) -> Fields:
        times, seconds = self.seconds, sum(self.seconds)
        return {
            "source": self._source,
            "puzzles": len(times),
            "seconds": seconds,
            "puzzles_per_second": len(times) / seconds if seconds else None,
            **percentile_fields(times),
            "statuses": dict(self.statuses),
            "counters": dict(self._counters),
        }


def _measure(
    items: Iterable[Item],
    timeout: float | None,
    repeat: int,
    tallies: Iterable[_Timings],
    warn: Callable[[str], None],
) -> None:
    for item in items:
        try:
            game = item.load()
        except ReadError as error:
            warn(str(error))
            for tally in tallies:
                tally.statuses[ERROR] += 1
            continue
        record, times = game.to_dict(), []
        for _ in range(repeat):
            result, seconds = _time_solve(record, timeout)
            times.append(seconds)
        for tally in tallies:
            tally.add(item, record, result, median(times))


def _fields(
    timings: Sequence[_Timings], total: _Timings, races: Sequence[Race]
) -> tuple[list[Fields], Fields]:
    rows, total_row = [tally.fields() for tally in timings], total.fields()
    if races:
        for index, row in enumerate(rows):
            row["against"] = [race_fields(race, [race.heats[index]]) for race in races]
        total_row["against"] = [race_fields(race, race.heats) for race in races]
    return rows, total_row


def _written(rows: list[Fields], total: Fields, format: str) -> str:
    if format == "jsonl":
        return "".join(f"{as_json(row)}\n" for row in (*rows, total))
    system = {
        "lamplighter": version("lamplighter"),
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "vector_path": vector_path(),
    }
    if format == "json":
        return as_json({"system": system, "sources": rows, "total": total}) + "\n"
    if not total["puzzles"]:
        return ""
    heading = "lamplighter {lamplighter}, Python {python}, {platform}, {vector_path}, one thread"
    return f"{heading.format(**system)}\n\n{report_text(rows, total)}"


def _entrants(commands: Sequence[str], names: Sequence[str]) -> list[Entrant]:
    if len(names) > len(commands):
        raise UsageError("each --name needs an --against")
    entrants, taken = [], {OUR_NAME}
    for command, given in zip_longest(commands, names):
        name, numbers = given or command, count(2)
        while name in taken:
            name = f"{given or command} ({next(numbers)})"
        taken.add(name)
        entrants.append(Entrant(name, command))
    return entrants


def _not_blank(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("must not be empty")
    return text


def _check_plot_file(name: str, output: str | None, sources: Sequence[str]) -> None:
    """Raise UsageError now, rather than after a long race."""
    if Path(name).suffix.lower() not in plot.ENDINGS:
        raise UsageError(f"--plot needs a file that ends in .svg or .png, not {name!r}")
    refuse_to_overwrite(name, sources)
    try:
        pending = PendingFile(name)
    except OSError as error:
        raise UsageError(f"cannot write to {name}: {error.strerror or error}") from None
    pending.discard()
    if output is not None and Path(os.path.realpath(output)) == pending.path:
        raise UsageError("--plot and --output need different files")


def _write_plot(name: str, total: _Timings, races: Sequence[Race]) -> None:
    times: dict[str, Iterable[float]] = {OUR_NAME: total.decided_seconds}
    for race in races:
        has_startup = race.profile is not None and race.profile.timing is Timing.PROCESS
        label = race.entrant.name + (" (with start-up)" if has_startup else "")
        times[label] = [outcome.seconds for outcome in race.outcomes() if outcome.is_decided]
    try:
        plot.plot_solved(times, name, puzzles=len(total.seconds))
    except OSError as error:
        raise Failure(f"cannot write to {name}: {error.strerror or error}") from None
