"""Draws the cover, the contents and the heading of a section."""

from collections.abc import Sequence
from typing import NamedTuple

from lamplighter.engine import words
from lamplighter.frontends.printing.board import bounds
from lamplighter.frontends.printing.cover_examples import solved_example
from lamplighter.frontends.printing.entries import PrintedPuzzle
from lamplighter.frontends.printing.inks import Inks
from lamplighter.frontends.printing.paper import MM
from lamplighter.frontends.printing.pdf_figures import PdfFigures
from lamplighter.frontends.printing.pdf_text import (
    LEADING,
    PdfText,
    TextBlock,
    TextStyle,
    height_of,
)
from lamplighter.frontends.printing.rules import rules_in_brief
from lamplighter.frontends.scene.geometry import Box

FULL_SIZE = 170 * MM, 250 * MM  # on a smaller area the cover's type and example shrink
LEAST_SCALE = 0.45  # below this, type cannot shrink with the page, so there is no room for prose
MOST_SECTIONS_LISTED = 10
EXAMPLE_CELL = 15 * MM


class ContentsLine(NamedTuple):
    name: str
    puzzles: str
    page: int


class FrontPages:
    def __init__(self, text: PdfText, figures: PdfFigures, inks: Inks) -> None:
        self._text, self._figures, self._inks = text, figures, inks

    def cover(
        self, title: str, entries: Sequence[PrintedPuzzle], area: Box, *, has_rules: bool
    ) -> None:
        scale, (middle, _), inks = _scale(area), area.centre, self._inks
        variants = words.listed(dict.fromkeys(e.puzzle.variant.capitalize() for e in entries))
        contents = f"{words.quantity(len(entries), 'puzzle')} · {variants}"
        style = TextStyle(40 * scale, inks.ink, is_bold=True)
        name = self._text.fit(title, style, 0.9 * area.width, 3)
        top = area.y + area.height * 0.17 - name.height / 2
        self._text.draw(name, middle, top, 0.5)
        subtitle = self._text.fit(contents, TextStyle(16 * scale, inks.faint), area.width, 2)
        self._text.draw(subtitle, middle, top + name.height + 4 * MM * scale, 0.5)

        example, cell = solved_example(entries[0].puzzle.variant), EXAMPLE_CELL * scale
        board = bounds(example.puzzle)
        left = middle + (board.x - example.puzzle.columns / 2) * cell
        top = area.y + area.height * 0.54 - board.height * cell / 2
        self._figures.draw_board(example, left, top, cell, is_lit=True)
        if has_rules and scale >= LEAST_SCALE:
            style = TextStyle(12 * scale, inks.ink)
            rules = self._text.fit_whole(
                rules_in_brief([example.puzzle]), style, 0.75 * area.width, 6
            )
            self._text.draw(rules, middle, top + (board.height + 0.8) * cell, 0.5)

    def contents(self, lines: Sequence[ContentsLine], rules: str, area: Box) -> None:
        """The rules, and below them a line for each part of the book."""
        scale, inks = _scale(area), self._inks
        area = area.inset(area.width * 0.08, area.height * 0.08)
        heading, body = TextStyle(26 * scale, inks.ink, True), TextStyle(15 * scale, inks.ink)
        space = TextBlock([""], body)
        blocks = [
            self._text.fit("How to play", heading, area.width, 1),
            space,
            self._text.fit_whole(rules, body, area.width, 10),
            *[space] * 3,
            self._text.fit("Contents", heading, area.width, 1),
            space,
        ]
        self._text.draw_all(blocks, area.x, area.y)
        top = area.y + height_of(blocks)
        step = min(1.6 * body.size * LEADING, (area.bottom - top) / len(lines))
        for index, (name, puzzles, page) in enumerate(lines):
            y, width = top + index * step, 0.4 * area.width
            self._text.draw(self._text.fit(name, body._replace(is_bold=True), width, 1), area.x, y)
            self._text.draw(self._text.fit(puzzles, body, width, 1), area.x + 1.05 * width, y)
            self._text.draw(self._text.fit(str(page), body, width, 1), area.right, y, 1)

    def section_heading(self, name: str, puzzles: str, area: Box) -> None:
        size = min(30, area.height / 3)
        blocks = [
            self._text.fit(name, TextStyle(size, self._inks.ink, is_bold=True), area.width, 1),
            self._text.fit(puzzles, TextStyle(10.5, self._inks.faint), area.width, 1),
        ]
        top = area.y + (area.height - height_of(blocks)) * 0.4
        self._text.draw_all(blocks, area.centre[0], top, 0.5)


def has_room_for_contents(area: Box, sections: int) -> bool:
    return _scale(area) >= LEAST_SCALE and sections <= MOST_SECTIONS_LISTED


def _scale(area: Box) -> float:
    return min(1, area.width / FULL_SIZE[0], area.height / FULL_SIZE[1])
