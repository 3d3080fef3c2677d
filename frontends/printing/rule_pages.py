"""How to play one variant: its rules, and an example that is worked step by step."""

from collections.abc import Iterator, Sequence
from functools import partial

from lamplighter.engine import Game, Puzzle, Variant, words
from lamplighter.engine.interface.basics import CountKind
from lamplighter.frontends.printing.board import bounds
from lamplighter.frontends.printing.examples import EXAMPLES, Stage, worked_example
from lamplighter.frontends.printing.flow import Strip, text_strip, type_scale
from lamplighter.frontends.printing.inks import BLACK, Inks
from lamplighter.frontends.printing.pdf_figures import PdfFigures
from lamplighter.frontends.printing.pdf_text import SMALLEST_SIZE, PdfText, TextBlock, TextStyle
from lamplighter.frontends.printing.rules import rules_of
from lamplighter.frontends.scene.geometry import Box

NAMES = {
    Variant.CLASSIC: "Classic Akari",
    Variant.AKAGRAM: "Akagram",
    Variant.REGIONAL: "Regional Akari",
    Variant.MIXED: "Mixed Akari",
}
_INTRODUCTIONS = {
    Variant.CLASSIC: "Akari is also known as Light Up.",
    Variant.AKAGRAM: "This is Akari (Light Up) with totals beside the board.",
    Variant.REGIONAL: "This is Akari (Light Up) on a board divided into courtyards.",
    Variant.MIXED: "This is Akari (Light Up) with both totals and courtyards.",
}

# In points, on a 6x9in page.
LEAST_FIGURE, FIGURE_GAP = 100, 12
LABELS = 13  # the room for the names of rows and columns
INDENT = 12


class RulePages:
    def __init__(self, text: PdfText, figures: PdfFigures, inks: Inks, area: Box) -> None:
        self._text, self._figures, self._width = text, figures, area.width
        self._scale = scale = type_scale(area)
        self._body, self._small = TextStyle(10 * scale, inks.ink), TextStyle(8.5 * scale, inks.ink)
        self._light = "pale grey" if inks is BLACK else "yellow"
        self._highlight = "dark grey" if inks is BLACK else "orange"
        self._label = TextStyle(max(SMALLEST_SIZE, 7 * scale), inks.faint)

    def strips(self, heading: str, puzzles: Sequence[Puzzle]) -> Iterator[Strip]:
        """For these puzzles, which are of one variant."""
        text, scale, example = self._text, self._scale, EXAMPLES[puzzles[0].variant]
        style = self._body._replace(size=20 * scale, is_bold=True)
        yield text_strip(text, text.wrap(heading, style, self._width), 8 * scale)
        bulb, cell = words.bulb_word(example), words.cell_word(example)
        introduction = text.wrap(_INTRODUCTIONS[example.variant], self._body, self._width)
        yield text_strip(text, introduction, 5 * scale)
        shown, allowed = [example, *puzzles], "Beams of light may cross"
        if any(count.kind is CountKind.WALL for puzzle in shown for count in puzzle.counts):
            allowed += f", and a blank wall may have any number of {bulb}s beside it"
        for rule in (*rules_of(shown), f"{allowed}."):
            block = text.wrap(rule, self._body, self._width - INDENT * scale)
            yield Strip(block.height, partial(self._bullet, block), 3 * scale)
        yield Strip(0, lambda left, top: None, 14 * scale)

        key = (
            f"Lit {cell}s will be {self._light}. A cross rules a {cell} out, and r2c3 means row 2, "
            "column 3."
        )
        *steps, last = worked_example(example.variant, self._highlight)
        steps.append(last._replace(text=f"{last.text} Every {cell} is now lit."))
        figures = [("An example", Stage(key, Game(example)))]
        figures += [(f"Step {number}", step) for number, step in enumerate(steps, 1)]
        across = max(1, min(3, int(self._width / scale / (LEAST_FIGURE + FIGURE_GAP / 2))))
        for start in range(0, len(figures), across):
            yield self._row(figures[start : start + across], across)

    def _bullet(self, block: TextBlock, left: float, top: float) -> None:
        self._text.draw(TextBlock(["•"], block.style), left, top)
        self._text.draw(block, left + INDENT * self._scale, top)

    def _row(self, figures: Sequence[tuple[str, Stage]], across: int) -> Strip:
        """Boards side by side, each with its name above it and its sentence below."""
        text, scale = self._text, self._scale
        places = Box(0, 0, self._width, 0).columns(across, FIGURE_GAP * scale)
        width, board = places[0].width, bounds(figures[0][1].game.puzzle)
        cell = (min(width, 1.1 * LEAST_FIGURE * scale) - LABELS * scale) / board.width
        heading = self._body._replace(is_bold=True)
        drop = 1.6 * heading.size
        foot = drop + board.height * cell + 1.2 * LABELS * scale
        sentences = [text.wrap(stage.text, self._small, width) for _, stage in figures]

        def draw(left: float, top: float) -> None:
            for (name, stage), sentence, place in zip(figures, sentences, places, strict=False):
                text.draw(TextBlock([name], heading), left + place.x, top)
                self._labelled_board(stage, left + place.x, top + drop, cell)
                text.draw(sentence, left + place.x, top + foot)

        return Strip(foot + max(each.height for each in sentences), draw, FIGURE_GAP * scale)

    def _labelled_board(self, stage: Stage, left: float, top: float, cell: float) -> None:
        """Rows are named on the right and columns below, where no total stands."""
        game = stage.game
        self._figures.draw_board(game, left, top, cell, is_lit=True, highlighted=stage.courtyard)
        puzzle, board, gap = game.puzzle, bounds(game.puzzle), 0.3 * self._label.size
        right, foot = left + board.width * cell + gap, top + board.height * cell + gap / 2
        for row in range(puzzle.rows):
            label = TextBlock([f"r{row + 1}"], self._label)
            self._text.draw(label, right, top + (row + 0.5 - board.y) * cell - label.height / 2)
        for column in range(puzzle.columns):
            label = TextBlock([f"c{column + 1}"], self._label)
            self._text.draw(label, left + (column + 0.5 - board.x) * cell, foot, 0.5)
