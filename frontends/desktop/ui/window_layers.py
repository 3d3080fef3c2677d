"""What lies behind and above every screen: the sky, veils, notices and tips."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface

from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.form import BACK_BUTTON
from lamplighter.frontends.desktop.ui.text import LINE_HEIGHT, width_of
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import DARK, Theme, mix

_USUAL_BACK_BUTTON = Box(20, 20, 44, 44)
_LOW_NOTICE, _HIGH_NOTICE, _NOTICE_LINES = 52, 70, 3
_TIP_WIDTH = 270


@dataclass
class Sky(Widget):
    def draw(self, canvas: Canvas, state: State) -> None:
        canvas.surface.blit(sky(canvas.surface.get_size(), canvas.theme), (0, 0))


@lru_cache(maxsize=1)
def sky(size: tuple[int, int], theme: Theme) -> Surface:
    strip = Surface((1, size[1]))
    for y in range(size[1]):
        strip.set_at((0, y), mix(theme.sky, theme.horizon, (y / size[1]) ** 1.6))
    return pygame.transform.scale(strip, size)


@dataclass
class Veil(Widget):
    def draw(self, canvas: Canvas, state: State) -> None:
        canvas.veil(DARK.wall, 0.7 if canvas.theme.is_dark else 0.45)


@dataclass
class Bubble(Widget):
    """A few words in inverted colours."""

    text: str
    size: float

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        canvas.panel(self.box, theme.text, 9)
        canvas.text(self.text, self.box.inset(10, 2), self.size, theme.panel, align="centre")


def notice(text: str, others: Sequence[Widget], area: Box) -> Bubble:
    """A message over the screen's title, where no screen has a board.

    It keeps between Back and the header's next control, unless it is too long for that.
    """
    back = next((other.box for other in others if other.name == BACK_BUTTON), _USUAL_BACK_BUTTON)
    left, length, room = back.right + 8, _length_of(text, 15), area.inset(6)
    beside = Box(left, back.y, room.right - left, back.height)
    controls = (other.box for other in others if other.is_control and other.box.overlaps(beside))
    free = min((box.x - 6 for box in controls), default=room.right) - left
    width = min(length + 26, max(free, length / _NOTICE_LINES + 60), room.width)
    height = _LOW_NOTICE if length < 2 * (width - 50) else _HIGH_NOTICE
    box = Box(min(left, room.right - width), back.centre[1] - 3 - height / 2, width, height)
    return Bubble(box, text, 15)


def tip(widget: Widget, others: Iterable[Widget], area: Box) -> Bubble:
    """A control's tip: below it, or else on the first side where it covers no board."""
    length, box, room = _length_of(widget.tip, 13), widget.box, area.inset(6)
    width = min(_TIP_WIDTH, length + 26)
    height = math.ceil(length / (_TIP_WIDTH - 50)) * 13 * LINE_HEIGHT + 12
    x = min(max(box.centre[0] - width / 2, room.x), room.right - width)
    y = box.centre[1] - height / 2
    boards = [other.box for other in others if other.is_never_covered]
    corners = [(x, box.bottom + 7), *((board.right + 1, box.bottom + 7) for board in boards)]
    corners += [(x, box.y - height - 7), (box.x - width - 7, y), (box.right + 7, y)]
    places = [Box(*corner, width, height) for corner in corners]

    def faults(place: Box) -> tuple[bool, bool]:
        return not room.inset(-1).contains(place), any(map(place.overlaps, boards))

    return Bubble(min(places, key=faults), widget.tip, 13)


def _length_of(text: str, size: float) -> float:
    return width_of(text, size) * 1.08  # with room for rounding at small scales
