from typing import Self, final

from ..allowance import Allowance
from ..compiled import CompiledPuzzle

_Cells = tuple[tuple[int, int], ...]

@final
class SolvingPath:
    def __new__(cls, puzzle: CompiledPuzzle, marks: bytes, allowance: Allowance) -> Self: ...
    @property
    def is_solved(self) -> bool: ...
    def outline(self) -> list[tuple[int, int, int]]: ...
    def rounds(self) -> list[tuple[int, int, int, _Cells, _Cells]]: ...
