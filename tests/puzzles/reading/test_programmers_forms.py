"""The forms in which people's own programs keep puzzles."""

import json
import random
import tracemalloc

import pytest

from lamplighter.puzzles.reading.sources import open_source
from tests.support.texts import grids_in, outcomes, read_all, read_one, refusal

ROWS = ["..#..", "1....", "...2.", ".#..0"]
OTHER = ["....", ".4..", "...#"]
LINK = "https://puzz.link/p?akari/5/4/h.hbkc.ha"
SQUARE = ["...1", "....", "#...", "...0"]
TASK = "c1dBf0"
WALLS = "5\n4\n3 4 5\n1 3 1\n4 2 2\n2 1 5\n5 1 0\n"


def cells(open_cell, wall, rows=ROWS, clue=str):
    return [[{".": open_cell, "#": wall}.get(c) if c in ".#" else clue(c) for c in r] for r in rows]


def lines_of(rows, line="    {},\n"):
    return "".join(line.format(row) for row in rows)


def braces(text):
    return text.replace("[", "{").replace("]", "}")


NUMBERS = cells(-1, 5, clue=int)
TABLES = [
    ROWS,
    [row.replace(".", "-").replace("#", "x") for row in ROWS],
    [row.replace(".", " ").replace("#", "X") for row in ROWS],
    [row.replace("#", "X") for row in ROWS],
    [" ".join(row) for row in ROWS],
    *(cells(*pair) for pair in (".#", ".X", ".w", " W", "-x", "WB", "_#", ("", "#"))),
    *(cells(*pair, clue=int) for pair in ((-1, 5), (6, 5), (-1, -2), (None, "#"), (-1.0, 5.0))),
]


@pytest.mark.parametrize(
    "layout",
    [
        json.dumps,
        repr,
        lambda rows: json.dumps(rows, indent=2),
        lambda rows: json.dumps({"grid": rows}),
        lambda rows: json.dumps({"level": {"problem": rows, "solution": rows}}, indent=1),
        lambda rows: repr({"size": (4, 5), "board": rows}),
        lambda rows: (
            f"import os\n\nLEVEL = [  # easy\n{lines_of(map(repr, rows))}]\nprint(LEVEL)\n"
        ),
        lambda rows: f"b = np.array({rows!r}, dtype=object)\nsolution = {rows!r}",
        lambda rows: f"const level = {{\n size: 4 * 5,\n cells: {json.dumps(rows)},\n}};",
        lambda rows: '{\n "board": [\n' + lines_of(map(json.dumps, rows)) + " ],\n}",
        lambda rows: (
            "class A {\n  T[][] b = new T[][] {\n"
            + braces(lines_of(map(json.dumps, rows), "    {}, // a row\n"))
            + "  };\n  int[][] steps = {{0, 1}, {1, 0}, {0, -1}};\n}\n"
        ),
        lambda rows: f"static const T b[4][5] = {braces(repr(rows))}; /* one */",
    ],
)
def test_lists_of_rows(layout):
    for rows in TABLES:
        assert read_all(layout(rows)) == [{"grid": ROWS}], layout(rows)


@pytest.mark.parametrize("line", ["{},\n", "  {},  // a row\n", "{}\n"])
def test_rows_that_are_pasted_without_their_list(line):
    for rows in (cells(6, 5, clue=int), NUMBERS, cells(" ", "W"), cells(".", "#")):
        assert grids_in(braces(lines_of(rows, line))) == [ROWS]
        assert grids_in(lines_of(map(json.dumps, rows), line)) == [ROWS]
        assert grids_in(lines_of(map(tuple, rows), line)) == [ROWS]
    for rows in TABLES[:3]:
        assert grids_in(lines_of(map(repr, rows), line.replace("  // a row", ""))) == [ROWS]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([ROWS, OTHER]),
        json.dumps([NUMBERS, cells(6, 5, OTHER, int)], indent=2),
        json.dumps({"easy": ROWS, "hard": OTHER}),
        json.dumps({"v": 1, "puzzles": [{"grid": ROWS}, {"grid": OTHER}]}, indent=0),
        json.dumps([{"name": "a", "board": NUMBERS}, {"name": "b", "board": OTHER}], indent=2),
        f"{json.dumps(ROWS)}\n{json.dumps(OTHER)}",
        f"A = {NUMBERS}\nB = (\n{lines_of(map(repr, OTHER))})\n",
        f"LEVELS = {{\n 1: {ROWS},\n 2: {OTHER},\n}}",
    ],
)
def test_several_lists_in_a_file(text):
    assert grids_in(text) == [ROWS, OTHER]


