"""Listing solutions one by one, and the types of a search's result."""

import threading
from collections.abc import Iterator

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.result import SolveResult as SolveResult
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.core.verdicts import SearchStats as SearchStats
from lamplighter.engine.core.verdicts import SolveStatus as SolveStatus
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Puzzle


class Solutions(Iterator[list[str]]):
    """Every solution once, each found when it is asked for."""

    def __init__(self, puzzle: Puzzle, marks: bytes, allowance: Allowance) -> None:
        self._solver = Solver(puzzle.compiled, marks)
        self._columns = puzzle.columns
        self._allowance = allowance
        self._turn = threading.RLock()

    def __next__(self) -> list[str]:
        with self._turn:  # or another thread could move on before this one has read its solution
            if not self._solver.find(1, self._allowance):
                raise StopIteration
            return as_rows(self._solver.solution(), self._columns)

    @property
    def result(self) -> SolveResult:
        """The search so far. At the end, `is_exhaustive` is false if a limit cut it short."""
        return self._solver.report()
