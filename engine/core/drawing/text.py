"""Draws a board as text: first a frame with a place for each cell, and then the cells."""

import codecs
import sys
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from . import courtyards
from .borders import DOWN, LEFT, RIGHT, UP, Borders
from .faces import HIGHLIGHTED, Faces
from .labels import ANY_NUMBER, line_label
from .rules import Cell, Rules


class _Glyphs(NamedTuple):
    wall: str
    light: str
    marks: str
    """The glyphs for undecided, bulb and cross."""
    lines: str
    """The line glyphs, indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right."""


_UNICODE = _Glyphs("█", "░", "·●×", " ╵╷│╴┘┐┤╶└┌├─┴┬┼")
_ASCII = _Glyphs("#", ":", ".*x", " |||-+++-+++-+++")
_CELL = "\0"  # its place in a frame
_SIDE_BELOW = bytes(ord("|" if arms & DOWN else " ") for arms in range(256))
_TAG_WIDTH = 3
_FEWEST_COLUMNS_THINNED = 100  # from this many on, only every fifth is named


class Terminal(NamedTuple):
    """What the reader's screen can show."""

    encoding: str = "utf-8"
    has_colour: bool = False


_PLAIN = Terminal()


def printable_board(puzzle: Rules, marks: Sequence[str]) -> str:
    """The board for `print`: in ASCII unless standard output is UTF-8."""
    encoding = codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name
    return draw_board(puzzle, marks, Terminal(encoding)).rstrip("\n")


def draw_board(
    puzzle: Rules,
    marks: Sequence[str] | bytes | None = None,
    terminal: Terminal = _PLAIN,
    *,
    lit: bytes = b"",
    highlights: Collection[Cell] = (),
    has_coordinates: bool = False,
) -> str:
    """The board, ending in a newline. `marks` is the grid with * and x on it, or its symbols.

    Cells are shaded where `lit`, which has a byte for each, is not 0,
    and `highlights` are put in brackets.
    """
    puzzle = getattr(puzzle, "compiled", puzzle)  # whose members are read without a Python call
    if puzzle.regions or puzzle.row_totals or puzzle.column_totals:
        frame = _frame(puzzle.rows, puzzle.columns, terminal, has_coordinates, puzzle)
    else:
        frame = _plain_frame(puzzle.rows, puzzle.columns, terminal, has_coordinates)
    symbols = marks if isinstance(marks, bytes) else "".join(marks or puzzle.grid).encode()
    if highlights:
        states, width = bytearray(lit or len(symbols)), puzzle.columns
        for row, column in highlights:
            states[row * width + column] = HIGHLIGHTED
        lit = bytes(states)
    return _faces(terminal).fill(frame, symbols, lit)


def _glyphs_for(terminal: Terminal) -> _Glyphs:
    return _UNICODE if terminal.encoding == "utf-8" else _ASCII


@cache
def _faces(terminal: Terminal) -> Faces:
    """Three characters for each state of a cell."""
    glyphs, has_colour = _glyphs_for(terminal), terminal.has_colour

    def paint(text: str, colour: str) -> str:
        return f"\x1b[{colour}m{text}\x1b[m" if has_colour else text

    wall, light = glyphs.wall, paint(glyphs.light, "33")
    dark, lit = {"#": wall * 3}, {}
    for digit in "01234":
        dark[digit] = paint(f" {digit} ", "1;7") if has_colour else wall + digit + wall
    for symbol, glyph in zip(".*x", glyphs.marks, strict=True):
        mark = paint(glyph, "1;33") if symbol == "*" else glyph
        dark[symbol] = f" {mark} "
        lit[symbol] = light + (light if symbol == "." else mark) + light
    shown = zip("#01234.*x", f"{wall}01234{glyphs.marks}", strict=True)
    return Faces(dark, lit, {symbol: paint(f"[{glyph}]", "1;36") for symbol, glyph in shown})


def _frame(
    rows: int, columns: int, terminal: Terminal, has_coordinates: bool, puzzle: Rules | None = None
) -> str:
    """All of a board but its cells. `puzzle` has the regions and totals, if there are any."""
    glyphs = _glyphs_for(terminal).lines
    if puzzle and puzzle.regions:
        lines = _with_borders(puzzle, glyphs)
        rows_at, pitch = range(1, len(lines), 2), 4
    else:
        lines = _boxed(rows, columns, glyphs)
        rows_at, pitch = range(1, len(lines) - 1), 3
    if has_coordinates:
        for row, at in enumerate(rows_at, 1):
            lines[at] += f" r{row}"
        lines.append(_column_names(columns, pitch))
    if puzzle and (puzzle.column_totals or puzzle.row_totals):
        lines = _with_totals(puzzle, lines, rows_at, pitch)
    return "  " + "\n  ".join(lines) + "\n"


