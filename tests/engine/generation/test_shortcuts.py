"""The quick ways to judge a draft: a patch, mending in parts, and numbering by the solver."""

import itertools
import math

import pytest

from lamplighter.engine import Difficulty, Puzzle, Symmetry, Variant, grade
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.generation.maker import PuzzleMaker
from lamplighter.engine.generation.aims import bounds_of
from lamplighter.engine.generation.attempts import find_puzzle, wanted_depth
from lamplighter.engine.generation.recipes import VARIANTS, Recipe
from tests.support.good_puzzles import assert_fair

on_patches = pytest.mark.parametrize("variant", [Variant.CLASSIC, Variant.REGIONAL])


def new_maker(variant, rows, columns, difficulty, seed=1, technique=None):
    kind = VARIANTS.index(variant), list(Symmetry).index(Symmetry.HALF_TURN)
    aim = *bounds_of(Difficulty(difficulty), technique), 25
    return PuzzleMaker(rows, columns, *kind, *aim, seed, Allowance(timeout=math.inf))


def attempt(maker, area, difficulty, density=20):
    walls = area * density // 100
    depth = 0 if difficulty == "easy" else wanted_depth(Difficulty(difficulty), area - walls)
    return maker.attempt(walls, walls - 1, walls + 1, depth, 10**12)


@on_patches
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_patch_leaves_the_same_cells_undecided_as_the_ladder(variant, difficulty):
    """Each change is chosen and kept by those cells, so one difference gives another puzzle."""
    sizes = [(3, 4), (6, 6), (8, 8), (9, 11), (2, 40), (33, 3), (16, 16)]
    drafts = made = 0
    for seed, ((rows, columns), density) in enumerate(itertools.product(sizes, (15, 25, 35))):
        quick, slow = (new_maker(variant, rows, columns, difficulty, seed) for _ in range(2))
        slow.keep_to_ladder()
        record = attempt(quick, rows * columns, difficulty, density)
        assert record == attempt(slow, rows * columns, difficulty, density)
        assert quick.ladder_runs == 0
        drafts += slow.ladder_runs
        made += record is not None
    assert drafts > 500
    assert made > 10


@on_patches
def test_a_patch_tells_blackout_from_the_rest_of_its_level(variant):
    for seed in range(5):
        quick, slow = (new_maker(variant, 7, 7, "medium", seed, "C7") for _ in range(2))
        slow.keep_to_ladder()
        assert quick.attempt(10, 9, 11, 2, 10**12) == slow.attempt(10, 9, 11, 2, 10**12)
        assert quick.ladder_runs == 0 < slow.ladder_runs


@pytest.mark.parametrize(("variant", "side"), [(Variant.CLASSIC, 100), (Variant.REGIONAL, 40)])
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_large_board_is_not_deduced_anew_for_each_change(variant, side, difficulty):
    maker = new_maker(variant, side, side, difficulty)
    walls = side * side // 5
    record = maker.attempt(walls, walls - 1, walls + 1, difficulty == "hard", 10**12)
    assert grade(Puzzle.from_dict(record)).difficulty == difficulty
    assert maker.ladder_runs < 160  # of which thinning the numbers takes 100


def test_an_expert_puzzle_gets_its_numbers_from_the_solver():
    makers = [new_maker(Variant.CLASSIC, 14, 14, "expert", seed) for seed in range(20)]
    assert all(attempt(maker, 14 * 14, "expert") for maker in makers)
    assert sum(maker.ladder_runs for maker in makers) < 20 * 15


def test_a_large_pattern_gets_its_courtyards():
    puzzle = find_puzzle(Recipe("regional", 33, 33, "hard", style="stars"), "1", most_effort=10**8)
    assert_fair(puzzle.replace(difficulty="hard"), "regional", "hard")
