"""A game drawn in Penpa+'s two layers, and the rules that explain the drawing."""

from collections.abc import Iterator, Sequence
from typing import Any

from lamplighter.engine import Cell, Puzzle
from lamplighter.engine.interface.drawing import Borders, courtyards
from lamplighter.puzzles import borders
from lamplighter.puzzles.formats.penpa import styles
from lamplighter.puzzles.formats.penpa.layer import HISTORIES
from lamplighter.puzzles.formats.penpa.rules import Rule
from lamplighter.puzzles.formats.penpa.sheet import Sheet

_BY_POINT = ("surface", "number", "numberS", "symbol")
_BY_LINE = ("line", "lineE", "freeline", "freelineE", "deletelineE", "wall", "cage")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
_TOP_LEFT, _TOP_RIGHT = 0, 1
_ABOVE_LINES = 2


def empty_layer() -> dict[str, Any]:
    """With every part, as Penpa+ does not make those that are missing."""
    return {
        **{part: {"__a": []} for part in HISTORIES},
        **{part: {} for part in (*_BY_POINT, *_BY_LINE)},
        **{part: [] for part in _LISTS},
    }


class Drawing:
    """A puzzle on a sheet. Totals stand in a margin on its top and left."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.top = int(any(total is not None for total in puzzle.column_totals or ()))
        self.left = int(any(total is not None for total in puzzle.row_totals or ()))
        self.sheet = Sheet(self.top + puzzle.rows, self.left + puzzle.columns)
        self.layer = empty_layer()
        self.rules = [Rule.LIGHT]
        self._draw_walls()
        self._draw_totals()
        self._draw_regions()

    def points(self, rows: Sequence[str], symbols: str) -> Iterator[int]:
        """The cells that hold one of these symbols, in reading order."""
        for row, line in enumerate(rows):
            yield from (self._point(row, c) for c, symbol in enumerate(line) if symbol in symbols)

    def marks_layer(self, marks: list[str]) -> dict[str, Any]:
        layer = empty_layer()
        for symbol, shape in (("*", styles.BULB), ("x", styles.DOT)):
            points = self.points(marks, symbol)
            layer["symbol"].update(dict.fromkeys(points, (*shape, _ABOVE_LINES)))
        return layer

    def _point(self, row: int, column: int) -> int:
        return self.sheet.cell(self.top + row, self.left + column)

    def _draw_walls(self) -> None:
        grid = self._puzzle.grid
        self.layer["surface"].update(dict.fromkeys(self.points(grid, "#01234"), styles.BLACK))
        digits = filter(str.isdigit, "".join(grid))
        for point, digit in zip(self.points(grid, "01234"), digits, strict=True):
            self.layer["number"][point] = (digit, styles.WHITE_INK, styles.NORMAL_SIZE)
        if self.layer["number"]:
            self.rules.append(Rule.WALLS)

    def _draw_totals(self) -> None:
        rows = (((row, -1), t) for row, t in enumerate(self._puzzle.row_totals or ()))
        columns = (((-1, column), t) for column, t in enumerate(self._puzzle.column_totals or ()))
        for cell, total in (*columns, *rows):
            if total is not None:
                number = (str(total), styles.BLACK_INK, styles.NORMAL_SIZE)
                self.layer["number"][self._point(*cell)] = number
        if self.top or self.left:
            self.rules.append(Rule.TOTALS)

    def _draw_regions(self) -> None:
        puzzle = self._puzzle
        if not puzzle.regions:
            return
        pieces = borders.pieces_of(puzzle, edges := borders.borders_of(puzzle))
        totals = {n: puzzle.region_total(n) for n, _ in pieces if n is not None}
        if not totals:
            return
        self._draw_borders(edges)
        has_split = len(pieces) > len(totals)
        letters = courtyards.letters_of(puzzle, Borders(puzzle)) if has_split else {}
        shades = courtyards.shades_of(puzzle, len(styles.PASTEL_SHADES))
        is_counted = any(total != 1 for total in totals.values())
        for region, piece in pieces:
            if region is None:
                continue
            cells = [divmod(cell, puzzle.columns) for cell in piece]
            shade = styles.PASTEL_SHADES[shades[region] % len(styles.PASTEL_SHADES)]
            self.layer["surface"].update({self._point(*cell): shade for cell in cells})
            if is_counted and (total := totals.pop(region, None)) is not None:
                self._note(cells[0], _TOP_LEFT, str(total))
            if cells[0] in letters:
                self._note(cells[0], _TOP_RIGHT, letters[cells[0]])
        self.rules.append(Rule.COUNTED if is_counted else Rule.ONE_EACH)
        if letters:
            self.rules.append(Rule.PIECES)
        if any(region is None for region, _ in pieces):
            self.rules.append(Rule.NO_REGION)

    def _draw_borders(self, edges: list[borders.Edge]) -> None:
        columns = self._puzzle.columns
        for first, second in edges:
            row, column = divmod(second, columns)
            row, column = self.top + row, self.left + column
            end = (row, column + 1) if second - first == columns else (row + 1, column)
            key = f"{self.sheet.vertex(row, column)},{self.sheet.vertex(*end)}"
            self.layer["lineE"][key] = styles.THICK_LINE

    def _note(self, cell: Cell, corner: int, text: str) -> None:
        point = self.sheet.corner(self.top + cell[0], self.left + cell[1], corner)
        self.layer["numberS"][point] = (text, styles.BLACK_INK)
