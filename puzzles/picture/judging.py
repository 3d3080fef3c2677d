"""A board to a reading: its likeliest puzzle, its marks and its doubts."""

from contextlib import suppress

from lamplighter.engine import Cell, Game, SolveStatus
from lamplighter.puzzles.picture import doubts, guesses, other_puzzles
from lamplighter.puzzles.picture.board import Board
from lamplighter.puzzles.picture.choosing import (
    BUDGET,
    choose,
    is_legible,
    other_ground,
    status_of,
    unconfirmed,
)
from lamplighter.puzzles.picture.guesses import Guesses
from lamplighter.puzzles.picture.marks import read_marks
from lamplighter.puzzles.picture.result import OtherPuzzleError, Reading
from lamplighter.puzzles.picture.totals import total_layers

_MANY_BORDERS = 0.15  # of the sides between open cells: too many legible ones to be chance


def judge(board: Board) -> Reading:
    """The best reading of a board. Raises OtherPuzzleError if it is not Akari's."""
    reading, _ = _judge(board)
    is_worth_another_try = reading.doubts and "regions" in reading.record
    if is_worth_another_try and (tinted := guesses.with_borders_by_colour(board)):
        with suppress(OtherPuzzleError):
            other, status = _judge(tinted)
            if status is SolveStatus.UNIQUE and len(other.doubts) < len(reading.doubts):
                return other
    other_puzzles.refuse_illegible(reading)
    return reading


def _judge(board: Board) -> tuple[Reading, SolveStatus]:
    shape, cells = board.span.shape, guesses.cell_guesses(board)
    courtyards = guesses.courtyard_layer(board.inside, cells)
    other_puzzles.refuse_by_looks(board.inside, courtyards is not None)
    layers = [*total_layers(board), *filter(None, [courtyards])]
    kept, values, status = choose(cells, layers, shape)
    left_out: set[Cell] = set()
    if courtyards and kept.keys().isdisjoint(courtyards.guesses):
        # Legible borders are left out only where the puzzle is sound without them alone.
        both = values | {where: ranked[0][1] for where, ranked in courtyards.guesses.items()}
        left_out = _legible_borders(courtyards.guesses)
        if left_out:
            with_both = status_of(both, shape, BUDGET)
            if with_both is SolveStatus.UNIQUE or status is not SolveStatus.UNIQUE:
                kept, values, status, left_out = kept | courtyards.guesses, both, with_both, set()
    flipped = {} if status is SolveStatus.UNIQUE else other_ground(board, cells, values)
    if flipped:
        values, status = values | flipped, SolveStatus.UNIQUE
    record = guesses.record_of(values, shape)
    if status is not SolveStatus.UNIQUE:
        other_puzzles.refuse_unsolved(board.inside, record)
    other_puzzles.refuse_without_clues(record)

    if status is SolveStatus.UNIQUE:
        unsure, suspects = unconfirmed(kept, values, shape) | set(flipped), set()
        solution = Game.from_dict(record).solve(budget=BUDGET).solution
    else:
        unsure, solution = {where for where in kept if not is_legible(kept, where)}, None
        suspects = doubts.suspects(kept, values, shape, status)
    marks, doubtful_marks = read_marks(board, record["grid"], solution)
    if marks != record["grid"]:
        record["marks"] = marks
    places = left_out.union(
        *unsure,
        suspects,
        doubtful_marks,
        doubts.edges(board),
        doubts.loose_borders(values, record),
        doubts.labelled_cells(board, record),
        doubts.stray_totals(layers, kept, shape),
        doubts.lone_totals(values, shape),
    )
    listed = tuple(sorted(places))
    return Reading(record, listed, doubts.message(listed, status) if listed else ""), status


def _legible_borders(sides: Guesses) -> set[Cell]:
    """The cells beside legible borders, if there are many of those."""
    borders = [where for where in sides if sides[where][0][1] and is_legible(sides, where)]
    is_many = len(borders) >= _MANY_BORDERS * len(sides)
    return {cell for where in borders for cell in where} if is_many else set()
