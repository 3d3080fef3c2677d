"""The rivals of a bare grid: its cells may be several puzzles, totals, or a wider board."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import product

from lamplighter.engine import Game
from lamplighter.puzzles.base import ReadOptions
from lamplighter.puzzles.guesses import Guess, confirmed, is_unique, refusal
from lamplighter.puzzles.reading.typed import margins
from lamplighter.puzzles.reading.typed.margins import Grid, Table

Room = tuple[int, ...]
"""How many unseen lines of cells a board may have at its top, left, bottom and right."""
WIDEST_MARGIN = 2

_CELL = r"""[^][(){}\s|,;>/"'`─-╿]"""
_GAP = rf"""{_CELL}[\s|,;"'│]+{_CELL}{{2}}"""  # among cells that touch
_WIDE_GAP = r"^(?=.*\S \S)\s*+(?:[^\s|]++ {1,2}+){2,}+ ++(?:\S++ {0,2}+)++\s*+$"
_SMALLEST = 5  # cells a side, for a part of a grid to look like a puzzle of its own


def has_gap(text: str, separator: str) -> bool:
    """Whether a row looks like the rows of two grids side by side."""
    return bool(re.search(_WIDE_GAP if separator else _GAP, text))


def read(
    grid: Grid, read_grid: Callable[[Grid], Game], as_typed: ReadOptions, room: Room | None
) -> Game:
    """The grid as it stands, unless its shape has rivals. `as_typed` are options that end them."""
    table, offset = grid.table, grid.offsets[0]
    rows, columns = len(table), len(table[0])

    def guess(meaning: str, remedy: ReadOptions | str, cells: Table) -> Guess:
        return Guess(meaning, remedy, lambda: [read_grid(Grid(cells, [offset] * len(cells), {}))])

    plain = Guess(f"it is one {rows}x{columns} grid", as_typed, lambda: [read_grid(grid)])
    if sides := margins.numbered_sides(table):
        own_line = 'put them on a line of their own, after "row totals:" or "column totals:"'
        remedy = as_typed._replace(format="akagram") if sides[1:] else own_line
        totals = Guess(
            "they are totals", remedy, lambda: [read_grid(margins.with_totals(grid, sides))]
        )
        doubt = f"the numbers of the {' and '.join(sides)} may be walls or totals"
        return confirmed(doubt, plain._replace(meaning="they are walls"), totals, offset=offset)[0]
    for meaning, remedy, parts in _cuts(table):
        rivals = [guess(meaning, remedy, part) for part in parts[:4]]
        sound = [is_unique(rival.read) for rival in rivals]
        if all(sound) or (any(sound) and not is_unique(plain.read)):
            raise refusal("this may be one puzzle or several", plain, rivals[0], offset=offset)
    if room == () or all(map(all, table)) or (rows == columns and is_unique(plain.read)):
        return read_grid(grid)
    # A program drops the empty rows and columns at the end of a CSV file.
    extents = _extents(table, room or (0, 0, *[WIDEST_MARGIN * (rows != columns)] * 2))
    doubt, rivals = "empty cells do not show where this board ends", []
    for cells in extents:
        rival = guess(f"it is {len(cells)}x{len(cells[0])}", "type . in each open cell", cells)
        rivals += [rival] * is_unique(rival.read)
        is_likely = rows != columns if room else len(cells) <= min(rows, columns)
        if rival in rivals and not (is_likely and len(cells) == len(cells[0])):
            raise refusal(doubt, plain, rival, offset=offset)
    edges = (table[0], table[-1], [row[0] for row in table], [row[-1] for row in table])
    if rivals or (rows != columns and not all(map(any, edges))):
        return confirmed(doubt, plain, *rivals, offset=offset)[0]
    return read_grid(grid)


def _cuts(table: Table) -> Iterator[tuple[str, str, list[Table]]]:
    """The ways in which the cells may be several square puzzles, each with its remedy."""
    rows, columns = len(table), len(table[0])
    for gap in (0, 1):
        count, rest = divmod(rows + gap, columns + gap)
        is_parted = not gap or not any(map(any, table[columns :: columns + 1]))
        if count > 1 and not rest and columns >= _SMALLEST and is_parted:
            parts = [table[start : start + columns] for start in range(0, rows, columns + gap)]
            yield f"it is {count} grids of {columns}x{columns}", "put a title above each", parts
    if (side := math.isqrt(columns)) ** 2 == columns and side >= _SMALLEST and rows != columns:
        parts = [[row[start : start + side] for start in range(0, columns, side)] for row in table]
        yield f"each line is a {side}x{side} puzzle", "type each in rows", parts


def _extents(table: Table, room: Room) -> Iterator[Table]:
    """The other boards that hold all the filled cells: the smallest, and the squares near it."""
    height, width = len(table), len(table[0])
    filled = {(r, c): cell for r, row in enumerate(table) for c, cell in enumerate(row) if cell}
    rows, columns = ([at[axis] for at in filled] or [0] for axis in (0, 1))
    for more in product(range(WIDEST_MARGIN + 1), repeat=4):
        top, left = min(rows) - more[0], min(columns) - more[1]
        bottom, right = max(rows) + 1 + more[2], max(columns) + 1 + more[3]
        beyond = (-top, -left, bottom - height, right - width)
        is_in_room = all(lines <= most for lines, most in zip(beyond, room, strict=True))
        is_board = min(bottom - top, right - left) >= _SMALLEST
        if (
            is_in_room
            and is_board
            and any(beyond)
            and (bottom - top == right - left or not any(more))
        ):
            yield [[filled.get((r, c), "") for c in range(left, right)] for r in range(top, bottom)]
