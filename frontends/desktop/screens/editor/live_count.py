"""Counts the draft's solutions in the background: in all, by cell, and by a wall's number."""

import math
import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lamplighter.engine import Cell, Game, Puzzle
from lamplighter.frontends.desktop.shell.background import BackgroundTask

_SECONDS = 5.0  # for each search
_MEMORY = 250_000_000  # bytes
_SECONDS_OF_OLD_SHADING = 0.2  # after an edit, so that the board does not flicker
_NUMBERS = "01234"


class SolutionCount(NamedTuple):
    solutions: int
    is_exact: bool
    """Otherwise there are at least that many."""


class LiveCount:
    """What is known so far of one board. The searches run one at a time, the count first."""

    def __init__(self, task: BackgroundTask, clock: Callable[[], float]) -> None:
        self._task = task
        self._clock = clock
        self._old_percents: dict[Cell, int] | None = None
        self._old_percents_until = -math.inf
        self._board: Puzzle | None = None
        self._wall: Cell | None = None
        self._wants_shares = False
        self._forget()

    def _forget(self) -> None:
        self.total: SolutionCount | None = None
        self._percents: dict[Cell, int] | None = None
        self._by_wall: dict[Cell, list[SolutionCount]] = {}
        self._searched_wall: Cell | None = None

    def follow(self, board: Puzzle | None, place: Cell | None, *, wants_shares: bool) -> None:
        """Count for this board, or with None stop. `place` is where the pointer is."""
        if board is not self._board:
            self._task.cancel()
            is_alike = board and self._board and _shape(board) == _shape(self._board)
            self._old_percents = self.percents if is_alike else None
            self._board, self._old_percents_until = board, self._clock() + _SECONDS_OF_OLD_SHADING
            self._forget()
        is_wall = board and place and min(place) >= 0 and _is_wall(board, place)
        self._wall, self._wants_shares = place if is_wall else None, wants_shares
        if self._searched_wall not in (None, self._wall):
            self._task.cancel()
            self._searched_wall = None

    @property
    def percents(self) -> dict[Cell, int] | None:
        """The share of each cell that is in doubt, from 1 to 99."""
        return self._old_percents if self.seconds_of_old_shading < math.inf else self._percents

    @property
    def seconds_of_old_shading(self) -> float:
        """How much longer the previous board's shading is shown; infinite if it is not."""
        left = self._old_percents_until - self._clock()
        return left if self._old_percents and self._percents is None and left > 0 else math.inf

    @property
    def wall(self) -> Cell | None:
        """The wall that is pointed at, if the board's solutions could be counted exactly."""
        return self._wall if self.total and self.total.is_exact else None

    @property
    def by_number(self) -> list[SolutionCount] | None:
        """The solutions with each number from 0 to 4 on that wall, once they are counted."""
        return self._by_wall.get(self._wall) if self._wall else None

    def start_search_if_due(self) -> None:
        """Go on in the background. Call it after a frame, which a busy thread would slow."""
        board, wall = self._board, self.wall
        if board is None or self._task.is_running:
            return
        if self.total is None:
            self._task.start(partial(_count, board), self._keep_total)
        elif self.total.is_exact and self._wants_shares and self._percents is None:
            self._task.start(partial(_percents, board), self._keep_percents)
        elif wall and wall not in self._by_wall:
            self._searched_wall = wall
            self._task.start(partial(_by_number, board, wall), partial(self._keep_numbers, wall))

    def _keep_total(self, total: SolutionCount) -> None:
        self.total = total

    def _keep_percents(self, percents: dict[Cell, int]) -> None:
        self._percents = percents

    def _keep_numbers(self, wall: Cell, counts: list[SolutionCount]) -> None:
        self._by_wall[wall], self._searched_wall = counts, None


def _shape(board: Puzzle) -> tuple[int, int]:
    return board.rows, board.columns


def _is_wall(board: Puzzle, place: Cell) -> bool:
    return place[0] < board.rows and place[1] < board.columns and not board.is_open(*place)


def _count(board: Puzzle, cancel: threading.Event) -> SolutionCount:
    try:
        result = Game(board).count_solutions(memory=_MEMORY, timeout=_SECONDS, cancel=cancel)
    except MemoryError:
        return SolutionCount(0, is_exact=False)
    return SolutionCount(result.count, result.is_exhaustive)


def _percents(board: Puzzle, cancel: threading.Event) -> dict[Cell, int]:
    try:
        shares = Game(board).bulb_shares(memory=_MEMORY, timeout=_SECONDS, cancel=cancel)
    except MemoryError:
        return {}
    return {
        (row, column): min(99, max(1, round(100 * share)))
        for row, line in enumerate(shares or ())
        for column, share in enumerate(line)
        if share not in (0, 1)
    }


def _by_number(board: Puzzle, wall: Cell, cancel: threading.Event) -> list[SolutionCount]:
    (row, column), grid = wall, list(board.grid)
    counts = []
    for number in _NUMBERS:
        grid[row] = grid[row][:column] + number + grid[row][column + 1 :]
        counts.append(_count(board.replace(grid=grid), cancel))
    return counts
