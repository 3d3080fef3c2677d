"""Splits the undecided cells into independent parts, whose numbers of solutions multiply."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lamplighter.engine.puzzle import Puzzle

_UNDECIDED, _BULB = b".*"


class OpenGroup(NamedTuple):
    """The cells of a beam or a count that still matter, as indices of the board."""

    cells: list[int]
    need: int
    """The bulbs that it still needs. A beam that needs none may still take one."""


class Part(NamedTuple):
    """Beams and counts that share no cell with any others."""

    beams: list[OpenGroup]
    counts: list[OpenGroup]
    candidates: frozenset[int]
    """Its cells that may hold a bulb. The others are crossed out, but must still be lit."""


def parts_of(puzzle: Puzzle, marks: bytes) -> list[Part]:
    """The parts, the smallest first. Every forced mark must be among the marks."""
    beams = _dark_beams(puzzle, marks)
    counts = [
        OpenGroup(candidates, target - sum(marks[cell] == _BULB for cell in cells))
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
        for numbers in overlapping([group.cells for group in groups])
    ]
    return sorted(parts, key=lambda part: len(part.candidates))


def holders_of(groups: Iterable[Iterable[int]]) -> dict[int, list[int]]:
    """For each cell, the numbers of the groups that hold it."""
    holders: dict[int, list[int]] = {}
    for number, cells in enumerate(groups):
        for cell in cells:
            holders.setdefault(cell, []).append(number)
    return holders


def _dark_beams(puzzle: Puzzle, marks: bytes) -> list[OpenGroup]:
    """The beams with a candidate. A crossed cell is left out once a beam is sure to light it."""
    beams = [
        beam for beam in puzzle.beams if _BULB not in marks[beam.start : beam.stop : beam.step]
    ]
    dark = {cell: pair for cell, pair in holders_of(beams).items() if len(pair) == 2}
    candidates = [sum(marks[cell] == _UNDECIDED for cell in beam) for beam in beams]
    due = {
        one
        for cell, pair in dark.items()
        for one, other in (pair, pair[::-1])
        if candidates[other] == (marks[cell] == _UNDECIDED)
    }
    kept = {c for c, pair in dark.items() if marks[c] == _UNDECIDED or due.isdisjoint(pair)}
    return [
        OpenGroup([cell for cell in beam if cell in kept], int(number in due))
        for number, beam in enumerate(beams)
        if candidates[number]
    ]


def overlapping(groups: Sequence[Iterable[int]]) -> Iterator[list[int]]:
    """The numbers of the groups, in sets that shared cells join."""
    groups_of = holders_of(groups)
    seen: set[int] = set()
    for first in range(len(groups)):
        if first not in seen:
            seen.add(first)
            joined = [first]
            for number in joined:
                new = {n for cell in groups[number] for n in groups_of[cell]} - seen
                seen |= new
                joined += new
            yield sorted(joined)
