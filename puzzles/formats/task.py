"""Task strings: the board of a Tatham game ID without its size, which is then a square."""

import math
import re

from lamplighter.engine import Game
from lamplighter.engine.interface.basics import LARGEST_SIDE
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import board_size, game_of
from lamplighter.puzzles.formats import tatham

# Only z is followed by another run of open cells, which tells a task from a word.
_TASK = r"(?:z*+[a-y]?+[B0-4])++z*+[a-y]?+"
_NAME = r'(?:var |let |const )?"?task"? ?[=:] *'
_ALONE = re.compile(rf"""\s*+(?:{_NAME})?["'`]?({_TASK})["'`]?[,;]?\s*""")
_ROW_SIGNS = frozenset("Bbxweo01234")  # a line of only these is a row of a typed grid
_FEWEST_WALLS = 2
_FEWEST_IF_NOT_SQUARE = 4


def find(line: str, is_named: bool = False) -> str | None:
    """The task that is the whole of a line. `is_named` is whether --from or a key says so."""
    match = _ALONE.fullmatch(line)
    if match is None:
        return line.strip() if is_named and re.fullmatch(r"\s*[a-zB0-4]+\s*", line) else None
    task = match[1]
    if is_named or "task" in line:
        return task
    walls, size = len(re.findall(r"[B\d]", task)), _cells_in(task)
    fewest = _FEWEST_WALLS if math.isqrt(size) ** 2 == size else _FEWEST_IF_NOT_SQUARE
    return task if walls >= fewest and not _ROW_SIGNS.issuperset(task) else None


def read(text: str, options: ReadOptions) -> Game:
    size = _cells_in(text)
    side = math.isqrt(size)
    _, columns = board_size(str(side), str(side))
    if side * side != size:
        raise ReadError(
            f"this task string has {size} cells, which make no square; if it is whole, "
            "put its width and height before it, as WIDTHxHEIGHT:"
        )
    return game_of(tatham.decode(text, size), columns)


def _cells_in(task: str) -> int:
    """How many cells it has, or some number that is too many."""
    return sum(len(tatham.CELLS_OF[sign]) for sign in task[: (LARGEST_SIDE + 1) ** 2])