@pytest.mark.parametrize("rows", [ROWS, NUMBERS])
@pytest.mark.parametrize("end", [-1, -2, -9])
def test_a_list_that_is_cut_short_costs_only_its_line(rows, end):
    line = json.dumps(rows)
    first, error, *others = grids_in(f"{line}\n{line[:end]}\n{line}\n{line}")
    assert (first, error[:15], others) == (ROWS, "in.txt, line 2:", [ROWS] * 2)


def test_a_slip_in_a_list_never_leaves_a_smaller_board():
    rng = random.Random(1)
    for rows in (cells(".", "#"), NUMBERS):
        text = "b = [" + ",\n  ".join(map(repr, rows)) + "]\n"
        for _ in range(300):
            at = rng.randrange(len(text))
            damaged = text[:at] + rng.choice(("", *" ,:[]}'q.1")) + text[at + rng.randrange(2) :]
            for found in grids_in(damaged):
                assert isinstance(found, str) or list(map(len, found)) == [5] * 4, damaged


def test_a_record_as_python_prints_it_keeps_its_rules():
    record = {"id": "it's", "grid": ROWS, "row_totals": [1, None, 2, 1]}
    assert read_one(repr(record)) == record
    assert read_one(json.dumps(record | {"grid": NUMBERS})) == record


@pytest.mark.parametrize("name", ["row_sums", "rows", "cols"])
def test_totals_in_a_variable_of_their_own_are_not_dropped_silently(name):
    for text in (
        f"grid = {ROWS}\n{name} = [1, 1, 2, 1]",
        json.dumps({"board": ROWS, name: [1] * 4}),
    ):
        assert name in refusal(text)
        assert "looks like a rule" in refusal(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (repr([*NUMBERS[:2], [-1, -1], NUMBERS[3]]), "row 3 of this list has 2 cells"),
        (f"b = [\n{lines_of(NUMBERS)}", "this list of rows cannot"),
        (f"b = [\n{lines_of(NUMBERS)}]".replace("2,", "2"), "row 3 of this list has 4 cells"),
        (f"b = [{lines_of(NUMBERS)}]".replace("5,", "5 $", 1), "line 1: this list of rows cannot"),
        (f"b = [\n{lines_of(NUMBERS)}]".replace("2, -1]", "2, -1]]"), "this list of rows cannot"),
        (repr(cells(0, 1, clue=int)), "no symbol is clearly the open cell"),
        (repr(cells(".", "Q")), "'Q' in column 3 is not a known cell"),
        (json.dumps({"board": ROWS, "width": 6, "height": 4}), "but the board is 4x5"),
        (json.dumps({"genre": "nurikabe", "board": ROWS}), "another kind of puzzle, 'nurikabe'"),
        (json.dumps({"grid": ["..Q", "..."], "source": LINK}), "grid, row 1, column 3"),
        (json.dumps({"a": LINK, "b": "akari/1/1/g", "n": 1}), "to different puzzles"),
        (json.dumps({"id": LINK, "status": "unique", "solution": ROWS}), "a command's result"),
        (json.dumps([[-1] * 257] * 2), "256x256"),
        (
            "tested = ['3.11', '3.12']\ndays = ['2024-01-02', '2024-01-03']",
            "there is no puzzle here",
        ),
        ("names = ['Ann', 'Ben', 'Eve']\nsteps = [[0, 1], [1, 0]]", "there is no puzzle here"),
    ],
)
def test_a_list_that_is_no_board_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


def test_private_symbols_in_a_list_can_be_named():
    assert grids_in(
        repr(cells(0, 9, clue=lambda c: 10 + int(c))), symbols="open=0 wall=9 0=10 1=11 2=12"
    ) == [ROWS]


def test_a_data_set_with_links_has_an_answer_for_every_line():
    records = [
        {"id": 12, "pid": "lightup", "width": 5, "height": 4, "url": LINK, "puzzlink_url": LINK},
        {"pid": "tapa", "url": "https://puzz.link/p?tapa/2/2/j"},
        {"source": {"site": "a"}, "puzzle": {"link": LINK}, "solution_url": "akari/1/1/g"},
        {"url": "https://example.org/3"},
        {"problem": "4 5\n" + lines_of(map(" ".join, cells("-", "x")), "{}\n")},
        {"task": "bBb1g2bBb0", "width": 5, "height": 4},
    ]
    first, other, nested, none, typed, task = read_all(lines_of(map(json.dumps, records), "{}\n"))
    assert (first, [nested, typed, task]) == ({"id": "12", "grid": ROWS}, [{"grid": ROWS}] * 3)
    assert "line 2: this link is for another kind of puzzle, 'tapa'" in other
    assert "line 4: grid: is missing" in none


