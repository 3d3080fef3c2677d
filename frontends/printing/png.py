"""Draws a picture as pixels or a PNG, on pygame surfaces that need no display."""

import struct
import zlib
from contextlib import redirect_stdout
from functools import lru_cache
from itertools import chain, pairwise

from lamplighter.frontends import fonts
from lamplighter.frontends.printing import shapes
from lamplighter.frontends.printing.board import MARGIN
from lamplighter.frontends.printing.inks import PAPER
from lamplighter.frontends.scene.geometry import Box

with redirect_stdout(None):  # pygame prints a greeting
    import pygame

# In pixels. Cells shrink to keep to the usual side; the largest takes half a gigabyte to draw.
USUAL_CELL, SMALL_CELL, USUAL_SIDE, LARGEST_SIDE = 64, 24, 2400, 12_000
OVERSAMPLING = 4
QUICK_COMPRESSION = 3  # the best of zlib's fast levels


def usual_cell_size(bounds: Box) -> int:
    return max(SMALL_CELL, min(USUAL_CELL, int(USUAL_SIDE / max(bounds.width, bounds.height))))


def largest_cell_size(bounds: Box) -> int:
    return int(LARGEST_SIDE / (max(bounds.width, bounds.height) + 2 * MARGIN))


def rgb_pixels(picture: shapes.Picture, cell: int) -> memoryview:
    """The picture at this many pixels to a cell, as bytes by row, column and colour."""
    pixels, width, height = _painted(picture, cell)
    return memoryview(pixels).cast("B", (height, width, 3))


def png_bytes(picture: shapes.Picture, cell: int) -> bytes:
    """The same pixels as a file. pygame's own writer cannot be told to hurry, and is slower."""
    pixels, width, height = _painted(picture, cell)
    rows = (pixels[start : start + 3 * width] for start in range(0, len(pixels), 3 * width))
    # Each row opens with its filter: 0 for none, or 2 for the difference from the row above.
    repeat = b"\2" + bytes(3 * width)
    lines = (
        repeat if row == above else b"\0" + row
        for above, row in pairwise(chain([bytearray()], rows))
    )
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),  # 8 bits each of RGB
        b"IDAT" + zlib.compress(b"".join(lines), QUICK_COMPRESSION),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def _painted(picture: shapes.Picture, cell: int) -> tuple[bytearray, int, int]:
    """The picture's pixels, with its width and height."""
    if cell > (largest := largest_cell_size(picture.bounds)):
        raise ValueError(f"a cell can be at most {largest} pixels on a board this large")
    left, top, width, height = picture.bounds
    size = round((width + 2 * MARGIN) * cell), round((height + 2 * MARGIN) * cell)
    pixels = bytearray(PAPER) * (size[0] * size[1])
    surface = pygame.image.frombuffer(pixels, size, "RGB")
    # Halves always go up, so that lines of one weight all come out alike.
    across, down = (round((MARGIN - edge) * cell) + 0.5 + 1e-6 for edge in (left, top))
    for shape in picture.shapes:
        if isinstance(shape, shapes.Boxes):
            colour = surface.map_rgb(shape.colour)
            for x, y, width, height in shape.boxes:
                start, head = int(x * cell + across), int(y * cell + down)
                end, foot = int((x + width) * cell + across), int((y + height) * cell + down)
                surface.fill(colour, (start, head, end - start or 1, foot - head or 1))
        elif isinstance(shape, shapes.Stamps):
            stamp = _stamp(tuple(shape.icon), cell)
            for row, column in shape.cells:
                surface.blit(stamp, (int(column * cell + across), int(row * cell + down)))
        else:
            text, ascent = _lettering(shape.text, max(1, round(shape.size * cell)), shape.colour)
            x, y = shape.centre
            middle = int(x * cell + across)
            baseline = int((y + shape.size * shapes.CAP_HEIGHT / 2) * cell + down)
            surface.blit(text, (middle - text.get_width() // 2, baseline - ascent))
    return pixels, *size


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, colour: shapes.Colour) -> tuple[pygame.Surface, int]:
    """The image of a text, and how far down its baseline is. No font outlives `pygame.quit`."""
    pygame.font.init()
    font = pygame.font.Font(fonts.BOLD, size)
    return font.render(text, True, colour), font.get_ascent()


@lru_cache(maxsize=32)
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
