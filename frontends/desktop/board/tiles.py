"""Paints one place. Every state has a shape or a brightness, not just a colour."""

from dataclasses import replace
from functools import lru_cache

from pygame import Rect, Surface

from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.desktop.board import marks
from lamplighter.frontends.desktop.board.floors import (
    SMALLEST_DETAILED,
    SMALLEST_ROOMY,
    paint_floor,
    paint_grid,
)
from lamplighter.frontends.desktop.board.path_tiles import DARKEST_UNDER_BLACK, paint_move
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import rounded
from lamplighter.frontends.desktop.ui.smooth_drawing import smoothly, stamp
from lamplighter.frontends.scene.cell_appearance import WRONG, Appearance, Highlight
from lamplighter.frontends.scene.floor_colours import floor_colour
from lamplighter.frontends.scene.mark_drawings import draw_highlight, highlight_colour
from lamplighter.frontends.scene.places import CORNERS, SIDES
from lamplighter.frontends.scene.theme import BLACK, WHITE, Colour, Theme, luminance, mix

_SMALLEST_DIGIT = 4  # pixels
_SMALLEST_WITH_SHARE = 20
_CROWDED_VIVIDNESS = 0.65
_HEAVY_OUTLINES = Highlight.TARGET, Highlight.PROBLEM
_TINT_OPACITY = {Highlight.BEAM: 20, Highlight.PROBLEM: 130}
_MOST_CACHED_PIXELS = 24_000_000
_LOWER_RIGHT_BORDERS = sum(1 << bit for bit, way in enumerate(SIDES + CORNERS) if sum(way) > 0)


