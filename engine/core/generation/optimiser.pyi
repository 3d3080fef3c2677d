from typing_extensions import disjoint_base

@disjoint_base
class Optimiser:
    @property
    def effort(self) -> int: ...
    @property
    def undecided(self) -> int: ...
