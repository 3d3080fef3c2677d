from collections.abc import Iterable
from typing import Any

_Cell = tuple[int, int]
_Placement = tuple[int, int, str]

def cells_named(
    marks: tuple[_Placement, ...], parts: tuple[object, ...], cell: _Cell | None = None
) -> tuple[_Cell, ...]: ...
def cells_of(marks: Iterable[_Placement], wanted: str | None = None) -> list[_Cell]: ...
def as_records(
    entries: tuple[_Cell, ...] | tuple[_Placement, ...], are_shared: bool
) -> list[dict[str, Any]]: ...
