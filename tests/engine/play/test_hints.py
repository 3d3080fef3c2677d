"""What Hint promises."""

import itertools
import random

from lamplighter.engine import Game, explain
from tests.support import ladder, reference
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_hint_is_forced_unlit_and_the_easiest_there_is():
    seen = set()
    for seed in range(700):
        record = random_record(random.Random(seed), 5)
        completions = reference.completions(record)
        bulbs, crosses = (reference.cells_with(record.get("marks", ()), symbol) for symbol in "*x")
        position = ladder.Position(ladder.Rules(record), bulbs, crosses)
        forced = {c for c in position.free if len({c in found for found in completions}) == 1}
        game = Game.from_dict(record)
        before, hint = game.marks, game.hint()
        seen.add(hint.status)
        assert hint.status == ("hint" if forced else "none" if completions else "mistake"), record
        if forced:
            cell = (hint.row, hint.column)
            assert cell in forced
            assert (
                hint.mark == ("bulb" if cell in completions[0] else "cross") == game.mark_at(*cell)
            )
            assert hint.technique == (position.easiest() or "search"), record
            assert cell in hint.cells
            game.undo()
        assert game.marks == before
    assert seen == {"hint", "none", "mistake"}


def test_a_hint_names_its_place_and_keeps_its_reason_apart():
    hint = Game.from_dict(WORKED_EXAMPLE).hint()
    assert hint.text == "A cross goes at row 1, column 5."
    assert hint.reason == "The 0 at r2c5 allows no bulbs beside it, so r1c5 and r2c6 are ruled out."
    assert (hint.technique, hint.cells) == ("C2", ((0, 4), (1, 4), (1, 5)))


def test_hints_alone_finish_a_puzzle():
    game = Game.from_dict(WORKED_EXAMPLE, itertools.count(step=5).__next__)
    while not game.is_complete:
        assert game.hint().status == "hint"
    assert game.hint().status == "none"


def test_hint_falls_back_on_search():
    record = {"grid": ["....", "#...", "..1."]}
    game = Game.from_dict(record)
    assert not explain(game).steps
    hint = game.hint()
    assert (hint.status, hint.technique) == ("hint", "search")
    assert "full search" in hint.reason
    verdicts = {(hint.row, hint.column) in found for found in reference.completions(record)}
    assert verdicts == {hint.mark == "bulb"}


def test_the_next_hint_waits_five_seconds_whatever_is_undone():
    clock = Clock()
    game = Game.from_dict(WORKED_EXAMPLE, clock)
    assert game.hint().status == "hint"
    game.undo()
    game.reset()
    clock.now = 4.9
    assert game.hint()[:2] == ("wait", "The next hint is ready in 1 second.")
    assert not game.has_marks
    clock.now = 5.0
    assert game.hint().status == "hint"


def test_a_hint_that_places_nothing_starts_no_wait():
    game = Game.from_dict(WORKED_EXAMPLE, Clock())
    assert game.hint(budget=0).status == "inconclusive"
    game.set_mark(0, 0, "bulb")
    assert game.hint().status == "mistake"
    game.undo()
    assert not game.has_marks
    assert game.hint().status == "hint"
