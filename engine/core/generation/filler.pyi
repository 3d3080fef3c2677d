from typing import Self, final

from ..allowance import Allowance
from .optimiser import Optimiser
from .planted_template import PlantedTemplate

@final
class TemplateFiller(Optimiser):
    minds_shapes: bool
    def __new__(
        cls, planted: PlantedTemplate, given: bytes, single_percent: int, allowance: Allowance
    ) -> Self: ...
    @property
    def barred(self) -> int: ...
    def improve(
        self, hardest: int, easier: int, depth: int, patience: int, effort: int
    ) -> None: ...
    def thin(self, is_final: bool = False) -> None: ...
    def tidy(self, changes: int) -> None: ...
