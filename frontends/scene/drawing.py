"""What a small picture is drawn with, whether it ends as pixels or as SVG."""

import math
from collections.abc import Sequence
from typing import Protocol

from lamplighter.frontends.scene.geometry import Point
from lamplighter.frontends.scene.theme import Colour

Ink = Colour | None  # None erases


class Drawing(Protocol):
    def polygon(self, ink: Ink, points: Sequence[Point]) -> None: ...
    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None: ...
    def box(
        self, ink: Ink, x: float, y: float, width: float, height: float, radius: float = 0
    ) -> None: ...
    def line(self, ink: Ink, width: float, points: Sequence[Point]) -> None: ...


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """Points on a circle. Degrees run clockwise from three o'clock."""
    steps = max(2, round(abs(end - start) / 8))
    return [around(x, y, radius, start + (end - start) * n / steps) for n in range(steps + 1)]


def around(x: float, y: float, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return x + radius * math.cos(angle), y + radius * math.sin(angle)


def star(x: float, y: float, outer: float, inner: float, spikes: int) -> list[Point]:
    return [
        around(x, y, inner if n % 2 else outer, n * 180 / spikes - 90) for n in range(2 * spikes)
    ]
