"""The other grids near a board, which are painted out so that it is seen as if alone."""

from typing import NamedTuple

import numpy as np

from lamplighter.puzzles.picture.lattice import Lattice, Span, mapped
from lamplighter.puzzles.picture.network import CELL, Array

_SAME_COLOUR = 30  # levels of any channel
# The rest are in cells.
_REACH = 3.0  # beyond which the network does not look
_SLACK = 0.25  # by which outlines may overlap, for being roughly placed
_TOUCHING = 0.1
_ONE_LINE = 0.75
_FRAME = 0.15


class Box(NamedTuple):
    """A rectangle in the measure of a `Span`, but not of whole cells."""

    top: float
    left: float
    bottom: float
    right: float


class Neighbours(NamedTuple):
    boxes: list[Box]

    @classmethod
    def among(cls, outlines: list[Array], lattice: Lattice) -> "Neighbours":
        """Those of a page's outlines that lie beside a lattice's patches."""
        if not outlines:
            return cls([])
        back = np.linalg.inv(lattice.homography)
        corners = mapped(back, np.concatenate(outlines)).reshape(-1, 4, 2)[..., ::-1] + 0.5
        boxes = (Box(*each) for each in np.hstack([corners.min(1), corners.max(1)]).tolist())
        return cls([box for box in boxes if -_SLACK < _gap(box, lattice.span) < _REACH])

    def parts_of(self, board: Span, straight: Array, seen: Span, walls: Array) -> list[Box]:
        """Those that belong to a board: they touch it, or only walls lie between.

        `straight` is the picture of `seen`, and `walls` are the colours of the walls in it.
        """

        def is_walled(box: Box, gap: float) -> bool:
            between = _mask([box], seen, gap, CELL) & _mask([Box(*board)], seen, _ONE_LINE, CELL)
            beyond = ~_mask([Box(*board), *self.boxes], seen, _FRAME, CELL)
            if gap < _ONE_LINE or not len(walls) or not (between & beyond).any():
                return False
            wall = np.median(walls, axis=0)
            strip, ground = (np.median(straight[x], axis=0) for x in (between & beyond, beyond))
            return bool(np.abs(strip - wall).max() < _SAME_COLOUR < np.abs(ground - wall).max())

        gaps = ((box, _gap(box, board)) for box in self.boxes)
        return [box for box, gap in gaps if gap < _TOUCHING or is_walled(box, gap)]

    def hide(self, straight: Array, seen: Span, board: Span) -> Array:
        """The straightened picture of `seen`, with them in the colour that is round the board."""
        if not self.boxes:
            return straight
        cell = len(straight) // seen.shape[0]
        is_beyond = ~_mask([Box(*board)], seen, _FRAME / 2, cell)
        is_hidden = _mask(self.boxes, seen, _FRAME, cell) & is_beyond
        ground = straight[::3, ::3][(is_beyond & ~is_hidden)[::3, ::3]]
        if len(ground):
            straight[is_hidden] = np.median(ground, axis=0)
        return straight

    def totals_in(self, seen: Span) -> Array:
        """Which cells are just above or to the left of a neighbour, where its totals stand."""
        boxes = [box._replace(top=box.top - 1, left=box.left - 1) for box in self.boxes]
        return _mask(boxes, seen, 0.3, 1)


def _gap(box: Box, span: Span) -> float:
    """How far apart they are; below 0 if they overlap."""
    return max(
        box.top - span.bottom, span.top - box.bottom, box.left - span.right, span.left - box.right
    )


def _mask(boxes: list[Box], seen: Span, margin: float, cell: int) -> Array:
    """Which pixels of the straightened picture of `seen` are within a margin of any box."""
    mask = np.zeros(np.multiply(seen.shape, cell), bool)
    for box in boxes:
        edges = np.add(box, (-margin, -margin, margin, margin)) - seen[:2] * 2
        top, left, bottom, right = (edges * cell).round().clip(0).astype(int)
        mask[top:bottom, left:right] = True
    return mask
