from collections.abc import Callable, Sequence
from typing import Any, Self, final

from .walkthrough import Walkthrough

_Cell = tuple[int, int]

@final
class StepReader:
    def __new__(
        cls,
        walkthrough: Walkthrough,
        step_type: type[tuple[Any, ...]],
        fact_type: type[tuple[Any, ...]],
        make_count: Callable[[int, int, int, tuple[_Cell, ...]], object],
        codes: Sequence[str],
        names: tuple[str, str],
    ) -> Self: ...
    def read(self, step: int) -> Any: ...
    def fact(self, step: int, subject: int) -> Any: ...
    def failed_cases(self, step: int) -> list[tuple[tuple[_Cell, ...], int]]: ...
    def consequences(self, step: int) -> tuple[int, list[tuple[int, int, int, int]]]: ...
