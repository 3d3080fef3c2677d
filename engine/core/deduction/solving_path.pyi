from typing import Self, final

from ..allowance import Allowance
from ..compiled import CompiledPuzzle
from .walkthrough import Walkthrough

_Cells = tuple[tuple[int, int], ...]

LEVEL_FACTOR: int

def effort_of(level: int, undecided: int, moves: int) -> float: ...

@final
class SolvingPath:
    def __new__(
        cls,
        puzzle: CompiledPuzzle,
        marks: bytes,
        allowance: Allowance,
        guide: Walkthrough | None = None,
    ) -> Self: ...
    @property
    def is_solved(self) -> bool: ...
    def effort(self) -> tuple[int, float]: ...
    def rounds(self) -> list[tuple[int, int, int, _Cells, _Cells]]: ...
