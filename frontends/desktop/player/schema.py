"""The tables of the store, and the step up from each older version of them."""

import sqlite3
from functools import cache

SCHEMA_VERSION = 3
_TABLES_OF_VERSION_1 = {
    "settings": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    "games": (
        "fingerprint TEXT PRIMARY KEY, seconds REAL NOT NULL, is_finished INTEGER NOT NULL, "
        "played_at REAL NOT NULL, origin TEXT NOT NULL, game TEXT NOT NULL"
    ),
    "results": (
        "fingerprint TEXT NOT NULL, variant TEXT NOT NULL, height INTEGER NOT NULL, "
        "width INTEGER NOT NULL, difficulty TEXT NOT NULL, seconds REAL NOT NULL, "
        "hints INTEGER NOT NULL, finished_at REAL NOT NULL"
    ),
    "drafts": "name TEXT PRIMARY KEY, saved_at REAL NOT NULL, draft TEXT NOT NULL",
}
_TABLES_OF_VERSION_2 = _TABLES_OF_VERSION_1 | {
    "dailies": "fingerprint TEXT PRIMARY KEY, name TEXT NOT NULL",
    "outcomes": "technique TEXT NOT NULL, outcome TEXT NOT NULL, happened_at REAL NOT NULL",
}
_TABLES = _TABLES_OF_VERSION_2 | {
    "versions": (
        "kind TEXT NOT NULL, key TEXT NOT NULL, writer TEXT NOT NULL, step INTEGER NOT NULL, "
        "saved_at REAL NOT NULL, stage TEXT NOT NULL, seconds REAL NOT NULL, "
        "origin TEXT NOT NULL, seen TEXT NOT NULL, text TEXT NOT NULL"
    ),
    "removed_results": "fingerprint TEXT NOT NULL, finished_at REAL NOT NULL",
    "collections": "key TEXT PRIMARY KEY, name TEXT NOT NULL, added_at REAL NOT NULL",
    "entries": (
        "collection TEXT NOT NULL, number INTEGER NOT NULL, fingerprint TEXT NOT NULL, "
        "added_at REAL NOT NULL, title TEXT NOT NULL, variant TEXT NOT NULL, "
        "height INTEGER NOT NULL, width INTEGER NOT NULL, grade TEXT NOT NULL, "
        "rating REAL NOT NULL, text TEXT NOT NULL"
    ),
}
_OLDER_TABLES = {0: {}, 1: _TABLES_OF_VERSION_1, 2: _TABLES_OF_VERSION_2}
_INDEXES = """
    CREATE UNIQUE INDEX IF NOT EXISTS version_of_writer ON versions (kind, key, writer);
    CREATE UNIQUE INDEX IF NOT EXISTS entry_in_order ON entries (collection, number, fingerprint);
    CREATE INDEX IF NOT EXISTS entry_of_puzzle ON entries (fingerprint);
"""
# Version 1 knows a daily puzzle only by the id in its saved game.
_FIND_DAILIES = """
    INSERT OR IGNORE INTO dailies SELECT * FROM (
        SELECT fingerprint, CASE WHEN json_valid(game) THEN json_extract(game, '$.id') END AS name
        FROM games
    ) WHERE name GLOB 'daily-*';
"""
_STAGE_OF_OLD_GAME = """
    CASE WHEN is_finished THEN 'finished'
    WHEN instr(game, '"moves":[]') AND NOT instr(game, '"marks":') THEN 'opened' ELSE 'begun' END
"""
LARGEST_NUMBER = 10**11
"""Of any count or time. Even as a date, it is one that Python can show."""


class NewerError(Exception):
    """A later version wrote the file."""


def refuse_newer(connection: sqlite3.Connection) -> int:
    """The file's version, which is 0 if it is new. Raises NewerError."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise NewerError
    return version


def bring_up_to_date(connection: sqlite3.Connection) -> None:
    """Give a new or an older database its tables, all or none. Raises NewerError."""
    version = refuse_newer(connection)
    if version in _OLDER_TABLES and _has_tables(connection, _OLDER_TABLES[version]):
        game = f"{_STAGE_OF_OLD_GAME}, CAST(seconds AS REAL), CAST(origin AS TEXT)"
        steps = (
            *(f"CREATE TABLE IF NOT EXISTS {n} ({columns});" for n, columns in _TABLES.items()),
            _INDEXES,
            _FIND_DAILIES,
            _copy_to_versions("game", "fingerprint", "played_at", game),
            _copy_to_versions("draft", "name", "saved_at", "'begun', 0, ''"),
            f"PRAGMA user_version = {SCHEMA_VERSION};",
        )
        connection.executescript(f"BEGIN IMMEDIATE; {' '.join(steps)} COMMIT;")


def _copy_to_versions(kind: str, key: str, time: str, details: str) -> str:
    """SQL that makes a version of each row of `games` or `drafts`, now and when one is written.

    A window of an older release may have the file open during the upgrade, and goes on writing to
    those tables. The triggers keep its moves, and let them replace nothing but its own last save.
    """
    table, writer = f"{kind}s", f"printf('old-%.6f', {time})"
    copy = (
        f"INSERT OR IGNORE INTO versions SELECT '{kind}', {key}, {writer}, 1, "
        f"CAST({time} AS REAL), {details}, '{{}}', CAST({kind} AS TEXT) FROM {table}"
    )
    return f"""
        {copy};
        CREATE TRIGGER IF NOT EXISTS before_old_{kind} BEFORE INSERT ON {table} BEGIN
            DELETE FROM versions WHERE kind = '{kind}' AND key = NEW.{key}
            AND writer = (SELECT {writer} FROM {table} WHERE {key} = NEW.{key});
        END;
        CREATE TRIGGER IF NOT EXISTS after_old_{kind} AFTER INSERT ON {table} BEGIN
            {copy} WHERE {key} = NEW.{key};
        END;
    """


def has_our_tables(connection: sqlite3.Connection) -> bool:
    return _has_tables(connection, _TABLES)


def _has_tables(connection: sqlite3.Connection, tables: dict[str, str]) -> bool:
    return all(
        [row[1] for row in connection.execute(f"PRAGMA table_info({name})")] == [*columns_of(name)]
        for name in tables
    )


def columns_of(table: str) -> dict[str, str]:
    """The type of each column, by its name: "text", "integer" or "real"."""
    columns = (column.split() for column in _TABLES[table].split(","))
    return {name: kind.lower() for name, kind, *_ in columns}


@cache
def select(table: str, *names: str) -> str:
    """A query for some columns, or all, that ends in a WHERE clause and so can go on with AND.

    SQLite lets any value into any column, so it leaves out rows with a value of the wrong type,
    and keeps numbers within bounds.
    """
    columns = columns_of(table)
    values = (
        name
        if columns[name] == "text"
        else f"CAST(min(max({name}, -1), {LARGEST_NUMBER}) AS {columns[name]})"
        for name in names or columns
    )
    checks = (f"typeof({name}) = '{columns[name]}'" for name in names or columns)
    return f"SELECT {', '.join(values)} FROM {table} WHERE {' AND '.join(checks)}"


@cache
def insert(table: str, on_conflict: str = "IGNORE") -> str:
    places = ", ".join("?" for _ in columns_of(table))
    return f"INSERT OR {on_conflict} INTO {table} VALUES ({places})"


def storable(text: str) -> str:
    """The text without halves of characters, which JSON and file names allow and SQLite refuses."""
    return text.encode(errors="replace").decode()
