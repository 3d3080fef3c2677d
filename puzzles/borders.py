"""Regions as other programs keep them: borders between cells, and numbers on cells."""

from collections.abc import Iterable

from lamplighter.engine import Game, Puzzle
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.cells import OPEN_CELLS, game_of, place_of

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


def borders_of(puzzle: Puzzle) -> list[Edge]:
    """The edges between open cells that are not in the same region."""
    cells, region_of = "".join(puzzle.grid), [n for row in puzzle.regions or () for n in row]
    return [
        (a, b)
        for a, b in edges(puzzle.rows, puzzle.columns)
        if region_of[a] != region_of[b] and cells[a] == cells[b] == "."
    ]


def pieces_of(puzzle: Puzzle, borders: Iterable[Edge]) -> list[tuple[int | None, list[int]]]:
    """Each group of open cells between these borders and walls, after the number of its region."""
    region_of = [number for row in puzzle.regions or () for number in row]
    pieces = regions_within("".join(puzzle.grid), puzzle.columns, set(borders))
    return [(region_of[piece[0]], piece) for piece in pieces]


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
