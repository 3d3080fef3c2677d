"""Solving, counting and Check, held to brute force."""

import pytest
from hypothesis import given, settings

from lamplighter.engine import Game
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION, records

STATUSES = ("none", "unique", "multiple")


def bulbs_of(rows):
    return frozenset(reference.cells_with(rows, "*"))


@settings(max_examples=600)
@given(records(6))
def test_solve_agrees_with_brute_force(record):
    expected = reference.completions(record)
    result = Game.from_dict(record).solve()
    assert result.status == STATUSES[min(len(expected), 2)]
    if expected:
        assert bulbs_of(result.solution) in expected
        assert [row.replace("*", ".") for row in result.solution] == record["grid"]
    else:
        assert result.solution is None


@settings(max_examples=400)
@given(records(6))
def test_every_solution_is_listed_once_and_counted(record):
    expected = reference.completions(record)
    game = Game.from_dict(record)
    listed = [bulbs_of(rows) for rows in game.solutions()]
    assert len(listed) == len(expected)
    assert set(listed) == set(expected)
    counted = game.count_solutions()
    assert (counted.count, counted.is_exhaustive) == (len(expected), True)


@settings(max_examples=500)
@given(records(6))
def test_check_agrees_with_brute_force(record):
    game = Game.from_dict(record)
    before = game.to_dict()
    checked = game.check()
    if reference.is_complete(record, bulbs_of(record.get("marks", ()))):
        assert checked.status == "complete"
    elif reference.completions(record):
        assert checked.status == "ok"
    else:
        assert checked.status == "mistake"
        assert checked.is_unsolvable == (not reference.completions({**record, "marks": None}))
    assert game.to_dict() == before


def test_the_worked_example_has_its_one_solution():
    result = Game.from_dict(WORKED_EXAMPLE).solve()
    assert result.status == "unique"
    assert bulbs_of(result.solution) == WORKED_SOLUTION


def test_the_worked_example_has_75_solutions_without_its_totals():
    game = Game.from_dict({"grid": WORKED_EXAMPLE["grid"]})
    assert game.count_solutions().count == 75
    assert len({tuple(rows) for rows in game.solutions()}) == 75


def test_an_open_square_has_a_solution_for_each_permutation():
    assert Game.from_dict({"grid": ["." * 8] * 8}).count_solutions().count == 40320


def test_a_count_stops_at_its_limit_and_says_that_there_may_be_more():
    counted = Game.from_dict({"grid": WORKED_EXAMPLE["grid"]}).count_solutions(10)
    assert (counted.count, counted.is_exhaustive) == (10, False)


@pytest.mark.parametrize(
    ("record", "status"),
    [
        ({"grid": ["."]}, "unique"),
        ({"grid": ["#"]}, "unique"),
        ({"grid": ["0"]}, "unique"),
        ({"grid": ["1"]}, "none"),
        ({"grid": ["4.", ".."]}, "none"),
        ({"grid": [".."], "row_totals": [99]}, "none"),
        ({"grid": [".."], "row_totals": [10**40]}, "none"),
        ({"grid": ["##", ".."], "row_totals": [1, None]}, "none"),
        ({"grid": ["." * 256] * 256}, "multiple"),
    ],
)
def test_odd_but_well_formed_puzzles_get_a_verdict(record, status):
    assert Game.from_dict(record).solve().status == status


@pytest.mark.parametrize("length", [63, 64, 65, 127, 128, 129, 255, 256])
@pytest.mark.parametrize("is_tall", [False, True])
def test_a_beam_is_one_beam_across_word_boundaries(length, is_tall):
    def turned(line):
        return list(line) if is_tall else [line]

    grid = turned("." * length)
    assert Game.from_dict({"grid": grid}).count_solutions().count == length
    both_ends = turned("*" + "." * (length - 2) + "*")
    assert Game.from_dict({"grid": grid, "marks": both_ends}).solve().status == "none"
    one_left = turned("x" * (length - 1) + ".")
    result = Game.from_dict({"grid": grid, "marks": one_left}).solve()
    assert (result.status, result.solution) == ("unique", turned("." * (length - 1) + "*"))


def test_check_does_not_blame_the_player_for_a_puzzle_without_a_solution():
    checked = Game.from_dict({"grid": ["4.", ".."], "marks": ["4*", ".."]}).check()
    assert checked.status == "mistake"
    assert "puzzle has no solution" in checked.text
