"""The reasons to doubt a place that is not hard to see, and the message that lists doubts."""

from itertools import islice
from typing import Any

from lamplighter.engine import Cell, SolveStatus
from lamplighter.puzzles.picture.board import Board
from lamplighter.puzzles.picture.choosing import LEGIBLE, Values, status_of
from lamplighter.puzzles.picture.guesses import Guesses, Layer
from lamplighter.puzzles.picture.network import Ground
from lamplighter.puzzles.picture.result import TOTAL
from lamplighter.puzzles.picture.totals import most_bulbs

_DOUBTFUL_EDGE = 0.25  # the chance that a line of cells is on the other side of the board's edge
_DOTS = 0.42  # cells: the pattern of a cell in no courtyard, which is finer than any in play
_MOST_BLAMED = 150
_LEAST_SURE_LISTED, _MOST_NAMED = 3, 12
_VERDICTS = {
    SolveStatus.NONE: "as read, the puzzle has no solution",
    SolveStatus.MULTIPLE: "as read, the puzzle has more than one solution",
    SolveStatus.UNKNOWN: "the puzzle could not be shown to have exactly one solution",
}
_ADVICE = (
    'Correct or accept the reading with "lamplighter play", '
    'or in the record that "lamplighter convert --to jsonl" writes'
)


def loose_borders(values: Values, record: dict[str, Any]) -> set[Cell]:
    """The cells beside a border that parts nothing, so that another must have been missed."""
    borders = (where for where, value in values.items() if len(where) == 2 and value)
    return {
        cell
        for where in borders
        if len({record["regions"][row][column] for row, column in where}) == 1
        for cell in where
    }


def labelled_cells(board: Board, record: dict[str, Any]) -> set[Cell]:
    """The cells of courtyards with a total, a letter or a pattern, which are rules not read."""
    dotted = {cell for cell, sign in board.signs.items() if sign.size < _DOTS}
    marks = record.get("marks", record["grid"])
    return {
        (row, column)
        for row, line in enumerate(record.get("regions", ()))
        for column, region in enumerate(line)
        if region is not None and marks[row][column] == "."
        if board.is_labelled[row, column] or (row, column) in dotted
    }


def stray_totals(layers: list[Layer], kept: Guesses, shape: tuple[int, int]) -> set[Cell]:
    """Numbers beside the board that could be totals but were left out, or the reverse."""
    return {
        where[0]
        for layer in layers
        for where, ((chance, total), *_) in layer.guesses.items()
        if len(where) == 1 and total is not None and layer.is_caption == (where in kept)
        if where in kept or (chance >= LEGIBLE and total <= most_bulbs(shape, where[0]))
    }


def lone_totals(values: Values, shape: tuple[int, int]) -> set[Cell]:
    """A board's only total, if the puzzle is sound without it, since it may number the puzzle."""
    totals = [where for where, value in values.items() if TOTAL in where[0] and value is not None]
    is_lone = (
        len(totals) == 1 and status_of(values | {totals[0]: None}, shape) is SolveStatus.UNIQUE
    )
    return set(totals[0]) if is_lone else set()


def edges(board: Board) -> set[Cell]:
    """The cells along any side where the board may go on, or may end sooner."""
    outside = board.sight.ground[..., Ground.OUTSIDE]
    is_doubtful = board.is_cut.copy()
    for chances, doubtful in ((outside, is_doubtful), (outside.T, is_doubtful.T)):
        for side in (0, -1):
            doubtful[side] |= 1 - chances[side, 1:-1].mean() > _DOUBTFUL_EDGE
    rows, columns = is_doubtful.nonzero()
    return set(zip(rows.tolist(), columns.tolist(), strict=True))


def suspects(
    kept: Guesses, values: Values, shape: tuple[int, int], status: SolveStatus
) -> set[Cell]:
    """Where to look when there is not one solution: numbers that forbid any, or the least sure."""
    by_doubt = sorted(kept, key=lambda where: kept[where][0][0])
    blamed = []
    if status is SolveStatus.NONE:
        numbers = (where for where in by_doubt if str(values[where]).isdigit())
        for where in islice(numbers, _MOST_BLAMED):
            without = values | {where: None if TOTAL in where[0] else "#"}
            if status_of(without, shape) in (SolveStatus.UNIQUE, SolveStatus.MULTIPLE):
                blamed.append(where)
    return {cell for where in blamed or by_doubt[:_LEAST_SURE_LISTED] for cell in where}


def message(doubts: tuple[Cell, ...], status: SolveStatus) -> str:
    names = ", ".join(map(_name, doubts[:_MOST_NAMED]))
    if len(doubts) > _MOST_NAMED:
        names += f" and {len(doubts) - _MOST_NAMED} more"
    verdict = f"{_VERDICTS[status]}; " if status in _VERDICTS else ""
    return f"the picture may have been misread: {verdict}check {names}. {_ADVICE}"


def _name(place: Cell) -> str:
    row, column = place
    if TOTAL in place:
        return f"the total of {'row' if column == TOTAL else 'column'} {max(place) + 1}"
    return f"r{row + 1}c{column + 1}"
