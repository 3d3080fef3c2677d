"""`lamplighter bench`: the solver's speed on this machine, alone or against other programs.

Each puzzle is timed on one thread, from its record to its verdict. CSV has a row for each puzzle
and solver.

An opponent reads one JSON record a line. Before it reads the next, it prints and flushes one line:
unique, multiple, none or unknown, or a JSON object with that `status` and perhaps a `solution`.
It is timed from writing the record to reading the answer, after a warm-up puzzle, and is started
again after a crash or a timeout. A wrong answer, or an answer too many, makes the exit status 1.
"""

import argparse
import os
import platform
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from itertools import count, islice, zip_longest
from pathlib import Path
from statistics import median
from time import perf_counter

from lamplighter.engine import Game, SearchStats, vector_path
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands import plot
from lamplighter.frontends.cli.commands.race.opponent import Opponent
from lamplighter.frontends.cli.commands.race.percentiles import percentile_fields
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS, Question
from lamplighter.frontends.cli.commands.race.scoring import opponent_fields
from lamplighter.frontends.cli.commands.race.wording import findings, report_text
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.destination import (
    open_output,
    refuse_to_overwrite,
    writing_to,
)
from lamplighter.frontends.cli.output.fields import Fields, as_json, csv_line
from lamplighter.frontends.cli.runner.task import ERROR
from lamplighter.frontends.files import PendingFile
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.extras import extra_advice
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.reading.items import Item

OUR_NAME = "lamplighter"
RACE_TIMEOUT = 10.0  # seconds
_MOST_TOLD = 6  # lines about each opponent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser, "*")
    options.add_format(parser)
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
        help="draw puzzles solved against time for each solver, in a .svg or .png file; "
        "needs the bench extra",
    )


def run(arguments: argparse.Namespace) -> int:
    destination, sources = options.report_destination(arguments), options.sources(arguments)
    format = "json" if destination.is_list else destination.format  # one object here, not a list
    timeout = RACE_TIMEOUT if arguments.against and arguments.timeout is None else arguments.timeout
    opponents = _opponents(arguments.against, arguments.name, timeout)
    refuse_to_overwrite(arguments.output, sources.names)
    if arguments.plot is not None:
        _check_plot_file(arguments.plot, arguments.output, sources.names)
    names = sources.names or [pack.name for pack in catalogue.all_packs()]
    keeps_puzzles = bool(opponents) or format == "csv"
    *rows, total = (_Timings(name, keeps_puzzles) for name in (*names, "total"))
    has_report = False
    with open_output(destination._replace(is_list=False), has_results=lambda: has_report) as output:
        for row in rows:
            items = sources._replace(names=(row.source,)).items()
            _measure(items, timeout, arguments.repeat, (row, total), output.warn)
        # One solver runs at a time, so that none takes a core or a cache from another.
        opponents = opponents if total.questions else []
        for opponent in opponents:
            opponent.race(total.questions, arguments.repeat, output.warn)
        (overall,) = _fields([total], opponents)
        if format == "csv":
            output.write("".join(map(csv_line, _each_time(rows, opponents))))
        else:
            output.write(_report(_fields(rows, opponents), overall, format))
        if format != "text" or destination.file:  # the exit status needs its reason on the screen
            for theirs in overall.get("against", ()):
                if theirs["failure"] or theirs["disagreements"]:
                    for line in islice(findings(theirs), _MOST_TOLD):
                        output.warn(f"{theirs['name']}: {line.strip()}")
        has_report = bool(total.seconds)
    if arguments.plot is not None and has_report:
        _write_plot(arguments.plot, total, opponents)
    is_disputed = any(o.failure or any(each.is_disputed for each in o.outcomes) for o in opponents)
    return int(ERROR in total.statuses or "unknown" in total.statuses or is_disputed)


