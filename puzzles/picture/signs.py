"""The ink in each cell, cut out of its background, so that it can be measured and enlarged."""

import math
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from lamplighter.engine import Cell
from lamplighter.puzzles.picture.network import CELL, Array, look

FINE_CELL = 48
"""The side of a cell in which signs are sought, in pixels."""
LEAST_CONTRAST = 24
"""The levels by which ink differs from its background."""
_INSET = FINE_CELL // 6  # pixels that lines and borders may cover
_MIDDLE = slice(_INSET + 2, FINE_CELL - _INSET - 2)
_WIDE, _NEAR, _FAR = slice(6, -6), slice(8, 13), slice(-13, -8)
_ACROSS = slice(14, -14)
_RIM = 2  # pixels; ink that reaches them is a line or a neighbour's
_BRIGHTNESS = np.array((0.11, 0.59, 0.3), np.float32)  # of blue, green and red
_FAINT, _STRONG = 0.25, 0.4  # of a cell's strongest ink: what joins a piece, and what makes one
_SPECK = 0.1  # of the largest piece of ink in a cell
_STROKE = 0.38
_OUTLINE = 0.72  # cells
_EASY_SIZE = 0.55  # cells: the height at which the network reads a digit best
_SAME_SIZE = 0.8
_MOST_KINDS = 40
_WALLS_IN_A_ROW = 8


class Sign(NamedTuple):
    """Ink that stands clear of its cell's edges."""

    size: float
    """Its longer side, in cell heights."""
    centre: tuple[float, float]
    """How far its middle is below the cell's, and to the right, in cells."""
    shape: Array
    """The ink, from 0 to 1, in the middle of a cell of the network's, at an easy size."""
    is_stroke: bool
    """Whether it is far higher than wide."""


def find_signs(straight: Array, aspect: float) -> dict[Cell, Sign]:
    """The signs of a picture with cells of FINE_CELL pixels, whose first is the cell (-1, -1).

    `aspect` is how many times as wide as high the cells were, before they were made square.
    """
    cells = _cells_of(straight).swapaxes(1, 2)
    places = product(*map(range, cells.shape[:2]))
    return {(r - 1, c - 1): sign for r, c in places if (sign := _sign_in(cells[r, c], aspect))}


