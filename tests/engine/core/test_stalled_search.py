"""Boards whose counts are too large for clause learning alone.

Each budget is several times what the search needs, and far less than it would without the part
that the test names.
"""

import random

import pytest

from benchmarks.peers import cp_sat
from lamplighter.engine import Game
from tests.support import reference
from tests.support.random_boards import planted_bulbs
from tests.support.tough_boards import PLANTINGS, beams_through, counted


def assert_solved(record, budget):
    result = Game.from_dict(record).solve(budget=budget)
    assert result.status == "multiple"
    bulbs = reference.cells_with(result.solution, "*")
    assert reference.is_complete(record, bulbs)
    assert reference.keeps_marks(record, bulbs)


def played_at_random(rng, record, share):
    """The record with some bulbs of a board that is all lit, but pays no heed to the counts."""
    bulbs = sorted(planted_bulbs(rng, reference.cells_with(record["grid"], ".")))
    return reference.with_marks(record, bulbs=rng.sample(bulbs, int(share * len(bulbs))))


def far_apart(grid):
    """Cells of which no bulb lights two, so that each needs its own."""
    beams = beams_through(grid)
    sights = [
        {other for other in beams if set(beams[other]) & set(pair)} for pair in beams.values()
    ]
    taken, found = set(), 0
    for sight in sorted(sights, key=len):
        if taken.isdisjoint(sight):
            taken |= sight
            found += 1
    return found


@pytest.mark.parametrize("planting", PLANTINGS)
@pytest.mark.parametrize(("side", "blocks"), [(25, 1), (40, 1), (40, 2)])
def test_the_walk_meets_large_counts(side, blocks, planting):
    record, _ = counted(random.Random(side), side, blocks, planting)
    assert_solved(record, budget=10_000_000 if planting == "most" else 1_000_000)


@pytest.mark.parametrize("planting", ["few", "many"])
def test_the_walk_keeps_marks_and_other_clues(planting):
    rng = random.Random(1)
    record, bulbs = counted(rng, 40, 1, planting, numbers=0.1, totals=0.1)
    empty = sorted(reference.cells_with(record["grid"], ".") - bulbs)
    marked = reference.with_marks(record, rng.sample(sorted(bulbs), 20), rng.sample(empty, 100))
    assert_solved(marked, budget=10_000_000)


@pytest.mark.parametrize("seed", range(4))
def test_the_dive_fills_many_crowded_regions(seed):
    record, _ = counted(random.Random(seed), 40, 4, "many")
    assert_solved(record, budget=10_000_000)


@pytest.mark.parametrize("seed", range(3))
def test_the_relaxation_refutes_one_bulb_more_than_there_is_room_for(seed):
    record, bulbs = counted(random.Random(seed), 25, 1, "most")
    game = Game.from_dict({**record, "region_totals": [len(bulbs) + 1]})
    assert game.solve(budget=5_000_000).status == "none"


@pytest.mark.parametrize("seed", range(3))
def test_the_relaxation_refutes_too_few_bulbs_to_light_the_board(seed):
    record, _ = counted(random.Random(seed), 25, 1, "few")
    game = Game.from_dict({**record, "region_totals": [far_apart(record["grid"]) - 1]})
    assert game.solve(budget=5_000_000).status == "none"


@pytest.mark.parametrize("planting", ["few", "many"])
def test_check_is_conclusive_however_far_the_board_is_played(planting):
    rng = random.Random(2)
    record, _ = counted(rng, 25, 1, planting)
    games = [Game.from_dict(played_at_random(rng, record, tenths / 10)) for tenths in range(10)]
    assert {game.check(budget=10_000_000).status for game in games} == {"ok", "mistake"}


@pytest.mark.parametrize(("side", "planting", "numbers"), [(11, "fewer", 0.7), (18, "most", 0.5)])
def test_a_tight_count_has_as_many_solutions_upside_down(side, planting, numbers):
    """A wrong refutation loses solutions, but other ones in another order."""
    refutations = 0
    for seed in range(8):
        record, _ = counted(random.Random(seed), side, 1, planting, numbers=numbers)
        turned = {key: [row[::-1] for row in record[key][::-1]] for key in ("grid", "regions")}
        first, second = (
            Game.from_dict(board).count_solutions(budget=5_000_000)
            for board in (record, {**record, **turned})
        )
        if first.is_exhaustive and second.is_exhaustive:
            assert first.count == second.count > 0
            refutations += first.stats.flow_conflicts
    assert refutations > 300


def test_cp_sat_agrees_on_both_sides_of_what_is_possible():
    pytest.importorskip("ortools")
    statuses = []
    for seed in range(24):
        rng = random.Random(seed)
        record, _ = counted(rng, 18, 1 + seed % 2, rng.choice(list(PLANTINGS)))
        record = played_at_random(rng, record, rng.uniform(0, 0.3))
        statuses.append(Game.from_dict(record).solve().status)
        assert statuses[-1] == cp_sat(record, has_full_relaxation=True).status, record
    assert min(statuses.count("none"), statuses.count("multiple")) > 4


def test_a_budget_gives_the_same_walk_every_time():
    game = Game.from_dict(counted(random.Random(0), 25, 1, "fewer")[0])
    assert game.solve().stats == game.solve().stats
