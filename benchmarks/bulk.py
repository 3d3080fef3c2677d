"""Each bulk job of the command line: its cost a puzzle, its memory, and its gain from --jobs.

    python -m benchmarks.bulk [--puzzles FILE.jsonl ...] [--pictures FOLDER] [--other LAMPLIGHTER]
                              [--only REGEX] [--scale X] [--jobs N] [--rounds N]

The puzzles are the 10x10 boards of `--puzzles`, or else generated ones, a quarter of each grade.
They are shuffled, and repeated under new ids to make up each job's count, which `--scale`
multiplies. No command keeps a result from one puzzle to the next.
`--other` is the `lamplighter` of another installation, such as an earlier release, to compare with.

Runs go from a file to a file and take turns, and the fastest counts. To leave out start-up, late
imports and the workers' included, a run on a twentieth of the puzzles is taken off, except for the
jobs on one large board. Costs are CPU time. The gain from `--jobs` is wall time, so it needs idle
cores; the command's own share of the CPU time, which bounds it, does not. Memory is that of the
command and its workers together. This needs Linux.
"""

import argparse
import hashlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

from benchmarks.sets import read_sets
from lamplighter.engine import Difficulty, Game, Puzzle, generate, solve_many
from lamplighter.puzzles import writing

OURS = str(Path(sys.executable).with_name("lamplighter"))
SAMPLE_SECONDS = 0.1
GENERATED = 1000
IN_MEMORY = 200_000  # records, for solve_many


class Job(NamedTuple):
    command: str
    count: int
    source: str = "jsonl"
    """A format, or one of the other kinds that `source_words` knows."""


GENERATE = "generate --difficulty hard --seed 1 --format jsonl --size"
JOBS = {
    "solve to JSON Lines": Job("solve --format jsonl", 300_000),
    "solve from links": Job("solve --format jsonl", 100_000, "puzzlink"),
    "solve from game IDs": Job("solve --format jsonl", 100_000, "tatham"),
    "solve from one-line forms": Job("solve --format jsonl", 20_000, "line"),
    "solve from our text": Job("solve --format jsonl", 20_000, "text"),
    "solve to CSV": Job("solve --format csv", 200_000),
    "solve to text": Job("solve --format text", 100_000),
    "solve --keep-record": Job("solve --format jsonl --keep-record", 40_000),
    "check to JSON Lines": Job("check --format jsonl", 16_000),
    "check to CSV": Job("check --format csv", 16_000),
    "check to text": Job("check --format text", 16_000),
    "check half played": Job("check --format jsonl", 16_000, "half played"),
    "hint to JSON Lines": Job("hint --format jsonl", 20_000),
    "hint to CSV": Job("hint --format csv", 20_000),
    "hint to text": Job("hint --format text", 20_000),
    "hint half played": Job("hint --format jsonl", 20_000, "half played"),
    "explain to CSV": Job("explain --format csv", 16_000),
    "explain to JSON Lines": Job("explain --format jsonl", 2000),
    "analyse": Job("analyse --format jsonl", 6000),
    "convert to links": Job("convert --to puzzlink", 30_000),
    "convert from pictures": Job("convert --to jsonl", 60, "pictures"),
    "generate": Job(f"{GENERATE} 10", 1500, "count"),
    "generate --style mixed": Job(f"{GENERATE} 10 --style mixed", 300, "count"),
    "generate Regional": Job(f"{GENERATE} 10 --variant regional", 300, "count"),
    "large: generate 63x63": Job(f"{GENERATE} 63", 1, "count"),
    "large: generate 200x200": Job(f"{GENERATE} 200", 1, "count"),
    "large: styled Regional": Job(f"{GENERATE} 60 --variant regional --style mixed", 1, "count"),
    "large: analyse Akagram": Job("analyse --format jsonl --timeout inf", 1, "large Akagram"),
}


class Run(NamedTuple):
    cpu_seconds: float
    own_cpu_seconds: float
    seconds: float
    megabytes: float
    digest: str
    """Of the output."""


def ten_by_tens(paths: list[Path] | None) -> list[Puzzle]:
    if paths:
        grids = [record["grid"] for records in read_sets(paths).values() for record in records]
        puzzles = [Puzzle(grid) for grid in grids if len(grid) == len(grid[0]) == 10]
    else:
        each = GENERATED // len(Difficulty)
        puzzles = [
            p for d in Difficulty for p in generate("classic", 10, 10, d, count=each, seed=1)
        ]
    random.Random(1).shuffle(puzzles)
    return puzzles


def half_played(puzzle: Puzzle) -> Game:
    """The puzzle with the bulbs of its upper half."""
    solution = Game(puzzle).solve().solution or puzzle.grid
    return Game(puzzle, [*solution[:5], *puzzle.grid[5:]])


