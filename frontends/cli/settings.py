"""The shared options as plain values, so that only the commands deal with argparse."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from lamplighter.engine import words
from lamplighter.frontends.cli.failures import Failure
from lamplighter.puzzles.base import ReadOptions
from lamplighter.puzzles.reading.items import Item
from lamplighter.puzzles.reading.sources import open_source


class Sources(NamedTuple):
    """The SOURCE arguments, and how to read them."""

    names: tuple[str, ...]
    options: ReadOptions

    def items(self, on_wait: Callable[[], None] | None = None, **changes: Any) -> Iterator[Item]:
        """The puzzles of all the sources, as they are read, with these changes to the options.

        `on_wait` is `open_source`'s.
        """
        options = self.options._replace(**changes)
        return chain.from_iterable(open_source(name, options, on_wait) for name in self.names)

    def items_from(self, number: int) -> Iterator[Item]:
        """The puzzles from this one on, counting from 1. Raises Failure if there are fewer."""
        items = self.items()
        [(count, item)] = deque(enumerate(islice(items, number), 1), maxlen=1)
        if count < number and item.format is not None:  # or else its own error says more
            have = f"{self.names[0]} has" if len(self.names) == 1 else "the sources have"
            raise Failure(f"{have} only {words.quantity(count, 'puzzle')}")
        return chain([item], items)


class Parallelism(NamedTuple):
    """Where the work is done: in `jobs` processes, or on the Dask cluster at `scheduler`."""

    jobs: int = 1
    scheduler: str | None = None

    @property
    def has_workers(self) -> bool:
        """Whether any of it is done outside this process."""
        return self.jobs > 1 or self.scheduler is not None


class Destination(NamedTuple):
    """Where output goes, and in what form."""

    file: str | None
    """None for standard output."""
    format: str
    is_list: bool = False
    """Whether JSON Lines are joined into one list, which users know as the format `json`."""
    is_compressed: bool = False
    charset: str = "utf-8"
    is_parquet: bool = False
    """Whether JSON Lines become Parquet when the run is finished."""

    @property
    def is_by_lines(self) -> bool:
        """Whether each line is a whole result."""
        return self.format in ("jsonl", "csv")


class RunSettings(NamedTuple):
    """Where a run does its work, and where it writes."""

    parallelism: Parallelism
    output: Destination
    is_quiet: bool


class ReportSettings(NamedTuple):
    """What a `ReportTask` needs to know of the call. It is pickled for workers."""

    timeout: float | None
    run: RunSettings
    keeps_record: bool
