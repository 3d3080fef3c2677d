from collections.abc import Callable
from typing import Any, Self, final

@final
class Table:
    def __new__(cls, plain: bytes, not_first: bytes, write_cell: Callable[[Any], str]) -> Self: ...
    def lines(self, rows: list[dict[str, Any]], columns: tuple[str, ...]) -> str: ...
