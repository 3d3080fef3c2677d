"""Finds a smallest set of marks without which a board can be completed.

With one solution these are the marks that differ from it. With several, a *conflict* is a set of
marks that no solution keeps, and every conflict must lose one. So the search takes off the fewest
marks that break the conflicts it knows, and looks for more conflicts among the rest.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, Unpack

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.limits import Limits
from lamplighter.engine.marks import SYMBOL_OF, Mark
from lamplighter.engine.position import Position
from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.engine.solving.counting.parts import overlapping

_BULB = SYMBOL_OF[Mark.BULB]
_Conflict = frozenset[int]


class WrongMarks(NamedTuple):
    cells: tuple[Cell, ...]
    is_smallest: bool
    """False if the limits ran out before a smaller set was ruled out."""
    is_only_way: bool
    """Whether the puzzle is known to have one solution, so that each of them is wrong by itself."""


class _OutOfTimeError(Exception):
    pass


def wrong_marks(game: Position, **limits: Unpack[Limits]) -> WrongMarks | None:
    """None if no solution of the puzzle is found. Give a timeout: choosing costs no budget."""
    puzzle, allowance = game.puzzle, Allowance(**limits)
    blank = solve(puzzle.compiled, puzzle.symbols, allowance)
    if blank.first_symbols is None:
        return None
    search = _Search(puzzle, game.symbols, blank.first_symbols, allowance)
    is_smallest = is_unique = blank.count == 1 and blank.is_exhaustive
    if not is_unique:
        with suppress(_OutOfTimeError):
            search.run()
            is_smallest = True
    cells = tuple(divmod(cell, puzzle.columns) for cell in search.best)
    return WrongMarks(cells, is_smallest, is_unique)


class _Search:
    def __init__(self, puzzle: Puzzle, marks: bytes, solution: bytes, allowance: Allowance) -> None:
        self._compiled = puzzle.compiled
        self._marks = marks
        self._allowance = allowance
        self._marked = [at for at, bare in enumerate(self._compiled.cells) if marks[at] != bare]
        self.best = self._differing_from(solution)
        """The fewest marks to take off that are known to be enough."""

    def run(self) -> None:
        self._keep_most([], self._marked)  # a good answer first, in case time runs out
        conflicts: list[_Conflict] = []
        while len(removed := self._fewest_breaking(conflicts)) < len(self.best):
            while not self._can_keep(kept := [at for at in self._marked if at not in removed]):
                conflicts.append(frozenset(self._conflict_among([], kept)))
                removed |= conflicts[-1]

    def _differing_from(self, solution: bytes) -> list[int]:
        marks = self._marks
        return [at for at in self._marked if (marks[at] == _BULB) != (solution[at] == _BULB)]

    def _can_keep(self, cells: Iterable[int]) -> bool:
        marks = bytearray(self._compiled.cells)
        for cell in cells:
            marks[cell] = self._marks[cell]
        result = solve(self._compiled, bytes(marks), self._allowance, wanted=1)
        if result.first_symbols is not None:
            self.best = min(self.best, self._differing_from(result.first_symbols), key=len)
        elif not result.is_exhaustive:
            raise _OutOfTimeError
        return result.first_symbols is not None

    def _keep_most(self, kept: list[int], more: list[int]) -> list[int]:
        """Add to marks that can be kept all the further ones that still can, the earliest first."""
        if self._can_keep(kept + more):
            return kept + more
        if half := len(more) // 2:
            return self._keep_most(self._keep_most(kept, more[:half]), more[half:])
        return kept

    def _conflict_among(self, given: list[int], suspects: list[int]) -> list[int]:
        """Suspects that conflict with the given marks, none of them needlessly (QuickXplain)."""
        if not self._can_keep(given):
            return []
        if len(suspects) == 1:
            return suspects
        half = len(suspects) // 2
        late = self._conflict_among(given + suspects[:half], suspects[half:])
        return late + self._conflict_among(given + late, suspects[:half])

    def _fewest_breaking(self, conflicts: Sequence[_Conflict]) -> set[int]:
        """A smallest set with a mark of each conflict."""
        removed: set[int] = set()
        for numbers in overlapping(conflicts):  # each such group can be settled alone
            size, group = 1, [conflicts[number] for number in numbers]
            while (found := self._breaking(sorted(group, key=len), size)) is None:
                size += 1
            removed.update(found)
        return removed

    def _breaking(self, conflicts: list[_Conflict], most: int) -> list[int] | None:
        if not conflicts:
            return []
        if self._allowance.is_spent:
            raise _OutOfTimeError
        if _count_disjoint(conflicts) > most:
            return None
        tried: set[int] = set()
        for cell in sorted(conflicts[0]):
            rest = sorted((other - tried for other in conflicts if cell not in other), key=len)
            if (found := self._breaking(rest, most - 1)) is not None:
                return [cell, *found]
            tried.add(cell)
        return None


def _count_disjoint(conflicts: Collection[_Conflict]) -> int:
    """How many conflicts share no mark, taken greedily. At least so many marks must go."""
    used: set[int] = set()
    count = 0
    for conflict in conflicts:
        if used.isdisjoint(conflict):
            used |= conflict
            count += 1
    return count
