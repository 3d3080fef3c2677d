"""All that the game keeps between runs. A puzzle's progress is filed under its fingerprint."""

import os
import sqlite3
import time
from collections.abc import Hashable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from lamplighter.frontends.desktop.player import merging, schema, versions
from lamplighter.frontends.desktop.player.database import Database
from lamplighter.frontends.desktop.player.schema import insert, select
from lamplighter.frontends.desktop.player.versions import Kind, Stage, Version, Writer

FILE_NAME = "lamplighter.sqlite3"
_NO_TIME = -1.0
_BOTH_KEPT = {
    Kind.GAME: "This game was also played elsewhere, and both versions are kept. "
    "You can choose between them when you next open it.",
    Kind.DRAFT: "This draft was also changed elsewhere. Both versions are kept in Drafts.",
}


class GameResult(NamedTuple):
    fingerprint: str
    variant: str
    rows: int
    columns: int
    difficulty: str
    seconds: float | None
    """None if the game began from imported marks."""
    hints: int
    finished_at: float = 0

    @property
    def kind(self) -> tuple[str, int, int, str]:
        """What puzzles must share for their times to be compared."""
        return self.variant, self.rows, self.columns, self.difficulty


class Entry(NamedTuple):
    """A place in a collection: a puzzle, or something that could not be read as one."""

    collection: str
    number: int
    """From 1. It is stored as 0 in a collection that grows, which goes by `added_at`."""
    fingerprint: str
    """Empty if it could not be read."""
    added_at: float
    title: str
    variant: str
    rows: int
    columns: int
    grade: str
    rating: float
    text: str
    """The puzzle's record in JSON, or the reason why it could not be read."""


