"""Totals typed along the sides of a grid."""

from string import ascii_uppercase
from typing import NamedTuple

from lamplighter.puzzles.formats.typed.kinds import TypedLine
from lamplighter.puzzles.formats.typed.rows import OPEN_SYMBOLS, is_one_cell
from lamplighter.puzzles.formats.typed.sections import HIDDEN, totals_of
from lamplighter.puzzles.formats.typed.table import Table, check_rectangle


class Framed(NamedTuple):
    table: Table
    lines: list[TypedLine]
    """The line of each row of the table."""
    row_totals: list[int | None] | None = None
    column_totals: list[int | None] | None = None


def without_margins(lines: list[TypedLine], forced: str | None, is_declared: bool) -> Framed:
    table = [line.row.cells for line in lines]
    if len(table) > 1 and len(table[1]) > 1 and forced not in ("grid", "grids"):
        top, body = table[0], table[1:]
        has_corner = len(top) == len(body[0])
        if has_corner or len(top) + 1 == len(body[0]):
            top, left, inner = top[has_corner:], [row[0] for row in body], [r[1:] for r in body]
            corner = table[0][0] if has_corner else None
            if not (is_declared or forced == "akagram") and _are_coordinates(top, left):
                check_rectangle(inner, lines[1:])
                return Framed(inner, lines[1:])
            if forced == "akagram" or _are_totals(corner, top, left, inner):
                check_rectangle(body, lines[1:])
                return _framed(inner, lines[1:], left, top, lines[0])
        *body, bottom = table
        right, inner = [row[-1] for row in body if row], [row[:-1] for row in body]
        bottom = bottom[:-1] if bottom[-1:] == [""] else bottom
        if len(bottom) + 1 == len(body[0]) and _are_totals(None, bottom, right, inner):
            check_rectangle(body, lines[:-1])
            return _framed(inner, lines[:-1], right, bottom, lines[-1])
    check_rectangle(table, lines)
    return Framed(table, lines)


def _framed(
    inner: Table, lines: list[TypedLine], rows: list[str], columns: list[str], heading: TypedLine
) -> Framed:
    pairs = zip(rows, lines, strict=True)
    row_totals = [totals_of([total], line.number)[0] for total, line in pairs]
    return Framed(inner, lines, row_totals, totals_of(columns, heading.number))


def _are_coordinates(top: list[str], left: list[str]) -> bool:
    """1 2 3 ... down the side and along the top, which could not be met as totals."""

    def counts_up(labels: list[str]) -> bool:
        size = len(labels)
        letters = list(ascii_uppercase[:size])
        numbers = ([str(n) for n in range(first, first + size)] for first in (0, 1))
        return size > 2 and [label.upper() for label in labels] in (letters, *numbers)

    return counts_up(top) and counts_up(left) and len(top) + len(left) > 6


def _are_totals(corner: str | None, top: list[str], left: list[str], inner: Table) -> bool:
    edges = top + left
    if not all(cell.isdecimal() or cell in HIDDEN for cell in edges):
        return False
    if corner is not None and not is_one_cell(corner, frozenset()):
        return True
    inside = {cell for row in inner for cell in row}
    if any(cell in inside or cell == "." for cell in edges if not cell.isdecimal()):
        return False  # those are open cells
    if corner is None or "?" in edges or (corner == "" and not OPEN_SYMBOLS.isdisjoint(inside)):
        return True
    # The corner could be a cell, and the sides could be numbered walls.
    sums = {sum(int(cell) for cell in side if cell.isdecimal()) for side in (top, left)}
    return len(sums) == 1 and len(edges) > 5 and not corner.isdecimal()
