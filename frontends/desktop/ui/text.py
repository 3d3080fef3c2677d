"""Setting text: fonts, wrapping, and fitting it into a space. Sizes here are in pixels."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from lamplighter.frontends import fonts
from lamplighter.frontends.desktop.ui.theme import Colour

LINE_HEIGHT = 1.32
_LONGEST_TEXT = 1200
_SMALLEST_SHARE = 0.8


class Fit(NamedTuple):
    size: int
    lines: list[str]
    is_whole: bool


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
    """SDL spaces letters in whole pixels, so small text is set large and then shrunk."""
    detail = 4 if size < 24 else 1
    return font(size * detail, bold), detail


def printable(text: str) -> str:
    """Titles come from other people's files, and may hold anything."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text[:_LONGEST_TEXT])


def width_of(line: str, size: float, bold: bool = False) -> float:
    """The width at any size, for layout."""
    return font(100, bold).size(printable(line))[0] * size / 100


@lru_cache(maxsize=512)
def fitted(text: str, size: int, bold: bool, width: int, height: int) -> Fit:
    """The text is wrapped, then shrunk, and only then cut short."""
    text = printable(text)
    for smaller in range(max(1, size), max(1, round(size * _SMALLEST_SHARE)) - 1, -1):
        face, detail = _detailed(smaller, bold)
        lines = [line for part in text.split("\n") for line in _wrapped(part, face, width * detail)]
        room = max(1, int(height / (smaller * LINE_HEIGHT)))
        if len(lines) <= room:
            return Fit(smaller, lines, is_whole=True)
    last = " ".join(lines[room - 1 : room + 1])
    last = last[: _fitting(last, face, (width - smaller) * detail)]
    return Fit(smaller, [*lines[: room - 1], f"{last}…"], is_whole=False)


def _wrapped(paragraph: str, face: pygame.font.Font, width: int) -> list[str]:
    lines = []
    while (end := _fitting(paragraph, face, width)) < len(paragraph):
        space = paragraph.rfind(" ", 1, end + 1)
        end = space if space > 0 else end
        lines.append(paragraph[:end])
        paragraph = paragraph[end:].lstrip(" ")
    return [*lines, paragraph]


def _fitting(line: str, face: pygame.font.Font, width: int) -> int:
    """How many characters fit the width; at least one."""
    low, high = 1, min(len(line), 400)
    if face.size(line[:high])[0] <= width:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if face.size(line[:middle])[0] <= width else (low, middle - 1)
    return low