def data_folder() -> Path:
    chosen = os.environ.get("LAMPLIGHTER_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("lamplighter", appauthor=False)


class Store:
    """The saved data, for the main thread only. Each change is written at once."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or data_folder()) / FILE_NAME)
        self._writers: dict[tuple[Kind, str], Writer] = {}
        """The writer that last saved each game and draft."""
        self._unchecked: set[Writer] = set()
        """Those beside whose version another may have appeared since we looked."""
        self._recoveries = 0

    @property
    def can_save(self) -> bool:
        return self._database.can_save

    def take_notice(self) -> str:
        """What the player has yet to be told about saving."""
        if self._recoveries != self._database.recoveries:
            self._recoveries, self._unchecked = self._database.recoveries, {*self._writers.values()}
        notices = set()
        while self._unchecked and self.can_save:
            if self._has_new_rival(writer := self._unchecked.pop()):
                notices.add(_BOTH_KEPT[writer.kind])
        return " ".join((self._database.take_notice(), *notices)).strip()

    def _has_new_rival(self, writer: Writer) -> bool:
        query = "SELECT writer FROM versions WHERE kind = ? AND key = ? AND stage != 'opened'"
        names = {name for (name,) in self._database.read(query, (writer.kind, writer.key))}
        if writer.name not in names or names <= {writer.name, *writer.known_rivals}:
            return False
        writer.known_rivals |= names
        return True

    def catch_up(self) -> None:
        """Try again to save what could not be saved."""
        self._database.catch_up()

    def close(self) -> None:
        self._database.close()

    # Settings

    def settings(self) -> dict[str, Any]:
        rows = self._database.read(select("settings"))
        return {name: versions.decoded(value) for name, value in rows}

    def save_setting(self, name: str, value: object) -> None:
        row = name, versions.encoded(value)
        self._write(("setting", name), (insert("settings", "REPLACE"), row))

    # Games and drafts

    def versions(self, kind: Kind, key: str) -> list[Version]:
        """Every version of a game or a draft, the latest first."""
        return self._versions("AND kind = ? AND key = ? ORDER BY saved_at DESC", kind, key)

    def drafts(self) -> list[Version]:
        """Every version of every draft, the latest first."""
        return versions.with_work(self._versions("AND kind = 'draft' ORDER BY saved_at DESC"))

    def latest_game(self, *stages: Stage) -> Version | None:
        """The game that was last saved, among those at these stages, or at any."""
        chosen = stages or tuple(Stage)
        latest = (
            f"SELECT rowid FROM versions WHERE kind = 'game' AND stage IN "
            f"({', '.join('?' for _ in chosen)}) ORDER BY saved_at DESC, rowid DESC LIMIT 1"
        )
        return next(iter(self._versions(f"AND rowid = ({latest})", *chosen)), None)

    def game_summaries(self) -> list[tuple[str, str, float, float]]:
        """The fingerprint, stage, clock and date of each version of each game, the latest last."""
        query = select("versions", "key", "stage", "seconds", "saved_at")
        return self._database.read(f"{query} AND kind = 'game' ORDER BY saved_at")

    def save(
        self,
        writer: Writer,
        content: object,
        stage: Stage = Stage.BEGUN,
        seconds: float = 0,
        origin: str = "",
    ) -> None:
        """Save a game or a draft, in place of the versions that this writer has seen."""
        version = writer.next_version(content, stage, seconds, origin)
        self._database.write(writer, lambda connection: versions.put(connection, version))
        self._writers[writer.kind, writer.key] = writer
        self._unchecked.add(writer)

    def save_clock(self, writer: Writer, seconds: float) -> None:
        if writer.latest:
            version = writer.latest._replace(seconds=seconds)
            self._database.write((writer, "clock"), lambda file: versions.put_clock(file, version))

    def delete_version(self, version: Version) -> None:
        """Delete a version as the player saw it. If it has moved on since, it stays."""
        statement = (
            "DELETE FROM versions WHERE kind = ? AND key = ? "
            "AND ((writer = ? AND step = ?) OR text = ?)"
        )
        self._write(version, (statement, (*version[:4], version.text)))

    def _versions(self, clauses: str, *values: object) -> list[Version]:
        rows = self._database.read(f"{select('versions')} {clauses}", values)
        return list(map(Version._make, rows))

    # Results

    def results(self) -> list[GameResult]:
        """Every finish, in the order in which they happened, whatever the clock said."""
        rows = self._database.read(f"{select('results')} ORDER BY rowid")
        results = map(GameResult._make, rows)
        return [r._replace(seconds=None) if r.seconds == _NO_TIME else r for r in results]

    def add_result(self, result: GameResult) -> None:
        seconds = _NO_TIME if result.seconds is None else result.seconds
        self._log("results", *result[:5], seconds, result.hints, result.finished_at or time.time())

    def remove_result(self, result: GameResult) -> None:
        """Remove a result, and remember that, so that no merge brings it back."""
        key = result.fingerprint, result.finished_at
        delete = "DELETE FROM results WHERE fingerprint = ? AND finished_at = ?"
        self._write(key, (delete, key), (insert("removed_results"), key))

    # Daily puzzles

    def add_daily(self, fingerprint: str, name: str) -> None:
        self._write(("daily", fingerprint), (insert("dailies", "REPLACE"), (fingerprint, name)))

    def dailies(self) -> dict[str, str]:
        """The id of each daily puzzle that was opened, by its fingerprint."""
        return dict(self._database.read(select("dailies")))

    # The record by technique

    def outcomes(self) -> list[tuple[str, str]]:
        """Each technique that was met and how that went, the earliest first."""
        return self._database.read(f"{select('outcomes', 'technique', 'outcome')} ORDER BY rowid")

    def add_outcome(self, technique: str, outcome: str) -> None:
        self._log("outcomes", technique, outcome, time.time())

    # Collections

    def collections(self) -> dict[str, str]:
        """The name of each collection, by its key, the latest first. Namesakes are numbered."""
        query = f"{select('collections', 'key', 'name')} ORDER BY added_at"
        keys: dict[str, str] = {}
        for key, name in self._database.read(query):
            choices = (name if n == 1 else f"{name} ({n})" for n in count(1))
            keys[next(choice for choice in choices if choice not in keys)] = key
        return {key: name for name, key in reversed(keys.items())}

    def entries(self, collection: str) -> list[Entry]:
        query = f"{select('entries')} AND collection = ? ORDER BY number, added_at"
        return list(map(Entry._make, self._database.read(query, (collection,))))

    def collections_with(self, fingerprint: str) -> list[str]:
        """The keys of the collections that hold a puzzle, the latest first."""
        query = f"{select('entries', 'collection')} AND fingerprint = ? ORDER BY added_at DESC"
        return [key for (key,) in self._database.read(query, (fingerprint,))]

    def add_entries(self, entries: Sequence[Entry], name: str = "") -> None:
        """Add the entries that are not there yet. With a name, they make a collection."""
        rows = [(entries[0].collection, schema.storable(name), time.time())] if name else []

        def add(connection: sqlite3.Connection) -> None:
            connection.executemany(insert("collections"), rows)
            connection.executemany(insert("entries"), entries)

        self._database.write(add, add)

    def save_grades(self, entries: Sequence[Entry]) -> None:
        """Store the grades, ratings and records of entries that are there."""
        statement = (
            "UPDATE entries SET grade = ?, rating = ?, text = ? "
            "WHERE collection = ? AND fingerprint = ? AND number IN (0, ?)"
        )
        rows = [(e.grade, e.rating, e.text, e.collection, e.fingerprint, e.number) for e in entries]
        self._database.write(object(), lambda file: file.executemany(statement, rows))

    def rename_collection(self, key: str, name: str) -> None:
        statement = "UPDATE collections SET name = ? WHERE key = ?"
        self._write(("name", key), (statement, (schema.storable(name), key)))

    def remove_collection(self, key: str) -> None:
        self._write(
            ("collection", key),
            ("DELETE FROM collections WHERE key = ?", (key,)),
            ("DELETE FROM entries WHERE collection = ?", (key,)),
        )

    def remove_entry(self, entry: Entry) -> None:
        statement = "DELETE FROM entries WHERE collection = ? AND fingerprint = ?"
        self._write(entry, (statement, (entry.collection, entry.fingerprint)))

    # All progress at once

    def export(self) -> merging.Tables:
        return merging.rows_of(self._database.read, merging.PROGRESS)

    def merge(self, tables: merging.Tables) -> None:
        """Add what another store's `export` gave."""
        self._database.write(object(), lambda connection: merging.merge(connection, tables))

    def _log(self, table: str, *row: object) -> None:
        self._write(row, (f"{insert(table)} EXCEPT SELECT * FROM {table}", row))

    def _write(self, subject: Hashable, *statements: tuple[str, Sequence[object]]) -> None:
        self._database.write(subject, lambda file: [file.execute(*each) for each in statements])
