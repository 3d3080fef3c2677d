"""How to play one variant: its rules, and an example that is worked step by step."""

from collections.abc import Iterator, Sequence
from functools import partial

from lamplighter.engine import Game, Puzzle, words
from lamplighter.frontends.printing.board import bounds
from lamplighter.frontends.printing.examples import EXAMPLES, worked_example
from lamplighter.frontends.printing.flow import Strip, text_strip, type_scale
from lamplighter.frontends.printing.inks import BLACK, Inks
from lamplighter.frontends.printing.pdf_figures import PdfFigures
from lamplighter.frontends.printing.pdf_text import SMALLEST_SIZE, PdfText, TextBlock, TextStyle
from lamplighter.frontends.printing.rules import rules_of
from lamplighter.frontends.scene.geometry import Box

# In points, on a 6x9in page.
LEAST_FIGURE, FIGURE_GAP = 100, 12
LABELS = 13  # the room for the names of rows and columns
INDENT = 12


class RulePages:
    def __init__(self, text: PdfText, figures: PdfFigures, inks: Inks, area: Box) -> None:
        self._text, self._figures, self._width = text, figures, area.width
        self._scale = scale = type_scale(area)
        self._body, self._small = TextStyle(10 * scale, inks.ink), TextStyle(8.5 * scale, inks.ink)
        self._light = "shaded" if inks is BLACK else "yellow"
        self._label = TextStyle(max(SMALLEST_SIZE, 7 * scale), inks.faint)

    def strips(self, heading: str, puzzles: Sequence[Puzzle]) -> Iterator[Strip]:
        """For these puzzles, which are of one variant."""
        text, scale, example = self._text, self._scale, EXAMPLES[puzzles[0].variant]
        style = self._body._replace(size=20 * scale, is_bold=True)
        yield text_strip(text, text.wrap(heading, style, self._width), 8 * scale)
        bulb, cell = words.bulb_word(example), words.cell_word(example)
        allowed = (
            f"Beams of light may cross, and a blank wall may have any number of {bulb}s beside it."
        )
        for rule in (*rules_of([example, *puzzles]), allowed):
            block = text.wrap(rule, self._body, self._width - INDENT * scale)
            yield Strip(block.height, partial(self._bullet, block), 3 * scale)
        yield Strip(0, lambda left, top: None, 14 * scale)

        key = (
            f"Lit {cell}s will be {self._light}. A cross rules a {cell} out, and r2c3 means row 2, "
            "column 3."
        )
        steps = enumerate(worked_example(example.variant), 1)
        figures = [("An example", key, Game(example))]
        figures += [(f"Step {number}", *step) for number, step in steps]
        name, sentence, game = figures.pop()
        figures.append((name, f"{sentence} Every {cell} is now lit.", game))
        across = max(1, min(3, int(self._width / scale / (LEAST_FIGURE + FIGURE_GAP / 2))))
        for start in range(0, len(figures), across):
            yield self._row(figures[start : start + across], across)

    def _bullet(self, block: TextBlock, left: float, top: float) -> None:
        self._text.draw(TextBlock(["•"], block.style), left, top)
        self._text.draw(block, left + INDENT * self._scale, top)

    def _row(self, figures: Sequence[tuple[str, str, Game]], across: int) -> Strip:
        """Boards side by side, each with its name above it and its sentence below."""
        text, scale = self._text, self._scale
        places = Box(0, 0, self._width, 0).columns(across, FIGURE_GAP * scale)
        width, board = places[0].width, bounds(figures[0][2].puzzle)
        cell = (min(width, 1.1 * LEAST_FIGURE * scale) - LABELS * scale) / board.width
        heading = self._body._replace(is_bold=True)
        drop = 1.6 * heading.size
        foot = drop + board.height * cell + 1.2 * LABELS * scale
        sentences = [text.wrap(sentence, self._small, width) for _, sentence, _ in figures]

        def draw(left: float, top: float) -> None:
            for (name, _, game), sentence, place in zip(figures, sentences, places, strict=False):
                text.draw(TextBlock([name], heading), left + place.x, top)
                self._labelled_board(game, left + place.x, top + drop, cell)
                text.draw(sentence, left + place.x, top + foot)

        return Strip(foot + max(each.height for each in sentences), draw, FIGURE_GAP * scale)

    def _labelled_board(self, game: Game, left: float, top: float, cell: float) -> None:
        """Rows are named on the right and columns below, where no total stands."""
        self._figures.draw_board(game, left, top, cell, is_lit=True)
        puzzle, board, gap = game.puzzle, bounds(game.puzzle), 0.3 * self._label.size
        right, foot = left + board.width * cell + gap, top + board.height * cell + gap / 2
        for row in range(puzzle.rows):
            label = TextBlock([f"r{row + 1}"], self._label)
            self._text.draw(label, right, top + (row + 0.5 - board.y) * cell - label.height / 2)
        for column in range(puzzle.columns):
            label = TextBlock([f"c{column + 1}"], self._label)
            self._text.draw(label, left + (column + 0.5 - board.x) * cell, foot, 0.5)
