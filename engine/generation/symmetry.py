"""The symmetries that a pattern of walls can have."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine.puzzle import Cell


class Turn(NamedTuple):
    """One of the eight ways to turn or reflect a square."""

    transposes: bool
    flips_rows: bool
    flips_columns: bool

    def image(self, cells: Iterable[Cell], rows: int = 1, columns: int = 1) -> tuple[Cell, ...]:
        """The images of cells on a board of this size, in reading order."""
        if self.transposes:
            cells = [(c, r) for r, c in cells]
        if self.flips_rows:
            cells = [(rows - 1 - r, c) for r, c in cells]
        if self.flips_columns:
            cells = [(r, columns - 1 - c) for r, c in cells]
        return tuple(sorted(cells))


UNTURNED, HALF_TURN = Turn(False, False, False), Turn(False, True, True)
ROTATIONS = (UNTURNED, HALF_TURN, Turn(True, False, True), Turn(True, True, False))
MIRRORS = (Turn(False, False, True), Turn(False, True, False))
DIAGONAL_MIRRORS = (Turn(True, False, False), Turn(True, True, True))
ALL_TURNS = (*ROTATIONS, *MIRRORS, *DIAGONAL_MIRRORS)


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
        turns = (turn for turn in TURNS_OF[self] if rows == columns or not turn.transposes)
        return {turn.image([cell], rows, columns)[0] for turn in turns}


TURNS_OF = {
    Symmetry.NONE: (UNTURNED,),
    Symmetry.HALF_TURN: (UNTURNED, HALF_TURN),
    Symmetry.QUARTER_TURN: ROTATIONS,
    Symmetry.MIRROR: (UNTURNED, MIRRORS[0]),
    Symmetry.DOUBLE_MIRROR: (UNTURNED, HALF_TURN, *MIRRORS),
}
