"""The window's speed: the first frame, a click, idle load, and a large library.

    xvfb-run -a -s "-screen 0 1920x1080x24" python -m benchmarks.window

It uses the display that it is given, and a data folder of its own. The first frame is timed from
before the process starts. Clicks are posted from another thread to the real event loop, at uneven
intervals, and timed until `pygame.display.update` returns with the mark on the board; so the
figure includes the time that the loop was asleep. Boards are half solved, and saving is on.
The library is timed in CPU time, from an action to its frame, with 10,000 puzzles of 10x10 in one
collection, of which 2,000 are solved.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from unittest import mock

from lamplighter.frontends.desktop import launch  # before pygame, to quieten it

# isort: split
import pygame

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.generation.generating import generate
from lamplighter.frontends.desktop.player.library import Order, State
from lamplighter.frontends.desktop.player.store import GameResult, Store
from lamplighter.frontends.desktop.shell import display, importing, navigation
from lamplighter.frontends.desktop.shell.app import App

LIBRARY_PUZZLES = 10_000
UNTIL_THE_FIRST_FRAME = """
import os, sys
import lamplighter.frontends.desktop, pygame
from lamplighter.frontends.cli.main import main
update = pygame.display.update
pygame.display.update = lambda rects: (update(rects), os._exit(0))
sys.exit(main() or 1)
"""


def first_frame(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", UNTIL_THE_FIRST_FRAME, *arguments], check=True)
    return time.perf_counter() - start


def run_beside(app: App, script: Callable[[], None]) -> None:
    """Run the app's loop on this thread and the script on another, until the script ends."""

    def then_quit() -> None:
        try:
            script()
        finally:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    threading.Thread(target=then_quit).start()
    app.run()


def open_app(game: Game | None) -> App:
    app = launch.create_app(Store())
    launch.open_home(app)
    if game:
        navigation.play(app, game)
    app.step(pygame.event.get())
    return app


def move_times(puzzle: Puzzle, clicks: int, *, shows_all: bool) -> list[float]:
    app = open_app(Game(puzzle))
    game, view, chance = app.screen.game, app.screen.view, random.Random(1)
    rows = game.solve().solution or ()
    for cell in [(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == "*"][::2]:
        game.set_mark(*cell, "bulb")
    if shows_all:
        view.camera.fit()
    app.step([])
    rows, columns = view.camera.lines_in(view.camera.visible.inflate(-60, -60))
    cells = [(row, column) for row in rows for column in columns if puzzle.is_open(row, column)]
    times: list[float] = []
    shown, marks, update = threading.Event(), [game.marks], pygame.display.update

    def noting_update(rects: list[pygame.Rect]) -> None:
        update(rects)
        if game.marks != marks[-1]:
            times[-1] += time.perf_counter()
            marks.append(game.marks)
            shown.set()

    def click_about() -> None:
        for cell in chance.choices(cells, k=clicks):
            click = {"pos": view.camera.rect_of(cell).center, "button": 1}
            pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, click))
            time.sleep(chance.uniform(0.04, 0.08))
            shown.clear()
            times.append(-time.perf_counter())
            pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONUP, click))
            if not shown.wait(10):
                raise TimeoutError("a click never reached the screen")
            time.sleep(0.02)

    with mock.patch.object(pygame.display, "update", noting_update):
        run_beside(app, click_about)
    return sorted(times)


def idle_load(game: Game | None, seconds: float) -> float:
    """The share of a core, once the window has settled."""
    load = []

    def wait() -> None:
        time.sleep(2)
        before = time.process_time()
        time.sleep(seconds)
        load.append((time.process_time() - before) / seconds)

    run_beside(open_app(game), wait)
    return load[0]


def library_times(folder: Path) -> dict[str, float]:
    """The seconds of each thing that a player does with a large collection."""
    source = folder / "many.jsonl"
    puzzles = generate("classic", 10, 10, "easy", count=LIBRARY_PUZZLES)
    source.write_text("".join(f"{json.dumps(puzzle.to_dict())}\n" for puzzle in puzzles))
    app, times = open_app(None), {}

    def measure(name: str, action: Callable[[], object]) -> None:
        start = time.process_time()
        action()
        app.step([])
        times[name] = time.process_time() - start

    measure("read, grade and keep the file", lambda: importing.opener_of(str(source))(app))
    selection = app.screen.selection
    for entry in app.screen.entries[::5]:
        app.store.add_result(GameResult(entry.fingerprint, "classic", 10, 10, "easy", 60.0, 0))
    app.back()
    measure("open it", partial(app.go_to.library, selection))
    measure("turn a page", partial(app.screen.key, "page down"))
    measure("sort by rating", partial(app.screen.change, "order", Order.HARDEST))
    measure("filter by state", partial(app.screen.change, "state", State.UNSOLVED))
    measure("play a puzzle", partial(app.screen.key, "enter"))
    measure("next puzzle", partial(app.screen.key, "n"))
    measure("back to the library", app.back)
    measure("statistics", app.go_to.statistics)
    app.close()
    return times


def tiled(puzzle: Puzzle, times: int) -> Puzzle:
    """Copies of a regional puzzle with walls between, as the generator stops short of 100x100."""
    count = 1 + max(region or 0 for row in puzzle.regions or () for region in row)
    grid, regions = [], []
    for down in range(times):
        for line, row in zip(puzzle.grid, puzzle.regions or (), strict=True):
            grid.append(f"{line}#" * times)
            firsts = [(down * times + across) * count for across in range(times)]
            regions.append([None if r is None else r + n for n in firsts for r in (*row, None)])
        grid.append("#" * len(grid[0]))
        regions.append([None] * len(grid[0]))
    return Puzzle(grid, regions=regions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clicks", type=int, default=150)
    parser.add_argument("--idle", type=float, default=10, metavar="SECONDS")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LAMPLIGHTER_HOME"] = folder
        os.environ["PYTHONPYCACHEPREFIX"] = folder  # an installed package has its bytecode
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        first_frame()
        display.connect()
        print(f"SDL driver: {pygame.display.get_driver()}")
        for arguments in ((), ("play", "classic-hard-1")):
            median = statistics.median(first_frame(*arguments) for _ in range(7))
            print(f"first frame, {' '.join(('lamplighter', *arguments))}: {median * 1000:.0f} ms")
        classic = next(generate("classic", 100, 100, "easy"))
        regional = tiled(next(generate("regional", 49, 49, "easy")), 2)
        boards = {"classic": classic, "regional": regional, "no walls": Puzzle(["." * 100] * 100)}
        for number, (name, shows_all) in enumerate(product(boards, (False, True))):
            os.environ["LAMPLIGHTER_HOME"] = f"{folder}/{number}"
            times = [
                1000 * t for t in move_times(boards[name], options.clicks, shows_all=shows_all)
            ]
            print(
                f"move, {name} 100x100, {'whole board' if shows_all else 'zoomed in'}: "
                f"median {statistics.median(times):.1f} ms, "
                f"95% {times[len(times) * 95 // 100]:.1f} ms, worst {times[-1]:.1f} ms"
            )
        for name, game in (("home screen", None), ("100x100 with its clock", Game(classic))):
            print(f"idle, {name}: {idle_load(game, options.idle):.2%} of a core")
        os.environ["LAMPLIGHTER_HOME"] = f"{folder}/library"
        for name, seconds in library_times(Path(folder)).items():
            print(f"library of {LIBRARY_PUZZLES:,}, {name}: {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()
