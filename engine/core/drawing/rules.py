"""The part of a puzzle that is drawn."""

from typing import Protocol

Cell = tuple[int, int]
Totals = tuple[int | None, ...]


class Rules(Protocol):
    """A `Puzzle` or a `CompiledPuzzle`, which have these members in common."""

    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> int: ...
    @property
    def grid(self) -> tuple[str, ...]: ...
    @property
    def row_totals(self) -> Totals | None: ...
    @property
    def column_totals(self) -> Totals | None: ...
    @property
    def regions(self) -> tuple[tuple[int | None, ...], ...] | None: ...
    @property
    def region_totals(self) -> Totals | None: ...
