"""The Penpa+ links that we write: what Penpa+ finds in them, and that they read back."""

import html
import json
import random
import re

import pytest
from hypothesis import given, settings, strategies

from lamplighter.engine import Game
from lamplighter.puzzles.base import CannotHoldError
from lamplighter.puzzles.writing import write
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION, records
from tests.support.penpa_links import unpacked
from tests.support.random_boards import record_of_size
from tests.support.texts import load_one

LABELS = ("id", "title", "author", "source", "difficulty")
MARKUP = '<img src=x onerror="alert(1)">, %2C%2D &amp; = zG "grid" null\nID: 美術館'
labels = strategies.dictionaries(
    strategies.sampled_from(LABELS),
    strategies.text(min_size=1)
    | strategies.sampled_from((MARKUP, " a ", "\ud800", "ON", "Akagram", "https://a.org/?z=1&b")),
)


def written(record):
    return write(Game.from_dict(record), "penpa")


def assert_reads_back(record):
    original = Game.from_dict(record)
    game = load_one(written(record).text)
    assert game.puzzle.fingerprint == original.puzzle.fingerprint
    assert game.marks == original.marks
    assert [getattr(game.puzzle, key) for key in LABELS] == [record.get(key) for key in LABELS]


@settings(max_examples=150)
@given(records(7), labels)
def test_any_puzzle_reads_back_with_its_marks_and_labels(record, names):
    assert_reads_back(record | names)


@pytest.mark.parametrize(
    "record",
    [
        {"grid": ["#"]},
        {"grid": ["."], "regions": [[7]]},
        {"grid": [".."], "regions": [[0, 0]], "region_totals": [None]},
        {"grid": [".", ".", "."], "regions": [[1], [None], [1]], "region_totals": [5, 0]},
        {"grid": [".#."], "regions": [[0, None, 0]]},
        {"grid": [".1."], "regions": [[0, None, None]]},
        {"grid": [".."], "regions": [[None, None]], "row_totals": [None]},
        {"grid": ["..", ".."], "row_totals": [10**30, None]},
        {"grid": ["." * 60], "regions": [[*range(30)] * 2]},
    ],
)
def test_odd_puzzles_read_back(record):
    assert_reads_back(record)


def test_a_board_too_large_for_penpa_is_written_with_a_warning():
    record = record_of_size(random.Random(1), 256, 3) | {"column_totals": [1, None, 2]}
    assert "up to 100 cells a side" in written(record).warnings[-1]
    assert_reads_back(record)


def test_the_answer_check_holds_the_solution_as_penpa_spells_it():
    link, warnings = written(WORKED_EXAMPLE)
    bulbs = sorted(f"{(row + 3) * 11 + column + 3},3H" for row, column in WORKED_SOLUTION)
    assert unpacked(link, "a") == json.dumps([[], [], [], [], [], bulbs]).replace(" ", "")
    assert json.loads(unpacked(link).split("\n")[7]) == {"sol_akari": True}
    assert "#m=solve&" in link
    assert warnings == ()


def test_marks_open_as_a_solve_in_progress_and_leave_the_answer_alone():
    link = written(WORKED_EXAMPLE | {"marks": ["*.....", *WORKED_EXAMPLE["grid"][1:]]}).text
    assert re.search("#m=edit&.*&l=solvedup$", link)
    assert unpacked(link, "a") == unpacked(written(WORKED_EXAMPLE).text, "a")
    assert json.loads(unpacked(link).split("\n")[8]) == {"sol_akari": True}


@pytest.mark.parametrize(
    ("grid", "cause"), [([".."], "several solutions"), (["4."], "no solution")]
)
def test_there_is_no_answer_check_without_one_answer(grid, cause):
    link, (warning,) = written({"grid": grid})
    assert "&a=" not in link
    assert cause in warning


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({}, set()),
        ({"grid": [".1."]}, {"on a wall"}),
        ({"row_totals": [1]}, {"outside the board"}),
        ({"regions": [[0, 0, 1]]}, {"exactly one"}),
        ({"regions": [[0, 0, 1]], "region_totals": [1, None]}, {"small number"}),
        ({"regions": [[0, None, 0]]}, {"exactly one", "same letter", "no region"}),
    ],
)
def test_the_rules_say_what_the_puzzle_calls_for(keys, said):
    rules = unpacked(written({"grid": ["..."]} | keys).text).split(",")[18]
    every = "on a wall|outside the board|exactly one|small number|same letter|no region"
    assert "every open cell is lit" in rules
    assert set(re.findall(every, rules)) == said


def test_labels_stay_text_where_penpa_shows_html():
    record = {"grid": ["."], **dict.fromkeys(LABELS, MARKUP), "source": "javascript:alert(1)"}
    header = unpacked(written(record).text).split("\n")[0]
    assert "<" not in header
    fields = header.replace("zO", "null").replace("zG", '"grid"').replace("zZ", "z").split(",")
    title, author, address, rules = fields[15:19]
    assert html.unescape(title.replace("%2C", ",")) == f"Title: {MARKUP}"
    assert html.unescape(author.replace("%2C", ",")) == f"Author: {MARKUP}"
    assert address == ""
    for code, sign in (("%2C", ","), ("%2D", "\n"), ("%2E", "&"), ("%2F", "=")):
        rules = rules.replace(code, sign)
    assert html.unescape(rules.split("\n")[-1]) == f"ID: {MARKUP}"


def test_a_link_that_could_not_be_read_back_is_not_written():
    with pytest.raises(CannotHoldError, match="as long as these"):
        written({"grid": ["."], "title": "z" * 2_000_000})


@pytest.mark.parametrize(
    "markup",
    ["[Try it]({0})", "[{0}]({0})", "<{0}>", '<a href="{1}">{1}</a>', "Try it ({0}).", "`{0}`"],
)
def test_a_very_long_link_is_found_in_markup(markup):
    rng = random.Random(0)
    grid = ["".join(rng.choices("....#012", k=60)) for _ in range(60)]
    link = written({"grid": grid}).text.strip()
    assert len(link) > 5000
    text = markup.format(link, html.escape(link))
    assert list(load_one(text).puzzle.grid) == grid
