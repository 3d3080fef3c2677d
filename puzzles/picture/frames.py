"""The lattice that fits the straight edges within a frame, for a board with few patches.

Walls that touch make no patches, and nor does a floor with no lines.
"""

import math
from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from lamplighter.puzzles.picture.lattice import Lattice
from lamplighter.puzzles.picture.network import Array
from lamplighter.puzzles.picture.patches import edges_of

_EDGE_STEP = 24  # in brightness
_SMALLEST_CELL, _THICKEST_FRAME = 10, 8  # pixels
_FEWEST_LINES, _MOST_LINES = 4, 100
_LEAST_FILL = 0.96  # of the rectangle round a frame
_IN_STEP = 0.6  # 1 when every edge is exactly between two cells
_MOST_OBLONG = 1.2


def framed_lattices(image: Array) -> Iterator[Lattice]:
    """A lattice for each rectangle that stands free on the page and is ruled in squares."""
    is_edge = (edges_of(image) >= _EDGE_STEP).view(np.uint8)
    for outline in cv2.findContours(is_edge, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = -cv2.contourArea(outline, oriented=True)  # a hole's comes out negative
        if area >= (_FEWEST_LINES * _SMALLEST_CELL) ** 2:
            centre, size, angle = cv2.minAreaRect(outline)
            turns = round(angle / 90)
            width, height = map(round, size[::-1] if turns % 2 else size)
            if area >= _LEAST_FILL * width * height:
                place = cv2.getRotationMatrix2D((0, 0), 90 * turns - angle, 1)
                # An edge is found a half pixel on from where it is.
                place[:, 2] = centre - place[:, :2] @ (width / 2, height / 2) - 0.5
                yield from _lattice_in(image, place, (width, height))


def _lattice_in(image: Array, place: Array, size: tuple[int, int]) -> Iterator[Lattice]:
    """The lattice of a frame, if it has one. `place` maps the frame's own pixels to the page's."""
    inside = cv2.warpAffine(image, place, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    grey = cv2.cvtColor(inside, cv2.COLOR_BGR2GRAY)
    across, down = _ruling(grey), _ruling(grey.T)
    if across and down:
        (columns, left, width), (rows, top, height) = across, down
        if 1 / _MOST_OBLONG < width / height < _MOST_OBLONG:
            to_frame = [(width, 0, left + width / 2), (0, height, top + height / 2), (0, 0, 1)]
            cells = np.array(list(product(range(columns), range(rows))))
            yield Lattice(np.vstack([place, (0, 0, 1)]) @ to_frame, cells, np.zeros(cells.shape))


def _ruling(grey: Array) -> tuple[int, int, float] | None:
    """The number of columns that the upright edges part, where they start, and their width."""
    steps = cv2.absdiff(grey[:, 1:], grey[:, :-1])
    # Only what is straight for most of a cell counts, which the edges of signs are not.
    strengths = cv2.erode(steps, np.ones((_SMALLEST_CELL - 2, 1))).sum(0, float)
    strengths[:_THICKEST_FRAME] = strengths[-_THICKEST_FRAME:] = 0
    places = np.flatnonzero(strengths > strengths.max() / 20)
    if (np.diff(places) >= _SMALLEST_CELL / 2).sum() + 2 < _FEWEST_LINES:
        return None
    length = grey.shape[1]
    counts = np.arange(_FEWEST_LINES, min(_MOST_LINES, length // _SMALLEST_CELL) + 1)[:, None, None]
    starts = np.arange(_THICKEST_FRAME)[:, None]
    phases = (places + 0.5 - starts) * counts / (length - 2 * starts)
    agreement = np.cos(math.tau * phases) @ strengths[places] / strengths[places].sum()
    if agreement.max(initial=0) < _IN_STEP:
        return None
    index, start = divmod(int(agreement.argmax()), _THICKEST_FRAME)
    count = _FEWEST_LINES + index
    return count, start, (length - 2 * start) / count