_plain_frame = lru_cache(maxsize=64)(_frame)  # classic boards of one size share theirs


def _boxed(rows: int, columns: int, lines: str) -> list[str]:
    side, edge = lines[UP | DOWN], lines[LEFT | RIGHT] * 3 * columns
    return [
        lines[DOWN | RIGHT] + edge + lines[DOWN | LEFT],
        *[side + _CELL * columns + side] * rows,
        lines[UP | RIGHT] + edge + lines[UP | LEFT],
    ]


def _with_borders(puzzle: Rules, lines: str) -> list[str]:
    """A line of borders above, between and below the rows of cells."""
    borders, pitch = Borders(puzzle), puzzle.columns + 1
    arms, corners = borders.arms(), _corners(lines)
    pieces = [corners[meeting] for meeting in arms]
    for (row, column), tag in _tags(puzzle, borders).items():
        at = row * pitch + column
        if arms[at] & DOWN and arms[at] & RIGHT:
            pieces[at] = lines[arms[at]] + tag.ljust(_TAG_WIDTH, lines[LEFT | RIGHT])
    edges = "".join(pieces)
    sides = arms[:-pitch].translate(_SIDE_BELOW).decode().replace("|", lines[UP | DOWN])
    drawn = [""] * (2 * puzzle.rows + 1)
    drawn[::2] = [edges[at : at + 4 * pitch].rstrip() for at in range(0, len(edges), 4 * pitch)]
    drawn[1::2] = [_CELL.join(sides[at : at + pitch]) for at in range(0, len(sides), pitch)]
    return drawn


def _tags(puzzle: Rules, borders: Borders) -> dict[Cell, str]:
    """What a border says of the cell below: a split courtyard's letter, and any total but 1."""
    outside = courtyards.cells_outside(puzzle) if borders.has_cells_outside() else ()
    tags = dict.fromkeys(outside, ANY_NUMBER) | courtyards.letters_of(puzzle, borders)
    for cell, total in courtyards.totals_of(puzzle).items():
        tag = tags.get(cell, "") + total
        tags[cell] = tag if len(tag) <= _TAG_WIDTH else f"{tag[: _TAG_WIDTH - 1]}+"
    return tags


@cache
def _corners(lines: str) -> list[str]:
    """Each meeting of arms, with the border that goes on from it to the next."""
    return [
        line + lines[LEFT | RIGHT if arms & RIGHT else 0] * 3 for arms, line in enumerate(lines)
    ]


def _with_totals(puzzle: Rules, lines: list[str], rows_at: range, pitch: int) -> list[str]:
    labels = [""] * len(lines)
    if puzzle.row_totals:
        labels[rows_at.start : rows_at.stop : rows_at.step] = map(line_label, puzzle.row_totals)
    width = max(map(len, labels))
    above = _column_totals(list(map(line_label, puzzle.column_totals or ())), pitch)
    return [
        *[f"{' ' * width} {line.rstrip()}" for line in above],
        *[f"{label.rjust(width)} {line}" for label, line in zip(labels, lines, strict=True)],
    ]


def _column_totals(totals: list[str], pitch: int) -> list[str]:
    """One line, or, if the totals would run together, their digits stacked."""
    height = max(map(len, totals), default=0)
    if height < pitch:
        return [" " + "".join([total.rjust(2).ljust(pitch) for total in totals])] if height else []
    return [
        "  " + "".join(total.rjust(height)[line].ljust(pitch) for total in totals)
        for line in range(height)
    ]


def _column_names(columns: int, pitch: int) -> str:
    """Every column's name while they fit, and then every fifth."""
    line = ""
    for column in range(1, columns + 1):
        name = f"c{column}" if len(str(columns)) + 1 < pitch or column == 1 else str(column)
        if columns < _FEWEST_COLUMNS_THINNED or column == 1 or column % 5 == 0:
            line = line.ljust(1 + (column - 1) * pitch) + name.rjust(2)
    return line
