from typing import Self, final

from .allowance import Allowance

_Numbers = list[int | None] | None

@final
class Drafter:
    def __new__(
        cls,
        rows: int,
        columns: int,
        rules: int,
        symmetry: int,
        hardest: int,
        easier: int,
        single_share: int,
        seed: int,
        most_effort: int,
        allowance: Allowance,
    ) -> Self: ...
    @property
    def is_spent(self) -> bool: ...
    def attempt(
        self, walls: int, fewest: int, most: int, depth: int
    ) -> tuple[str, _Numbers, _Numbers, _Numbers] | None: ...
