"""A guess stands only if the engine confirms it, and the advice in a refusal works."""

import random
import re

import pytest

from lamplighter.engine import Game
from lamplighter.puzzles.packs.catalogue import find
from lamplighter.puzzles.writing import write
from tests.support.texts import error_of, grids_in, load_one, read_all, refusal

PUZZLES = [puzzle for name in ("easy", "hard") for puzzle in find(f"classic-{name}")]
GRIDS = [list(puzzle.grid) for puzzle in PUZZLES]
DRAFT = ["..#...", ".1...2", "......", "#..0..", "....#.", ".3...."]


def typed(rows, separator=""):
    return "".join(f"{separator.join(row)}\n" for row in rows)


def is_unique(grid):
    return Game.from_dict({"grid": grid}).solve().status == "unique"


@pytest.mark.parametrize("symbols", [("-1", "5"), ("W", "B"), ("E", "B"), ("6", "5"), ("-1", "-5")])
def test_a_form_with_one_sensible_reading_needs_no_confirming(symbols):
    assert not is_unique(DRAFT)
    rows = [[dict(zip(".#", symbols, strict=True)).get(c, c) for c in row] for row in DRAFT]
    assert grids_in(typed(rows, " ")) == [DRAFT]


def test_x_beside_other_walls_is_what_the_puzzle_confirms():
    outcomes = set()
    for grid in (grid for grid in GRIDS if typed(grid).count("#") > 1):
        for text in (typed(grid).replace("#", "x", 1), typed(grid).replace(".", "x", 1)):
            readings = [text.replace("x", cell).split() for cell in "#."]
            sound = [reading for reading in readings if is_unique(reading)]
            (found,) = grids_in(text)
            assert found == sound[0] if len(sound) == 1 else "if x is a wall" in found
            outcomes.add(found == grid)
    assert outcomes == {True, False}


def test_grids_with_no_gap_between_them_are_refused_with_both_readings():
    first, second = [grid for grid in GRIDS if len(grid) == len(grid[0]) == 7][:2]
    for separator in ("", " ", ","):
        message = refusal(typed(first + second, separator))
        assert "one 14x7 grid" in message
        assert "2 grids of 7x7, put a title above each" in message
    assert grids_in(f"One\n{typed(first)}Two\n{typed(second)}") == [first, second]
    assert grids_in(f"14x7\n{typed(first + second)}") == [first + second]
    assert "each line is a 7x7" in refusal(typed(["".join(first), "".join(second)]))


def test_numbers_under_a_grid_are_passed_over_only_if_it_is_confirmed():
    assert grids_in(f"{typed(GRIDS[0])}1 1") == [GRIDS[0]]
    assert "line 7: the numbers under this grid" in refusal(f"{typed(DRAFT)}1 1")


def test_a_column_of_walls_is_no_comment_and_a_commented_answer_no_puzzle():
    walled = [f"#{row}" for row in reversed(DRAFT)]
    assert grids_in(f"{typed(DRAFT, ' ')}\n{typed(walled, ' ')}") == [DRAFT, walled]
    answer = typed(f"#{row}" for row in DRAFT).replace(".", "b", 4)
    assert grids_in(f"{typed(DRAFT)}#Solution\n{answer}") == [DRAFT]


def test_a_csv_file_that_lost_its_empty_last_row_is_never_a_smaller_board():
    grids = [grid for grid in GRIDS if not grid[-1].strip(".") and len(grid) == len(grid[0])]
    assert grids
    for grid in grids:
        assert grids_in(typed(grid, ",").replace(".", "")) == [grid]
        assert "where this board ends" in refusal(typed(grid[:-1], ",").replace(".", ""))


@pytest.mark.parametrize(
    "text",
    [
        "*....\n.....\n....1",
        "x....\n..#..\n....1",
        "x....\n..*..\n....1",
        typed(DRAFT, " ").replace(".", "9").replace("#", "5"),
        typed(DRAFT) + "\n" + typed(DRAFT[:2]),
        typed(DRAFT[:2]) + "smudged\n" + typed(DRAFT[3:]),
        typed(DRAFT) + "1 1",
        typed(["201111", *DRAFT], " "),
        typed(["0201111", *(f"1{row}" for row in DRAFT)], " "),
        typed([*DRAFT, "......"], ",").replace(".", ""),
        typed(["201111", *DRAFT], " ").replace("#", "*"),
        '{"problem": "2 0 1\\n. . .\\n. # ."}',
        '{"board": [".*..", "1...", "...."]}',
    ],
    ids=range(13),
)
def test_each_choice_of_a_refusal_works_when_followed(text):
    def follow(options, depth):
        found = read_all(text, **options)
        if all(isinstance(outcome, dict) for outcome in found):
            return
        error = error_of(text, **options)
        assert error.choices, str(error)
        assert depth < 2
        for _, choice in error.choices:
            assert not choice.format or re.search(rf"--from {choice.format}\b", str(error))
            assert not choice.symbols or f'--symbols "{choice.symbols}"' in str(error)
            follow(choice._asdict(), depth + 1)

    assert error_of(text).choices
    follow({}, 0)


@pytest.mark.parametrize("format", ["puzzlink", "tatham", "line", "penpa", "pzprv3", "jsonl"])
def test_what_is_cut_short_is_an_error_the_same_puzzle_or_confirmed(format):
    rng = random.Random(1)
    for puzzle in rng.sample(PUZZLES, 20):
        text = write(Game(puzzle), format).text.strip()
        for end in rng.sample(range(1, len(text)), min(40, len(text) - 1)):
            for found in grids_in(text[:end]):
                if isinstance(found, list) and found != list(puzzle.grid):
                    assert (format, is_unique(found)) == ("puzzlink", True), text[:end]


def test_marks_play_no_part_in_confirming():
    game = load_one("**.\n.4.\n...")
    assert game.puzzle.grid == ("...", ".4.", "...")
    assert game.check().status == "mistake"
