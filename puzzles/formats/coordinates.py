"""Coordinate lists: the width, the height, then "x y value" for each wall, from the bottom left."""

import re

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import board_size, game_of

_WALL = re.compile(r"\s*(\d{1,9})[\s,;]+(\d{1,9})[\s,;]+(\d{1,9})\s*").fullmatch
_CELLS = "01234#"


def is_opening(lines: list[str], is_named: bool) -> bool:
    """Whether these lines are a width, a height and walls, and not a grid three cells wide."""
    width, height, *rows = map(str.strip, lines)
    if not (height.isdecimal() and len(height) < 10 and (is_named or _WALL(rows[0]))):
        return False
    walls = filter(None, map(_WALL, rows))
    is_off_board = any(int(wall[1]) > int(width) or int(wall[2]) > int(height) for wall in walls)
    return is_named or not (is_off_board and "3" in (width, height))


def read(text: str, options: ReadOptions) -> Game:
    lines = [(at, line.strip()) for at, line in enumerate(text.split("\n")) if line.strip()]
    (_, width), (_, height), *walls = lines
    while walls and not re.search(r"\d", walls[-1][1]):  # words under the list
        walls.pop()
    rows, columns = board_size(height, width)
    given: dict[int, str] = {}
    for offset, line in walls:
        if line.startswith(("# ", "//")):
            continue
        numbers = _WALL(line)
        if numbers is None:
            raise ReadError(
                f'in a coordinate list a wall is "x y value", not {shown(line)}', offset
            )
        x, y, value = map(int, numbers.groups())
        if not (0 < x <= columns and 0 < y <= rows):
            limits = f"x goes from 1 to {columns}, and y from 1 to {rows}"
            raise ReadError(f"this wall is off the board: in this coordinate list {limits}", offset)
        if value >= len(_CELLS):
            cause = f"in a coordinate list a wall's value is 0 to 4, or 5 for none, not {value}"
            raise ReadError(cause, offset)
        if given.setdefault((rows - y) * columns + x - 1, _CELLS[value]) != _CELLS[value]:
            raise ReadError(f"the wall at x {x}, y {y} has two values", offset)
    return game_of("".join(given.get(i, ".") for i in range(rows * columns)), columns)
