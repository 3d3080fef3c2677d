"""The SQLite file, and carrying on in memory when it cannot be used."""

import errno
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lamplighter.frontends.desktop.player import database_file, merging, schema

_LOCK_WAIT_SECONDS = 2.0
_FAILURES = (OSError, sqlite3.Error, database_file.DamagedError, schema.NewerError)

Change = Callable[[sqlite3.Connection], object]


class Database:
    """A connection that never raises for the state of the disk, but leaves a notice to show.

    While the file cannot be written, a copy in memory stands in for it. Each write tries the file
    again, and once that works, the copy is merged into it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.can_save = True
        self.recoveries = 0
        """How often it has gone back to the file, which may then hold more than it did."""
        self._is_newer = False
        self._damage_notice = self._saving_notice = ""
        self._unsaved: dict[Hashable, Change] = {}
        self._file_id = 0, 0
        try:
            self._connection = self._open(_LOCK_WAIT_SECONDS)
        except _FAILURES as error:
            self._carry_on_in_memory(error, None)

    def take_notice(self) -> str:
        notice = f"{self._damage_notice} {self._saving_notice}".strip()
        self._damage_notice = self._saving_notice = ""
        return notice

    def read(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        if self.can_save:
            try:
                self._check_file()
                return self._connection.execute(query, values).fetchall()
            except _FAILURES as error:
                self._carry_on_in_memory(error, self._connection)
                self.catch_up()
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error:  # the copy of a file that has just been damaged
            return []

    def write(self, subject: Hashable, change: Change) -> None:
        """Make a change, all or none. It supersedes any on the same `subject` that is unsaved.

        It must do no harm if made twice: a write that reports a failure may have reached the file.
        """
        if self.can_save:
            try:
                self._check_file()
                _commit(self._connection, change)
                return
            except _FAILURES as error:
                self._carry_on_in_memory(error, self._connection)
        self._unsaved.pop(subject, None)
        self._unsaved[subject] = change
        with suppress(sqlite3.Error):
            _commit(self._connection, change)
        self.catch_up()

    def catch_up(self, wait: float = 0) -> None:
        """Go back to the file if it can now be written, waiting `wait` seconds for a lock."""
        if self.can_save or self._is_newer:
            return
        file = None
        try:
            file = self._open(wait)
            _commit(file, self._write_missed)
            # It may be another file than before: a new one, or one that was away at the start.
            _commit(
                file, lambda file: merging.merge(file, merging.rows_of(self._connection.execute))
            )
            file.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_SECONDS * 1000:.0f}")
        except _FAILURES as error:
            if file:
                file.close()
            if isinstance(error, schema.NewerError):
                self._stop_saving(error)
            return
        self._connection.close()
        self._connection, self.can_save = file, True
        self._unsaved.clear()
        self.recoveries += 1
        # If the player was never told of the failure, say nothing about it now.
        is_known = not self._saving_notice
        self._saving_notice = "Saving works again, and your progress is saved." if is_known else ""

    def close(self) -> None:
        self.read("SELECT 1")  # which notices a file that has been replaced
        self.catch_up(_LOCK_WAIT_SECONDS)
        self._connection.close()

    def _check_file(self) -> None:
        """Raise if the file was deleted or replaced, as SQLite would go on with the old one."""
        with suppress(FileNotFoundError):
            if _identity(self.path) == self._file_id:
                return
        raise FileNotFoundError(errno.ENOENT, "it is no longer there")

    def _write_missed(self, file: sqlite3.Connection) -> None:
        # This is a write, so it tests the file even if nothing was missed.
        file.execute(f"PRAGMA user_version = {schema.SCHEMA_VERSION}")
        for change in self._unsaved.values():
            change(file)

    def _carry_on_in_memory(self, error: Exception, file: sqlite3.Connection | None) -> None:
        self._stop_saving(error)
        if self._is_newer:
            self._connection = database_file.new_in_memory()
        else:
            self._connection = database_file.copy_in_memory(self.path, file)

    def _stop_saving(self, error: Exception) -> None:
        self.can_save = False
        self._is_newer = isinstance(error, schema.NewerError)
        cause = getattr(error, "strerror", None) or str(error) or "it is damaged"
        if isinstance(error, FileExistsError):  # as from a link to a drive that is unplugged
            cause = "its folder is out of reach"
        self._saving_notice = (
            f"Your progress in {self.path} was saved by a newer Lamplighter, and is left "
            "untouched. You can play, but this version cannot save."
            if self._is_newer
            else f"Lamplighter cannot save to {self.path} ({cause}). You can still play."
        )

    def _open(self, wait: float) -> sqlite3.Connection:
        try:
            file = database_file.open_file(self.path, wait)
        except database_file.DamagedError:
            aside = database_file.set_aside(self.path)
            self._damage_notice = (
                f"Your saved progress was damaged. It has been set aside as {aside}."
            )
            file = database_file.open_file(self.path, wait)
        with suppress(OSError):  # `_check_file` will meet it again
            self._file_id = _identity(self.path)
        return file


def _identity(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_dev, facts.st_ino


def _commit(connection: sqlite3.Connection, change: Change) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        change(connection)
