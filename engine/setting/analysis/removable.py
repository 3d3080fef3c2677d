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
_EARLY_PATIENCES = (5000, 80_000, 1_280_000)  # of the passes that may put a clue off
_PROBED_GROUPS = {*range(8, 16), *range(32, 64)}  # group sizes; halving meets one of each range
_PROBING_PATIENCE = 250


class ClueTrials:
    """Tries a puzzle without its `clues`, which are those of `clues_of`.

    Its methods raise LimitReached, after which the trials cannot go on.
    """

    def __init__(
        self, puzzle: Puzzle, clues: Sequence[Clue], scratch: ScratchBoard, solution: bytes
    ) -> None:
        self._clues = clues
        self._scratch = scratch
        self._search = RivalSearch(puzzle.compiled, bytes(scratch.marks), solution)
        self._patience = max(_LEAST_PATIENCE, _PATIENCE_PER_CELL * len(solution))
        self._taken: set[int] = set()
        self._totals = {
            index
            for index, clue in enumerate(clues)
            if clue.kind in (ClueKind.ROW, ClueKind.COLUMN)
        }

    def removable(self) -> Iterator[int]:
        """The clues without any one of which the solution is still the only one."""
        return (
            index
            for index in self._in_turn(list(range(len(self._clues))))
            if not self._is_needed(index)
        )

    def removable_together(self, spare: list[int]) -> Iterator[int]:
        """Some of the removable clues that can all go, after which no other can.

        Totals go first, since they make every search long. A clue that is hard to settle is put
        off: once others have gone, it is likely to be plainly needed.
        """
        left = sorted(spare, key=lambda index: index not in self._totals)
        for patience in (*_EARLY_PATIENCES, None):
            tried, left = left, []
            for index in self._in_turn(tried):
                is_needed = self._has_rival(index, patience) if patience else self._is_needed(index)
                if is_needed is None:
                    left.append(index)
                elif not is_needed:
                    self._taken.add(index)
                    yield index

    def _in_turn(self, tried: list[int], imposed: list[int] | None = None) -> Iterator[int]:
        """Each of these clues, at a moment when all others that are not taken are in force."""
        if not tried:
            return
        if imposed is None:
            imposed = sorted(set(range(len(self._clues))).difference(tried))
        self._search.impose([index for index in imposed if index not in self._taken])
        # Totals spread each search over the whole board, so it pays to settle some of it first.
        if self._totals and len(tried) in _PROBED_GROUPS:
            self._search.probe(_PROBING_PATIENCE, self._scratch.allowance)
        if len(tried) == 1:
            yield tried[0]
        else:
            first, second = tried[: len(tried) // 2], tried[len(tried) // 2 :]
            yield from self._in_turn(first, second)
            yield from self._in_turn(second, first)
        self._search.lift()

    def _has_rival(self, index: int, patience: int) -> bool | None:
        if self._scratch.allowance.is_spent:
            raise LimitReached
        return self._search.has_rival(index, min(patience, self._patience), self._scratch.allowance)

    def _is_needed(self, index: int) -> bool:
        if (has_rival := self._has_rival(index, self._patience)) is not None:
            return has_rival
        trial = self._scratch.copy()
        trial.marks[:] = self._search.proven_marks()
        for taken in (*self._taken, index):
            trial.take(self._clues[taken])
        return not trial.is_unique()
