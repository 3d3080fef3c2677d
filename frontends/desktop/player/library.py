"""The library: every collection of puzzles, and how far the player is with each puzzle."""

import hashlib
import math
import time
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import NamedTuple

from lamplighter.engine import Difficulty, Game
from lamplighter.frontends.desktop.player import entries, progress
from lamplighter.frontends.desktop.player.attempt import Origin
from lamplighter.frontends.desktop.player.store import Entry, Store
from lamplighter.frontends.desktop.player.versions import Kind, Stage
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.packs.bundled import puzzles_of

IN_PROGRESS, SOLVED, EVERYTHING = "in progress", "solved", "everything"
PACKS = "packs"
GROWING: dict[str, str] = {
    Origin.IMPORTED: "Single puzzles",
    Origin.GENERATED: "New puzzles",
    Origin.DAILY: "Daily puzzles",
}
"""The collections for puzzles that came one at a time, by where they came from."""
_BUNDLED: dict[str, tuple[str, Sequence[str]]] = {
    PACKS: ("Packs", tuple(Difficulty)),
    catalogue.PATTERNS: ("Patterns", (catalogue.PATTERNS,)),
    catalogue.CAMPAIGN: ("Campaign", (catalogue.CAMPAIGN,)),
}
_SECONDS_TO_KEEP_UNMARKED = 15  # a new puzzle that was studied so long is worth finding again


class State(StrEnum):
    NEW = "Not begun"
    BEGUN = "In progress"
    SOLVED = "Solved"
    UNSOLVED = "Not solved"
    UNREADABLE = "Left out"


class Order(StrEnum):
    NUMBER = "In order"
    EASIEST = "Easiest first"
    HARDEST = "Hardest first"
    SMALLEST = "Smallest first"
    PLAYED = "Last played"
    ADDED = "Last added"


class Selection(NamedTuple):
    """Which entries to show, and in what order. None and the empty text leave all in."""

    collection: str = EVERYTHING
    variant: str | None = None
    grade: str | None = None
    state: State | None = None
    order: Order = Order.NUMBER
    search: str = ""


class Collection(NamedTuple):
    name: str
    entries: Sequence[Entry]
    is_added: bool = False
    """Whether the player added it, and so may rename and remove it."""


class Library:
    """The collections and the player's progress, as they are when it is made."""

    def __init__(self, store: Store) -> None:
        self.best = progress.best_results(store)
        self.solved_at = {result.fingerprint: result.finished_at for result in store.results()}
        games = store.game_summaries()
        self.begun = {key for key, stage, *_ in games if stage == Stage.BEGUN}
        played_at = {key: at for key, stage, _, at in games if stage != Stage.OPENED}
        self.played_at = self.solved_at | played_at
        added = {
            key: Collection(name, store.entries(key), is_added=True)
            for key, name in store.collections().items()
        }
        bundled = {key: Collection(name, _bundled(key)) for key, (name, _) in _BUNDLED.items()}
        studied = {key for key, _, seconds, _ in games if seconds > _SECONDS_TO_KEEP_UNMARKED}
        listed = _distinct((*added.values(), *bundled.values(), *_growing(store).values()))
        _collect_unlisted(store, (self.played_at.keys() | studied) - listed.keys())
        growing = _growing(store)
        every = _distinct((*added.values(), *growing.values(), *bundled.values()))
        stored = (each.entries for each in (*added.values(), *growing.values()))
        self.outdated = entries.outdated(chain.from_iterable(stored))
        self.collections = {
            IN_PROGRESS: Collection("In progress", _latest_first(every, self.begun, played_at)),
            SOLVED: Collection("Solved", _latest_first(every, self.solved_at, self.solved_at)),
            EVERYTHING: Collection("All puzzles", list(every.values())),
            **bundled,
            **growing,
            **added,
        }

    def is_in(self, state: State, entry: Entry) -> bool:
        """Whether an entry is in a state. A solved puzzle that is begun again is in both."""
        key = entry.fingerprint
        if not key or state is State.UNREADABLE:
            return not key and state is State.UNREADABLE
        if state is State.BEGUN:
            return key in self.begun
        if state is State.NEW and key in self.begun:
            return False
        return (key in self.best) == (state is State.SOLVED)

    def title_of(self, entry: Entry) -> str:
        """A title that tells an entry from those of other collections."""
        return entry.title or _title_by_number(entry, self.collections[entry.collection].name)

    def select(self, selection: Selection) -> list[Entry]:
        key, variant, grade, state, order, search = selection
        words = search.casefold().strip()
        chosen = [
            entry
            for entry in self.collections[key].entries
            if variant in (None, entry.variant) and grade in (None, entry.grade)
            if state is None or self.is_in(state, entry)
            if not words or words == str(entry.number) or words in entry.title.casefold()
        ]
        keys: dict[Order, Callable[[Entry], float]] = {
            Order.EASIEST: lambda entry: entries.rating_of(entry) or math.inf,
            Order.HARDEST: lambda entry: -entries.rating_of(entry),
            Order.SMALLEST: lambda entry: entry.rows * entry.columns,
            Order.PLAYED: lambda entry: -self.played_at.get(entry.fingerprint, 0),
            Order.ADDED: lambda entry: -entry.added_at,
        }
        return sorted(chosen, key=keys[order]) if order in keys else chosen


