"""Rows and columns of cells in a picture, and the perspective that they lie in."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from lamplighter.puzzles.picture.network import Array

_BEND_REACH = 1.5  # cells over which a page's curl is averaged
_SOLID_FILL = 0.4
_BEYOND_PICTURE = (128, 128, 128)


class Span(NamedTuple):
    """A rectangle of a lattice's cells; `bottom` and `right` are just outside it."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def widened(self, cells: int) -> "Span":
        return Span(self.top - cells, self.left - cells, self.bottom + cells, self.right + cells)


class Lattice(NamedTuple):
    """Cells that go on for ever. The middle of each is at a whole (column, row)."""

    homography: Array
    """From (column, row) to the picture's (x, y)."""
    cells: Array
    """The (column, row) of each patch that was found on it."""
    bends: Array
    """How far each of those patches is from its place, in cells."""
    is_part: bool = False
    """Whether it was cut from a larger group of patches, at a step that was too long."""

    @property
    def span(self) -> Span:
        (left, top), (right, bottom) = self.cells.min(0).tolist(), self.cells.max(0).tolist()
        return Span(top, left, bottom + 1, right + 1)

    @property
    def pitch(self) -> float:
        """The side of a cell, in pixels."""
        return math.sqrt(cv2.contourArea(self.outline(self.span)) / math.prod(self.span.shape))

    @property
    def aspect(self) -> float:
        """How many times as wide as high a cell is."""
        corners, (rows, columns) = self.outline(self.span), self.span.shape
        top, right, bottom, left = np.hypot(*(np.roll(corners, -1, 0) - corners).T).tolist()
        return float((top + bottom) / columns / ((left + right) / rows))

    @property
    def fill(self) -> float:
        """The share of its span's cells that have a patch."""
        return len(self.cells) / math.prod(self.span.shape)

    @property
    def is_solid(self) -> bool:
        """Whether its patches make one plain grid: many, and some in every row and column."""
        lines = tuple(len(set(each)) for each in self.cells.T[::-1].tolist())
        return lines == self.span.shape and min(lines) >= 3 and self.fill >= _SOLID_FILL

    def outline(self, span: Span) -> Array:
        """The corners of a span in the picture."""
        top, left, bottom, right = span
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) - 0.5
        return mapped(self.homography, corners).astype(np.float32)

    def scaled(self, scale: float) -> "Lattice":
        """The same cells, in a picture this many times as large."""
        enlarge = np.array([(scale, 0, (scale - 1) / 2), (0, scale, (scale - 1) / 2), (0, 0, 1)])
        return self._replace(homography=enlarge @ self.homography)

    def turned(self) -> "Lattice":
        """The same cells, with rows and columns a quarter turn on."""
        turn = np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1)])
        back = turn[:2, :2]
        return Lattice(self.homography @ turn, self.cells @ back, self.bends @ back, self.is_part)

    def straighten(self, image: Array, span: Span, cell: int, shift: float = 0) -> Array:
        """The picture of a span with square cells of this many pixels, moved by `shift` cells."""
        rows, columns = span.shape
        fine = cell * max(1, min(3, round(self.pitch / cell)))  # or thin lines would be missed
        # The map is worked out at the middle of each cell, with one more all round, and enlarged.
        places = np.dstack(np.meshgrid(np.arange(-1, columns + 1), np.arange(-1, rows + 1)))
        places = (
            places + np.array((span.left, span.top)) + shift + self._bend_field(span.widened(1))
        )
        coarse = mapped(self.homography, places.reshape(-1, 2)).reshape(places.shape)
        size = (columns + 2) * fine, (rows + 2) * fine
        sources = cv2.resize(coarse.astype(np.float32), size)[fine:-fine, fine:-fine]
        straight = cv2.remap(
            image, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderValue=_BEYOND_PICTURE
        )
        return cv2.resize(straight, (columns * cell, rows * cell), interpolation=cv2.INTER_AREA)

    def _bend_field(self, span: Span) -> Array:
        def nearness(start: int, end: int, axis: int) -> Array:
            gaps = np.arange(start, end)[:, None] - self.cells[:, axis]
            return np.asarray(np.exp(-((gaps / _BEND_REACH) ** 2) / 2))

        down, across = nearness(span.top, span.bottom, 1), nearness(span.left, span.right, 0)
        weight = down @ across.T + 0.3  # so that it fades where no patch is near
        return np.dstack([(down * bend) @ across.T / weight for bend in self.bends.T])


def mapped(homography: Array, points: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(points.astype(float)[None], homography)[0])
