"""Makes some places of a board stand out, while the rest stays as easy to read as in play."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lamplighter.engine import Cell
from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.scene.cell_appearance import Appearance
from lamplighter.frontends.scene.theme import Theme, mix

_FADED_INK = 0.25  # of the ground, in a digit or a cross
_FADED_HUES = 0.35


class Spotlight(NamedTuple):
    cells: frozenset[Cell]
    subjects: frozenset[Cell]
    """The numbers, totals and unlit cell that a text speaks of."""
    span: tuple[range, range] | None
    """The rows and columns to magnify if the cells are too small to read."""

    def applied(self, place: Cell, appearance: Appearance) -> Appearance:
        """A place's appearance here. A subject is shown as it was before the frame's own marks."""
        if place not in self.subjects or appearance.symbol == "*":
            return appearance
        if appearance.is_lit_on_trial:
            return appearance._replace(is_lit=False, is_lit_on_trial=False, rays=(0, 0, 0, 0))
        return appearance if appearance.is_open else appearance._replace(state=CountState.UNDER)


@lru_cache(maxsize=4)
def inside(theme: Theme) -> Theme:
    return replace(theme, floor=theme.spotlit_floor)


@lru_cache(maxsize=4)
def outside(theme: Theme) -> Theme:
    """Drained of colour, not darkened: that would turn light brown, and lose the walls."""
    return replace(
        theme,
        floor=theme.faded_floor,
        lit_floor=theme.faded_light,
        beam=theme.faded_light,
        digit=mix(theme.digit, theme.wall, _FADED_INK),
        cross=mix(theme.cross, theme.faded_floor, _FADED_INK),
        vividness=theme.vividness * _FADED_HUES,
    )
