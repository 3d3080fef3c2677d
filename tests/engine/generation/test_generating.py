import pickle
import re
import threading
from collections import Counter

import pytest

from lamplighter.engine import Game, GenerationError, explain, generate, grade
from lamplighter.engine.errors import GenerationCancelled
from lamplighter.engine.explanation.techniques import LADDER
from lamplighter.engine.generation.attempts import find_puzzle
from lamplighter.engine.generation.generating import make_puzzle, without_repeats
from lamplighter.engine.generation.recipes import Recipe
from lamplighter.engine.generation.symmetry import Symmetry
from tests.support import reference
from tests.support.good_puzzles import assert_fair, is_connected, walls_of

VARIANTS = ("classic", "akagram", "regional")
GRADES = ("easy", "medium", "hard", "expert")
every_variant = pytest.mark.parametrize("variant", VARIANTS)
every_grade = pytest.mark.parametrize("difficulty", GRADES)


def density_of(puzzle):
    return 100 * len(walls_of(puzzle)) / (puzzle.rows * puzzle.columns)


@every_variant
@every_grade
def test_puzzles_are_fair_at_every_size(variant, difficulty):
    largest = 20 if variant == "regional" else 40
    for rows, columns, count in (
        (7, 7, 8),
        (10, 10, 3),
        (7, 16, 1),
        (13, 8, 1),
        (largest,) * 2 + (1,),
    ):
        for puzzle in generate(variant, rows, columns, difficulty, count=count, seed=3):
            assert (puzzle.rows, puzzle.columns) == (rows, columns)
            assert_fair(puzzle, variant, difficulty)
            assert abs(density_of(puzzle) - 20) <= 5
            assert is_connected(reference.cells_with(puzzle.grid, "."))


@every_variant
@every_grade
def test_brute_force_agrees_that_small_puzzles_are_unique(variant, difficulty):
    for puzzle in generate(variant, 5, 5, difficulty, count=5):
        assert len(reference.completions(puzzle.to_dict())) == 1
        assert_fair(puzzle, variant, difficulty)


@pytest.mark.parametrize("columns", [3, 4])
def test_totals_are_needed_even_where_walls_alone_often_suffice(columns):
    for puzzle in generate("akagram", 3, columns, "easy", count=8):
        assert_fair(puzzle, "akagram", "easy")


@every_variant
def test_rows_wider_than_a_word(variant):
    columns = 60 if variant == "regional" else 70
    assert_fair(make_puzzle(Recipe(variant, 7, columns, "medium"), 1), variant, "medium")


@every_variant
@pytest.mark.parametrize("symmetry", Symmetry)
def test_density_and_symmetry_are_kept(variant, symmetry):
    shapes = [(7, 7), (8, 8), (12, 12), *([] if symmetry == "quarter-turn" else [(7, 10)])]
    for rows, columns in shapes:
        for density in (10, 27, 40, 60):
            puzzle = make_puzzle(Recipe(variant, rows, columns, "medium", density, symmetry), 1)
            walls = walls_of(puzzle)
            assert all(symmetry.images(wall, rows, columns) <= walls for wall in walls)
            assert abs(density_of(puzzle) - density) <= 5
            assert_fair(puzzle, variant, "medium")


@pytest.mark.parametrize(("variant", "density"), [("classic", 5), ("akagram", 5), ("regional", 0)])
def test_the_lowest_density(variant, density):
    puzzle = make_puzzle(Recipe(variant, 12, 12, "hard", density), 1)
    assert abs(density_of(puzzle) - density) <= 5
    assert_fair(puzzle, variant, "hard")


def test_only_classic_is_symmetric_by_default():
    assert [Recipe(variant, 9, 9, "easy").symmetry for variant in VARIANTS] == [
        "half-turn",
        "none",
        "none",
    ]


@pytest.mark.parametrize("variant", ["classic", "akagram"])
@pytest.mark.parametrize(("difficulty", "level"), [("easy", 1), ("hard", 4), ("expert", 5)])
def test_every_wall_number_is_needed(variant, difficulty, level):
    allowed = [technique.code for technique in LADDER if technique.level <= level]
    puzzle = make_puzzle(Recipe(variant, 10, 10, difficulty), 5)
    numbers = reference.cells_with(puzzle.grid, "01234")
    assert numbers
    for row, column in numbers:
        grid = list(puzzle.grid)
        grid[row] = f"{grid[row][:column]}#{grid[row][column + 1 :]}"
        assert grade(puzzle.replace(grid=grid), allowed) is None