def add_collection(store: Store, name: str, contents: Sequence[Entry]) -> str:
    """Keep entries as a collection, unless the same ones are kept already. Returns its key."""
    digest = hashlib.sha256("\n".join(map(entries.content_of, contents)).encode())
    key, now = digest.hexdigest()[:24], time.time()
    if key not in store.collections():
        numbered = [Entry(key, n, e.fingerprint, now, *e[4:]) for n, e in enumerate(contents, 1)]
        store.add_entries(numbered, name)
    return key


def add_single(store: Store, entry: Entry) -> Entry:
    """Keep a puzzle that came alone, unless a collection has it already. Returns its entry."""
    if not store.collections_with(entry.fingerprint):
        store.add_entries([entry._replace(collection=Origin.IMPORTED, added_at=time.time())])
    keys = store.collections_with(entry.fingerprint)
    listed = (other for key in keys for other in _numbered(store, key))
    return next((other for other in listed if other.fingerprint == entry.fingerprint), entry)


def playable(store: Store, entry: Entry) -> Game | None:
    """An entry's puzzle under the title that the library gives it; None if it cannot be read.

    It has the marks that it came with only if the player has no game of it.
    """
    if not (game := entries.game_of(entry)):
        return None
    is_begun = progress.saved_games(store, entry.fingerprint)
    return titled(store, entry, Game(game.puzzle) if is_begun else game)


def titled(store: Store, entry: Entry, game: Game) -> Game:
    """The game under its own title, or else under the one that the library gives its entry."""
    title = game.puzzle.title or entry.title
    if not title and (name := (GROWING | store.collections()).get(entry.collection)):
        title = _title_by_number(entry, name)
    return Game(game.puzzle.replace(title=title or None), game.marks)


def _title_by_number(entry: Entry, collection_name: str) -> str:
    return f"No. {entry.number} in {collection_name}"


@cache
def _bundled(key: str) -> Sequence[Entry]:
    packs = (catalogue.pack_name(v, kind) for v in catalogue.VARIANTS for kind in _BUNDLED[key][1])
    return [
        entries.entry_of(puzzle)._replace(collection=key, number=number)
        for number, puzzle in enumerate(chain.from_iterable(map(puzzles_of, packs)), 1)
    ]


def _growing(store: Store) -> dict[str, Collection]:
    growing = {key: Collection(name, _numbered(store, key)) for key, name in GROWING.items()}
    return {key: collection for key, collection in growing.items() if collection.entries}


def _numbered(store: Store, key: str) -> list[Entry]:
    """A collection's entries. Those of one that grows are stored without their numbers."""
    stored = store.entries(key)
    return [e._replace(number=n) for n, e in enumerate(stored, 1)] if key in GROWING else stored


def _collect_unlisted(store: Store, fingerprints: Iterable[str]) -> None:
    """Give each game that is in no collection an entry, so that it can always be found."""
    new = []
    for fingerprint in fingerprints:
        for version in store.versions(Kind.GAME, fingerprint)[:1]:
            game = progress.game_from_save(version)
            if game and game.puzzle.fingerprint == fingerprint:
                key = version.origin if version.origin in GROWING else Origin.IMPORTED
                entry = entries.graded_entry(Game(game.puzzle))
                new.append(entry._replace(collection=key, added_at=version.saved_at))
    if new:
        store.add_entries(new)


def _distinct(collections: Iterable[Collection]) -> dict[str, Entry]:
    """The first entry of each puzzle, by its fingerprint."""
    first: dict[str, Entry] = {}
    for collection in collections:
        for entry in collection.entries:
            first.setdefault(entry.fingerprint, entry)
    first.pop("", None)
    return first


def _latest_first(
    every: dict[str, Entry], keys: Iterable[str], dates: dict[str, float]
) -> list[Entry]:
    return [every[key] for key in sorted(keys, key=lambda key: -dates[key]) if key in every]
