"""A puzzle: the rules of one board, without marks."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from lamplighter.engine.core.compiled import LABELS as LABELS
from lamplighter.engine.core.compiled import LARGEST_SIDE as LARGEST_SIDE
from lamplighter.engine.core.compiled import CompiledPuzzle, Malformed
from lamplighter.engine.errors import puzzle_error

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

Totals = Sequence[int | None]


class Variant(StrEnum):
    """The clues of a puzzle: wall numbers, row and column totals, regions, or a mixture."""

    CLASSIC = "classic"
    AKAGRAM = "akagram"
    REGIONAL = "regional"
    MIXED = "mixed"


class Difficulty(StrEnum):
    """A grade, by the hardest technique that a puzzle needs."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class CountKind(StrEnum):
    WALL = "wall"
    ROW = "row"
    COLUMN = "column"
    REGION = "region"


_COUNT_KINDS = tuple(CountKind)


class Count(NamedTuple):
    """Open cells that must hold exactly `target` bulbs."""

    kind: CountKind
    place: int
    """The number of the row, column or region; for a wall, row * columns + column."""
    target: int
    cells: tuple[Cell, ...]


class Puzzle:
    """An immutable puzzle, which can be hashed and pickled.

    The arguments are the keys of a puzzle record, and the attributes of the same names describe
    them. Raises PuzzleError if one is malformed; a puzzle with no solution is not an error. `==`
    compares the rules and the labels, and `fingerprint` the rules alone.
    """

    compiled: CompiledPuzzle
    """The checked rules in the form that the core works on. Not part of the public API."""

    def __init__(
        self,
        grid: Sequence[str],
        row_totals: Totals | None = None,
        column_totals: Totals | None = None,
        regions: Sequence[Sequence[int | None]] | None = None,
        region_totals: Totals | None = None,
        id: str | None = None,
        title: str | None = None,
        author: str | None = None,
        source: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        record = {
            "grid": grid,
            "row_totals": row_totals,
            "column_totals": column_totals,
            "regions": regions,
            "region_totals": region_totals,
            **dict(zip(LABELS, (id, title, author, source, difficulty), strict=True)),
        }
        self.compiled = self.from_dict(record).compiled

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        """The puzzle of a record. Raises PuzzleError, with the place and cause, if it is malformed.

        Marks and unknown keys are ignored. A row of a pandas table will do: arrays count as lists,
        and NaN or `pandas.NA` as None, which is an absent key, a hidden total or no region.
        """
        puzzle = cls.__new__(cls)
        try:
            puzzle.compiled = CompiledPuzzle(record)
        except Malformed as fault:
            raise puzzle_error(fault) from None
        return puzzle

    def to_dict(self) -> dict[str, Any]:
        """The puzzle record, ready for JSON, without the keys that are absent."""
        labels = zip(LABELS, self.compiled.labels, strict=True)
        record: dict[str, Any] = {key: label for key, label in labels if label is not None}
        record["grid"] = list(self.grid)
        if self.row_totals is not None:
            record["row_totals"] = list(self.row_totals)
        if self.column_totals is not None:
            record["column_totals"] = list(self.column_totals)
        if self.regions is not None:
            record["regions"] = [list(row) for row in self.regions]
        if self.region_totals is not None:
            record["region_totals"] = list(self.region_totals)
        return record

    def replace(self, **changes: Any) -> Self:
        """A copy with some keys of the record changed."""
        return type(self)(**{**self.to_dict(), **changes})

    def renumbered(self) -> Self:
        """A copy whose regions are numbered from 0 in reading order, with none unused."""
        numbers = self.compiled.region_numbers or ()
        if not numbers:
            return self.replace(regions=None, region_totals=None)
        new: dict[int | None, int] = {number: index for index, number in enumerate(numbers)}
        return self.replace(
            regions=[[new.get(number) for number in row] for row in self.regions or ()],
            region_totals=self.region_totals and [self.region_total(n) for n in numbers],
        )

    @property
    def rows(self) -> int:
        """The height of the board."""
        return self.compiled.rows

    @property
    def columns(self) -> int:
        """The width of the board."""
        return self.compiled.columns

    @property
    def grid(self) -> tuple[str, ...]:
        """One string a row: . is open, # a blank wall, and 0 to 4 a numbered wall."""
        return self.compiled.grid

    @property
    def symbols(self) -> bytes:
        """The grid, as one byte for each cell in reading order."""
        return self.compiled.cells

    @property
    def row_totals(self) -> tuple[int | None, ...] | None:
        """The bulbs in each row, if they are given. None is a hidden total."""
        return self.compiled.row_totals

    @property
    def column_totals(self) -> tuple[int | None, ...] | None:
        """The bulbs in each column, if they are given. None is a hidden total."""
        return self.compiled.column_totals

    @property
    def regions(self) -> tuple[tuple[int | None, ...], ...] | None:
        """Each cell's region, row by row, if there are regions. None is in no region."""
        return self.compiled.regions

    @property
    def region_totals(self) -> tuple[int | None, ...] | None:
        """The bulbs in each region, where None is any number. If not given, each has one."""
        return self.compiled.region_totals

    @property
    def id(self) -> str | None:
        """The name that identifies it in its collection."""
        return self.compiled.id

    @property
    def title(self) -> str | None:
        """The name to show for it."""
        return self.compiled.title

    @property
    def author(self) -> str | None:
        """Who set it."""
        return self.compiled.author

    @property
    def source(self) -> str | None:
        """Where it was published."""
        return self.compiled.source

    @property
    def difficulty(self) -> str | None:
        """The label that came with the puzzle, which need not be one of our grades."""
        return self.compiled.difficulty

    @property
    def variant(self) -> Variant:
        """The kind of puzzle that its clues make it."""
        totals = (*(self.row_totals or ()), *(self.column_totals or ()))
        has_totals = any(total is not None for total in totals)
        if not self.compiled.region_numbers:
            return Variant.AKAGRAM if has_totals else Variant.CLASSIC
        has_numbers = bool(self.compiled.cells.translate(None, b".#"))
        return Variant.MIXED if has_totals or has_numbers else Variant.REGIONAL

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        """Every wall number, shown total and counted region, in that order."""
        columns = self.columns
        return tuple(
            read_count(self, kind, place, target, tuple([divmod(cell, columns) for cell in cells]))
            for kind, place, target, cells in self.compiled.counts()
        )

    @cached_property
    def fingerprint(self) -> str:
        """An identity made of the rules alone: labels and the numbering of regions play no part.

        Saved progress is filed under it, so it is the same in every release.
        """
        import hashlib  # slow to import, and a batch run never needs it

        numbers = self.compiled.region_numbers or ()
        renumbered = {number: index for index, number in enumerate(numbers)}
        rules = (
            "/".join(self.grid),
            _joined(self.row_totals or [None] * self.rows),
            _joined(self.column_totals or [None] * self.columns),
            _joined(
                [
                    None if number is None else renumbered[number]
                    for row in (self.regions if self.regions and numbers else ())
                    for number in row
                ]
            ),
            _joined([self.region_total(number) for number in numbers]),
        )
        return hashlib.sha256(";".join(rules).encode()).hexdigest()[:24]

    @cached_property
    def canonical_fingerprint(self) -> str:
        """An identity that two puzzles share just when one is the other, turned or mirrored."""
        return min(puzzle.fingerprint for puzzle in turns_and_mirrorings(self))

    def region_total(self, region: int) -> int | None:
        """The bulbs that a region must hold, or None for any number."""
        return 1 if self.region_totals is None else self.region_totals[region]

    def is_open(self, row: int, column: int) -> bool:
        """False for a wall, and for a place off the board."""
        return 0 <= row < self.rows and 0 <= column < self.columns and self.grid[row][column] == "."

    @cached_property
    def beams(self) -> tuple[range, ...]:
        """Every run of open cells across, and then down. A cell is row * columns + column."""
        return tuple(self.compiled.beams())

    def cells_seen_from(self, row: int, column: int) -> list[Cell]:
        """The other cells of the two beams through a cell. Empty unless the cell is open."""
        if not self.is_open(row, column):
            return []
        columns, index = self.columns, row * self.columns + column
        beams = self.compiled.beams_through(index)
        return [divmod(cell, columns) for beam in beams for cell in beam if cell != index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.grid)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"Puzzle({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    def __str__(self) -> str:
        """The board, drawn as text."""
        from lamplighter.engine.core.drawing.text import printable_board

        return printable_board(self, self.grid)

    def _repr_svg_(self) -> str:
        """The board, as a notebook shows it."""
        from lamplighter.engine.core.drawing.figure import figure_svg

        return figure_svg(self.compiled, self.symbols, self.title or "")


def turns_and_mirrorings(puzzle: Puzzle) -> Iterator[Puzzle]:
    """All eight, without labels, made by transposing and turning upside down by turns."""
    grid: Sequence[str] = puzzle.grid
    rows, columns, regions = puzzle.row_totals, puzzle.column_totals, puzzle.regions
    for _ in range(4):
        grid, rows, columns = list(map("".join, zip(*grid, strict=True))), columns, rows
        regions = regions and tuple(zip(*regions, strict=True))
        yield Puzzle(grid, rows, columns, regions, puzzle.region_totals)
        grid, rows, regions = grid[::-1], rows and rows[::-1], regions and regions[::-1]
        yield Puzzle(grid, rows, columns, regions, puzzle.region_totals)


def _joined(numbers: Totals) -> str:
    return ",".join("-" if number is None else f"{number:x}" for number in numbers)


def read_count(
    puzzle: Puzzle, kind: int, place: int, target: int, cells: tuple[Cell, ...]
) -> Count:
    """A count as the core numbers it, in the puzzle's own terms."""
    if kind:  # not a wall
        if _COUNT_KINDS[kind] == "region":
            place = (puzzle.compiled.region_numbers or ())[place]
        if given := (puzzle.row_totals, puzzle.column_totals, puzzle.region_totals)[kind - 1]:
            target = given[place] or 0  # the core caps a total that no board could meet
    return tuple.__new__(Count, (_COUNT_KINDS[kind], place, target, cells))  # twice as fast
