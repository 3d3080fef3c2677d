"""The places where a clue could be written without changing the board's shape or variant."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from lamplighter.engine.puzzle import Count, CountKind, Puzzle, Variant
from lamplighter.engine.setting.clues import BULB, Clue, clue_of
from lamplighter.engine.solving.ambiguity import differences


class ClueSlots:
    """The blank walls, hidden totals and uncounted courtyards, each known by its number here."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._columns = puzzle.columns
        self.counts = _free_counts(puzzle)
        self.clues = [clue_of(puzzle, count) for count in self.counts]
        self._over: dict[int, list[int]] = defaultdict(list)
        for number, clue in enumerate(self.clues):
            for row, column in clue.cells:
                self._over[row * puzzle.columns + column].append(number)

    def filled(self, numbers: Iterable[int], solution: bytes) -> list[Clue]:
        """Some of the slots, with the values that a solution gives them."""
        return [
            clue._replace(value=sum(solution[r * self._columns + c] == BULB for r, c in clue.cells))
            for clue in map(self.clues.__getitem__, numbers)
        ]

    def shifts(self, solution: bytes, rival: bytes) -> dict[int, int]:
        """The slots that tell two solutions apart, and how many more bulbs the rival gives."""
        shifts: Counter[int] = Counter()
        for cell in differences(solution, rival):
            for number in self._over.get(cell, ()):
                shifts[number] += 1 if rival[cell] == BULB else -1
        return {number: shift for number, shift in shifts.items() if shift}


def _free_counts(puzzle: Puzzle) -> list[Count]:
    """The counts that the puzzle would gain if a 0 were written in every free place."""
    zeros: dict[str, Any] = {}
    if puzzle.variant is not Variant.REGIONAL:
        zeros["grid"] = [row.replace("#", "0") for row in puzzle.grid]
    if any(count.kind in (CountKind.ROW, CountKind.COLUMN) for count in puzzle.counts):
        zeros.update(row_totals=[0] * puzzle.rows, column_totals=[0] * puzzle.columns)
    if puzzle.region_totals:
        zeros["region_totals"] = [0] * len(puzzle.region_totals)
    given = {(count.kind, count.place) for count in puzzle.counts}
    return [new for new in puzzle.replace(**zeros).counts if (new.kind, new.place) not in given]
