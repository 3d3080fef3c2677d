"""The search on boards too large for brute force: learning, counting arguments, and limits."""

import math
import random
import signal
import threading

import pytest

from benchmarks.differential import compare
from lamplighter.engine import Game
from tests.support import reference, tough_boards


def is_solution(record, rows):
    return reference.is_complete(record, reference.cells_with(rows, "*"))


def test_a_sat_solver_agrees_on_boards_that_reach_learning_and_counting():
    pytest.importorskip("pysat")
    findings = compare(boards=500, seed=1, has_cp_sat=False)
    assert findings.disagreements == []
    assert findings.boards["too hard for CaDiCaL"] < 10
    assert min(findings.boards[status] for status in ("none", "unique", "multiple")) > 50
    assert findings.boards["with learnt_clauses"] > 40
    assert findings.boards["decided by the vector search"] > 300
    assert findings.boards["solvable, with flow_conflicts"] > 10


@pytest.mark.parametrize("side", [14, 25, 60])
def test_totals_that_do_not_add_up_are_refuted_by_counting(side):
    record = tough_boards.totals_that_disagree(random.Random(3), side)
    result = Game.from_dict(record).solve(budget=2_000_000)
    assert result.status == "none"
    assert result.stats.flow_conflicts > 0


def test_more_courtyards_than_rows_are_refuted_by_counting():
    regions = [[(row + column) % 21 for column in range(30)] for row in range(20)]
    record = {"grid": ["." * 30] * 20, "regions": regions}
    assert Game.from_dict(record).solve(budget=2_000_000).status == "none"


def test_the_counting_bound_never_refutes_a_planted_solution():
    records = [tough_boards.planted_mixture(random.Random(seed), 48) for seed in range(6)]
    results = [Game.from_dict(record).solve() for record in records]
    assert sum(result.stats.flow_conflicts for result in results) > 10
    for record, result in zip(records, results, strict=True):
        assert is_solution(record, result.solution)


def test_a_flow_too_large_to_settle_in_one_look_refutes_nothing():
    record = tough_boards.planted_mixture(random.Random(0), 150)
    result = Game.from_dict(record).solve(budget=3_000_000)
    assert result.stats.flow_checks > 0
    assert result.status != "none"


def test_a_board_has_as_many_solutions_upside_down():
    """A clause learnt from a wrong reason loses solutions, but other ones in another order."""
    for seed in range(150):
        rng = random.Random(seed)
        grid = tough_boards.numbered(rng, *tough_boards.planted(rng, 14, 0.2), share=1)
        upright, turned = (
            Game.from_dict({"grid": rows}).count_solutions(5000).count
            for rows in (grid, [row[::-1] for row in grid[::-1]])
        )
        assert upright == turned > 0, grid


@pytest.mark.parametrize("share", [0.3, 0.7, 1])
def test_a_large_loose_board_is_not_solved_again_after_each_conflict(share):
    rng = random.Random(0)
    grid, bulbs = tough_boards.planted(rng, 120, 0.2)
    record = {"grid": tough_boards.numbered(rng, grid, bulbs, share)}
    result = Game.from_dict(record).solve()
    assert result.status == "multiple"
    assert is_solution(record, result.solution)
    assert result.stats.assignments < 5 * 120 * 120


def test_one_bad_room_is_found_behind_many_loose_ones():
    bad_room = tough_boards.stubborn(4)
    grid = ["....#" * 50 + row for row in bad_room["grid"]]
    regions = [[None] * 250 + row for row in bad_room["regions"]]
    assert Game.from_dict({"grid": grid, "regions": regions}).solve(budget=100_000).status == "none"


@pytest.mark.parametrize(("side", "transversals"), [(7, 133), (8, 0), (9, 2025), (11, 37851)])
def test_counting_survives_restarts_and_the_forgetting_of_clauses(side, transversals):
    """Solutions of this board are the transversals of a cyclic Latin square."""
    result = Game.from_dict(tough_boards.stubborn(side)).count_solutions()
    assert (result.count, result.is_exhaustive) == (transversals, True)


@pytest.mark.parametrize("limits", [{"budget": 50_000}, {"timeout": 0.02}, {"timeout": 0}])
def test_running_out_is_its_own_outcome(limits):
    game = Game.from_dict(tough_boards.stubborn())
    assert game.solve(**limits).status == "unknown"
    assert game.check(**limits).status == "inconclusive"
    assert game.hint(**limits).status == "inconclusive"
    assert not game.count_solutions(**limits).is_exhaustive
    assert not game.has_marks


def test_a_budget_gives_the_same_search_every_time():
    game = Game.from_dict(tough_boards.stubborn())
    assert game.solve(budget=500_000).stats == game.solve(budget=500_000).stats


def test_another_thread_can_run_and_cancel_a_search():
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    result = Game.from_dict(tough_boards.stubborn()).solve(timeout=math.inf, cancel=cancel)
    assert result.status == "unknown"


def test_ctrl_c_interrupts_a_search():
    game = Game.from_dict(tough_boards.stubborn())
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
            game.solve(timeout=math.inf)
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("limits", [{"timeout": -1}, {"timeout": math.nan}, {"budget": -1}])
def test_senseless_limits_are_refused(limits):
    with pytest.raises(ValueError, match="must be 0 or more"):
        Game.from_dict({"grid": ["."]}).solve(**limits)
