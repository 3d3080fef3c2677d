"""Draws a board as text, with its totals and courtyards."""

import codecs
import os
import sys
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from lamplighter.engine.lighting import Lighting
from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.frontends.courtyards import Courtyards


class _Glyphs(NamedTuple):
    wall: str
    light: str
    marks: str
    """Undecided, bulb and cross."""
    lines: str
    """Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right."""


_UNICODE = _Glyphs("█", "░", "·●×", " ╵╷│╴┘┐┤╶└┌├─┴┬┼")
_ASCII = _Glyphs("#", ":", ".*x", " |||-+++-+++-+++")
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_LIT, _HIGHLIGHTED = 128, 256
_OUTSIDE = "in no region"
_LARGEST_TOTAL = 999  # no line can hold even this many


class Style(NamedTuple):
    """What the reader's screen can show."""

    encoding: str = "utf-8"
    has_colour: bool = False

    @classmethod
    def of_output(cls, file: str | None) -> "Style":
        """The style for a named file, or for standard output."""
        if file is not None or sys.stdout is None:
            return cls()
        terminal = os.environ.get("TERM", "xterm" if "WT_SESSION" in os.environ else "dumb")
        has_colour = sys.stdout.isatty() and terminal != "dumb" and not os.environ.get("NO_COLOR")
        return cls(codecs.lookup(sys.stdout.encoding).name, has_colour)


PLAIN = Style()


def draw_board(
    puzzle: Puzzle,
    marks: Sequence[str] | None = None,
    style: Style = PLAIN,
    *,
    lighting: Lighting | None = None,
    highlights: Collection[Cell] = (),
    has_coordinates: bool = False,
) -> str:
    """The board, ending in a newline. `marks` is the grid with * and x on it.

    Lit cells are shaded if `lighting` is given, and `highlights` are put in brackets.
    """
    glyphs = _UNICODE if style.encoding == "utf-8" else _ASCII
    faces = _faces(glyphs, style.has_colour)
    rows = _with_states(marks or puzzle.grid, lighting, highlights)
    if puzzle.regions:
        lines = _with_borders(puzzle, rows, faces, glyphs.lines)
        rows_at, pitch = range(1, len(lines), 2), 4
    else:
        lines = _framed(rows, faces, glyphs.lines)
        rows_at, pitch = range(1, len(lines) - 1), 3
    if has_coordinates:
        for row, at in enumerate(rows_at, 1):
            lines[at] += f" r{row}"
        lines.append(_column_names(puzzle.columns, pitch))
    if puzzle.column_totals or puzzle.row_totals:
        lines = _with_totals(puzzle, lines, rows_at, pitch)
    return "  " + "\n  ".join(lines) + "\n"


@cache
def _faces(glyphs: _Glyphs, has_colour: bool) -> list[str]:
    """Three characters for each state of a cell, as a table for `str.translate`."""

    def paint(text: str, colour: str) -> str:
        return f"\x1b[{colour}m{text}\x1b[m" if has_colour else text

    wall, light = glyphs.wall, paint(glyphs.light, "33")
    faces = [""] * (_HIGHLIGHTED + _LIT)
    faces[ord("#")] = wall * 3
    for digit in "01234":
        faces[ord(digit)] = paint(f" {digit} ", "1;7") if has_colour else wall + digit + wall
    for symbol, glyph in zip(".*x", glyphs.marks, strict=True):
        mark = paint(glyph, "1;33") if symbol == "*" else glyph
        faces[ord(symbol)] = f" {mark} "
        faces[ord(symbol) + _LIT] = light + (light if symbol == "." else mark) + light
    for symbol, glyph in zip("#01234.*x", f"{wall}01234{glyphs.marks}", strict=True):
        faces[ord(symbol) + _HIGHLIGHTED] = paint(f"[{glyph}]", "1;36")
    return faces


def _with_states(
    marks: Sequence[str], lighting: Lighting | None, highlights: Collection[Cell]
) -> Sequence[str]:
    """The marks, with _LIT or _HIGHLIGHTED added to the symbols concerned."""
    if lighting is None and not highlights:
        return marks
    width = len(marks[0])
    states = [ord(symbol) for row in marks for symbol in row]
    for index, flags in enumerate(lighting.flags if lighting else b""):
        if flags:
            states[index] += _LIT
    for row, column in highlights:
        states[row * width + column] = ord(marks[row][column]) + _HIGHLIGHTED
    text = "".join(map(chr, states))
    return [text[start : start + width] for start in range(0, len(text), width)]


