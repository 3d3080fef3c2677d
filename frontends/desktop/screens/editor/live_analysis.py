"""Analyses the board after each edit, without holding up the window."""

import math
import threading
import time
from collections.abc import Iterator
from functools import partial

from lamplighter.engine import Analysis, Game, Puzzle
from lamplighter.engine.interface.setting import UNDECIDED, stages
from lamplighter.frontends.desktop.shell.background import BackgroundTask

_SECONDS_IN_FRAME = 0.003
"""The time for analysis in the frame after an edit, which is enough for most boards."""
_MOST_CELLS_IN_FRAME = 1600
_NEVER_IN_FRAME = ("suggestion", "removable")
_SECONDS_IN_BACKGROUND = 20.0


class _LatestCancel:
    """The cancel flag of one search that runs as several tasks. It follows the latest task's."""

    def __init__(self) -> None:
        self.event = threading.Event()

    def is_set(self) -> bool:
        return self.event.is_set()


class LiveAnalysis:
    def __init__(self, task: BackgroundTask) -> None:
        self._task = task
        self._board: Puzzle | None = None
        self._found = UNDECIDED
        self._needs_search = False

    @property
    def is_working(self) -> bool:
        return self._needs_search or self._task.is_running

    def follow(self, board: Puzzle) -> Analysis:
        """Start on this board if it is a new one, and give all that is known of it so far."""
        if board is not self._board:
            self._task.cancel()
            # Forced bulbs are slow to paint, so they wait for a later frame. But if some are
            # on show already, they are found now, or the board would go dark for a moment.
            put_off = _NEVER_IN_FRAME if self._found.forced else (*_NEVER_IN_FRAME, "differing")
            self._board, self._found = board, UNDECIDED
            self._needs_search = not self._analyse_in_frame(board, put_off)
        return self._found

    def start_search_if_due(self) -> None:
        """Go on in the background. Call it after a frame, which a busy thread would slow."""
        if self._needs_search:
            self._needs_search = False
            self.search(_SECONDS_IN_BACKGROUND)

    def search(self, seconds: float = math.inf) -> None:
        if self._board is not None:
            chain = _LatestCancel()
            self._find_next(stages(Game(self._board), timeout=seconds, cancel=chain), chain)

    def _analyse_in_frame(self, board: Puzzle, put_off: tuple[str, ...]) -> bool:
        """Analyse for a moment on this thread, and tell whether that was enough."""
        if board.rows * board.columns > _MOST_CELLS_IN_FRAME:
            return False
        deadline = time.monotonic() + _SECONDS_IN_FRAME
        for found in stages(Game(board), timeout=_SECONDS_IN_FRAME):
            self._found = found
            if found.unfinished and found.unfinished[0] in put_off:
                return False
        return time.monotonic() < deadline

    def _find_next(self, steps: Iterator[Analysis], chain: _LatestCancel) -> None:
        def work(cancel: threading.Event) -> Analysis | None:
            chain.event = cancel
            return next(steps, None)

        self._task.start(work, partial(self._receive, steps, chain), self._give_up)

    def _receive(
        self, steps: Iterator[Analysis], chain: _LatestCancel, found: Analysis | None
    ) -> None:
        if found is None:
            return
        # The search starts from the beginning, so at first it knows less than is on show.
        if _progress(found) >= _progress(self._found):
            self._found = found
        if found.unfinished:
            self._find_next(steps, chain)

    def _give_up(self, error: Exception) -> None:
        """If memory ran out, leave the findings unfinished. The card then says so."""
        if not isinstance(error, MemoryError):
            raise error


def _progress(found: Analysis) -> tuple[bool, int]:
    return found.status is not UNDECIDED.status, -len(found.unfinished)
