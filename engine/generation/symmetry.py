"""The symmetries that a pattern of walls can have."""

from enum import StrEnum

from lamplighter.engine.puzzle import Cell


class Symmetry(StrEnum):
    """The turns or reflections that leave a pattern as it is."""

    # In the order of the core's enumeration, in walls.pxd.
    NONE = "none"
    HALF_TURN = "half-turn"
    QUARTER_TURN = "quarter-turn"
    MIRROR = "mirror"
    """Left and right."""
    DOUBLE_MIRROR = "double-mirror"

    def images(self, cell: Cell, rows: int, columns: int) -> set[Cell]:
        """A cell and its counterparts. A quarter turn is a half turn unless the board is square."""
        row, column = cell
        below, beside = rows - 1 - row, columns - 1 - column
        match self:
            case Symmetry.NONE:
                return {cell}
            case Symmetry.MIRROR:
                return {cell, (row, beside)}
            case Symmetry.DOUBLE_MIRROR:
                return {cell, (row, beside), (below, column), (below, beside)}
            case Symmetry.QUARTER_TURN if rows == columns:
                return {cell, (column, below), (below, beside), (beside, row)}
        return {cell, (below, beside)}
