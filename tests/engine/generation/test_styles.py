"""Puzzles whose walls are drawn in a style."""

import hashlib
import itertools
import json
import statistics
import threading
from collections import Counter

import pytest

from lamplighter.engine import GenerationError, Style, Symmetry, generate, grade
from lamplighter.engine.errors import GenerationCancelled
from lamplighter.engine.explanation.techniques import LADDER
from lamplighter.engine.generation import patterned_attempts
from tests.support import reference
from tests.support.good_puzzles import assert_fair, is_connected, walls_of

VARIANTS = ("classic", "akagram", "regional")
GRADES = ("easy", "medium", "hard", "expert")
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS = tuple(itertools.product((1, -1), repeat=2))
every_style = pytest.mark.parametrize("style", Style)

# A digest of what each style gives. They hold every platform to the same puzzles.
DIGESTS = {
    "mixed": "7449835468e87688",
    "diagonals": "fe24202212d0d99c",
    "rings": "fbdfa904be610091",
    "pinwheels": "4dd1c0be24680602",
    "lattices": "c3c92da1fbf8ccd0",
    "motif": "5dab876e4633c93f",
    "blocks": "3fa062a31df5a456",
    "bars": "9efcbbe69958c711",
    "stars": "ba3326ad334f4840",
    "snakes": "73ab2c1d9b20a23d",
}


def density_of(puzzle):
    return 100 * len(walls_of(puzzle)) / (puzzle.rows * puzzle.columns)


def has_symmetry(puzzle, symmetry):
    walls = walls_of(puzzle)
    return all(symmetry.images(wall, puzzle.rows, puzzle.columns) <= walls for wall in walls)


def inward_corners(cells):
    return sum(
        (r + down, c) in cells and (r, c + across) in cells and (r + down, c + across) not in cells
        for r, c in cells
        for down, across in CORNERS
    )


def one_of_each_kind(style):
    sizes = itertools.cycle([(7, 7), (10, 10), (8, 13), (9, 9), (11, 8)])
    for variant, difficulty in itertools.product(VARIANTS, GRADES):
        yield next(generate(variant, *next(sizes), difficulty, seed=1, style=style))
    yield next(generate("classic", 17, 17, "hard", seed=1, style=style))
    yield next(generate("classic", 24, 36, "medium", seed=1, style=style))
    yield next(generate("classic", 9, 9, "easy", density=40, symmetry="mirror", style=style))
    yield next(generate("regional", 9, 9, "medium", style=style, symmetric_courtyards=True))


@every_style
def test_puzzles_are_fair_and_a_seed_gives_them_on_every_platform(style):
    puzzles = list(one_of_each_kind(style))
    for puzzle in puzzles:
        variant, _, difficulty, *_ = puzzle.id.split("-")
        assert_fair(puzzle, variant, difficulty)
        assert is_connected(reference.cells_with(puzzle.grid, "."))
        if variant == "regional":
            assert max(inward_corners(set(count.cells)) for count in puzzle.counts) <= 2
    records = json.dumps([puzzle.to_dict() for puzzle in puzzles], sort_keys=True)
    assert hashlib.sha256(records.encode()).hexdigest()[:16] == DIGESTS[style]


@every_style
def test_density_and_symmetry_are_kept_when_given(style):
    requests = itertools.cycle([(12, 25), (9, 40), (7, 10)])
    for symmetry, (side, density) in zip((*Symmetry, Symmetry.NONE), requests, strict=False):
        options = {"density": density, "symmetry": symmetry, "style": style}
        (puzzle,) = generate("classic", side, side, "medium", **options)
        assert has_symmetry(puzzle, symmetry)
        assert abs(density_of(puzzle) - density) <= 5
        assert is_connected(reference.cells_with(puzzle.grid, "."))


@every_style
def test_walls_seldom_come_twice(style):
    puzzles = generate("akagram", 10, 10, "easy", count=30, style=style)
    assert len({frozenset(walls_of(puzzle)) for puzzle in puzzles}) >= 26


def share_of_walls(style, *arrangements):
    """The share of a style's walls that have others at all the steps of one arrangement."""
    boards = [walls_of(p) for p in generate("classic", 12, 12, "easy", count=12, style=style)]
    return statistics.mean(
        any(
            all((r + down, c + across) in walls for down, across in steps) for steps in arrangements
        )
        for walls in boards
        for r, c in walls
    )


def test_families_look_like_their_names():
    by_a_side, by_a_corner = [[step] for step in SIDES], [[step] for step in CORNERS]
    in_a_square = [[(down, 0), (0, across), (down, across)] for down, across in CORNERS]
    assert share_of_walls("stars", *by_a_side) == 0
    assert share_of_walls("diagonals", *by_a_side) == 0
    assert share_of_walls("diagonals", *by_a_corner) > 0.75
    assert share_of_walls("bars", *by_a_side) > 0.75
    assert share_of_walls("bars", *in_a_square) == 0
    assert share_of_walls("blocks", *in_a_square) > 0.5
    for puzzle in generate("classic", 12, 12, "easy", count=8, style="pinwheels"):
        assert has_symmetry(puzzle, Symmetry.QUARTER_TURN)
        assert not has_symmetry(puzzle, Symmetry.MIRROR)


