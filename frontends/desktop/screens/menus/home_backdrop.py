"""The town behind the home screen. The more the player has solved, the more windows are lit."""

import random
from dataclasses import dataclass
from functools import lru_cache

from pygame import Surface

from lamplighter.frontends.desktop.board.marks import emblem
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.desktop.ui.window_layers import sky
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.theme import WHITE, Colour, Theme, mix, rgb

_WINDOW_LIGHT = rgb(0xFFCF6B)
_DUSK = rgb(0x4B4779)
_STARLIGHT = rgb(0xF6EFD8)


@dataclass
class HomeBackdrop(Widget):
    starless: Box
    """Where a star would get in the way of text."""
    skyline: float
    """The height of the tallest houses."""
    lit_share: float

    def draw(self, canvas: Canvas, state: State) -> None:
        window = canvas.surface.get_size(), canvas.scale, canvas.theme
        canvas.surface.blit(_town(*window, self.starless, self.skyline, self.lit_share), (0, 0))


@dataclass
class Emblem(Widget):
    """A lantern in its own light."""

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, side = canvas.theme, self.box.width
        canvas.glow(self.box.centre, side / 2, theme.accent, 1)
        canvas.glow(self.box.centre, side / 3, theme.accent, 1)
        canvas.stamp(emblem(canvas.pixels(side * 0.52), is_lantern=True), self.box.centre)


@lru_cache(maxsize=1)
def _town(
    size: tuple[int, int],
    scale: float,
    theme: Theme,
    starless: Box,
    skyline: float,
    lit_share: float,
) -> Surface:
    canvas = Canvas(sky(size, theme).copy(), theme, scale)
    area = canvas.area
    if theme.is_plain:
        return canvas.surface
    if theme.is_dark:
        _draw_stars(canvas, area.cut_bottom(skyline)[1], starless)
    ink = theme.wall if theme.is_dark else _DUSK
    _draw_street(canvas, random.Random(5), mix(theme.horizon, ink, 0.35), skyline * 1.05, None)
    _draw_street(canvas, random.Random(8), mix(theme.horizon, ink, 0.88), skyline * 0.8, lit_share)
    return canvas.surface


def _draw_stars(canvas: Canvas, box: Box, starless: Box) -> None:
    rng = random.Random(3)
    for _ in range(int(box.width * box.height / 4200)):
        place = rng.random() * box.width, rng.random() ** 1.4 * box.height
        radius, strength = rng.choice((2, 2, 2.6, 3.6)), rng.choice((0.5, 0.8, 1))
        if not starless.holds(place):
            canvas.glow(place, radius, _STARLIGHT, strength)


def _draw_street(
    canvas: Canvas, rng: random.Random, ink: Colour, tallest: float, lit_share: float | None
) -> None:
    """Draw a row of houses. A far one, with no `lit_share`, shows no windows."""
    x, ground = -20.0, canvas.area.bottom
    while x < canvas.area.right:
        width = rng.choice((52, 68, 68, 84))
        height = max(44, tallest * rng.uniform(0.55, 1))
        house = SmoothDrawing(canvas.pixels(width + 4), width + 4, canvas.pixels(height + 2))
        eaves = _draw_house(house, rng, ink, width + 3, height + 2)
        lights = []
        for row in range(int((height - eaves - 8) // 24) if lit_share is not None else 0):
            for column in range(width // 20):
                across = (width + 3) / 2 + (column - (width // 20 - 1) / 2) * 18
                is_lit = rng.random() < (lit_share or 0)
                glass = _WINDOW_LIGHT if is_lit else mix(ink, WHITE, 0.07)
                house.box(glass, across - 4, eaves + 9 + row * 24, 8, 12, 1.5)
                lights += [(x + across, ground - height + eaves + 15 + row * 24)] * is_lit
        canvas.stamp(house.finish(), (x + width / 2 + 2, ground - height / 2 + 1))
        for light in lights:
            canvas.glow(light, 20, _WINDOW_LIGHT, 0.5)
        x += width


def _draw_house(
    drawing: SmoothDrawing, rng: random.Random, ink: Colour, width: float, height: float
) -> float:
    """Draw a house, and return how far down its roof comes."""
    eaves, middle = min(width * 0.42, height * 0.36), width / 2
    stepped = [(middle * n / 4, eaves * (1 - (n + up) / 4)) for n in range(4) for up in (0, 1)]
    roofs: list[list[Point]] = [
        [(middle, 0)],
        [(middle, 0)],
        [(width * 0.2, eaves * 0.3), (width * 0.8, eaves * 0.3)],
        stepped + [(width - x, y) for x, y in reversed(stepped)],
    ]
    roof = rng.choice(roofs)
    drawing.polygon(ink, [(0, height), (0, eaves), *roof, (width, eaves), (width, height)])
    if len(roof) < 3:
        drawing.box(ink, width * rng.choice((0.2, 0.68)), eaves * 0.05, width * 0.11, eaves)
    return eaves
