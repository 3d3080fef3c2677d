"""A setter's Penpa+ link is read as it is drawn, if that is sure or confirmed, or refused."""

import json
import tracemalloc
from pathlib import Path
from urllib.parse import quote

import pytest

from lamplighter.engine import Game
from lamplighter.puzzles.base import ExtraRulesError
from tests.support import reference
from tests.support.penpa_links import (
    BULB,
    DOT,
    GRID,
    SITE,
    answer,
    cell,
    corner,
    drawn,
    drawn_lines,
    edge,
    link_of,
    number,
    packed,
    vertex,
)
from tests.support.texts import error_of, load_one, read_all, read_one, refusal

# Drawn with the mouse in Penpa+ 3.2.3, each with the record that its window showed.
MADE_IN_PENPA = (Path(__file__).parent / "stored/penpa-links.jsonl").read_text().splitlines()
TITLE, RULES, CHOICE, PICTURE = 15, 18, 20, 21
SOLUTION = ((0, 0), (0, 2), (2, 1), (1, 4))
WALLS = (cell(0, 1), cell(1, 3), cell(2, 0))
BORDER = {edge((0, 2), (3, 2)): 2}
HALVES = [[0, None, 1, 1, 1], [0, 0, 1, None, 1], [None, 0, 1, 1, 1]]
PAINTED = {cell(r, c): 5 + (c > 1) for r, c in reference.cells_with(GRID, ".")}
EVERY_LINE = {
    **{edge((row, 0), (row, 5)): 80 for row in range(4)},
    **{edge((0, column), (3, column)): 80 for column in range(6)},
}


@pytest.mark.parametrize("sample", [*map(json.loads, MADE_IN_PENPA)], ids=lambda s: s["name"])
def test_links_that_penpa_itself_made(sample):
    assert read_one(sample["link"], ignore_extra_rules=True) == sample["record"]


@pytest.mark.parametrize(
    "link",
    [
        drawn(),
        drawn().replace("#", "?"),
        drawn().replace(SITE, "http://localhost:8000/"),
        drawn().rstrip("="),
        drawn().replace("&", "&amp;"),
        f"{SITE}#m=edit&p={quote(drawn().partition('&p=')[2], safe='')}",
        f"Try {drawn()}.",
        f"[Mine]({drawn()}), from today",
        f'<a href="{drawn()}">mine</a>',
        f"{SITE}?m=edit&p=https://puzz.link/p?akari/5/3/gcj.gbh",
        drawn() + answer(*SOLUTION),
        drawn(tags=["akari", "puzzlehunt"]),
        drawn(tags=[], header={RULES: "Standard Akari rules apply."}),
        drawn(number={cell(1, 3): number(" ", 7), cell(0, 0): number("")}),
        drawn(number={cell(1, 3): number("?", 4)}),
        drawn(surface={cell(1, 3): 0}, symbol={cell(1, 3): [2, "square_LL", 1]}),
        drawn(surface={cell(1, 3): 5}, colours={"surface": {cell(1, 3): "rgba(9,9,20,1)"}}),
        drawn(lineE={edge((0, 0), (0, 5)): 2, edge((1, 3), (1, 4)): 2, edge((1, 1), (1, 3)): 80}),
        drawn(surface=dict.fromkeys(WALLS, 8)),
        drawn(lineE=EVERY_LINE, grid_style="3"),
        drawn(thermo=[[]], command_undo={"__a": [["line", "1,2", None]]}),
        drawn(solver={"surface": {cell(0, 0): 2}, "line": {"1,2": 12}, "symbol": {WALLS[0]: DOT}}),
    ],
    ids=range(22),
)
def test_ways_to_draw_and_send_one_puzzle(link):
    assert read_one(link) == {"grid": GRID}


def test_marks_of_every_kind():
    shapes = {cell(0, 0): BULB, cell(1, 0): DOT, cell(1, 1): [4, "ox_E", 2]}
    assert read_one(drawn(solver={"symbol": shapes}))["marks"] == ["*2...", "xx.#.", "1...."]


def test_a_title_may_name_the_kind_of_puzzle():
    link = drawn(tags=[], header={TITLE: "Title: <b>Akagram</b> #3"}, number={cell(0, 5): ["2", 1]})
    game = load_one(link)
    assert (game.puzzle.title, game.puzzle.row_totals) == ("Akagram #3", (2, None, None))


@pytest.mark.parametrize(
    "title", ["Dusk", "Akari 12", "My first Light Up", "Sunday Akari (hard)", "Akari for a friend"]
)
def test_a_title_that_names_no_variant(title):
    assert read_one(drawn(header={TITLE: title})) == {"title": title, "grid": GRID}


def either(*answers):
    """An answer check that accepts any of these, each a list of cells."""
    lists = [[str(cell(*place)) for place in places] for places in answers]
    return drawn(header={CHOICE: "true"}) + "&a=" + packed(json.dumps(lists))


