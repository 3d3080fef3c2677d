"""Parquet files with a record in each row, read a few rows at a time."""

import base64
import json
from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from lamplighter.puzzles.base import Entry, ReadError
from lamplighter.puzzles.reading.data_sets import REPLY_NAME

AS_JSON = {b"encoding": b"json"}
"""The metadata of a column whose values have no one type, and are kept as JSON text."""
_ROWS_AT_ONCE = 256
_BUFFER = 1 << 20  # bytes; without one, each column of a row group is read whole


def read_parquet(file: IO[bytes]) -> Iterator[Entry]:
    """A JSON record for each row. A null is an absent key, but for a reply such as `answer`."""
    number = 0
    try:
        table = pq.ParquetFile(
            file, buffer_size=_BUFFER, pre_buffer=False, page_checksum_verification=True
        )
        fields = [field for field in table.schema_arrow if not field.name.startswith("__index_")]
        encoded = {field.name for field in fields if field.metadata == AS_JSON}
        replies = {field.name for field in fields if REPLY_NAME.fullmatch(field.name)}
        for batch in table.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            for row in batch.select([field.name for field in fields]).to_pylist():
                record = {
                    key: json.loads(value) if key in encoded and value else value
                    for key, value in row.items()
                    if value is not None or key in replies
                }
                yield 0, "jsonl", _encode(record), f"row {(number := number + 1)}"
    except (pa.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        where = f" after row {number}" if number else ""
        yield ReadError(f"this Parquet file cannot be read{where}: {error}".splitlines()[0])


def _as_text(value: Any) -> str:
    """What JSON has no type for: bytes in Base64, and dates and decimals as they print."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


_encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
