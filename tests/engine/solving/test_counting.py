"""Exact counts, uniform samples and shares, held to brute force and to listing."""

import json
import math
import pickle
import random
import threading
from collections import Counter

import pytest

from lamplighter.engine import Game
from lamplighter.engine.solving.counting import steps
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record
from tests.support.tough_boards import planted

NO_SWEEP = {"memory": 0}  # which leaves only listing


def empty(side):
    return Game.from_dict({"grid": ["." * side] * side})


def loose(side, seed=0):
    return Game.from_dict({"grid": planted(random.Random(seed), side, 0.2)[0]})


def shares_among(solutions, rows, columns):
    bulbs = Counter(cell for solution in solutions for cell in solution)
    return [[bulbs[r, c] / (len(solutions) or 1) for c in range(columns)] for r in range(rows)]


def bulbs_of(grid):
    return frozenset(reference.cells_with(grid, "*"))


@pytest.mark.parametrize("options", [{}, NO_SWEEP])
def test_shares_and_samples_agree_with_brute_force(options):
    rng = random.Random(0)
    for _ in range(300):
        record = random_record(rng, 5)
        game, solutions = Game.from_dict(record), reference.completions(record)
        expected = shares_among(solutions, game.puzzle.rows, game.puzzle.columns)
        assert game.bulb_shares(**options) == [pytest.approx(row) for row in expected], record
        assert game.count_solutions(**options).count == len(solutions), record
        drawn = game.sample_solutions(3, **options)
        assert len(drawn) == 3 * bool(solutions)
        assert set(map(bulbs_of, drawn)) <= set(solutions), record


def test_counts_and_shares_agree_with_listing_in_every_mixture():
    rng, kinds, most = random.Random(1), set(), []
    for _ in range(700):
        record = random_record(rng, 11, smallest_side=6)
        game = Game.from_dict(record)
        listed = game.count_solutions(10_000, budget=400_000)
        if listed.is_exhaustive and listed.count > 1:
            counted = game.count_solutions()
            assert (counted.count, counted.is_exhaustive) == (listed.count, True), record
            assert counted.solution == listed.solution
            shares = [pytest.approx(row) for row in game.bulb_shares(**NO_SWEEP)]
            assert game.bulb_shares() == shares, record
            kinds.add((game.puzzle.variant, game.has_marks))
            most.append(listed.count)
    assert len(kinds) == 8
    assert sum(count > 2000 for count in most) > 10


@pytest.mark.parametrize("taken_bits", [55, 120])
def test_keys_of_several_words_count_the_same(monkeypatch, taken_bits):
    """Boards that need such keys take long to count, so here the first bits are made unusable."""
    rng = random.Random(2)
    games = [loose(12), *(Game.from_dict(random_record(rng, 9, marks=False)) for _ in range(80))]
    expected = [(game.count_solutions().count, game.bulb_shares()) for game in games]
    start = steps._Key.__init__

    def start_further_on(key, part):
        start(key, part)
        key._used = 2**taken_bits - 1

    monkeypatch.setattr(steps._Key, "__init__", start_further_on)
    assert [(game.count_solutions().count, game.bulb_shares()) for game in games] == expected


def test_a_count_does_not_list():
    result = empty(12).count_solutions(budget=5_000_000)
    assert (result.status, result.count) == ("multiple", math.factorial(12))
    assert result.is_exhaustive
    assert pickle.loads(pickle.dumps(result)).count == result.count


def test_a_count_of_many_words_is_the_same_either_way_up():
    rng = random.Random(0)
    grid = ["".join(rng.choices("....#", k=250)) for _ in range(6)]
    count = Game.from_dict({"grid": grid}).count_solutions().count
    turned = Game.from_dict({"grid": ["".join(column) for column in zip(*grid[::-1], strict=True)]})
    assert count == turned.count_solutions().count > 2**256
    # Each solution has a bulb on a cell or has none, and shares must tell the same.
    row, column = min(reference.cells_with(grid, "."), key=lambda cell: abs(cell[1] - 125))
    counts = []
    for mark in ("bulb", "cross"):
        game = Game.from_dict({"grid": grid})
        game.set_mark(row, column, mark)
        counts.append(game.count_solutions().count)
    assert sum(counts) == count
    shares = Game.from_dict({"grid": grid}).bulb_shares()
    assert shares[row][column] == pytest.approx(counts[0] / count)


