"""What no move changes about a cell: its courtyard's colour, borders and label."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple, Self

from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.frontends.courtyards import SHADES, Courtyards

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
_CLOSED = -1
_Regions = Sequence[Sequence[int | None]]


class Ground(NamedTuple):
    shade: int | None = None
    borders: int = 0
    label: str = ""


class Grounds:
    """Given the `former` ones of a board being edited, it looks only at the courtyards that differ.

    That is quicker, and no courtyard changes colour unless it has come to touch its like.
    """

    def __init__(self, puzzle: Puzzle, former: Self | None = None) -> None:
        self._puzzle = puzzle
        self._regions: _Regions = puzzle.regions or ()
        self._rows: dict[int, list[Ground]] = {}
        self._shades: dict[int | None, int | None] = {}
        self._labels: dict[Cell, str] = {}
        if not self._regions:
            return
        if former and former._regions and _shape(former._puzzle) == _shape(puzzle):
            self._follow(former)
        else:
            courtyards = Courtyards(puzzle)
            self._shades = {
                region: courtyards.colour((row, column))
                for row, line in enumerate(self._regions)
                for region, column in dict(zip(line, count(), strict=False)).items()
            }
            self._label(courtyards)

    def row(self, row: int) -> list[Ground]:
        if not self._regions:
            return [Ground()] * self._puzzle.columns
        if row not in self._rows:
            self._rows[row] = list(self._grounds_in(row))
        return self._rows[row]

    def _follow(self, former: Self) -> None:
        touched: set[int | None] = set()
        edited: set[int] = set()
        for row, lines in enumerate(zip(former._regions, self._regions, strict=True)):
            if lines[0] != lines[1]:
                edited.add(row)
                touched.update(*(pair for pair in zip(*lines, strict=True) if pair[0] != pair[1]))
        self._shades = dict(former._shades)
        self._recolour(touched - {None})
        labelled = {self._regions[row][column] for row, column in former._labels}
        counted = {n for n, total in enumerate(self._puzzle.region_totals or ()) if total != 1}
        if labelled := (touched | labelled | counted) - {None}:
            self._label(Courtyards(self._keeping(labelled)))
        if self._labels == former._labels and self._shades.items() >= former._shades.items():
            grids = zip(former._puzzle.grid, self._puzzle.grid, strict=True)
            edited.update(row for row, (old, new) in enumerate(grids) if old != new)
            beside = {row + down for row in edited for down in (-1, 0, 1)}
            self._rows = {row: line for row, line in former._rows.items() if row not in beside}

    def _recolour(self, regions: set[int | None]) -> None:
        neighbours: dict[int, set[int | None]] = {}
        for row, line in enumerate(self._regions):
            for column, region in enumerate(() if regions.isdisjoint(line) else line):
                if region is not None and region in regions:
                    around = (self._region_at(row + down, column + right) for down, right in SIDES)
                    neighbours.setdefault(region, set()).update(around)
        for region, near in neighbours.items():
            taken = {self._shades.get(other) for other in near - {region}} | {None}
            usual = ((region + step) % SHADES for step in range(SHADES))
            shades = chain([self._shades.get(region)], usual, count(SHADES))
            self._shades[region] = next(shade for shade in shades if shade not in taken)

    def _keeping(self, regions: set[int | None]) -> Puzzle:
        """The board without its other courtyards."""
        puzzle, blank = self._puzzle, (None,) * self._puzzle.columns
        kept = [
            blank if regions.isdisjoint(line) else [n if n in regions else None for n in line]
            for line in self._regions
        ]
        return Puzzle(puzzle.grid, regions=kept, region_totals=puzzle.region_totals)

    def _label(self, courtyards: Courtyards) -> None:
        self._labels = dict(courtyards.letters())
        for region, cell in courtyards.counted():
            total = self._puzzle.region_total(region)
            number = "any" if total is None else short_number(total)
            self._labels[cell] = f"{self._labels.get(cell, '')} {number}".strip()

    def _region_at(self, row: int, column: int) -> int | None:
        return self._regions[row][column] if self._puzzle.is_open(row, column) else None

    def _grounds_in(self, row: int) -> Iterator[Ground]:
        above, here, below = (self._padded(row + down) for down in (-1, 0, 1))
        for column, own in enumerate(here[1:-1]):
            if own == _CLOSED:
                yield Ground()
                continue
            north, south = above[column + 1], below[column + 1]
            west, east = here[column], here[column + 2]
            alike = own, _CLOSED
            borders = (
                (north not in alike)
                | (east not in alike) << 1
                | (south not in alike) << 2
                | (west not in alike) << 3
                # A border passes through a corner only between open cells.
                | (above[column + 2] not in alike and north != _CLOSED != east) << 4
                | (below[column + 2] not in alike and south != _CLOSED != east) << 5
                | (below[column] not in alike and south != _CLOSED != west) << 6
                | (above[column] not in alike and north != _CLOSED != west) << 7
            )
            yield Ground(self._shades.get(own), borders, self._labels.get((row, column), ""))

    def _padded(self, row: int) -> list[int | None]:
        """The courtyards of a row, with _CLOSED for walls and for what lies off the board."""
        if not 0 <= row < self._puzzle.rows:
            return [_CLOSED] * (self._puzzle.columns + 2)
        cells = zip(self._puzzle.grid[row], self._regions[row], strict=True)
        return [_CLOSED, *(n if symbol == "." else _CLOSED for symbol, n in cells), _CLOSED]


def short_number(number: int) -> str:
    return str(number) if number < 1000 else "999+"


def _shape(puzzle: Puzzle) -> tuple[int, int]:
    return puzzle.rows, puzzle.columns
