"""The search at its limits: large boards, long runs, stopping, and two threads.

python -m benchmarks.limits [FILE.jsonl] [--seconds 60]
"""

import argparse
import math
import random
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from timeit import repeat

import psutil

from benchmarks.sets import Record, read_sets
from lamplighter.engine import Game
from tests.support import tough_boards

SIDES = (25, 64, 128, 256)
CELLS_HELD = 1_000_000


def in_new_process(function: Callable[..., float], *arguments: float) -> float:
    """Memory is only measurable in a process that has freed none."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def bytes_per_cell(side: int) -> float:
    """Hold many searches open at their solution, and see how much the process grew."""
    record, boards = tough_boards.read_off(side), CELLS_HELD // side**2
    before = psutil.Process().memory_info().rss
    searches = [Game.from_dict(record).solutions() for _ in range(boards)]
    for search in searches:
        next(search)
    return (psutil.Process().memory_info().rss - before) / (boards * side**2)


def scaling() -> None:
    print("Boards that propagation solves")
    for side in SIDES:
        record = tough_boards.read_off(side)
        assert Game.from_dict(record).solve().stats.decisions == 0
        boards = CELLS_HELD // side**2
        seconds = min(repeat(lambda r=record: Game.from_dict(r).solve(), number=boards))
        print(
            f"  {side:3}x{side:<3} {1e9 * seconds / (boards * side**2):5.1f} ns and",
            f"{in_new_process(bytes_per_cell, side):5.1f} bytes a cell",
        )


class MemoryWatch:
    """A cancel flag that is never set, but samples memory whenever the search asks it."""

    def __init__(self) -> None:
        self.process, self.peak = psutil.Process(), 0

    def is_set(self) -> bool:
        self.peak = max(self.peak, self.process.memory_info().rss)
        return False


def peak_megabytes(side: int, seconds: float) -> float:
    watch = MemoryWatch()
    result = Game.from_dict(tough_boards.stubborn(side)).solve(timeout=seconds, cancel=watch)
    assert result.status == "unknown"
    return watch.peak / 1e6


def long_runs(seconds: float) -> None:
    print(f"Peak memory of the process in a search of {seconds:g} s")
    for side in (24, 256):
        print(f"  {side:3}x{side:<3} {in_new_process(peak_megabytes, side, seconds):5.0f} MB")


def stopping() -> None:
    print("The longest delay in stopping, of 20 stops at random times up to a second")
    rng = random.Random(0)
    for name, record in {
        "24x24 regional": tough_boards.stubborn(24),
        "256x256 regional": tough_boards.stubborn(256),
        "256x256 mixture": tough_boards.planted_mixture(rng, 256),
    }.items():
        game, late = Game.from_dict(record), 0.0
        for stop in range(20):
            seconds, cancel = rng.random(), threading.Event()
            start = perf_counter()
            if stop % 2:
                threading.Timer(seconds, cancel.set).start()
            game.solve(timeout=math.inf if stop % 2 else seconds, cancel=cancel)
            late = max(late, perf_counter() - start - seconds)
        print(f"  {name:18}{1000 * late:5.1f} ms")


def threads(name: str, records: list[Record]) -> None:
    def seconds_with(count: int) -> float:
        with ThreadPoolExecutor(count) as pool:
            start = perf_counter()
            list(pool.map(lambda record: Game.from_dict(record).solve(), records * 10))
            return perf_counter() - start

    one, two = map(min, zip(*((seconds_with(1), seconds_with(2)) for _ in range(5)), strict=True))
    print(f"Two threads solve {name} {one / two:.2f}x as fast as one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, help="hard puzzles, for the two threads")
    parser.add_argument("--seconds", type=float, default=60, help="the length of a long run")
    arguments = parser.parse_args()
    sets = read_sets([arguments.file] if arguments.file else [])
    name = arguments.file.stem if arguments.file else "mixtures"
    threads(name, sets[name])
    scaling()
    stopping()
    long_runs(arguments.seconds)


if __name__ == "__main__":
    main()
