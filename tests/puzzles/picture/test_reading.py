"""Pictures of known boards are read rightly, doubted or refused."""

import json
import random
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.training.own_boards import printed
from lamplighter.engine import Game
from lamplighter.frontends import fonts
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.picture import finding, judging
from lamplighter.puzzles.picture.board import find_board
from lamplighter.puzzles.picture.lattice_search import find_lattices
from lamplighter.puzzles.picture.neighbours import Neighbours
from lamplighter.puzzles.picture.network import Ground, Symbol
from lamplighter.puzzles.picture.patches import find_patches
from lamplighter.puzzles.picture.pyramid import Pyramid
from lamplighter.puzzles.picture.result import TOTAL, OtherPuzzleError, PictureError
from tests.support import pictures
from tests.support.pictures import encoded, readings, same_rules
from tests.support.window import Window

CLASSIC = Game(catalogue.find("classic-easy-1")[0])
GRID = list(CLASSIC.puzzle.grid)
NUMBER = next((r, c) for r, row in enumerate(GRID) for c, sign in enumerate(row) if sign == "1")
KANJI_FONT = Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf").resolve()


def page(game=CLASSIC, cell=40):
    return printed(game, cell)[0]


def with_sign(cell, sign):
    grid = [list(row) for row in GRID]
    grid[cell[0]][cell[1]] = sign
    return Game.from_dict({"grid": ["".join(row) for row in grid]})


def assert_exact(data, game):
    [reading] = readings(data)
    read = Game.from_dict(reading.record)
    assert (read.marks, same_rules(read, game)) == (game.marks, True)
    return reading


def bulbs(game):
    return [row.replace("x", ".") for row in game.marks]


def board_of(image):
    lattices = (lattice for found in find_patches(image) for lattice in find_lattices(found, 1))
    return find_board(
        Pyramid.of(image), max(lattices, key=lambda lattice: len(lattice.cells)), Neighbours([])
    )


def test_our_window_is_read_in_every_variant_and_theme():
    screenshots = pictures.of_window(random.Random(1), sizes=[(1024, 768)])
    for data, game in islice(screenshots, 12):
        assert_exact(data, game)
    screenshots.close()


def test_the_totals_of_a_board_are_not_read_as_a_second_board(tmp_path):
    grid = "..#..#.#.#/........../2...0...../..1.#...#./........#./.1......../.0...0.0.."
    record = {
        "grid": f"{grid}/.....1...#/........../#.#.#..0..".split("/"),
        "row_totals": [3, 1, 2, 2, 1, 1, 1, 1, 1, 3],
        "column_totals": [2, 2, 2, 1, 1, 2, 1, 1, 2, 2],
        "title": "Glimmer Bridge",
    }
    game = Game.from_dict(record)
    with Window(size=(1920, 1080)) as window:
        window.app.change_settings(theme="light")
        navigation.play(window.app, game)
        window.settle()
        window.step()
        window.screenshot(path := tmp_path / "window.png")
    assert_exact(path.read_bytes(), game)


def test_photographs_of_every_variant_are_read():
    for data, game in islice(pictures.of_paper(random.Random(1), (1200, 900)), 3):
        assert_exact(data, game)


def test_no_style_is_misread_in_silence():
    exact = 0
    for data, game in islice(pictures.of_styles(random.Random(1)), 24):
        try:
            reading = readings(data)[0]
        except PictureError:
            continue
        is_right = same_rules(Game.from_dict(reading.record), game)
        assert is_right or reading.doubts
        exact += is_right
    assert exact >= 15


def test_real_pictures_are_read_and_none_is_misread_in_silence(shared):
    missed = []
    for listing in (shared / "pictures").rglob("expected.jsonl"):
        for expected in map(json.loads, listing.read_text().splitlines()):
            found = pictures.outcomes(listing.with_name(expected["file"]).read_bytes())
            for outcome, record in zip(found, expected.get("boards", [expected]), strict=True):
                if isinstance(outcome, PictureError) or outcome.doubts:
                    missed += [expected["file"]] * expected["ordinary"]
                    continue
                read, truth = Game.from_dict(outcome.record), Game.from_dict(record)
                assert same_rules(read, truth), expected["file"]
                assert bulbs(read) == bulbs(truth), expected["file"]
    assert len(missed) <= 1, missed


