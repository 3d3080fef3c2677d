"""Practice positions, against the plain reading of the techniques."""

import threading

import pytest

from lamplighter.engine import Game, Mark, Puzzle, Variant
from lamplighter.engine.errors import GenerationCancelled
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.play.uses import easiest_uses
from lamplighter.puzzles.packs.lessons import LESSONS, technique_texts
from lamplighter.puzzles.packs.practice import drill, example
from tests.support import ladder, reference

OFFERED = [(variant, code) for variant in LESSONS for code in technique_texts(variant)]
SLOW_TO_FIND = "C8", "R6", "R9", "C12", "C13", "C14", "C15", "C16", "W1", "W2"


def test_every_technique_is_offered():
    assert {code for _, code in OFFERED} == set(TECHNIQUES) - {"C1", "W3"}


@pytest.mark.parametrize(("variant", "code"), OFFERED)
def test_the_technique_is_the_easiest_step_and_all_its_marks_are_answers(variant, code):
    for seed in range(1 if code in SLOW_TO_FIND else 3):
        puzzle, marks, answers = drilled = drill(variant, code, seed)
        bulbs, crosses = (reference.cells_with(marks, symbol) for symbol in "*x")
        position = ladder.Position(ladder.Rules(puzzle.to_dict()), bulbs, crosses)
        if code in ladder.CODES:
            assert position.easiest() == code
            found = {((row, column), mark) for row, column, mark in answers}
            expected = set(position.marks_by(code))
            # C13 also takes some pairs of arguments, one after the other, for one.
            assert found >= expected if code == "C13" else found == expected
        else:
            assert position.easiest() in (None, "W1", "W2")
        assert all(drilled.is_true(*mark) for mark in answers)
        assert {step.technique for step in answers.values()} == {code}
        assert TECHNIQUES[code].level > 3 or all(
            mark in step.marks for mark, step in answers.items()
        )
        assert Game(puzzle, marks).solve().status == "unique"


@pytest.mark.parametrize("variant", LESSONS)
def test_the_first_rounds_are_taught_on_boards_with_no_mark_that_is_yet_to_be_explained(variant):
    before, step = example(variant, LESSONS[variant][0].techniques[0])
    assert step.technique == LESSONS[variant][0].techniques[0]
    assert "x" not in "".join(before.marks)
    assert before.puzzle.rows * before.puzzle.columns <= 25


def test_plain_positions_mostly_count_numbers_against_beams():
    def is_plain(step):
        demands, supplies = step.reasoning.demands, step.reasoning.supplies
        return all(fact.rule for fact in demands) and not any(fact.rule for fact in supplies)

    def plain_count(**options):
        drills = (drill(Variant.CLASSIC, "C14", seed, **options) for seed in range(20))
        return sum(any(map(is_plain, each.answers.values())) for each in drills)

    assert plain_count(is_plain=True) >= 16 > plain_count()


@pytest.mark.parametrize(
    ("variant", "limit"), list(zip(LESSONS, ("numbers", "totals", "courtyards"), strict=True))
)
def test_a_count_says_what_gives_room(variant, limit):
    assert f"{limit}. If no room" in technique_texts(variant)["C14"]


def test_positions_do_not_run_out():
    assert len({drill(Variant.CLASSIC, "C6", seed).puzzle for seed in range(100)}) == 100


def test_a_mark_is_true_if_the_solution_has_it():
    found = drill(Variant.CLASSIC, "W1", 0)
    solution = Game(found.puzzle).solve().solution
    for row, column in reference.cells_with(found.marks, "."):
        assert found.is_true(row, column, Mark.BULB) == (solution[row][column] == "*")
        assert found.is_true(row, column, Mark.CROSS) == (solution[row][column] != "*")


def test_the_search_for_a_position_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(GenerationCancelled):
        drill(Variant.AKAGRAM, "C8", 0, cancel)


@pytest.mark.parametrize("marks", [["..", ".."], ["*.", ".*"], ["**", ".."]])
def test_a_board_that_is_stuck_complete_or_broken_has_no_uses(marks):
    assert easiest_uses(Game(Puzzle(["..", ".."]), marks)) == {}
