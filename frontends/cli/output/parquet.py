"""Turns a finished run's JSON Lines into Parquet.

A Parquet file needs its columns before its first row, and is worthless without its end. So a run
writes JSON Lines, which survive any failure, and these are read twice: for the types, then to copy.
"""

import errno
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from lamplighter.frontends.cli.output.fields import Fields, as_json
from lamplighter.frontends.cli.output.records import RECORD_KEYS
from lamplighter.frontends.files import PendingFile
from lamplighter.puzzles.reading.parquet import AS_JSON

_GROUP_BYTES = 1 << 22  # of JSON, for each row group
_MISFITS = (pa.ArrowException, OverflowError, UnicodeError, RecursionError)

_TEXT, _NUMBER = pa.string(), pa.int64()
_ROWS, _TOTALS = pa.list_(_TEXT), pa.list_(_NUMBER)
_CELL = {"row": _NUMBER, "column": _NUMBER}
_CELLS, _MARKS = pa.list_(pa.struct(_CELL)), pa.list_(pa.struct(_CELL | {"mark": _TEXT}))
# Our own keys keep their types in a file where they are always null or empty.
_USUAL_TYPES = {
    **dict.fromkeys((*RECORD_KEYS, "technique"), _TEXT),
    **dict.fromkeys(("grid", "marks", "solution"), _ROWS),
    **dict.fromkeys(("row_totals", "column_totals", "region_totals"), _TOTALS),
    **dict.fromkeys(("rating", "score"), pa.float64()),
    "regions": pa.list_(_TOTALS),
    "problems": pa.list_(pa.struct({"kind": _TEXT, "text": _TEXT, "cells": _CELLS})),
    "steps": pa.list_(
        pa.struct({"technique": _TEXT, "text": _TEXT, "marks": _MARKS, "cells": _CELLS})
    ),
}


def commit_as_parquet(lines: PendingFile) -> None:
    """Put Parquet in the file's place, and discard the lines. After an OSError they remain."""
    table = PendingFile(lines.path)
    try:
        with open(lines.stream.fileno(), "rb", closefd=False) as source:
            _copy(source, _schema_of(source), _WholeWrites(table))
        table.commit()
    except (*_MISFITS, ValueError) as error:
        raise OSError(errno.EINVAL, f"Parquet cannot hold these results: {error}") from None
    finally:
        table.discard()
    lines.discard()


class _WholeWrites:
    """A file for PyArrow, which takes no notice of a write that is cut short."""

    closed = False

    def __init__(self, file: PendingFile) -> None:
        self.write = file.write


def _groups(source: BinaryIO) -> Iterator[list[Fields]]:
    source.seek(0)
    while lines := source.readlines(_GROUP_BYTES):
        yield [json.loads(line) for line in lines]


def _schema_of(source: BinaryIO) -> pa.Schema:
    """Every key of any row, after all the keys of a record if there are puzzles."""
    types: dict[str, pa.DataType | None] = {}
    for rows in _groups(source):
        for key in dict.fromkeys(key for row in rows for key in row):
            found = _type_of([row.get(key) for row in rows])
            types[key] = _common_type(types.get(key, pa.null()), found)
    if "grid" in types or not types:
        types = dict.fromkeys(RECORD_KEYS, pa.null()) | types
    return pa.schema(
        pa.field(key, _TEXT, metadata=AS_JSON)
        if found is None
        else pa.field(key, _common_type(_USUAL_TYPES.get(key), found) or found)
        for key, found in types.items()
    )


def _type_of(values: list[Any]) -> pa.DataType | None:
    """The type that gives these values back as they are, if there is one."""
    with suppress(*_MISFITS):
        array = pa.array(values)
        has_objects = "struct<" in str(array.type)
        if "struct<>" not in str(array.type) and (not has_objects or array.to_pylist() == values):
            return array.type
    return None


def _common_type(one: pa.DataType | None, other: pa.DataType | None) -> pa.DataType | None:
    """The type that holds both, if there is one. PyArrow's own would add keys to objects."""
    if one is None or other is None:
        return None
    if pa.null() in (one, other) or one == other:
        return other if one == pa.null() else one
    if pa.types.is_list(one) and pa.types.is_list(other):
        inner = _common_type(one.value_type, other.value_type)
        return None if inner is None else pa.list_(inner)
    if pa.types.is_struct(one) and pa.types.is_struct(other) and {*one.names} == {*other.names}:
        fields = {name: _common_type(one[name].type, other[name].type) for name in one.names}
        return None if any(each is None for each in fields.values()) else pa.struct(fields)
    return pa.float64() if {one, other} == {_NUMBER, pa.float64()} else None


def _copy(source: BinaryIO, schema: pa.Schema, target: _WholeWrites) -> None:
    encoded = [field.name for field in schema if field.metadata]
    with pq.ParquetWriter(target, schema, write_page_checksum=True) as writer:
        for rows in _groups(source):
            for row in rows:
                row.update({key: as_json(row[key]) for key in encoded if row.get(key) is not None})
            writer.write_table(pa.Table.from_pylist(rows, schema))
