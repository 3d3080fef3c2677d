"""The numbers beside a board, which may be totals, headings or part of a caption."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from lamplighter.engine import Cell
from lamplighter.puzzles.picture.board import Board
from lamplighter.puzzles.picture.guesses import Guesses, Layer, rank
from lamplighter.puzzles.picture.network import Sight
from lamplighter.puzzles.picture.result import TOTAL

_FEWEST_HEADINGS = 3
_HEADINGS, _PERHAPS_HEADINGS = 0.8, 0.5  # the share of a line's numbers that are in sequence
_FULL_LINE = 0.6  # the share of a line's places that show a number
_TOO_LARGE = 0.3  # the share of a line's numbers that no row could hold, if they are letters
_LEVEL = 0.12  # cells by which a total may be off the middle of its line

Line = list[list[tuple[float, Any]]]
"""For each place along one side, its possible numbers with their chances, the likeliest first."""


def total_layers(board: Board) -> Iterator[Layer]:
    """The totals of the rows and of the columns, from whichever side has more."""
    rows, columns = shape = board.span.shape
    pairs = (
        ([(row, TOTAL) for row in range(rows)], [(row, columns) for row in range(rows)]),
        ([(TOTAL, x) for x in range(columns)], [(rows, x) for x in range(columns)]),
    )
    lines = [[(side, _totals(board.sight, side)) for side in pair] for pair in pairs]
    has_headings = any(_share_in_sequence(x) >= _HEADINGS for pair in lines for _, x in pair)
    for (places, _), pair in zip(pairs, lines, strict=True):
        sides = [each for each in pair if _share_in_sequence(each[1]) < _HEADINGS]
        side, line = max(sides, key=lambda each: _share_shown(each[1]), default=([], []))
        numbers = [total for (_, total), *_ in line if total is not None]
        if not numbers:
            continue
        too_large = sum(number > most_bulbs(shape, places[0]) for number in numbers)
        is_counting = _share_in_sequence(line) >= _PERHAPS_HEADINGS
        is_full, is_tidy = _share_shown(line) > _FULL_LINE, _is_tidy(board, side, line)
        is_caption = (
            too_large >= max(2, _TOO_LARGE * len(numbers))
            or (len(numbers) == 1 and side[0][0] == rows)  # the number of the page
            or (has_headings and is_counting)
            or (not is_full and not is_tidy and _has_words(board, side, line))
        )
        # A few numbers count as totals only where totals usually stand.
        is_plain = (is_full or (is_tidy and side is places)) and not (is_caption or is_counting)
        guesses: Guesses = {(place,): each for place, each in zip(places, line, strict=True)}
        yield Layer(guesses, is_plain, is_caption)


def most_bulbs(shape: tuple[int, int], total: Cell) -> int:
    """The most that the row or column of a total could hold."""
    return (shape[total[1] == TOTAL] + 1) // 2


def _is_tidy(board: Board, side: list[Cell], line: Line) -> bool:
    """Whether all that is written along a side is numbers, each level with its row or column."""
    along = int(side[0][0] == side[1][0])
    signs = map(board.signs.get, side)
    return all(
        sign is None if total is None else sign and abs(sign.centre[along]) < _LEVEL
        for sign, ((_, total), *_) in zip(signs, line, strict=True)
    )


def _has_words(board: Board, side: list[Cell], line: Line) -> bool:
    """Whether more is written along a side that is not a number than is."""
    is_number = [ranked[0][1] is not None for ranked in line]
    others = sum(x in board.signs and not y for x, y in zip(side, is_number, strict=True))
    return others >= sum(is_number)


def _totals(sight: Sight, side: list[Cell]) -> Line:
    at = tuple(np.transpose(side) + 1)
    symbol, tens = sight.symbol[at], sight.tens[at]
    numbers = (tens[:, :, None] * symbol[:, None, :10]).reshape(len(tens), -1)
    values = [*range(numbers.shape[1]), None]
    return [rank(np.append(chances, 1 - chances.sum()), values) for chances in numbers]


def _share_shown(line: Line) -> float:
    return sum(total[0][1] is not None for total in line) / len(line)


def _share_in_sequence(line: Line) -> float:
    """How much of a line counts up or down from 0 or 1, as headings do."""
    values = [total[0][1] for total in line]
    shown = max(_FEWEST_HEADINGS, len(values) - values.count(None))
    return max(
        sum(value == number for number, value in enumerate(order, start)) / shown
        for order, start in product((values, values[::-1]), (0, 1))
    )
