"""Opening the SQLite file, whatever its state and its file system."""

import errno
import os
import sqlite3
import time
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from lamplighter.frontends.desktop.player import schema

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_IMMUTABLE = "mode=ro&immutable=1"  # takes no lock, and so ignores the write-ahead log


class DamagedError(Exception):
    """The file is not a sound store."""


def open_file(path: Path, wait: float) -> sqlite3.Connection:
    """A connection that waits `wait` seconds for a lock. The file is made if there is none.

    Raises DamagedError, NewerError, OSError or sqlite3.Error.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # An ordinary connection may write even when it only reads, so look without one first.
    with suppress(sqlite3.Error), closing(_connect(path, _IMMUTABLE)) as reader:
        schema.refuse_newer(reader)
    # SQLite would leave a read-only log beside a read-only file, and never save again.
    as_user = os.access in os.supports_effective_ids
    if path.exists() and not os.access(path, os.W_OK, effective_ids=as_user):
        raise PermissionError(errno.EACCES, "it is read-only")
    try:
        return _open_with_or_without_log(path, wait)
    except DamagedError:
        path.read_bytes()  # SQLite reports a failed read as damage, and this tells the two apart
        return _open_with_or_without_log(path, wait)


def copy_in_memory(path: Path, connection: sqlite3.Connection | None) -> sqlite3.Connection:
    """A database in memory, with what can be read of the file. The connection is closed."""
    with closing(_readers(path, connection)) as readers:
        for reader in readers:
            memory = _connect(None)
            with suppress(sqlite3.Error, UnicodeDecodeError, schema.NewerError):
                reader.backup(memory, progress=_refuse_to_wait)
                schema.bring_up_to_date(memory)
                if schema.has_our_tables(memory):
                    return memory
            memory.close()
    return new_in_memory()


def new_in_memory() -> sqlite3.Connection:
    memory = _connect(None)
    schema.bring_up_to_date(memory)
    return memory


def set_aside(path: Path) -> Path:
    """Give the file and its log another name, which is returned."""
    stamp, number = time.strftime("%Y%m%d-%H%M%S"), 1
    while (aside := path.with_stem(f"{path.stem}-damaged-{stamp}-{number}")).exists():
        number += 1
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside


def _open_with_or_without_log(path: Path, wait: float) -> sqlite3.Connection:
    try:
        return _open(path, wait, uses_log=True)
    except sqlite3.OperationalError as error:
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise
        # The log needs a file mapped into shared memory, which a network folder may not allow.
        return _open(path, wait, uses_log=False)


def _open(path: Path, wait: float, *, uses_log: bool) -> sqlite3.Connection:
    connection = _connect(path, "mode=rwc", wait)
    try:
        if not uses_log:
            # Alone in the file, SQLite can read and fold in a log without shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        schema.refuse_newer(connection)
        if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise DamagedError
        # With the log, a move is safe from a crash without a wait for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")
        _set_journal(connection, "WAL" if uses_log else "TRUNCATE", wait)
        connection.execute("PRAGMA locking_mode = NORMAL")
        schema.bring_up_to_date(connection)
        if not schema.has_our_tables(connection):
            raise DamagedError
    except BaseException as error:
        connection.close()
        # SQLite's message quotes a damaged schema, and Python may then fail to decode it.
        if _code(error) in _DAMAGE or isinstance(error, UnicodeDecodeError):
            raise DamagedError from error
        raise
    return connection


def _set_journal(connection: sqlite3.Connection, mode: str, wait: float) -> None:
    deadline = time.monotonic() + wait
    while True:
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}").fetchall()
            return
        except sqlite3.OperationalError as error:
            # SQLite does not wait here, and two windows may be opening a new file at once.
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _readers(
    path: Path, connection: sqlite3.Connection | None
) -> Generator[sqlite3.Connection, None, None]:
    """Ways to read the file, the most complete first."""
    if connection:
        with closing(connection):  # before the next is tried, as it may be stuck with a lock
            yield connection
    # After a crash the last moves are in the log, and a full disk has no room for its index.
    has_log = any(os.path.lexists(f"{path}{ending}") for ending in ("-wal", "-journal"))
    ways = [("mode=ro", "NORMAL"), ("mode=rw", "EXCLUSIVE")] if has_log else []
    for options, locking in (*ways, (_IMMUTABLE, "NORMAL")):
        with suppress(sqlite3.Error), closing(_connect(path, options)) as reader:
            reader.execute(f"PRAGMA locking_mode = {locking}")
            yield reader


def _refuse_to_wait(status: int, *_: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # or `backup` tries for ever
        raise sqlite3.OperationalError("database is locked")


def _connect(path: Path | None, options: str = "", wait: float = 0) -> sqlite3.Connection:
    # An empty host, so that SQLite takes the server of a Windows share as part of the path.
    name = f"file://{quote(_from_root(path), '/:')}?{options}" if path else ":memory:"
    connection = sqlite3.connect(name, timeout=wait, uri=True)
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def _from_root(path: Path) -> bytes:
    name = os.fsencode(path.absolute().as_posix())
    return name if name.startswith(b"/") else b"/" + name


def _code(error: BaseException) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF
