"""The places where a clue could be written without changing the board's shape or variant."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from lamplighter.engine.puzzle import Cell, Puzzle, Variant
from lamplighter.engine.setting.ambiguity import differences
from lamplighter.engine.setting.clues import BULB, Clue, ClueKind


def neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


class Slots:
    """Blank walls, hidden totals and uncounted courtyards, as clues without a value."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._columns = puzzle.columns
        self.clues = _blank_walls(puzzle) + _hidden_totals(puzzle) + _uncounted_regions(puzzle)
        self._over: dict[int, list[int]] = defaultdict(list)
        for number, clue in enumerate(self.clues):
            for row, column in clue.cells:
                self._over[row * puzzle.columns + column].append(number)

    def filled(self, numbers: Iterable[int], solution: bytes) -> list[Clue]:
        """Some of the slots, with the values that a solution gives them."""
        return [
            clue._replace(value=sum(solution[r * self._columns + c] == BULB for r, c in clue.cells))
            for clue in map(self.clues.__getitem__, numbers)
        ]

    def shifts(self, solution: bytes, rival: bytes) -> dict[int, int]:
        """The slots that tell two solutions apart, and how many more bulbs the rival gives."""
        shifts: Counter[int] = Counter()
        for cell in differences(solution, rival):
            for number in self._over.get(cell, ()):
                shifts[number] += 1 if rival[cell] == BULB else -1
        return {number: shift for number, shift in shifts.items() if shift}


def _blank_walls(puzzle: Puzzle) -> list[Clue]:
    if puzzle.variant is Variant.REGIONAL:
        return []
    return [
        Clue(ClueKind.WALL, row, column, cells=open_neighbours(puzzle, (row, column)))
        for row, line in enumerate(puzzle.grid)
        for column, symbol in enumerate(line)
        if symbol == "#"
    ]


def open_neighbours(puzzle: Puzzle, cell: Cell) -> tuple[Cell, ...]:
    return tuple(other for other in neighbours(cell) if puzzle.is_open(*other))


def _hidden_totals(puzzle: Puzzle) -> list[Clue]:
    rows, columns = range(puzzle.rows), range(puzzle.columns)
    across = puzzle.row_totals or [None] * puzzle.rows
    down = puzzle.column_totals or [None] * puzzle.columns
    if all(total is None for total in (*across, *down)):
        return []
    return [
        Clue(ClueKind.ROW, r, None, cells=tuple((r, c) for c in columns if puzzle.is_open(r, c)))
        for r in rows
        if across[r] is None
    ] + [
        Clue(ClueKind.COLUMN, None, c, cells=tuple((r, c) for r in rows if puzzle.is_open(r, c)))
        for c in columns
        if down[c] is None
    ]


def _uncounted_regions(puzzle: Puzzle) -> list[Clue]:
    members: dict[int, list[Cell]] = defaultdict(list)
    for row, line in enumerate(puzzle.regions or ()):
        for column, region in enumerate(line):
            if region is not None and puzzle.region_total(region) is None:
                members[region].append((row, column))
    return [
        Clue(ClueKind.REGION, *cells[0], None, region, tuple(cells))
        for region, cells in members.items()
    ]