def test_the_stages_find_where_the_board_is():
    image, (left, top, cell) = printed(CLASSIC, 40)
    board, side = board_of(image), cell * len(GRID)
    assert board.span.shape == (len(GRID), len(GRID[0]))
    corners = board.lattice.outline(board.span)[::2]
    assert np.allclose(corners + 0.5, [(left, top), (left + side, top + side)], atol=1.5)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_board_on_its_side_is_turned_upright(turns):
    assert not assert_exact(encoded(np.rot90(page(), turns).copy()), CLASSIC).doubts


def test_cells_need_not_be_square():
    assert_exact(encoded(cv2.resize(page(), None, fx=1.3, fy=1), ".webp"), CLASSIC)


def plain_drawing(
    grid,
    numerals="01234",
    font=fonts.BOLD,
    has_lines=True,
    cell=(40, 40),
    text=(28, 0.5),
    fills=(),
    gap=0,
):
    """Black walls on a pale floor, on a grey page. `text` is its size, and its place in a cell."""
    (width, height), (size, place), fills = cell, text, dict(fills)
    image = Image.new("RGB", (width * len(grid[0]) + 160, height * len(grid) + 160), "grey")
    pen, face = ImageDraw.Draw(image), ImageFont.truetype(font, size)
    for row, line in enumerate(grid):
        for column, sign in enumerate(line):
            x, y = 80 + width * column, 80 + height * row
            fill = fills.get((row, column), "ivory" if sign in ".*" else "black")
            left, top, right, bottom = x + gap, y + gap, x + width - gap, y + height - gap
            pen.rectangle((left, top, right, bottom), fill, "black" if has_lines else None)
            if sign == "*":
                pen.ellipse((left + 4, top + 4, right - 4, bottom - 4), "deepskyblue")
            if sign.isdigit():
                centre = x + width * place, y + height * place
                pen.text(centre, numerals[int(sign)], "white", face, "mm")
    return encoded(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR))


@pytest.mark.parametrize(
    "style",
    [
        {"cell": (90, 90), "text": (14, 0.5)},
        {"cell": (70, 70), "text": (14, 0.27)},
        {"cell": (66, 30), "text": (18, 0.5)},
    ],
    ids=["tiny", "in a corner", "oblong cells"],
)
def test_digits_need_not_fill_their_cells(style):
    game = Game(catalogue.find("classic-medium-10")[0])
    assert not assert_exact(plain_drawing(game.puzzle.grid, **style), game).doubts


@pytest.mark.parametrize("gap", [0, 5])
def test_shading_for_errors_is_not_a_bulb(gap):
    game = Game(CLASSIC.puzzle)
    row = next(index for index, line in enumerate(GRID) if "." * 5 in line)
    start = GRID[row].index("." * 5)
    game.set_marks([(row, start), (row, start + 4)], "bulb")
    shading = {(row, start + step): "red" for step in range(5)}
    assert not assert_exact(plain_drawing(game.marks, fills=shading, gap=gap), game).doubts


def test_a_mark_that_is_hard_to_see_is_a_doubt():
    board, cell = board_of(page()), divmod("".join(GRID).index("."), len(GRID[0]))
    board.contrasts[cell], chances = 100, board.inside.symbol[cell]
    chances[:], chances[Symbol.BULB], chances[Symbol.CROSS] = 0, 0.6, 0.4
    assert judging.judge(board).doubts == (cell,)


def test_pale_walls_that_the_puzzle_needs_are_found_and_doubted():
    walls = {(r, c) for r, row in enumerate(GRID) for c, sign in enumerate(row) if sign == "#"}
    data = plain_drawing(GRID, fills=dict.fromkeys(walls, "cornsilk"))
    assert set(assert_exact(data, CLASSIC).doubts) == walls


def test_a_board_needs_no_lines():
    game = Game(catalogue.find("classic-medium-10")[0])
    assert_exact(plain_drawing(game.puzzle.grid, has_lines=False), game)


@pytest.mark.skipif(not KANJI_FONT.exists(), reason="needs fonts-droid-fallback")
def test_numbers_may_be_kanji():
    game = Game(catalogue.find("classic-medium-10")[0])
    assert_exact(plain_drawing(game.puzzle.grid, "〇一二三四", KANJI_FONT), game)


