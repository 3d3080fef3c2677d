"""Finds a small set of clues that cannot all hold.

A board without clues always has a solution, so every board with none has such a set.
"""

from collections.abc import Iterator

from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.play.lighting import CountState, Lighting
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.setting.clues import (
    Clue,
    ScratchBoard,
    clues_of,
    marks_as_clues,
)

_MOST_CENTRES = 6
"""How many members of a conflict are tried as the centre of a smaller one."""


def find_conflict(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> tuple[list[Clue], bool]:
    """Clues that cannot all hold, and whether it is proven that each of them is needed.

    The board must have no solution. Marks are only blamed if the puzzle itself has one.
    """
    blank = puzzle.symbols
    clues = clues_of(puzzle)
    for clue, state in zip(clues, Lighting(puzzle, blank).count_states, strict=True):
        if state is CountState.UNREACHABLE:
            return [clue], True
    bare = ScratchBoard(puzzle, blank, allowance)
    for clue in clues:
        bare.take(clue)

    placed = marks_as_clues(marks, puzzle.columns)
    best, is_minimal = clues + placed, False
    try:
        suspects = best if placed and bare.copy(clues).is_solvable() else clues
        for smaller in _shrink(bare, suspects):
            best = smaller
        is_minimal = True
        # A minimal conflict may still be long, and a few nearby clues often make a shorter one.
        tried: set[Clue] = set()
        while len(best) > 1 and len(tried) < _MOST_CENTRES and not tried.issuperset(best):
            centre = next(clue for clue in best if clue not in tried)
            tried.add(centre)
            *_, found = _shrink(bare, _nearest_first(suspects, centre))
            best = min(best, found, key=len)
    except LimitReached:
        pass
    chosen = set(best)
    return [clue for clue in clues + placed if clue in chosen], is_minimal


def _shrink(bare: ScratchBoard, suspects: list[Clue]) -> Iterator[list[Clue]]:
    """Ever smaller conflicts, made of the earliest suspects. The last is minimal.

    The last clue of the shortest prefix that still conflicts must be part of the conflict.
    """
    needed: list[Clue] = []
    while True:
        yield needed + suspects
        if not suspects or (needed and not bare.copy(needed).is_solvable()):
            yield needed
            return
        holds, fails, stride = 0, len(suspects), 1
        while fails - holds > 1:
            # Stepping back in growing strides makes a dense conflict cost one search a clue.
            middle = max(fails - stride, (holds + fails) // 2)
            if bare.copy(needed + suspects[:middle]).is_solvable():
                holds = middle
            else:
                fails, stride = middle, stride * 4
                yield needed + suspects[:fails]
        needed = [*needed, suspects[fails - 1]]
        suspects = suspects[: fails - 1]


def _nearest_first(clues: list[Clue], centre: Clue) -> list[Clue]:
    def distance(clue: Clue) -> int:
        down = 0 if clue.row is None or centre.row is None else abs(clue.row - centre.row)
        across = (
            0 if clue.column is None or centre.column is None else abs(clue.column - centre.column)
        )
        # Light carries along a line, so clues in line with the centre are nearer than they look.
        return -1 if clue is centre else max(down, across) + 2 * min(down, across)

    return sorted(clues, key=distance)