@pytest.mark.parametrize("others", [0, 1, 5])
def test_an_answer_check_with_a_choice_must_accept_our_solution(others):
    wrong = [SOLUTION[1:]] * others
    assert read_one(either(*wrong, SOLUTION)) == {"grid": GRID}
    assert "its own answer does not solve" in refusal(either(*wrong, SOLUTION[:2]))


@pytest.mark.parametrize(
    ("link", "declared"),
    [
        (drawn(header={TITLE: "Toroidal Akari"}), "its title is 'Toroidal Akari'"),
        (drawn(header={TITLE: "Akari (mirrors)", RULES: "Akari rules."}), "'Akari (mirrors)'"),
        (drawn(tags=["akari", "masyu"]), "also tagged 'masyu'"),
        (drawn(header={RULES: "Akari rules.%2DLight wraps%2C too."}), "'Light wraps, too.'"),
        (drawn(header={RULES: "Light wraps."}) + answer(*SOLUTION), "'Light wraps.'"),
        (drawn() + answer(*SOLUTION[1:]), "its own answer does not solve"),
        (drawn() + answer(*SOLUTION, (1, 3)), "its own answer does not solve"),
        (drawn() + answer(*SOLUTION, shaded=[(1, 1)]), "asks for shading"),
    ],
    ids=range(8),
)
def test_other_rules_are_quoted_and_refused_unless_the_bare_board_is_asked_for(link, declared):
    error = error_of(link)
    assert isinstance(error, ExtraRulesError)
    assert declared in str(error)
    assert read_one(link, ignore_extra_rules=True)["grid"] == GRID


