"""Clues, and a scratch copy of a board on which to add and remove them."""

import copy
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple, Self

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.core.compiled import CompiledPuzzle
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.errors import shown
from lamplighter.engine.marks import MARK_OF, SYMBOL_OF, Mark, as_rows
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle

OPEN, BULB, CROSS = (SYMBOL_OF[mark] for mark in (Mark.UNDECIDED, Mark.BULB, Mark.CROSS))
_WALL, _ZERO = b"#0"
_UNMARKED = bytes.maketrans(b"*x", b"..")
_BULB_BITS = bytes(BULB ^ OPEN if symbol == BULB else 0 for symbol in range(256))


class ClueKind(StrEnum):
    """What a Clue is."""

    WALL = "wall"
    """The number on a wall."""
    ROW = "row"
    COLUMN = "column"
    REGION = "region"
    """The count of a courtyard."""
    BULB = "bulb"
    CROSS = "cross"
    NEW_WALL = "new_wall"
    """Only in suggestions: an open cell becomes a wall, with or without a number."""
    REGION_CELL = "region_cell"
    """Only in suggestions: a cell joins a courtyard, which may be a new one."""


class Clue(NamedTuple):
    """A number, total or mark, placed from 0. A courtyard's count is at its first cell.

    kind    What it is.
    row     None for a column's total.
    column  None for a row's total.
    value   Its number, if it has one.
    region  The number of its courtyard, if it is about one.
    cells   The open cells that it constrains.
    """

    kind: ClueKind
    row: int | None
    column: int | None
    value: int | None = None
    region: int | None = None
    cells: tuple[Cell, ...] = ()

    @property
    def places(self) -> tuple[Cell, ...]:
        """Where to point at it: its cell, a courtyard's cells, or row or column -1 for a total."""
        place = -1 if self.row is None else self.row, -1 if self.column is None else self.column
        return self.cells if self.kind is ClueKind.REGION else (place,)


def clue_of(puzzle: Puzzle, count: Count) -> Clue:
    kind, place, target, cells = ClueKind(count.kind), count.place, count.target, count.cells
    if count.kind is CountKind.WALL:
        return Clue(kind, *divmod(place, puzzle.columns), target, None, cells)
    if count.kind is CountKind.ROW:
        return Clue(kind, place, None, target, None, cells)
    if count.kind is CountKind.COLUMN:
        return Clue(kind, None, place, target, None, cells)
    return Clue(kind, *cells[0], target, place, cells)


def clue_name(puzzle: Puzzle, clue: Clue) -> str:
    row, column = clue.row or 0, clue.column or 0
    place, value = words.short_place((row, column)), shown(clue.value)
    match clue.kind:
        case ClueKind.WALL:
            return f"the {value} at {place}"
        case ClueKind.ROW:
            return f"the {value} for row {row + 1}"
        case ClueKind.COLUMN:
            return f"the {value} for column {column + 1}"
        case ClueKind.REGION:
            return f"the {value} for the courtyard at {place}"
        case ClueKind.BULB:
            return f"the {words.bulb_word(puzzle)} at {place}"
        case ClueKind.CROSS:
            return f"the cross at {place}"
        case ClueKind.NEW_WALL:
            return f"a new wall{'' if clue.value is None else f' with {value}'} at {place}"
        case ClueKind.REGION_CELL:
            return f"{place} in another courtyard"


def clues_of(puzzle: Puzzle) -> list[Clue]:
    return [clue_of(puzzle, count) for count in puzzle.counts]


def marks_as_clues(marks: bytes, columns: int) -> list[Clue]:
    placed = [(divmod(i, columns), MARK_OF[s]) for i, s in enumerate(marks) if s in (BULB, CROSS)]
    return [Clue(ClueKind(mark), *cell, cells=(cell,)) for cell, mark in placed]


class ScratchBoard:
    """A changeable copy of a board and its marks. Searches raise LimitReached."""

    def __init__(self, puzzle: Puzzle, marks: bytes, allowance: Allowance) -> None:
        self.rows, self.columns = puzzle.rows, puzzle.columns
        self.marks = bytearray(marks)
        self.allowance = allowance
        self.row_totals = list(puzzle.row_totals or [None] * self.rows)
        self.column_totals = list(puzzle.column_totals or [None] * self.columns)
        self.regions = list(puzzle.regions or ())
        numbers = puzzle.compiled.region_numbers or ()
        self.region_totals = {number: puzzle.region_total(number) for number in numbers}
        self._counts_regions = puzzle.region_totals is not None

    def copy(self, clues: Iterable[Clue] = ()) -> Self:
        """A copy, with these clues added."""
        other = copy.copy(self)
        for name in ("marks", "row_totals", "column_totals", "regions", "region_totals"):
            setattr(other, name, getattr(self, name).copy())
        for clue in clues:
            other.put(clue)
        return other

    def put(self, clue: Clue) -> None:
        self._write(clue, clue.value)

    def take(self, clue: Clue) -> None:
        """Take off a number, total or count. Its wall or courtyard stays."""
        self._write(clue, None)

    def _write(self, clue: Clue, value: int | None) -> None:
        kind, row, column = clue.kind, clue.row or 0, clue.column or 0
        if kind is ClueKind.WALL or kind is ClueKind.NEW_WALL:
            self.marks[row * self.columns + column] = _WALL if value is None else _ZERO + value
            if kind is ClueKind.NEW_WALL and self.regions:
                self._paint(row, column, None)
        elif kind is ClueKind.ROW:
            self.row_totals[row] = value
        elif kind is ClueKind.COLUMN:
            self.column_totals[column] = value
        elif clue.region is None:
            self.marks[row * self.columns + column] = SYMBOL_OF[Mark(kind)]
        elif kind is ClueKind.REGION:
            self.region_totals[clue.region] = value
            self._counts_regions = True
        else:
            self._paint(row, column, clue.region)
            self.region_totals.setdefault(clue.region, 1)

    def _paint(self, row: int, column: int, region: int | None) -> None:
        line = self.regions[row]
        self.regions[row] = (*line[:column], region, *line[column + 1 :])

    @property
    def cells(self) -> bytes:
        return bytes(self.marks).translate(_UNMARKED)

    def puzzle(self) -> Puzzle:
        grid = as_rows(self.cells, self.columns)
        totals = self.region_totals
        counts = None
        if self._counts_regions and totals:
            counts = [totals.get(number, 1) for number in range(max(totals) + 1)]
        return Puzzle(grid, self.row_totals, self.column_totals, self.regions or None, counts)

    def solutions(self) -> Iterator[bytes]:
        solver = Solver(self._compile(), bytes(self.marks))
        while solver.find(1, self.allowance):
            yield solver.solution()
        if not solver.is_exhausted:
            raise LimitReached

    def is_solvable(self) -> bool:
        return self._count(1) == 1

    def is_unique(self) -> bool:
        return self._count(2) == 1

    def _count(self, most: int) -> int:
        result = solve(self._compile(), bytes(self.marks), self.allowance, most)
        if result.count < most and not result.is_exhaustive:
            raise LimitReached
        return result.count

    def _compile(self) -> CompiledPuzzle:
        if self.allowance.is_spent:
            raise LimitReached
        return self.puzzle().compiled


def bulbs_drawn(cells: bytes, solution: bytes) -> bytes:
    """A solution's bulbs on a grid whose numbers, or whose other cells, have since changed."""
    # One exclusive or turns each . into a * at once: this runs for every clue of a large board.
    bulbs = int.from_bytes(solution.translate(_BULB_BITS))
    return (int.from_bytes(cells) ^ bulbs).to_bytes(len(cells))
