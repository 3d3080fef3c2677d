"""The places on a board at which something is drawn.

A place is a cell, or a total: (row, TOTAL) for a row's and (TOTAL, column) for a column's.
"""

from collections.abc import Sequence

from lamplighter.engine import Cell, Puzzle
from lamplighter.engine.interface.basics import Count, CountKind

TOTAL = -1
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The steps to a cell's neighbours: above, right, below and left."""
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))


def places_of(puzzle: Puzzle, count: Count) -> Sequence[Cell]:
    """The places at which a count is drawn."""
    if count.kind is CountKind.WALL:
        return [divmod(count.place, puzzle.columns)]
    if count.kind is CountKind.REGION:
        return count.cells
    return [(count.place, TOTAL) if count.kind is CountKind.ROW else (TOTAL, count.place)]


def total_at(puzzle: Puzzle, place: Cell) -> int | None:
    """The total of a row or column, or None if it is hidden."""
    totals = puzzle.column_totals if place[0] == TOTAL else puzzle.row_totals
    return totals[max(place)] if totals else None


def gutters_of(puzzle: Puzzle) -> tuple[bool, bool]:
    """Whether any total stands to the left of the board, and whether any stands above it."""
    left, top = (set(totals or ()) - {None} for totals in (puzzle.row_totals, puzzle.column_totals))
    return bool(left), bool(top)
