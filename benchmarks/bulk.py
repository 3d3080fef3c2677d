"""A million 10x10 puzzles through `lamplighter solve`: rate, memory, and the gain from --jobs.

    python -m benchmarks.bulk [--count N] [--jobs N]

The generator makes `--distinct` classic puzzles, a quarter of each grade. They are shuffled, and
repeated under new ids to make up the count; the solver keeps nothing from one puzzle to the next.
Time is that of the whole process, from a file to a file. Memory is the resident size of the
command and its workers added together, sampled as they run.
"""

import argparse
import filecmp
import json
import random
import sys
import tempfile
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

from lamplighter.engine.generation.generating import generate
from lamplighter.engine.puzzle import Difficulty

ENTRY = "import sys; from lamplighter.frontends.cli.main import main; sys.exit(main())"
SAMPLE_SECONDS = 0.1


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: list[float]


def write_puzzles(path: Path, count: int, distinct: int) -> None:
    each = -(-min(count, distinct) // len(Difficulty))
    grids = [
        puzzle.grid
        for grade in Difficulty
        for puzzle in generate("classic", 10, 10, grade, count=each, seed=1)
    ]
    random.Random(1).shuffle(grids)
    with path.open("w") as file:
        for number, grid in zip(range(count), cycle(grids)):
            file.write(json.dumps({"id": f"bulk-{number}", "grid": grid}) + "\n")


def solve(puzzles: Path, answers: Path, jobs: int) -> Run:
    options = ["--format", "jsonl", "--require-unique", "--quiet", "--jobs", str(jobs)]
    megabytes, cpu_seconds = [], {}
    with answers.open("wb") as output:
        start = perf_counter()
        command = psutil.Popen(
            [sys.executable, "-P", "-c", ENTRY, "solve", str(puzzles), *options], stdout=output
        )
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [command, *command.children()]
                megabytes.append(sum(member.memory_info().rss for member in family) / 1e6)
                cpu_seconds |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            with suppress(psutil.TimeoutExpired):
                command.wait(SAMPLE_SECONDS)
        seconds = perf_counter() - start
    if command.returncode:
        sys.exit(f"solve ended with status {command.returncode}")
    return Run(seconds, sum(cpu_seconds.values()), megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--distinct", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        puzzles, alone, shared = (Path(folder, name) for name in ("in", "alone", "shared"))
        write_puzzles(puzzles, arguments.count, arguments.distinct)
        runs = [solve(puzzles, alone, 1), solve(puzzles, shared, arguments.jobs)]
        with alone.open("rb") as lines:
            is_whole = sum(1 for _ in lines) == arguments.count
        if not is_whole or not filecmp.cmp(alone, shared, shallow=False):
            sys.exit("answers are missing, or they depend on --jobs")

    print(f"{arguments.count:,} puzzles, all unique, with the same answers from both runs")
    print("jobs  seconds  CPU seconds  puzzles/s  speed-up  MB, first quarter  MB, peak")
    for jobs, (seconds, cpu_seconds, megabytes) in zip((1, arguments.jobs), runs, strict=True):
        early = max(megabytes[: len(megabytes) // 4 + 1])
        print(
            f"{jobs:4}  {seconds:7.1f}  {cpu_seconds:11.1f}  {arguments.count / seconds:9,.0f}  "
            f"{runs[0].seconds / seconds:7.2f}x  {early:17.1f}  {max(megabytes):8.1f}"
        )


if __name__ == "__main__":
    main()
