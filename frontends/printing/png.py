"""Draws a picture as a PNG, on pygame surfaces that need no display."""

import io
import math
from contextlib import redirect_stdout
from functools import cache

from lamplighter.frontends import fonts
from lamplighter.frontends.printing import shapes
from lamplighter.frontends.printing.board import MARGIN
from lamplighter.frontends.printing.inks import PAPER
from lamplighter.frontends.scene.geometry import Box, Point

with redirect_stdout(None):  # pygame prints a greeting
    import pygame

# In pixels. Cells shrink to keep to the usual side; the largest takes half a gigabyte to draw.
USUAL_CELL, SMALL_CELL, USUAL_SIDE, LARGEST_SIDE = 64, 24, 2400, 12_000
OVERSAMPLING = 4


def usual_cell_size(bounds: Box) -> int:
    return max(SMALL_CELL, min(USUAL_CELL, int(USUAL_SIDE / max(bounds.width, bounds.height))))


def largest_cell_size(bounds: Box) -> int:
    return int(LARGEST_SIDE / (max(bounds.width, bounds.height) + 2 * MARGIN))


def png_bytes(picture: shapes.Picture, cell: int) -> bytes:
    """The picture, at this many pixels to a cell."""
    pygame.font.init()
    left, top, width, height = picture.bounds
    origin = (round((MARGIN - left) * cell), round((MARGIN - top) * cell))
    surface = pygame.Surface([round((side + 2 * MARGIN) * cell) for side in (width, height)], 0, 24)
    surface.fill(PAPER)

    def pixel(point: Point) -> tuple[int, int]:
        # Halves always go up, so that lines of one weight all come out alike.
        x, y = (math.floor(part * cell + 0.5 + 1e-6) for part in point)
        return origin[0] + x, origin[1] + y

    @cache
    def font(size: float) -> pygame.font.Font:
        return pygame.font.Font(fonts.BOLD, max(1, round(size * cell)))

    @cache
    def lettering(text: str, size: float, colour: shapes.Colour) -> pygame.Surface:
        return font(size).render(text, True, colour)

    for shape in picture.shapes:
        if isinstance(shape, shapes.Boxes):
            for box in shape.boxes:
                x, y = pixel((box.x, box.y))
                right, bottom = pixel((box.right, box.bottom))
                surface.fill(shape.colour, (x, y, max(1, right - x), max(1, bottom - y)))
        elif isinstance(shape, shapes.Stamps):
            stamp = _stamp(shape.icon, cell)
            for row, column in shape.cells:
                surface.blit(stamp, pixel((column, row)))
        else:
            text = lettering(shape.text, shape.size, shape.colour)
            across, down = shape.centre
            x, baseline = pixel((across, down + shape.size * shapes.CAP_HEIGHT / 2))
            ascent = font(shape.size).get_ascent()
            surface.blit(text, (x - text.get_width() // 2, baseline - ascent))
    output = io.BytesIO()
    pygame.image.save(surface, output, "board.png")
    return output.getvalue()


def _stamp(icon: shapes.CellShapes, cell: int) -> pygame.Surface:
    """The image of an icon. pygame does not smooth edges, so it is drawn large and shrunk."""
    side = cell * OVERSAMPLING
    large = pygame.Surface((side, side), pygame.SRCALPHA, 32)
    large.fill((*icon[0].colour, 0))
    for part in icon:
        if isinstance(part, shapes.Disc):
            centre = [side * value for value in part.centre]
            pygame.draw.circle(large, part.colour, centre, side * part.radius)
        else:
            pygame.draw.polygon(large, part.colour, [(side * x, side * y) for x, y in part.corners])
    return pygame.transform.smoothscale(large, (cell, cell))
