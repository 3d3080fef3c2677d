"""Paints a figure as a PNG, on a pygame surface that needs no display."""

import io
import math
import os
from collections.abc import Iterator
from itertools import cycle, pairwise

from lamplighter.frontends import fonts
from lamplighter.frontends.cli.commands.plot.shapes import (
    PAPER,
    Figure,
    Point,
    Polygon,
    Polyline,
    Text,
)

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

SCALE = 2  # pixels of the file for each of the figure
ZOOM = 2 * SCALE  # pygame does not smooth edges, so the figure is drawn large and shrunk

_ANCHOR_SHARES = {"start": 0, "middle": 0.5, "end": 1}


def paint(figure: Figure) -> bytes:
    pygame.font.init()
    surface = pygame.Surface((figure.width * ZOOM, figure.height * ZOOM), 0, 24)
    surface.fill(PAPER)
    for shape in figure.shapes:
        match shape:
            case Polyline():
                _stroke(surface, shape)
            case Polygon(points, colour):
                pygame.draw.polygon(surface, colour, [(x * ZOOM, y * ZOOM) for x, y in points])
            case Text():
                _write(surface, shape)
    small = pygame.transform.smoothscale(surface, (figure.width * SCALE, figure.height * SCALE))
    file = io.BytesIO()
    pygame.image.save(small, file, "plot.png")
    return file.getvalue()


def _write(surface: pygame.Surface, text: Text) -> None:
    font = pygame.font.Font(fonts.BOLD if text.is_bold else fonts.REGULAR, text.size * ZOOM)
    if font.size(text.text)[0]:  # pygame refuses text of no width
        image = font.render(text.text, True, text.colour)
        x = text.at[0] * ZOOM - image.get_width() * _ANCHOR_SHARES[text.anchor]
        surface.blit(image, (x, text.at[1] * ZOOM - font.get_ascent()))


def _stroke(surface: pygame.Surface, line: Polyline) -> None:
    """Draw a line as rectangles, because pygame's own thick lines thin out on a slope."""
    radius = line.width * ZOOM / 2 - 0.5  # a polygon covers its outline too
    previous_end = None
    for piece in _pieces(line):
        start, end = (pygame.Vector2(point) * ZOOM for point in piece)
        if length := start.distance_to(end):
            side = (end - start).rotate(90) * (radius / length)
            corners = [start + side, end + side, end - side, start - side]
            pygame.draw.polygon(surface, line.colour, corners)
        if piece[0] == previous_end:
            pygame.draw.circle(surface, line.colour, start, radius)
        previous_end = piece[1]


def _pieces(line: Polyline) -> Iterator[tuple[Point, Point]]:
    """The straight parts of a line that get ink."""
    lengths = cycle(line.dashes or (math.inf,))
    left, is_drawn = next(lengths), True
    for start, end in pairwise(line.points):
        while (length := math.dist(start, end)) > left:
            share = left / length
            cut = (start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]))
            if is_drawn:
                yield start, cut
            start, left, is_drawn = cut, next(lengths), not is_drawn
        if is_drawn:
            yield start, end
        left -= length
