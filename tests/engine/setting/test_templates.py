"""Filling in a setter's walls, held to brute force."""

import itertools
import json
import pickle
import random
import threading
from pathlib import Path

import pytest

from lamplighter.engine import (
    Game,
    GenerationError,
    Puzzle,
    Symmetry,
    TemplateError,
    analyse,
    fill_template,
    generate,
    grade,
)
from lamplighter.engine.setting.templates.blanks import bare_walls
from lamplighter.engine.setting.templates.rare_solutions import rare_solutions
from tests.support import reference
from tests.support.random_boards import random_record

PUBLISHED = Path(__file__).resolve().parents[4] / "shared/corpus/published.jsonl"
WALLS = Puzzle(
    [
        "..#...#..",
        ".........",
        "#.......#",
        "...#.#...",
        "....#....",
        "...#.#...",
        "#.......#",
        ".........",
        "..#...#..",
    ]
)
RING = Puzzle(["...", ".#.", "..."])


def numbers(puzzle):
    return {(r, c): puzzle.grid[r][c] for r, c in reference.cells_with(puzzle.grid, "01234")}


def refusal(template, *arguments, **options):
    with pytest.raises(TemplateError) as raised:
        next(fill_template(template, *arguments, **options))
    return raised.value


def assert_keeps(template, puzzle):
    """The same walls, and every clue of the template with the same cells."""
    assert bare_walls(puzzle).grid == bare_walls(template).grid
    counts = {(count.kind, count.cells, count.target) for count in puzzle.counts}
    assert counts >= {(count.kind, count.cells, count.target) for count in template.counts}


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
@pytest.mark.parametrize("difficulty", [None, "easy", "medium", "hard", "expert"])
def test_a_pattern_gets_the_variant_and_grade_asked_for(variant, difficulty):
    [puzzle] = fill_template(WALLS, difficulty, variant=variant)
    assert_keeps(WALLS, puzzle)
    assert (puzzle.variant, Game(puzzle).solve().status) == (variant, "unique")
    assert puzzle.difficulty == grade(puzzle).difficulty == (difficulty or puzzle.difficulty)
    if variant == "akagram":
        assert None not in (*puzzle.row_totals, *puzzle.column_totals)
    if variant == "regional":
        assert [[n is not None for n in row] for row in puzzle.regions] == [
            [symbol == "." for symbol in row] for row in WALLS.grid
        ]


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_no_new_number_can_go_without_a_harder_grade(difficulty):
    [puzzle] = fill_template(WALLS, difficulty)
    for row, column in numbers(puzzle):
        grid = [list(line) for line in puzzle.grid]
        grid[row][column] = "#"
        graded = grade(Puzzle(["".join(line) for line in grid]))
        assert graded is None or graded.difficulty != difficulty


@pytest.mark.parametrize("seed", range(3))
def test_any_board_keeps_its_clues_and_gets_one_solution_or_a_true_refusal(seed):
    rng, refusals = random.Random(seed), []
    for _ in range(50):
        template = Puzzle.from_dict(random_record(rng, 5, marks=False))
        variant = rng.choice([None, "classic", "akagram", "regional"])
        try:
            [puzzle] = fill_template(template, variant=variant, seed=seed)
        except TemplateError as error:
            refusals.append((error, bool(reference.completions(template.to_dict()))))
        else:
            assert_keeps(template, puzzle)
            assert len(reference.completions(puzzle.to_dict())) == 1
    assert 0 < len(refusals) < 35
    for error, is_solvable in refusals:
        assert ("have no solution" in str(error)) != is_solvable
        assert error.cells or not is_solvable


@pytest.mark.parametrize("digits", ["01234", "012", "1", "02"])
def test_a_small_pattern_is_refused_only_if_no_numbering_exists(digits):
    rng, outcomes = random.Random(digits), set()
    for _ in range(25):
        grid = ["".join(rng.choices(".#", (4, 1), k=4)) for _ in range(rng.randint(2, 4))]
        walls = sorted(reference.cells_with(grid, "#"))
        readings = [
            [len(bulbs & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}) for r, c in walls]
            for bulbs in reference.completions({"grid": grid})
        ]
        is_possible = any(
            not any(
                all(a == b for a, b in zip(ours, other, strict=True) if str(a) in digits)
                for other in readings
                if other is not ours
            )
            for ours in readings
        )
        outcomes.add(is_possible)
        if is_possible:
            [puzzle] = fill_template(Puzzle(grid), digits=digits)
            assert set(numbers(puzzle).values()) <= set(digits)
        else:
            assert refusal(Puzzle(grid), digits=digits).cells
    assert outcomes == {True, False}


@pytest.mark.parametrize("symmetry", list(Symmetry))
def test_numbers_are_placed_symmetrically_round_those_already_written(symmetry):
    template = WALLS.replace(grid=["..3...#..", *WALLS.grid[1:]])
    for puzzle in fill_template(template, "medium", digits=[0, 1, 2], symmetry=symmetry, count=3):
        written = numbers(puzzle)
        assert all(symmetry.images(cell, 9, 9) <= written.keys() for cell in written)
        assert [cell for cell, digit in written.items() if digit > "2"] == [(0, 2)]
        assert grade(puzzle).difficulty == "medium"


