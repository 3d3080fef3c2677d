from typing import Self, final

from ...allowance import Allowance
from .dice import Dice

@final
class Sketch:
    wanted: int
    most: int
    def __new__(
        cls, rows: int, columns: int, turns: int, dice: Dice, allowance: Allowance
    ) -> Self: ...
    @property
    def walls(self) -> int: ...
    def pattern(self) -> bytes: ...
    def add_dot(self, row: int, column: int) -> None: ...
    def fill_with_dots(
        self, walls: int, fewest: int, most: int, covers_board: bool, is_crowded: bool
    ) -> None: ...
    def count_empty_squares(self) -> int: ...
