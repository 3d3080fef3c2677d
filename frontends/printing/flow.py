"""Sets strips of text and figures one under another, on as many pages as they need."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from lamplighter.frontends.printing.paper import PaperError
from lamplighter.frontends.printing.pdf_text import PdfText, TextBlock
from lamplighter.frontends.scene.geometry import Box

USUAL_AREA = 350, 550  # points: that of a 6x9in book, for which sizes of type are given
TYPE_SCALES = 0.83, 1.35


class Strip(NamedTuple):
    """Something as wide as the page, which is never split."""

    height: float
    draw: Callable[[float, float], object]
    """Takes its left and its top."""
    space: float = 0
    """Below it, unless it ends a page."""


def type_scale(area: Box) -> float:
    least, most = TYPE_SCALES
    return max(least, min(most, area.width / USUAL_AREA[0], area.height / USUAL_AREA[1]))


def text_strip(text: PdfText, block: TextBlock, space: float) -> Strip:
    return Strip(block.height, lambda left, top: text.draw(block, left, top), space)


def on_pages(strips: Iterable[Strip], height: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = []
    room = -1.0
    for strip in strips:
        if strip.height > height:
            raise PaperError("this paper has no room for the front pages of a book")
        if strip.height > room:
            pages.append([])
            room = height
        pages[-1].append(strip)
        room -= strip.height + strip.space
    return pages


def draw_strips(strips: Sequence[Strip], left: float, top: float) -> None:
    for strip in strips:
        strip.draw(left, top)
        top += strip.height + strip.space
