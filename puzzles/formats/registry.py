"""Every format. To add one, write its module and give it a line here.

A module has `read(text, options) -> Loaded`, `write(game) -> Written`, or both. It is imported
when first needed.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from lamplighter.engine import Game
from lamplighter.puzzles.formats.base import Loaded, ReadOptions, Written


class Format(NamedTuple):
    family: str | None
    """Its name for `--from`; None if it cannot be read."""
    between: str | None = None
    """What goes between two written puzzles; None if it cannot be written."""


FORMATS = {
    "jsonl": Format("jsonl", between=""),
}


@cache
def reader(name: str) -> Callable[[str, ReadOptions], Loaded]:
    return cast("Callable[[str, ReadOptions], Loaded]", _function(name, "read"))


@cache
def writer(name: str) -> Callable[[Game], Written]:
    return cast("Callable[[Game], Written]", _function(name, "write"))


def _function(name: str, function: str) -> object:
    return getattr(import_module(f"{__package__}.{name}"), function)
