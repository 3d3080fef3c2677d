"""Totals and headings typed along the sides of a grid."""

from itertools import count, islice
from string import ascii_uppercase
from typing import NamedTuple

from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS, is_one_cell
from lamplighter.puzzles.sections import HIDDEN, TOTALS_IN_MARGINS, totals_of

Table = list[list[str]]
TOP_AND_LEFT = ["first row", "first column"]


class Grid(NamedTuple):
    table: Table
    offsets: list[int]
    """The line of each row."""
    totals: dict[str, list[int | None]]
    """The keys of the record, if there are totals."""


def without_margins(grid: Grid, as_format: str | None) -> Grid:
    """The grid inside whatever can only be totals, or headings such as A B C and 1 2 3."""
    (top, *body), offsets = grid.table, grid.offsets
    width = len(body[0]) - 1 if body else 0
    has_corner = len(top) > width
    if not width or (as_format in ("grid", "grids") and len(top) == len(body[-1])):
        return grid
    left = [row[0] for row in body]
    if (
        as_format != "akagram"
        and len(left) + width > 6
        and all(map(counts_up, (left, top[-width:])))
    ):
        return Grid([row[1:] for row in body], offsets[1:], {})
    if has_corner and counts_up(top) and top[-1] not in "1234":
        return Grid(body, offsets[1:], {})
    if as_format == "akagram" and len(top) - width not in (0, 1):
        raise ReadError(TOTALS_IN_MARGINS, offsets[0])
    if as_format == "akagram" or _has_totals(grid.table):
        return with_totals(grid._replace(table=[["", *top[-width:]], *body]), TOP_AND_LEFT)
    *body, bottom = grid.table
    bottom = bottom[:-1] if len(bottom) == len(top) and not bottom[-1] else bottom
    if len(bottom) < len(top) and _has_totals([bottom, *(row[::-1] for row in body)]):
        return with_totals(grid._replace(table=[*body, [*bottom, ""]]), ["last row", "last column"])
    return grid


def with_totals(grid: Grid, sides: list[str]) -> Grid:
    """The grid with these sides, such as "first row", taken for totals."""
    table, offsets, totals = grid.table, grid.offsets, {}
    at, kept = (0, slice(1, None)) if sides[0].startswith("first") else (-1, slice(-1))
    if sides[0].endswith("row"):
        line = table[at][kept] if sides[1:] else table[at]
        totals["column_totals"] = totals_of(line, offsets[at])
        table, offsets = table[kept], offsets[kept]
    if sides[-1].endswith("column"):
        pairs = zip(table, offsets, strict=True)
        totals["row_totals"] = [totals_of([row[at]], offset)[0] for row, offset in pairs]
        table = [row[kept] for row in table]
    return Grid(table, offsets, totals)


def numbered_sides(table: Table) -> list[str]:
    """The side, or the top and left, that could be totals, having no wall or open cell typed."""
    cells = {cell for row in table for cell in row}
    are_all_numbers = all(cell.lstrip("-").isdecimal() for cell in cells)
    columns = [*zip(*table, strict=True)]
    sides = (table[0][1:], columns[0][1:], table[-1][:-1], columns[-1][:-1])
    found = []
    for name, side in zip((*TOP_AND_LEFT, "last row", "last column"), sides, strict=True):
        numbers = sum(cell.isdecimal() and (cell < "5" or not are_all_numbers) for cell in side)
        hidden = side.count("") if cells.isdisjoint(OPEN_SYMBOLS) else 0
        if numbers + hidden == len(side) and numbers > max(1, hidden) and table[1:] and columns[1:]:
            found.append(name)
    return TOP_AND_LEFT if found[:2] == TOP_AND_LEFT else found[:1]


def counts_up(labels: list[str]) -> bool:
    series = (ascii_uppercase, map(str, count(0)), map(str, count(1)))
    typed = [label.upper() for label in labels]
    return len(typed) > 2 and any(typed == [*islice(names, len(typed))] for names in series)


def _has_totals(table: Table) -> bool:
    """Whether its top and left can be nothing else. The top may lack its corner."""
    (top, *body), width = table, len(table[1]) - 1
    if len(top) - width not in (0, 1):
        return False
    corner, top, left = top[0] if len(top) > width else None, top[-width:], [r[0] for r in body]
    edges, inside = top + left, {cell for row in body for cell in row[1:]}
    others = {cell for cell in edges if not cell.isdecimal()} - {"?"}
    if corner == "" and inside & OPEN_SYMBOLS and 2 * sum(map(str.isdecimal, edges)) > len(edges):
        return True  # and a slip among them is reported as one
    if not others <= HIDDEN or "." in others:
        return False
    if not is_one_cell(corner or ""):  # a caption
        return True
    if others & inside or (others and inside.isdisjoint({"", *OPEN_SYMBOLS})):
        return False  # those are open cells
    if corner is None or "?" in edges:
        return True
    sums = {sum(int(cell) for cell in side if cell.isdecimal()) for side in (top, left)}
    return len(sums) == 1 and len(edges) > 5 and not corner.isdecimal()
