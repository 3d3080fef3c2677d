"""What a printer asks of a book, read back by Poppler."""

import re
import shutil

import pygame
import pytest

from lamplighter.engine import Difficulty, Variant, generate
from lamplighter.frontends.printing.board import board_picture
from lamplighter.frontends.printing.examples import solved_example
from lamplighter.frontends.printing.inks import BLACK, PAPER
from lamplighter.frontends.printing.shapes import Boxes, Stamps
from tests.frontends.printing.test_pdf import (
    CLASSIC,
    REGIONAL,
    page_size,
    pages,
    poppler,
    rendered,
    word_boxes,
)
from tests.support.boards import WORKED_EXAMPLE

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")

BOOK = ("--paper", "6x9in", "--gutter", "0.25in", "--black", "--sections", "--solutions")
MIXTURE = [
    *(next(generate("classic", 10, 10, grade)).to_dict() for grade in reversed(Difficulty)),
    WORKED_EXAMPLE,
    {**REGIONAL, "title": "A courtyard with a long name " * 3, "author": "Someone " * 9},
    {"grid": ["#" * 30] * 8},
]


def walls(side, **labels):
    return {"grid": ["#" * side] * side, **labels}


def ink(run, page):
    """The dark points of a page."""
    return pygame.mask.from_threshold(rendered(run, page), (0, 0, 0), (200, 200, 200, 255))


def ink_box(run, page):
    first, *others = ink(run, page).get_bounding_rects()
    return first.unionall(others)


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("6x9in", (432, 648)),
        ("5.5inX8.5IN", (396, 612)),
        ("129x198mm", (366, 561)),
        ("21×14.8cm", (595, 420)),
        ("a5", (420, 595)),
    ],
)
def test_any_trim_size(printed, paper, size):
    assert page_size(printed([CLASSIC], "--paper", paper)) == size


@pytest.mark.parametrize(
    "option",
    ["--paper=6x9", "--paper=nanxinfin", "--paper=6x900in", "--gutter=5", "--margin=-1mm"],
)
def test_a_size_that_cannot_be_read_is_a_wrong_call(printed, capsys, option):
    with pytest.raises(SystemExit) as exit:
        printed([CLASSIC], option)
    assert exit.value.code == 2
    assert repr(option.split("=")[1]) in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--paper", "6x9mm"], "only 5x8mm inside its margins"),
        (["--paper", "0x0in"], "only 0x0mm"),
        (["--gutter", "9in"], "only 0x271mm"),
        (["--paper", "70x70mm", "--per-page", 6], "no room for 6"),
    ],
)
def test_paper_without_room_is_refused(printed, options, message):
    run = printed([CLASSIC], *options)
    assert (run.status, run.path.exists()) == (2, False)
    assert message in run.messages


@pytest.mark.parametrize(("paper", "width", "height"), [("6x9in", 432, 648), ("4x6in", 288, 432)])
def test_nothing_is_printed_in_the_margins_or_the_gutter(printed, paper, width, height):
    run = printed(MIXTURE, *BOOK, "--title", "Lamps", "--paper", paper, "--margin", "0.25in")
    used = [number for number, text in enumerate(pages(run), 1) if text]
    for number in used:
        inside = pygame.Rect(36 if number % 2 else 18, 18, width - 54, height - 36)
        assert inside.inflate(2, 2).contains(ink_box(run, number)), number
    assert [ink_box(run, number).left for number in (3, 4)] == pytest.approx([36, 18], abs=1)
    sizes = re.findall(r"size: +(\d+) x (\d+)", poppler("pdfinfo", "-l", "99", run.path))
    assert set(sizes) == {(str(width), str(height))}


@pytest.mark.parametrize(("count", "loose", "bound"), [(1, 1, 2), (2, 2, 2), (3, 3, 4)])
def test_a_bound_book_has_an_even_number_of_pages(printed, count, loose, bound):
    assert len(pages(printed([CLASSIC] * count, "--per-page", 1))) == loose
    assert len(pages(printed([CLASSIC] * count, "--per-page", 1, "--gutter", 0))) == bound


