"""Spreadsheets: a record in each row, or boards whose walls are typed or filled."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from openpyxl.styles.colors import COLOR_INDEX

from lamplighter.puzzles.base import Entry, ReadError, ReadOptions
from lamplighter.puzzles.reading import tables
from lamplighter.puzzles.reading.sheet_boards import THICK, SheetCell, boards_in

MOST_CELLS = 2_000_000
_TOO_MANY = f"a workbook may have {MOST_CELLS:,} cells, and this has more; save it as CSV"
_ROWS_ABOVE_HEADING = 20
_WEIGHTS = {None: 0, "medium": THICK, "thick": THICK, "double": THICK}
_PALETTES = {
    "indexed": (*COLOR_INDEX, "000000", "FFFFFF"),
    # Office's own theme. In other themes too, the first four are light, dark, light and dark.
    "theme": ("FFFFFF", "000000", "E7E6E6", "44546A", "4472C4", "ED7D31", "A5A5A5", "FFC000"),
}


class Survey:
    """What a search of a workbook's XML tells, which is a hundred times as fast as parsing it."""

    def __init__(self) -> None:
        self._cells = self._strings = 0
        self._has_formulas = self._is_uncalculated = False

    def add(self, block: bytes) -> None:
        self._cells += block.count(b"<c ") + block.count(b"<c>")
        self._strings += block.count(b"<si>")
        self._has_formulas |= b"</f>" in block
        self._is_uncalculated |= b'fullCalcOnLoad="1"' in block

    @property
    def fault(self) -> str | None:
        if self._has_formulas and self._is_uncalculated:  # libraries write no value, or 0
            return "its formulas have no values yet; open it in a spreadsheet program and save it"
        return _TOO_MANY if max(self._cells, self._strings) > MOST_CELLS else None


def read_workbook(file: IO[bytes], options: ReadOptions) -> Iterator[Entry]:
    """The puzzles of each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of what would be lost on saving
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield from _read_sheet(sheet, f"sheet {sheet.title}", options)
    except ReadError as error:
        yield error
    except Exception as error:  # openpyxl has no error of its own for a malformed part
        yield ReadError(f"this workbook is damaged: {str(error)[:200]!r}")


def _read_sheet(sheet: Any, place: str, options: ReadOptions) -> Iterator[Entry]:
    sheet.reset_dimensions()  # which a writer may have got wrong, or made vast
    rows = enumerate(sheet.iter_rows(), 1)
    first = [*islice(rows, _ROWS_ABOVE_HEADING)]
    filled = [(number, texts) for number, row in first if any(texts := [*map(_text_of, row)])]
    for index, (top, heading) in enumerate(filled):
        if tables.heads_records(heading, (texts for _, texts in filled[index + 1 :])):
            for number, row in chain(first[top:], rows):
                texts = [*map(_text_of, row), *[""] * len(heading)][: len(heading)]
                if any(texts):
                    yield 0, "jsonl", tables.record_of(heading, texts), f"{place}, row {number}"
            return
    cells, size = {}, 0
    for number, row in chain(first, rows):
        if (size := size + len(row)) > MOST_CELLS:
            raise ReadError(_TOO_MANY)
        found = enumerate(map(_cell_of, row))
        cells.update({(number - 1, column): cell for column, cell in found if cell != SheetCell()})
    yield from boards_in(cells, place, options)


def _text_of(cell: Any) -> str:
    is_whole = isinstance(cell.value, float) and cell.value.is_integer()
    return "" if cell.value is None else str(int(cell.value) if is_whole else cell.value)


def _cell_of(cell: Any) -> SheetCell:
    plain = SheetCell(_text_of(cell).strip())
    if not getattr(cell, "has_style", False):
        return plain
    sides = (getattr(cell.border, side) for side in ("top", "left", "bottom", "right"))
    ruled = plain._replace(sides=tuple(_WEIGHTS.get(side and side.style, 1) for side in sides))
    if getattr(cell.fill, "fill_type", None) != "solid":
        return ruled
    colour = cell.fill.fgColor
    palette = _PALETTES.get(colour.type)
    digits = palette[min(colour.value, len(palette) - 1)] if palette else str(colour.value)
    parts = bytes.fromhex(digits[-6:] if colour.type != "auto" else "000000")
    towards = 255 if colour.tint > 0 else 0
    return ruled._replace(colour=tuple(round(p + (towards - p) * abs(colour.tint)) for p in parts))
