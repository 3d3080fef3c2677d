"""What one lattice of a page turns out to be, read apart from its neighbours and any way up."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from lamplighter.puzzles.picture.board import LONGEST_SIDE, Board, find_board
from lamplighter.puzzles.picture.judging import judge
from lamplighter.puzzles.picture.lattice import Lattice, Span
from lamplighter.puzzles.picture.neighbours import Neighbours
from lamplighter.puzzles.picture.network import CELL, Array, Ground, Symbol
from lamplighter.puzzles.picture.pyramid import Pyramid
from lamplighter.puzzles.picture.refining import refine
from lamplighter.puzzles.picture.result import OtherPuzzleError, Outcome, PictureError, Reading

_FEWEST_TO_NAME = 16  # cells of a grid that is worth a refusal of its own
_FEWEST_PATTERNS = 3  # of walls in a row; a table with dark headings has two
_PLAINER = 0.1
_VIEW_CELL, _VIEW_SIDE = 64, 1400  # pixels


class Finding(NamedTuple):
    """A grid on a page, with its reading or the reason that it has none."""

    lattice: Lattice
    span: Span
    outcome: Outcome
    is_surely_a_board: bool
    """Whether it is a plain grid with scattered walls, and so must not go unmentioned."""
    legibility: float = 0
    """How plain its digits were at the first look, from 0 to 1."""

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
    return _read_any_way_up(pyramid, lattice, others)


def view_of(pyramid: Pyramid, finding: Finding) -> bytes:
    """The picture that `Reading.view` holds."""
    span = finding.span.widened(1)
    cell = min(_VIEW_CELL, max(CELL, _VIEW_SIDE // max(span.shape)))
    return cv2.imencode(".jpg", pyramid.straighten(finding.lattice, span, cell))[1].tobytes()


def _read_any_way_up(pyramid: Pyramid, lattice: Lattice, others: list[Array]) -> Finding | None:
    """A board as it stands; or turned, if its digits are then plainer and it has no doubts."""
    upright = _read_apart(pyramid, lattice, others)
    if upright is None:
        return None
    if _is_mostly_illegible(upright.outcome):
        for _ in range(3):
            lattice = lattice.turned()
            board = find_board(pyramid, lattice, Neighbours.among(others, lattice))
            is_plainer = board and _legibility(board) > upright.legibility + _PLAINER
            if board and is_plainer and _is_upright((turned := _judged(board)).outcome):
                return turned
    is_worth_naming = math.prod(upright.span.shape) >= _FEWEST_TO_NAME
    return upright if is_worth_naming or isinstance(upright.outcome, Reading) else None


def _read_apart(pyramid: Pyramid, lattice: Lattice, others: list[Array]) -> Finding | None:
    """A board with its neighbours hidden; or with them, if it reads better, as parts of it."""
    neighbours, found = Neighbours.among(others, lattice), []
    for hidden in (neighbours, Neighbours([])) if neighbours.boxes else (neighbours,):
        if board := find_board(pyramid, lattice, hidden):
            found.append(_judged(board))
            if found[-1].is_sure:
                break
    return min(found, key=lambda each: each.doubtful_share, default=None)


def _legibility(board: Board) -> float:
    """How sure the network is of the signs on walls, on average."""
    ground, symbol = board.inside[:2]
    has_sign = (ground.argmax(2) == Ground.WALL) & (symbol.argmax(2) != Symbol.NOTHING)
    return float(symbol[has_sign, :5].max(1).mean()) if has_sign.any() else 0


def _judged(board: Board) -> Finding:
    legibility = _legibility(board)
    refine(board)
    outcome: Outcome
    try:
        outcome = judge(board)
    except OtherPuzzleError as error:
        outcome = error
    walls = board.inside.ground.argmax(2) == Ground.WALL
    is_board = board.lattice.is_solid and len(np.unique(walls, axis=0)) >= _FEWEST_PATTERNS
    return Finding(board.lattice, board.span, outcome, is_board, legibility)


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
