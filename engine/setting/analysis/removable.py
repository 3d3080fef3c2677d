"""Finds the clues that a puzzle with one solution does not need.

A clue is needed if without it the solution has a rival, which must differ on the clue's own cells.
The clues are halved again and again, and one half is in force while the other is tried. So what
follows from a clue is worked out once for each halving, and not once for each other clue.
"""

from collections.abc import Iterator, Sequence

from lamplighter.engine.core.allowance import LimitReached
from lamplighter.engine.core.search.rivals import RivalSearch
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.setting.clues import Clue, ClueKind, ScratchBoard

_LEAST_PATIENCE = 1_000_000
"""The work spent looking for a rival near the solution, before a full search is used."""
_PATIENCE_PER_CELL = 5000  # on a large board, since the full search starts afresh on all of it
_PROBED_GROUPS = {*range(8, 16), *range(32, 64)}  # group sizes; halving meets one of each range
_PROBING_PATIENCE = 600


class ClueTrials:
    """Tries a puzzle without its `clues`, which are those of `clues_of`."""

    def __init__(
        self, puzzle: Puzzle, clues: Sequence[Clue], scratch: ScratchBoard, solution: bytes
    ) -> None:
        self._clues = clues
        self._scratch = scratch
        self._search = RivalSearch(puzzle.compiled, bytes(scratch.marks), solution)
        self._patience = max(_LEAST_PATIENCE, _PATIENCE_PER_CELL * len(solution))
        self._taken: set[int] = set()
        # Totals spread each search over the whole board, so it pays to settle some of it first.
        self._has_totals = any(clue.kind in (ClueKind.ROW, ClueKind.COLUMN) for clue in clues)

    def removable(self, indexes: list[int], *, together: bool) -> Iterator[int]:
        """Those of the clues without which the solution is still the only one.

        Each is tried alone, or with `together`, with all those found before it taken off too.
        Raises LimitReached, after which these trials cannot go on.
        """
        others = sorted(set(range(len(self._clues))).difference(indexes))
        return self._with(others, indexes, together)

    def _with(self, imposed: list[int], tried: list[int], together: bool) -> Iterator[int]:
        self._search.impose([index for index in imposed if index not in self._taken])
        if self._has_totals and len(tried) in _PROBED_GROUPS:
            self._search.probe(_PROBING_PATIENCE, self._scratch.allowance)
        if len(tried) > 1:
            first, second = tried[: len(tried) // 2], tried[len(tried) // 2 :]
            yield from self._with(second, first, together)
            yield from self._with(first, second, together)
        elif tried and not self._is_needed(tried[0]):
            if together:
                self._taken.add(tried[0])
            yield tried[0]
        self._search.lift()

    def _is_needed(self, index: int) -> bool:
        allowance = self._scratch.allowance
        if allowance.is_spent:
            raise LimitReached
        if (has_rival := self._search.has_rival(index, self._patience, allowance)) is not None:
            return has_rival
        trial = self._scratch.copy()
        trial.marks[:] = self._search.proven_marks()
        for taken in (*self._taken, index):
            trial.take(self._clues[taken])
        return not trial.is_unique()
