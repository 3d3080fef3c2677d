"""A figure as data, in pixels from the top left, for any painter to draw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lamplighter.frontends.scene.geometry import Point as Point

PAPER = "#ffffff"


class Polyline(NamedTuple):
    """A stroke through points. `dashes` are lengths that are drawn and skipped in turn."""

    points: Sequence[Point]
    colour: str
    width: float = 1
    dashes: tuple[float, ...] = ()


class Polygon(NamedTuple):
    """A filled shape."""

    points: Sequence[Point]
    colour: str


class Text(NamedTuple):
    """One line of text, with its anchor on the baseline."""

    at: Point
    text: str
    size: int
    colour: str
    anchor: Literal["start", "middle", "end"] = "start"
    is_bold: bool = False


Shape = Polyline | Polygon | Text


class Figure(NamedTuple):
    """Shapes on paper, from back to front."""

    title: str
    width: int
    height: int
    shapes: Sequence[Shape]
