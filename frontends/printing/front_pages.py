"""Draws the title page, the copyright page, the contents and the heading of a section."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lamplighter.engine import Variant
from lamplighter.frontends.printing.board import bounds
from lamplighter.frontends.printing.examples import solved_example
from lamplighter.frontends.printing.flow import Strip, text_strip, type_scale
from lamplighter.frontends.printing.inks import Inks
from lamplighter.frontends.printing.paper import MM, PaperError
from lamplighter.frontends.printing.pdf_figures import PdfFigures
from lamplighter.frontends.printing.pdf_text import PdfText, TextBlock, TextStyle, height_of
from lamplighter.frontends.printing.rules import rules_in_brief
from lamplighter.frontends.scene.geometry import Box

FULL_SIZE = 170 * MM, 250 * MM  # on a smaller area the title page's type and example shrink
LEAST_SCALE = 0.45  # below this, type cannot shrink with the page, so there is no room for prose
EXAMPLE_CELL = 15 * MM
TITLE_LINES = {44: 3, 26: 5}  # by size in points
LEADER = " ."


class ContentsLine(NamedTuple):
    name: str
    puzzles: str
    page: int


class FrontPages:
    def __init__(self, text: PdfText, figures: PdfFigures, inks: Inks) -> None:
        self._text, self._figures, self._inks = text, figures, inks

    def title_page(
        self,
        title: str,
        subtitles: Sequence[str],
        author: str,
        variant: Variant,
        area: Box,
        has_rules: bool,
    ) -> bool:
        """Returns whether the title and the author are whole."""
        scale = min(1, area.width / FULL_SIZE[0], area.height / FULL_SIZE[1])
        text, inks, (middle, _) = self._text, self._inks, area.centre
        for size, lines in TITLE_LINES.items():
            style = TextStyle(size * scale, inks.ink, is_bold=True)
            if (name := text.fit(title, style, 0.9 * area.width, lines)).is_whole:
                break
        top = area.y + area.height * 0.17 - name.height / 2
        text.draw(name, middle, top, 0.5)
        below = [text.fit(x, TextStyle(16 * scale, inks.faint), area.width, 2) for x in subtitles]
        text.draw_all(below, middle, top + name.height + 4 * MM * scale, 0.5)

        example, cell = solved_example(variant), EXAMPLE_CELL * scale
        board = bounds(example.puzzle)
        left = middle + (board.x - example.puzzle.columns / 2) * cell
        top = area.y + area.height * 0.56 - board.height * cell / 2
        self._figures.draw_board(example, left, top, cell, is_lit=True)
        if has_rules and scale >= LEAST_SCALE:
            style = TextStyle(12 * scale, inks.ink)
            rules = text.fit_whole(rules_in_brief([example.puzzle]), style, 0.75 * area.width, 6)
            text.draw(rules, middle, top + (board.height + 0.8) * cell, 0.5)
        by = text.fit(author, TextStyle(24 * scale, inks.ink), 0.9 * area.width, 3)
        text.draw(by, middle, area.y + area.height * 0.86 - by.height / 2, 0.5)
        return name.is_whole and by.is_whole

    def copyright_page(self, title: str, paragraphs: Sequence[str], area: Box) -> None:
        """Small print at the foot of the page, of which nothing is ever cut."""
        style = TextStyle(9 * type_scale(area), self._inks.ink)
        blocks = [self._text.wrap(title, style._replace(is_bold=True), area.width)]
        for paragraph in paragraphs:
            blocks.append(TextBlock([""], style._replace(size=style.size / 2)))
            blocks += [self._text.wrap(line, style, area.width) for line in paragraph.splitlines()]
        if height_of(blocks) > area.height:
            raise PaperError("this paper has no room for all the text of the copyright page")
        self._text.draw_all(blocks, area.x, area.bottom - height_of(blocks))

    def contents(self, lines: Sequence[ContentsLine], area: Box) -> Iterator[Strip]:
        """Its height does not depend on the numbers of the pages."""
        scale = type_scale(area)
        body = TextStyle(11 * scale, self._inks.ink)
        heading = TextBlock(["Contents"], TextStyle(20 * scale, self._inks.ink, is_bold=True))
        yield text_strip(self._text, heading, 16 * scale)
        notes = max(self._text.width(line.puzzles, body) for line in lines)
        room = area.width - self._text.width("0" * 9, body)
        for line in lines:
            width = room - notes * bool(line.puzzles)
            name = self._text.fit(line.name, body._replace(is_bold=True), width, 3)
            draw = partial(self._contents_line, line, name, body, area.width)
            yield Strip(name.height, draw, 9 * scale)

    def _contents_line(
        self, line: ContentsLine, name: TextBlock, body: TextStyle, width: float, x: float, y: float
    ) -> None:
        """The name, then on its last line the puzzles, a row of dots and the page."""
        text, right = self._text, x + width
        text.draw(name, x, y)
        y += name.height - TextBlock([""], body).height
        x += text.width(name.lines[-1], name.style) + body.size * 0.8 * bool(line.puzzles)
        text.draw(TextBlock([line.puzzles], body), x, y)
        end = right - text.width("0000", body)
        dots = int((end - x - text.width(line.puzzles, body)) / text.width(LEADER, body))
        text.draw(TextBlock([LEADER * dots], body), end, y, 1)
        text.draw(TextBlock([str(line.page)], body), right, y, 1)

    def section_heading(self, name: str, puzzles: str, area: Box) -> None:
        size = min(30, area.height / 3)
        lines = max(1, int(area.height / size) // 2)
        blocks = [
            self._text.fit(name, TextStyle(size, self._inks.ink, is_bold=True), area.width, lines),
            self._text.fit(puzzles, TextStyle(10.5, self._inks.faint), area.width, 1),
        ]
        top = area.y + (area.height - height_of(blocks)) * 0.4
        self._text.draw_all(blocks, area.centre[0], top, 0.5)
