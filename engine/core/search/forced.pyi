from ..allowance import Allowance
from ..compiled import CompiledPuzzle

def forced_marks(
    puzzle: CompiledPuzzle, marks: bytes, cells: list[int], wanted: int, allowance: Allowance
) -> list[tuple[int, int]] | None: ...
