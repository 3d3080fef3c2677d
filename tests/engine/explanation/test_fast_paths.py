"""The short cuts of the coach are taken. Work is counted, so it is the same on every machine."""

import pytest

from lamplighter.engine import Game, Puzzle, explain, rate
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation.steps import records_to_write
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


def test_a_hint_reads_only_the_counts_that_it_names():
    game = Game.from_dict(TECHNIQUE_BOARDS["C3"][0])
    assert game.hint().reason.startswith("The 3")
    assert "counts" not in vars(game.puzzle)


def test_only_the_records_that_are_written_share_their_cells():
    steps = explain(side_by_side("C3", 2)).steps
    written = records_to_write(steps)
    assert written[0]["cells"][0] is records_to_write(steps)[0]["cells"][0]
    steps[0].to_dict()["cells"][0]["row"] = None
    assert written == [step.to_dict() for step in steps]
    assert written[0]["cells"][0]["row"] == 1
