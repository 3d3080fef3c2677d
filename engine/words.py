"""The vocabulary that every message shares. Places are counted from 1."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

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


@lru_cache(maxsize=4096)
@lru_cache(maxsize=4096)
def short_place(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def quantity(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], most: int = 8, conjunction: str = "and", count: int = 0) -> str:
    """Items as English lists them, the tail of a long list only counted.

    If their `count` is given, that tail is never made.
    """
    names = list(islice(items, most) if count else items)
    if (count := count or len(names)) > most:
        names[most - 1 :] = [f"{count - most + 1} more"]
    last = names.pop() if names else ""
    return f"{', '.join(names)} {conjunction} {last}" if names else last


@lru_cache(maxsize=4096)
def wall_name(wall: Cell, number: int) -> str:
    return f"the {number} at {short_place(wall)}"


def count_name(puzzle: Puzzle, count: Count) -> str:
    if count.kind is CountKind.WALL:
        return wall_name(divmod(count.place, puzzle.columns), count.target)
    if count.kind is CountKind.REGION:
        return f"the courtyard at {short_place(count.cells[0])}"
    return f"{count.kind} {count.place + 1}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
