"""Booklets, read back by another program: Poppler."""

import re
import shutil
import subprocess
from pathlib import Path

import pygame
import pytest

from lamplighter.engine.puzzle import Variant
from lamplighter.frontends.printing import pdf_fonts
from lamplighter.frontends.printing.examples import solved_example
from tests.support.boards import WORKED_EXAMPLE

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")

CLASSIC = {"grid": [".2.", "...", "..."]}
REGIONAL = solved_example(Variant.REGIONAL).puzzle.to_dict()
CJK_FONT = Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf")
needs_cjk_font = pytest.mark.skipif(not CJK_FONT.exists(), reason="needs fonts-droid-fallback")


def poppler(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "Error" not in done.stderr
    return done.stdout


def pages(run):
    text = poppler("pdftotext", "-raw", run.path, "-")
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def word_boxes(run):
    found = re.findall(
        r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<',
        poppler("pdftotext", "-bbox", run.path, "-"),
    )
    return [(word, *map(float, box)) for *box, word in found]


def page_size(run):
    size = re.search(r"Page size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", run.path))
    return tuple(round(float(side)) for side in size.groups())


def rendered(run, page):
    stem = run.path.with_suffix("")
    poppler("pdftoppm", "-png", "-r", "72", "-f", str(page), "-singlefile", run.path, stem)
    return pygame.image.load(stem.with_suffix(".png"))


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(pdf_fonts, "_system_fonts", lambda character: ())


@pytest.mark.parametrize("per_page", range(1, 7))
def test_each_page_holds_as_many_puzzles_as_asked(printed, per_page):
    run = printed([{**CLASSIC, "title": f"T{n}"} for n in range(7)], "--per-page", per_page)
    titles = [f"T{n}" for n in range(7)]
    expected = [titles[start : start + per_page] for start in range(0, 7, per_page)]
    assert [re.findall(r"T\d", page) for page in pages(run)] == expected


def test_unless_told_large_boards_get_more_room(printed):
    large = {"grid": ["#" * 22] * 22}
    run = printed([*[CLASSIC] * 7, large, large])
    assert [page.count("×") for page in pages(run)] == [6, 1, 1, 1]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper(printed, paper, size):
    assert page_size(printed([CLASSIC], "--paper", paper)) == size


def test_a_wide_board_turns_its_page(printed):
    assert page_size(printed([{"grid": ["#" * 40] * 10}])) == (842, 595)


def test_one_wide_board_does_not_shrink_the_others_on_its_page(printed):
    square = {"id": "square", "grid": ["#" * 8] * 8}
    run = printed([*[square] * 5, {"grid": ["#" * 36] * 8}], "--per-page", 6)
    assert "square: its cells are only" not in run.messages


def test_cells_too_small_to_use_are_warned_of(printed):
    assert "cells are only" in printed([{"grid": ["#" * 200]}]).messages


def test_a_booklet_is_vector_with_its_fonts_embedded(printed):
    run = printed([WORKED_EXAMPLE, REGIONAL], "--solutions", "--title", "Book")
    assert poppler("pdfimages", "-list", run.path).splitlines()[2:] == []
    fonts = poppler("pdffonts", run.path).splitlines()[2:]
    assert [line.split()[-5] for line in fonts] == ["yes", "yes"]


def test_a_caption_has_the_title_size_grade_and_author(printed):
    (page,) = pages(printed([{**CLASSIC, "title": "Dusk", "difficulty": "hard", "author": "Me"}]))
    assert "Dusk Classic · 3×3 · Hard · by Me" in page


def test_a_caption_has_the_id_unless_that_names_a_file(printed):
    text = "".join(pages(printed([{"grid": [".2."], "id": id} for id in ("no. 7", "my/a.txt:1")])))
    assert "no. 7" in text
    assert "a.txt" not in text


def test_a_puzzle_without_a_label_is_graded(printed):
    assert "Classic · 1×3 · Easy" in pages(printed([{"grid": [".2."]}]))[0]


def test_each_page_has_just_the_rules_of_its_puzzles(printed):
    mixture = {"grid": ["...."], "regions": [[0, 1, 0, None]], "region_totals": [1, 0]}
    phrases = ("on a wall", "outside the board", "exactly one", "corner", "same letter", "Dotted")
    run = printed([CLASSIC, WORKED_EXAMPLE, REGIONAL, mixture], "--per-page", 1)
    found = [[n for n, phrase in enumerate(phrases) if phrase in page] for page in pages(run)]
    assert found == [[0], [0, 1], [2], [2, 3, 4, 5]]
    assert re.findall(r"\b[A0]\b", pages(run)[3].split("1×4")[1]) == ["0", "A", "A"]


def test_solutions_are_at_the_back_and_only_on_request(printed):
    def has_bulbs(run, page):
        glass = pygame.mask.from_threshold(rendered(run, page), (255, 200, 40), (9, 9, 9, 255))
        return len(glass.connected_components(4))

    assert len(pages(printed([WORKED_EXAMPLE]))) == 1
    run = printed([WORKED_EXAMPLE], "--solutions")
    assert (has_bulbs(run, 1), has_bulbs(run, 2)) == (0, 6)
    assert "Solution 1" in pages(run)[1]