def test_black_ink_never_names_a_colour(printed, monkeypatch):
    def colours(*options):
        content = printed(MIXTURE, "--title", "Lamps", *options).path.read_bytes()
        return set(re.findall(rb"((?:[\d.]+ )+(?:rg|RG|k|K|g|G))\s", content))

    monkeypatch.setattr("reportlab.rl_config.pageCompression", 0)
    assert colours(*BOOK) == {b"0 g", b"1 g", b".85098 g", b".65098 g"}
    assert any(colour.endswith(b"rg") for colour in colours())


def test_in_black_ink_a_small_board_has_open_lanterns_and_a_dashed_grid():
    game = solved_example(Variant.REGIONAL)
    small, large = (
        board_picture(game, is_lit=False, inks=BLACK, thinnest=line).shapes for line in (0.07, 0.03)
    )
    lanterns = next(shape for shape in small if isinstance(shape, Stamps))
    assert lanterns.icon[-1].colour == PAPER
    has_gaps = [any(isinstance(s, Boxes) and s.colour == PAPER for s in x) for x in (small, large)]
    assert has_gaps == [True, False]


def test_sections_without_a_cover_keep_the_rules_at_the_foot(printed):
    assert all("Place bulbs" in page for page in pages(printed(MIXTURE[:4], "--sections")))


def test_a_large_board_shares_the_page_of_its_heading(printed):
    assert len(pages(printed([walls(25)], "--sections", "--paper", "6x9in"))) == 1


@pytest.mark.parametrize(("paper", "per_page"), [("a4", 4), ("letter", 4), ("6x9in", 2)])
def test_boards_of_12x12_share_a_page(printed, paper, per_page):
    run = printed([walls(12)] * 8, "--paper", paper)
    assert [page.count("12×12") for page in pages(run)] == [per_page] * (8 // per_page)


@pytest.mark.parametrize("count", [1, 2, 5, 12])
def test_solutions_that_fit_on_one_page_fill_it(printed, count):
    run = printed([walls(10)] * count, "--paper", "6x9in", "--solutions")
    (page,) = [number for number, text in enumerate(pages(run), 1) if "Solution" in text]
    assert ink(run, page).count() > 0.5 * 360 * 531


@pytest.mark.parametrize("options", [BOOK, ("--paper", "a4", "--sections", "--solutions")])
def test_boards_of_one_size_have_one_cell_size_and_so_have_their_solutions(printed, options):
    records = [walls(10, title="A long name " * (6 if n == 3 else 1)) for n in range(22)]
    run = printed(records, *options, "--title", "Lamps")
    widths = {True: [], False: []}
    for number, text in enumerate(pages(run), 1):
        if "A long name" in text:
            boxes = ink(run, number).get_bounding_rects()
            widths["10×10" in text] += [box.width for box in boxes if box.height > 80]
    for alike in widths.values():
        assert len(alike) == 22
        assert max(alike) - min(alike) <= 1


def test_untitled_puzzles_are_headed_by_their_number(printed):
    puzzles, solutions = pages(printed([CLASSIC] * 2, "--solutions"))
    assert re.findall(r"Puzzle \d", puzzles) == re.findall(r"Puzzle \d", solutions)
    assert "Puzzle 2 Classic · 3×3" in puzzles


def test_a_long_caption_on_low_paper_keeps_clear_of_the_rules(printed):
    record = walls(10, title="Dusk", author="Someone " * 9, difficulty="Someone’s label " * 5)
    boxes = word_boxes(printed([record], "--paper", "150x80mm"))
    (rules_top,) = (top for word, _, top, *_ in boxes if word == "Place")
    assert max(bottom for word, *_, bottom in boxes if "Someone" in word) < rules_top
