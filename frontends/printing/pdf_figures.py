"""Draws the boards of a PDF's page, each with its caption."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from lamplighter.engine import Game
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


class PdfFigures:
    def __init__(self, canvas: Canvas, text: PdfText, font: str, inks: Inks) -> None:
        """`font` is for the numbers on boards."""
        self._canvas, self._text, self._font, self._inks = canvas, text, font, inks
        self._title = TextStyle(11, inks.ink, is_bold=True)
        self._details = TextStyle(8.5, inks.faint)

    def draw_all(
        self, figures: Sequence[CaptionedBoard], grid: Arrangement, area: Box, spacing: Spacing
    ) -> list[float]:
        """Draw figures in the places of a grid, and return the size of each one's cells."""
        places, cells = area.grid(grid.rows, grid.columns, spacing.gap), []
        for start in range(0, len(figures), grid.columns):
            row = figures[start : start + grid.columns]
            if grid.is_caption_beside:
                cells.append(self._draw_beside(row[0], places[start]))
            else:
                cells += self._draw_row(row, places[start : start + len(row)], spacing)
        return cells

    def draw_board(
        self, game: Game, left: float, top: float, cell: float, *, is_lit: bool = False
    ) -> None:
        thinnest = min(PRESS_LINE / cell, PRESS_LINE_SHARE) if self._inks is BLACK else 0
        picture = board_picture(game, is_lit=is_lit, inks=self._inks, thinnest=thinnest)
        draw_picture(self._canvas, picture, left, top, cell, self._font)

    def _draw_beside(self, figure: CaptionedBoard, place: Box) -> float:
        board, width = bounds(figure.game.puzzle), layout.SIDE_CAPTION - 1.5 * SPACE
        cell = layout.cell_size(board, place.width - layout.SIDE_CAPTION, place.height)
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
        return cell

    def _draw_row(
        self, figures: Sequence[CaptionedBoard], places: Sequence[Box], spacing: Spacing
    ) -> list[float]:
        """Boards side by side stay level, however long one's title is."""
        boards = [bounds(figure.game.puzzle) for figure in figures]
        _, top, width, height = places[0]

        room = width, height - spacing.caption
        sizes = (board.width * layout.cell_size(board, *room) for board in boards)
        widths = [min(width, max(size, spacing.least_width)) for size in sizes]
        captions = [
            self._caption(figure, (width + span) / 2, spacing)
            for figure, span in zip(figures, widths, strict=True)
        ]
        drop = max(spacing.caption, *(height_of(each) + spacing.space for each in captions))
        cells = [layout.cell_size(board, width, height - drop) for board in boards]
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
        return cells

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
