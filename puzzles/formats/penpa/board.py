"""What the puzzle's layer shows: walls, numbers, totals and borders. Anything more is refused."""

from collections.abc import Mapping

from lamplighter.engine import Cell
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.cells import whole_number
from lamplighter.puzzles.formats.penpa import styles
from lamplighter.puzzles.formats.penpa.document import Document
from lamplighter.puzzles.formats.penpa.layer import Text
from lamplighter.puzzles.formats.penpa.sheet import (
    Spot,
    cell_at,
    cells_beside,
    centre_of,
    is_centre,
)

ANY_NUMBER = "?"


class Board:
    """The drawing, sorted by what each part of it can mean in Akari."""

    def __init__(self, document: Document) -> None:
        self.view = view = document.view
        self.guesses: list[str] = []
        """What had to be assumed, each as a clause that can follow "if"."""
        self.walls: dict[Cell, str] = {}
        """Each with its symbol in a grid."""
        self.colours: dict[Cell, int | str] = {}
        self.row_totals: dict[int, int | None] = {}
        self.column_totals: dict[int, int | None] = {}
        self.notes: list[Text] = []
        """Text on open cells, which only regions can explain."""
        self.borders: list[Spot] = []
        """Between open cells."""
        self.givens: dict[Cell, str] = {}
        """Bulbs and crosses that are part of the puzzle, each with its symbol as a mark."""
        self._layer = layer = document.puzzle

        for what, spot in layer.others:
            raise self.beyond_akari(what, spot)
        self._read_shapes()
        self._read_shading()
        self.open_cells = view.cells - self.walls.keys()
        self._read_texts()
        self._read_lines(document.has_solid_grid)
        self._fill_gaps()
        for cell in self.givens.keys() - self.open_cells:
            raise self.beyond_akari("a bulb or a cross on the wall", centre_of(cell))

    def beyond_akari(self, what: str, spot: Spot | None) -> ReadError:
        where = f" {self.view.place(spot)}" if spot else ""
        return ReadError(f"this Penpa+ link has {what}{where}, which our rules cannot hold")

    def cells(self, marks: Mapping[Cell, str]) -> str:
        """The grid's symbols with these marks, in reading order."""
        return "".join(marks.get(cell) or self.walls.get(cell, ".") for cell in self.view.rectangle)

    def open_sides(self) -> list[Spot]:
        """Every side that two open cells share."""
        return [
            (2 * row + 1 + down, 2 * column + 1 + across)
            for row, column in sorted(self.open_cells)
            for down, across in ((0, 1), (1, 0))
            if (row + down, column + across) in self.open_cells
        ]

    def _read_shapes(self) -> None:
        for spot, shape in self._layer.shapes:
            is_inside = is_centre(spot) and self.view.holds(cell_at(spot))
            if shape == styles.BLACK_SQUARE and is_inside:
                self.walls[cell_at(spot)] = "#"
            elif is_inside and shape in styles.MARK_OF:
                self.givens[cell_at(spot)] = styles.MARK_OF[shape]
            else:
                what = "a bulb" if shape == styles.BULB else f"the shape {shown(shape[1])}"
                raise self.beyond_akari(what, spot)

    def _read_shading(self) -> None:
        used = set(self._layer.shades.values())
        greys = used.intersection(styles.GREY_SHADES)
        has_grey_walls = len(greys) == 1 and used.isdisjoint(styles.DARK_SHADES) and not self.walls
        for spot, shade in self._layer.shades.items():
            cell = cell_at(spot)
            if not self.view.holds(cell):
                raise self.beyond_akari("shading", spot)
            if shade in styles.DARK_SHADES or (has_grey_walls and shade in greys):
                self.walls[cell] = "#"
            elif shade in greys:
                raise self.beyond_akari("a second shade of grey", spot)
            elif cell not in self.view.cells:
                raise self.beyond_akari("colour in a gap in the board", spot)
            elif cell not in self.walls:
                self.colours[cell] = shade

    def _read_texts(self) -> None:
        clues = []
        for text in self._layer.texts:
            cell = cell_at(text.spot)
            if not is_centre(text.spot):
                raise self.beyond_akari(f"the text {shown(text.text)}", text.spot)
            if cell in self.walls:
                clues.append(text)
                self._read_wall_number(text)
            elif cell in self.open_cells:
                self.notes.append(text)
            else:
                self._read_total(text)
        if len({clue.ink for clue in clues}) > 1:
            for clue in clues:
                if clue.ink not in styles.PLAIN_INKS:
                    raise self.beyond_akari("a number in a style of its own", clue.spot)
        for spot, _, ink, _ in clues:
            if (ink, self._layer.shades.get(spot)) == (styles.BLACK_INK, styles.BLACK):
                place = self.view.place(spot)
                self.guesses.append(f"the number {place} counts, though it is black on black")
                break

    def _read_wall_number(self, text: Text) -> None:
        if text.is_small:
            raise self.beyond_akari(f"a small {shown(text.text)} on the wall", text.spot)
        if text.text != ANY_NUMBER:
            cell = cell_at(text.spot)
            if not (len(text.text) == 1 and text.text.isdecimal() and int(text.text) <= 4):
                raise self.beyond_akari(f"{shown(text.text)} on the wall", text.spot)
            if self.walls[cell] != "#":
                raise self.beyond_akari("two numbers on the wall", text.spot)
            self.walls[cell] = str(int(text.text))

    def _read_total(self, text: Text) -> None:
        row, column = cell_at(text.spot)
        is_total = not text.is_small and (text.text.isdecimal() or text.text == ANY_NUMBER)
        if is_total and 0 <= row < self.view.rows and column in (-1, self.view.columns):
            totals, line, name = self.row_totals, row, "row"
        elif is_total and 0 <= column < self.view.columns and row in (-1, self.view.rows):
            totals, line, name = self.column_totals, column, "column"
        else:
            raise self.beyond_akari(f"the text {shown(text.text)}", text.spot)
        total = None if text.text == ANY_NUMBER else whole_number(text.text)
        if totals.setdefault(line, total) != total:
            raise self.beyond_akari(f"different numbers at the ends of {name} {line + 1}", None)

    def _read_lines(self, has_solid_grid: bool) -> None:
        for side in self._layer.erased:
            if not any(cell in self.walls for cell in cells_beside(side)):
                raise self.beyond_akari("an erased grid line", side)
        thin: list[Spot] = []
        for side, style in self._layer.lines.items():
            beside = cells_beside(side)
            if not any(map(self.view.holds, beside)):
                raise self.beyond_akari("a line", side)
            if style not in styles.THICK_LINES and style not in styles.THIN_LINES:
                raise self.beyond_akari("a coloured or dotted line", side)
            if self.open_cells.issuperset(beside):
                (self.borders if style in styles.THICK_LINES else thin).append(side)
        # Thin lines stand out, unless they lie on a solid grid or make one themselves.
        if thin and not has_solid_grid and len(thin) + len(self.borders) < len(self.open_sides()):
            self.borders += thin

    def _fill_gaps(self) -> None:
        gaps = set(self.view.rectangle).difference(self.open_cells, self.walls)
        if gaps:
            self.walls.update(dict.fromkeys(gaps, "#"))
            self.guesses.append("the gaps in its board are walls")
