"""Measures and renders text in the bundled font. Sizes here are in pixels."""

from functools import lru_cache

import pygame

from lamplighter.frontends import fonts
from lamplighter.frontends.scene.text_fitting import FittedText, fit_text
from lamplighter.frontends.scene.theme import Colour

LINE_HEIGHT = 1.32
_SMALLEST_SET_DIRECTLY = 24
_MOST_CHARACTERS = 1200
_SMALLEST_SHARE = 0.8


@lru_cache(maxsize=48)
def font(size: int, bold: bool = False) -> pygame.font.Font:
    return pygame.font.Font(str(fonts.BOLD if bold else fonts.REGULAR), max(1, size))


@lru_cache(maxsize=512)
def rendered(line: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    face, detail = _detailed(size, bold)
    # SDL refuses to render text of no width.
    image = face.render(line if face.size(line)[0] else " ", True, colour)
    if detail == 1:
        return image
    drop = -face.get_ascent() % detail  # a baseline on a whole pixel keeps the letters crisp
    width, height = -(-image.get_width() // detail), -(-(image.get_height() + drop) // detail)
    padded = pygame.Surface((width * detail, height * detail), pygame.SRCALPHA)
    padded.fill((*colour, 0))
    padded.blit(image, (0, drop), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(padded, (width, height))


def _detailed(size: int, bold: bool) -> tuple[pygame.font.Font, int]:
    """A font and its enlargement. SDL spaces in whole pixels, so small text is set large."""
    detail = 4 if size < _SMALLEST_SET_DIRECTLY else 1
    return font(size * detail, bold), detail


def printable(text: str) -> str:
    """The text without control characters, which titles from other people's files may hold."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text[:_MOST_CHARACTERS])


def width_of(line: str, size: float, bold: bool = False) -> float:
    """The width at any size, for layout."""
    return font(100, bold).size(printable(line))[0] * size / 100


@lru_cache(maxsize=512)
def fitted(text: str, size: int, bold: bool, width: int, height: int) -> FittedText[int]:
    """The lines and the size at which text fits a space."""

    def measure(size: int, line: str) -> float:
        face, detail = _detailed(size, bold)
        return face.size(line)[0] / detail

    sizes = range(max(1, size), max(1, round(size * _SMALLEST_SHARE)) - 1, -1)
    most_lines = {smaller: max(1, int(height / (smaller * LINE_HEIGHT))) for smaller in sizes}
    return fit_text(printable(text), width, most_lines, measure)
