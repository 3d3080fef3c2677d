"""How long Check, Hint, Nudge and a frame take, and grading, rating and explaining a puzzle.

python -m benchmarks.latency [FILE.jsonl ...]

`nudge` is timed at every position on the way to the solution. `frame` is each press of Nudge in a
1080x720 window, from the key to the painted pixels, at each puzzle's position with the most frames.
Both are in CPU time, and only up to 25x25.
"""

import argparse
import gc
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter, process_time

from benchmarks.sets import Record, read_sets
from lamplighter.engine import Game, explain, grade, rate
from lamplighter.engine.play.nudges import Nudge, find_nudge
from lamplighter.frontends.cli.commands.race.percentiles import percentile
from lamplighter.frontends.desktop.shell import navigation
from tests.support.window import Window

SMALL_SIDE = 25
ROUNDS = 3


def explain_in_words(game: Game) -> str:
    explanation = explain(game)
    for step in explanation.steps:
        str(step.text)
    return explanation.status


REQUESTS: dict[str, Callable[[Game], str]] = {
    "check": lambda game: game.check().status,
    "hint": lambda game: game.hint().status,
    "grade": lambda game: "solved" if grade(game) else "stuck",
    "rate": lambda game: "solved" if rate(game) else "stuck",
    "explain": explain_in_words,
}


def timed(request: Callable[[Game], str], record: Record) -> tuple[float, str]:
    game = Game.from_dict(record)
    start = perf_counter()
    status = request(game)
    return perf_counter() - start, status


def report(label: str, records: list[Record]) -> None:
    for name, request in REQUESTS.items():
        passes = [[timed(request, record) for record in records] for _ in range(ROUNDS)]
        best = min(passes, key=lambda answers: sum(seconds for seconds, _ in answers))
        unanswered = sum(status in ("inconclusive", "stuck") for _, status in best)
        print_line(label, name, [seconds for seconds, _ in best], unanswered)


def nudge_times(record: Record) -> tuple[list[float], Game, int]:
    """The time of each nudge; and the position whose nudge has the most frames, with how many."""
    game, times = Game.from_dict(record), []
    hardest, most = game, 0
    while True:
        start = process_time()
        nudge = find_nudge(game)
        times.append(process_time() - start)
        if not isinstance(nudge, Nudge):
            return times, hardest, most
        if len(nudge.frames) > most:
            hardest, most = Game(game.puzzle, game.marks), len(nudge.frames)
        for placement in nudge.frames[-1].marks:
            game.set_mark(*placement)


def frame_times(window: Window, position: Game, frames: int) -> list[float]:
    navigation.play(window.app, position)
    window.step()
    window.settle()
    times = []
    for _ in range(2 + frames if frames else 0):  # where to look and which technique come first
        start = process_time()
        window.keys("g")
        window.settle()
        times.append(process_time() - start)
    return times


def report_nudges(label: str, records: list[Record]) -> None:
    nudges, frames = [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        Window(size=(1080, 720), folder=Path(folder)) as window,
    ):
        for times, position, count in map(nudge_times, records):
            nudges += times
            frames += frame_times(window, position, count)
    print_line(label, "nudge", nudges)
    if frames:
        print_line(label, "frame", frames)


def print_line(label: str, name: str, seconds: Sequence[float], unanswered: object = "") -> None:
    times = [1000 * each for each in seconds]
    figures = (sum(times), percentile(times, 50), percentile(times, 99), max(times))
    columns = (f"{figure:10,.3f}" for figure in figures)
    print(f"{label:26}{len(times):6} {name:8}", *columns, f"{unanswered:>10}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="default: the project's own puzzles")
    headings = ("total ms", "median ms", "p99 ms", "worst ms", "no answer")
    sets = read_sets(parser.parse_args().files)
    gc.freeze()  # or the collector's walks over thousands of records would be timed too
    print(" " * 41, *(f"{heading:>10}" for heading in headings))
    for name, records in sets.items():
        groups: dict[str, list[Record]] = {}
        for record in records:
            is_small = max(len(record["grid"]), len(record["grid"][0])) <= SMALL_SIDE
            groups.setdefault("up to 25x25" if is_small else "larger", []).append(record)
        for size, group in sorted(groups.items(), reverse=True):
            report(f"{name}, {size}", group)
            if size != "larger":
                report_nudges(f"{name}, {size}", group)


if __name__ == "__main__":
    main()
