"""Regions as other programs keep them: borders between cells, and numbers on cells."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from lamplighter.engine import Game, Puzzle
from lamplighter.puzzles.cells import OPEN_CELLS, cannot_hold, game_of, place_of
from lamplighter.puzzles.formats.base import ReadError

Edge = tuple[int, int]
"""Two neighbouring cells, by their indexes in reading order, the earlier one first."""


def edges(rows: int, columns: int) -> list[Edge]:
    """Every edge: those between left and right neighbours, then upper and lower ones."""
    size = rows * columns
    return [
        *((cell, cell + 1) for cell in range(size) if (cell + 1) % columns),
        *((cell, cell + columns) for cell in range(size - columns)),
    ]


def regional_game(
    cells: str, columns: int, borders: set[Edge], numbers: Iterable[tuple[int, int]], **labels: str
) -> Game:
    """The game with these borders. `numbers` pairs cells with totals; other regions have none."""
    regions = regions_within(cells, columns, borders)
    region_of = {cell: index for index, region in enumerate(regions) for cell in region}
    totals: list[int | None] = [None] * len(regions)
    for cell, number in numbers:
        if cell not in region_of:
            raise ReadError(f"the number at {place_of(cell, columns)} is on a wall")
        index = region_of[cell]
        if totals[index] not in (None, number):
            number = len(regions[index]) + 1  # two numbers cannot both be met, and nor can this
        totals[index] = number
    rows = [
        [region_of.get(cell) for cell in range(start, start + columns)]
        for start in range(0, len(cells), columns)
    ]
    given = None if all(total == 1 for total in totals) else totals
    return game_of(cells, columns, regions=rows, region_totals=given, **labels)


def drawn_regions(
    puzzle: Puzzle, format_name: str
) -> tuple[list[bool], list[tuple[list[int], int]]]:
    """Whether each of `edges` is a border, and the cells and total of each numbered region."""
    cells, columns = "".join(puzzle.grid), puzzle.columns
    if cells.strip(".#"):
        raise cannot_hold(format_name, "numbered walls together with regions")
    region_of = [number for row in puzzle.regions or () for number in row]
    all_edges = edges(puzzle.rows, columns)
    walled = {(a, b) for a, b in all_edges if "#" in (cells[a], cells[b])}
    borders = {(a, b) for a, b in all_edges if region_of[a] != region_of[b]} - walled
    numbered, seen = [], set()
    for part in regions_within(cells, columns, borders):
        number = region_of[part[0]]
        total = None if number is None else puzzle.region_total(number)
        if total and number in seen:
            where = place_of(part[0], columns)
            raise cannot_hold(format_name, f"a region in separate pieces, like the one at {where}")
        seen.add(number)
        if total is not None:
            numbered.append((part, total))
    borders.update(list(_bridges(puzzle.rows, columns, borders, walled)))
    return [edge in borders for edge in all_edges], numbered


def _bridges(rows: int, columns: int, borders: set[Edge], walled: set[Edge]) -> Iterator[Edge]:
    """The edges of walls that interrupt a straight border. Setters draw it straight through."""
    size = rows * columns
    upright = ([(c, c + 1) for c in range(left, size, columns)] for left in range(columns - 1))
    level = (
        [(c, c + columns) for c in range(top, top + columns)]
        for top in range(0, size - columns, columns)
    )
    for line in (*upright, *level):
        runs = [list(run) for _, run in groupby(line, walled.__contains__)]
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
            if before[-1] in borders and after[0] in borders:
                yield from run


def regions_within(cells: str, columns: int, borders: set[Edge]) -> list[list[int]]:
    """The connected groups of open cells, each in reading order."""
    unvisited = {cell for cell, symbol in enumerate(cells) if symbol in OPEN_CELLS}
    regions = []
    for first in sorted(unvisited):
        if first not in unvisited:
            continue
        unvisited.remove(first)
        region = [first]
        for cell in region:
            left = cell - 1 if cell % columns else -1
            right = cell + 1 if (cell + 1) % columns else -1
            for other in (cell - columns, left, right, cell + columns):
                if other in unvisited and (min(cell, other), max(cell, other)) not in borders:
                    unvisited.remove(other)
                    region.append(other)
        regions.append(sorted(region))
    return regions
