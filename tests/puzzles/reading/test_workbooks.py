"""Spreadsheets."""

import io
import random
import sys
import zipfile
from functools import partial

import pytest

from lamplighter.puzzles.packs.catalogue import find
from tests.support.texts import items_in, read_bytes
from tests.support.workbooks import draw, fill, styles, with_rows, workbook

PUZZLES = [puzzle.to_dict() for puzzle in find("classic-medium")]
GRID, OTHER = (puzzle["grid"] for puzzle in PUZZLES[:2])
DRAFT = ["1....", "..#..", "0...2", ".#...", "#...."]


def rules(puzzle):
    return {k: v for k, v in puzzle.to_dict().items() if isinstance(v, list)}


@pytest.mark.parametrize(
    "way",
    [
        {"is_ruled": True},
        {"open_cell": "."},
        {"is_ruled": True, "wall": "808080"},
        {"is_ruled": True, "wall": "1F3864"},
        {"is_ruled": True, "wall": styles.Color(theme=1, tint=0.25)},
        {"is_ruled": True, "wall": styles.Color(theme=0, tint=-0.5)},
        {"is_ruled": True, "wall": styles.Color(indexed=8)},
    ],
    ids=range(7),
)
@pytest.mark.parametrize("grid", [GRID, DRAFT, ["....", ".#..", "...."]], ids=range(3))
def test_a_board_with_drawn_edges_reads_anywhere_whatever_its_verdict(grid, way):
    def make(sheet):
        sheet["A1"], sheet["C3"] = "My puzzles", "title: Dusk"
        draw(sheet, grid, 4, 3, **way)

    assert read_bytes(workbook(make)) == [{"title": "Dusk", "grid": grid}]


def test_a_board_of_fills_alone_is_read_rightly_or_refused():
    rng, right = random.Random(1), 0
    for puzzle in PUZZLES:
        place = {"top": rng.randint(1, 9), "left": rng.randint(1, 9)}
        (found,) = read_bytes(workbook(partial(draw, grid=puzzle["grid"], **place)))
        assert found == {"grid": puzzle["grid"]} or "where this board ends" in found
        right += isinstance(found, dict)
    assert right >= 0.8 * len(PUZZLES)


def test_typed_cells_need_no_fill():
    for symbols in (".#", "-x", ("", "X")):
        rows = [[dict(zip(".#", symbols, strict=True)).get(c, c) for c in row] for row in DRAFT]
        assert read_bytes(with_rows([[], *(["", *row] for row in rows)])) == [{"grid": DRAFT}]


def test_a_frame_whose_lines_are_also_on_the_cells_beside_it():
    def make(sheet):
        draw(sheet, DRAFT, 2, 2, is_ruled=True)
        for at in range(2, 7):
            for row, column, side in ((1, at, "bottom"), (7, at, "top"), (at, 1, "right")):
                sheet.cell(row, column).border = styles.Border(**{side: styles.Side("thin")})

    assert read_bytes(workbook(make)) == [{"grid": DRAFT}]


@pytest.mark.parametrize("is_ruled", [False, True])
def test_every_board_of_every_sheet_in_reading_order(is_ruled):
    edged = [p["grid"] for p in PUZZLES if p["grid"][0].strip(".") and p["grid"][-1].strip(".")]
    grids = [g for g in edged if any(r[0] != "." for r in g) and any(r[-1] != "." for r in g)][:4]

    def make(sheet):
        for grid, top, left in zip(grids, (2, 2, 20), (2, 20, 2), strict=False):
            draw(sheet, grid, top, left, is_ruled=is_ruled)

    data = workbook(make, lambda _: None, partial(draw, grid=grids[3], is_ruled=is_ruled))
    assert [found["grid"] for found in read_bytes(data)] == grids
    assert items_in(data)[1].place().startswith("in, sheet Sheet, T2:")


@pytest.mark.parametrize("is_ruled", [False, True])
@pytest.mark.parametrize("name", ["akagram-easy-1", "akagram-hard-2", "akagram-expert-3"])
def test_totals_round_a_board(name, is_ruled):
    (puzzle,) = find(name)

    def make(sheet):
        draw(sheet, puzzle.grid, 3, 3, is_ruled=is_ruled)
        for at, total in enumerate(puzzle.row_totals, 3):
            sheet.cell(at, 2, total)
        for at, total in enumerate(puzzle.column_totals, 3):
            sheet.cell(2, at, total)

    assert read_bytes(workbook(make)) == [rules(puzzle)]


