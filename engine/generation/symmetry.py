"""The symmetries that a pattern of walls can have."""

from enum import IntFlag, StrEnum

from lamplighter.engine.puzzle import Cell


class Turn(IntFlag):
    """One of the eight ways to turn or reflect a square, numbered as in the core's shapes.pxd."""

    NONE = 0
    TRANSPOSE = 1
    FLIP_ROWS = 2
    FLIP_COLUMNS = 4
    HALF = FLIP_ROWS | FLIP_COLUMNS

    def image(self, cell: Cell, rows: int, columns: int) -> Cell:
        r, c = cell[::-1] if Turn.TRANSPOSE in self else cell
        return (
            rows - 1 - r if Turn.FLIP_ROWS in self else r,
            columns - 1 - c if Turn.FLIP_COLUMNS in self else c,
        )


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
        turns = (turn for turn in TURNS_OF[self] if rows == columns or Turn.TRANSPOSE not in turn)
        return {turn.image(cell, rows, columns) for turn in turns}


_FLIPS = Turn.FLIP_ROWS, Turn.FLIP_COLUMNS
TURNS_OF = {
    Symmetry.NONE: (Turn.NONE,),
    Symmetry.HALF_TURN: (Turn.NONE, Turn.HALF),
    Symmetry.QUARTER_TURN: (Turn.NONE, Turn.HALF, *(Turn.TRANSPOSE | flip for flip in _FLIPS)),
    Symmetry.MIRROR: (Turn.NONE, Turn.FLIP_COLUMNS),
    Symmetry.DOUBLE_MIRROR: (Turn.NONE, Turn.HALF, *_FLIPS),
}
