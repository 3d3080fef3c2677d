"""What tells courtyards apart beside their borders: shades, letters and totals."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from itertools import chain, count

from .borders import Borders
from .labels import courtyard_label, region_name
from .rules import Cell, Rules

SHADES = 8
Shades = Mapping[int | None, int]
"""For each courtyard, a number that no neighbour has. It is seldom beyond the colours."""


def shades_of(puzzle: Rules, colours: int = SHADES) -> Shades:
    everyone = {region for line in puzzle.regions or () for region in line}
    return _reshaded({}, puzzle, dict(sorted(_cells_of(puzzle, everyone).items())), colours)


def shades_after_edit(puzzle: Rules, former: Rules, shades: Shades) -> Shades:
    """The former board's shades, changed only where a courtyard has come to touch its like."""
    touched: set[int | None] = set()
    for old, new in zip(former.regions or (), puzzle.regions or (), strict=True):
        if old != new:
            touched.update(*(pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]))
    return _reshaded(shades, puzzle, _cells_of(puzzle, touched), SHADES)


def letters_of(puzzle: Rules, borders: Borders) -> dict[Cell, str]:
    """A letter for every cell of each courtyard that comes in separate pieces."""
    unfilled = _cells_of(puzzle, borders.unfilled_regions()).values()
    split = [each for each in unfilled if len(piece_of(each[0], {*each}.__contains__)) < len(each)]
    return {cell: region_name(index) for index, cells in enumerate(split) for cell in cells}


def totals_of(puzzle: Rules) -> dict[Cell, str]:
    """A label for the first cell of each courtyard that does not want exactly one lantern."""
    totals = puzzle.region_totals or ()
    unusual = {region for region, total in enumerate(totals) if total != 1}
    return {
        cells[0]: courtyard_label(totals[region])
        for region, cells in _cells_of(puzzle, unusual).items()
    }


def cells_outside(puzzle: Rules) -> list[Cell]:
    """The open cells that are in no courtyard, on a board that has regions."""
    regions = enumerate(chain.from_iterable(puzzle.regions or ()))
    cells = (divmod(at, puzzle.columns) for at, region in regions if region is None)
    return [cell for cell in cells if puzzle.grid[cell[0]][cell[1]] == "."]


def _cells_of(puzzle: Rules, regions: Set[int | None]) -> dict[int, list[Cell]]:
    """The cells of some courtyards, all in reading order."""
    cells = defaultdict(list)
    for row, line in enumerate(puzzle.regions or () if regions else ()):
        for column, region in enumerate(() if regions.isdisjoint(line) else line):
            if region is not None and region in regions:
                cells[region].append((row, column))
    return cells


def _reshaded(
    former: Shades, puzzle: Rules, cells_of: Mapping[int, list[Cell]], colours: int
) -> Shades:
    shades, regions, rows, columns = dict(former), puzzle.regions or (), puzzle.rows, puzzle.columns
    for region, cells in cells_of.items():
        around = chain.from_iterable(map(neighbours, cells))
        near = {regions[r][c] for r, c in around if 0 <= r < rows and 0 <= c < columns}
        taken = set(map(shades.get, near - {region}))
        # Starting from the courtyard's own number puts all the shades to use.
        usual = ((region + step) % colours for step in range(colours))
        choices = chain([shades[region]] if region in shades else [], usual, count(colours))
        shades[region] = next(shade for shade in choices if shade not in taken)
    return shades


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def piece_of(start: Cell, belongs: Callable[[Cell], bool]) -> set[Cell]:
    """The cells that are joined to the start, side by side, through cells that belong."""
    piece, frontier = {start}, [start]
    while frontier:
        for cell in neighbours(frontier.pop()):
            if cell not in piece and belongs(cell):
                piece.add(cell)
                frontier.append(cell)
    return piece