def _framed(rows: Sequence[str], faces: list[str], lines: str) -> list[str]:
    side, edge = lines[_UP | _DOWN], lines[_LEFT | _RIGHT] * 3 * len(rows[0])
    return [
        lines[_DOWN | _RIGHT] + edge + lines[_DOWN | _LEFT],
        *[f"{side}{row.translate(faces)}{side}" for row in rows],
        lines[_UP | _RIGHT] + edge + lines[_UP | _LEFT],
    ]


def _with_borders(puzzle: Puzzle, rows: Sequence[str], faces: list[str], lines: str) -> list[str]:
    """A line of borders above, between and below the rows of cells."""
    areas = _areas(puzzle)
    tags = _region_tags(puzzle, areas)

    def are_apart(first: Cell, second: Cell) -> bool:
        return areas.get(first) != areas.get(second)

    drawn = []
    for row in range(puzzle.rows + 1):
        border = content = ""
        for column in range(puzzle.columns + 1):
            here, left, above = (row, column), (row, column - 1), (row - 1, column)
            corner = (row - 1, column - 1)
            has_side, has_top = are_apart(left, here), are_apart(above, here)
            border += lines[
                _UP * are_apart(corner, above)
                | _DOWN * has_side
                | _LEFT * are_apart(corner, left)
                | _RIGHT * has_top
            ]
            tag = tags.get(here, "") if has_top and has_side else ""
            border += tag.ljust(3, lines[(_LEFT | _RIGHT) * has_top])
            content += lines[(_UP | _DOWN) * has_side]
            content += faces[ord(rows[row][column])] if here in areas else ""
        drawn += [border.rstrip(), content]
    return drawn[:-1]


def _areas(puzzle: Puzzle) -> dict[Cell, object]:
    """What each cell belongs to: its region, the cells in no region, or, as a wall, itself."""
    return {
        (row, column): (
            (_OUTSIDE if region is None else region)
            if puzzle.is_open(row, column)
            else (row, column)
        )
        for row, regions in enumerate(puzzle.regions or ())
        for column, region in enumerate(regions)
    }


def _region_tags(puzzle: Puzzle, areas: dict[Cell, object]) -> dict[Cell, str]:
    """What a border says of the cell below it: a split courtyard's letter, and any total but 1."""
    courtyards = Courtyards(puzzle)
    tags = {cell: "?" for cell, area in areas.items() if area == _OUTSIDE}
    tags |= courtyards.letters()
    for region, first in courtyards.counted():
        total = puzzle.region_total(region)
        tag = tags.get(first, "") + ("?" if total is None else str(total))
        tags[first] = tag if len(tag) <= 3 else f"{tag[:2]}+"
    return tags


def _with_totals(puzzle: Puzzle, lines: list[str], rows_at: range, pitch: int) -> list[str]:
    labels = dict(zip(rows_at, map(_total, puzzle.row_totals or ()), strict=False))
    above = _column_totals(list(map(_total, puzzle.column_totals or ())), pitch)
    width = max(map(len, labels.values()), default=0)
    return [
        f"{labels.get(at, ''):>{width}} {line.rstrip()}"
        for at, line in enumerate([*above, *lines], -len(above))
    ]


def _total(total: int | None) -> str:
    return "" if total is None else str(total) if total <= _LARGEST_TOTAL else f">{_LARGEST_TOTAL}"


def _column_totals(totals: list[str], pitch: int) -> list[str]:
    """One line, or, if the totals would run together, their digits stacked."""
    height = max(map(len, totals), default=0)
    if height < pitch:
        return [" " + "".join(f"{total:>2}".ljust(pitch) for total in totals)] if height else []
    return [
        "  " + "".join(total.rjust(height)[line].ljust(pitch) for total in totals)
        for line in range(height)
    ]


def _column_names(columns: int, pitch: int) -> str:
    """Every column's name while they fit, and then every fifth."""
    line = ""
    for column in range(1, columns + 1):
        name = f"c{column}" if len(str(columns)) + 1 < pitch or column == 1 else str(column)
        if columns < 100 or column == 1 or column % 5 == 0:
            line = line.ljust(1 + (column - 1) * pitch) + name.rjust(2)
    return line
