"""The rule that keeps work safe: a save replaces only the versions that its writer has seen.

Each opening of a game or a draft is a writer with a random name, and numbers its saves. A version
records the last save that it builds on from each earlier writer. Versions that do not build on
each other stand side by side until the player deletes one. Saves can therefore arrive late, twice
or in any order: from another window, after the file was out of reach, or from another computer.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from lamplighter.frontends.desktop.player import schema


class Kind(StrEnum):
    GAME = "game"
    DRAFT = "draft"


class Stage(StrEnum):
    OPENED = "opened"
    """Only looked at. It keeps the clock, but holds no work."""
    BEGUN = "begun"
    FINISHED = "finished"


class Version(NamedTuple):
    """One saved state of a game or a draft."""

    kind: str
    key: str
    """A game's fingerprint, or a draft's name."""
    writer: str
    step: int
    saved_at: float
    stage: str
    seconds: float
    origin: str
    seen: str
    """In JSON, the last step that it builds on from each writer."""
    text: str

    @property
    def content(self) -> Any:
        """What was saved; None if it cannot be read."""
        return decoded(self.text)


class Writer:
    """One opening of a game or a draft, which makes its next versions.

    `start` is the version that was opened, if any, and `stored` is all that there were then.
    """

    def __init__(
        self, kind: Kind, key: str, start: Version | None = None, stored: Iterable[Version] = ()
    ) -> None:
        self.kind, self.key = kind, key
        self.name = os.urandom(8).hex()
        self.latest = start
        self.known_rivals: set[str] = set()
        """The writers of the other versions that the player knows of."""
        self._step = 0
        self._seen: dict[str, int] = {}
        for version in (*stored, *filter(None, [start])):
            if version.stage == Stage.OPENED or (start and version.text == start.text):
                for name, step in _steps_in(version.writer, version.step, version.seen).items():
                    self._seen[name] = max(step, self._seen.get(name, 0))
            else:
                self.known_rivals.add(version.writer)

    def next_version(self, content: object, stage: Stage, seconds: float, origin: str) -> Version:
        self._step += 1
        place = self.kind, self.key, self.name, self._step
        details = time.time(), stage, seconds, origin
        self.latest = Version(*place, *details, encoded(self._seen), encoded(content))
        return self.latest


def put(connection: sqlite3.Connection, version: Version) -> None:
    """Store a version in place of those that it builds on, unless a stored one builds on it."""
    kind, key, writer, step = version[:4]
    query = f"{schema.select('versions', 'writer', 'step', 'seen')} AND kind = ? AND key = ?"
    stored = connection.execute(query, (kind, key)).fetchall()
    if any(_steps_in(*other).get(writer, 0) >= step for other in stored):
        put_clock(connection, version)
        return
    seen = _steps_in(writer, step, version.seen)
    replaced = [(kind, key, other) for other, at, _ in stored if seen.get(other, 0) >= at]
    connection.executemany(
        "DELETE FROM versions WHERE kind = ? AND key = ? AND writer = ?", replaced
    )
    connection.execute(schema.insert("versions", "REPLACE"), version)


def put_clock(connection: sqlite3.Connection, version: Version) -> None:
    """Bring a stored version's clock forward. Time that passes is not a new version."""
    connection.execute(
        "UPDATE versions SET seconds = max(seconds, ?) "
        "WHERE kind = ? AND key = ? AND writer = ? AND step = ?",
        (version.seconds, *version[:4]),
    )


def with_work(versions: Iterable[Version]) -> list[Version]:
    """The versions for a player to choose between: those that hold work, and differ."""
    distinct: dict[tuple[str, str], Version] = {}
    for version in versions:
        if version.stage != Stage.OPENED:
            distinct.setdefault((version.key, version.text), version)
    return list(distinct.values())


def _steps_in(writer: str, step: int, seen: str) -> dict[str, int]:
    """The last step from each writer that a version includes, its own too."""
    steps = decoded(seen)
    steps = steps if isinstance(steps, dict) else {}
    return {name: at for name, at in steps.items() if type(at) is int} | {writer: step}


# To look for cycles would slow the save of a long history, which comes at each move.
encoded = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def decoded(text: str | bytes) -> Any:
    """The value of some JSON; None if it is damaged."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
