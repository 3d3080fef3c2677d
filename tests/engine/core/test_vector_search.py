"""The vector search: right at every size, taken where it should be, and alike on every path."""

import ctypes
import importlib
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from lamplighter.engine import Game, analyse, generate, solve_many, vector_path
from lamplighter.engine.core.vector.paths import available_paths
from tests.support import reference, tough_boards, vector_digest
from tests.support.random_boards import EDGES, random_record

STATUSES = ("none", "unique", "multiple")
ENOUGH = 3_000_000  # steps


def is_completion(record, rows):
    bulbs = reference.cells_with(rows, "*")
    return reference.is_complete(record, bulbs) and reference.keeps_marks(record, bulbs)


def run_on(path, config, *arguments):
    variables = {**os.environ, "LAMPLIGHTER_SIMD": path}
    # Under an emulator, sys.executable may be a program that the system cannot start by itself.
    command = [*os.environ.get("TEST_EMULATOR", "").split(), sys.executable, *arguments]
    return subprocess.run(
        command, env=variables, cwd=config.rootpath, input="", capture_output=True, text=True
    )


def set_in_walls(record, rows, columns, top, left):
    """The same puzzle in a larger board, the rest of which is wall."""

    def padded(items, length, before, filler):
        return [*[filler] * before, *items, *[filler] * (length - before - len(items))]

    def widened(lines, filler):
        inside = [padded(line, columns, left, filler) for line in lines]
        return padded(inside, rows, top, [filler] * columns)

    larger = dict(record)
    for key in {"grid", "marks"} & set(record):
        larger[key] = ["".join(line) for line in widened(record[key], "#")]
    if "regions" in record:
        larger["regions"] = widened(record["regions"], None)
    if "row_totals" in record:
        larger["row_totals"] = padded(record["row_totals"], rows, top, None)
        larger["column_totals"] = padded(record["column_totals"], columns, left, 0)
    return larger


@pytest.mark.parametrize("edge", [*EDGES, 255, 256])
def test_brute_force_agrees_wherever_a_small_board_lies_in_a_large_one(edge):
    rng = random.Random(edge)
    for _ in range(30):
        record = random_record(rng, min(edge, 5))
        count, grid = len(reference.completions(record)), record["grid"]
        rows, columns = rng.sample((edge, rng.choice(EDGES[3:18])), 2)
        top, left = (
            rng.choice((0, room, room, rng.randint(0, room)))
            for room in (rows - len(grid), columns - len(grid[0]))
        )
        larger = set_in_walls(record, rows, columns, top, left)
        result = Game.from_dict(larger).solve()
        assert result.status == STATUSES[min(count, 2)], larger
        assert not count or is_completion(larger, result.solution), larger


def test_the_learning_search_alone_agrees_at_every_size():
    tiers = []
    for record, result in zip(
        vector_digest.sample(), solve_many(vector_digest.sample(), budget=ENOUGH), strict=True
    ):
        alone = Game.from_dict(record).count_solutions(2, budget=ENOUGH)
        assert alone.stats.vector_rounds == 0
        assert result.solution is None or is_completion(record, result.solution), record
        if "unknown" not in (result.status, alone.status):
            assert result.status == alone.status, record
            tiers.append(result.stats.hand_overs)
    assert tiers.count(0) > 200
    assert tiers.count(1) > 30


@pytest.mark.parametrize("path", available_paths())
def test_every_path_gives_the_same_solutions_and_runs_out_at_the_same_step(path, pytestconfig):
    done = run_on(path, pytestconfig, "-m", "tests.support.vector_digest")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert found["path"] == path
    assert found["digest"] == vector_digest.digest()
    assert {entry[0] for entry in found["digest"]} == {*STATUSES, "unknown"}


def test_the_fastest_path_is_chosen_unless_one_is_named():
    assert vector_path() == (os.environ.get("LAMPLIGHTER_SIMD") or available_paths()[0])


def test_avx2_is_offered_exactly_where_the_system_says_that_it_can_run():
    if sys.platform == "win32":
        has_avx2 = bool(ctypes.windll.kernel32.IsProcessorFeaturePresent(40))
    elif sys.platform == "linux" and "TEST_EMULATOR" not in os.environ:
        has_avx2 = "avx2" in Path("/proc/cpuinfo").read_text().split()
    else:
        pytest.skip("this system is not asked")
    assert ("avx2" in available_paths()) == has_avx2


@pytest.mark.parametrize("path", available_paths())
def test_the_usual_sizes_have_an_unrolled_copy(path):
    sizes = importlib.import_module(f"lamplighter.engine.core.vector.{path}").UNROLLED_SIZES
    for side in (10, 25) if path.startswith("avx") else (10,):
        assert any(is_classic and min(size) >= side for *size, is_classic in sizes)
    assert any(not is_classic and min(size) >= 10 for *size, is_classic in sizes)


