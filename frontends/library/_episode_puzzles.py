"""Where an environment's puzzles come from: the generator, or a source."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, cycle, islice
from typing import Any

import numpy as np

from lamplighter._files import as_game, load
from lamplighter.engine import Game, Puzzle
from lamplighter.engine.interface.generating import Recipe, make_puzzle
from lamplighter.engine.interface.learning import turns_and_mirrorings

Size = tuple[int, int]
_AT_ONCE = 64  # random numbers, since NumPy is slow to give one


class GeneratedPuzzles:
    """New puzzles without end. Each is played `plays` times running, turned or mirrored anew."""

    def __init__(self, recipe: Recipe, plays: int) -> None:
        self.size = recipe.rows, recipe.columns
        self._recipe, self._plays = recipe, plays

    def series(self, rng: np.random.Generator) -> Iterator[Puzzle]:
        for number in _numbers(rng, 1 << 62):
            puzzle = make_puzzle(self._recipe, number)
            turns = (turn for turn in turns_and_mirrorings(puzzle) if turn.rows == puzzle.rows)
            yield from islice(chain([puzzle], cycle(turns)), self._plays)


class GivenPuzzles:
    """The puzzles of a source, all equally likely, and padded to one size."""

    def __init__(self, source: Any, size: Size | None) -> None:
        puzzles = list(_puzzles_in(source))
        if not puzzles:
            raise ValueError("the source has no puzzles")
        self.size = size or (max(p.rows for p in puzzles), max(p.columns for p in puzzles))
        self._puzzles = [padded(puzzle, self.size) for puzzle in puzzles]

    def series(self, rng: np.random.Generator) -> Iterator[Puzzle]:
        return map(self._puzzles.__getitem__, _numbers(rng, len(self._puzzles)))


def _numbers(rng: np.random.Generator, end: int) -> Iterator[int]:
    while True:
        yield from rng.integers(end, size=_AT_ONCE).tolist()


def _puzzles_in(source: Any) -> Iterator[Puzzle]:
    if hasattr(source, "iterrows"):  # a pandas table, which would iterate over its columns' names
        source = source.to_dict("records")
    if isinstance(source, Game | Puzzle | Mapping):
        yield as_game(source, "source").puzzle
    elif isinstance(source, Iterable) and not (
        isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read")
    ):
        for each in source:
            yield from _puzzles_in(each)
    else:
        yield from (game.puzzle for game in load(source))


def padded(puzzle: Puzzle, size: Size) -> Puzzle:
    """The puzzle with blank walls below and to the right, which leave its solutions as they are."""
    rows, columns = size
    if (puzzle.rows, puzzle.columns) == size:
        return puzzle
    if puzzle.rows > rows or puzzle.columns > columns:
        name = f"{puzzle.id or 'a puzzle'} is {puzzle.rows}x{puzzle.columns}"
        raise ValueError(f"{name}, and does not fit the environment's {rows}x{columns}")
    below, right = rows - puzzle.rows, [None] * (columns - puzzle.columns)
    return puzzle.replace(
        grid=[row.ljust(columns, "#") for row in (*puzzle.grid, *[""] * below)],
        row_totals=puzzle.row_totals and [*puzzle.row_totals, *[None] * below],
        column_totals=puzzle.column_totals and [*puzzle.column_totals, *right],
        regions=puzzle.regions
        and [[*row, *right] for row in puzzle.regions] + [[None] * columns] * below,
    )
