"""One game, used from several threads at once."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lamplighter.engine import Game, explain
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE

THREADS = 4
LOOSE = {"grid": WORKED_EXAMPLE["grid"]}
CELLS = sorted(reference.cells_with(LOOSE["grid"], "."))


@pytest.fixture
def together():
    """Runs a job in each of several threads that take turns as often as they can."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(THREADS) as pool:
        yield lambda job: list(pool.map(job, range(THREADS)))
    sys.setswitchinterval(interval)


def test_no_move_is_lost(together):
    game = Game.from_dict(LOOSE)
    together(lambda _: [game.cycle(0, 0) for _ in range(1000)])
    assert game.mark_at(0, 0) == "bulb"  # 4,000 is one more than a multiple of three
    assert sum(iter(game.undo, False)) == THREADS * 1000


def test_moves_and_searches_together_leave_a_sound_game(together):
    ticks = iter(range(0, 10**9, 10))
    game = Game.from_dict(LOOSE, clock=lambda: next(ticks))
    others = (game.undo, game.redo, game.reset, game.start_trial, game.accept_trial)
    others += (game.reject_trial, game.check, game.hint, game.problems, game.moves_since_mistake)

    def play(seed):
        rng = random.Random(seed)
        for _ in range(200):
            game.cycle(*rng.choice(CELLS))
            rng.choice((*others, lambda: explain(game)))()
            Game.from_save(game.to_save())
            if solution := game.solve().solution:
                assert reference.is_complete(LOOSE, reference.cells_with(solution, "*"))

    together(play)
    while game.undo():
        pass
    assert game.marks == LOOSE["grid"]


def test_searches_side_by_side_agree(together):
    game = Game.from_dict({"grid": ["......."] * 7})
    assert together(lambda _: game.count_solutions().count) == [5040] * THREADS


def test_threads_that_share_a_listing_get_each_solution_once(together):
    solutions = Game.from_dict({"grid": ["......."] * 7}).solutions()
    found = [tuple(one) for share in together(lambda _: list(solutions)) for one in share]
    assert len(found) == len(set(found)) == 5040


def test_a_search_cannot_be_entered_again_from_its_own_cancel():
    class Meddler:
        def is_set(self):
            return next(solutions)

    solutions = Game.from_dict(LOOSE).solutions(cancel=Meddler())
    with pytest.raises(RuntimeError, match="already running"):
        next(solutions)
