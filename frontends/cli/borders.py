"""Where the borders of a board in text run, and what is written on them.

A bulk run draws thousands of boards a second, so a set of places is one integer with a byte for
each. The places are the cells' top left corners in reading order, and so have one more row and
column than the board.
"""

from operator import ne

from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.frontends.courtyards import Courtyards

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8

_BEYOND = -1
_IS_WALL = bytes(code in b"#01234" for code in range(256))
_NEXT = 8  # bits from one place to the next


class Borders:
    """They go round each courtyard, each wall, and the cells that are in no courtyard."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        pitch = puzzle.columns + 1
        self._below = pitch * _NEXT
        regions: list[int | None] = []
        for row in puzzle.regions or ():
            regions += row
            regions.append(_BEYOND)
        beyond: list[int | None] = [_BEYOND] * pitch
        regions += beyond
        self._regions = regions
        cells = "\n".join(puzzle.grid).encode().translate(_IS_WALL)
        self._has_outside = regions.count(None) > cells.count(1)
        walls = int.from_bytes(cells, "little")
        self._sides = _differing(regions, [_BEYOND, *regions]) | walls | walls << _NEXT
        self._tops = _differing(regions, beyond + regions) | walls | walls << self._below

    def sides(self) -> bytes:
        """For each place, 1 if a border runs down from it."""
        return self._sides.to_bytes(len(self._regions), "little")

    def arms(self) -> bytes:
        """For each place, the sum of the directions in which borders leave it."""
        sides, tops = self._sides, self._tops
        arms = (sides << self._below) * UP + sides * DOWN + (tops << _NEXT) * LEFT + tops * RIGHT
        return arms.to_bytes(len(self._regions), "little")

    def tags(self) -> dict[Cell, str]:
        """What a border says of the cell below: a split courtyard's letter, any total but 1."""
        puzzle = self._puzzle
        has_totals = any(total != 1 for total in puzzle.region_totals or ())
        if not (has_totals or self._has_outside) and self._are_surely_whole():
            return {}
        courtyards = Courtyards(puzzle)
        tags = {
            (row, column): "?"
            for row, regions in enumerate(puzzle.regions or ())
            for column, region in enumerate(regions)
            if region is None and puzzle.is_open(row, column)
        }
        tags.update(courtyards.letters())
        for region, first in courtyards.counted():
            total = puzzle.region_total(region)
            tag = tags.get(first, "") + ("?" if total is None else str(total))
            tags[first] = tag if len(tag) <= 3 else f"{tag[:2]}+"
        return tags

    def _are_surely_whole(self) -> bool:
        """Whether a brief flood from one cell of each courtyard fills them all."""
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
            reached |= (reached & across) >> _NEXT | reached << _NEXT & across
            reached |= (reached & down) >> below | reached << below & down
            if reached.bit_count() == cells:
                return True
        return False


def _differing(regions: list[int | None], neighbours: list[int | None]) -> int:
    return int.from_bytes(bytes(map(ne, regions, neighbours)), "little")