def test_courtyards_are_laid_out_round_those_already_drawn():
    whole = next(generate("regional", 8, 8, "medium"))
    kept = [[n if n is not None and n % 3 == 0 else None for n in row] for row in whole.regions]
    template = whole.replace(regions=kept)
    [puzzle] = fill_template(template)
    assert_keeps(template, puzzle)
    assert len(puzzle.counts) > len(template.counts)
    assert (puzzle.variant, Game(puzzle).solve().status) == ("regional", "unique")


def test_asking_again_gives_another_and_a_seed_gives_the_same():
    template = WALLS.replace(id="star", title="Star", difficulty="mine")
    puzzles = list(fill_template(template, count=5, seed=7))
    assert len({puzzle.grid for puzzle in puzzles}) == 5
    assert [puzzle.id for puzzle in puzzles[:3]] == ["star", "star-2", "star-3"]
    assert {(p.title, p.difficulty == grade(p).difficulty) for p in puzzles} == {("Star", True)}
    assert list(fill_template(template, count=2, seed=7)) == puzzles[:2]
    assert next(fill_template(template, seed=8)) != puzzles[0]
    with pytest.raises(GenerationError, match="found only 1 different puzzle"):
        list(fill_template(RING, count=2))


def test_a_finished_puzzle_gets_more_numbers_only_for_an_easier_grade():
    puzzle = Puzzle(["1.#", "..."])
    assert next(fill_template(puzzle)) == puzzle.replace(difficulty="medium")
    assert next(fill_template(puzzle, "easy")).grid == ("1.2", "...")
    assert "already written make this medium" in str(refusal(puzzle, "hard"))


def test_a_refusal_names_the_cells_that_no_number_settles():
    room = Puzzle(["....#.", "....##", "....#.", "....##", "#####."])
    error = refusal(room)
    assert "with a number on every wall, the closest try leaves 4 cells unsettled" in str(error)
    assert len(error.cells) == 4
    assert set(error.cells) <= set(itertools.product(range(3), repeat=2))
    assert pickle.loads(pickle.dumps(error)).cells == error.cells


@pytest.mark.parametrize(
    ("grid", "options", "cause", "cells"),
    [
        (RING.grid, {"digits": "01"}, "all digits would work", [(0, 0), (0, 2), (2, 0), (2, 2)]),
        (RING.grid, {"difficulty": "expert"}, "found is easier; easy would work", []),
        (["..", ".."], {}, "no blank wall to number", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        (["4..", ".#."], {}, "the 4 at r1c1 cannot be met", [(0, 0)]),
        (["1..", "..."], {"symmetry": "half-turn"}, "no wall opposite r1c1", [(0, 0)]),
        (
            ["2..", "...", "..#"],
            {"symmetry": "half-turn", "digits": "3"},
            "call for other digits opposite them; all digits or no symmetry would work",
            [],
        ),
    ],
)
def test_a_refusal_says_what_stood_in_the_way(grid, options, cause, cells):
    error = refusal(Puzzle(grid), **options)
    assert cause in str(error)
    assert list(error.cells) == cells


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"digits": "015"}, "digits must be from 0 to 4, not '5'"),
        ({"difficulty": "fiendish"}, "difficulty must be one of"),
        ({"variant": "regional", "digits": "01"}, "a regional puzzle is given none"),
        ({"symmetry": "quarter-turn"}, "needs a square board"),
        ({"count": -1}, "count must be 0 or more"),
    ],
)
def test_a_wrong_request_is_refused_at_once(options, cause):
    with pytest.raises(GenerationError, match=cause):
        fill_template(Puzzle(["..#"]), **options)


def test_rare_solutions_are_those_whose_wall_numbers_no_other_shares():
    rng, found = random.Random(0), 0
    for _ in range(40):
        width = rng.randint(1, 5)
        grid = ["".join(rng.choices(".#1", (8, 2, 1), k=width)) for _ in range(rng.randint(1, 4))]
        walls = sorted(reference.cells_with(grid, "#"))
        readings = {
            bulbs: [len(bulbs & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}) for r, c in walls]
            for bulbs in reference.completions({"grid": grid})
        }
        alone = {b for b in readings if list(readings.values()).count(readings[b]) == 1}
        rare = rare_solutions(Puzzle(grid), "".join(grid).encode())
        assert {
            frozenset(divmod(i, width) for i, s in enumerate(each) if s == ord("*"))
            for each in rare
        } == alone
        found += len(alone)
    assert found > 20


def test_it_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(GenerationError, match="cancelled"):
        next(fill_template(WALLS, cancel=cancel))


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the corpus is not here")
def test_published_patterns_are_numbered_and_made_unique_without_new_walls():
    records = map(json.loads, PUBLISHED.read_text().splitlines())
    boards = [bare_walls(Puzzle.from_dict(record)) for record in records]
    for walls in [board for board in boards if board.rows * board.columns <= 200][::3]:
        assert Game(next(fill_template(walls))).solve().status == "unique"
        suggestion = analyse(Game(walls)).suggestion
        assert suggestion is None or {clue.kind for clue in suggestion.clues} == {"wall"}
