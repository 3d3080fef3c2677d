"""Small, repeatable timings of the engine: pytest benchmarks"""

import pytest

from lamplighter.engine import Game, generate
from lamplighter.engine.core.light import Light

BOARDS = [("classic", 10), ("classic", 25), ("akagram", 14), ("regional", 14)]


@pytest.fixture(scope="module", params=BOARDS, ids=lambda board: f"{board[0]}-{board[1]}")
def puzzle(request):
    variant, side = request.param
    return next(generate(variant, side, side, "expert"))


@pytest.fixture
def solved(puzzle):
    """The arguments of Light, for a board with all its bulbs."""
    return puzzle.compiled, "".join(Game(puzzle).solve().solution).encode()


@pytest.fixture
def half_played(puzzle):
    half = puzzle.rows // 2
    return [*Game(puzzle).solve().solution[:half], *puzzle.grid[half:]]


def test_beam_casting(benchmark, solved):
    assert benchmark(Light, *solved).dark_cells == 0


def test_clue_counting(benchmark, solved):
    assert benchmark(Light(*solved).wrong_counts) == []


def test_solve(benchmark, puzzle):
    record = puzzle.to_dict()
    assert benchmark(lambda: Game.from_dict(record).solve()).status == "unique"


def test_check(benchmark, puzzle, half_played):
    assert benchmark(Game(puzzle, half_played).check).status == "ok"


def test_hint(benchmark, puzzle, half_played):
    assert benchmark(lambda: Game(puzzle, half_played).hint()).status == "hint"
