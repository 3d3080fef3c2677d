"""Regions that span many words of a plane are counted later than the rest, but never missed."""

import random

import pytest

from lamplighter.engine import Game
from tests.support import reference, tough_boards


def with_woven_regions(rng, side):
    grid, bulbs = tough_boards.planted(rng, side, 0.3)
    count = rng.choice((2, 12, 40))
    regions = [[rng.randrange(count) if symbol == "." else None for symbol in row] for row in grid]
    totals = [sum(regions[r][c] == number for r, c in bulbs) for number in range(count)]
    grid = tough_boards.numbered(rng, grid, bulbs, 0.8)
    return {"grid": grid, "regions": regions, "region_totals": totals}


@pytest.mark.parametrize("seed", range(12))
def test_every_solution_meets_every_count(seed):
    record = with_woven_regions(random.Random(seed), 20)
    solutions = [
        rows for rows, _ in zip(Game.from_dict(record).solutions(), range(8), strict=False)
    ]
    assert solutions
    for rows in solutions:
        assert reference.is_complete(record, reference.cells_with(rows, "*"))


def test_a_cross_from_a_large_region_reaches_the_wall_beside_it():
    grid = [".#" + "." * 68, "#" + "." * 69, *["." * 70] * 9]
    grid[5] = "." * 30 + "1" + "." * 39
    regions = [[None] * 70 for _ in grid]
    for row, column in ((0, 0), (2, 9), (4, 30), (5, 29), (5, 31), (6, 30), (8, 16), (10, 27)):
        regions[row][column] = 0
    record = {"grid": grid, "regions": regions}
    result = Game.from_dict(record).solve()
    assert (result.status, result.stats.decisions) == ("none", 0)


def test_one_region_over_the_whole_board_takes_linear_work():
    grid = tough_boards.read_off(256)["grid"]
    regions = [[0 if symbol == "." else None for symbol in row] for row in grid]
    result = Game.from_dict({"grid": grid, "regions": regions, "region_totals": [128**2]}).solve()
    assert result.status == "unique"
    assert result.stats.work < 2 * 256**2
