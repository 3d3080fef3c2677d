"""What the network saw, put right by a closer look and by comparing like cells."""

import math

import numpy as np

from lamplighter.puzzles.picture.board import Board
from lamplighter.puzzles.picture.network import Ground, Symbol
from lamplighter.puzzles.picture.signs import kinds_of, read_enlarged

_PLAIN, _PLAIN_BORDER = 0.95, 0.98  # chances
_TINY, _SMALL = 0.2, 0.3  # cells: the sizes under which a first look at a digit is poor, and weak
_OBLONG = 1.45  # cells that are more so have their digits squashed in the first look
_STROKE_ODDS = 30  # that an upright stroke is a 1, and no other digit
_SAME_SIZE = 0.65
_SAME_GLYPH = 0.97  # a correlation
_SAME_COLOUR, _SAME_SHADE = 8, 14  # levels of any channel
_NO_INK = 10
_FEWEST_VOTES, _MOST_VOTERS = 2, 400


def refine(board: Board) -> None:
    """Change the board's sight in place."""
    _vote_on_grounds(board)
    _vote_on_borders(board)
    _clear_bare_walls(board)
    _reread_digits(board)
    _share_among_like_signs(board)


def _vote_on_grounds(board: Board) -> None:
    """Settle an unclear cell as wall or floor, if all the plain cells of its colour agree."""
    ground = board.inside.ground
    is_plain = ground[..., Ground.FLOOR :].max(2) > _PLAIN
    colours, grounds = board.colours[is_plain][:_MOST_VOTERS], ground[is_plain][:_MOST_VOTERS]
    for cell in zip(*np.nonzero(~is_plain), strict=True):
        votes = grounds[np.abs(colours - board.colours[cell]).max(1) < _SAME_COLOUR]
        if len(votes) >= _FEWEST_VOTES and votes.mean(0).max() > _PLAIN:
            chances = (ground[cell] + 0.02) * votes.mean(0)
            ground[cell] = chances / chances.sum()


def _vote_on_borders(board: Board) -> None:
    """The same for a border, by the sides that are as dark: those on its own line, if any are.

    In small print one line may be two pixels wide and the next one, but each is even along itself.
    """
    sight = board.inside
    is_open = sight.ground.argmax(2) == Ground.FLOOR
    # Numbers seldom go with courtyards, and only on an even floor does a shade tell a line's width.
    if (sight.symbol.argmax(2) < 5).any() or not is_open.any():
        return
    if np.ptp(np.percentile(board.colours[is_open].mean(1), (5, 95))) > _SAME_SHADE:
        return
    for borders, shades, floor in (
        (sight.border_right.swapaxes(0, 1), board.side_shades[0].T, is_open.T),
        (sight.border_below, board.side_shades[1], is_open),
    ):
        is_side, is_plain = floor[:-1] & floor[1:], borders[:-1].max(2) > _PLAIN_BORDER
        for line, at in np.argwhere(is_side & ~is_plain):
            is_voter = is_side & is_plain & (np.abs(shades[:-1] - shades[line, at]) < _SAME_SHADE)
            votes = (
                borders[line][is_voter[line]] if is_voter[line].any() else borders[:-1][is_voter]
            )
            if len(votes) and votes.mean(0).max() > _PLAIN:
                chances = borders[line, at] * (votes.mean(0) + 0.02 / len(votes))
                borders[line, at] = chances / chances.sum()


def _clear_bare_walls(board: Board) -> None:
    ground, symbol = board.inside[:2]
    is_bare = (ground.argmax(2) == Ground.WALL) & (board.ink < _NO_INK)
    for cell in zip(*np.nonzero(is_bare & (symbol.argmax(2) == Symbol.NOTHING)), strict=True):
        if cell not in board.signs:
            symbol[cell] = np.arange(symbol.shape[2]) == Symbol.NOTHING


def _reread_digits(board: Board) -> None:
    """Look again at the walls' signs, enlarged, since digits may be small, thin or off centre."""
    ground, symbol = board.inside[:2]
    walls = map(tuple, np.argwhere(ground.argmax(2) == Ground.WALL).tolist())
    signs = {cell: board.signs[cell] for cell in walls if cell in board.signs}
    if not signs:
        return
    plain = {cell for cell in signs if symbol[cell][:5].max() > _PLAIN}
    usual = np.median([signs[cell].size for cell in plain or signs])
    is_distorted = abs(math.log(board.lattice.aspect)) > math.log(_OBLONG)
    cells = [
        cell
        for cell, sign in signs.items()
        if cell not in plain or usual < _SMALL or is_distorted
        # A board's digits are of one size, so a sign of another is a gleam or a pattern.
        if _SAME_SIZE < sign.size / usual < 1 / _SAME_SIZE
        if sign.size < _SMALL or symbol[cell].argmax() != Symbol.NOTHING
    ]
    for cell, close in zip(cells, read_enlarged([signs[cell] for cell in cells]), strict=True):
        if close.argmax() < 5:
            chances = (close + 0.01) * (
                symbol[cell] + (0.2 if usual < _TINY or is_distorted else 0.02)
            )
            if signs[cell].is_stroke:
                chances[1] *= _STROKE_ODDS
            symbol[cell] = chances / chances.sum()


def _share_among_like_signs(board: Board) -> None:
    """Where one glyph stands in several cells, let those that are unclear follow the rest."""
    symbol = board.inside.symbol
    rows, columns = board.span.shape
    inside = {(r, c): x for (r, c), x in board.signs.items() if 0 <= r < rows and 0 <= c < columns}
    for alike in kinds_of(inside, _SAME_GLYPH):
        at = tuple(np.transpose(alike))
        each = symbol[at]
        symbol[at] = np.where(each.max(1, keepdims=True) > _PLAIN, each, each.mean(0))
