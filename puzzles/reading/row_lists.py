"""Boards as programs hold them: a list of rows, a flat list of cells, or one string."""

import re
from typing import Any, TypeGuard

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import game_of, size_of
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.reading.typed import symbols
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS
from lamplighter.puzzles.reading.typed.splitting import split

_WORD_LETTERS = re.compile(r"(?i)[ac-df-km-np-vyz]")  # those that no one uses for cells
_CELL_TYPES = {str, int, float, type(None)}
_LONGEST_CELL = 8
_SAMPLE = 300  # rows, and cells of each, that are enough to tell a board


def is_board(value: object) -> TypeGuard[list[Any] | str]:
    """Whether a value is meant as a board, and is not a list of names, points or directions."""
    if isinstance(value, str):
        return "\n" in value.strip() and is_board([*map(str.strip, value.strip().split("\n")[-2:])])
    if not isinstance(value, list) or len(value) < 2:
        return _is_nested(value) and any(cell in (".", "#") for cell in value[0])
    rows = value[:_SAMPLE]
    if all(isinstance(row, str) for row in rows):
        text = "".join(row[:_SAMPLE] for row in rows)
        is_wordy = 3 * len(_WORD_LETTERS.findall(text)) > len(text) or len({*text.lower()}) > 14
        is_wordy |= 5 * len(re.findall("[0-4]", text)) > 3 * len(text)  # versions, or dates
        has_cells = re.search(r"[ .#_0-4·■-]", text) or {*text.upper()} == {"W", "B"}
        is_even = 2 * sum(len(row) == len(rows[0]) for row in rows) > len(rows) or "." in text
        is_wide = max(map(len, rows)) > (1 if "." in text else 2)
        return bool(has_cells and is_even and is_wide) and not (is_wordy or {*":/?=()\n"} & {*text})
    if not _is_nested(rows) or all(is_board(row) and len(row[0]) > 2 for row in rows):
        return False
    cells = [_symbol(cell) for row in rows for cell in row[:_SAMPLE]]
    are_points = max(map(len, rows)) < 3 and OPEN_SYMBOLS.isdisjoint(cells)
    is_wordy = 2 * sum(len(cell) > _LONGEST_CELL for cell in cells) > len(cells)
    return bool(cells) and not (are_points or is_wordy)


def has_rule(values: list[Any]) -> bool:
    """Whether lists of strings stand beside lists of numbers, as a grid does beside its rules."""
    kinds = {type(value[0]) for value in values if isinstance(value, list) and value}
    return str in kinds and not kinds.isdisjoint((int, list, type(None)))


def may_be_rows(value: object) -> bool:
    """Whether a value whose name says that it is a board has the form of one, however faulty."""
    if isinstance(value, str):
        return "\n" in value.strip() or bool(re.fullmatch(r"[-.#xX\d /]{4,}", value))
    rows = [str(row) for row in value] if isinstance(value, list) else []
    is_flat = len(rows) > 3 and all(len(row) < 3 for row in rows)
    return is_flat or any(re.fullmatch(r"[.#\d]*\.[.#\d]+", r) for r in rows[:2]) or is_board(value)


def unflattened(board: Any, size: tuple[int, int] | None) -> Any:
    """The rows of a board that is one string with slashes, or is flat and of this size."""
    if isinstance(board, str) and "\n" not in board.strip():
        board = board.strip().split("/")
        board = [*board[0]] if size and len(board) == 1 and size[0] > 1 else board
    is_flat = isinstance(board, list) and {*map(type, board)} <= _CELL_TYPES
    if size and is_flat and size[1] > 1 and len(board) == size[0] * size[1]:
        return [board[start : start + size[1]] for start in range(0, len(board), size[1])]
    return board


def is_our_grid(grid: Any) -> bool:
    """Whether it is in our notation, if perhaps with a slip, which must then be reported."""
    if isinstance(grid, str) or _is_nested(grid):
        return False
    if not is_board(grid):
        return True
    text = "".join(grid)
    others = re.sub(r"[.#0-4]", "", text)
    has_own_wall = len(text) > 9 and "#" not in text and re.fullmatch(r"([XxBWw])\1+", others)
    is_spaced = all(re.fullmatch(r"\S(?: \S)+ *| *\S+ *", row) for row in grid) and " " in text
    return not others or not (has_own_wall or is_spaced or "." not in text)


def read(rows: Any, options: ReadOptions) -> Game:
    if isinstance(rows, str):
        found = [*split(enumerate(rows.split("\n"), 1), options, [])]
        for error in (entry for entry in found if isinstance(entry, ReadError)):
            error.args = (f"line {error.offset} of its grid: {error}",)
            raise error
        if len(found) != 1:
            raise ReadError(f"its text should be one grid, but has {len(found)}")
        return jsonl.read(found[0][2], options)  # type: ignore[index]
    if not (_is_nested(rows) or (isinstance(rows, list) and {*map(type, rows)} == {str})):
        advice = "a flat list needs a width and a height, and rules need their names"
        raise ReadError(f"{shown(rows)} is no list of rows; {advice}")
    table = _cut(rows) if isinstance(rows[0], str) else [[*map(_symbol, row)] for row in rows]
    _, columns = size_of(table)
    for number, row in enumerate(table, 1):
        if len(row) != columns:
            cause = f"row {number} of this list has {len(row)} cells, but the first has {columns}"
            raise ReadError(cause)
    return symbols.read(table, [0] * len(table), options, lambda cells: game_of(cells, columns))


def _is_nested(rows: object) -> TypeGuard[list[list[Any]]]:
    """Whether it is a list of lists of cells, of any size."""
    return isinstance(rows, list) and all(
        isinstance(row, list) and {*map(type, row)} <= _CELL_TYPES for row in rows or [None]
    )


def _symbol(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(cell).strip()


def _cut(rows: list[str]) -> list[list[str]]:
    """The cells of strings. A space parts cells, or is the open cell where nothing else is."""
    rows = [row[: 10 * _SAMPLE] for row in rows]
    text = "".join(rows)
    is_spaced = all(re.fullmatch(r"\S{1,2}(?: \S{1,2})+ ?", row) for row in rows)
    if "," in text or is_spaced or not OPEN_SYMBOLS.isdisjoint(text):
        parts = [re.split(r"[\s,|]+", row.strip(" ,|")) for row in rows]
        return parts if all(len(row) > 1 for row in parts) else [[*row.strip()] for row in rows]
    return [[cell.strip() for cell in row] for row in rows]
