"""A grade is the hardest technique needed, however the board is turned."""

import random

import pytest

from lamplighter.engine import Game, Puzzle, explain, grade
from lamplighter.engine.explanation.techniques import TECHNIQUES
from tests.support.random_boards import random_record
from tests.support.technique_boards import TECHNIQUE_BOARDS


def turned(record):
    """A quarter turn clockwise."""
    rows, columns = record.get("row_totals"), record.get("column_totals")
    regions = record.get("regions")
    return record | {
        "grid": ["".join(line) for line in zip(*record["grid"][::-1], strict=True)],
        "regions": regions and list(zip(*regions[::-1], strict=True)),
        "row_totals": columns,
        "column_totals": rows and rows[::-1],
    }


def flipped(record):
    return record | {
        key: record[key][::-1] for key in ("grid", "regions", "row_totals") if record.get(key)
    }


def test_a_grade_is_that_of_the_explanation_whichever_way_up():
    levels = set()
    for seed in range(1500):
        record = random_record(random.Random(seed), 9, marks=False, smallest_side=4)
        expected = grade(Puzzle.from_dict(record))
        if expected is None:
            assert explain(Game.from_dict(record)).status != "solved", record
            continue
        levels.add(expected.level)
        for turn in range(8):
            record = flipped(record) if turn == 4 else turned(record)
            assert grade(Puzzle.from_dict(record)) == expected, record
            steps = explain(Game.from_dict(record)).steps
            assert max((TECHNIQUES[s.technique].level for s in steps), default=1) == expected.level
    assert levels == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("code", "difficulty", "level"),
    [("C6", "medium", 2), ("C9", "hard", 3), ("C10", "hard", 4), ("W1", "expert", 5)],
)
def test_a_puzzle_needs_the_technique_that_grades_it(code, difficulty, level):
    puzzle = Puzzle.from_dict(TECHNIQUE_BOARDS[code][0])
    easier = list(TECHNIQUES)[: list(TECHNIQUES).index(code)]
    assert grade(puzzle) == grade(puzzle, [*easier, code]) == (difficulty, level, code)
    assert grade(puzzle, easier) is None


def test_level_one_techniques_can_be_left_out():
    puzzle = Puzzle([".1#."])
    assert grade(puzzle, ["C4"]) == grade(puzzle) == ("easy", 1, None)
    assert grade(puzzle, ["C3"]) is None


@pytest.mark.parametrize("grid", [[".."], ["4."]])
def test_only_a_puzzle_with_one_solution_has_a_grade(grid):
    assert grade(Puzzle(grid)) is None


def test_an_unknown_technique_is_named():
    with pytest.raises(ValueError, match="'C11' is not a technique; use C1, C2"):
        grade(Puzzle(["."]), ["C11"])
