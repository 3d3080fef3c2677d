from collections.abc import Sequence
from typing import Any, Self, final

from ..allowance import Allowance
from .optimiser import Optimiser

@final
class PuzzleMaker(Optimiser):
    patience: int
    def __new__(
        cls,
        rows: int,
        columns: int,
        variant: int,
        symmetry: int,
        hardest: int,
        easier: int,
        single_percent: int,
        seed: int,
        allowance: Allowance,
    ) -> Self: ...
    def keep_to_ladder(self) -> None: ...
    def attempt(
        self, walls: int, fewest: int, most: int, depth: int, effort: int
    ) -> dict[str, Any] | None: ...
    def attempt_pattern(
        self,
        pattern: bytes,
        depth: int,
        effort: int,
        dislikes: Sequence[int],
        has_symmetric_courtyards: bool,
    ) -> dict[str, Any] | None: ...
