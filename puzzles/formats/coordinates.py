"""Coordinate lists: the width, the height, then "x y value" for each wall, from the bottom left."""

import re

from lamplighter.engine.errors import shown
from lamplighter.puzzles.formats.base import (
    LONGEST_TEXT,
    TOO_LONG,
    Line,
    Loaded,
    Piece,
    ReadError,
    ReadOptions,
)
from lamplighter.puzzles.formats.cells import board_size, game_of
from lamplighter.puzzles.reading.lines import Lines

_SIDE = re.compile(r"\s*\d{1,9}\s*").fullmatch
_WALL = re.compile(r"\s*(\d{1,9})[\s,;]+(\d{1,9})[\s,;]+(\d{1,9})\s*").fullmatch
_LIKE_WALL = re.compile(r"\s*-?\d+(?:[\s,;]|$)|\s*\S{1,4}\s+\d+\s+\d+\s*$|\s*\d\S*\s+\d").match
_CELLS = "01234#"


def cut(first: Line, lines: Lines, is_named: bool) -> Piece | None:
    """The list that starts at this line, if one does. `is_named` is whether --from says so."""
    ahead = lines.peek(2) if _SIDE(first[1]) else []
    if not (ahead and _SIDE(ahead[0]) and (is_named or _WALL("".join(ahead[1:])))):
        return None
    taken, size = [first], 0
    for line in lines:
        is_size = size == 0 and bool(_SIDE(line[1]))
        if not (is_size or line[1].isspace() or _goes_on(line[1], lines)):
            lines.put_back([line])
            break
        size += len(line[1].strip())
        if size + len(taken) > LONGEST_TEXT:
            return first[0], None, TOO_LONG
        taken.append(line)
    text = "".join([text for _, text in taken])
    if not is_named and _is_narrow_grid(text.split()):
        lines.put_back(taken[1:])
        return None
    return first[0], "coordinates", text


def _goes_on(text: str, lines: Lines) -> bool:
    """Whether the line is a wall, or stands where one may have been."""
    if _WALL(text):
        return True
    ahead = [*lines.peek(2), "", ""]
    if _SIDE(text) and _SIDE(ahead[0]) and _WALL(ahead[1]):  # the next list
        return False
    return bool(_LIKE_WALL(text) or _WALL(ahead[0]))


def _is_narrow_grid(numbers: list[str]) -> bool:
    """Whether the numbers are a size and all the cells of a grid three wide."""
    if not all(len(number) < 10 and number.isdecimal() for number in numbers):
        return False
    width, height, *cells = map(int, numbers)
    is_off_board = max(cells[0::3], default=0) > width or max(cells[1::3], default=0) > height
    return 3 in (width, height) and len(cells) == width * height and is_off_board


def read(text: str, options: ReadOptions) -> Loaded:
    (_, width), (_, height), *walls = (
        (offset, line.strip()) for offset, line in enumerate(text.split("\n")) if line.strip()
    )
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
    return Loaded(game_of("".join(given.get(i, ".") for i in range(rows * columns)), columns))
