"""Where an environment's puzzles come from: the generator, or a source."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from lamplighter._files import as_game, load
from lamplighter.engine import Game, Puzzle
from lamplighter.engine.interface.generating import Recipe, make_puzzle
from lamplighter.engine.interface.learning import turns_and_mirrorings

Size = tuple[int, int]
_FEWEST_KEPT = 128  # puzzles


class GeneratedPuzzles:
    """New puzzles without end. Making one takes as long as many episodes, so they are reused.

    Each of the first `boards` episodes has a new puzzle, and then one episode in every `plays`.
    The others draw one of the latest, turned or mirrored.
    """

    def __init__(self, recipe: Recipe, boards: int, plays: int) -> None:
        self.size = recipe.rows, recipe.columns
        self._recipe, self._boards, self._plays = recipe, boards, plays
        self._latest: deque[Puzzle] = deque(maxlen=8 * max(boards, _FEWEST_KEPT))
        self._episodes = 0

    def restart(self) -> None:
        self._latest.clear()
        self._episodes = 0

    def draw(self, rng: np.random.Generator, count: int) -> Iterator[Puzzle]:
        for number in rng.integers(1 << 62, size=count).tolist():
            self._episodes += 1
            if self._episodes > self._boards and self._episodes % self._plays:
                yield self._latest[number % len(self._latest)]
                continue
            puzzle = make_puzzle(self._recipe, number)
            if self._plays > 1:
                turns = turns_and_mirrorings(puzzle)
                self._latest += (turn for turn in turns if turn.rows == puzzle.rows)
            yield puzzle


class GivenPuzzles:
    """The puzzles of a source, all equally likely, and padded to one size."""

    def __init__(self, source: Any, size: Size | None) -> None:
        puzzles = list(_puzzles_in(source))
        if not puzzles:
            raise ValueError("the source has no puzzles")
        self.size = size or (max(p.rows for p in puzzles), max(p.columns for p in puzzles))
        self._puzzles = [padded(puzzle, self.size) for puzzle in puzzles]

    def restart(self) -> None:
        """A draw depends on no earlier one."""

    def draw(self, rng: np.random.Generator, count: int) -> Iterator[Puzzle]:
        return map(self._puzzles.__getitem__, rng.integers(len(self._puzzles), size=count).tolist())


def _puzzles_in(source: Any) -> Iterator[Puzzle]:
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