@pytest.mark.parametrize(
    ("grid", "doubt"), [(["4."], "has no solution"), ([".."], "has more than one solution")]
)
def test_a_faulty_puzzle_is_printed_and_said_to_be_faulty(printed, grid, doubt):
    run = printed([{"id": "draft", "grid": grid}], "--solutions")
    assert run.status == 0
    assert f"draft: this puzzle {doubt}" in run.messages
    assert doubt in pages(run)[1]


def test_a_solution_that_is_not_found_in_time_fails_the_run(printed):
    run = printed([WORKED_EXAMPLE], "--solutions", "--timeout", 0)
    assert run.status == 1
    assert "not decided" in pages(run)[1]


def test_a_title_makes_a_cover_and_heads_every_page(printed):
    cover, *others = pages(printed([CLASSIC, REGIONAL], "--title", "Night", "--solutions"))
    assert cover.startswith("Night 2 Akari (Light Up) puzzles Classic and Regional")
    assert [page.split()[0] for page in others] == ["Night", "Night"]


@pytest.mark.parametrize(
    "title", ["<b>&amp; <img src='x'/>", r"a) Tj (\ %PDF {0}", "Свет Φως żółć"]
)
def test_a_title_stays_text(printed, title):
    run = printed([{**CLASSIC, "title": title}], "--title", title)
    assert all(title in page for page in pages(run))
    assert title in poppler("pdfinfo", run.path)
    assert "U+" not in run.messages


def test_control_characters_are_left_out(printed):
    run = printed([{**CLASSIC, "title": "a\x1b\x00\u202e\ud800b\n\tc"}])
    assert "ab c" in pages(run)[0]


@pytest.mark.parametrize("title", ["Qword " * 500, "Q" * 5000, "Q光" * 300], ids=len)
def test_a_long_title_keeps_to_its_own_column(printed, title):
    run = printed([{**CLASSIC, "title": title}, *[CLASSIC] * 3], "--per-page", 4)
    boxes = [box for word, *box in word_boxes(run) if "Q" in word]
    assert max(right for _, _, right, _ in boxes) < 595 / 2
    assert max(bottom for *_, bottom in boxes) - min(top for _, top, *_ in boxes) < 36
    assert "…" in pages(run)[0]


def test_a_fairly_long_title_is_whole(printed):
    title = "The night on which every lamp in the long gallery went out at once"
    assert title in pages(printed([{**CLASSIC, "title": title}] * 6))[0]


@needs_cjk_font
@pytest.mark.skipif(not shutil.which("fc-list"), reason="needs fontconfig")
@pytest.mark.parametrize("title", ["美術館のあかり", "点灯游戏"])
def test_japanese_and_chinese_are_embedded_from_a_system_font(printed, title):
    run = printed([{**CLASSIC, "title": title}])
    assert title in pages(run)[0]
    assert " no " not in poppler("pdffonts", run.path)
    assert "U+" not in run.messages


@needs_cjk_font
def test_a_font_can_be_named(printed, no_system_fonts):
    run = printed([{**CLASSIC, "title": "あかり"}], "--font", CJK_FONT)
    assert "DroidSansFallback" in poppler("pdffonts", run.path)
    assert "U+" not in run.messages


@pytest.mark.skipif(not Path("/usr/share/poppler").is_dir(), reason="needs poppler-data")
@pytest.mark.parametrize("title", ["あかり", "戏", "불"])
def test_with_no_font_to_embed_the_reader_supplies_one(printed, no_system_fonts, title):
    run = printed([{**CLASSIC, "title": title}])
    assert title in pages(run)[0]
    assert "reader's own fonts" in run.messages


def test_a_character_that_no_font_has_is_warned_of(printed, no_system_fonts):
    run = printed([{**CLASSIC, "id": "smile", "title": "Dusk 🙂"}])
    assert "Dusk ?" in pages(run)[0]
    assert "smile: no font has U+1F642" in run.messages


def test_a_script_that_needs_shaping_is_never_printed_backwards(printed):
    run = printed([{**CLASSIC, "title": "Dusk نور"}])
    assert "Dusk ???" in pages(run)[0]
    assert "reorders its letters" in run.messages


@pytest.mark.parametrize("paper", ["70x70mm", "70x110mm", "80x120mm"])
def test_the_rules_are_whole_or_the_paper_is_refused(printed, paper):
    every_rule = {"grid": ["....1"], "row_totals": [1], "regions": [[0, 1, 0, None, None]]}
    run = printed([{**every_rule, "region_totals": [1, 0]}], "--paper", paper)
    if paper == "70x70mm":
        assert (run.status, run.path.exists()) == (2, False)
    else:
        assert "are in no courtyard." in pages(run)[0]


def test_absurd_totals_are_printed(printed):
    run = printed([{"grid": ["."], "row_totals": [10**300]}])
    assert "999+" in pages(run)[0].split()
