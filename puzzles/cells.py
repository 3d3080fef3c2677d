"""Boards as one string of cells in reading order, with any marks on them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from lamplighter.engine import Game, Puzzle, words
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LARGEST_SIDE, cut_rows
from lamplighter.puzzles.base import CannotHoldError, ReadError

OPEN_CELLS = ".*x"


@lru_cache(maxsize=64)
def board_size(rows: str, columns: str, offset: int = 0) -> tuple[int, int]:
    """Rows and columns as numbers, checked before anything is made in proportion to them."""
    for side in (rows, columns):
        if not (side.isdecimal() and len(side) < 10):
            raise ReadError(f"{shown(side)} is not a board's width or height", offset)
    size = int(rows), int(columns)
    if not (0 < size[0] <= LARGEST_SIDE and 0 < size[1] <= LARGEST_SIDE):
        limits = f"1x1 to {LARGEST_SIDE}x{LARGEST_SIDE}"
        raise ReadError(f"the board is {size[0]}x{size[1]}, but boards go from {limits}", offset)
    return size


def size_of(rows: Sequence[Sequence[str]], offset: int = 0) -> tuple[int, int]:
    """Rows and columns, checked. A huge grid is cut off as it is read, so it is not measured."""
    if not (0 < len(rows) <= LARGEST_SIDE and 0 < len(rows[0]) <= LARGEST_SIDE):
        limits = f"1x1 to {LARGEST_SIDE}x{LARGEST_SIDE}"
        raise ReadError(f"this grid is too large or empty: boards go from {limits}", offset)
    return len(rows), len(rows[0])


def check_rectangle(rows: Sequence[tuple[int, Sequence[str]]]) -> int:
    """The width of these rows, each of which comes with its line."""
    widths = [len(row) for _, row in rows]
    if len({*widths}) > 1:
        usual = max(widths[:999], key=widths[:999].count)
        offset, row = next(pair for pair in rows if len(pair[1]) != usual)
        raise ReadError(f"this row has {len(row)} cells, but other rows have {usual}", offset)
    return size_of([row for _, row in rows], rows[0][0] if rows else 0)[1]


def game_of_table(
    rows: Sequence[tuple[int, Sequence[str]]], cell_of: Mapping[str, str], format_name: str
) -> Game:
    """The game with these rows of another program's symbols, each row with its line."""
    for offset, row in rows:
        if unknown := [symbol for symbol in row if symbol not in cell_of]:
            raise ReadError(f"{shown(unknown[0])} is not a cell of Akari in {format_name}", offset)
    return game_of("".join([cell_of[s] for _, row in rows for s in row]), check_rectangle(rows))


def whole_number(digits: str, offset: int = 0) -> int:
    try:
        if digits.isdecimal():
            return int(digits)
    except ValueError:  # more digits than Python converts
        pass
    raise ReadError(f"{shown(digits)} is not a whole number that can be used here", offset)


def game_of(cells: str, columns: int, **keys: Any) -> Game:
    """The game with these cells and marks. `keys` are the other keys of the record."""
    return Game.from_dict(record_of(cells, columns) | keys)


def record_of(cells: str, columns: int) -> dict[str, Any]:
    """The record with these cells and marks."""
    if "*" not in cells and "x" not in cells:
        return {"grid": cut_rows(cells, columns)}
    grid = cells.replace("*", ".").replace("x", ".")
    return {"grid": cut_rows(grid, columns), "marks": cut_rows(cells, columns)}


def place_of(cell: int, columns: int) -> str:
    return words.place(divmod(cell, columns))


def cannot_hold(format_name: str, what: str) -> CannotHoldError:
    return CannotHoldError(f"{format_name} cannot hold {what}; text, line and jsonl can")


def refuse_totals(puzzle: Puzzle, format_name: str) -> None:
    totals = (*(puzzle.row_totals or ()), *(puzzle.column_totals or ()))
    if any(total is not None for total in totals):
        raise cannot_hold(format_name, "row and column totals")


def has_counted_regions(puzzle: Puzzle) -> bool:
    numbers = {number for row in puzzle.regions or () for number in row if number is not None}
    return any(puzzle.region_total(number) is not None for number in numbers)


def dropped_marks(game: Game, format_name: str) -> tuple[str, ...]:
    return (f"{format_name} cannot hold marks, so they were dropped",) if game.has_marks else ()
