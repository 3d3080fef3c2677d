"""Where the borders of a board's courtyards run.

A bulk run draws thousands of boards a second, so a set of points is one integer with a byte for
each. The points are the cells' top left corners in reading order, and so have one more row and
column than the board.
"""

import re
from collections.abc import Iterator
from operator import ne

from .rules import Rules

Point = tuple[int, int]
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8

_BEYOND = -1
_IS_WALL = bytes(code in b"#01234" for code in range(256))
_IS_OPEN = bytes(code in b"." for code in range(256))
_NEXT = 8  # bits from one point to the next


class Borders:
    """The edges of a board, and those between cells that are not in the same courtyard."""

    def __init__(self, puzzle: Rules) -> None:
        self._puzzle = puzzle
        self._pitch = pitch = puzzle.columns + 1
        self._below = pitch * _NEXT
        regions: list[int | None] = []
        for row in puzzle.regions or [(None,) * puzzle.columns] * puzzle.rows:
            regions += row
            regions.append(_BEYOND)
        beyond: list[int | None] = [_BEYOND] * pitch
        regions += beyond
        self._regions, self._walls = regions, self._cells(_IS_WALL)
        self._sides = _differing(regions, [_BEYOND, *regions])
        self._tops = _differing(regions, beyond + regions)

    def lines(self) -> Iterator[tuple[Point, Point]]:
        """The two ends of each straight stretch, measured in cells."""
        pitch, sides, tops = self._pitch, self._bytes(self._sides), self._bytes(self._tops)
        for y in range(self._puzzle.rows + 1):
            for stretch in re.finditer(b"\1+", tops[y * pitch : (y + 1) * pitch]):
                yield (stretch.start(), y), (stretch.end(), y)
        for x in range(pitch):
            for stretch in re.finditer(b"\1+", sides[x::pitch]):
                yield (x, stretch.start()), (x, stretch.end())

    def arms(self) -> bytes:
        """For each point, the sum of the directions in which a border or a wall's edge leaves."""
        walls, below = self._walls, self._below
        sides, tops = self._sides | walls | walls << _NEXT, self._tops | walls | walls << below
        return self._bytes(
            (sides << below) * UP + sides * DOWN + (tops << _NEXT) * LEFT + tops * RIGHT
        )

    def of_each_cell(self) -> bytearray:
        """For each cell, a bit for each of SIDES, then CORNERS, that has a border in the open."""
        floor, below = self._cells(_IS_OPEN), self._below
        sides, tops = self._sides & floor & floor << _NEXT, self._tops & floor & floor << below
        return self._around_each_cell(sides, tops)

    def outline_of_each_cell(self) -> bytearray:
        """The same bits for a courtyard's whole outline, along walls and the board's edge too."""
        return self._around_each_cell(self._sides, self._tops)

    def _around_each_cell(self, left: int, top: int) -> bytearray:
        below = self._below
        right, bottom = left >> _NEXT, top >> below
        corners = (
            right << below & top >> _NEXT,
            right >> below & bottom >> _NEXT,
            left >> below & bottom << _NEXT,
            left << below & top << _NEXT,
        )
        bits = sum(part << bit for bit, part in enumerate((top, right, bottom, left, *corners)))
        cells = bytearray(self._bytes(bits)[: -self._pitch])
        del cells[self._pitch - 1 :: self._pitch]
        return cells

    def has_cells_outside(self) -> bool:
        """Whether any open cell is in no courtyard."""
        return self._regions.count(None) > self._walls.bit_count()

    def unfilled_regions(self) -> set[int]:
        """The courtyards that a brief flood from one cell does not fill: split, or very winding."""
        regions, below = self._regions, self._below
        starts = dict(zip(regions, range(len(regions)), strict=True))
        starts.pop(None, None)
        del starts[_BEYOND]
        seeds = bytearray(len(regions))
        for start in starts.values():
            seeds[start] = 1
        cells = len(regions) - regions.count(None) - regions.count(_BEYOND)
        reached, across, down = int.from_bytes(seeds, "little"), ~self._sides, ~self._tops
        for _ in range(self._puzzle.rows + self._puzzle.columns):
            before = reached
            reached |= (reached & across) >> _NEXT | reached << _NEXT & across
            reached |= (reached & down) >> below | reached << below & down
            if reached.bit_count() == cells:
                return set()
            if reached == before:
                break
        flooded = zip(regions, self._bytes(reached), strict=True)
        return {n for n, is_reached in flooded if not (is_reached or n is None or n == _BEYOND)}

    def _cells(self, table: bytes) -> int:
        return int.from_bytes("\n".join(self._puzzle.grid).encode().translate(table), "little")

    def _bytes(self, points: int) -> bytes:
        return points.to_bytes(len(self._regions), "little")


def _differing(regions: list[int | None], neighbours: list[int | None]) -> int:
    return int.from_bytes(bytes(map(ne, regions, neighbours)), "little")
