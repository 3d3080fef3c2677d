from xml.etree import ElementTree

import pytest

from lamplighter.engine import Game
from lamplighter.frontends.printing.svg import board_svg
from tests.frontends.printing.test_command import in_new_process
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION

SVG = "{http://www.w3.org/2000/svg}"
TAGS = {SVG + tag for tag in "svg title path defs g circle polygon use text".split()}  # noqa: SIM905


def parsed(run):
    assert run.status == 0
    return ElementTree.parse(run.path).getroot()


def stamped(root):
    return [(int(use.get("y")) // 100, int(use.get("x")) // 100) for use in root.iter(f"{SVG}use")]


def fills(root):
    return {element.get("fill") for element in root.iter()} - {None}


def test_it_has_the_walls_numbers_marks_and_light():
    game = Game.from_dict({"grid": [".1#.", "...."], "marks": ["*1#x", "...."]})
    root = ElementTree.fromstring(board_svg(game))
    paths = {path.get("fill"): path.get("d") for path in root.iter(f"{SVG}path")}
    assert paths["#ffeea0"] == "M0 0h100v100h-100zM0 100h100v100h-100z"
    assert paths["#18181c"].startswith("M100 0h200v100h-200z")
    assert [(text.text, text.get("x")) for text in root.iter(f"{SVG}text")] == [("1", "150")]
    assert sorted(stamped(root)) == [(0, 0), (0, 3)]


def test_the_solution_and_the_size_can_be_asked_for(printed):
    small = parsed(printed([WORKED_EXAMPLE], "--solutions", "--cell-size", 20, name="out.svg"))
    assert set(stamped(small)) == WORKED_SOLUTION
    assert int(small.get("width")) == round(20 * 7.545)


@pytest.mark.parametrize(
    "title",
    ["</title><script>alert(1)</script>", "<![CDATA[ ]]> &amp; &#60;", "\" onload='x' -->", "光"],
)
def test_a_title_stays_text(printed, title):
    record = {"grid": ["." * 20], "title": title}
    for run in (
        printed([record], name="own.svg"),
        printed([{**record, "title": "Other"}], "--title", title, name="given.svg"),
    ):
        root = parsed(run)
        assert {element.tag for element in root.iter()} <= TAGS
        assert root.find(f"{SVG}title").text == root.find(f"{SVG}text").text == title
        assert run.path.read_bytes().isascii()


def test_characters_that_xml_forbids_are_left_out(printed):
    record = {"grid": ["...."], "title": "a\x00\x1b\ud800\uffff\ufffe\u202eb"}
    assert parsed(printed([record], name="out.svg")).find(f"{SVG}text").text == "ab"


def test_a_long_title_is_cut_on_the_picture_only(printed):
    root = parsed(printed([{"grid": ["....."], "title": "word " * 99}], name="out.svg"))
    lines = [text.text for text in root.iter(f"{SVG}text")]
    assert (len(lines), lines[-1][-1]) == (3, "…")
    assert root.find(f"{SVG}title").text.count("word") == 99


def test_black_ink_has_no_colour(printed):
    record = {"grid": ["..", ".."], "regions": [[0, 1], [0, 1]], "marks": ["**", ".."]}
    root = parsed(printed([record], "--black", name="out.svg"))
    assert all(fill[1:3] == fill[3:5] == fill[5:] for fill in fills(root))


def test_boards_on_one_web_page_cannot_swap_icons():
    def icon_names(record):
        root = ElementTree.fromstring(board_svg(Game.from_dict({**record, "marks": ["*."]})))
        return {group.get("id") for group in root.iter(f"{SVG}g")}

    assert icon_names({"grid": [".."]}) != icon_names({"grid": [".."], "regions": [[0, 0]]})


@pytest.mark.parametrize("hidden", ["reportlab", "pygame"])
def test_it_needs_no_other_package(hidden):
    done = in_new_process("--format", "svg", "-o", "-", hidden=hidden)
    assert (done.returncode, done.stdout[:4]) == (0, b"<svg")


def test_it_is_of_one_board(printed):
    run = printed([WORKED_EXAMPLE] * 2, name="out.svg")
    assert (run.status, run.path.exists()) == (2, False)
