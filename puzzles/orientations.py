"""The eight ways to turn or mirror a board, all of which are the same puzzle to a solver."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

from lamplighter.engine import Puzzle

_Item = TypeVar("_Item")


def orientations(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The puzzle each way up, without its labels. The first is the way that it is."""
    for is_transposed, down, across in product((False, True), (1, -1), (1, -1)):
        rows, columns = puzzle.row_totals, puzzle.column_totals
        rows, columns = rows and rows[::down], columns and columns[::across]
        yield Puzzle(
            ["".join(line) for line in _moved(puzzle.grid, is_transposed, down, across)],
            columns if is_transposed else rows,
            rows if is_transposed else columns,
            puzzle.regions and _moved(puzzle.regions, is_transposed, down, across),
            puzzle.region_totals,
        )


def fingerprint_any_way_up(puzzle: Puzzle) -> str:
    """An identity that two puzzles share just when one is the other, turned or mirrored."""
    return min(turned.fingerprint for turned in orientations(puzzle))


def _moved(
    lines: Sequence[Sequence[_Item]], is_transposed: bool, down: int, across: int
) -> Sequence[Sequence[_Item]]:
    lines = [line[::across] for line in lines[::down]]
    return list(zip(*lines, strict=True)) if is_transposed else lines