def contrasts(straight: Array) -> Array:
    """For each cell of the same picture, how far any part is from the colour of its centre."""
    smooth = cv2.blur(straight, (3, 3))
    centres = smooth[FINE_CELL // 2 :: FINE_CELL, FINE_CELL // 2 :: FINE_CELL]
    plain = centres.repeat(FINE_CELL, 0).repeat(FINE_CELL, 1)
    gaps = _cells_of(cv2.cvtColor(cv2.absdiff(smooth, plain), cv2.COLOR_BGR2GRAY))
    gaps = gaps[..., 0].swapaxes(1, 2)
    # Lines and the gaps between tiles do not count. They are in the same place in every cell.
    middles = gaps[..., _MIDDLE, _MIDDLE].max((2, 3))
    empty = gaps[1:-1, 1:-1][middles[1:-1, 1:-1] < LEAST_CONTRAST]
    is_line = 2 * (empty >= LEAST_CONTRAST).sum(0) > len(empty)
    gaps *= cv2.dilate(is_line.view(np.uint8), np.ones((7, 7))) == 0
    return np.asarray(np.maximum(middles, gaps[..., _WIDE, _WIDE].max((2, 3))))


def labelled_cells(straight: Array) -> Array:
    """For each, whether it has ink at its top left or bottom right, and none across from there."""
    cells = _cells_of(cv2.blur(cv2.cvtColor(straight, cv2.COLOR_BGR2GRAY), (3, 3)))[..., 0]

    def ink(rows: slice, columns: slice) -> Array:
        part = cells[:, rows, :, columns]  # a line varies one way, and a sign both
        return np.asarray(np.minimum(np.ptp(part, 1).max(2), np.ptp(part, 3).max(1)), int)

    pairs = (_NEAR, _FAR), (_FAR, _NEAR)
    return np.asarray(np.any([ink(x, x) > 2 * ink(x, y) + LEAST_CONTRAST for x, y in pairs], 0))


def side_shades(straight: Array) -> Array:
    """For the right side of each, and then for the lower, the brightness across its line.

    It is taken where it is greatest, since a mark may darken a part of the side.
    """
    grey = cv2.cvtColor(straight, cv2.COLOR_BGR2GRAY)
    right, below = (_cells_of(np.roll(grey, -FINE_CELL // 2, axis))[..., 0] for axis in (1, 0))
    return np.array(
        [right[:, _WIDE, :, _ACROSS].mean(3).max(1), below[:, _ACROSS, :, _WIDE].mean(1).max(2)]
    )


def _cells_of(straight: Array) -> Array:
    """By row, row of pixels, column, column of pixels and channel."""
    rows, columns = (length // FINE_CELL for length in straight.shape[:2])
    return straight.reshape(rows, FINE_CELL, columns, FINE_CELL, -1)


def _sign_in(cell: Array, aspect: float) -> Sign | None:
    ink = _ink_in(cell)
    # Lines may be stronger than the sign or weaker, so the middle alone sets the level.
    strength = ink[_MIDDLE, _MIDDLE].max()
    if strength < LEAST_CONTRAST:
        return None
    _, pieces, stats, _ = cv2.connectedComponentsWithStats((ink > _FAINT * strength).view(np.uint8))
    starts, ends, areas = stats[:, :2], stats[:, :2] + stats[:, 2:4], stats[:, 4]
    is_own = (starts >= _RIM).all(1) & (ends <= FINE_CELL - _RIM).all(1)
    is_own &= (ends > _MIDDLE.start).all(1) & (starts < _MIDDLE.stop).all(1)
    is_own &= np.isin(np.arange(len(stats)), pieces[ink > _STRONG * strength])
    is_smaller = (ends - starts).max(1) < _OUTLINE * FINE_CELL
    if (is_own & is_smaller).any():  # than a ring or a tile's outline, which is then left out
        is_own &= is_smaller
    if not is_own.any():
        return None
    is_own &= areas > _SPECK * areas[is_own].max()
    ink *= cv2.dilate(is_own[pieces].view(np.uint8), np.ones((3, 3)))
    left, top, width, height = cv2.boundingRect((ink > _STRONG * ink.max()).view(np.uint8))
    size, x, y = max(width * aspect, height) / FINE_CELL, left + width / 2, top + height / 2
    zooms = np.array((aspect, 1)) * _EASY_SIZE / size
    move = np.column_stack([np.diag(zooms), (FINE_CELL - 1) / 2 - zooms * (x - 0.5, y - 0.5)])
    shape = cv2.warpAffine(ink / (0.85 * ink.max()), move, ink.shape, flags=cv2.INTER_CUBIC)
    shape = cv2.resize(shape.clip(0, 1), (CELL, CELL), interpolation=cv2.INTER_AREA)
    centre = y / FINE_CELL - 0.5, x / FINE_CELL - 0.5
    return Sign(size, centre, shape, width * aspect < _STROKE * height)


def _ink_in(cell: Array) -> Array:
    """How far each pixel is from the background: in brightness, which JPEG keeps, or in colour."""
    inner, edges = slice(_INSET, -_INSET), [_INSET, -_INSET]
    around = np.concatenate([cell[inner, edges].reshape(-1, 3), cell[edges, inner].reshape(-1, 3)])
    gaps = cell - np.median(around, axis=0).astype(np.float32)
    brightness, colour = np.abs(gaps @ _BRIGHTNESS), np.sqrt(np.square(gaps) @ _BRIGHTNESS)
    is_bright = brightness[_MIDDLE, _MIDDLE].max() > 0.6 * colour[_MIDDLE, _MIDDLE].max()
    return np.asarray(brightness if is_bright else colour)


def read_enlarged(signs: list[Sign]) -> Array:
    """The chances of each symbol for each sign, once it is white on a wall of a plain board."""
    if not signs:
        return np.empty(0)
    shapes = np.array([sign.shape for sign in signs])
    # Each is seen bolder too, since enlarging does not bring out a hairline.
    shapes = np.concatenate([shapes, (1.5 * shapes).clip(0, 1)])
    size = 2 * math.ceil(len(shapes) / _WALLS_IN_A_ROW) + 1, _WALLS_IN_A_ROW + 2
    cells = np.full((*size, CELL, CELL), 255, np.uint8)
    cells[:, :, 0] = cells[:, :, :, 0] = 100
    rows, columns = np.divmod(np.arange(len(shapes)), _WALLS_IN_A_ROW)
    walls = 2 * rows + 1, columns + 1
    cells[walls] = 255 * shapes
    picture = cells.swapaxes(1, 2).reshape(np.multiply(size, CELL))
    chances = look(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)).symbol[walls]
    return np.asarray(chances.reshape(2, len(signs), -1).mean(0))


def kinds_of(signs: dict[Cell, Sign], likeness: float) -> list[list[Cell]]:
    """The cells, grouped by signs of one size whose shapes have at least this correlation."""
    blurred = {cell: cv2.blur(sign.shape, (3, 3)).ravel() for cell, sign in signs.items()}
    shapes = {cell: shape / np.linalg.norm(shape) for cell, shape in blurred.items()}
    kinds: list[list[Cell]] = []
    for cell, sign in signs.items():
        for kind in kinds[:_MOST_KINDS]:
            is_as_large = _SAME_SIZE < sign.size / signs[kind[0]].size < 1 / _SAME_SIZE
            if is_as_large and shapes[cell] @ shapes[kind[0]] > likeness:
                kind.append(cell)
                break
        else:
            kinds.append([cell])
    return kinds
