"""The short cuts of the coach are taken. Work is counted, so it is the same on every machine."""

import json

import pytest

from lamplighter.engine import Game, Puzzle, explain, rate, words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction import solution
from lamplighter.engine.core.deduction.solving_path import SolvingPath
from lamplighter.engine.core.deduction.step_json import step_json
from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation import steps as steps_module
from lamplighter.engine.explanation.techniques import RUNG_OF
from lamplighter.puzzles.packs import catalogue
from tests.support.technique_boards import TECHNIQUE_BOARDS


def stuck_positions(variant):
    """Each bundled expert puzzle just before its first what-if, with what that concludes."""
    for puzzle in catalogue.find(f"{variant}-expert"):
        steps = explain(puzzle).steps
        for index, step in enumerate(steps):
            if step.technique.startswith("W"):
                row, column, mark = step.marks[0]
                literal = 2 * (row * puzzle.columns + column) + (mark == "bulb")
                yield puzzle, steps[:index].last_marks(), literal
                break


def work_of(puzzle, marks=None, **options):
    return Walkthrough(puzzle.compiled, marks or puzzle.symbols, Allowance(), **options).work


def side_by_side(code, copies):
    """A technique's board, so many times over with walls between."""
    return Puzzle(["#".join([row] * copies) for row in TECHNIQUE_BOARDS[code][0]["grid"]])


@pytest.mark.parametrize(
    ("variant", "code", "most_work"),
    [("classic", "C15", 41_000), ("akagram", "C13", 54_000), ("regional", "C15", 28_700)],
)
def test_the_search_for_an_argument_is_pruned(variant, code, most_work):
    """The bounds are a twentieth above the work. Without any one way of pruning, it takes more."""
    work = [
        work_of(puzzle, marks, wanted=(RUNG_OF[code], literal))
        for puzzle, marks, literal in stuck_positions(variant)
    ]
    assert most_work / 2 < sum(work) <= most_work


def test_the_search_starts_only_from_what_has_changed():
    assert work_of(side_by_side("W1", 12)) < 160_000  # 370,000 from everything


def test_the_plainest_argument_is_put_in_order_without_a_second_search():
    assert work_of(side_by_side("C14", 12)) < 90_000  # 110,000 with one


def test_a_rating_solves_the_puzzle_only_once():
    assert all(rate(puzzle, budget=55_000) for puzzle in catalogue.find("classic-expert")[-3:])


def test_the_case_that_the_solution_has_is_not_tried():
    assert work_of(side_by_side("C10", 12)) < 15_200  # 15,242 if it is


def test_an_explanation_does_not_search_again_for_its_rating(monkeypatch):
    puzzle, solved, solve = side_by_side("W1", 1), [], solution.solve
    budget = work_of(puzzle) + 1500  # a rating on its own takes 2,800
    monkeypatch.setattr(solution, "solve", lambda *given: solved.append(given) or solve(*given))
    assert explain(puzzle, budget=budget).rating
    assert len(solved) == 1


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_a_guide_changes_no_round(variant):
    for puzzle in (*catalogue.find(f"{variant}-hard"), *catalogue.find(f"{variant}-expert")):
        given = puzzle.compiled, puzzle.symbols, Allowance()
        assert SolvingPath(*given, Walkthrough(*given)).rounds() == SolvingPath(*given).rounds()


def test_a_guide_from_other_marks_is_refused():
    puzzle = side_by_side("W1", 1)
    guide = Walkthrough(puzzle.compiled, explain(puzzle).steps[:1].last_marks(), Allowance())
    with pytest.raises(ValueError, match="guide"):
        SolvingPath(puzzle.compiled, puzzle.symbols, Allowance(), guide)


def test_a_cell_and_a_wall_are_named_once():
    assert words.place((3, 4)) is words.place((3, 4))
    assert words.wall_name((3, 4), 2) is words.wall_name((3, 4), 2)


def test_the_steps_of_an_explanation_share_their_cells_and_counts():
    deductions = explain(side_by_side("C3", 1)).steps.deductions
    first, again = deductions.reader.read(0).facts[0], deductions.reader.read(0).facts[0]
    assert first.rule is again.rule is not None
    assert first.candidates[0] is again.candidates[0]


def test_a_hint_reads_only_the_counts_that_it_names():
    game = Game.from_dict(TECHNIQUE_BOARDS["C3"][0])
    assert game.hint().reason.startswith("The 3")
    assert "counts" not in vars(game.puzzle)


def test_steps_become_json_without_being_objects(monkeypatch):
    steps = explain(side_by_side("C3", 40)).steps
    records = [
        {
            "technique": step.technique,
            "text": step.text,
            "marks": [{"row": r + 1, "column": c + 1, "mark": mark} for r, c, mark in step.marks],
            "cells": [{"row": r + 1, "column": c + 1} for r, c in step.cells],
        }
        for step in steps
    ]
    assert max(cell["column"] for record in records for cell in record["cells"]) > 100
    assert [step.to_dict() for step in steps] == records
    text = json.dumps(records, separators=(",", ":"))
    assert steps_module.steps_as_json(list(steps)) == text
    monkeypatch.delattr(steps_module, "Step")
    assert steps_module.steps_as_json(steps) == text


@pytest.mark.parametrize("sign", '"\\\n\x7fé')
def test_a_sentence_that_would_break_its_json_is_refused(sign):
    with pytest.raises(ValueError, match="escapes"):
        step_json("C1", f"a{sign}", (), ())
