"""What widgets draw on: it takes boxes in layout units, and draws in whole pixels."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.icons import icon
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing, glow, stamp
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.text_fitting import FittedText
from lamplighter.frontends.scene.theme import Colour, Theme

Align = Literal["left", "centre", "right"]
_SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}


class Canvas:
    def __init__(self, surface: Surface, theme: Theme, scale: float) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale

    @property
    def area(self) -> Box:
        width, height = self.surface.get_size()
        return Box(0, 0, width / self.scale, height / self.scale)

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, box: Box) -> Rect:
        left, top, right, bottom = map(self.pixels, (box.x, box.y, box.right, box.bottom))
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def panel(
        self,
        box: Box,
        fill: Colour | None,
        radius: float = 10,
        edge: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        """A rounded box, with a fill, an edge or both."""
        line = max(1, self.pixels(thickness)) if edge else 0
        radius = 0 if self.theme.is_plain else radius
        rounded(self.surface, self.rect(box), fill, self.pixels(radius), edge, line)

    def fit(self, words: str, box: Box, size: float, *, bold: bool = False) -> FittedText[int]:
        return text.fitted(words, self.pixels(size), bold, *self.rect(box).size)

    def text(
        self,
        words: str,
        box: Box,
        size: float = 16,
        colour: Colour | None = None,
        bold: bool = False,
        align: Align = "left",
        from_top: bool = False,
    ) -> None:
        """Text that is wrapped, shrunk and cut short as needed to stay in its box."""
        rect = self.rect(box)
        pixels, lines, _ = self.fit(words, box, size, bold=bold)
        step = pixels * text.LINE_HEIGHT
        top = rect.top if from_top else rect.centery - step * len(lines) / 2
        for number, line in enumerate(lines):
            image = text.rendered(line, pixels, colour or self.theme.text, bold)
            x = rect.left + (rect.width - image.get_width()) * _SHARE_BEFORE[align]
            y = top + number * step + (step - image.get_height()) / 2
            self.surface.blit(image, (round(x), round(y)))

    def icon(self, name: str, box: Box, colour: Colour, size: float = 20) -> None:
        self.stamp(icon(name, self.pixels(size), colour), box.centre)

    def stamp(self, drawing: Surface, centre: Point) -> None:
        stamp(self.surface, drawing, self._corner(drawing, centre))

    def blit(self, image: Surface, centre: Point) -> None:
        self.surface.blit(image, self._corner(image, centre))

    def glow(self, centre: Point, radius: float, colour: Colour, strength: float) -> None:
        if not self.theme.is_plain:
            self.blit(glow(max(1, self.pixels(2 * radius)), colour, strength), centre)

    def veil(self, colour: Colour, opacity: float) -> None:
        """Dim all that is being drawn."""
        clip = self.surface.get_clip()
        sheet = Surface(clip.size)
        sheet.fill(colour)
        sheet.set_alpha(round(255 * opacity))
        self.surface.blit(sheet, clip)

    def _corner(self, image: Surface, centre: Point) -> tuple[int, int]:
        return image.get_rect(center=(self.pixels(centre[0]), self.pixels(centre[1]))).topleft


def rounded(
    surface: Surface,
    rect: Rect,
    fill: Colour | None,
    radius: int,
    edge: Colour | None = None,
    line: int = 0,
) -> None:
    """A smooth rounded box in pixels: four quarters of one disc, with plain bars between."""
    radius = min(max(radius, line), rect.width // 2, rect.height // 2)
    wide, tall = rect.inflate(0, -2 * radius), rect.inflate(-2 * radius, 0)
    if fill:
        pygame.draw.rect(surface, fill, wide)
        pygame.draw.rect(surface, fill, tall)
    if edge:
        for x in (rect.left, rect.right - line):
            pygame.draw.rect(surface, edge, (x, wide.top, line, wide.height))
        for y in (rect.top, rect.bottom - line):
            pygame.draw.rect(surface, edge, (tall.left, y, tall.width, line))
    if radius > 0:
        disc = _disc(radius, fill, edge, min(line, radius))
        for x, from_x in ((rect.left, 0), (tall.right, radius)):
            for y, from_y in ((rect.top, 0), (wide.bottom, radius)):
                stamp(surface, disc, (x, y), Rect(from_x, from_y, radius, radius))


@lru_cache(maxsize=256)
def _disc(radius: int, fill: Colour | None, edge: Colour | None, line: int) -> Surface:
    drawing = SmoothDrawing(2 * radius, 2 * radius)
    drawing.disc(edge, radius, radius, radius)
    drawing.disc(fill, radius, radius, radius - line)
    return drawing.finish()
