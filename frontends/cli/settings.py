"""What the shared options ask for, as plain values. Parsed arguments go no further than this."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from lamplighter.puzzles.formats.base import ReadOptions
from lamplighter.puzzles.reading.items import Item
from lamplighter.puzzles.reading.sources import open_source


class Sources(NamedTuple):
    """The SOURCE arguments, and how to read them."""

    names: tuple[str, ...]
    options: ReadOptions

    def items(
        self, on_wait: Callable[[], None] | None = None, *, in_blocks: bool = False
    ) -> Iterator[Item]:
        """The puzzles of all the sources, as they are read. `on_wait` is `open_source`'s."""
        options = self.options._replace(in_blocks=in_blocks)
        return chain.from_iterable(open_source(name, options, on_wait) for name in self.names)


class Parallelism(NamedTuple):
    """Where the work is done: in `jobs` processes, or on the Dask cluster at `scheduler`."""

    jobs: int = 1
    scheduler: str | None = None

    @property
    def has_workers(self) -> bool:
        """Whether any of it is done outside this process."""
        return self.jobs > 1 or self.scheduler is not None


class RunSettings(NamedTuple):
    """Where a run does its work, and where it writes."""

    parallelism: Parallelism
    output: str | None
    """A file's name, or None for standard output."""
    is_quiet: bool


class ReportSettings(NamedTuple):
    """What a `Report` needs to know of the call. It is pickled for workers."""

    format: str
    timeout: float | None
    run: RunSettings
    keeps_record: bool
