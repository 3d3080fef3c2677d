"""Reading what is pasted, dropped or opened into entries for the library."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import PurePath
from typing import NamedTuple

from lamplighter.engine import Cancel, Game, PuzzleError
from lamplighter.frontends.desktop.player import entries
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.puzzles.base import ExtraRulesError, ReadOptions
from lamplighter.puzzles.reading.items import DETECT, Item

MOST_ENTRIES = 50_000
"""Of one source."""

Source = Callable[[ReadOptions], Iterable[Item]]
"""Reads a text, a file or a picture, anew at each call."""
Choices = Sequence[tuple[str, ReadOptions]]


class Found(NamedTuple):
    """One entry of a source, with the item that it was read from."""

    entry: Entry
    item: Item
    error: PuzzleError | None = None

    @property
    def has_extra_rules(self) -> bool:
        return isinstance(self.error, ExtraRulesError)

    @property
    def choices(self) -> Choices:
        """The ways to read its source, if that is ambiguous."""
        return getattr(self.error, "choices", ())

    @property
    def is_doubtful(self) -> bool:
        """Whether it comes from a picture, and needs a look from the player."""
        return bool(self.item.reading and self.item.reading.doubts)


class Contents(NamedTuple):
    """All that a source gave."""

    source: Source
    found: list[Found]


@dataclass
class Reader:
    """Reads until it is cancelled, and counts the entries for another thread to show."""

    cancel: Cancel
    count: int = 0

    def read(self, source: Source, options: ReadOptions = DETECT) -> Contents:
        return Contents(source, list(self.follow(each_found(source(options), self.cancel))))

    def follow(self, found: Iterable[Found]) -> Iterator[Found]:
        for each in takewhile(lambda _: not self.cancel.is_set(), found):
            self.count += 1
            yield each


def each_found(items: Iterable[Item], cancel: Cancel | None = None) -> Iterator[Found]:
    for number, item in enumerate(islice(items, MOST_ENTRIES + 1)):
        if number < MOST_ENTRIES:
            yield load(item, cancel)
        else:
            error = item.error(f"only the first {MOST_ENTRIES:,} puzzles of a file are opened")
            yield _failed(item, error)


def load(item: Item, cancel: Cancel | None = None) -> Found:
    try:
        game = Game.from_dict(item.reading.record) if item.reading else item.load()
    except PuzzleError as error:
        return _failed(item, error)
    return Found(entries.graded_entry(game, entries.SECONDS_IN_BACKGROUND, cancel), item)


def _failed(item: Item, error: PuzzleError) -> Found:
    """The reason names the file without its folder, which would crowd the cause off a card."""
    reason, path = str(error), PurePath(item.source)
    if path.is_absolute() and reason.startswith(item.source):
        reason = path.name + reason.removeprefix(item.source)
    return Found(entries.unreadable_entry(reason), item, error)


def without_extra_rules(contents: Contents, cancel: Cancel | None = None) -> Contents:
    """The same, with the bare board of each link that declares rules beyond ours."""

    def bare(item: Item) -> Found:
        return load(item._replace(options=item.options._replace(ignore_extra_rules=True)), cancel)

    found = [bare(each.item) if each.has_extra_rules else each for each in contents.found]
    return contents._replace(found=found)


def has_something(contents: Contents) -> bool:
    """Whether there is a puzzle in it, or would be after a question to the player."""
    return any(not each.error or each.has_extra_rules or each.choices for each in contents.found)
