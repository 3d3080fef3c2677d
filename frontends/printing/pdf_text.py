"""Sets a PDF's text: measured, wrapped and drawn as characters, never read as markup."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from lamplighter.engine import words
from lamplighter.frontends.printing.pdf_fonts import PdfFonts
from lamplighter.frontends.printing.pdf_picture import set_fill
from lamplighter.frontends.printing.plain_text import plain
from lamplighter.frontends.printing.shapes import Colour
from lamplighter.frontends.scene.text_fitting import fit_text

LEADING = 1.25
SHRINKING = (1, 0.9, 0.8, 0.7)
"""Text that is too long is tried at these shares of its size before any of it is cut."""
SMALLEST_SIZE = 7  # points: the smallest type that print shops accept
STAND_IN = "?"

# Hebrew to Myanmar, and Khmer: scripts that are joined, reordered or read from the right.
# Set letter by letter, they would spell something else.
_NEEDS_SHAPING = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


class TextStyle(NamedTuple):
    size: float
    colour: Colour
    is_bold: bool = False


class TextBlock(NamedTuple):
    lines: list[str]
    style: TextStyle
    is_whole: bool = True

    @property
    def height(self) -> float:
        return len(self.lines) * self.style.size * LEADING


def height_of(blocks: Iterable[TextBlock]) -> float:
    return sum(block.height for block in blocks)


class PdfText:
    """Text for one canvas, on which y runs down from 0 at the top of the page into negatives."""

    def __init__(self, canvas: Canvas, fonts: PdfFonts) -> None:
        self._canvas = canvas
        self._fonts = fonts

    def fit(self, text: str, style: TextStyle, width: float, most_lines: int) -> TextBlock:
        """The text as it fits a space that has room for `most_lines` at its full size."""
        # Smaller lines take less room, so more of them fit.
        sizes = (max(SMALLEST_SIZE, style.size * share) for share in SHRINKING)
        room = {size: int(most_lines * style.size / size + 0.2) for size in sizes}
        size, lines, is_whole = fit_text(plain(text), width, room, partial(self._measure, style))
        return TextBlock(list(filter(None, lines)), style._replace(size=size), is_whole)

    def fit_whole(self, text: str, style: TextStyle, width: float, lines: int) -> TextBlock:
        """The same for text that must not be cut, which takes more lines if it has to."""
        blocks = (self.fit(text, style, width, most) for most in count(lines))
        return next(block for block in blocks if block.is_whole)

    def wrap(self, text: str, style: TextStyle, width: float) -> TextBlock:
        """All of the text at its full size. An empty one takes a line."""
        room = {style.size: len(text) + 1}
        fitted = fit_text(plain(text, most=None), width, room, partial(self._measure, style))
        return TextBlock(fitted.lines, style)

    def width(self, text: str, style: TextStyle) -> float:
        return sum(stringWidth(run, font, style.size) for font, run in self._runs(text, style))

    def draw(self, block: TextBlock, x: float, top: float, align: float = 0) -> None:
        """Draw a block, with the share `align` of each line to the left of x."""
        style = block.style
        set_fill(self._canvas, style.colour)
        for index, line in enumerate(block.lines):
            baseline = top + style.size * (index * LEADING + 0.95)
            text = self._canvas.beginText(x - align * self.width(line, style), -baseline)
            for font, run in self._runs(line, style):
                text.setFont(font, style.size)
                text.textOut(run)
            self._canvas.drawText(text)

    def draw_all(self, blocks: Iterable[TextBlock], x: float, top: float, align: float = 0) -> None:
        """Draw blocks one under another."""
        for block in blocks:
            self.draw(block, x, top, align)
            top += block.height

    def warnings(self, text: str) -> Iterator[str]:
        """Each way in which this text will not look as it should."""
        text = plain(text, most=None)
        characters = [c for c in dict.fromkeys(text) if not _NEEDS_SHAPING.match(c)]
        advice = "name a TrueType font that does with --font"
        if missing := [c for c in characters if self._fonts.name_for(c) is None]:
            yield f"no font has {_codes(missing)}, so {STAND_IN} is printed instead; {advice}"
        if borrowed := list(filter(self._fonts.is_left_to_reader, characters)):
            yield (
                f"no font that can be embedded has {_codes(borrowed)}, so the PDF relies on the "
                f"reader's own fonts; {advice}"
            )
        if _NEEDS_SHAPING.search(text):
            yield f"a script that joins or reorders its letters is printed as {STAND_IN}"

    def _measure(self, style: TextStyle, size: float, line: str) -> float:
        return self.width(line, style._replace(size=size))

    def _runs(self, text: str, style: TextStyle) -> Iterator[tuple[str, str]]:
        """The text in stretches that one font can set."""
        faces, text = self._fonts, _NEEDS_SHAPING.sub(STAND_IN, text)
        for font, run in groupby(text, lambda c: faces.name_for(c, is_bold=style.is_bold)):
            stretch = "".join(run)
            yield (font, stretch) if font else (faces.regular.fontName, STAND_IN * len(stretch))


def _codes(characters: list[str]) -> str:
    return words.listed((f"U+{ord(character):04X}" for character in characters), most=4)
