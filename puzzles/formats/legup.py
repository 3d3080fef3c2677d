"""The XML files of LEGUP, a proof assistant for logic puzzles."""

import re
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import board_size, game_of, place_of, whole_number
from lamplighter.puzzles.formats.puzzlink import other_genre

_CELL_OF = {"-1": "#", "-2": ".", "-3": "x", "-4": "*", **{clue: clue for clue in "01234"}}


def read(text: str, options: ReadOptions) -> Game:
    puzzle = _parse(text).find("puzzle")
    board = None if puzzle is None else puzzle.find("board")
    if puzzle is not None and puzzle.get("name", "").lower() != "lightup":
        raise other_genre("LEGUP file", puzzle.get("name", ""))
    if board is None or board.find("cells") is None:
        raise ReadError("this LEGUP file has no <puzzle> with a <board> and its <cells>")
    rows, columns = board_size(
        *(board.get("size") or board.get(s, "") for s in ("height", "width"))
    )
    given: dict[int, str] = {}
    for element in board.iterfind("cells/cell"):  # not those of the goal, nor of the proof
        x, y = (whole_number(element.get(axis, "")[:20]) for axis in "xy")
        if x >= columns or y >= rows:
            raise ReadError(f'the cell at x="{x}" y="{y}" is off the board')
        cell, value = y * columns + x, element.get("value", "")
        if value not in _CELL_OF:
            place = place_of(cell, columns)
            raise ReadError(f"the cell at {place} has the value {shown(value)}, not -4 to 4")
        if given.setdefault(cell, _CELL_OF[value]) != _CELL_OF[value]:
            raise ReadError(f"the cell at {place_of(cell, columns)} has two values")
    return game_of("".join(given.get(i, ".") for i in range(rows * columns)), columns)


def _parse(text: str) -> ElementTree.Element:
    # Entities, which can grow without bound or name other files, need a DOCTYPE.
    if re.search("(?i)<!(?:DOCTYPE|ENTITY)", text):
        raise ReadError("XML with a DOCTYPE or entities is not read, and LEGUP writes neither")
    try:
        return ElementTree.fromstring(text.strip().encode(errors="replace").decode())
    except ElementTree.ParseError as error:
        cause = f"this is not well-formed XML: {ErrorString(error.code)}"
        raise ReadError(cause, error.position[0] - 1) from None
