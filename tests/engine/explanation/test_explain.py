"""How an explanation ends, and what it makes of other people's puzzles."""

import json
import threading

import pytest

from lamplighter.engine import Game, Puzzle, explain, grade
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION
from tests.support.technique_boards import TECHNIQUE_BOARDS


def marks_of(steps):
    return {(row, column): mark for step in steps for row, column, mark in step.marks}


def bulbs_of(steps):
    return {cell for cell, mark in marks_of(steps).items() if mark == "bulb"}


def test_the_worked_example_opens_with_level_one_steps():
    game = Game.from_dict(WORKED_EXAMPLE)
    explanation = explain(game)
    by_cell = {
        (row, column): (step.technique, mark)
        for step in explanation.steps
        for row, column, mark in step.marks
    }
    assert {by_cell[cell] for cell in [(2, 2), (2, 3), (2, 5)]} == {("T1", "cross")}
    assert {by_cell[cell] for cell in [(0, 4), (1, 5)]} == {("C2", "cross")}
    assert by_cell[1, 0] == ("T2", "bulb")
    assert explanation.status == "solved"
    assert bulbs_of(explanation.steps) == WORKED_SOLUTION
    assert not game.has_marks


def test_steps_are_a_sequence():
    steps = explain(Game.from_dict(WORKED_EXAMPLE)).steps
    listed = list(steps)
    assert len(steps) == len(set(listed)) > 3
    assert (steps[0], steps[-1], list(steps[1::2])) == (listed[0], listed[-1], listed[1::2])
    assert steps.index(listed[2]) == 2
    with pytest.raises(IndexError):
        steps[len(steps)]


def test_it_goes_on_from_the_present_marks():
    steps = explain(Game.from_dict(reference.with_marks(WORKED_EXAMPLE, [(0, 5)]))).steps
    assert steps[0].text.startswith("The bulb at row 1, column 6 already lights r1c1, ")
    assert bulbs_of(steps) == WORKED_SOLUTION - {(0, 5)}


@pytest.mark.parametrize(
    ("record", "status", "text"),
    [
        ({"grid": ["."]}, "solved", "Solved in 1 step: easy."),
        ({"grid": ["#"]}, "solved", "The board is already complete."),
        ({"grid": [".."], "marks": ["*."]}, "solved", "The board is already complete."),
        (TECHNIQUE_BOARDS["C6"][0], "solved", "medium, because it needs Diagonal (C6)."),
        ({"grid": [".."]}, "stuck", "Stuck at the start: the board can be completed in more than"),
        ({"grid": ["..#."]}, "stuck", "Stuck after 1 step: "),
        ({"grid": [".."], "marks": ["**"]}, "mistake", "There is a mistake"),
        ({"grid": [".."], "marks": ["xx"]}, "mistake", "There is a mistake"),
        ({"grid": ["4.", ".."]}, "mistake", "This puzzle has no solution"),
        # No deduction applies here: only the search sees that the totals disagree.
        (
            {"grid": ["." * 8] * 8, "row_totals": [1] * 8, "column_totals": [1] * 7 + [0]},
            "mistake",
            "This puzzle has no solution",
        ),
    ],
)
def test_it_says_how_it_ended(record, status, text):
    explanation = explain(Game.from_dict(record))
    assert explanation.status == status
    assert text in explanation.text
    assert status != "mistake" or not explanation.steps


def test_running_out_is_inconclusive_and_keeps_the_steps_so_far():
    game = Game.from_dict(WORKED_EXAMPLE)
    whole = [step.text for step in explain(game).steps]
    lengths = set()
    for budget in range(0, 200, 7):
        explanation = explain(game, budget=budget)
        texts = [step.text for step in explanation.steps]
        assert texts == whole[: len(texts)]
        if explanation.status != "solved":
            assert (explanation.status, explanation.difficulty) == ("inconclusive", None)
            lengths.add(len(texts))
    assert len(lengths) > 3


def test_the_largest_board_is_cancelled_between_short_slices():
    class CancelLater(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 3

    puzzle = Puzzle(["." * 256] * 256)
    assert explain(Game(puzzle), cancel=CancelLater()).status == "inconclusive"
    assert grade(puzzle, cancel=CancelLater()) is None


@pytest.mark.parametrize("is_tall", [False, True])
def test_beams_and_lines_longer_than_a_word(is_tall):
    lines = ["." * 200, "0" * 130 + "#" + "0" * 69]
    grid = ["".join(cells) for cells in zip(*lines, strict=True)] if is_tall else lines
    totals = {"column_totals" if is_tall else "row_totals": [1, 0]}
    steps = explain(Game(Puzzle(grid, **totals))).steps
    assert bulbs_of(steps) == {(130, 0) if is_tall else (0, 130)}
    assert len(steps[-1].cells) == 200


@pytest.mark.parametrize(
    ("name", "share"),
    [("published", 1), ("tatham", 1), ("regional", 1), ("community", 0.99), ("akagram", 0.9)],
)
def test_it_finishes_the_corpus_with_the_right_solutions(shared, name, share):
    records, answers = (
        list(map(json.loads, (shared / "corpus" / file).read_text(encoding="utf-8").splitlines()))
        for file in (f"{name}.jsonl", f"{name}.answers.jsonl")
    )
    solved = 0
    for record, answer in zip(records, answers, strict=True):
        game = Game.from_dict(record)
        explanation, graded = explain(game), grade(game.puzzle)
        assert explanation.difficulty == (graded and graded.difficulty), record["id"]
        assert explanation.technique == (graded and graded.technique), record["id"]
        if explanation.status == "solved":
            solved += 1
            assert bulbs_of(explanation.steps) == reference.cells_with(answer["solution"], "*")
    assert solved >= share * len(records)
