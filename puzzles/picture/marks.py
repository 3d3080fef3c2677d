"""The bulbs and crosses on a board whose walls are known."""

import numpy as np

from lamplighter.engine import Cell
from lamplighter.puzzles.picture.board import Board
from lamplighter.puzzles.picture.network import Array, Symbol
from lamplighter.puzzles.picture.signs import LEAST_CONTRAST, kinds_of

_MARKS = ".*x"
_SYMBOLS = [Symbol.NOTHING, Symbol.BULB, Symbol.CROSS]
_LEGIBLE = 0.75
_PLAIN = 0.98  # a chance that the solution is not allowed to overturn
_SAME_MARK = 0.85  # a correlation
_ON_A_BULB = np.array([0.2, 0.85, 0.05])  # how often each mark stands where the solution has one
_DRAWN = 45  # levels of contrast, which a glowing tile does not have
_EITHER = (0, 0.6, 0.4)
_FEWEST_TO_WEIGH = 3


def read_marks(
    board: Board, rows: list[str], solution: list[str] | None
) -> tuple[list[str], set[Cell]]:
    """The grid with its marks, and the cells of the doubtful ones."""
    grid = np.array([list(row) for row in rows])
    chances = board.inside.symbol[..., _SYMBOLS].astype(float)
    cells: list[Cell] = [(row, column) for row, column in np.argwhere(grid == ".").tolist()]
    is_wanted = np.array([list(row) for row in solution or rows]) == "*"
    for alike in kinds_of({x: board.signs[x] for x in cells if x in board.signs}, _SAME_MARK):
        at = tuple(np.transpose(alike))
        chances[at] = _shared_chances(chances[at], is_wanted[at].sum() if solution else None)
    is_bare = board.contrasts < LEAST_CONTRAST
    is_bulb = (grid == ".") & (chances.argmax(2) == 1) & (chances[..., 1] > 0.5)
    # Some programs show a bulb by its cell's colour alone. Beside drawn bulbs, that is shading.
    has_tiles = (board.contrasts[is_bulb] < _DRAWN).all()
    chances[is_bare & ~is_bulb if has_tiles else is_bare] = 1, 0, 0

    doubts = {cell for cell in cells if chances[cell].max() < _LEGIBLE}
    for cell in cells:
        is_other = 1 - chances[cell].sum() > chances[cell].max()
        grid[cell] = "." if is_other else _MARKS[chances[cell].argmax()]
    if has_tiles:  # which may be shading after all, unless they are right
        doubts |= {
            cell for cell in cells if is_bulb[cell] and is_bare[cell] and not is_wanted[cell]
        }
    return ["".join(row) for row in grid], doubts


def _shared_chances(each: Array, hits: int | None) -> Array:
    """The chances for cells that show one sign, of which `hits` have a bulb in the solution."""
    shared = each.mean(0)
    if hits is not None and len(each) >= _FEWEST_TO_WEIGH:
        weights = np.log(_ON_A_BULB) * hits + np.log(1 - _ON_A_BULB) * (len(each) - hits)
        shared = (shared + 0.01) * np.exp(weights - weights.max())
        shared /= shared.sum()
    # A sign that is plain by itself stands, since a player errs and unlike signs can seem alike.
    plain = np.where(each.max(1, keepdims=True) > _PLAIN, each, shared)
    # But crosses just where the bulbs belong may be stars, as some programs draw bulbs.
    return np.where((plain.argmax(1, keepdims=True) == 2) & (shared[1] > _PLAIN), _EITHER, plain)
