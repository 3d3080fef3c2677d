from typing import Self, final

from ..allowance import Allowance

class Cancelled(Exception): ...

@final
class Judge:
    def __new__(cls, allowance: Allowance, cell_count: int) -> Self: ...