def legup(cells, size='width="3" height="2"', name="LightUp"):
    listed = lines_of((f'<cell value="{v}" x="{x}" y="{y}"/>' for x, y, v in cells), "{}\n")
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<Legup>\n<puzzle name="{name}"><board {size}>\n'
        f'<goal><cell value="-4" x="0" y="0"/></goal>\n<cells>\n{listed}</cells>\n'
        "</board></puzzle>\n</Legup>"
    )


def test_legup_files():
    text = legup([(1, 0, -1), (2, 0, 1), (2, 1, -4), (0, 1, -3), (1, 1, -2)])
    expected = {"grid": [".#1", "..."], "marks": [".#1", "x.*"]}
    assert read_all(text + "\n" + text.replace("\n", "") + f"\n{LINK}") == [
        expected,
        expected,
        {"grid": ROWS},
    ]
    assert grids_in(legup([(0, 1, 0)], 'size="2"')) == [["..", "0."]]


@pytest.mark.parametrize(
    "text", [WALLS, f"Level 1\n{WALLS}\nThe end", WALLS.replace("\n", " \r\n\r\n")]
)
def test_a_coordinate_list_counts_from_the_bottom_left(text):
    assert grids_in(text) == [ROWS]
    assert grids_in(f"{text}\n3\n2\n1 1 5\n3 2 0") == [ROWS, ["..0", "#.."]]


def test_a_grid_three_wide_under_its_size_is_no_coordinate_list():
    assert grids_in("3\n3\n6 6 5\n6 1 6\n6 6 6") == [["..#", ".1.", "..."]]


@pytest.mark.parametrize("line", ["{}", '  "{}",', "var task = '{}';", "task: {}"])
def test_task_strings_are_square(line):
    assert grids_in(f"Mine\n{line.format(TASK)}\n{line.format(TASK)}") == [SQUARE] * 2


def test_a_task_or_a_list_may_be_typed_in_place():
    for source in (TASK, repr(SQUARE)):
        assert outcomes(open_source(source)) == [{"grid": SQUARE}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (legup([(3, 0, 1)]), 'x="3" y="0" is off the board'),
        (legup([(0, 0, 5)]), "row 1, column 1 has the value '5'"),
        (legup([(0, 0, 1), (0, 0, 2)]), "two values"),
        (legup([], name="Nurikabe"), "another kind of puzzle, 'Nurikabe'"),
        (legup([], 'size="99999"'), "256x256"),
        (legup([])[:-20], "not well-formed XML"),
        (WALLS + "0 1 5", "line 8: this wall is off the board"),
        (WALLS + "1 1 6", "line 8: in a coordinate list a wall's value is 0 to 4, or 5"),
        (WALLS + "3 4 1", "line 8: the wall at x 3, y 4 has two values"),
        (WALLS + "1 1", "line 8: in a coordinate list a wall is"),
        (WALLS.replace("4 2 2", "smudge"), "line 5: in a coordinate list a wall is"),
        ("999\n999\n1 1 5", "256x256"),
        ("bBb1g2bBb0", "20 cells, which make no square"),
        ("z" * 9000 + "1a2c3d0", "256x256"),
        *((word, "there is no puzzle here") for word in ("Read\nlevel1\n", "See\nabc123\nnow")),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("format", "text", "grid"),
    [
        ("task", "d4d", ["...", ".4.", "..."]),
        ("coordinates", "2\n1\n", [".."]),
        ("rows", repr(ROWS), ROWS),
        ("json", json.dumps(NUMBERS, indent=1), ROWS),
        ("legup", legup([], 'size="1"'), ["."]),
    ],
)
def test_a_format_may_be_named(format, text, grid):
    assert grids_in(text, format=format) == [grid]


ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">\n' for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            f'<!DOCTYPE Legup [<!ENTITY e0 "a">\n{ENTITIES}]>\n<Legup>&e11;</Legup>',
            "undefined entity",
        ),
        (f'<!DOCTYPE a [<!ENTITY e0 "a">\n{ENTITIES}]>\n<Legup>&e11;</Legup>', "undefined entity"),
        ("b = " + "[" * 100_000, "no puzzle"),
        ("b = [\n" + "[\n" * 200, "no puzzle"),
    ],
    ids=["entities", "hidden entities", "deep", "deep lines"],
)
def test_what_would_grow_without_bound_gets_a_small_refusal(text, cause):
    read_all(text[:50])  # so that imports are not measured
    tracemalloc.start()
    try:
        assert cause in refusal(text)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
