"""A PDF of puzzles: its front pages if it has any, the puzzles, and their solutions if wanted."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, islice

from reportlab.pdfgen.canvas import Canvas

from lamplighter.engine import Game, Variant, words
from lamplighter.frontends.printing import flow, layout
from lamplighter.frontends.printing.booklet_options import BookletOptions
from lamplighter.frontends.printing.entries import PrintedPuzzle
from lamplighter.frontends.printing.front_pages import ContentsLine, FrontPages
from lamplighter.frontends.printing.page_plan import Page, numbered, puzzle_pages, solution_pages
from lamplighter.frontends.printing.paper import MM, Paper, PaperError
from lamplighter.frontends.printing.pdf_figures import PRESS_LINE, CaptionedBoard, PdfFigures
from lamplighter.frontends.printing.pdf_fonts import PdfFonts
from lamplighter.frontends.printing.pdf_picture import set_fill
from lamplighter.frontends.printing.pdf_text import LEADING, PdfText, TextBlock, TextStyle
from lamplighter.frontends.printing.plain_text import plain
from lamplighter.frontends.printing.rule_pages import NAMES, RulePages
from lamplighter.frontends.printing.rules import rules_in_brief
from lamplighter.frontends.printing.sections import divided
from lamplighter.frontends.scene.geometry import Box

UNTITLED = "Akari puzzles"
HEAD_HEIGHT = 9 * MM  # for the running head, its rule and the space below
FOOT_HEIGHT = 7 * MM  # for the page's number
SPACE_ABOVE_RULES = 4 * MM
RULES_SHARE = 0.25  # the most of a page that they may take
TURNING_GAIN = 1.25
"""A page with one board turns to landscape if that makes the cells this many times as large."""
AMPLE_CELL = 8 * MM
"""A page whose cells are already this large stays upright."""


class Booklet:
    """Writes one PDF. Raises FontError for a bad font, and PaperError for too little room."""

    def __init__(self, options: BookletOptions) -> None:
        options.paper.check()
        self.warnings: list[str] = []
        self._options = options
        self._title = plain(options.title)
        self._small_print = TextStyle(8.5, options.inks.faint)
        self._output = io.BytesIO()
        fonts = PdfFonts(options.fonts)
        # Or else the file would name Helvetica, which print shops want embedded.
        font = fonts.regular.fontName
        self._canvas = Canvas(self._output, initialFontName=font, lang="en")  # type: ignore[arg-type]
        self._text = PdfText(self._canvas, fonts)
        self._figures = PdfFigures(self._canvas, self._text, fonts.bold.fontName, options.inks)
        self._front = FrontPages(self._text, self._figures, options.inks)

    @property
    def page_count(self) -> int:
        return self._canvas.getPageNumber() - 1

    def pdf_bytes(self, entries: Sequence[PrintedPuzzle]) -> bytes:
        """The finished file. Call this once."""
        options, paper = self._options, self._options.paper
        self._check_texts(entries)
        sections = divided(entries, options.sections)
        entries = [entry for section in sections for entry in section.entries]
        area = _board_area(paper.area(), self._foot_rules(entries, paper))
        firsts = accumulate((len(section.entries) for section in sections), initial=1)
        parts = [puzzle_pages(*pair, area, options) for pair in zip(sections, firsts, strict=False)]
        if options.has_solutions:
            parts.append(solution_pages(entries, _board_area(paper.area(), None), options.is_book))

        variants = [each for each in Variant if any(e.puzzle.variant is each for e in entries)]
        self._title_page(len(entries), variants)
        if options.is_book:
            self._copyright_page(entries)
            self._contents_and_rules(entries, variants, parts)
        pages = numbered(parts, self.page_count + 1, options.opens_on_the_right)
        solved_on = {n: page.number for page in pages if not page.section for n, _ in page.numbered}
        has_titles = any(entry.title for entry in entries)
        is_variant_known = len(variants) == 1 and bool(self._title or options.is_book)
        figures = {p.number: self._captioned(p, has_titles, not is_variant_known) for p in pages}
        self._match_cells(pages, figures)
        for page in pages:
            self._blank_pages(page.number - 1)
            foot = _where_solved(page, solved_on) if page.section and options.is_book else ""
            self._board_page(page, figures[page.number], foot)
        if paper.is_bound:
            self._blank_pages(self.page_count + self.page_count % 2)
            self.warnings += paper.binding_warnings(self.page_count) if options.is_book else ()
        self._canvas.save()
        return self._output.getvalue()

    def _check_texts(self, entries: Sequence[PrintedPuzzle]) -> None:
        texts = [(e.name, " ".join((e.title, *e.details(names_variant=False)))) for e in entries]
        texts += [("the title", self._title), ("the author", self._options.author)]
        texts += [("the copyright page", " ".join(self._options.copyright))]
        for name, text in texts:
            self.warnings += [f"{name}: {warning}" for warning in self._text.warnings(text)]

    @contextmanager
    def _page(self, paper: Paper | None = None) -> Iterator[Box]:
        """A new page, with the area inside its margins."""
        paper = paper or self._options.paper
        self._canvas.setPageSize(paper.size)
        self._canvas.translate(0, paper.size[1])
        yield paper.area(self._canvas.getPageNumber())
        self._canvas.showPage()

    def _blank_pages(self, last: int) -> None:
        while self.page_count < last:
            self._canvas.setPageSize(self._options.paper.size)
            self._canvas.showPage()

    def _bookmark(self, name: str, level: int = 0) -> None:
        is_wanted = self._options.has_bookmarks
        if is_wanted or (is_wanted is None and not self._options.paper.is_bound):
            key = f"{self._canvas.getPageNumber()}-{level}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(name, key, level, closed=True)

    def _title_page(self, count: int, variants: Sequence[Variant]) -> None:
        """It is drawn if there is a title or this is a book. The file's properties say the same."""
        title, author = self._title or UNTITLED, plain(self._options.author)
        kinds = words.listed(variant.capitalize() for variant in variants)
        subtitles = words.quantity(count, "Akari (Light Up) puzzle"), kinds
        is_book = self._options.is_book
        self._canvas.setCreator("Lamplighter")
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject(" · ".join(subtitles))
        if self._title or is_book:
            with self._page() as area:
                if not self._front.title_page(
                    title, subtitles, author, variants[0], area, not is_book
                ):
                    self.warnings.append("the title or the author is cut short on the title page")

    def _copyright_page(self, entries: Sequence[PrintedPuzzle]) -> None:
        paragraphs = [plain(self._options.author), *self._options.copyright]
        if not any(entry.flaw for entry in entries):
            paragraphs.append("Every puzzle in this book has exactly one solution.")
        with self._page() as area:
            self._front.copyright_page(self._title or UNTITLED, [*filter(None, paragraphs)], area)

    def _contents_and_rules(
        self, entries: Sequence[PrintedPuzzle], variants: Sequence[Variant], parts: list[list[Page]]
    ) -> None:
        area = self._options.paper.area().cut_bottom(FOOT_HEIGHT)[1]
        teacher, rules = RulePages(self._text, self._figures, self._options.inks, area), {}
        for variant in variants:
            name = f"How to play {'Akari' if variants == [Variant.CLASSIC] else NAMES[variant]}"
            puzzles = [entry.puzzle for entry in entries if entry.puzzle.variant is variant]
            rules[name] = flow.on_pages(teacher.strips(name, puzzles), area.height)

        def contents(length: int) -> list[list[flow.Strip]]:
            """Its pages, if there are so many."""
            lengths = map(len, rules.values())
            *starts, after = accumulate(lengths, initial=self.page_count + length + 1)
            lines = [ContentsLine(name, "", n) for name, n in zip(rules, starts, strict=True)]
            pages = iter(numbered(parts, after, opens_on_the_right=True))
            for opening, *_ in (list(islice(pages, len(part))) for part in parts):
                lines.append(ContentsLine(*_section_heading(opening), opening.number))
            return flow.on_pages(self._front.contents(lines, area), area.height)

        for name, pages in {"Contents": contents(len(contents(0))), **rules}.items():
            self._bookmark(name)
            for strips in pages:
                with self._page() as inside:
                    flow.draw_strips(strips, inside.x, inside.y)
                    self._foot("", inside)

    def _captioned(self, page: Page, has_badges: bool, names_variant: bool) -> list[CaptionedBoard]:
        if page.section:
            return [
                CaptionedBoard(
                    entry.game if self._options.has_marks else Game(entry.puzzle),
                    number if has_badges else None,
                    entry.title or f"Puzzle {number}",
                    entry.details(names_variant=names_variant),
                )
                for number, entry in page.numbered
            ]
        return [
            CaptionedBoard(
                entry.solved,
                None,
                f"{number} · {entry.title}" if entry.title else f"Puzzle {number}",
                [f"This puzzle {entry.flaw}."] if entry.flaw else [],
            )
            for number, entry in page.numbered
        ]

    def _match_cells(self, pages: Sequence[Page], figures: dict[int, list[CaptionedBoard]]) -> None:
        """Give boards of one size the same cells throughout a section, and in the solutions."""
        alike = defaultdict(list)
        for page in (page for page in pages if page.entries):
            part = page.section and page.section.name, self._paper_for(page).size
            cells = self._figures.cells(figures[page.number], *self._setting(page))
            for index, (entry, cell) in enumerate(zip(page.entries, cells, strict=True)):
                alike[part, entry.puzzle.rows, entry.puzzle.columns].append((cell, page, index))
        for boards in alike.values():
            least = min(cell for cell, *_ in boards)
            for _, page, index in boards:
                on_page = figures[page.number]
                on_page[index] = on_page[index]._replace(largest_cell=least)

    def _setting(self, page: Page) -> tuple[layout.Arrangement, Box, layout.Spacing]:
        """The grid for a page's boards, the area that it fills, and its spacing."""
        paper, spacing = self._paper_for(page), layout.PUZZLES if page.section else layout.SOLUTIONS
        rules = self._foot_rules(page.entries, paper) if page.section else None
        _, area = _board_area(paper.area(page.number), rules).cut_top(page.heading_height)
        if grid := layout.arrange(page.boards, page.places, area, spacing):
            return grid, area, spacing
        raise PaperError(f"this paper has no room for {page.places} on a page")

    def _board_page(self, page: Page, figures: Sequence[CaptionedBoard], foot: str) -> None:
        paper = self._paper_for(page)
        rules = self._foot_rules(page.entries, paper) if page.section else None
        with self._page(paper) as inside:
            span = _span("Puzzle" if page.section else "Solution", page.first, len(figures))
            section = page.section.name if page.section else ""
            if page.heading_height:
                self._bookmark(_section_heading(page)[0])
            if span:
                self._bookmark(
                    span, int(bool(section or (self._options.is_book and not page.section)))
                )
            if not (page.heading_height and self._options.is_book):
                self._running_heads(section, span, inside)
            self._foot(foot, inside)
            if rules:
                self._text.draw(rules, inside.x, inside.bottom - FOOT_HEIGHT - rules.height)
            if page.heading_height:
                heading, _ = _board_area(inside, rules).cut_top(page.heading_height)
                self._front.section_heading(*_section_heading(page), heading)
            if figures:
                self._figures.draw_all(figures, *self._setting(page))
        self.warnings += [
            f"{entry.name}: its cells are only {figure.largest_cell / MM:.1f} mm wide on paper"
            for entry, figure in zip(page.entries, figures, strict=True)
            if page.section and figure.largest_cell < layout.LEGIBLE_CELL
        ]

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
        if self._options.is_book or not entries:
            return None
        area, rules = paper.area(), rules_in_brief([entry.puzzle for entry in entries])
        lines = int(RULES_SHARE * area.height / (self._small_print.size * LEADING))
        return self._text.fit_whole(rules, self._small_print, area.width, lines)

    def _edges(self, area: Box) -> tuple[tuple[float, int], tuple[float, int]]:
        """The x and the alignment for text at the inner edge of this page, and at the outer."""
        left, right = (area.x, 0), (area.right, 1)
        is_left_hand = self._options.opens_on_the_right and self.page_count % 2
        return (right, left) if is_left_hand else (left, right)

    def _running_heads(self, section: str, span: str, area: Box) -> None:
        """What is on the page stands at the outer edge, where a thumb finds it."""
        canvas, text, style = self._canvas, self._text, self._small_print
        name = text.fit(section, style, 0.6 * area.width - text.width(span, style), 1)
        here = TextBlock([" · ".join(filter(None, (*name.lines, span)))], name.style)
        room = area.width - text.width(here.lines[0], here.style) - 4 * MM
        title = text.fit(self._title or "Akari", style, room, 1)
        for block, (x, align) in zip((title, here), self._edges(area), strict=True):
            text.draw(block, x, area.y, align)
        set_fill(canvas, self._options.inks.grid)
        canvas.rect(area.x, -area.y - HEAD_HEIGHT / 2, area.width, -PRESS_LINE, stroke=0, fill=1)

    def _foot(self, note: str, area: Box) -> None:
        inner, outer = self._edges(area)
        place = outer if self._options.opens_on_the_right else (area.centre[0], 0.5)
        for line, (x, align) in ((note, inner), (str(self.page_count + 1), place)):
            block = self._text.fit(line, self._small_print, area.width, 1)
            self._text.draw(block, x, area.bottom - block.height, align)


def _board_area(inside: Box, rules: TextBlock | None) -> Box:
    """The part of a page that holds boards."""
    foot = FOOT_HEIGHT + (rules.height + SPACE_ABOVE_RULES if rules else 0)
    return inside.cut_top(HEAD_HEIGHT)[1].cut_bottom(foot)[1]


def _section_heading(page: Page) -> tuple[str, str]:
    """The name of the part that opens on this page, and the puzzles in it."""
    if page.section is None:
        return "Solutions", ""
    name, span = page.section.name, _span("Puzzle", page.first, len(page.section.entries))
    return (name, span) if name else (span, "")


def _where_solved(page: Page, solved_on: dict[int, int]) -> str:
    pages = [solved_on[number] for number, _ in page.numbered if number in solved_on]
    if not pages:
        return ""
    return (
        f"Solution{'s' * (len(pages) > 1)} on {_span('page', pages[0], pages[-1] - pages[0] + 1)}"
    )


def _span(noun: str, first: int, count: int) -> str:
    if count < 2:
        return f"{noun} {first}" if count else ""
    return f"{noun}s {first}–{first + count - 1}"