def test_the_engine_finds_what_an_unknown_sign_stands_for():
    # More of them than are changed one at a time.
    game = Game(next(x for x in catalogue.find("classic-medium") if "".join(x.grid).count("1") > 4))
    grid = game.puzzle.grid
    ones = {(r, c) for r, row in enumerate(grid) for c, sign in enumerate(row) if sign == "1"}
    board = board_of(page(game))
    for cell in ones:
        board.inside.symbol[cell] = np.arange(len(board.inside.symbol[cell])) == Symbol.LETTER
    reading = judging.judge(board)
    assert (reading.record["grid"], set(reading.doubts)) == (list(grid), ones)


@pytest.mark.parametrize("first", [0, 1])
def test_headings_are_not_totals(first):
    headings = list(range(first, first + len(GRID)))
    headed = Game.from_dict({"grid": GRID, "row_totals": headings, "column_totals": headings})
    assert not assert_exact(encoded(page(headed)), CLASSIC).doubts


@pytest.mark.parametrize("key", ["row_totals", "column_totals"])
@pytest.mark.parametrize("error", [0, 1])
def test_a_lone_total_is_read_whatever_it_does_to_the_puzzle(key, error):
    lines = CLASSIC.solve().solution
    line = lines[3] if key == "row_totals" else [row[3] for row in lines]
    totals = [line.count("*") + error if index == 3 else None for index in range(len(GRID))]
    game = Game.from_dict({"grid": GRID, key: totals})
    reading = assert_exact(encoded(page(game)), game)
    assert ((3, TOTAL) if key == "row_totals" else (TOTAL, 3)) in reading.doubts
    assert ("has no solution" in reading.problem) == bool(error)


@pytest.mark.parametrize(
    "change", [{"total": None}, {"total": 2}, {"region": None}], ids=["any", "two", "outside"]
)
def test_a_courtyard_with_rules_of_its_own_is_never_read_as_plain(change):
    record = Game(catalogue.find("regional-easy-1")[0]).to_dict()
    count = 1 + max(x for row in record["regions"] for x in row if x is not None)
    record["region_totals"] = [change.get("total")] + [1] * (count - 1)
    region = change.get("region", 0)
    record["regions"] = [[region if x == 0 else x for x in row] for row in record["regions"]]
    assert readings(encoded(page(Game.from_dict(record))))[0].doubts


def test_courtyards_are_kept_where_the_numbers_would_suffice():
    regional = Game(catalogue.find("regional-easy-1")[0])
    solution = np.pad([[sign == "*" for sign in row] for row in regional.solve().solution], 1)
    around = solution[:-2, 1:-1] * 1 + solution[2:, 1:-1] + solution[1:-1, :-2] + solution[1:-1, 2:]
    grid = np.where([[sign == "#" for sign in row] for row in regional.puzzle.grid], around, -1)
    grid = ["".join(str(count) if count >= 0 else "." for count in row) for row in grid]
    mixed = Game.from_dict(regional.to_dict() | {"grid": grid})
    assert_exact(encoded(page(mixed)), mixed)


def test_a_regional_board_is_not_turned_to_be_rid_of_a_doubt():
    regional = Game(catalogue.find("regional-easy-1")[0])
    image, (left, top, _) = printed(regional, 40)
    cv2.putText(image, "?", (left + 10, top + 30), cv2.FONT_HERSHEY_SIMPLEX, 1, (128, 128, 128), 2)
    assert readings(encoded(image))[0].record["grid"][1:] == list(regional.puzzle.grid[1:])


def test_a_legible_misprint_is_kept_and_doubted():
    misprint = with_sign(NUMBER, "4")
    reading = assert_exact(encoded(page(misprint)), misprint)
    assert NUMBER in reading.doubts
    assert "has no solution" in reading.problem


def test_a_misprint_does_not_cost_a_board_its_courtyards():
    record = Game(catalogue.find("regional-easy-1")[0]).to_dict()
    record["grid"] = "/".join(record["grid"]).replace("#", "4", 1).split("/")
    misprint = Game.from_dict(record)
    assert "has no solution" in assert_exact(encoded(page(misprint)), misprint).problem