def turned(record):
    """Mirrored in its diagonal and then in its middle, which is a quarter turn."""
    lines = {key: list(zip(*rows[::-1], strict=True)) for key, rows in record.items()}
    return {**lines, "grid": ["".join(line) for line in lines["grid"]]}


def in_every_position(record):
    """Turned and mirrored, alone and where the vectors of a larger board meet."""
    for view in (record, {key: rows[::-1] for key, rows in record.items()}):
        for _ in range(4):
            yield (view := turned(view))
            yield set_in_walls(view, 30, 30, 13, 14)
            yield set_in_walls(view, 40, 37, 30, 29)


PAIR_RULES = {
    "walls that touch at a corner": "....1 #..2. ..... .2..2 1....",
    "a dark cell's corner, and a wall beside an adjacent pair": ".1..0 ....# ..... 0.... 0..0.",
    "walls on neighbouring beams": "1..2. ..... .#.2. ..... .0..#",
    "walls between two beams, and walls one cell apart": "....# .2.1. ..... .#.3. 1....",
    "walls across a cell's corners": ".#.1. .2... ..... ...2. .#.#.",
    "two adjacent pairs": ".2#... ....1. 0..... .....# .2.... ...01.",
    "a wall and an adjacent pair": ".0..1 ..... ..2.. ..... 0..1.",
    "two split pairs": ".1#... ..11.. ...... ...... ..21.. ...#2.",
}


@pytest.mark.parametrize("grid", PAIR_RULES.values(), ids=PAIR_RULES)
def test_pairs_spare_a_decision(grid):
    for result in solve_many(list(in_every_position({"grid": grid.split()}))):
        assert (result.status, result.stats.decisions) == ("unique", 0)


def test_a_loose_board_is_not_searched_for_pairs_at_every_decision():
    stats = Game.from_dict({"grid": ["." * 16] * 16}).solve().stats
    assert stats.vector_rounds < stats.decisions + 10


def test_a_region_that_lies_in_one_beam_spares_a_decision():
    rows = ["0##1#", "02#11", "#2231", "42333", "44555"]
    regions = [[None if name == "#" else int(name) for name in row] for row in rows]
    grid = ["".join("#" if name == "#" else "." for name in row) for row in rows]
    for result in solve_many(list(in_every_position({"grid": grid, "regions": regions}))):
        assert (result.status, result.stats.decisions) == ("unique", 0)


@pytest.mark.parametrize("name", ["sse9", "avx2" if "neon" in available_paths() else "neon"])
def test_a_path_that_cannot_run_is_a_clear_error(name, pytestconfig):
    code = "import sys, lamplighter.frontends.cli.main as m; sys.exit(m.main(['solve', '-']))"
    done = run_on(name, pytestconfig, "-c", code)
    paths = ", ".join(available_paths())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        f"lamplighter: LAMPLIGHTER_SIMD is '{name}', but the vector paths that can run here are: "
        f"{paths}\n"
    )


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
@pytest.mark.parametrize("size", [(7, 7), (10, 18)])
def test_puzzles_for_people_need_no_learning(variant, size):
    for result in solve_many(generate(variant, *size, "medium", count=5)):
        assert result.status == "unique"
        assert (result.stats.vector_rounds > 0, result.stats.hand_overs) == (True, 0)


def test_check_and_the_editors_verdict_take_the_vector_path():
    """Its work is counted so differently that a budget tells which search ran."""
    game = Game(next(generate("classic", 14, 14, "expert")))
    budget = game.solve().stats.work
    assert game.count_solutions(1, budget=budget).count == 0
    assert game.check(budget=budget).status == "ok"
    assert analyse(game, budget=budget).status == "unique"


@pytest.mark.parametrize(
    ("record", "status"),
    [
        (tough_boards.stubborn(8), "none"),
        (tough_boards.planted_mixture(random.Random(0), 40), "multiple"),
    ],
)
def test_what_backtracking_cannot_settle_is_handed_over(record, status):
    result = Game.from_dict(record).solve()
    assert (result.status, result.stats.hand_overs) == (status, 1)
    assert min(result.stats.vector_rounds, result.stats.learnt_clauses) > 0


def test_a_solution_found_before_the_hand_over_is_not_counted_twice():
    """On a large board the vector search makes few decisions, and may use them up on the first."""
    seen = 0
    for puzzle in generate("classic", 10, 10, "expert", count=400):
        game = Game.from_dict(set_in_walls(puzzle.to_dict(), 64, 64, 9, 9))
        result = game.solve()
        assert result.status == "unique"
        first_tier = game.solve(budget=result.stats.vector_rounds * 64)
        seen += result.stats.hand_overs and first_tier.count == 1
        assert first_tier.stats.hand_overs == 0
    assert seen
