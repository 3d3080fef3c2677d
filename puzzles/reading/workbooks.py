"""Spreadsheets: a record in each row, or boards whose walls are typed or filled."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import IO, Any

from lamplighter.engine import PuzzleError
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.formats.base import ReadError, ReadOptions
from lamplighter.puzzles.reading import sheet_boards, tables
from lamplighter.puzzles.reading.items import Item, failure
from lamplighter.puzzles.reading.sheet_boards import THICK, SheetCell

MOST_CELLS = 500_000
"""The most in a sheet of boards, which is held whole. A sheet of records is read row by row."""
NEEDS_TABLES_EXTRA = (
    'a spreadsheet needs the tables extra: run pip install ".[tables]" in Lamplighter\'s folder, '
    "or pip install openpyxl"
)
_ROWS_ABOVE_HEADING = 20
_THICK = ("medium", "thick", "double")
# Office's own colours by their number in a theme, which few themes make lighter or darker.
_THEME = (
    *("FFFFFF", "000000", "E7E6E6", "44546A", "4472C4"),
    *("ED7D31", "A5A5A5", "FFC000", "5B9BD5", "70AD47"),
)

Found = tuple[str, str | ReadError]
"""A place on a sheet, and the JSON record or the error that is there."""


def read_workbook(file: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item]:
    """The puzzles of each visible sheet. There is always an item."""
    try:
        import openpyxl
    except ImportError:
        yield failure(name, NEEDS_TABLES_EXTRA)
        return
    number = 0
    try:
        with warnings.catch_warnings(
            action="ignore"
        ):  # about features that would be lost on saving
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            for place, found in _read_sheet(sheet, options):
                number, within = number + 1, f"sheet {sheet.title}{place and ', '}{place}"
                if isinstance(found, ReadError):
                    yield Item(name, number, 0, None, str(found), within=within, fault=found)
                else:
                    yield Item(name, number, 0, "jsonl", found, options, within=within)
    except Exception as error:  # openpyxl has no error of its own for a malformed part
        number += 1
        yield failure(name, f"this workbook is damaged: {str(error)[:200]!r}", number)
    if not number:
        yield failure(name, "there is no board in this workbook, and no table of puzzles")


def _read_sheet(sheet: Any, options: ReadOptions) -> Iterator[Found]:
    sheet.reset_dimensions()  # which a writer may have got wrong, or made vast
    rows = enumerate(sheet.iter_rows(), 1)
    first = [*islice(rows, _ROWS_ABOVE_HEADING)]
    texts = [(at, texts) for at, row in first if any(texts := [*map(_text_of, row)])]
    for (at, heading), (_, below) in pairwise(texts):
        if tables.heads_records(heading, below):
            for number, row in chain(first[at:], rows):
                if any(cells := [*map(_text_of, row)]):
                    cells += [""] * (len(heading) - len(cells))
                    yield f"row {number}", tables.record_of(heading, cells[: len(heading)])
            return
    cells_at, size = {}, 0
    for number, row in chain(first, rows):
        if (size := size + len(row)) > MOST_CELLS:
            yield (
                "",
                ReadError(f"a sheet of boards may have {MOST_CELLS:,} cells, and this has more"),
            )
            return
        for column, cell in enumerate(row):
            if (found := _cell_of(cell)) != SheetCell():
                cells_at[number - 1, column] = found
    for place, read in sheet_boards.find(cells_at, options):
        try:
            yield from ((place, jsonl.write(game).text) for game in read())
        except PuzzleError as error:
            yield place, error if isinstance(error, ReadError) else ReadError(str(error))


def _text_of(cell: Any) -> str:
    value = cell.value
    return (
        ""
        if value is None
        else str(int(value) if isinstance(value, float) and value % 1 == 0 else value)
    )


def _cell_of(cell: Any) -> SheetCell:
    if not getattr(cell, "has_style", False):
        return SheetCell(_text_of(cell).strip())
    sides = (getattr(cell.border, side) for side in ("top", "left", "bottom", "right"))
    lines = tuple(
        THICK if s in _THICK else bool(s) for s in (side and side.style for side in sides)
    )
    return SheetCell(_text_of(cell).strip(), _colour_of(cell.fill), lines)


def _colour_of(fill: Any) -> tuple[int, ...]:
    """The red, green and blue of a fill."""
    from openpyxl.styles.colors import COLOR_INDEX

    if getattr(fill, "fill_type", None) != "solid":
        return SheetCell().colour
    colour = fill.fgColor
    names = {"theme": _THEME, "indexed": (*COLOR_INDEX, "000000", "FFFFFF")}.get(colour.type)
    digits = (
        names[colour.value % len(names)]
        if names
        else colour.rgb
        if colour.type == "rgb"
        else "000000"
    )
    towards = 255 if colour.tint > 0 else 0
    return tuple(
        round(part + (towards - part) * abs(colour.tint)) for part in bytes.fromhex(digits[-6:])
    )
