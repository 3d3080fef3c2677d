"""What each cell and border of a board may be, and the record that they make."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np

from lamplighter.engine import Cell
from lamplighter.puzzles.picture.board import LEAST_INK, Board
from lamplighter.puzzles.picture.network import Array, Ground, Sight, Symbol
from lamplighter.puzzles.picture.result import TOTAL

_SIGNS = "01234#."
_UNREADABLE = 0.02  # the chance that is left to a cell with a sign that Akari does not have
_SAME_COLOUR, _COLOURS_COMPARED = 8, 40  # levels of any channel; numbered walls
_FEWEST_TINTS, _MOST_TINTS = 4, 8
_PALE_WALL = 0.6  # the chance that a cell is a wall, when its colour and the network disagree
_FEWEST_BORDERS = 0.08  # of the sides between open cells, on a board with courtyards

Where = tuple[Cell, ...]
"""A cell or a total; or the two cells that a border may part."""
Guesses = dict[Where, list[tuple[float, Any]]]
"""For each place, its possible values with their chances, the likeliest first."""


class Layer(NamedTuple):
    """Rules that a board may have beside its walls: a line of totals, or courtyards."""

    guesses: Guesses
    is_plain: bool
    """Whether it is surely part of the puzzle, and not a caption, headings or decoration."""
    is_caption: bool = False
    """Whether it looks like words or headings, so that leaving it out needs no doubt."""


def cell_guesses(board: Board) -> Guesses:
    """Each cell as a sign of the grid. Chances add up to less than 1 if it shows something else."""
    ground, symbol = board.inside[:2]
    floor, wall = ground[..., Ground.FLOOR], ground[..., Ground.WALL]
    blank = symbol[..., Symbol.NOTHING]
    unnumbered = symbol[..., [Symbol.NOTHING, Symbol.BULB, Symbol.CROSS]].sum(2)
    digits = symbol[..., :5] * (wall + floor / 2)[..., None]
    # An unreadable wall is taken for a blank one, but the engine may try any digit on it.
    digits += (_UNREADABLE / 2 * wall * (1 - blank - symbol[..., :5].sum(2)))[..., None]
    plain = np.dstack([wall * blank.clip(_UNREADABLE), floor * unnumbered.clip(_UNREADABLE)])
    chances = np.dstack([digits, plain])
    is_pale_wall = _open_cells_like_walls(board, chances.argmax(2))
    chances[is_pale_wall, -2:] = _PALE_WALL, 1 - _PALE_WALL
    is_blank_wall = chances.argmax(2) == _SIGNS.index("#")
    if is_blank_wall.any():
        usual = np.percentile(board.ink[is_blank_wall], 25)
        is_inked = is_blank_wall & (board.ink > max(LEAST_INK, 2.5 * usual))
        chances[is_inked] /= 2
        chances[is_inked, :5] += 2 * _UNREADABLE * chances[is_inked, 5:6]
    return {(cell,): rank(chances[cell], _SIGNS) for cell in _cells(floor)}


def _open_cells_like_walls(board: Board, signs: Array) -> Array:
    """The empty cells that seem open, yet have the colour of numbered walls and of few others."""
    is_open, numbered = signs == _SIGNS.index("."), board.colours[signs < _SIGNS.index("#")]
    if len(numbered) < 2:
        return np.zeros(signs.shape, bool)
    gaps = np.abs(board.colours[:, :, None] - numbered[:_COLOURS_COMPARED]).max(3)
    is_alike: Array = is_open & ((gaps < _SAME_COLOUR).sum(2) >= 2)
    # A cell with no ink is empty, even if its colour alone passed for a bulb.
    is_empty = (board.inside.symbol.argmax(2) == Symbol.NOTHING) | (board.ink < LEAST_INK)
    is_alike &= is_empty & (is_alike.sum() < is_open.sum() / 3)
    return is_alike


def tints(board: Board, cells: Guesses) -> Iterator[list[Where]]:
    """The bare cells of each colour that are read alike, where that may be the other ground."""
    groups: list[list[Where]] = []
    for where, ((_, sign), *_) in cells.items():
        if sign in ".#" and board.ink[where[0]] < LEAST_INK:
            alike = (
                group
                for group in groups[:_COLOURS_COMPARED]
                if cells[group[0]][0][1] == sign
                if np.abs(board.colours[where[0]] - board.colours[group[0][0]]).max() < _SAME_COLOUR
            )
            if group := next(alike, None):
                group.append(where)
            else:
                groups.append([where])
    # The commonest colour is the floor's, and a wall in the colour of numbered ones is a wall.
    numbered = [board.colours[x[0]] for x, ranked in cells.items() if ranked[0][1].isdigit()]
    for group in sorted(groups, key=len, reverse=True)[1:_MOST_TINTS]:
        gaps = (np.abs(board.colours[group[0][0]] - colour).max() for colour in numbered)
        if cells[group[0]][0][1] == "." or min(gaps, default=0) > 3 * _SAME_COLOUR:
            yield group


def courtyard_layer(sight: Sight, cells: Guesses) -> Layer | None:
    """The borders between open cells, if there are enough for the board to have courtyards."""
    signs = {where[0]: ranked[0][1] for where, ranked in cells.items()}
    guesses: Guesses = {}
    for (row, column), sign in signs.items():
        sides = ((row, column + 1), sight.border_right), ((row + 1, column), sight.border_below)
        for other, borders in sides:
            if sign == signs.get(other) == ".":
                guesses[(row, column), other] = rank(borders[row, column], (False, True))
    if sum(ranked[0][1] for ranked in guesses.values()) <= max(1, _FEWEST_BORDERS * len(guesses)):
        return None
    return Layer(guesses, is_plain=not any(sign.isdigit() for sign in signs.values()))


def with_borders_by_colour(board: Board) -> Board | None:
    """The board with a border wherever the floor changes colour, if it has many colours."""
    floors = board.colours[board.inside.ground.argmax(2) == Ground.FLOOR]
    if len(np.unique(floors // (3 * _SAME_COLOUR), axis=0)) < _FEWEST_TINTS:
        return None

    def borders(axis: int, seen: Array) -> Array:
        gaps = np.abs(board.colours - np.roll(board.colours, -1, axis)).max(2)
        chances = np.pad(1 / (1 + np.exp(_SAME_COLOUR - gaps)), 1)
        # Where the network is sure of the opposite, a doubt remains.
        chances = np.where(np.abs(chances - seen[..., 1]) > 0.9, 0.2 + 0.6 * chances, chances)
        return np.dstack([1 - chances, chances])

    right, below = borders(1, board.sight.border_right), borders(0, board.sight.border_below)
    return board._replace(sight=board.sight._replace(border_right=right, border_below=below))


def record_of(values: Mapping[Where, Any], shape: tuple[int, int]) -> dict[str, Any]:
    """The puzzle that has these values."""
    rows, columns = range(shape[0]), range(shape[1])
    grid = ["".join(values[((row, column),)] for column in columns) for row in rows]
    record: dict[str, Any] = {"grid": grid}
    for key, places in (
        ("row_totals", [(row, TOTAL) for row in rows]),
        ("column_totals", [(TOTAL, column) for column in columns]),
    ):
        totals = [values.get((place,)) for place in places]
        if any(total is not None for total in totals):
            record[key] = totals
    if any(len(where) == 2 for where in values):
        record["regions"] = _regions(grid, values)
    return record


def _regions(grid: list[str], values: Mapping[Where, Any]) -> list[list[int | None]]:
    # Cells are the even pixels of a picture, and the sides between them the odd ones.
    joined = np.zeros((2 * len(grid), 2 * len(grid[0])), np.uint8)
    is_open = np.array([[sign == "." for sign in row] for row in grid])
    joined[::2, ::2] = is_open
    for where, is_border in values.items():
        if len(where) == 2 and not is_border and is_open[where[0]] and is_open[where[1]]:
            joined[where[0][0] + where[1][0], where[0][1] + where[1][1]] = 1
    pieces = cv2.connectedComponents(joined, connectivity=4)[1][::2, ::2].tolist()
    numbers: dict[int, int] = {}
    return [[numbers.setdefault(x, len(numbers)) if x else None for x in row] for row in pieces]


def _cells(planes: Array) -> Iterator[Cell]:
    return product(range(planes.shape[0]), range(planes.shape[1]))


def rank(chances: Array, values: Any) -> list[tuple[float, Any]]:
    return sorted(zip(chances.tolist(), values, strict=True), key=lambda pair: -pair[0])
