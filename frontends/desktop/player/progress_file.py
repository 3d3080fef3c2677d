"""The file that carries a player's progress to another computer: JSON, packed with gzip."""

import gzip
import zlib
from pathlib import Path

from lamplighter.frontends.desktop.player import merging, schema
from lamplighter.frontends.desktop.player.versions import decoded, encoded
from lamplighter.frontends.files import replace_file

SUFFIX = ".lamplighter"
_FORMAT, _VERSION = "lamplighter progress", 1
_MOST_BYTES = 512 * 2**20  # unpacked; 10,000 puzzles, all played, take about 20 MB
_DAMAGED = "It is damaged, or it is not a file that Export made."


class ProgressFileError(Exception):
    """A file cannot be merged. The message is a sentence for the player."""


def write(path: Path, tables: merging.Tables) -> None:
    """Raises OSError, and then leaves any file of that name as it was."""
    text = encoded({"format": _FORMAT, "version": _VERSION, "tables": tables})
    replace_file(path, gzip.compress(text.encode(), compresslevel=6))


def read(path: Path) -> merging.Tables:
    """The tables of a file, once all of it has been checked. Raises ProgressFileError."""
    try:
        with gzip.open(path) as file:
            data = file.read(_MOST_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise ProgressFileError(_DAMAGED) from None
    except OSError as error:
        raise ProgressFileError(f"It cannot be read: {error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise ProgressFileError(f"It unpacks to more than {_MOST_BYTES >> 20} MB.")
    match decoded(data):
        case {"format": str(name), "version": int(version)} if (
            name == _FORMAT and version > _VERSION
        ):
            raise ProgressFileError("A newer Lamplighter made it. Update this one first.")
        case {"format": str(name), "tables": dict(tables)} if name == _FORMAT:
            return {table: _checked_rows(table, tables.get(table)) for table in merging.PROGRESS}
    raise ProgressFileError(_DAMAGED)


def _checked_rows(table: str, rows: object) -> list[merging.Row]:
    kinds = list(schema.columns_of(table).values())
    if isinstance(rows, list) and all(
        isinstance(row, list) and list(map(_kind_of, row)) == kinds for row in rows
    ):
        return list(map(tuple, rows))
    raise ProgressFileError(_DAMAGED)


def _kind_of(value: object) -> str | None:
    """The type of column that can hold a value, if any can."""
    if isinstance(value, str):
        return "text" if value == schema.storable(value) else None
    if (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and -1 <= value <= schema.LARGEST_NUMBER
    ):
        return "real" if isinstance(value, float) else "integer"
    return None
