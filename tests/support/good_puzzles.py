"""What every generated or bundled puzzle must be."""

from lamplighter.engine import Game, Puzzle, explain
from tests.support import reference


def is_connected(cells):
    cells = set(cells)
    reached = [cells.pop()]
    for r, c in reached:
        beside = cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        cells -= beside
        reached.extend(beside)
    return not cells


def walls_of(puzzle):
    return reference.cells_with(puzzle.grid, "#01234")


def assert_fair(puzzle, variant, difficulty):
    """One solution by search, the stated grade by explaining, and the variant's clues needed."""
    result = Game(puzzle).solve()
    assert result.status == "unique"
    assert reference.is_complete(puzzle.to_dict(), reference.cells_with(result.solution, "*"))
    explanation = explain(Game(puzzle))
    assert (explanation.status, explanation.difficulty) == ("solved", difficulty)
    assert (puzzle.variant, puzzle.difficulty) == (variant, difficulty)
    if variant != "classic":
        assert Game(Puzzle(puzzle.grid)).solve().status == "multiple"
    if variant == "akagram":
        assert None not in (*puzzle.row_totals, *puzzle.column_totals)
    if variant == "regional":
        assert_good_courtyards(puzzle)


def assert_good_courtyards(puzzle):
    courtyards = [count.cells for count in puzzle.counts]
    sizes = [len(cells) for cells in courtyards]
    assert sum(sizes) == len(reference.cells_with(puzzle.grid, "."))
    assert all(count.target == 1 for count in puzzle.counts)
    assert all(map(is_connected, courtyards))
    assert sizes.count(1) <= len(sizes) * (0.25 if puzzle.difficulty == "easy" else 0.08)
    assert max(sizes) <= 3 * sum(sizes) / len(sizes)
