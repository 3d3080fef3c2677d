"""Families of boards that each lean on one part of the search."""

from tests.support import reference
from tests.support.random_boards import planted_bulbs


def planted(rng, side, density):
    """A grid of blank walls, and one way to light it."""
    grid = ["".join(rng.choices("#.", (density, 1 - density), k=side)) for _ in range(side)]
    return grid, planted_bulbs(rng, reference.cells_with(grid, "."))


def with_totals(grid, bulbs):
    return {
        "grid": grid,
        "row_totals": [sum(r == row for r, _ in bulbs) for row in range(len(grid))],
        "column_totals": [sum(c == column for _, c in bulbs) for column in range(len(grid[0]))],
    }


def numbered(rng, grid, bulbs, share):
    def symbol(r, c):
        if grid[r][c] == "." or rng.random() >= share:
            return grid[r][c]
        return str(len(bulbs & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}))

    return ["".join(symbol(r, c) for c in range(len(row))) for r, row in enumerate(grid)]


def planted_mixture(rng, side):
    """Totals, some wall numbers and counted blocks: solvable, but with little to propagate."""
    grid, bulbs = planted(rng, side, 0.2)
    blocks = -(-side // 4)
    regions = [
        [r // 4 * blocks + c // 4 if symbol == "." else None for c, symbol in enumerate(row)]
        for r, row in enumerate(grid)
    ]
    totals = [0] * blocks**2
    for r, c in bulbs:
        totals[regions[r][c]] += 1
    record = with_totals(numbered(rng, grid, bulbs, 0.3), bulbs)
    return {**record, "regions": regions, "region_totals": totals}


def scattered_regions(rng, side):
    """Each bulb has a region of cells from anywhere, and crosses leave only a few ways to go.

    Counting refutes many of the wrong ways, on boards with and without a solution.
    """
    grid, bulbs = planted(rng, side, rng.choice((0, 0, 0, 0.02)))
    empty = sorted(reference.cells_with(grid, ".") - bulbs)
    regions = [[None] * side for _ in range(side)]
    for number, (r, c) in enumerate(sorted(bulbs)):
        regions[r][c] = number
    for r, c in empty:
        regions[r][c] = rng.randrange(len(bulbs))
    record = with_totals(grid, bulbs) if rng.random() < 0.7 else {"grid": grid}
    crosses = rng.sample(empty, int(len(empty) * rng.uniform(0.4, 0.7)))
    crosses += rng.sample(sorted(bulbs), rng.choice((0, 0, 1)))
    return reference.with_marks({**record, "regions": regions}, crosses=crosses)


def totals_that_disagree(rng, side):
    """The rows ask for one bulb more than the columns: plain to anyone who adds them up."""
    record = with_totals(*planted(rng, side, 0.2))
    totals = record["row_totals"]
    room = [len(row.replace("#", " ").split()) for row in record["grid"]]
    totals[max(range(side), key=lambda row: room[row] - totals[row])] += 1
    return record


def read_off(side):
    """A 4 in the middle of every walled room, which needs no search however many there are."""
    room = ("...#", ".4.#", "...#", "####")
    whole = side // 4 * 4
    rows = [(room[row % 4] * side)[:whole] for row in range(whole)]
    return {"grid": [row.ljust(side, "#") for row in rows + [""] * (side - whole)]}


def stubborn(side=24):
    """An open square whose courtyards are its wrapped diagonals.

    With an even side it has no solution, for a reason of parity that no search can see.
    """
    regions = [[(row + column) % side for column in range(side)] for row in range(side)]
    return {"grid": ["." * side] * side, "regions": regions}
