from typing import Any, Self, final

LARGEST_SIDE: int
LABELS: tuple[str, ...]

class Malformed(Exception):
    fault: str
    key: str
    row: int | None
    column: int | None
    found: Any
    expected: Any
    def __init__(
        self,
        fault: str,
        key: str,
        row: int | None = None,
        column: int | None = None,
        found: object = None,
        expected: object = None,
    ) -> None: ...

@final
class CompiledPuzzle:
    def __new__(cls, record: object) -> Self: ...
    @property
    def labels(self) -> tuple[str | None, ...]: ...
    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> int: ...
    @property
    def cells(self) -> bytes: ...
    @property
    def grid(self) -> tuple[str, ...]: ...
    @property
    def row_totals(self) -> tuple[int | None, ...] | None: ...
    @property
    def column_totals(self) -> tuple[int | None, ...] | None: ...
    @property
    def regions(self) -> tuple[tuple[int | None, ...], ...] | None: ...
    @property
    def region_totals(self) -> tuple[int | None, ...] | None: ...
    @property
    def region_numbers(self) -> tuple[int, ...] | None: ...
    def read_marks(self, marks: object) -> bytes: ...
    def counts(self) -> list[tuple[int, int, int, list[int]]]: ...
