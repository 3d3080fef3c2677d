"""Draws the boards of a PDF's page, each with its caption."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from lamplighter.engine import Cell, Game
from lamplighter.frontends.printing import layout
from lamplighter.frontends.printing.board import board_picture, bounds
from lamplighter.frontends.printing.inks import BLACK, PAPER, Inks
from lamplighter.frontends.printing.layout import Arrangement, Spacing
from lamplighter.frontends.printing.paper import MM
from lamplighter.frontends.printing.pdf_picture import draw_picture, set_fill
from lamplighter.frontends.printing.pdf_text import (
    LEADING,
    PdfText,
    TextBlock,
    TextStyle,
    height_of,
)
from lamplighter.frontends.scene.geometry import Box

PRESS_LINE = 0.75  # points: the thinnest line that print-on-demand presses promise to hold
PRESS_LINE_SHARE = 0.08  # of a cell: the limit for that line, where cells are small
BADGE = 8 * MM
MOST_LINES_BESIDE = 6
SPACE = 2.5 * MM  # round a badge


class CaptionedBoard(NamedTuple):
    game: Game
    number: int | None
    """For a badge beside the title."""
    title: str
    details: Sequence[str]
    largest_cell: float = layout.LARGEST_CELL

    def cell_in(self, width: float, height: float) -> float:
        return min(self.largest_cell, layout.cell_size(bounds(self.game.puzzle), width, height))


class PdfFigures:
    def __init__(self, canvas: Canvas, text: PdfText, font: str, inks: Inks) -> None:
        """`font` is for the numbers on boards."""
        self._canvas, self._text, self._font, self._inks = canvas, text, font, inks
        self._title = TextStyle(11, inks.ink, is_bold=True)
        self._details = TextStyle(8.5, inks.faint)

    def cells(
        self, figures: Sequence[CaptionedBoard], grid: Arrangement, area: Box, spacing: Spacing
    ) -> Iterator[float]:
        """The size that `draw_all` would give each figure's cells."""
        if grid.is_caption_beside:
            yield from grid.cells
            return
        for row, (place, *_) in _rows(figures, grid, area, spacing):
            *_, drop = self._captions(row, place, spacing)
            yield from (figure.cell_in(place.width, place.height - drop) for figure in row)

    def draw_all(
        self, figures: Sequence[CaptionedBoard], grid: Arrangement, area: Box, spacing: Spacing
    ) -> None:
        """Draw figures in the places of a grid."""
        for row, places in _rows(figures, grid, area, spacing):
            if grid.is_caption_beside:
                self._draw_beside(row[0], places[0])
            else:
                self._draw_row(row, places, spacing)

    def draw_board(
        self,
        game: Game,
        left: float,
        top: float,
        cell: float,
        *,
        is_lit: bool = False,
        highlighted: Sequence[Cell] = (),
    ) -> None:
        thinnest = min(PRESS_LINE / cell, PRESS_LINE_SHARE) if self._inks is BLACK else 0
        picture = board_picture(
            game, is_lit=is_lit, inks=self._inks, thinnest=thinnest, highlighted=highlighted
        )
        draw_picture(self._canvas, picture, left, top, cell, self._font)

    def _draw_beside(self, figure: CaptionedBoard, place: Box) -> None:
        board, width = bounds(figure.game.puzzle), layout.SIDE_CAPTION - 1.5 * SPACE
        cell = figure.cell_in(place.width - layout.SIDE_CAPTION, place.height)
        drop = 0 if figure.number is None else BADGE + SPACE
        details = [self._text.fit(part, self._details, width, 3) for part in figure.details]
        lines = int((place.height - drop - height_of(details)) / (self._title.size * LEADING))
        title = self._text.fit(
            figure.title, self._title, width, max(1, min(lines, MOST_LINES_BESIDE))
        )
        height = max(board.height * cell, drop + height_of([title, *details]))
        whole = place.centred(layout.SIDE_CAPTION + board.width * cell, height)
        if figure.number is not None:
            self._badge(figure.number, whole.x, whole.y)
        self._text.draw_all([title, *details], whole.x, whole.y + drop)
        self.draw_board(figure.game, whole.x + layout.SIDE_CAPTION, whole.y, cell)

    def _draw_row(
        self, figures: Sequence[CaptionedBoard], places: Sequence[Box], spacing: Spacing
    ) -> None:
        """Boards side by side stay level, however long one's title is."""
        boards = [bounds(figure.game.puzzle) for figure in figures]
        _, top, width, height = places[0]
        widths, captions, drop = self._captions(figures, places[0], spacing)
        cells = [figure.cell_in(width, height - drop) for figure in figures]
        tallest = max(board.height * cell for board, cell in zip(boards, cells, strict=True))
        top += (height - drop - tallest) / 2
        for figure, place, span, caption, cell in zip(
            figures, places, widths, captions, cells, strict=True
        ):
            left = place.x + (width - span) / 2
            if figure.number is not None:
                self._badge(figure.number, left, top)
            self._text.draw_all(caption, left + self._indent(figure), top)
            self.draw_board(figure.game, left, top + drop, cell)

    def _captions(
        self, figures: Sequence[CaptionedBoard], place: Box, spacing: Spacing
    ) -> tuple[list[float], list[list[TextBlock]], float]:
        """The widths of the figures in a row, their captions, and the height that those take."""
        room = place.width, place.height - spacing.caption
        sizes = (bounds(figure.game.puzzle).width * figure.cell_in(*room) for figure in figures)
        widths = [min(place.width, max(size, spacing.least_width)) for size in sizes]
        captions = [
            self._caption(figure, (place.width + span) / 2, spacing)
            for figure, span in zip(figures, widths, strict=True)
        ]
        drop = max(spacing.caption, *(height_of(each) + spacing.space for each in captions))
        return widths, captions, drop

    def _caption(self, figure: CaptionedBoard, width: float, spacing: Spacing) -> list[TextBlock]:
        width -= self._indent(figure)
        style = self._title._replace(size=spacing.title_size)
        return [
            self._text.fit(figure.title, style, width, spacing.title_lines),
            self._text.fit(" · ".join(figure.details), self._details, width, 2),
        ]

    def _indent(self, figure: CaptionedBoard) -> float:
        return 0 if figure.number is None else self._badge_width(figure.number) + SPACE

    def _badge_width(self, number: int) -> float:
        return max(BADGE, self._text.width(str(number), self._title) + 3 * MM)

    def _badge(self, number: int, left: float, top: float) -> None:
        width = self._badge_width(number)
        digits = TextBlock([str(number)], self._title._replace(colour=PAPER))
        set_fill(self._canvas, self._inks.ink)
        self._canvas.roundRect(left, -top - BADGE, width, BADGE, BADGE / 5, stroke=0, fill=1)
        self._text.draw(digits, left + width / 2, top + (BADGE - digits.height) / 2 + 0.4, 0.5)


def _rows(
    figures: Sequence[CaptionedBoard], grid: Arrangement, area: Box, spacing: Spacing
) -> Iterator[tuple[Sequence[CaptionedBoard], Sequence[Box]]]:
    places = area.grid(grid.rows, grid.columns, spacing.gap)
    for start in range(0, len(figures), grid.columns):
        row = figures[start : start + grid.columns]
        yield row, places[start : start + len(row)]
