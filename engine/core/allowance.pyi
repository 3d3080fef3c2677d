from typing import Protocol, Self, final, type_check_only

@type_check_only
class _Cancel(Protocol):
    def is_set(self) -> bool: ...

class LimitReached(Exception): ...

@final
class Allowance:
    def __new__(
        cls, timeout: float | None = None, budget: int | None = None, cancel: _Cancel | None = None
    ) -> Self: ...
    @property
    def is_spent(self) -> bool: ...