@pytest.mark.parametrize("style", [style for style in Style if style != "pinwheels"])
def test_no_pattern_spins_like_a_swastika_unless_that_is_asked_for(style):
    for side in (7, 10):
        for puzzle in generate("classic", side, side, "easy", count=150, style=style):
            spins = has_symmetry(puzzle, Symmetry.QUARTER_TURN)
            assert has_symmetry(puzzle, Symmetry.MIRROR) or not spins


def test_mixed_varies_density_and_symmetry_and_favours_ones():
    puzzles = list(generate("classic", 10, 10, "medium", count=100, style="mixed"))
    assert statistics.pstdev(map(density_of, puzzles)) > 4
    assert 20 < sum(has_symmetry(puzzle, Symmetry.DOUBLE_MIRROR) for puzzle in puzzles) < 60
    digits = Counter("".join(row for puzzle in puzzles for row in puzzle.grid))
    assert digits["1"] > 1.3 * digits["2"] > 2.6 * digits["3"] > 0


@pytest.mark.parametrize(
    ("variant", "side", "difficulty", "has_loose_dots"),
    [("classic", 10, "expert", False), ("regional", 9, "expert", True)],
)
def test_mending_moves_no_wall_of_the_figure(
    monkeypatch, variant, side, difficulty, has_loose_dots
):
    drawn, draw = [], patterned_attempts.draw_pattern
    monkeypatch.setattr(
        patterned_attempts, "draw_pattern", lambda *args: drawn.append(draw(*args)) or drawn[-1]
    )
    changes = Counter()
    for puzzle in generate(variant, side, side, difficulty, count=6, style="mixed"):
        is_open = (symbol == "." for symbol in "".join(puzzle.grid))
        changes.update(zip(drawn[-1].cells.decode(), is_open, strict=True))
    assert changes["#", True] == 0 < changes["#", False]
    assert changes[".", False] == changes["+", True]
    assert (changes["+", True] > 0) == has_loose_dots


def test_every_wall_number_is_needed():
    allowed = [technique.code for technique in LADDER if technique.level <= 4]
    for puzzle in generate("classic", 10, 10, "hard", count=8, style="mixed"):
        for row, column in reference.cells_with(puzzle.grid, "01234"):
            grid = list(puzzle.grid)
            grid[row] = f"{grid[row][:column]}#{grid[row][column + 1 :]}"
            assert grade(puzzle.replace(grid=grid), allowed) is None


@pytest.mark.parametrize(
    ("symmetry", "rows", "columns", "image"),
    [
        ("half-turn", 8, 11, lambda r, c: (7 - r, 10 - c)),
        ("half-turn", 9, 9, lambda r, c: (8 - r, 8 - c)),
        ("quarter-turn", 10, 10, lambda r, c: (c, 9 - r)),
        ("mirror", 10, 9, lambda r, c: (r, 8 - c)),
        ("double-mirror", 11, 11, lambda r, c: (10 - r, c)),
    ],
)
def test_symmetric_courtyards(symmetry, rows, columns, image):
    options = {"style": "motif", "seed": 1, "symmetry": symmetry, "symmetric_courtyards": True}
    for puzzle in generate("regional", rows, columns, "medium", **options):
        assert_fair(puzzle, "regional", "medium")
        courtyards = {frozenset(count.cells) for count in puzzle.counts}
        assert {frozenset(image(*cell) for cell in cells) for cells in courtyards} == courtyards


@pytest.mark.parametrize(
    ("variant", "options", "advice"),
    [
        ("classic", {"style": "paisley"}, "one of mixed, diagonals"),
        ("classic", {"symmetric_courtyards": True}, "only regional"),
        ("regional", {"symmetric_courtyards": True, "symmetry": "none"}, "half-turn would work"),
        ("regional", {"symmetric_courtyards": True, "symmetry": "mirror"}, "an odd number"),
    ],
)
def test_a_bad_request_is_refused_at_once(variant, options, advice):
    with pytest.raises(GenerationError, match=advice):
        generate(variant, 10, 10, "easy", **options)


def test_an_impossible_request_ends_with_advice():
    with pytest.raises(GenerationError, match=r"2x2 in the rings style; .* would work"):
        next(generate("classic", 2, 2, "expert", style="rings"))


def test_cancelling_works_even_while_no_pattern_comes_out(monkeypatch):
    cancel = threading.Event()
    monkeypatch.setattr(patterned_attempts, "draw_pattern", lambda *_: cancel.set())
    with pytest.raises(GenerationCancelled):
        next(generate("classic", 10, 10, "easy", style="mixed", cancel=cancel))


def test_a_large_pattern_is_cancelled_while_it_is_drawn(monkeypatch):
    cancel, drawn, draw = threading.Event(), [], patterned_attempts.draw_pattern
    monkeypatch.setattr(
        patterned_attempts, "draw_pattern", lambda *args: cancel.set() or drawn.append(draw(*args))
    )
    with pytest.raises(GenerationCancelled):
        next(generate("classic", 200, 200, "easy", style="stars", cancel=cancel))
    assert drawn == []
