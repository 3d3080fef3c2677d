from collections.abc import Sequence
from typing import Any, Self, final

from ..compiled import CompiledPuzzle

@final
class PlantedTemplate:
    def __new__(
        cls,
        template: CompiledPuzzle,
        agreed: bytes,
        blanks: list[tuple[int, Sequence[int], bool]],
        digits: int,
        lays_courtyards: bool,
        seed: int,
    ) -> Self: ...
    def plant(self, solution: bytes, prefers_random: bool) -> None: ...
    def solution(self) -> bytes: ...
    def record(self) -> dict[str, Any]: ...
