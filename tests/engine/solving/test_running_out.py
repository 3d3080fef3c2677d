"""Wherever a search is cut short, it says that it ran out, and claims nothing unproven."""

import itertools
import random

import pytest

from lamplighter.engine import Game, Puzzle, explain
from tests.support import reference, tough_boards
from tests.support.random_boards import random_record

HINTED_BY_SEARCH = {"grid": ["....", "#...", "..1."]}


def games():
    """Small random boards, with and without marks, and how many completions each has."""
    records = [random_record(random.Random(seed), 6) for seed in range(120)]
    for record in [*records, HINTED_BY_SEARCH]:
        yield record, len(reference.completions(record))


def budgets():
    """Every small budget, then ever larger ones."""
    return itertools.accumulate(itertools.count(), lambda budget, _: budget + 1 + budget // 16)


def test_one_solution_is_not_unique_until_the_rest_are_ruled_out():
    unproven = 0
    for record, count in games():
        game = Game.from_dict(record)
        for budget in budgets():
            if (result := game.solve(budget=budget)).status != "unknown":
                break
            unproven += result.count == 1
        assert result.status == ("none", "unique", "multiple")[min(count, 2)], record
    assert unproven > 0


def test_a_hint_cut_short_is_inconclusive_or_the_same_hint():
    seen = set()
    for record, _ in games():
        game, whole = Game.from_dict(record), Game.from_dict(record).hint()
        hints = (game.hint(budget=budget) for budget in budgets())
        hint = next(hint for hint in hints if hint.status != "inconclusive")
        assert hint == whole or hint.status == whole.status == "mistake", record
        seen.add(hint.technique or hint.status)
    assert seen >= {"search", "none", "mistake"}


def test_an_explanation_cut_short_finds_no_mistake_where_there_is_none():
    for record, count in games():
        game = Game.from_dict(record)
        statuses = (explain(game, budget=budget).status for budget in budgets())
        status = next(status for status in statuses if status != "inconclusive")
        assert (status == "mistake") == (count == 0), record


@pytest.mark.parametrize("side", [24, 25], ids=["unsolvable", "solvable"])
def test_check_blames_nobody_when_it_cannot_tell_who_is_at_fault(side):
    clash = ["**" + "." * (side - 2)] + ["." * side] * (side - 1)
    checked = Game(Puzzle.from_dict(tough_boards.stubborn(side)), clash).check(budget=100)
    assert checked == ("mistake", "The board cannot be completed with these marks.", False)


def test_a_position_that_was_not_settled_is_not_offered_to_go_back_to():
    game = Game.from_dict(tough_boards.stubborn())
    game.set_marks([(0, 0), (0, 1)], "bulb")
    assert game.moves_since_mistake(budget=50_000) is None