def source_words(
    kind: str, count: int, path: Path, puzzles: Sequence[Puzzle], pictures: Sequence[Path]
) -> list[str]:
    """The arguments that give a command so many puzzles, which may be written to `path`."""
    if kind == "count":
        return ["--count", str(count)]
    if kind == "pictures":
        return [str(picture) for picture in islice(cycle(pictures), count)]
    if kind == "large Akagram":
        puzzles = list(generate("akagram", 63, 63, "hard", seed=1))
    games = map(half_played if kind == "half played" else Game, puzzles)
    if kind in writing.WRITE_FORMATS and kind != "jsonl":
        texts = [writing.write(game, kind).text + writing.between(kind) for game in games]
        path.write_text("".join(islice(cycle(texts), count)))
    else:
        records = zip(range(count), cycle(game.to_dict() for game in games))
        path.write_text("".join(json.dumps({**r, "id": f"bulk-{n}"}) + "\n" for n, r in records))
    return [str(path)]


def run(words: list[str], answers: Path) -> Run:
    megabytes, has_ended = [0.0], threading.Event()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            while not has_ended.wait(SAMPLE_SECONDS):
                family = [command, *command.children()]
                megabytes.append(sum(member.memory_info().rss for member in family) / 1e6)

    with answers.open("wb") as output:
        start = perf_counter()
        command = psutil.Popen(words, stdout=output, stderr=subprocess.DEVNULL)
        threading.Thread(target=sample).start()
        os.waitid(os.P_PID, command.pid, os.WEXITED | os.WNOWAIT)  # its own time can still be read
        seconds, own = perf_counter() - start, sum(command.cpu_times()[:2])
        has_ended.set()
        _, status, usage = os.wait4(command.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1) or not answers.stat().st_size:
        sys.exit(f"this failed: {' '.join(words)}")
    with answers.open("rb") as output:
        digest = hashlib.file_digest(output, "sha1").hexdigest()
    return Run(usage.ru_utime + usage.ru_stime, own, seconds, max(megabytes), digest)


def without_start_up(whole: list[Run], short: list[Run]) -> Run:
    """The least of each time, less that of the short run."""
    times = (
        min(each[field] for each in whole) - min((each[field] for each in short), default=0)
        for field in range(3)
    )
    return Run(*times, *min(whole)[3:])


def rate_of_solve_many(records: list[dict[str, object]], threads: int) -> float:
    start = perf_counter()
    unique = sum(result.count == 1 for result in solve_many(records, threads))
    return unique / (perf_counter() - start)


def print_row(name: str, count: int, runs: dict[str, Run]) -> None:
    ours = runs["ours"]
    row = f"{name:26}{1e6 * ours.cpu_seconds / count:13,.1f}{ours.megabytes:5.0f}"
    if other := runs.get("other"):
        row += f"{1e6 * other.cpu_seconds / count:13,.1f}"
        row += f"{other.cpu_seconds / ours.cpu_seconds:7.2f}x"
        row += f"{'same' if other.digest == ours.digest else 'differs':>8}"
    if shared := runs.get("shared"):
        if shared.digest != ours.digest:
            sys.exit(f"{name}: --jobs changes the output")
        row += f"{ours.seconds / shared.seconds:7.2f}x"
        row += f"{shared.cpu_seconds / ours.cpu_seconds:7.2f}x"
        row += f"{shared.own_cpu_seconds / shared.cpu_seconds:11.0%}{shared.megabytes:5.0f}"
    print(row, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--puzzles", nargs="+", type=Path)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER")
    parser.add_argument("--other", metavar="LAMPLIGHTER")
    parser.add_argument("--only", default="", metavar="REGEX", help="the jobs to run, by name")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="1 leaves those runs out")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    puzzles = ten_by_tens(given.puzzles)
    pictures = sorted(given.pictures.glob("*.[pj][np]g")) if given.pictures else []

    print(
        f"{'':26}  µs a puzzle   MB"
        + "    the other   ratio  output" * bool(given.other)
        + f"  --jobs {given.jobs}    CPU  own share   MB" * (given.jobs > 1)
    )
    for name, job in JOBS.items():
        if not re.search(given.only, name) or (job.source == "pictures" and not pictures):
            continue
        count = max(2, round(job.count * given.scale)) if job.count > 1 else 1
        few = max(1, count // 20) if count > 1 else 0
        calls = {"ours": (OURS, 1)}
        calls |= {"other": (given.other, 1)} if given.other else {}
        calls |= {"shared": (OURS, given.jobs)} if min(given.jobs, count) > 1 else {}
        runs: dict[str, tuple[list[Run], list[Run]]] = {entrant: ([], []) for entrant in calls}
        with tempfile.TemporaryDirectory() as folder:
            sources = [
                source_words(job.source, size, Path(folder, str(size)), puzzles, pictures)
                for size in filter(None, (count, few))
            ]
            for entrant, (program, jobs) in [*calls.items()] * given.rounds:
                for source, found in zip(sources, runs[entrant], strict=False):
                    words = [program, *job.command.split(), *source, "--quiet", f"--jobs={jobs}"]
                    found.append(run(words, Path(folder, "answers")))
        print_row(name, count - few, {each: without_start_up(*runs[each]) for each in runs})

    if re.search(given.only, "solve_many"):
        records = [puzzle.to_dict() for puzzle in islice(cycle(puzzles), IN_MEMORY)]
        rates = [[rate_of_solve_many(records, n) for n in (1, given.jobs)] for _ in range(5)]
        alone, shared = map(max, zip(*rates, strict=True))
        print(f"solve_many: {alone:,.0f} a second; {shared / alone:.2f}x on {given.jobs} threads")


if __name__ == "__main__":
    main()
