"""The sheet that a board is drawn on, and the numbers that Penpa+ gives its points."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from lamplighter.engine import Cell, words
from lamplighter.puzzles.cells import board_size
from lamplighter.puzzles.formats.penpa.packing import damaged

Spot = tuple[int, int]
"""Half cells down and across from the board's top left corner. A cell's centre is odd in both."""

_RIM = 2  # cells on each side that are numbered but not counted in the size
# Points come in blocks: the centre of every cell, then its lower right vertex, lower side and
# right side. Then come two blocks with four places for small text in every cell.
_OFFSETS = ((0, 0), (1, 1), (1, 0), (0, 1))
_SMALL_TEXT_BLOCKS = 2


class Sheet(NamedTuple):
    """Its size takes in the board's margins, and its cells count from the first of those."""

    rows: int
    columns: int

    @property
    def block(self) -> int:
        return (self.rows + 2 * _RIM) * (self.columns + 2 * _RIM)

    def cell(self, row: int, column: int) -> int:
        return (row + _RIM) * (self.columns + 2 * _RIM) + column + _RIM

    def vertex(self, row: int, column: int) -> int:
        """The top left vertex of a cell."""
        return self.block + self.cell(row - 1, column - 1)

    def corner(self, row: int, column: int, corner: int) -> int:
        """A place for small text. A cell's corners count from 0 in reading order."""
        return 4 * (self.block + self.cell(row, column)) + corner

    def middle(self) -> int:
        block = _OFFSETS.index((1 - self.rows % 2, 1 - self.columns % 2))
        return block * self.block + self.cell((self.rows - 1) // 2, (self.columns - 1) // 2)

    def spot(self, point: int) -> Spot:
        """Where a point is on the sheet. Small text is at the centre of its cell."""
        block, cell = divmod(point, self.block)
        if not 0 <= block < 4 + 4 * _SMALL_TEXT_BLOCKS:
            raise damaged("drawing")
        if block >= 4:
            block, cell = 0, point // 4 % self.block
        row, column = divmod(cell, self.columns + 2 * _RIM)
        down, across = _OFFSETS[block]
        return 2 * (row - _RIM) + 1 + down, 2 * (column - _RIM) + 1 + across


class View:
    """The board as Penpa+ shows it: turned clockwise, then mirrored, and without its margins."""

    def __init__(
        self, sheet: Sheet, points: Sequence[int], quarter_turns: int, mirror: tuple[int, int]
    ) -> None:
        self._sheet, self._quarter_turns, self._mirror = sheet, quarter_turns, mirror
        self._top = self._left = 0
        downs, acrosses = zip(*map(self.spot, points), strict=True)
        self._top, self._left = min(downs) - 1, min(acrosses) - 1
        sides = (max(downs) - self._top + 1) // 2, (max(acrosses) - self._left + 1) // 2
        self.rows, self.columns = board_size(*map(str, sides))
        self.rectangle = list(product(range(self.rows), range(self.columns)))
        self.cells = {cell_at(self.spot(point)) for point in points}
        """Those of the rectangle that the setter has not cut away."""

    def spot(self, point: int) -> Spot:
        down, across = self._sheet.spot(point)
        for _ in range(self._quarter_turns):
            down, across = across, -down
        return down * self._mirror[0] - self._top, across * self._mirror[1] - self._left

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def place(self, spot: Spot) -> str:
        """Words for a message, which start with a preposition."""
        row, column = cell_at(spot)
        nearest = min(max(row, 0), self.rows - 1), min(max(column, 0), self.columns - 1)
        if not (0 <= spot[0] <= 2 * self.rows and 0 <= spot[1] <= 2 * self.columns):
            return f"outside the board, near {words.place(nearest)}"
        return f"{'at' if is_centre(spot) else 'on the edge of'} {words.place(nearest)}"


def is_centre(spot: Spot) -> bool:
    return spot[0] % 2 == spot[1] % 2 == 1


def cell_at(spot: Spot) -> Cell:
    return spot[0] // 2, spot[1] // 2


def centre_of(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def cells_beside(side: Spot) -> tuple[Cell, Cell]:
    """The two cells that share a side, in reading order."""
    return cell_at((side[0] - 1, side[1] - 1)), cell_at(side)
