"""Paints the look of one place. Every state has a shape or a brightness, not just a colour."""

import math
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from lamplighter.engine.lighting import CountState
from lamplighter.frontends.desktop.board import marks
from lamplighter.frontends.desktop.board.floors import beam_colour, floor_colour
from lamplighter.frontends.desktop.board.looks import (
    CORNERS,
    FARTHEST,
    SIDES,
    WRONG,
    Highlight,
    Look,
)
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import rounded
from lamplighter.frontends.desktop.ui.sketch import Sketch, arc, glow, mask_of, stamp, star, tinted
from lamplighter.frontends.desktop.ui.theme import WHITE, Colour, Theme, mix

_SMALLEST_DETAILED = 10
_MOST_PIXELS = 24_000_000


class Tiles(dict[Look, Surface]):
    """The picture of each look at one size, painted when it is first asked for."""

    def __init__(self, size: int, theme: Theme, *, has_lanterns: bool) -> None:
        self.size = size
        self.theme = theme
        self.has_lanterns = has_lanterns

    def __missing__(self, look: Look) -> Surface:
        if len(self) * self.size**2 > _MOST_PIXELS:
            self.clear()
        tile = self[look] = Surface((self.size, self.size))
        if look.symbol in ".*x":
            self._paint_open(tile, look)
        else:
            self._paint_wall(tile, look)
        return tile

    def _paint_wall(self, tile: Surface, look: Look) -> None:
        size, theme = self.size, self.theme
        tile.fill(theme.frame)
        if size >= _SMALLEST_DETAILED:
            block = tile.get_rect().inflate(-2 * (size // 26), -2 * (size // 26))
            rounded(tile, block, mix(theme.wall, WHITE, 0.1), size // 9)
            block.top, block.height = block.top + 1 + size // 50, block.height - 1 - size // 50
            rounded(tile, block, theme.wall, size // 9)
        _paint_highlight(tile, tile.get_rect(), look.highlight, theme, is_on_wall=True)
        if look.symbol != "#":
            ink = theme.finished_digit if look.state is CountState.MET else theme.digit
            _paint_number(tile, tile.get_rect(), look, theme, ink, 0.56)

    def _paint_open(self, tile: Surface, look: Look) -> None:
        size, theme = self.size, self.theme
        floor = floor_colour(theme, look.shade, look.is_lit)
        tile.fill(floor)
        if size >= _SMALLEST_DETAILED:
            self._paint_light(tile, look)
        if size >= 5:
            self._paint_grid(tile, mix(floor, theme.frame, 0.45 if theme.is_dark else 0.24))
        if look.state in WRONG:
            stamp(tile, _hatching(size, theme, look.state), (0, 0))
        self._paint_borders(tile, look.borders)
        _paint_highlight(tile, tile.get_rect(), look.highlight, theme)
        if look.symbol == "*":
            lamp = marks.lamp(size, theme, self.has_lanterns, look.is_trial, look.is_clashing)
            stamp(tile, lamp, (0, 0))
        elif look.symbol == "x":
            stamp(tile, marks.cross(size, theme, look.is_trial), (0, 0))
        if look.label and size >= _SMALLEST_DETAILED:
            self._paint_label(tile, look)

    def _paint_light(self, tile: Surface, look: Look) -> None:
        size, beam = self.size, beam_colour(self.theme, look.shade)
        for side, distance in enumerate(look.rays):
            if distance:
                tile.blit(_ray(size, beam, side, distance), (0, 0))
        if look.symbol == "*":
            tile.blit(tinted(_source_mask(), (size, size), beam), (0, 0))
            halo = glow(2 * size, mix(self.theme.beam, WHITE, 0.35), 0.9)
            tile.blit(halo, halo.get_rect(center=tile.get_rect().center))

    def _paint_grid(self, tile: Surface, colour: Colour) -> None:
        size, line = self.size, 1 + self.size // 110
        tile.fill(colour, (0, size - line, size, line))
        tile.fill(colour, (size - line, 0, line, size))

    def _paint_borders(self, tile: Surface, borders: int) -> None:
        size, half = self.size, max(1, round(self.size / 28))
        spans = {-1: (0, half), 0: (0, size), 1: (size - half, half)}
        for bit, (down, right) in enumerate(SIDES + CORNERS):
            if borders >> bit & 1 and (size >= _SMALLEST_DETAILED or down + right > 0):
                (x, width), (y, height) = spans[right], spans[down]
                tile.fill(self.theme.border, (x, y, width, height))

    def _paint_label(self, tile: Surface, look: Look) -> None:
        theme, inset = self.theme, self.size // 16
        is_met = look.state is CountState.MET
        ink = theme.finished_digit if is_met else theme.digit
        image = text.rendered(look.label, max(8, self.size // 5), ink, not is_met)
        plate = image.get_rect().inflate(2 * inset, 0)
        plate.topleft = inset, inset
        rounded(tile, plate, theme.wall, inset)
        tile.blit(image, image.get_rect(center=plate.center))


def paint_total(surface: Surface, rect: Rect, look: Look, theme: Theme) -> None:
    """A total stands on the sky, in a square beside the board."""
    if look.highlight:
        rounded(surface, rect, theme.panel, rect.width // 5)
        _paint_highlight(surface, rect, look.highlight, theme, is_on_wall=True)
    if look.state is CountState.UNDER and look.symbol and not look.highlight:
        inset = -2 * (rect.width // 10)
        rounded(surface, rect.inflate(inset, inset), theme.control, rect.width // 4, theme.edge, 1)
    if look.symbol:
        ink = theme.muted if look.state is CountState.MET else theme.text
        _paint_number(surface, rect, look, theme, ink, 0.54)


def _paint_number(
    surface: Surface, rect: Rect, look: Look, theme: Theme, ink: Colour, share: float
) -> None:
    if look.state in WRONG:
        stamp(surface, _badge(rect.width, theme, look.state), rect.topleft)
        ink = theme.on_alarm if look.state is CountState.OVER else theme.text
        share *= 0.85
    if rect.width < 20:
        share *= 1.35
    size = round(rect.width * share * min(1, 1.7 / len(look.symbol)))
    if size >= 4:
        image = text.rendered(look.symbol, size, ink, look.state is not CountState.MET)
        inked = image.get_bounding_rect()
        surface.blit(
            image, (rect.centerx - inked.width // 2, rect.centery - inked.height // 2), inked
        )


@lru_cache(maxsize=32)
def _badge(size: int, theme: Theme, state: CountState) -> Surface:
    """Too many is a solid burst, and out of reach a broken ring."""
    sketch = Sketch(size)
    if state is CountState.OVER:
        sketch.polygon(WHITE if not theme.is_dark else theme.alarm, star(0.5, 0.5, 0.5, 0.39, 10))
        sketch.polygon(theme.alarm, star(0.5, 0.5, 0.46, 0.36, 10))
    else:
        sketch.disc(theme.panel, 0.5, 0.5, 0.43)
        for start in range(15, 360, 90):
            sketch.line(theme.alarm, 0.085, arc(0.5, 0.5, 0.37, start, start + 60))
    return sketch.finish()


@lru_cache(maxsize=16)
def _hatching(size: int, theme: Theme, state: CountState) -> Surface:
    """An overfull courtyard is striped, and one that cannot be filled is dotted."""
    sketch = Sketch(size)
    if state is CountState.OVER:
        for step in range(7):
            sketch.line(theme.alarm, 0.03, [(step / 3 + 0.1, -0.1), (step / 3 - 1.1, 1.1)])
    else:
        for x in (0.25, 0.75):
            for y in (0.25, 0.75):
                sketch.disc(theme.alarm, x, y, 0.055)
    return sketch.finish()


def _paint_highlight(
    surface: Surface,
    rect: Rect,
    highlight: Highlight | None,
    theme: Theme,
    *,
    is_on_wall: bool = False,
) -> None:
    if highlight is None:
        return
    size = rect.width
    colour = theme.alarm if highlight is Highlight.PROBLEM else theme.pointer
    if not is_on_wall:  # a tint would cost a number its contrast
        tint = Surface(rect.size)
        tint.fill(colour)
        tint.set_alpha(34 if highlight is Highlight.BEAM else 56)
        surface.blit(tint, rect)
    elif not theme.is_dark:
        colour = mix(colour, WHITE, 0.3)
    if highlight is not Highlight.BEAM:
        stamp(surface, _outline(size, colour, highlight), rect.topleft)


@lru_cache(maxsize=32)
def _outline(size: int, colour: Colour, highlight: Highlight) -> Surface:
    """Evidence has a thin outline, a target a heavy one, and a problem only corners."""
    sketch = Sketch(size)
    inset, line = 0.05, max(1 / size, 0.035 if highlight is Highlight.EVIDENCE else 0.08)
    for ink, edge in ((colour, inset), (None, inset + line)):
        sketch.box(ink, edge, edge, 1 - 2 * edge, 1 - 2 * edge, max(0, 0.2 - edge))
    if highlight is Highlight.PROBLEM:
        sketch.box(None, 0.33, 0, 0.34, 1)
        sketch.box(None, 0, 0.33, 1, 0.34)
    return sketch.finish()


_STEPS = [step / 16 - 1 for step in range(33)]


def _beam_opacity(distance: float, aside: float) -> float:
    """A beam is brightest along its middle and near its bulb. `aside` runs from -1 to 1."""
    nearness = max(0, 1 - distance / (FARTHEST - 0.5)) ** 2
    core = min(1, max(0, (0.4 - abs(aside)) / 0.14))
    return (0.1 + 0.45 * nearness) * math.pow(1 - aside**2, 1.5) + (0.12 + 0.16 * nearness) * core


@lru_cache(maxsize=64)
def _ray(size: int, colour: Colour, side: int, distance: int) -> Surface:
    from_above = tinted(_ray_mask(distance), (size, size), colour)
    return pygame.transform.rotate(from_above, -90 * side)


@cache
def _ray_mask(distance: int) -> Surface:
    return mask_of([[_beam_opacity(distance + y / 2, x) for x in _STEPS] for y in _STEPS[::4]])


@cache
def _source_mask() -> Surface:
    """Both beams, as they leave a bulb's own cell."""
    return mask_of(
        [
            [max(_beam_opacity(abs(y) / 2, x), _beam_opacity(abs(x) / 2, y)) for x in _STEPS]
            for y in _STEPS
        ]
    )