def test_a_draft_with_many_solutions_has_doubts():
    draft = Game.from_dict({"grid": [".....", ".1...", "...#.", ".2...", "....."]})
    reading = assert_exact(encoded(page(draft)), draft)
    assert reading.doubts
    assert "more than one solution" in reading.problem


def test_the_engine_settles_a_doubtful_digit_which_stays_a_doubt():
    board = board_of(page())
    chances = board.inside.symbol[NUMBER]
    chances[:], chances[4], chances[1] = 0, 0.6, 0.4
    reading = judging.judge(board)
    assert (reading.record["grid"], reading.doubts) == (GRID, (NUMBER,))


def test_a_fairly_plain_digit_stands_unless_a_rival_has_one_solution_too():
    def doubts(rival):
        board = board_of(page())
        chances = board.inside.symbol[NUMBER]
        chances[:], chances[1], chances[rival] = 0, 0.8, 0.2
        return judging.judge(board).doubts

    for symbol, sign in (*enumerate("01234"), (Symbol.NOTHING, "#")):
        if sign != "1":
            is_sound = with_sign(NUMBER, sign).solve().status == "unique"
            assert doubts(symbol) == (NUMBER,) * is_sound


def test_a_bare_cell_in_the_colour_of_numbered_walls_is_a_wall_and_not_a_bulb():
    board, wall = board_of(page()), divmod("".join(GRID).index("#"), len(GRID[0]))
    ground, symbol = board.inside.ground[wall], board.inside.symbol[wall]
    ground[:], symbol[:], ground[Ground.FLOOR], symbol[Symbol.BULB] = 0, 0, 1, 1
    reading = judging.judge(board)
    assert (reading.record, reading.doubts) == ({"grid": GRID}, ())


def test_a_smudged_number_is_a_doubt():
    image, (left, top, cell) = printed(CLASSIC, 40)
    centre = left + NUMBER[1] * cell + cell // 2, top + NUMBER[0] * cell + cell // 2
    cv2.circle(image, centre, 13, (150, 150, 150), -1)
    assert NUMBER in readings(encoded(image))[0].doubts


@pytest.mark.parametrize(
    ("other", "wall", "name"),
    [("digits", ".", "a Sudoku"), ("crossword", "#", "a crossword"), ("kakuro", "#", "a Kakuro")],
)
def test_other_puzzles_are_refused_by_name(other, wall, name):
    rng = random.Random(2)
    grid = ["".join(rng.choices([".", wall], [4, 1], k=9)) for _ in range(9)]
    with pytest.raises(PictureError, match=name):
        readings(encoded(pictures.drawing_of(rng, {"grid": grid}, other)))


def test_numbers_with_no_room_for_their_bulbs_are_not_akari():
    grid = ["1232....", "1##3....", "2443.#..", "1#32....", "1221..1.", "........"]
    with pytest.raises(OtherPuzzleError, match="too few open cells"):
        readings(plain_drawing(grid))


def test_a_grid_that_is_all_doubts_is_refused():
    board = board_of(page())
    board.inside.ground[:] = 0.7 * board.inside.ground + 0.1
    with pytest.raises(OtherPuzzleError, match="few of its cells can be read"):
        judging.judge(board)


def test_a_few_squares_far_apart_are_not_searched_for_a_board(monkeypatch):
    image = np.full((700, 700, 3), 255, np.uint8)
    for x, y in 14 * np.array([(2, 3), (40, 5), (17, 21), (6, 44), (45, 38), (29, 11)]):
        image[y : y + 13, x : x + 13] = 0
    assert any(any(find_lattices(found, 1)) for found in find_patches(image))
    monkeypatch.setattr(finding, "find_board", lambda *_: pytest.fail("the network was run"))
    with pytest.raises(PictureError, match="no Akari board"):
        readings(encoded(image))


@pytest.mark.parametrize(
    "image",
    [
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((1, 900, 3), np.uint8),
        np.full((300, 400, 3), 255, np.uint8),
        np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8),
        np.kron(np.indices((8, 8)).sum(0) % 2 * 255, np.ones((40, 40))).astype(np.uint8),
    ],
    ids=["dot", "line", "blank", "noise", "chessboard"],
)
def test_a_picture_with_no_board_is_refused(image):
    with pytest.raises(PictureError, match="no Akari"):
        readings(encoded(image))
