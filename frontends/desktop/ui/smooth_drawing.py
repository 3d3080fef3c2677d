"""Smooth shapes. pygame draws hard edges, so shapes are drawn large and then shrunk."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TypeVarTuple

import pygame
from pygame import Surface

from lamplighter.frontends.scene.drawing import Drawing, Ink
from lamplighter.frontends.scene.geometry import Point
from lamplighter.frontends.scene.theme import Colour

_Rest = TypeVarTuple("_Rest")
_LARGEST_FINELY_DRAWN = 160  # pixels


class SmoothDrawing:
    """A drawing `size` pixels wide, on which that width measures `units`."""

    def __init__(self, size: int, units: float = 1, height: int | None = None) -> None:
        self._size = max(1, size), max(1, height or size)
        detail = 4 if max(self._size) <= _LARGEST_FINELY_DRAWN else 2
        self._surface = Surface([side * detail for side in self._size], pygame.SRCALPHA)
        self._scale = self._size[0] * detail / units

    def polygon(self, ink: Ink, points: Sequence[Point]) -> None:
        scaled = [(x * self._scale, y * self._scale) for x, y in points]
        pygame.draw.polygon(self._surface, _pixel(ink), scaled)

    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None:
        self.box(ink, x - radius, y - radius, 2 * radius, 2 * radius, radius)

    def box(
        self, ink: Ink, x: float, y: float, width: float, height: float, radius: float = 0
    ) -> None:
        left, top, right, bottom, corner = (
            round(length * self._scale) for length in (x, y, x + width, y + height, radius)
        )
        rect = (left, top, right - left, bottom - top)
        pygame.draw.rect(self._surface, _pixel(ink), rect, border_radius=corner)

    def line(self, ink: Ink, width: float, points: Sequence[Point]) -> None:
        """A line with round ends and joints."""
        for (x0, y0), (x1, y1) in pairwise(points):
            share = width / 2 / (math.hypot(x1 - x0, y1 - y0) or 1)
            dx, dy = (y1 - y0) * share, (x0 - x1) * share
            corners = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy)]
            self.polygon(ink, [*corners, (x0 - dx, y0 - dy)])
        for x, y in points:
            self.disc(ink, x, y, width / 2)

    def finish(self) -> Surface:
        """The drawing, for `stamp`. Shrinking it has multiplied its colours by its alpha."""
        return pygame.transform.smoothscale(self._surface, self._size)


def smoothly(size: int, draw: Callable[[Drawing, *_Rest], None], *arguments: *_Rest) -> Surface:
    """What `draw` puts on a square of side 1, ready for `stamp`."""
    drawing = SmoothDrawing(size)
    draw(drawing, *arguments)
    return drawing.finish()


def _pixel(ink: Ink) -> tuple[int, int, int, int]:
    return (0, 0, 0, 0) if ink is None else (*ink, 255)


def stamp(
    surface: Surface, drawing: Surface, place: tuple[int, int], part: pygame.Rect | None = None
) -> None:
    surface.blit(drawing, place, part, pygame.BLEND_PREMULTIPLIED)


@lru_cache(maxsize=96)
def glow(size: int, colour: Colour, strength: float) -> Surface:
    """A soft round light, to be blitted in the ordinary way."""
    return tinted(_glow_mask(), (size, size), colour, strength)


def tinted(mask: Surface, size: tuple[int, int], colour: Colour, strength: float = 1) -> Surface:
    """A white mask, coloured and stretched."""
    coloured = mask.copy()
    coloured.fill((*colour, round(255 * strength)), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(coloured, size)


def mask_of(alphas: Sequence[Sequence[float]]) -> Surface:
    """A white surface with these rows of opacities, each from 0 to 1."""
    size = len(alphas[0]), len(alphas)
    pixels = bytearray(b"\xff" * (4 * size[0] * size[1]))
    pixels[3::4] = bytes(round(255 * alpha) for row in alphas for alpha in row)
    return pygame.image.frombuffer(pixels, size, "RGBA").convert_alpha()


@cache
def _glow_mask() -> Surface:
    steps = [n / 32 - 1 for n in range(65)]
    return mask_of([[max(0, 1 - math.hypot(x, y)) ** 2 for x in steps] for y in steps])
