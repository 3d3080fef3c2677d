"""A colour, a dash pattern and a marker for each curve, so that curves differ in grey too."""

import math
from typing import NamedTuple

from lamplighter.frontends.cli.commands.plot.shapes import PAPER, Point, Polygon, Polyline, Shape

# Okabe and Ito's colours for colour-blind readers, without the yellow, which is faint on white.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#222222", "#cc79a7", "#e69f00", "#56b4e9")
_DASHES = ((), (9, 4), (2, 3), (10, 3, 2, 3), (5, 4), (16, 4))
# Corners, radius, and the angle of the first corner in turns.
_MARKERS = ((24, 4.6, 0), (4, 5.8, 1 / 8), (3, 6.4, -1 / 4), (4, 5.8, 0), (3, 6.4, 1 / 4))
_WIDTH = 2.2


class Pen(NamedTuple):
    """The look of the curve with this number."""

    number: int

    @property
    def colour(self) -> str:
        return _COLOURS[self.number % len(_COLOURS)]

    def line(self, points: list[Point]) -> Polyline:
        return Polyline(points, self.colour, _WIDTH, _DASHES[self.number % len(_DASHES)])

    def marker(self, centre: Point) -> list[Shape]:
        """The curve's marker. Filled ones come first, then the same ones hollow."""
        lap, kind = divmod(self.number, len(_MARKERS))
        corners, radius, turn = _MARKERS[kind]
        angles = [math.tau * (turn + corner / corners) for corner in range(corners)]
        x, y = centre

        def polygon(size: float, colour: str) -> Polygon:
            return Polygon(
                [(x + size * math.cos(a), y + size * math.sin(a)) for a in angles], colour
            )

        hole = [polygon(0.55 * radius, PAPER)] if lap % 2 else []
        return [polygon(radius, self.colour), *hole]
