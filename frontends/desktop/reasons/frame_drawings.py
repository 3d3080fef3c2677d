"""The signs with which a frame points, each one cell large. They differ in shape, not only colour.

Where there are courtyards, all keep clear of a cell's edge, along which their borders run.
"""

from functools import lru_cache

import pygame
from pygame import Surface

from lamplighter.engine import Mark
from lamplighter.engine.interface.explaining import Role
from lamplighter.frontends.desktop.board import marks
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing
from lamplighter.frontends.scene.drawing import arc, star
from lamplighter.frontends.scene.theme import Colour, Theme

_RIM = 0.02  # in the colour of panels, to set a line off from any floor
_UNPLACED_OPACITY = 170


@lru_cache(maxsize=32)
def outline(size: int, theme: Theme, ink: Colour) -> Surface:
    """A thin square, for evidence."""
    return _square(size, theme, ink, 0.125, 0.035)


@lru_cache(maxsize=16)
def surround(size: int, theme: Theme, ink: Colour, *, is_inset: bool) -> Surface:
    """A heavy square round the mark that a frame adds, as wide as it can be."""
    return _square(size, theme, ink, 0.055 if is_inset else 0, 0.06)


def _square(size: int, theme: Theme, ink: Colour, edge: float, line: float) -> Surface:
    drawing = SmoothDrawing(size)
    for colour, width in _rimmed(theme, ink, max(line, 1.2 / size)):
        drawing.box(colour, edge, edge, 1 - 2 * edge, 1 - 2 * edge, max(0, 0.22 - edge))
        edge += width
    return drawing.finish()


@lru_cache(maxsize=16)
def ring(size: int, theme: Theme, ink: Colour) -> Surface:
    """A circle round the number, total or unlit cell that a frame is about."""
    drawing, radius = SmoothDrawing(size), 0.5
    for colour, width in _rimmed(theme, ink, max(0.06, 1.5 / size)):
        drawing.disc(colour, 0.5, 0.5, radius)
        radius -= width
    return drawing.finish()


@lru_cache(maxsize=8)
def dot(size: int, theme: Theme, *, is_ringed: bool) -> Surface:
    """A place for a bulb that is being counted. It is ringed if the bulb would count twice."""
    drawing = SmoothDrawing(size)
    layers = (0.26, theme.panel), (0.23, theme.text), (0.18, theme.panel), (0.125, theme.text)
    for radius, colour in layers if is_ringed else ((0.155, theme.panel), layers[-1]):
        drawing.disc(colour, 0.5, 0.5, radius)
    return drawing.finish()


@lru_cache(maxsize=8)
def burst(size: int, theme: Theme) -> Surface:
    """A spiky ring round the number, total or unlit cell whose rule is broken."""
    drawing = SmoothDrawing(size)
    drawing.polygon(theme.panel, star(0.5, 0.5, 0.6, 0.46, 12))
    drawing.polygon(theme.alarm, star(0.5, 0.5, 0.56, 0.43, 12))
    drawing.disc(theme.panel, 0.5, 0.5, 0.385)
    drawing.disc(None, 0.5, 0.5, 0.385 - _RIM)
    return drawing.finish()


@lru_cache(maxsize=8)
def badge(size: int, theme: Theme, role: Role) -> Surface:
    """In a cell's corner: "?" on a supposition, "!" on a broken rule, a tick on a conclusion."""
    drawing = SmoothDrawing(size)
    ground = {Role.SUPPOSE: theme.text, Role.BREAK: theme.alarm, Role.CONCLUDE: theme.good}[role]
    drawing.disc(theme.panel, 0.8, 0.2, 0.2)
    drawing.disc(ground, 0.8, 0.2, 0.2 - _RIM)
    if role is Role.SUPPOSE:
        drawing.line(theme.panel, 0.045, [*arc(0.8, 0.145, 0.06, 190, 420), (0.8, 0.235)])
        drawing.disc(theme.panel, 0.8, 0.31, 0.028)
    elif role is Role.BREAK:
        drawing.line(theme.on_alarm, 0.055, [(0.8, 0.1), (0.8, 0.21)])
        drawing.disc(theme.on_alarm, 0.8, 0.3, 0.032)
    else:
        drawing.line(theme.panel, 0.05, [(0.715, 0.205), (0.78, 0.27), (0.885, 0.14)])
    return drawing.finish()


@lru_cache(maxsize=16)
def unplaced(size: int, theme: Theme, mark: Mark, *, is_lantern: bool) -> Surface:
    """A conclusion that is left for the player to mark. The floor shows through it."""
    solid = marks.lamp(size, theme, is_lantern) if mark is Mark.BULB else marks.cross(size, theme)
    drawing = solid.copy()
    drawing.fill([_UNPLACED_OPACITY] * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return drawing


def _rimmed(theme: Theme, ink: Colour, line: float) -> list[tuple[Colour | None, float]]:
    return [(theme.panel, _RIM), (ink, line), (theme.panel, _RIM), (None, 0)]
