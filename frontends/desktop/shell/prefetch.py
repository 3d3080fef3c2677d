"""Makes the next puzzle while the present one is being played."""

import random

from lamplighter.engine import Cancel, Puzzle
from lamplighter.engine.interface.generating import Recipe, make_puzzle
from lamplighter.frontends.desktop.shell.background import BackgroundTask, BackgroundThreads


def random_puzzle(recipe: Recipe, cancel: Cancel) -> Puzzle:
    return make_puzzle(recipe, random.randrange(10**9), cancel=cancel)


class Prefetcher:
    def __init__(self, threads: BackgroundThreads) -> None:
        self._task = BackgroundTask(threads)
        self._ready: dict[Recipe, Puzzle] = {}

    def prepare(self, recipe: Recipe) -> None:
        """Start on a puzzle. A failure is ignored: it will recur if the puzzle is asked for."""
        if recipe not in self._ready:
            self._task.start(
                lambda cancel: random_puzzle(recipe, cancel),
                lambda puzzle: self._ready.setdefault(recipe, puzzle),
                lambda error: None,
            )

    def take(self, recipe: Recipe) -> Puzzle | None:
        self._task.cancel()
        return self._ready.pop(recipe, None)