class Tiles(dict[Appearance, Surface]):
    """The picture of each appearance at one size, painted when it is first asked for."""

    def __init__(self, size: int, theme: Theme, *, has_lanterns: bool) -> None:
        self.size = size
        self.theme = theme
        self.has_lanterns = has_lanterns
        share = _CROWDED_VIVIDNESS if size < SMALLEST_ROOMY else 1
        self._unlit_theme = replace(theme, vividness=theme.vividness * share)

    def __missing__(self, appearance: Appearance) -> Surface:
        if len(self) * self.size**2 > _MOST_CACHED_PIXELS:
            self.clear()
        # SDL takes quadratic time to free surfaces that were blitted to one window, so small
        # tiles, of which thousands show at once, are shared whenever they come out alike.
        if self.size < SMALLEST_DETAILED and (plain := _without_detail(appearance)) != appearance:
            tile = self[appearance] = self[plain]
            return tile
        # Where light is one flat colour, lit tiles differ in neither beams nor hue.
        is_flat = self.theme.beam == self.theme.lit_floor and not appearance.is_lit_on_trial
        if is_flat and any(appearance.rays):
            plain = appearance._replace(rays=(0, 0, 0, 0), shade=appearance.shade and 0)
            tile = self[appearance] = self[plain]
            return tile
        tile = self[appearance] = Surface((self.size, self.size))
        if appearance.is_open:
            self._paint_open(tile, appearance)
        else:
            self._paint_wall(tile, appearance)
        return tile

    def _paint_wall(self, tile: Surface, appearance: Appearance) -> None:
        theme = self.theme
        tile.fill(theme.wall)
        if self.size >= SMALLEST_DETAILED:
            paint_grid(tile, mix(theme.wall, theme.floor, 0.25))
        if appearance.symbol != "#":
            ink = theme.finished_digit if appearance.state is CountState.MET else theme.digit
            _paint_number(tile, tile.get_rect(), appearance, theme, ink, 0.66)
        _paint_outline(tile, tile.get_rect(), appearance.highlight, theme)

    def _paint_open(self, tile: Surface, appearance: Appearance) -> None:
        size, theme = self.size, self.theme
        if appearance.share and appearance.highlight is Highlight.EVIDENCE:
            appearance = appearance._replace(highlight=None)  # the percentage is enough
        # In light only its ribbon tells a courtyard, so that keeps its colour.
        paint_floor(tile, appearance, theme if appearance.is_lit else self._unlit_theme)
        if appearance.state in WRONG:
            stamp(tile, marks.hatching(size, theme, appearance.state, appearance.is_lit), (0, 0))
        if appearance.highlight:
            self._paint_tint(tile, appearance.highlight)
        if appearance.path and appearance.path.round:
            paint_move(tile, appearance.path)
        room = tile.get_rect()
        if label := f"{appearance.letter} {appearance.total}".strip():
            plate = self._paint_label(tile, label, is_met=appearance.state is CountState.MET)
            room = _room_beside(plate, size)
        elif appearance.highlight in _HEAVY_OUTLINES and size >= _SMALLEST_WITH_SHARE:
            room.inflate_ip(-2 * (size // 8), -2 * (size // 8))  # so that it cuts no mark
        if appearance.share and room.width >= _SMALLEST_WITH_SHARE:
            _paint_share(tile, room, appearance, theme)
        if appearance.symbol == "*":
            style = self.has_lanterns, appearance.is_trial, appearance.is_clashing
            stamp(tile, marks.lamp(room.width, theme, *style), room.topleft)
        elif appearance.symbol == "x":
            cross = marks.cross(room.width, theme, appearance.is_trial, is_lit=appearance.is_lit)
            stamp(tile, cross, room.topleft)
        if size >= SMALLEST_ROOMY or not appearance.path:  # an outline would hide a small step
            _paint_outline(tile, tile.get_rect(), appearance.highlight, theme)

    def _paint_tint(self, tile: Surface, highlight: Highlight) -> None:
        is_beam, tint = highlight is Highlight.BEAM, Surface(tile.get_size())
        if is_beam and not self.theme.is_plain:
            tint.fill(WHITE)
            tint.set_alpha(26 if self.theme.is_dark else 60)
        else:
            tint.fill(highlight_colour(highlight, self.theme))
            tint.set_alpha(_TINT_OPACITY.get(highlight, 34))
        tile.blit(tint, (0, 0))

    def _paint_label(self, tile: Surface, label: str, *, is_met: bool) -> Rect:
        theme, inset = self.theme, self.size // 16
        ink = theme.finished_digit if is_met else theme.digit
        share = 0.29 if len(label) <= 2 else 0.22
        image = text.rendered(label, max(8, round(self.size * share)), ink, not is_met)
        plate = image.get_rect().inflate(2 * inset, 0)
        plate.topleft = inset, inset
        rounded(tile, plate, theme.wall, inset)
        tile.blit(image, image.get_rect(center=plate.center))
        return plate


def _paint_share(tile: Surface, room: Rect, appearance: Appearance, theme: Theme) -> None:
    """Small, and with its sign, so that it cannot be taken for a wall's number."""
    is_pale = luminance(floor_colour(theme, appearance)) > DARKEST_UNDER_BLACK
    size = max(9, round(room.width * 0.27))
    image = text.rendered(f"{appearance.share}%", size, BLACK if is_pale else WHITE, False)
    tile.blit(image, image.get_rect(center=room.center))


def _room_beside(plate: Rect, size: int) -> Rect:
    """The square left for a mark in a cell that has a label at its top left."""
    side = max(1, size - min(plate.right, plate.bottom))
    return Rect(size - side, size - side, side, side)


def _without_detail(appearance: Appearance) -> Appearance:
    borders = appearance.borders & _LOWER_RIGHT_BORDERS
    path = appearance.path and appearance.path._replace(round=0, is_bulb=False)
    return appearance._replace(
        rays=(0, 0, 0, 0), letter="", total="", borders=borders, outline=0, path=path
    )


def paint_total(surface: Surface, rect: Rect, appearance: Appearance, theme: Theme) -> None:
    """Paint a row's or a column's total, in its square beside the board."""
    if appearance.highlight:
        rounded(surface, rect, theme.panel, rect.width // 5)
    elif appearance.state is CountState.UNDER and appearance.symbol and not theme.is_plain:
        inset = -2 * (rect.width // 10)
        rounded(surface, rect.inflate(inset, inset), theme.control, rect.width // 4, theme.edge, 1)
    if appearance.symbol:
        ink = theme.muted if appearance.state is CountState.MET else theme.text
        _paint_number(surface, rect, appearance, theme, ink, 0.54)
    _paint_outline(surface, rect, appearance.highlight, theme)


def _paint_number(
    surface: Surface, rect: Rect, appearance: Appearance, theme: Theme, ink: Colour, share: float
) -> None:
    if appearance.state in WRONG:
        stamp(surface, marks.badge(rect.width, theme, appearance.state), rect.topleft)
        ink = theme.on_alarm if appearance.state is CountState.OVER else theme.text
        share *= 0.76
    if rect.width < SMALLEST_ROOMY:
        share *= 1.25
    size = round(rect.width * share * min(1, 1.7 / len(appearance.symbol)))
    if size >= _SMALLEST_DIGIT:
        image = text.rendered(appearance.symbol, size, ink, appearance.state is not CountState.MET)
        inked = image.get_bounding_rect()
        corner = rect.centerx - inked.width // 2, rect.centery - inked.height // 2
        surface.blit(image, corner, inked)


def _paint_outline(surface: Surface, rect: Rect, highlight: Highlight | None, theme: Theme) -> None:
    if highlight and highlight is not Highlight.BEAM:
        stamp(surface, _outline(rect.width, theme, highlight), rect.topleft)


@lru_cache(maxsize=32)
def _outline(size: int, theme: Theme, highlight: Highlight) -> Surface:
    return smoothly(size, draw_highlight, size, theme, highlight)
