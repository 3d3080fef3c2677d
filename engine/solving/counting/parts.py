"""What forced marks leave undecided, cut into parts whose solutions combine freely."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine.puzzle import Puzzle

_UNDECIDED, _BULB = b".*"
_RUN = re.compile(rb"[.*x]+")


class Group(NamedTuple):
    """The cells of a beam or a count that still matter, as indices of the board."""

    cells: list[int]
    need: int
    """The bulbs that it must yet be given. A beam that needs none may still take one."""


class Part(NamedTuple):
    """Beams and counts that share no cell with any others."""

    beams: list[Group]
    counts: list[Group]
    candidates: frozenset[int]
    """Its cells that may hold a bulb. The others are crossed out, but must yet be lit."""


def parts_of(puzzle: Puzzle, marks: bytes) -> list[Part]:
    """The parts, the smallest first. Every forced mark must be among the marks."""
    beams = _dark_beams(puzzle, marks)
    counts = [
        Group(candidates, target - sum(marks[cell] == _BULB for cell in cells))
        for _, _, target, cells in puzzle.compiled.counts()
        if (candidates := [cell for cell in cells if marks[cell] == _UNDECIDED])
    ]
    groups = beams + counts
    parts = [
        Part(
            [groups[number] for number in numbers if number < len(beams)],
            [groups[number] for number in numbers if number >= len(beams)],
            frozenset(c for n in numbers for c in groups[n].cells if marks[c] == _UNDECIDED),
        )
        for numbers in _connected(groups)
    ]
    return sorted(parts, key=lambda part: len(part.candidates))


def _dark_beams(puzzle: Puzzle, marks: bytes) -> list[Group]:
    """The beams with a candidate. A crossed cell is left out once a beam is sure to light it."""
    columns, cells = puzzle.columns, range(len(marks))
    lines = [slice(start, start + columns) for start in cells[::columns]]
    lines += [slice(start, None, columns) for start in range(columns)]
    beams = [
        cells[line][run.start() : run.end()]
        for line in lines
        for run in _RUN.finditer(marks[line])
        if _BULB not in run[0]
    ]
    beams_of: dict[int, list[int]] = {}
    for number, beam in enumerate(beams):
        for cell in beam:
            beams_of.setdefault(cell, []).append(number)
    dark = {cell: pair for cell, pair in beams_of.items() if len(pair) == 2}
    candidates = [sum(marks[cell] == _UNDECIDED for cell in beam) for beam in beams]
    due = {
        one
        for cell, pair in dark.items()
        for one, other in (pair, pair[::-1])
        if candidates[other] == (marks[cell] == _UNDECIDED)
    }
    kept = {c for c, pair in dark.items() if marks[c] == _UNDECIDED or due.isdisjoint(pair)}
    return [
        Group([cell for cell in beam if cell in kept], int(number in due))
        for number, beam in enumerate(beams)
        if candidates[number]
    ]


def _connected(groups: list[Group]) -> Iterator[list[int]]:
    """The numbers of the groups, in sets that shared cells join."""
    groups_of: dict[int, list[int]] = {}
    for number, group in enumerate(groups):
        for cell in group.cells:
            groups_of.setdefault(cell, []).append(number)
    seen: set[int] = set()
    for first in range(len(groups)):
        if first not in seen:
            seen.add(first)
            joined = [first]
            for number in joined:
                new = {n for cell in groups[number].cells for n in groups_of[cell]} - seen
                seen |= new
                joined += new
            yield sorted(joined)
