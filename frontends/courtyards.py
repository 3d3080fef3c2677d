"""How a board's courtyards are told apart, on the screen and on paper."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from string import ascii_uppercase

from lamplighter.engine.puzzle import Cell, Puzzle

SHADES = 8


class Courtyards:
    """The shades, letters and totals to show. A puzzle without regions has none."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._region_of = {
            (row, column): region
            for row, line in enumerate(puzzle.regions or ())
            for column, region in enumerate(line)
            if region is not None
        }
        self._cells_of: dict[int, list[Cell]] = defaultdict(list)
        for cell, region in self._region_of.items():
            self._cells_of[region].append(cell)
        self._shade_of: dict[int | None, int] = {}
        for region, cells in sorted(self._cells_of.items()):
            near = (self._region_of.get(other) for cell in cells for other in _around(cell))
            taken = {self._shade_of.get(other) for other in near}
            # Starting from its number uses all shades, and keeps them steady in the editor.
            shades = [(region + step) % SHADES for step in range(SHADES)]
            self._shade_of[region] = next(s for s in chain(shades, count(SHADES)) if s not in taken)

    def colour(self, cell: Cell) -> int | None:
        """A number that no neighbour has, or None outside all courtyards. Seldom SHADES or more."""
        return self._shade_of.get(self._region_of.get(cell))

    def shade(self, cell: Cell) -> int | None:
        """The colour, for a palette that has only SHADES entries."""
        colour = self.colour(cell)
        return None if colour is None else colour % SHADES

    def is_outside(self, cell: Cell) -> bool:
        """Whether the board has courtyards, and this cell is in none."""
        return bool(self._region_of) and cell not in self._region_of

    def letters(self) -> Iterator[tuple[Cell, str]]:
        """A letter for every cell of each courtyard that comes in separate pieces."""
        split = [cells for cells in self._cells_of.values() if not _is_connected(cells)]
        for cells, letter in zip(split, map(_letter, count()), strict=False):
            yield from ((cell, letter) for cell in cells)

    def counted(self) -> list[tuple[int, Cell]]:
        """Each courtyard that does not want exactly one lantern, and a cell to say so in."""
        return [
            (region, cells[0])
            for region, cells in self._cells_of.items()
            if self._puzzle.region_total(region) != 1
        ]


def _around(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def _is_connected(cells: list[Cell]) -> bool:
    unreached, frontier = set(cells[1:]), cells[:1]
    while frontier:
        reached = unreached.intersection(_around(frontier.pop()))
        unreached -= reached
        frontier += reached
    return not unreached


def _letter(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rest, last = divmod(index, len(ascii_uppercase))
    return (_letter(rest - 1) if rest else "") + ascii_uppercase[last]
