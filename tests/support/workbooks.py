"""Workbooks as people make them."""

import io

import pytest

openpyxl = pytest.importorskip("openpyxl")
styles = openpyxl.styles


def fill(colour):
    return styles.PatternFill("solid", fgColor=colour)


def draw(sheet, grid, top=1, left=1, wall="000000", open_cell=None, is_ruled=False):
    """Draw a board with filled walls. Its top left cell is at this row and column, from 1."""
    thin = styles.Side("thin")
    for row, line in enumerate(grid, top):
        for column, symbol in enumerate(line, left):
            cell = sheet.cell(row, column)
            cell.value = int(symbol) if symbol.isdigit() else open_cell if symbol == "." else None
            if symbol != ".":
                cell.fill = fill(wall)
            if is_ruled:
                cell.border = styles.Border(thin, thin, thin, thin)


def workbook(*makers):
    """The bytes of a workbook with a sheet for each function, which fills it in."""
    book = openpyxl.Workbook()
    for index, make in enumerate(makers):
        make(book.create_sheet() if index else book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_rows(rows):
    return workbook(lambda sheet: [sheet.append(row) for row in rows])
