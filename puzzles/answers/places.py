"""The lists of places in a text, such as (1, 2), r1c2 or "row 1, column 2"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import Cell, Puzzle

_NUMBER = r"""["']? ?[:=]? ?(\d{1,4})\b"""
_ROW, _COLUMN = r"""["']?\b(?:row|r|y)""", r"""["']?\b(?:column|col|c|x)"""
_PLACE = re.compile(
    r"(?im)[(\[] ?(\d{1,4}) ?, ?(\d{1,4}) ?[)\]]"
    r"|(?:^|(?<=; )|(?<=^\| ))(\d{1,4})(?:, ?| | \| )(\d{1,4})(?=(?: \|)?$|;)"
    rf"|\br(\d{{1,4}})c(\d{{1,4}})\b|{_ROW}{_NUMBER},?\s*+{_COLUMN}{_NUMBER}"
    rf"|{_COLUMN}{_NUMBER},?\s*+{_ROW}{_NUMBER}"
)
_BETWEEN = re.compile(
    r"(?i)(?:[^\w.]|\.(?=\n)|\b(?:and|at|a|place|light|bulb|lantern)\b|\d+[.):]|row \d+:)*+"
)
_BASE = re.compile(
    r"(?i)\b(0|1|zero|one)[- ](?:index|based)"
    r"|\b(?:count\w*|number\w*|index\w*|start\w*) (?:from|at) (0|1|zero|one)\b"
    r"|top.left (?:\w+ )?(?:is|as|at|=) \(([01]), ?\3\)"
)
_ORDER = re.compile(r"(?i)\((?:(x, ?y|col\w{0,3}, ?row)|y, ?x|row, ?col\w{0,3})\)")


class Listed(NamedTuple):
    start: int
    end: int
    cells: list[Cell]
    """From 0. They need not be on the board."""


def lists_in(text: str, context: str, puzzle: Puzzle) -> Iterator[Listed]:
    """Each run of places. `context` may say how rows and columns are counted and ordered."""
    stated = ["".join(groups).lower() in ("1", "one") for groups in _BASE.findall(context)]
    is_swapped = any(_ORDER.findall(context)[-1:])
    for run in _runs_in(text):
        cells = [_cell_of(place, is_swapped) for place in run]
        base = stated[-1] if stated else _base_of(cells, puzzle, is_pair=run[0].lastindex in (2, 4))
        yield Listed(run[0].start(), run[-1].end(), [(r - base, c - base) for r, c in cells])


def _runs_in(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for place in _PLACE.finditer(text):
        if run and not _BETWEEN.fullmatch(text, run[-1].end(), place.start()):
            yield run
            run = []
        run.append(place)
    if run:
        yield run


def _cell_of(place: re.Match[str], is_swapped: bool) -> Cell:
    first, second = (int(number) for number in place.groups() if number)
    is_column_first = place.lastindex == 10 or (is_swapped and place.lastindex in (2, 4))
    return (second, first) if is_column_first else (first, second)


def _base_of(cells: list[Cell], puzzle: Puzzle, is_pair: bool) -> int:
    """0 if there is a 0, or if bare pairs are all open cells only when they count from 0."""
    if any(0 in cell for cell in cells):
        return 0
    fit = [all(puzzle.is_open(r - base, c - base) for r, c in cells) for base in (0, 1)]
    return 0 if is_pair and fit == [True, False] else 1
