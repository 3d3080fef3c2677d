from ..allowance import Allowance
from ..compiled import CompiledPuzzle

def hardest_needed(puzzle: CompiledPuzzle, allowed: int, allowance: Allowance) -> int | None: ...
