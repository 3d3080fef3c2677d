"""The vocabulary that every message shares. Places are counted from 1."""

import re
from functools import lru_cache

from lamplighter.engine.core.wording import listed as listed
from lamplighter.engine.core.wording import places as places
from lamplighter.engine.core.wording import sentence as sentence
from lamplighter.engine.core.wording import short_place as short_place
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle


def given_id(puzzle: Puzzle) -> str:
    """The id if someone chose it, and not if it is a generator's or a place, as in a.txt:1."""
    is_ours = re.search(r"^(classic|akagram|regional)-\d+x\d+-|:\d+(-\d+)?$", puzzle.id or "")
    return "" if is_ours else puzzle.id or ""


def bulb_word(puzzle: Puzzle) -> str:
    return "lantern" if puzzle.regions else "bulb"


def mark_word(puzzle: Puzzle, mark: Mark) -> str:
    return bulb_word(puzzle) if mark is Mark.BULB else "cross"


def cell_word(puzzle: Puzzle) -> str:
    return "square" if puzzle.regions else "cell"


@lru_cache(maxsize=4096)  # an explanation names each cell several times
def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def quantity(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=4096)
def wall_name(wall: Cell, number: int) -> str:
    return f"the {number} at {short_place(wall)}"


def count_name(puzzle: Puzzle, count: Count) -> str:
    if count.kind is CountKind.WALL:
        return wall_name(divmod(count.place, puzzle.columns), count.target)
    if count.kind is CountKind.REGION:
        return f"the courtyard at {short_place(count.cells[0])}"
    return f"{count.kind} {count.place + 1}"