@pytest.mark.parametrize(
    ("link", "keys", "guess"),
    [
        (drawn(tags=[]), {}, "it is Akari"),
        (drawn(tags=[], number={WALLS[0]: number("")}), {"grid": [".#...", *GRID[1:]]}, "is Akari"),
        (link_of(drawn_lines()[:6]), {}, "it is Akari"),
        (drawn(gaps=[(0, 4)]), {"grid": [".2..#", *GRID[1:]]}, "gaps in its board"),
        (drawn(surface={WALLS[0]: 4}, number={WALLS[0]: number("2")}), {}, "black on black"),
        (drawn() + answer(*SOLUTION)[:12], {}, "cut short or damaged"),
        (drawn(solver={"surface": {cell(1, 1): 4}}), {}, "at row 2, column 2"),
        (drawn(solver={"symbol": {WALLS[0]: BULB}}), {}, "its answer layer"),
        (
            drawn(number={cell(3, 1): number(12), cell(-1, 1): number("12"), cell(1, 5): ["?", 1]}),
            {"row_totals": [None] * 3, "column_totals": [None, 12, None, None, None]},
            "are row and column totals",
        ),
        (drawn(lineE=BORDER), {"regions": HALVES}, "one bulb each"),
        (drawn(freelineE=BORDER, surface=PAINTED), {"regions": HALVES}, "its borders and walls"),
        (drawn(surface=PAINTED), {"regions": HALVES}, "its colours and walls"),
        (drawn(lineE=dict.fromkeys(BORDER, 80), grid_style="2"), {"regions": HALVES}, "borders"),
        (
            drawn(lineE=BORDER, numberS={corner(0, 2): ["2", 1]}),
            {"regions": HALVES, "region_totals": [None, 2]},
            "or any if they have none",
        ),
    ],
    ids=range(14),
)
def test_a_guess_stands_only_if_it_has_one_solution(link, keys, guess):
    record = {"grid": GRID, **keys}
    if Game.from_dict(record).solve().status == "unique":
        assert read_one(link) == record
    else:
        error = error_of(link)
        ((meaning, options),) = error.choices
        assert guess in meaning
        assert "use --ignore-extra-rules" in str(error)
        assert read_one(link, **options._asdict()) == record


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ({"tags": ["nurikabe"]}, "another kind of puzzle, 'nurikabe'"),
        ({"header": {0: "hex"}}, "'hex' grid"),
        ({"header": {0: "10"}}, "first format"),
        ({"header": {1: "99999", 2: "99999"}}, "boards go from 1x1 to 256x256"),
        ({"header": {PICTURE: packed('{"url":"a.png"}')}}, "background picture"),
        ({"gaps": [(r, c) for r in range(3) for c in range(5)]}, "has no cells"),
        ({"line": {f"{cell(1, 0)},{cell(1, 1)}": 2}}, "line through cells at row 2, column 1"),
        ({"thermo": [[], [cell(0, 2), cell(0, 3)]]}, "thermometer at row 1, column 3"),
        ({"killercages": [[cell(0, 0)]]}, "a cage"),
        ({"portals": {"1": 1}}, "unknown kind"),
        ({"symbol": {cell(1, 1): [5, "ox_B", 1]}}, "shape 'ox_B' at row 2, column 2"),
        ({"symbol": {cell(1, 1): [[0, 1], "cross", 1]}}, "shape 'cross'"),
        ({"symbol": {f"{vertex(1, 1)}E": BULB}}, "a bulb on the edge of"),
        ({"symbol": {WALLS[1]: BULB}}, "a bulb or a cross on the wall at row 2, column 4"),
        ({"surface": {cell(1, 1): 6}}, "a coloured cell at row 2, column 2"),
        ({"surface": {cell(1, 1): 8}}, "second shade of grey"),
        ({"surface": {cell(1, 1): [1, 6]}}, "several colours"),
        ({"surface": {cell(-1, 1): 1}}, "shading outside the board, near row 1, column 2"),
        ({"colours": {"surface": {WALLS[1]: "#ff0000"}}}, "a coloured cell at row 2, column 4"),
        ({"number": {WALLS[1]: number("5", 4)}}, "'5' on the wall"),
        ({"number": {WALLS[1]: number("A", 4)}}, "'A' on the wall"),
        ({"number": {WALLS[1]: number("1", 10)}}, "a style of its own at row 2, column 4"),
        ({"number": {WALLS[1]: ["1_2", 4, "2"]}}, "an arrow"),
        ({"number": {WALLS[1]: ["11", 4, "4"]}}, "several clues"),
        ({"number": {WALLS[1]: [[0, 1], 4, "7"]}}, "candidates"),
        ({"numberS": {corner(1, 3): ["1", 4]}}, "a small '1' on the wall"),
        ({"number": {cell(1, 1): number("3")}}, "'3' on the open cell at row 2, column 2"),
        ({"number": {vertex(1, 2): number("3")}}, "'3' on the edge of"),
        ({"number": {cell(1, -2): number("3")}}, "'3' outside the board"),
        ({"number": {cell(-1, -1): number("3")}}, "'3' outside the board"),
        ({"number": {cell(1, -1): number("3"), cell(1, 5): number("2")}}, "the ends of row 2"),
        ({"lineE": {edge((2, 3), (3, 3)): 2}}, "a border that encloses no region"),
        ({"lineE": {edge((0, 2), (1, 3)): 2}}, "leaves the sides of cells"),
        ({"lineE": {edge((-1, 0), (-1, 1)): 2}}, "a line outside the board"),
        ({"lineE": dict.fromkeys(BORDER, 8)}, "coloured or dotted line"),
        ({"lineE": BORDER, "colours": {"lineE": dict.fromkeys(BORDER, "#00ff00")}}, "coloured"),
        ({"deletelineE": {edge((1, 1), (2, 1)): 1}}, "erased grid line"),
        ({"lineE": BORDER, "surface": {cell(1, 1): 5}}, "colour that fills no outlined region"),
        ({"lineE": BORDER, "surface": {p: 5 for p in PAINTED if PAINTED[p] == 5}}, "uncoloured"),
        ({"lineE": BORDER, "numberS": {corner(0, 0): ["A", 1]}}, "'A' on the open cell"),
        (
            {"lineE": BORDER, "number": {cell(0, 2): number("1"), cell(0, 3): number("2")}},
            "different numbers in the region",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_drawing_of_more_than_akari_is_refused(drawing, cause):
    assert cause in refusal(drawn(**drawing))


def test_an_answer_check_can_show_another_kind_of_puzzle():
    assert "asks for shading, and for no bulbs" in refusal(drawn(tags=[]) + answer(shaded=[(0, 0)]))


def test_a_link_cut_anywhere_is_refused_and_costs_only_itself():
    link = drawn().rstrip("=")
    cuts = [link[:end] for end in range(link.index("&") + 1, len(link))]
    *errors, last = read_all("\n".join([*cuts, link]))
    assert len(errors) == len(cuts)
    assert all("cut short" in error for error in errors)
    assert last == {"grid": GRID}


def test_a_clue_moved_onto_another_is_damage():
    lines = [line.replace(f'"{cell(2, 0)}"', f'"{cell(0, 1)}"') for line in drawn_lines()]
    assert "damaged: its drawing" in refusal(link_of(lines))


@pytest.mark.parametrize(("filling", "times"), [(b" ", 30), (b"[],", 2), (b"z8", 3)])
def test_a_bomb_is_refused_in_little_memory(filling, times):
    link = f"{SITE}#m=solve&p={packed(filling * times * 10**6)}"
    tracemalloc.start()
    try:
        assert "unpacks to more than any board needs" in refusal(link)
        assert tracemalloc.get_traced_memory()[1] < 30 * 10**6
    finally:
        tracemalloc.stop()


def test_other_peoples_links(shared):
    folder = shared / "formats/wild"
    samples = map(json.loads, (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    samples = [sample for sample in samples if sample["format"] == "Penpa+"]
    assert samples
    for sample in samples:
        (found,) = read_all((folder / sample["file"]).read_text(encoding="utf-8"))
        if sample["grid"] is None:
            assert "our rules cannot hold" in found
        else:
            bulbs = reference.cells_with(found.get("marks", ()), "*")
            assert found["grid"] == sample["grid"]
            assert bulbs == set(map(tuple, sample.get("bulbs", ())))
