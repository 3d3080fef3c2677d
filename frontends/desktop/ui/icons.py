"""Icons as pixels."""

from functools import lru_cache

from pygame import Surface

from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing
from lamplighter.frontends.scene.icons import ICON_UNITS, draw_icon
from lamplighter.frontends.scene.theme import Colour


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> Surface:
    drawing = SmoothDrawing(size, ICON_UNITS)
    draw_icon(drawing, name, colour)
    return drawing.finish()
