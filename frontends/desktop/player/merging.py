"""Adding all that one store holds to another. It only adds, and a second time adds nothing."""

import heapq
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from lamplighter.frontends.desktop.player import schema, versions

Row = tuple[Any, ...]
Tables = Mapping[str, Sequence[Row]]

PROGRESS = ("versions", "results", "outcomes", "dailies", "collections", "entries")
"""The tables that go to another computer."""
_ALL = (*PROGRESS, "settings", "removed_results")
_LOGS = ("results", "outcomes")  # their order matters, and each row ends with its time


def rows_of(read: Callable[[str], Iterable[Row]], tables: Sequence[str] = _ALL) -> Tables:
    """Every row that can be read of a store, which may be damaged. `read` runs a query."""
    rows: dict[str, list[Row]] = {table: [] for table in tables}
    for table in tables:
        with suppress(sqlite3.Error):
            rows[table] += read(f"{schema.select(table)} ORDER BY rowid")
    return rows


def merge(connection: sqlite3.Connection, tables: Tables) -> None:
    for table, rows in tables.items():
        if table == "versions":
            for row in rows:
                versions.put(connection, versions.Version(*row))
        elif table in _LOGS:
            _interleave(connection, table, rows)
        else:
            known = set(connection.execute(schema.select(table)))
            connection.executemany(schema.insert(table), [row for row in rows if row not in known])


def _interleave(connection: sqlite3.Connection, table: str, rows: Sequence[Row]) -> None:
    """Merge two logs by time, keeping the order within each, whatever its clock said."""
    ours = connection.execute(f"{schema.select(table)} ORDER BY rowid").fetchall()
    known, removed = set(ours), set(connection.execute("SELECT * FROM removed_results"))
    new = [r for r in dict.fromkeys(rows) if r not in known and (r[0], r[-1]) not in removed]
    if new:
        connection.execute(f"DELETE FROM {table}")
        connection.executemany(schema.insert(table), heapq.merge(ours, new, key=lambda r: r[-1]))