def test_colours_are_regions_if_the_puzzle_needs_them_and_else_decoration():
    def paint(sheet, puzzle, colour_of):
        draw(sheet, puzzle.grid, is_ruled=True)
        for row, line in enumerate(puzzle.grid):
            for column in (column for column, cell in enumerate(line) if cell == "."):
                sheet.cell(row + 1, column + 1).fill = fill(colour_of(row, column))

    (regional,), (classic,) = find("regional-easy-1"), find("classic-easy-1")
    by_region = partial(
        paint, puzzle=regional, colour_of=lambda r, c: f"FFCC{regional.regions[r][c]:02X}"
    )
    chequered = partial(paint, puzzle=classic, colour_of=lambda r, c: f"FFEE{(r + c) % 2}0")
    assert read_bytes(workbook(by_region, chequered)) == [rules(regional), rules(classic)]


def test_a_word_on_a_board_is_no_open_cell():
    def make(sheet):
        draw(sheet, DRAFT, is_ruled=True)
        sheet["B1"] = "bulb"

    (error,) = read_bytes(workbook(make))
    assert error.startswith("in, sheet Sheet, A1:E5: 'bulb' in column 2 is not a known cell")


def test_a_record_in_each_row():
    rows = [
        ["Puzzles of the week"],
        [None, "id", "grid", "row_totals"],
        [0, 7, repr(DRAFT), "[1, 1, 1, 1, 1]"],
        [],
        [1, "torn", "../."],
        [2, "last", "/".join(GRID)],
    ]
    first, error, last = read_bytes(with_rows(rows))
    assert first == {"id": "7", "grid": DRAFT, "row_totals": [1] * 5}
    assert error.startswith("in, sheet Sheet, row 5: grid, row 2")
    assert last == {"id": "last", "grid": GRID}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "there is no puzzle"),
        ([["name", "price"], ["apples", 12], ["pears", 15]], "there is no puzzle"),
        ([["#"] * 300] * 2, "256x256"),
        ([{"XFD": 1}] * 130, "may have 2,000,000 cells"),
    ],
)
def test_a_workbook_without_a_puzzle_is_one_error(rows, cause):
    (error,) = read_bytes(with_rows(rows))
    assert cause in error


def test_too_many_cells_are_refused_before_any_is_parsed(monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(with_rows([[1]])), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet2.xml", b"<c><v>1</v></c>" * 2_100_000)
    monkeypatch.delattr("openpyxl.load_workbook")
    (error,) = read_bytes(file.getvalue())
    assert "may have 2,000,000 cells" in error


def test_a_missing_extra_is_named(monkeypatch):
    data = with_rows([[1]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "the tables extra" in read_bytes(data)[0]


def test_damage_to_any_part_gives_a_puzzle_or_an_error(capfd):
    rng = random.Random(2)
    with zipfile.ZipFile(io.BytesIO(workbook(partial(draw, grid=DRAFT, is_ruled=True)))) as book:
        parts = {name: book.read(name) for name in book.namelist() if name.startswith(("xl", "["))}
    kinds = set()
    for _ in range(100):
        victim = rng.choice([*parts])
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in parts.items():
                at = rng.randrange(len(data))
                slip = data[:at] + rng.choice((b"", b"9", b"<", b"-")) + data[at + 1 :]
                archive.writestr(name, slip if name == victim else data)
        kinds.update(map(type, read_bytes(file.getvalue())))
    assert (kinds, capfd.readouterr().err) == ({dict, str}, "")


def ruled_draft(*values, **way):
    """What is read from the draft at C3, with other values at their rows and columns."""

    def make(sheet):
        draw(sheet, DRAFT, 3, 3, is_ruled=True, **way)
        for value in values:
            sheet.cell(*value)

    return read_bytes(workbook(make))


def test_numbered_headings_are_no_totals():
    headings = [cell for n in range(1, 6) for cell in ((2, 2 + n, n), (2 + n, 2, n))]
    assert ruled_draft(*headings) == [{"grid": DRAFT}]


@pytest.mark.parametrize("colour", ["FF0000", "D9D9D9"])
def test_the_colour_under_the_numbers_is_that_of_the_walls(colour):
    assert ruled_draft(wall=colour) == [{"grid": DRAFT}]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([(row, 1, 1) for row in range(3, 8)], "may be totals"),
        ([(4, 4, 1)], "some numbers are on walls and others are not"),
        ([(3, 3, "=0+1")], "formulas have no values"),
    ],
)
def test_numbers_that_would_be_lost_or_misread_refuse_the_board(values, cause):
    (error,) = ruled_draft(*values)
    assert cause in error


def test_a_link_beside_a_board_is_read_too():
    assert ruled_draft((1, 12, "3x1:aB1")) == [{"grid": DRAFT}, {"grid": [".#1"]}]


def test_a_board_of_fills_beside_a_ruled_one():
    def make(sheet):
        draw(sheet, DRAFT, 1, 1, is_ruled=True)
        draw(sheet, GRID, 1, 12)

    assert read_bytes(workbook(make)) == [{"grid": DRAFT}, {"grid": GRID}]
