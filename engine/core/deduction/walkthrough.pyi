from typing import Self, TypeVar, final

from ..allowance import Allowance
from ..compiled import CompiledPuzzle

_Name = TypeVar("_Name")

@final
class Walkthrough:
    def __new__(
        cls,
        puzzle: CompiledPuzzle,
        marks: bytes,
        allowance: Allowance,
        is_first_enough: bool = False,
        wanted: tuple[int, int] | None = None,
        is_supposing: bool = False,
    ) -> Self: ...
    @property
    def step_count(self) -> int: ...
    @property
    def broken(self) -> int: ...
    @property
    def work(self) -> int: ...
    @property
    def is_solved(self) -> bool: ...
    @property
    def is_stuck(self) -> bool: ...
    @property
    def is_broken(self) -> bool: ...
    @property
    def hardest(self) -> int: ...
    def technique(self, step: int) -> int: ...
    def marks(
        self, step: int, names: tuple[_Name, _Name]
    ) -> tuple[tuple[int, int, _Name], ...]: ...
    def symbols_before(self, step: int) -> bytes: ...