def test_separate_parts_multiply():
    game = Game.from_dict({"grid": ["...#" * 10, "#" * 40] * 10})
    assert game.count_solutions(budget=1_000_000).count == 3**100


def test_few_solutions_cost_what_listing_them_does():
    game = Game.from_dict(WORKED_EXAMPLE)
    assert game.count_solutions().stats == game.count_solutions(2).stats
    assert game.sample_solutions(2) == [game.solve().solution] * 2


def test_a_limit_stops_the_count():
    result = empty(12).count_solutions(5000)
    assert (result.count, result.is_exhaustive) == (5000, False)


@pytest.mark.parametrize("budget", [0, 100, 30_000, 100_000, 300_000, 1_000_000])
def test_running_out_gives_a_lower_bound(budget):
    game = empty(18)
    result = game.count_solutions(budget=budget)
    assert not result.is_exhaustive
    assert result.count < math.factorial(18)
    assert game.sample_solutions(budget=budget) is game.bulb_shares(budget=budget) is None


def test_the_bound_counts_the_parts_that_were_finished():
    grid = ["." * 22 + "#..."] * 3 + ["." * 22 + "####", "." * 22 + "#..."] * 10
    result = Game.from_dict({"grid": grid}).count_solutions(budget=2_000_000)
    assert not result.is_exhaustive
    assert result.count % (6 * 3**10) == 0


def test_too_little_memory_gives_a_bound_or_falls_back_to_listing():
    assert not empty(12).count_solutions(memory=5000, budget=5_000_000).is_exhaustive
    assert empty(12).count_solutions(memory=1_000_000, budget=5_000_000).is_exhaustive
    for memory in range(0, 3000, 250):
        result = empty(7).count_solutions(memory=memory)
        assert (result.count, result.is_exhaustive) == (math.factorial(7), True)


def test_a_count_can_be_cancelled():
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    result = loose(60).count_solutions(timeout=math.inf, cancel=cancel)
    assert (result.status, result.is_exhaustive) == ("multiple", False)


@pytest.mark.parametrize("options", [{}, NO_SWEEP])
def test_samples_are_uniform(options):
    record = {"grid": ["....#..", ".#..###", "...1#..", "#...#.#"]}
    solutions = reference.completions(record)
    drawn = Counter(map(bulbs_of, Game.from_dict(record).sample_solutions(8000, 5, **options)))
    assert drawn.keys() == set(solutions)
    expected, freedom = 8000 / len(solutions), len(solutions) - 1
    chi_squared = sum((seen - expected) ** 2 / expected for seen in drawn.values())
    assert abs(chi_squared - freedom) < 4 * math.sqrt(2 * freedom)


def test_a_seed_gives_the_same_samples_everywhere():
    game = loose(9)
    drawn = game.sample_solutions(3, seed=7)
    assert "/".join(drawn[0][:5]) == ".......*./...*...../......*#*/....*...#/*...#..*."
    assert game.sample_solutions(2, seed=7) == drawn[:2] != game.sample_solutions(2, seed=8)


@pytest.mark.parametrize("options", [{"memory": -1}, {"count": -1}])
def test_negative_arguments_are_refused(options):
    with pytest.raises(ValueError, match="must be 0 or more"):
        empty(2).sample_solutions(**options)


def test_the_reference_counts(shared):
    records, answers = (
        map(json.loads, (shared / "corpus" / name).read_text().splitlines())
        for name in ("counting.jsonl", "counting.answers.jsonl")
    )
    for record, answer in zip(records, answers, strict=True):
        result = Game.from_dict(record).count_solutions()
        assert (result.count, result.is_exhaustive) == (int(answer["count"]), True), record["id"]
