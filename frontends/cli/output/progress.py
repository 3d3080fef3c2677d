"""A progress bar on the terminal, for runs that take long enough to need one."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

DELAY_SECONDS = 0.5  # without other output before the bar appears
REFRESH_SECONDS = 0.1


class ProgressBar:
    """The bar. `done` gives the puzzles finished, and `share` their part of the run, if known."""

    def __init__(self, done: Callable[[], int], share: Callable[[], float | None]) -> None:
        self._done = done
        self._share = share
        self._start = monotonic()
        self._draw_at = self._start + DELAY_SECONDS
        self._display: Progress | None = None

    def tick(self) -> None:
        now = monotonic()
        if now < self._draw_at:
            return
        self._draw_at = now + REFRESH_SECONDS
        with suppress(OSError):  # the terminal may have been closed
            self._draw(now)

    def _draw(self, now: float) -> None:
        display = self._display = self._display or _new_display()
        done, share, elapsed = self._done(), self._share(), now - self._start
        rate = done / elapsed
        text = f"{done:,} done, {rate:,.{0 if rate >= 10 else 1}f} a second, {_clock(elapsed)}"
        if share:
            text += f", about {_clock(elapsed * (1 - share) / share)} left"
        display.update(
            display.task_ids[0],
            description=text,
            total=None if share is None else 1,
            completed=share or 0,
            refresh=True,
        )

    def hide(self) -> None:
        """Erase the bar, so that other output can be written."""
        self._draw_at = monotonic() + DELAY_SECONDS
        if self._display:
            with suppress(OSError):
                self._display.stop()
            self._display = None


def _clock(seconds: float) -> timedelta:
    return timedelta(seconds=round(seconds))


def _new_display() -> "Progress":
    from rich.console import Console  # takes longer to import than most runs last
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    display = Progress(
        BarColumn(bar_width=20),
        TaskProgressColumn(),
        "{task.description}",
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.add_task("", total=None)
    display.start()
    display.console.show_cursor()  # or it would stay hidden after Ctrl-Z or a kill
    return display


def wants_progress(is_quiet: bool) -> bool:
    return not is_quiet and sys.stderr is not None and sys.stderr.isatty()


def count_and_time(puzzles: int, start: float) -> str:
    """The opening of a closing summary. `start` is from `time.monotonic`."""
    return f"{puzzles:,} puzzle{'' if puzzles == 1 else 's'} in {monotonic() - start:.2f} s"
