"""Akari for Gymnasium, as `gymnasium.make("lamplighter.gym:Akari-v0")` or `make_vec`.

An action is a cell, as row * columns + column, and places or removes its bulb. `action_mask` in
`info` allows removing any bulb, and placing one where it breaks no rule yet. Other actions do what
they do in the game: a bulb stays though it breaks a rule, and a wall does not change.

An observation has a plane for each name in `PLANES`, with -1 where a clue is absent. Completing the
board earns 1 and ends the episode. Both environments take these keywords:

variant      classic, akagram or regional, for new puzzles. The default is classic.
difficulty   Their grade. The default is easy.
size         A side, or (rows, columns). The default is 10, or the largest in the source.
plays        How many episodes running a board has each new puzzle, turned or mirrored anew.
             The default is 1, or 8 in a vector environment.
source       What `lamplighter.load` takes, or games, puzzles, records or a pandas table, to draw
             from. Marks are ignored, and smaller boards are padded with walls.
max_steps    When an episode is truncated. The default is twice the cells.
shaping      Each step also earns this times the share of the empty board's faults that it mends,
             or loses as much for those that it makes. A fault is a cell that is dark or in a beam
             with two bulbs, or a bulb by which a count is off. The default is 0.
judge_moves  Whether `info["move"]` says forced, harmless, fatal, lost or unknown.
budget       The steps of search for judging one move, after which it is unknown.
render_mode  ansi or rgb_array.

`reset(options={"puzzle": puzzle})` starts on that game, puzzle or record. A vector environment's
`seed` is a list with one for each board, or a number that stands for seed, seed + 1 and so on.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from lamplighter._episodes import Episodes, Flags, Planes
from lamplighter._printing import to_rgb
from lamplighter.engine import Game
from lamplighter.engine.interface.drawing import draw_board
from lamplighter.engine.interface.learning import PLANES

__all__ = ["PLANES", "AkariEnv", "AkariVectorEnv"]

Info = dict[str, Any]
_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class AkariEnv(gymnasium.Env[Planes, np.int64]):
    """One board. See the module for the keywords."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, plays: int = 1, **keywords: Any) -> None:
        self.render_mode = _checked(render_mode)
        self._episodes = episodes = Episodes(1, plays=plays, **keywords)
        self.observation_space = episodes.observation_space
        self.action_space = episodes.action_space

    @property
    def game(self) -> Game:
        """A copy of the board as it stands."""
        return self._episodes.games()[0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        episodes = self._episodes
        if seed is not None:
            episodes.seed(0, self.np_random)
        episodes.start(np.ones(1, np.bool_), (options or {}).get("puzzle"))
        return episodes.planes[0].copy(), {"action_mask": episodes.masks[0].copy()}

    def step(self, action: int | np.integer[Any]) -> tuple[Planes, float, bool, bool, Info]:
        episodes = self._episodes
        if episodes.has_ended[0]:
            raise ResetNeeded("no episode is under way; call reset")
        [reward], [terminated], [truncated], [kind] = episodes.step(np.array([action]))
        info = {"action_mask": episodes.masks[0].copy()} | ({"move": kind} if kind else {})
        return episodes.planes[0].copy(), float(reward), bool(terminated), bool(truncated), info

    def render(self) -> Any:
        return self.render_mode and _frame(self.game, self.render_mode)


class AkariVectorEnv(VectorEnv[Planes, ArrayLike, NDArray[Any]]):
    """Many boards, stepped in the core, in any `autoreset_mode`. See the module for the rest."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        plays: int = 8,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        self.num_envs, self.render_mode = num_envs, _checked(render_mode)
        self.metadata = _METADATA | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self._episodes = episodes = Episodes(num_envs, plays=plays, **keywords)
        if max_episode_steps:  # which `make` turns into a wrapper, but `make_vec` passes on
            episodes.max_steps = min(episodes.max_steps, max_episode_steps)
        self.single_observation_space = episodes.observation_space
        self.single_action_space = episodes.action_space
        self.observation_space = batch_space(episodes.observation_space, num_envs)
        self.action_space = batch_space(episodes.action_space, num_envs)

    @property
    def games(self) -> list[Game]:
        """A copy of each board as it stands."""
        return self._episodes.games()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Planes, Info]:
        episodes, options, every = self._episodes, options or {}, np.ones(self.num_envs, np.bool_)
        which = np.asarray(options.get("reset_mask", every))
        if which.shape != every.shape or which.dtype != every.dtype:
            raise ValueError("reset_mask needs True or False for each board")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if seed is not None and len(seed) != self.num_envs:
            raise ValueError(f"{self.num_envs} boards need as many seeds, not {len(seed)}")
        for board, own in enumerate(() if seed is None else seed):
            if own is not None and which[board]:
                episodes.seed(board, np.random.default_rng(own))
        episodes.start(which, options.get("puzzle"))
        return episodes.planes.copy(), _entry("action_mask", episodes.masks, every)

    def step(self, actions: ArrayLike) -> tuple[Planes, NDArray[np.float64], Flags, Flags, Info]:
        episodes, mode = self._episodes, self.metadata["autoreset_mode"]
        to_start = episodes.has_ended.copy()
        if mode is AutoresetMode.DISABLED and to_start.any():
            raise ResetNeeded("an episode has ended; call reset with its reset_mask")
        rewards, terminated, truncated, kinds = episodes.step(actions)
        info = _entry("move", kinds, ~to_start) if episodes.judges_moves else {}
        if mode is AutoresetMode.SAME_STEP and (to_start := terminated | truncated).any():
            last = np.full(self.num_envs, None)
            for board in np.flatnonzero(to_start):
                last[board] = episodes.planes[board].copy()
            last_info = _entry("action_mask", episodes.masks, to_start)
            last_info |= _entry("move", kinds, to_start) if episodes.judges_moves else {}
            info |= _entry("final_obs", last, to_start) | _entry("final_info", last_info, to_start)
        if to_start.any():
            episodes.start(to_start)
        info |= _entry("action_mask", episodes.masks, np.ones_like(to_start))
        return episodes.planes.copy(), rewards, terminated, truncated, info

    def render(self) -> Any:
        return self.render_mode and tuple(_frame(game, self.render_mode) for game in self.games)


def _entry(key: str, values: Any, has_value: Flags) -> Info:
    """A vector environment's info pairs each key with a mask of the boards that have it."""
    return {key: values.copy(), f"_{key}": has_value.copy()}


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *_METADATA["render_modes"]):
        raise ValueError(f"render_mode is ansi or rgb_array, not {render_mode!r}")
    return render_mode


def _frame(game: Game, render_mode: str) -> Any:
    if render_mode == "rgb_array":
        return np.array(to_rgb(game))
    return draw_board(game.puzzle, game.marks, lit=game.lighting.flags)


gymnasium.register(
    "Akari-v0", f"{__name__}:AkariEnv", vector_entry_point=f"{__name__}:AkariVectorEnv"
)
