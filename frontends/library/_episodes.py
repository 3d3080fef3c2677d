"""Episodes on many boards at once. Both environments are views of this."""

import operator
from collections.abc import Iterator
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from lamplighter._episode_puzzles import GeneratedPuzzles, GivenPuzzles, Size, padded
from lamplighter._files import as_game
from lamplighter.engine import Game, Puzzle
from lamplighter.engine.interface.generating import Recipe
from lamplighter.engine.interface.learning import PLANES, BoardArrays, as_rows, move_kind

Flags = NDArray[np.bool_]
Planes = NDArray[np.int16]


class Episodes:
    """The boards, their puzzles and their rewards. `lamplighter.gym` describes the keywords."""

    def __init__(
        self,
        count: int,
        *,
        plays: int,
        variant: str | None = None,
        size: int | Size | None = None,
        difficulty: str | None = None,
        source: Any = None,
        max_steps: int | None = None,
        shaping: float = 0.0,
        judge_moves: bool = False,
        budget: int | None = None,
    ) -> None:
        for name, number in (("num_envs", count), ("plays", plays), ("max_steps", max_steps)):
            if number is not None and operator.index(number) < 1:
                raise ValueError(f"{name} must be at least 1, not {number}")
        sides = None if size is None else _sides(size)
        self.puzzles: GeneratedPuzzles | GivenPuzzles
        if source is None:
            recipe = Recipe(variant or "classic", *(sides or (10, 10)), difficulty or "easy")
            self.puzzles = GeneratedPuzzles(recipe, plays)
        elif variant or difficulty:
            raise ValueError("variant and difficulty are for new puzzles, and not for a source")
        else:
            self.puzzles = GivenPuzzles(source, sides)
        rows, columns = self.puzzles.size
        cells = rows * columns
        self.max_steps = max_steps or 2 * cells
        self.judges_moves, self._budget, self._shaping = judge_moves, budget, float(shaping)

        self._arrays = BoardArrays(count, cells)
        self.planes = np.frombuffer(self._arrays.planes, np.int16).reshape(count, -1, rows, columns)
        self.masks = np.frombuffer(self._arrays.masks, np.int8).reshape(count, cells)
        self._faults = np.frombuffer(self._arrays.faults, np.int32)
        self._first_faults, self._steps = np.ones(count), np.zeros(count, np.int64)
        self._playing: dict[int, Puzzle] = {}
        self._series: dict[int, Iterator[Puzzle]] = {}
        self.has_ended = np.ones(count, np.bool_)

        low, high = np.full_like(self.planes[0], -1), np.full_like(self.planes[0], cells)
        number = PLANES.index("number")  # the planes before it are flags
        low[:number], high[:number], high[number] = 0, 1, 4
        self.observation_space = spaces.Box(low, high, dtype=np.int16)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(cells)

    def seed(self, board: int, rng: np.random.Generator) -> None:
        """Draw a board's puzzles with this from now on."""
        self._series[board] = self.puzzles.series(rng)

    def start(self, which: Flags, puzzle: Any = None) -> None:
        """Begin an episode on each of these boards, with this puzzle or else with the next."""
        boards = np.flatnonzero(which).tolist()
        if puzzle is None:
            puzzles = [self._next_puzzle(board) for board in boards]
        else:
            puzzles = [padded(as_game(puzzle, "reset").puzzle, self.puzzles.size)] * len(boards)
        for board, drawn in zip(boards, puzzles, strict=True):
            self._arrays.start(board, drawn.compiled)
            self._playing[board] = drawn
        self._first_faults[boards] = np.maximum(self._faults[boards], 1)
        self._steps[boards], self.has_ended[boards] = 0, False

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], Flags, Flags, NDArray[Any]]:
        """Move on each board in play: the rewards, terminations, truncations and kinds of move."""
        self._check_started()
        cells, is_playing = np.asarray(actions), ~self.has_ended
        if cells.shape != is_playing.shape or cells.dtype.kind not in "iu":
            raise ValueError(f"each board needs one whole number as its action, not {actions!r}")
        if cells.min() < 0 or cells.max() >= self.action_space.n:
            raise ValueError(f"actions go from 0 to {self.action_space.n - 1}, unlike {actions!r}")
        faults, before = self._faults.copy(), self._arrays.marks()
        self._arrays.toggle(np.where(is_playing, cells.astype(np.int64), -1).tobytes())
        self._steps += 1
        terminated = is_playing & (self._faults == 0)
        truncated = is_playing & ~terminated & (self._steps >= self.max_steps)
        self.has_ended = self.has_ended | terminated | truncated
        # A difference of potentials, so moves that come back to a position earn nothing.
        rewards = terminated + self._shaping * (faults - self._faults) / self._first_faults
        kinds = np.full(len(cells), None)
        if self.judges_moves:
            after = self._arrays.marks()
            for at in np.flatnonzero(is_playing).tolist():
                kinds[at] = move_kind(self._playing[at], before[at], after[at], self._budget).value
        return rewards, terminated, truncated, kinds

    def games(self) -> list[Game]:
        self._check_started()
        columns, marks = self.puzzles.size[1], enumerate(self._arrays.marks())
        return [Game(self._playing[at], as_rows(symbols, columns)) for at, symbols in marks]

    def _next_puzzle(self, board: int) -> Puzzle:
        if (
            puzzle := next(self._series.get(board, iter(())), None)
        ) is None:  # or an error ended it
            self.seed(board, np.random.default_rng())
        return puzzle or next(self._series[board])

    def _check_started(self) -> None:
        if len(self._playing) < len(self.has_ended):
            raise ResetNeeded("call reset first")


def _sides(size: Any) -> Size:
    if np.shape(size) not in ((), (2,)) or np.asarray(size).dtype.kind not in "iu":
        raise ValueError(f"size is a number, or the rows and the columns, not {size!r}")
    rows, columns = np.broadcast_to(size, 2).tolist()
    if min(rows, columns) < 1:
        raise ValueError(f"size must be at least 1, not {size!r}")
    return rows, columns
