"""Paints what lies under an open cell's mark: its light, the grid, and its courtyard's outline."""

from pygame import Rect, Surface

from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.desktop.board.light import paint_light
from lamplighter.frontends.scene.cell_appearance import Appearance
from lamplighter.frontends.scene.floor_colours import border_colour, floor_colour
from lamplighter.frontends.scene.places import CORNERS, SIDES
from lamplighter.frontends.scene.theme import Colour, Theme, luminance, mix

SMALLEST_DETAILED = 10
"""In pixels, the smallest tile with beams and ribbons."""
SMALLEST_ROOMY = 36
"""Below this, many courtyards show at once, so they are plainer; and digits take more of a tile."""
_SMALLEST_GRIDDED = 5
_RIBBON, _LINE, _PRINTED_LINE = 0.08, 0.03, 0.055  # cells


def paint_floor(tile: Surface, appearance: Appearance, theme: Theme) -> None:
    size, colour = tile.get_width(), floor_colour(theme, appearance)
    tile.fill(colour)
    if size >= SMALLEST_DETAILED and appearance.is_lit:
        paint_light(tile, appearance, theme)
    if size >= _SMALLEST_GRIDDED:
        share = 0.55 if theme.is_plain else 0.22 if appearance.is_lit else 0.38
        paint_grid(tile, mix(colour, theme.wall, share))
    if appearance.borders or appearance.outline:
        _paint_courtyard(tile, appearance, theme, colour)


def _paint_courtyard(tile: Surface, appearance: Appearance, theme: Theme, floor: Colour) -> None:
    """Paint a ribbon all round a courtyard; once it is done, only a line where it meets another."""
    size, colour = tile.get_width(), border_colour(theme, appearance)
    line, width = max(1, round(size * _LINE)), max(2, round(size * _RIBBON))
    if theme.is_plain:  # as in print: one heavy line between courtyards
        _paint_edges(tile, appearance.borders, colour, max(1, round(size * _PRINTED_LINE)))
        return
    if size < SMALLEST_DETAILED or appearance.shade is None or appearance.state is CountState.MET:
        if size >= SMALLEST_ROOMY and luminance(colour) > luminance(floor):
            # At the very edge, a pale line would run into the light beside it.
            _paint_edges(tile, appearance.borders, colour, width)
            colour, line = floor, width - line
        _paint_edges(tile, appearance.borders, colour, line)
        return
    if not appearance.is_lit:
        # Only the ribbon's inner edge gets this colour, which is too like that of light or walls.
        _paint_edges(tile, appearance.outline, colour, width + line - 1)
        if size < SMALLEST_ROOMY:
            colour = floor
        else:
            colour = border_colour(theme, appearance._replace(is_lit=True))
        width -= 1
    _paint_edges(tile, appearance.outline, colour, width)


def inside_borders(cell: Rect) -> Rect:
    """The part of a cell that can be drawn over without hiding where its courtyard ends."""
    inset = round(cell.width * _RIBBON) if cell.width >= SMALLEST_DETAILED else 0
    return cell.inflate(-2 * inset, -2 * inset)


def paint_grid(tile: Surface, colour: Colour) -> None:
    size = tile.get_width()
    line = 1 + size // 110
    tile.fill(colour, (0, size - line, size, line))
    tile.fill(colour, (size - line, 0, line, size))


def _paint_edges(tile: Surface, edges: int, colour: Colour, width: int) -> None:
    size = tile.get_width()
    spans = {-1: (0, width), 0: (0, size), 1: (size - width, width)}
    for bit, (down, right) in enumerate(SIDES + CORNERS):
        if edges >> bit & 1:
            (x, across), (y, height) = spans[right], spans[down]
            tile.fill(colour, (x, y, across, height))
