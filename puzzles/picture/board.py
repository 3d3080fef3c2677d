"""Where on a lattice the board is, and what the network sees on it and beside it."""

from typing import NamedTuple

import cv2
import numpy as np

from lamplighter.engine import Cell
from lamplighter.puzzles.picture import signs
from lamplighter.puzzles.picture.lattice import Lattice, Span
from lamplighter.puzzles.picture.neighbours import Neighbours
from lamplighter.puzzles.picture.network import CELL, Array, Ground, Sight, Symbol, look
from lamplighter.puzzles.picture.pyramid import Pyramid
from lamplighter.puzzles.picture.signs import FINE_CELL, Sign

LONGEST_SIDE = 100
"""In cells. The network needs about 30 kB for each."""
LEAST_INK = 28
"""A range of brightness that a bare cell does not have."""
_SHORTEST_SIDE = 3
_MARGIN = 2  # cells looked at beyond the board
_MOST_LOOKS = 5
_SECOND_LOOK_SHIFT = 0.03  # cells
_CORNERS = [3, 4, 5, -6, -5, -4]  # pixels of a cell that neither its lines nor its sign cover
_SURE_ODDS = 4.0  # no one cell counts for more than this, as a logarithm


class Board(NamedTuple):
    lattice: Lattice
    span: Span
    sight: Sight
    """Of the board with one cell more on each side, where totals stand."""
    ink: Array
    """For each cell, the range of brightness in its middle. This owes nothing to the network."""
    colours: Array
    """For each cell, the colour behind its sign. Nor does this."""
    is_cut: Array
    """For each cell, whether the edge of the picture takes part of it."""
    contrasts: Array
    """For each cell, the strength of whatever is drawn in it, out to its edges."""
    is_labelled: Array
    """For each cell, whether it has a small sign in a corner."""
    side_shades: Array
    """For the right and the lower side of each cell, its brightness."""
    signs: dict[Cell, Sign]
    """Those in its cells, and in the cells round it."""

    @property
    def inside(self) -> Sight:
        return self.sight.part(slice(1, -1), slice(1, -1))


def find_board(pyramid: Pyramid, lattice: Lattice, neighbours: Neighbours) -> Board | None:
    """The board on a lattice, if it has one."""
    span = lattice.span
    for _ in range(_MOST_LOOKS):
        if max(span.shape) > LONGEST_SIDE + 2 * _MARGIN:
            return None
        seen = span.widened(_MARGIN)
        straight = neighbours.hide(pyramid.straighten(lattice, seen, CELL), seen, span)
        first = look(straight)
        top, left, bottom, right = _likeliest_span(first)
        span = Span(seen.top + top, seen.left + left, seen.top + bottom, seen.left + right)
        if min(span.shape) < _SHORTEST_SIDE:
            return None
        is_wall = first.ground[1:-1, 1:-1].argmax(2) == Ground.WALL
        walls = _colours(straight)[is_wall] if neighbours.boxes else np.empty(0)
        if parts := neighbours.parts_of(span, straight, seen, walls):
            neighbours = Neighbours([box for box in neighbours.boxes if box not in parts])
            edges = np.round([span, *parts]).astype(int)
            span = Span(*edges[:, :2].min(0).tolist(), *edges[:, 2:].max(0).tolist())
        elif min(top, left, seen.bottom - span.bottom, seen.right - span.right) > 0:
            break
    else:
        return None
    # What two looks disagree on is doubtful, however sure each is.
    first = first.part(slice(top - 1, bottom + 1), slice(left - 1, right + 1))
    seen = span.widened(1)
    straight = pyramid.straighten(lattice, seen, CELL, _SECOND_LOOK_SHIFT)
    second = look(neighbours.hide(straight, seen, span))
    sight = Sight(*((a + b) / 2 for a, b in zip(first, second, strict=True)))
    is_theirs = neighbours.totals_in(seen)
    is_theirs[:-1, :-1] = False
    sight.symbol[is_theirs] = np.arange(sight.symbol.shape[2]) == Symbol.NOTHING
    fine = neighbours.hide(pyramid.straighten(lattice, seen, FINE_CELL), seen, span)
    return Board(
        lattice,
        span,
        sight,
        ink=_ink(straight),
        colours=_colours(straight),
        is_cut=_cut_cells(pyramid.image, lattice, span),
        contrasts=signs.contrasts(fine)[1:-1, 1:-1],
        is_labelled=signs.labelled_cells(fine)[1:-1, 1:-1],
        side_shades=signs.side_shades(fine)[:, 1:-1, 1:-1],
        signs=signs.find_signs(fine, lattice.aspect),
    )


def _likeliest_span(sight: Sight) -> Span:
    """The rectangle with the greatest sum of the odds that a cell is on the board."""
    outside = sight.ground[..., Ground.OUTSIDE].astype(float).clip(1e-6, 1 - 1e-6)
    odds = np.log((1 - outside) / outside).clip(-_SURE_ODDS, _SURE_ODDS)
    sums = np.pad(odds.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    best, span = 0.0, Span(0, 0, 0, 0)
    for top in range(len(odds)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        height, right = divmod(int(gains.argmax()), gains.shape[1])
        if gains[height, right] > best:
            best = gains[height, right]
            span = Span(top, int(bands[height, :right].argmin()), top + height + 1, right)
    return span


def _ink(straight: Array) -> Array:
    grey = cv2.blur(cv2.cvtColor(straight, cv2.COLOR_BGR2GRAY), (2, 2))[CELL:-CELL, CELL:-CELL]
    middle = slice(CELL // 4, -CELL // 4)
    cells = grey.reshape(len(grey) // CELL, CELL, -1, CELL)[:, middle, :, middle]
    return np.asarray(np.ptp(cells, axis=(1, 3)), float)


def _colours(straight: Array) -> Array:
    inside = straight[CELL:-CELL, CELL:-CELL]
    cells = inside.reshape(len(inside) // CELL, CELL, -1, CELL, 3)[:, _CORNERS][:, :, :, _CORNERS]
    return np.asarray(np.median(cells, axis=(1, 3)))


def _cut_cells(image: Array, lattice: Lattice, span: Span) -> Array:
    places = np.dstack(np.meshgrid(range(span.left, span.right), range(span.top, span.bottom)))
    centres = cv2.perspectiveTransform(places.astype(float), lattice.homography)
    room = np.minimum(centres, np.array(image.shape[1::-1]) - centres).min(2)
    return np.asarray(room < lattice.pitch / 4)
