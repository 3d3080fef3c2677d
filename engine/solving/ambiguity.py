"""Where the solutions of a board differ, and where they agree."""

from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.core.search.forced import forced_marks
from lamplighter.engine.puzzle import Puzzle

_IS_NOT_ZERO = bytes(1) + b"\1" * 255


def agreed_marks(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> bytes:
    """The marks, and every further one that all their completions share. Raises LimitReached."""
    cells = undecided(marks)
    forced = forced_marks(puzzle.compiled, marks, cells, len(cells), allowance)
    if forced is None:
        raise LimitReached
    agreed = bytearray(marks)
    for cell, symbol in forced:
        agreed[cell] = symbol
    return bytes(agreed)


def undecided(marks: bytes) -> list[int]:
    return [cell for cell, symbol in enumerate(marks) if symbol == ord(".")]


def differences(first: bytes, second: bytes) -> list[int]:
    """The cells where two solutions differ. They are usually few, so `find` does the scan."""
    changed = (int.from_bytes(first) ^ int.from_bytes(second)).to_bytes(len(first))
    flags = changed.translate(_IS_NOT_ZERO)
    cells, cell = [], -1
    while (cell := flags.find(1, cell + 1)) >= 0:
        cells.append(cell)
    return cells
