"""Reading text in tests."""

import io

import pytest

from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.reading.containers import read_stream
from lamplighter.puzzles.reading.text import read_text


def outcomes(items):
    """For each item, its record or its error's message."""
    found = []
    for item in items:
        try:
            found.append(item.load().to_dict())
        except ReadError as error:
            found.append(str(error))
    return found


def read_all(text, **options):
    return outcomes(read_text(text, "in.txt", ReadOptions(**options)))


def grids_in(text, **options):
    """For each item, its grid or its error's message."""
    found = read_all(text, **options)
    return [outcome if isinstance(outcome, str) else outcome["grid"] for outcome in found]


def load_one(text, **options):
    (item,) = read_text(text, "in.txt", ReadOptions(**options))
    return item.load()


def read_one(text, **options):
    return load_one(text, **options).to_dict()


def error_of(text, **options):
    with pytest.raises(ReadError) as caught:
        load_one(text, **options)
    return caught.value


def refusal(text, **options):
    return str(error_of(text, **options))


def items_in(data, **options):
    """The items of a file with these bytes."""
    return list(read_stream(io.BufferedReader(io.BytesIO(data)), "in", ReadOptions(**options)))


def read_bytes(data, **options):
    return outcomes(items_in(data, **options))
