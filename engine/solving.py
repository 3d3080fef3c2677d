"""Solving, counting and listing solutions, and Check."""

import threading
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.lighting import Lighting
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Puzzle


class SolveStatus(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


class CheckStatus(StrEnum):
    COMPLETE = "complete"
    OK = "ok"
    MISTAKE = "mistake"
    INCONCLUSIVE = "inconclusive"


class SearchStats(NamedTuple):
    decisions: int
    assignments: int
    conflicts: int
    learnt_clauses: int
    restarts: int
    flow_checks: int
    flow_conflicts: int
    work: int


_FINISHED = (SolveStatus.NONE, SolveStatus.UNIQUE, SolveStatus.MULTIPLE)
_UNFINISHED = (SolveStatus.UNKNOWN, SolveStatus.UNKNOWN, SolveStatus.MULTIPLE)


class SolveResult:
    """What a search found. The parts for display are only built when asked for."""

    __slots__ = ("_report",)

    def __init__(self, solver: Solver) -> None:
        self._report = solver.report()

    @property
    def status(self) -> SolveStatus:
        report = self._report
        statuses = _FINISHED if report.is_exhaustive else _UNFINISHED
        return statuses[report.count if report.count < 2 else 2]

    @property
    def solution(self) -> list[str] | None:
        """The first solution found: the grid, with * for bulbs."""
        cells = self._report.first_solution
        return None if cells is None else as_rows(cells, self._report.columns)

    @property
    def count(self) -> int:
        """How many solutions were found."""
        return self._report.count

    @property
    def is_exhaustive(self) -> bool:
        """Whether it is proven that there are no more."""
        return self._report.is_exhaustive

    @property
    def stats(self) -> SearchStats:
        return SearchStats(*self._report.counters())

    def __repr__(self) -> str:
        return f"<SolveResult {self.status}: {self.solution}>"


class Solutions(Iterator[list[str]]):
    """Every solution once, each found when it is asked for."""

    def __init__(self, puzzle: Puzzle, marks: bytes, allowance: Allowance) -> None:
        self._solver = Solver(puzzle._compiled, marks)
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
        """The search so far. At the end it tells "no more" from "out of time"."""
        return SolveResult(self._solver)


class CheckResult(NamedTuple):
    status: CheckStatus
    text: str
    is_unsolvable: bool = False
    """With a mistake: the puzzle has no solution whatever the marks."""


def can_be_completed(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> bool | None:
    """None when the allowance runs out first."""
    solver = Solver(puzzle._compiled, marks)
    if solver.find(1, allowance):
        return True
    return False if solver.is_exhausted else None


def check(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> CheckResult:
    if Lighting(puzzle, marks).is_complete:
        return CheckResult(CheckStatus.COMPLETE, "The board is complete.")
    verdict = can_be_completed(puzzle, marks, allowance)
    if verdict:
        return CheckResult(CheckStatus.OK, "No mistakes so far: the board can still be completed.")
    if verdict is None:
        return CheckResult(
            CheckStatus.INCONCLUSIVE, "The search ran out of time, so Check cannot tell."
        )
    return mistake(puzzle, marks, allowance)


def mistake(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> CheckResult:
    """The answer for marks that have no completion: is it their fault, or the puzzle's?"""
    blank = puzzle._compiled.cells
    is_solvable = marks != blank and can_be_completed(puzzle, blank, allowance)
    if is_solvable is False:
        text = "This puzzle has no solution at all, whatever marks are placed."
        return CheckResult(CheckStatus.MISTAKE, text, is_unsolvable=True)
    text = "There is a mistake: the board" if is_solvable else "The board"
    return CheckResult(CheckStatus.MISTAKE, f"{text} cannot be completed with these marks.")