def test_expert_puzzles_need_no_long_what_if():
    for puzzle in generate("classic", 12, 12, "expert", count=10):
        assert explain(Game(puzzle)).technique in ("C15", "C16", "W1")


def test_courtyards_vary_in_shape():
    shapes = Counter(
        frozenset((r - count.cells[0][0], c - count.cells[0][1]) for r, c in count.cells)
        for puzzle in generate("regional", 10, 10, "medium", count=10)
        for count in puzzle.counts
    )
    assert len(shapes) > shapes.total() / 3


@every_variant
def test_a_puzzle_depends_only_on_recipe_seed_and_index(variant):
    recipe = Recipe(variant, 8, 8, "hard")
    series = list(generate(variant, 8, 8, "hard", count=4, seed=-7))
    copy = pickle.loads(pickle.dumps(recipe))
    assert [make_puzzle(copy, -7, index) for index in (3, 2, 1, 0)] == series[::-1]
    assert make_puzzle(recipe, 7).grid != series[0].grid
    assert series[0].id == f"{variant}-8x8-hard--7-1"


def test_a_run_repeats_nothing_and_says_when_there_are_no_more():
    found = []
    with pytest.raises(GenerationError, match="a larger board has more") as error:
        found.extend(generate("classic", 3, 3, "easy", count=10_000))
    assert len({puzzle.grid for puzzle in found}) == len(found) > 5
    assert f"a count of {len(found)} would work" in str(error.value)
    assert list(generate("classic", 3, 3, "easy", count=len(found))) == found


def test_no_more_puzzles_are_made_than_are_asked_for():
    source = generate("classic", 7, 7, "easy", count=3)
    assert list(without_repeats(source, 0)) == []
    assert len(list(without_repeats(source, 2))) == 2
    assert len(list(source)) == 1


@every_variant
def test_what_is_advised_for_an_impossible_request_works(variant):
    with pytest.raises(GenerationError, match=f"no puzzle that is expert {variant} 2x2") as error:
        make_puzzle(Recipe(variant, 2, 2, "expert"), 1)
    advised = re.findall(rf"(\w+) {variant} (\d+)x(\d+)", str(error.value).partition(";")[2])
    assert advised
    for difficulty, rows, columns in advised:
        puzzle = make_puzzle(Recipe(variant, int(rows), int(columns), difficulty), 1)
        assert_fair(puzzle, variant, difficulty)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("classic", 10, 10, "easy", 95), "from 5 to 60"),
        (("classic", 10, 10, "easy", 0.2), "whole percentage"),
        (("regional", 10, 10, "expert", 50), "from 0 to 40"),
        (("classic", 50, 50, "easy", 5), "from 10 to 40"),
        (("classic", 2, 2, "easy", 10), "leave the density out"),
        (("classic", 0, 10, "easy"), "every grade works from 7x7"),
        (("classic", True, "7", "easy"), "every grade works from 7x7"),
        (("regional", 10, 10**9, "easy"), "up to 60x60"),
        (("classic", 7, 9, "easy", None, "quarter-turn"), "half-turn would work"),
        (("classic", 7, 7, "easy", None, "spiral"), "one of none, half-turn"),
        (("mixed", 7, 7, "easy"), "one of classic, akagram, regional, not"),
        (("classic", 7, 7, "evil"), "one of easy, medium, hard, expert"),
    ],
)
def test_a_bad_recipe_is_refused_at_once(arguments, advice):
    with pytest.raises(GenerationError, match=advice):
        Recipe(*arguments)


class CancelOnceBusy:
    """Says stop the fifth time that it is asked: in the midst of a large board's first attempt."""

    asked = 0

    def is_set(self):
        self.asked += 1
        return self.asked >= 5


@every_variant
def test_generating_can_be_cancelled(variant):
    at_once = threading.Event()
    at_once.set()
    for cancel in (at_once, CancelOnceBusy()):
        with pytest.raises(GenerationCancelled):
            make_puzzle(Recipe(variant, 60, 60, "expert"), 1, cancel=cancel)


@pytest.mark.parametrize(
    ("variant", "effort"), [("classic", 80_000), ("akagram", 150_000), ("regional", 1_300_000)]
)
def test_most_expert_puzzles_take_little_effort(variant, effort):
    """Under half are found in time if the search wanders among ambiguous puzzles."""
    recipe = Recipe(variant, 10, 10, "expert")
    found = [find_puzzle(recipe, str(key), most_effort=effort) for key in range(20)]
    assert found.count(None) <= 6
