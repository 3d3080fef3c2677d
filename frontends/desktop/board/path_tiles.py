"""Paints a cell by when, and how hard, the solving path decides it."""

from functools import lru_cache

from pygame import Surface

from lamplighter.engine import Difficulty
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing, stamp
from lamplighter.frontends.scene.cell_appearance import PathStep
from lamplighter.frontends.scene.floor_colours import path_colour
from lamplighter.frontends.scene.theme import BLACK, WHITE, Colour, luminance

DARKEST_UNDER_BLACK = 0.18  # luminance; white has the better contrast below it
_SMALLEST_NUMBERED = 16  # pixels


def paint_move(tile: Surface, step: PathStep) -> None:
    """Paint a move's round, in a ring for a bulb, over a dot for each grade above easy."""
    size = tile.get_width()
    ink = BLACK if luminance(path_colour(step)) > DARKEST_UNDER_BLACK else WHITE
    stamp(tile, _signs(size, ink, step.difficulty, step.is_bulb), (0, 0))
    if size >= _SMALLEST_NUMBERED:
        label = str(step.round)
        image = text.rendered(label, round(size * min(0.42, 0.9 / len(label))), ink, step.is_bulb)
        inked = image.get_bounding_rect()
        tile.blit(image, ((size - inked.width) // 2, (size - inked.height) // 2), inked)


@lru_cache(maxsize=32)
def _signs(size: int, ink: Colour, difficulty: Difficulty, is_bulb: bool) -> Surface:
    drawing = SmoothDrawing(size)
    if is_bulb:
        drawing.disc(ink, 0.5, 0.5, 0.36)
        drawing.disc(None, 0.5, 0.5, 0.36 - max(0.04, 1 / size))
    dots = list(Difficulty).index(difficulty)
    if dots:
        drawing.box(None, 0.5 - 0.085 * dots, 0.7, 0.17 * dots, 0.2)
    for dot in range(dots):
        drawing.disc(ink, 0.5 + 0.15 * (dot - (dots - 1) / 2), 0.79, 0.05)
    return drawing.finish()
