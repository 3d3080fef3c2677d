"""What one place on a board shows, whatever paints it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine import Cell, Difficulty
from lamplighter.engine.interface.basics import CountState
from lamplighter.engine.interface.drawing import line_label

LONGEST_RAY = 2
"""A beam is even from this many cells away from its bulb."""
WRONG = (CountState.OVER, CountState.UNREACHABLE)


class Highlight(StrEnum):
    BEAM = "beam"
    """In line with the cell that is pointed at."""
    EVIDENCE = "evidence"
    """What a deduction rests on, or anything else of interest."""
    TARGET = "target"
    """What a deduction concludes."""
    PROBLEM = "problem"


Highlights = Mapping[Cell, Highlight]


class PathStep(NamedTuple):
    """How the solving path decides a cell."""

    percent: int
    """How far through the solve."""
    round: int = 0
    """The round of its move, from 1; 0 for a cell that is only lit."""
    difficulty: Difficulty = Difficulty.EASY
    is_bulb: bool = False
    is_bottleneck: bool = False


class Appearance(NamedTuple):
    """All that a painter needs to know of one place. Places that look alike are equal."""

    symbol: str
    """As in `Game.marks`; for a total, its label."""
    state: CountState = CountState.UNDER
    """The state of the wall's number, the total, or the cell's courtyard."""
    highlight: Highlight | None = None
    is_trial: bool = False
    is_lit: bool = False
    is_lit_on_trial: bool = False
    """Whether all its light comes from trial bulbs."""
    is_clashing: bool = False
    rays: tuple[int, ...] = (0, 0, 0, 0)
    """For each of SIDES, the distance to the bulb that shines from there, or 0."""
    shade: int | None = None
    borders: int = 0
    """A bit for each of SIDES and then CORNERS that a courtyard's border runs along or through."""
    outline: int = 0
    """Likewise for its courtyard's whole outline, which also follows walls and the board's edge."""
    letter: str = ""
    """The name of a courtyard that is in several pieces."""
    total: str = ""
    """In a courtyard's first cell, its total if that is not 1."""
    path: PathStep | None = None
    share: int = 0
    """The percentage of the solutions with a bulb here, if that is on show and in doubt."""

    @property
    def is_open(self) -> bool:
        return self.symbol in (".", "*", "x")


def cell_appearance(
    shows_errors: bool,
    state: CountState,
    symbol: str,
    highlight: Highlight | None,
    path: PathStep | None,
    share: int,
    is_trial: bool,
    light: int,
    settled_light: int,
    clash: int,
    shade: int | None,
    borders: int,
    outline: int,
    letter: str,
    total: str,
    *rays: int,
) -> Appearance:
    """The appearance of a cell, from its entries in the layers of a scene."""
    bare = Appearance(symbol, _shown(state, shows_errors), highlight)
    if not bare.is_open:
        return bare
    is_clashing = bool(clash) and shows_errors
    lighting = bool(light), bool(light) and not settled_light, is_clashing, rays
    courtyard = shade, borders, outline, letter, total
    return Appearance._make(
        (symbol, bare.state, highlight, is_trial, *lighting, *courtyard, path, share)
    )


def total_appearance(
    shows_errors: bool, state: CountState, total: int | None, highlight: Highlight | None
) -> Appearance:
    return Appearance(line_label(total), _shown(state, shows_errors), highlight)


def _shown(state: CountState, shows_errors: bool) -> CountState:
    return state if shows_errors or state not in WRONG else CountState.UNDER
