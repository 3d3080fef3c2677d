"""The scene's small pictures as SVG."""

from collections.abc import Sequence
from urllib.parse import quote

from lamplighter.frontends.scene.drawing import Ink
from lamplighter.frontends.scene.geometry import Point
from lamplighter.frontends.scene.theme import Colour

_SIDE = 400  # fine enough for whole numbers


def css_colour(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


class SvgDrawing:
    """A `Drawing` on a square whose side measures `units`."""

    def __init__(self, units: float = 1) -> None:
        self._scale = _SIDE / units
        self._shapes = ""

    def polygon(self, ink: Ink, points: Sequence[Point]) -> None:
        self._add(ink, "path", "fill", f"d='{self._path(points)}'")

    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None:
        self._add(ink, "circle", "fill", self._lengths(cx=x, cy=y, r=radius))

    def box(
        self, ink: Ink, x: float, y: float, width: float, height: float, radius: float = 0
    ) -> None:
        self._add(
            ink, "rect", "fill", self._lengths(x=x, y=y, width=width, height=height, rx=radius)
        )

    def line(self, ink: Ink, width: float, points: Sequence[Point]) -> None:
        path = self._path(points) + "h0" * (len(points) == 1)
        self._add(ink, "path", "stroke", f"stroke-width='{width * self._scale:.0f}' d='{path}'")

    @property
    def url(self) -> str:
        svg = (
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {_SIDE} {_SIDE}' fill='none' "
            f"stroke-linecap='round' stroke-linejoin='round'>{self._shapes}</svg>"
        )
        return "data:image/svg+xml," + quote(svg, safe=" '=/:,")

    def _add(self, ink: Ink, tag: str, paint: str, attributes: str) -> None:
        shape = f"<{tag} {attributes} {paint}='{css_colour(ink) if ink else 'black'}'/>"
        if ink:
            self._shapes += shape
            return
        name, whole = f"m{len(self._shapes)}", f"width='{_SIDE}' height='{_SIDE}'"
        mask = f"<mask id='{name}'><rect {whole} fill='white'/>{shape}</mask>"
        self._shapes = f"{mask}<g mask='url(#{name})'>{self._shapes}</g>"

    def _lengths(self, **lengths: float) -> str:
        return " ".join(f"{name}='{length * self._scale:.0f}'" for name, length in lengths.items())

    def _path(self, points: Sequence[Point]) -> str:
        return "M" + " ".join(f"{x * self._scale:.0f},{y * self._scale:.0f}" for x, y in points)
