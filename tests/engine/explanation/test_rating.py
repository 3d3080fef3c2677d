"""A rating refines the grade, and is the same whichever way up the board is."""

import random

import pytest

from lamplighter.engine import Difficulty, Game, Puzzle, analyse, explain, generate, grade, rate
from tests.engine.explanation.test_grading import flipped, turned
from tests.support.random_boards import random_record
from tests.support.technique_boards import TECHNIQUE_BOARDS

VARIANTS = ("classic", "akagram", "regional")


def path_of(rating, move):
    return [
        (each.level, each.depth, each.undecided, {*map(move, each.moves)}, {*map(move, each.lit)})
        for each in rating.rounds
    ]


def check_each_way_up(record):
    """Returns the levels of the path."""
    puzzle = Puzzle.from_dict(record)
    rating, graded = rate(puzzle), grade(puzzle)
    if graded is None:
        assert rating is None, record
        return set()
    levels = {each.level for each in rating.rounds}
    assert (rating.difficulty, max(levels, default=1)) == graded[:2], record
    assert min(int(rating.value), 4) == 1 + list(Difficulty).index(graded.difficulty)
    places = {(r, c): (r, c) for r in range(puzzle.rows) for c in range(puzzle.columns)}
    for turn in range(8):
        last = len(record["grid"]) - 1
        record = flipped(record) if turn == 4 else turned(record)
        places = {
            start: (last - r, c) if turn == 4 else (c, last - r) for start, (r, c) in places.items()
        }
        other = rate(Puzzle.from_dict(record))
        assert (other.value, other.bottlenecks) == (rating.value, rating.bottlenecks), record
        assert path_of(other, tuple) == path_of(rating, places.get), record
    return levels


def test_random_mixtures_have_one_path_whichever_way_up():
    levels = set()
    for seed in range(1500):
        record = random_record(random.Random(seed), 9, marks=False, smallest_side=4)
        levels |= check_each_way_up(record)
    assert levels == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("difficulty", Difficulty)
def test_generated_puzzles_have_one_path_whichever_way_up(variant, difficulty):
    puzzles = list(generate(variant, 8, 9, difficulty, count=12, seed=16))
    assert all(check_each_way_up(puzzle.to_dict()) for puzzle in puzzles)
    assert len({rate(puzzle).value for puzzle in puzzles}) >= 6


@pytest.mark.parametrize("code", TECHNIQUE_BOARDS)
def test_each_technique_gives_one_path_whichever_way_up(code):
    check_each_way_up(TECHNIQUE_BOARDS[code][0])


def test_a_path_worked_out_on_paper():
    rating = rate(Puzzle(["1.#", "..."]))
    assert rating.rounds == (
        (2, 0, 4, ((1, 1),), ()),
        (1, 0, 3, ((0, 1),), ()),
        (1, 0, 2, ((1, 0),), ()),
        (1, 0, 1, ((1, 2),), ()),
    )
    assert [round(each.effort, 2) for each in rating.rounds] == [9, 2.58, 2, 1]
    assert (rating.value, rating.bottlenecks) == (2.04, (0,))


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_open_cell_is_decided_in_one_round(variant):
    puzzle = next(generate(variant, 9, 9, "expert", seed=2))
    rating = rate(puzzle)
    left = {(r, c) for r in range(9) for c in range(9) if puzzle.is_open(r, c)}
    for each in rating.rounds:
        assert each.undecided == len(left)
        for cell in each.moves + each.lit:
            left.remove(cell)
    assert not left


def test_bottlenecks_are_the_narrowest_rounds_of_the_grade():
    found = 0
    for puzzle in generate("classic", 10, 10, "medium", count=20, seed=3):
        rating = rate(puzzle)
        narrowness = {
            index: each.undecided / len(each.moves)
            for index, each in enumerate(rating.rounds)
            if each.level == 2
        }
        chosen = [narrowness.pop(index) for index in rating.bottlenecks]
        assert len(chosen) <= 3
        assert all(other <= min(chosen, default=4) for other in narrowness.values())
        found += len(chosen)
    assert found > 20


def test_many_what_ifs_rate_above_one():
    def what_ifs(puzzle):
        return sum(step.technique[0] == "W" for step in explain(Game(puzzle)).steps)

    puzzles = sorted(generate("akagram", 9, 9, "expert", count=30, seed=1), key=what_ifs)
    assert what_ifs(puzzles[-1]) >= 4 * what_ifs(puzzles[0])
    assert rate(puzzles[-1]).value > rate(puzzles[0]).value + 0.2


def test_explain_rates_what_is_left_and_analyse_the_whole():
    puzzle = next(generate("classic", 8, 8, "hard", seed=1))
    game, whole = Game(puzzle), rate(puzzle).value
    assert explain(game).rating == analyse(game).rating == whole
    solved = Game(puzzle, game.solve().solution)
    assert (explain(solved).rating, analyse(solved).rating) == (1, whole)


@pytest.mark.parametrize("grid", [[".."], ["4."]])
def test_no_grade_means_no_rating(grid):
    game = Game(Puzzle(grid))
    assert rate(game.puzzle) is explain(game).rating is analyse(game).rating is None


def test_a_limit_gives_the_whole_rating_or_none():
    puzzle = next(generate("regional", 9, 9, "expert", seed=1))
    results = {rate(puzzle, budget=budget) for budget in (0, *(2**n for n in range(24)))}
    assert results == {None, rate(puzzle)}


def test_a_path_that_is_paused_goes_on_where_it_was():
    """A board this large takes many slices of work, which end at other places each way up."""
    assert check_each_way_up(next(generate("classic", 60, 60, "expert", seed=1)).to_dict())