class _Timings:
    """Our own results on a source. The puzzles are kept only if they are needed one by one."""

    def __init__(self, source: str, keeps_puzzles: bool) -> None:
        self.source = source
        self.keeps_puzzles = keeps_puzzles
        self.questions: list[Question] = []
        self.seconds = array("d")
        self.decided_seconds = array("d")
        self.statuses: Counter[str] = Counter()
        self.counters = Counter(dict.fromkeys(SearchStats._fields, 0))

    def add(self, question: Question, stats: SearchStats) -> None:
        self.seconds.append(question.seconds)
        if question.status in VERDICTS:
            self.decided_seconds.append(question.seconds)
        self.statuses[question.status] += 1
        self.counters.update(stats._asdict())
        if self.keeps_puzzles:
            self.questions.append(question)

    def fields(self) -> Fields:
        times, seconds = self.seconds, sum(self.seconds)
        return {
            "source": self.source,
            "puzzles": len(times),
            "seconds": seconds,
            "puzzles_per_second": len(times) / seconds if seconds else None,
            **percentile_fields(times),
            "statuses": dict(self.statuses),
            "counters": dict(self.counters),
        }


def _measure(
    items: Iterable[Item],
    timeout: float | None,
    repeat: int,
    tallies: Sequence[_Timings],
    warn: Callable[[str], None],
) -> None:
    for item in items:
        try:
            record, times = item.load().to_dict(), []
        except ReadError as error:
            warn(str(error))
            for tally in tallies:
                tally.statuses[ERROR] += 1
            continue
        for _ in range(repeat):
            start = perf_counter()  # from the record, so that no work hides in setting a puzzle up
            result = Game.from_dict(record).solve(timeout=timeout)
            times.append(perf_counter() - start)
        name = record.get("id", item.default_id)
        line = as_json({"id": name, **record}) if tallies[0].keeps_puzzles else ""
        question = Question(name, line, result.status, result.count > 0, median(times))
        for tally in tallies:
            tally.add(question, result.stats)


def _fields(rows: Sequence[_Timings], opponents: Sequence[Opponent]) -> list[Fields]:
    fields = [row.fields() for row in rows]
    for opponent in opponents:
        outcomes = iter(opponent.outcomes)
        for row, entry in zip(rows, fields, strict=True):
            pairs = list(zip(row.questions, outcomes, strict=False))
            entry.setdefault("against", []).append(opponent_fields(opponent, pairs))
    return fields


def _each_time(rows: Sequence[_Timings], opponents: Sequence[Opponent]) -> Iterator[list[object]]:
    """The rows of CSV: one for each puzzle and solver."""
    yield ["source", "id", "solver", "status", "seconds", "text"]
    puzzles = ((row.source, question) for row in rows for question in row.questions)
    for index, (source, ours) in enumerate(puzzles):
        yield [source, ours.id, OUR_NAME, ours.status, ours.seconds, None]
        for opponent in opponents:
            its = opponent.outcomes[index]
            yield [source, ours.id, opponent.name, its.status, its.seconds, its.text]


def _report(rows: list[Fields], total: Fields, format: str) -> str:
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


def _opponents(commands: Sequence[str], names: Sequence[str], timeout: float) -> list[Opponent]:
    if len(names) > len(commands):
        raise UsageError("each --name needs an --against")
    opponents, taken = [], {OUR_NAME}
    for command, given in zip_longest(commands, names):
        name, numbers = given or command, count(2)
        while name in taken:
            name = f"{given or command} ({next(numbers)})"
        taken.add(name)
        opponents.append(Opponent(name, command, timeout))
    return opponents


def _not_blank(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("must not be empty")
    return text


def _check_plot_file(name: str, output: str | None, sources: Sequence[str]) -> None:
    """Raise UsageError now, rather than after a long race."""
    if Path(name).suffix.lower() not in plot.ENDINGS:
        raise UsageError(f"--plot needs a file that ends in .svg or .png, not {name!r}")
    if find_spec("matplotlib") is None:
        raise UsageError(f"--plot needs {extra_advice('bench', 'matplotlib')}")
    refuse_to_overwrite(name, sources)
    try:
        pending = PendingFile(name)
    except OSError as error:
        raise UsageError(f"cannot write to {name}: {error.strerror or error}") from None
    pending.discard()
    if output is not None and Path(os.path.realpath(output)) == pending.path:
        raise UsageError("--plot and --output need different files")


def _write_plot(name: str, total: _Timings, opponents: Sequence[Opponent]) -> None:
    times: dict[str, Iterable[float]] = {OUR_NAME: total.decided_seconds}
    for opponent in opponents:
        times[opponent.name] = [each.seconds or 0 for each in opponent.outcomes if each.is_decided]
    with writing_to(name):
        plot.plot_solved(times, name, puzzles=len(total.seconds))
