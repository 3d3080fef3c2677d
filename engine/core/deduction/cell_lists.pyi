from collections.abc import Iterable

_Cell = tuple[int, int]
_Placement = tuple[int, int, str]

def cells_named(
    marks: tuple[_Placement, ...], parts: tuple[object, ...], cell: _Cell | None = None
) -> tuple[_Cell, ...]: ...
def cells_of(marks: Iterable[_Placement], wanted: str | None = None) -> list[_Cell]: ...
