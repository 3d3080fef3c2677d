"""Where the board and the cards of a game go. A card never covers the board, nor moves it."""

from functools import lru_cache
from typing import NamedTuple

from lamplighter.engine import Puzzle
from lamplighter.frontends.desktop.board.camera import COMFORTABLE_CELL, LARGEST_FITTED_CELL
from lamplighter.frontends.desktop.reasons.side_panel import GAP, SIDE_WIDTH, WIDE_STRIP
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.places import gutters_of

EXAMPLE_ROOM = 1000, 960
"""For a small board and its card, whose buttons keep still as one example follows another."""
_STRIP_HEIGHT, _NARROW_STRIP_HEIGHT, _TALL_WINDOW_STRIP_HEIGHT = 76, 108, 140
_FRAME_ACROSS, _FRAME_DOWN = 40, 30  # what a board needs round its cells
_ROOM_TO_ZOOM = 1.2  # the least width of a zoomed board's place, in heights
# A column is easier to read than a strip, so it stays unless cells would be small and this much
# smaller than above a strip.
_ROOMY_CELL, _LEAST_GAIN = 56, 1.1


class Layout(NamedTuple):
    board: Box
    cards: Box
    """The room that is kept free for advice and menus."""
    is_strip: bool
    """Whether that is a strip below the board, and not a column beside it."""


@lru_cache(maxsize=1)  # it is asked for at every frame
def lay_out(body: Box, puzzle: Puzzle, is_zoomed: bool) -> Layout:
    beside, below = with_column(body, puzzle, is_zoomed), _with_strip(body)
    cell, cell_above_strip = (_cell_size(layout.board, puzzle) for layout in (beside, below))
    is_strip_better = cell < _ROOMY_CELL and cell_above_strip > _LEAST_GAIN * cell
    return below if body.is_tall or is_strip_better else beside


def with_column(body: Box, puzzle: Puzzle, is_zoomed: bool) -> Layout:
    """The board is as near the middle of the window as the column allows, with that beside it.

    A board that is zoomed, or is likely to be, gets more room than it needs whole.
    """
    room = body.cut_right(SIDE_WIDTH, GAP)[1]
    cell = min(_cell_size(room, puzzle), LARGEST_FITTED_CELL)
    width = cell * (puzzle.columns + gutters_of(puzzle)[0]) + _FRAME_ACROSS + GAP
    if is_zoomed or cell < COMFORTABLE_CELL:
        width = max(width, room.height * _ROOM_TO_ZOOM, room.width - SIDE_WIDTH - GAP)
    board = body.centred(min(width, room.width), body.height)
    board = board._replace(x=min(board.x, room.right - board.width))
    return Layout(board, body._replace(x=board.right + GAP, width=SIDE_WIDTH), False)


def _with_strip(body: Box) -> Layout:
    height = _STRIP_HEIGHT if body.width > WIDE_STRIP else _NARROW_STRIP_HEIGHT
    strip, board = body.cut_bottom(_TALL_WINDOW_STRIP_HEIGHT if body.is_tall else height, 2)
    return Layout(board, strip, True)


def _cell_size(board: Box, puzzle: Puzzle) -> float:
    left, top = gutters_of(puzzle)
    across = (board.width - _FRAME_ACROSS) / (puzzle.columns + left)
    return min(across, (board.height - _FRAME_DOWN) / (puzzle.rows + top))
