from typing_extensions import disjoint_base

@disjoint_base
class Optimiser:
    opens_hard: bool
    last: int
    @property
    def effort(self) -> int: ...
    @property
    def undecided(self) -> int: ...
    @property
    def left_by_easier(self) -> int: ...
    @property
    def early_bulbs(self) -> int: ...
