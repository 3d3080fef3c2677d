"""One run of a command over puzzles: read, answer, write in order, and sum up."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from lamplighter.engine import Cancel
from lamplighter.frontends.cli.failures import tell
from lamplighter.frontends.cli.output.destination import open_output, refuse_to_overwrite
from lamplighter.frontends.cli.output.progress import ProgressBar, count_and_time, wants_progress
from lamplighter.frontends.cli.output.writer import Output
from lamplighter.frontends.cli.runner import open_pool, run_in_order
from lamplighter.frontends.cli.runner.task import (
    DUPLICATE,
    ERROR,
    NOT_PICKED,
    Answer,
    PuzzleTask,
    StreamedAnswer,
)
from lamplighter.frontends.cli.settings import Parallelism, RunSettings, Sources
from lamplighter.puzzles.reading.items import Item
from lamplighter.puzzles.reading.sources import files_in

_TEXT, _SIZE = map(Item._fields.index, ("text", "size"))
_LEAST_WEIGHT = 500  # bytes that a puzzle counts as, since its answer may be far longer than it is


def run_batch(task: PuzzleTask, sources: Sources, settings: RunSettings) -> int:
    """Answer every puzzle of the sources, and return the exit status."""
    refuse_to_overwrite(settings.output.file, sources.names)
    summary = _Summary()
    bar = estimate = None
    if wants_progress(settings.is_quiet) and not ("-" in sources.names and os.isatty(0)):
        estimate = _ProgressEstimate(sources.names)
        bar = ProgressBar(lambda: summary.total, lambda: estimate.share(summary.total))
    try:
        with open_output(settings.output, bar=bar, has_results=summary.has_results) as output:
            watch = estimate.watching if estimate else iter
            answers = _answers(settings.parallelism, task, sources, watch, output)
            with closing(answers):
                output.write_header(task.header)
                summary.write_all(task.arrange(answers), task.between, output)
            if task.warning_if_several and summary.answered() > 1:
                output.warn(task.warning_if_several)
    except KeyboardInterrupt:
        summary.report(settings, "interrupted after ")
        raise
    summary.report(settings)
    return int(summary.has_failed)


def _answers(
    parallelism: Parallelism,
    task: PuzzleTask,
    sources: Sources,
    watch: Callable[[Iterator[Item]], Iterator[Item]],
    output: Output,
) -> Generator[Any, None, None]:
    # A cluster is not sent pictures, which are large, and which it may lack the extra to read.
    shares_pictures = parallelism.jobs > 1 and parallelism.scheduler is None
    items = sources.items(output.flush_soon, in_blocks=True, in_pages=shares_pictures)
    if not parallelism.has_workers:
        yield from run_in_order(
            parallelism, task, watch(items), if_worker_dies=task.if_worker_dies, warn=output.warn
        )
        return
    from lamplighter.frontends.cli.runner.pages import with_pages_searched
    from lamplighter.frontends.cli.runner.scheduling import ChunkScheduler

    with open_pool(parallelism, output.warn) as pool:
        # Plain tuples are pickled in half the time, which counts when a puzzle takes microseconds.
        tuples = map(tuple, watch(with_pages_searched(items, pool, output.warn)))
        yield from ChunkScheduler(
            partial(_answer_as_tuple, task),
            pool,
            lambda fields: task.if_worker_dies(Item(*fields)),
            output.warn,
        ).results(tuples, _weight_of, output.flush_soon)


def _weight_of(fields: tuple[Any, ...]) -> int:
    return max(len(fields[_TEXT]), _LEAST_WEIGHT * int(fields[_SIZE]))


def _answer_as_tuple(task: PuzzleTask, fields: tuple[Any, ...], cancel: Cancel | None) -> object:
    answer = task(Item._make(fields), cancel)
    return tuple(answer) if isinstance(answer, Answer) else answer


class _Summary:
    """Counts the answers as it writes them, for the closing line and the exit status."""

    def __init__(self) -> None:
        self._start = monotonic()
        self._statuses: Counter[str] = Counter()
        self._first_error: str | None = None
        self._has_streamed = False  # such an answer is counted only at its end
        self.total = 0
        self.has_failed = False

    def write_all(
        self, answers: Iterable[Answer | StreamedAnswer], between: str, output: Output
    ) -> None:
        lead, write = "", output.write
        for answer in answers:
            if callable(answer):
                output.write_part(lead)
                self._has_streamed = True
                lead, answer = between, answer(output.write_part)
                write("")  # the result ends here
            status, text, has_failed, warnings, error = answer
            if has_failed:
                self.has_failed = True
                self._first_error = self._first_error or error
            if isinstance(status, str):
                self._statuses[status] += 1
                self.total += 1
            else:
                self._statuses.update(status)
                self.total += sum(status.values())
            if text:  # after counting, or Ctrl-C could discard a file that has results
                write(lead + text)
                lead = between
            for warning in warnings:
                output.warn(warning)

    def answered(self) -> int:
        return self.total - sum(self._statuses[each] for each in (ERROR, DUPLICATE, NOT_PICKED))

    def has_results(self) -> bool:
        return self._has_streamed or self.answered() > 0

    def report(self, settings: RunSettings, opening: str = "") -> None:
        is_on_screen = settings.output.file is None and sys.stdout.isatty()
        if settings.is_quiet or (is_on_screen and self.total == 1 and not opening):
            return
        if self._first_error and not is_on_screen:
            tell(("the first error: " if self._statuses[ERROR] > 1 else "") + self._first_error)
        parts = ", ".join(f"{count:,} {status}" for status, count in self._statuses.most_common())
        tell(f"{opening}{count_and_time(self.total, self._start)}{parts and ': '}{parts}")


class _ProgressEstimate:
    """Estimates how far a run is from the size of its files, without reading them twice."""

    def __init__(self, sources: tuple[str, ...]) -> None:
        self._size = self._characters = self._items = 0
        self._is_read = False
        with suppress(OSError, ValueError):
            if "-" not in sources:
                files = (Path(name) for source in sources for name in files_in(source))
                self._size = sum(file.stat().st_size for file in files)

    def watching(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self._items += item.size
            self._characters += len(item.text)
            yield item
        self._is_read = True

    def share(self, done: int) -> float | None:
        # More characters than bytes means a compressed file, whose size tells nothing.
        if not self._items or not (self._is_read or self._characters < self._size):
            return None
        read = 1 if self._is_read else self._characters / self._size
        return read * done / self._items
