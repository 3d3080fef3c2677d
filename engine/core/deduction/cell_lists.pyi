from collections.abc import Iterable
from typing import Any

_Cell = tuple[int, int]
_Placement = tuple[int, int, str]

def cells_named(
    marks: tuple[_Placement, ...], parts: tuple[object, ...], cell: _Cell | None = None
) -> tuple[_Cell, ...]: ...
def cells_of(marks: Iterable[_Placement], wanted: str | None = None) -> list[_Cell]: ...
def step_record(
    technique: str,
    text: str,
    marks: tuple[_Placement, ...],
    cells: tuple[_Cell, ...],
    is_shared: bool,
) -> dict[str, Any]: ...
