"""A PDF of puzzles: a cover if it has a title, the puzzles, and their solutions if wanted."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from lamplighter.frontends.printing import layout
from lamplighter.frontends.printing.entries import PrintedPuzzle
from lamplighter.frontends.printing.front_pages import (
    ContentsLine,
    FrontPages,
    has_room_for_contents,
)
from lamplighter.frontends.printing.inks import COLOUR, Inks
from lamplighter.frontends.printing.page_plan import Page, puzzle_pages, solution_pages
from lamplighter.frontends.printing.paper import MM, Paper, PaperError
from lamplighter.frontends.printing.pdf_figures import PRESS_LINE, CaptionedBoard, PdfFigures
from lamplighter.frontends.printing.pdf_fonts import PdfFonts
from lamplighter.frontends.printing.pdf_picture import set_fill
from lamplighter.frontends.printing.pdf_text import LEADING, PdfText, TextBlock, TextStyle
from lamplighter.frontends.printing.plain_text import plain
from lamplighter.frontends.printing.rules import rules_in_brief
from lamplighter.frontends.printing.sections import Section, by_grade
from lamplighter.frontends.scene.geometry import Box

HEAD_HEIGHT = 9 * MM  # for the running head, its rule and the space below
FOOT_HEIGHT = 7 * MM  # for the page's number
SPACE_ABOVE_RULES = 4 * MM
RULES_SHARE = 0.25  # the most of a page that they may take
TURNING_GAIN = 1.25
"""A page with one board turns to landscape if that makes the cells this many times as large."""
AMPLE_CELL = 8 * MM
"""A page whose cells are already this large stays upright."""


class BookletOptions(NamedTuple):
    paper: Paper = Paper()
    per_page: int | None = None
    has_solutions: bool = False
    has_sections: bool = False
    title: str | None = None
    inks: Inks = COLOUR
    fonts: Sequence[Path] = ()


class Booklet:
    """Writes one PDF. Raises FontError for a bad font, and PaperError for too little room."""

    def __init__(self, options: BookletOptions) -> None:
        options.paper.check()
        self.warnings: list[str] = []
        self._options = options
        self._title = plain(options.title or "")
        self._has_contents = False
        self._small_print = TextStyle(8.5, options.inks.faint)
        self._output = io.BytesIO()
        fonts = PdfFonts(options.fonts)
        # Or else the file would name Helvetica, which print shops want embedded.
        font = fonts.regular.fontName
        self._canvas = Canvas(self._output, initialFontName=font)  # type: ignore[arg-type]
        self._text = PdfText(self._canvas, fonts)
        self._figures = PdfFigures(self._canvas, self._text, fonts.bold.fontName, options.inks)
        self._front = FrontPages(self._text, self._figures, options.inks)

    @property
    def page_count(self) -> int:
        return self._canvas.getPageNumber() - 1

    def pdf_bytes(self, entries: Sequence[PrintedPuzzle]) -> bytes:
        """The finished file. Call this once."""
        options, paper = self._options, self._options.paper
        self._canvas.setCreator("Lamplighter")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setTitle(self._title or "Akari puzzles")
        for entry in entries:
            self._check_text(
                entry.name, " ".join((entry.title, *entry.details(names_variant=False)))
            )
        self._check_text("--title", self._title)

        sections = by_grade(entries) if options.has_sections else [Section(None, entries)]
        entries = [entry for section in sections for entry in section.entries]
        if self._title and options.has_sections:
            self._has_contents = has_room_for_contents(paper.area(), len(sections))
        all_rules = self._foot_rules(entries, paper)
        puzzles = puzzle_pages(sections, _board_area(paper.area(), all_rules), options.per_page)
        solved = entries if options.has_solutions else ()
        solutions = solution_pages(solved, _board_area(paper.area(), None))
        if self._title:
            self._front_pages(entries, [*puzzles, *solutions[:1]])
        has_titles = any(entry.title for entry in entries)
        is_variant_known = bool(self._title) and len({e.puzzle.variant for e in entries}) == 1
        for page in puzzles:
            self._puzzle_page(page, has_badges=has_titles, names_variant=not is_variant_known)
        for page in solutions:
            self._solution_page(page)
        if paper.is_bound and self.page_count % 2:
            with self._page(paper):
                pass  # a blank page, to make the count even
        self._canvas.save()
        return self._output.getvalue()

    def _check_text(self, name: str, text: str) -> None:
        self.warnings += [f"{name}: {warning}" for warning in self._text.warnings(text)]

    @contextmanager
    def _page(self, paper: Paper) -> Iterator[Box]:
        """A new page, with the area inside its margins."""
        self._canvas.setPageSize(paper.size)
        self._canvas.translate(0, paper.size[1])
        yield paper.area(self._canvas.getPageNumber())
        self._canvas.showPage()

    def _front_pages(self, entries: Sequence[PrintedPuzzle], pages: Sequence[Page]) -> None:
        with self._page(self._options.paper) as area:
            self._front.cover(self._title, entries, area, has_rules=not self._has_contents)
        if not self._has_contents:
            return
        with self._page(self._options.paper) as area:
            lines = [
                ContentsLine(*_section_heading(page), number)
                for number, page in enumerate(pages, self._canvas.getPageNumber() + 1)
                if page.heading_height or page.section is None
            ]
            self._front.contents(lines, rules_in_brief([entry.puzzle for entry in entries]), area)

    def _puzzle_page(self, page: Page, *, has_badges: bool, names_variant: bool) -> None:
        figures = [
            CaptionedBoard(
                entry.game,
                number if has_badges else None,
                entry.title or f"Puzzle {number}",
                entry.details(names_variant=names_variant),
            )
            for number, entry in page.numbered
        ]
        cells = self._board_page(page, figures, "Puzzle", layout.PUZZLES)
        self.warnings += [
            f"{entry.name}: its cells are only {cell / MM:.1f} mm wide on paper"
            for entry, cell in zip(page.entries, cells, strict=True)
            if cell < layout.LEGIBLE_CELL
        ]

    def _solution_page(self, page: Page) -> None:
        figures = [
            CaptionedBoard(
                entry.solved,
                None,
                f"{number} · {entry.title}" if entry.title else f"Puzzle {number}",
                [f"This puzzle {entry.flaw}."] if entry.flaw else [],
            )
            for number, entry in page.numbered
        ]
        self._board_page(page, figures, "Solution", layout.SOLUTIONS)

    def _board_page(
        self, page: Page, figures: Sequence[CaptionedBoard], noun: str, spacing: layout.Spacing
    ) -> list[float]:
        """Draw a page of boards, and return the size of each one's cells."""
        paper = self._paper_for(page)
        rules = self._foot_rules(page.entries, paper) if page.section else None
        with self._page(paper) as inside:
            section = page.section and page.section.name
            span = _span(noun, page.first, len(figures))
            self._running_heads(" · ".join(filter(None, (section, span))), inside)
            if rules:
                self._text.draw(rules, inside.x, inside.bottom - FOOT_HEIGHT - rules.height)
            heading, area = _board_area(inside, rules).cut_top(page.heading_height)
            if page.heading_height:
                self._front.section_heading(*_section_heading(page), heading)
            if not figures:
                return []
            grid = layout.arrange(page.boards, page.places, area, spacing)
            if grid is None:
                raise PaperError(f"this paper has no room for {page.places} on a page")
            return self._figures.draw_all(figures, grid, area, spacing)

    def _paper_for(self, page: Page) -> Paper:
        paper = self._options.paper
        if not paper.may_turn or page.places != 1 or page.heading_height:
            return paper
        upright, turned = (
            layout.cell_size(page.boards[0], *_board_area(each.area(), None)[2:])
            for each in (paper, paper.turned())
        )
        return paper.turned() if upright < min(AMPLE_CELL, turned / TURNING_GAIN) else paper

    def _foot_rules(self, entries: Sequence[PrintedPuzzle], paper: Paper) -> TextBlock | None:
        """The rules for the foot of a page, unless they stand at the front."""
        if self._has_contents or not entries:
            return None
        area, rules = paper.area(), rules_in_brief([entry.puzzle for entry in entries])
        lines = int(RULES_SHARE * area.height / (self._small_print.size * LEADING))
        return self._text.fit_whole(rules, self._small_print, area.width, lines)

    def _running_heads(self, heading: str, area: Box) -> None:
        canvas, text, style = self._canvas, self._text, self._small_print
        right = text.fit(heading, style, 0.7 * area.width, 1)
        room = area.width - text.width(right.lines[0], right.style) - 4 * MM
        text.draw(text.fit(self._title or "Akari", style, room, 1), area.x, area.y)
        text.draw(right, area.right, area.y, 1)
        set_fill(canvas, self._options.inks.grid)
        canvas.rect(area.x, -area.y - HEAD_HEIGHT / 2, area.width, -PRESS_LINE, stroke=0, fill=1)
        number = TextBlock([str(canvas.getPageNumber())], style)
        text.draw(number, area.centre[0], area.bottom - number.height, 0.5)
        if not self._options.paper.is_bound:  # printers ask for a file without bookmarks
            canvas.bookmarkPage(number.lines[0])
            canvas.addOutlineEntry(heading, number.lines[0])


def _board_area(inside: Box, rules: TextBlock | None) -> Box:
    """The part of a page that holds boards."""
    foot = FOOT_HEIGHT + (rules.height + SPACE_ABOVE_RULES if rules else 0)
    return inside.cut_top(HEAD_HEIGHT)[1].cut_bottom(foot)[1]


def _section_heading(page: Page) -> tuple[str, str]:
    """The name of the part that opens on this page, and the puzzles in it."""
    if page.section is None:
        return "Solutions", ""
    return page.section.name or "", _span("Puzzle", page.first, len(page.section.entries))


def _span(noun: str, first: int, count: int) -> str:
    if count < 2:
        return f"{noun} {first}" if count else ""
    return f"{noun}s {first}–{first + count - 1}"
