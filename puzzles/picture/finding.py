"""What one lattice of a page turns out to be, read apart from its neighbours and any way up."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from lamplighter.puzzles.picture.board import LONGEST_SIDE, Board, find_board
from lamplighter.puzzles.picture.judging import judge
from lamplighter.puzzles.picture.lattice import Lattice, Span
from lamplighter.puzzles.picture.neighbours import Neighbours
from lamplighter.puzzles.picture.network import CELL, Array, Ground
from lamplighter.puzzles.picture.patches import Pyramid
from lamplighter.puzzles.picture.result import OtherPuzzleError, Outcome, PictureError, Reading

_FEWEST_TO_NAME = 16  # cells of a grid that is worth a refusal of its own
_FEWEST_PATTERNS = 3  # of walls in a row; a table with dark headings has two
_VIEW_CELL, _VIEW_SIDE = 64, 1400  # pixels


class Finding(NamedTuple):
    """A grid on a page, with its reading or the reason that it has none."""

    lattice: Lattice
    span: Span
    outcome: Outcome
    is_surely_a_board: bool
    """Whether it is a plain grid with scattered walls, and so must not go unmentioned."""

    @property
    def outline(self) -> Array:
        return self.lattice.outline(self.span)

    @property
    def area(self) -> float:
        return cv2.contourArea(self.outline)

    @property
    def doubtful_share(self) -> float:
        if isinstance(self.outcome, PictureError):
            return math.inf
        return len(self.outcome.doubts) / math.prod(self.span.shape)

    @property
    def is_sure(self) -> bool:
        return not self.doubtful_share


def read_lattice(pyramid: Pyramid, lattice: Lattice, others: list[Array]) -> Finding | None:
    """The grid on a lattice, if it has one. `others` are the outlines of the page's grids."""
    if min(lattice.span.shape) > _FEWEST_TO_NAME and max(lattice.span.shape) > LONGEST_SIDE:
        error = PictureError(f"a board in a picture may have {LONGEST_SIDE} cells a side")
        return Finding(lattice, lattice.span, error, lattice.is_solid)
    level = pyramid.level_for(lattice.pitch, CELL)
    scale = pyramid.scale_of(level)
    found = _read_any_way_up(level, lattice.scaled(1 / scale), [each / scale for each in others])
    return found and found._replace(lattice=found.lattice.scaled(scale))


def view_of(pyramid: Pyramid, finding: Finding) -> bytes:
    """The picture that `Reading.view` holds."""
    span = finding.span.widened(1)
    cell = min(_VIEW_CELL, max(CELL, _VIEW_SIDE // max(span.shape)))
    level = pyramid.level_for(finding.lattice.pitch, cell)
    lattice = finding.lattice.scaled(1 / pyramid.scale_of(level))
    return cv2.imencode(".jpg", lattice.straighten(level, span, cell))[1].tobytes()


def _read_any_way_up(image: Array, lattice: Lattice, others: list[Array]) -> Finding | None:
    """A board as it stands; or turned, if only that gives a reading without doubts."""
    upright = _read_apart(image, lattice, others)
    if upright is None:
        return None
    if _is_mostly_illegible(upright.outcome):
        for _ in range(3):
            lattice = lattice.turned()
            board = find_board(image, lattice, Neighbours.among(others, lattice))
            if board and _is_upright((turned := _judged(board)).outcome):
                return turned
    is_worth_naming = math.prod(upright.span.shape) >= _FEWEST_TO_NAME
    return upright if is_worth_naming or isinstance(upright.outcome, Reading) else None


def _read_apart(image: Array, lattice: Lattice, others: list[Array]) -> Finding | None:
    """A board with its neighbours hidden; or with them, if they may be parts of it."""
    neighbours = Neighbours.among(others, lattice)
    board = find_board(image, lattice, neighbours)
    found = board and _judged(board)
    if neighbours.boxes and not (found and found.is_sure):
        board = find_board(image, lattice, Neighbours([]))
        if board and (whole := _judged(board)).doubtful_share < (
            found.doubtful_share if found else math.inf
        ):
            return whole
    return found


def _judged(board: Board) -> Finding:
    outcome: Outcome
    try:
        outcome = judge(board)
    except OtherPuzzleError as error:
        outcome = error
    walls = board.inside.ground.argmax(2) == Ground.WALL
    is_board = board.lattice.is_solid and len(np.unique(walls, axis=0)) >= _FEWEST_PATTERNS
    return Finding(board.lattice, board.span, outcome, is_board)


def _is_mostly_illegible(outcome: Outcome) -> bool:
    if isinstance(outcome, PictureError):
        return True
    digits = sum(map(str.isdigit, "".join(outcome.record["grid"])))
    return len(outcome.doubts) > digits / 4 and "regions" not in outcome.record


def _is_upright(outcome: Outcome) -> bool:
    """Whether it has no doubts, and a digit that can be read only one way up."""
    if isinstance(outcome, PictureError):
        return False
    return not outcome.doubts and not set("234").isdisjoint("".join(outcome.record["grid"]))
