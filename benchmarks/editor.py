"""The time from an edit to its verdict on the screen, through the editor's real event loop.

python -m benchmarks.editor SOURCE... [--largest 25] [--edits 4] [--size 1280x800] [--cpu]

On each puzzle, a click builds or removes a wall, or steps a number, and Undo takes that back. Both
are timed, from the event until a frame with the verdict goes to the display, and on until the
deeper findings are in. SDL's dummy driver paints in memory.
"""

import argparse
import random
import statistics
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time
from unittest import mock

import pygame

from lamplighter.engine import Puzzle
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import FRAME_SECONDS
from lamplighter.puzzles.reading.sources import open_source
from tests.support.window import Window


class Timings:
    def __init__(self, window: Window, clock: Callable[[], float]) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.verdicts: Counter[str] = Counter()
        self._window = window
        self._clock = clock

    def edit(self, puzzle: Puzzle, edits: int, rng: random.Random) -> None:
        window = self._window
        navigation.edit(window.app, puzzle)
        window.step()
        window.settle()
        for _ in range(edits):
            cell = rng.randrange(puzzle.rows), rng.randrange(puzzle.columns)
            window.keys("n" if puzzle.grid[cell[0]][cell[1]] != "." else "w")
            window.board.move_cursor(cell)
            window.point(cell)
            self._time(partial(window.press, cell))
            window.release(cell)
            self._time(partial(window.post, pygame.KEYDOWN, key=pygame.K_u, mod=0))
            window.post(pygame.KEYUP, key=pygame.K_u, mod=0)
        window.app.back()

    def _time(self, act: Callable[[], None]) -> None:
        window, frames = self._window, []

        def note_frame(_: object) -> None:
            frames.append((self._clock() - start, window.screen.verdict.found.status))

        with mock.patch.object(pygame.display, "update", note_frame):
            start = self._clock()
            act()
            window.settle()
            end = self._clock() - start
        decided = (seconds for seconds, status in frames if status != "unknown")
        self.seconds["edit on the screen"].append(frames[0][0])
        self.seconds["verdict"].append(next(decided, end))
        self.seconds["all findings"].append(end)
        self.verdicts[window.screen.verdict.found.status.value] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    parser.add_argument(
        "--largest", type=int, default=25, help="leave out boards with a longer side"
    )
    parser.add_argument("--edits", type=int, default=4, help="for each puzzle")
    parser.add_argument("--size", default="1280x800", help="of the window")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a machine that is busy")
    arguments = parser.parse_args()
    puzzles = [item.load().puzzle for name in arguments.sources for item in open_source(name)]
    puzzles = [
        puzzle for puzzle in puzzles if max(puzzle.rows, puzzle.columns) <= arguments.largest
    ]
    if not puzzles:
        parser.error("no puzzle is small enough")
    size, rng = tuple(map(int, arguments.size.split("x"))), random.Random(0)
    start = navigation.resume_editing
    with tempfile.TemporaryDirectory() as folder, Window(start, size, Path(folder)) as window:
        timings = Timings(window, process_time if arguments.cpu else perf_counter)
        for puzzle in puzzles:
            timings.edit(puzzle, arguments.edits, rng)

    print(f"{len(puzzles):,} puzzles; verdicts: {dict(timings.verdicts)}")
    print(f"{'milliseconds to':20}{'median':>9}{'99th':>9}{'worst':>9}{'in a frame':>12}")
    for name, seconds in timings.seconds.items():
        seconds.sort()
        figures = statistics.median(seconds), seconds[len(seconds) * 99 // 100], seconds[-1]
        share = sum(time <= FRAME_SECONDS for time in seconds) / len(seconds)
        print(f"{name:20}{''.join(f'{1000 * time:9.1f}' for time in figures)}{share:12.1%}")


if __name__ == "__main__":
    main()
