"""Setting text: fonts, wrapping, and fitting it into a space. Sizes here are in pixels."""

from functools import lru_cache

import pygame

from lamplighter.frontends import fonts
from lamplighter.frontends.desktop.ui.theme import Colour

LINE_HEIGHT = 1.32
_LONGEST_TEXT = 1200
_SMALLEST_SHARE = 0.8


@lru_cache(maxsize=48)
def font(size: int, bold: bool = False) -> pygame.font.Font:
    return pygame.font.Font(str(fonts.BOLD if bold else fonts.REGULAR), max(1, size))


@lru_cache(maxsize=512)
def rendered(line: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    face = font(size, bold)
    # SDL refuses to render text of no width.
    return face.render(line if face.size(line)[0] else " ", True, colour)


def printable(text: str) -> str:
    """Titles come from other people's files, and may hold anything."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text[:_LONGEST_TEXT])


def width_of(line: str, size: float, bold: bool = False) -> float:
    """The width at any size, for layout."""
    return font(100, bold).size(printable(line))[0] * size / 100


@lru_cache(maxsize=512)
def fitted(text: str, size: int, bold: bool, width: int, height: int) -> tuple[int, list[str]]:
    """The size and lines that fit a space: the text is wrapped, then shrunk, then cut short."""
    text = printable(text)
    for smaller in range(max(1, size), max(1, round(size * _SMALLEST_SHARE)) - 1, -1):
        face = font(smaller, bold)
        lines = [line for part in text.split("\n") for line in _wrapped(part, face, width)]
        room = max(1, int(height / (smaller * LINE_HEIGHT)))
        if len(lines) <= room:
            return smaller, lines
    last = " ".join(lines[room - 1 : room + 1])
    return smaller, [*lines[: room - 1], last[: _fitting(last, face, width - smaller)] + "…"]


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
