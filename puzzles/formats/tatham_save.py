"""Saved games of Simon Tatham's Light Up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import OPEN_CELLS, game_of, whole_number
from lamplighter.puzzles.formats import tatham

_RECORD = re.compile(r"\s*(\w{1,8}) *:(\d{1,9}):")
_COMMAND = re.compile(r"([LI])(\d{1,3}),(\d{1,3})")
_MARK_OF = {"L": "*", "I": "x"}


class _Record(NamedTuple):
    key: str
    value: str
    offset: int


def read(text: str, options: ReadOptions) -> Game:
    records = list(_records(text))
    named = {record.key: record for record in records}
    if "GAME" in named and named["GAME"].value != "Light Up":
        raise tatham.other_game("save file", named["GAME"].value, named["GAME"].offset)
    for key in ("VERSION", "GAME", "CPARAMS", "DESC", "STATEPOS"):
        if key not in named:
            raise ReadError(f"the save file has no {key} record, so it is cut short or damaged")
    _, version, offset = named["VERSION"]
    if version != "1":
        raise ReadError(f"only version 1 of Tatham's saves is known, not {shown(version)}", offset)
    rows, columns = tatham.size_of(*named["CPARAMS"][1:])
    board = tatham.decode(named["DESC"].value, rows * columns, offset=named["DESC"].offset)

    history = [record for record in records if record.key in ("MOVE", "SOLVE", "RESTART")]
    played = whole_number(*named["STATEPOS"][1:]) - 1  # later records were undone
    if not 0 <= played <= len(history):
        cause = (
            f"the game is at state {played + 1}, but the file has states 1 to {len(history) + 1}"
        )
        raise ReadError(cause, named["STATEPOS"].offset)
    marks: dict[int, str] = {}
    for record in history[:played]:
        if record.key == "RESTART":
            marks = {}
        else:
            _play(record, board, columns, marks)
    return game_of("".join(marks.get(i, cell) for i, cell in enumerate(board)), columns)


def _records(text: str) -> Iterator[_Record]:
    position = offset = 0
    while head := _RECORD.match(text, position):
        offset += text.count("\n", position, head.end())
        position = head.end() + int(head[2])
        value = text[head.end() : position]
        if position > len(text) or "\n" in value:
            # Lengths count bytes, so a value with other letters than ASCII seems too short.
            value = value.partition("\n")[0]
            if len(value.encode(errors="replace")) != int(head[2]):
                raise ReadError(f"the {head[1]} record is cut short", offset)
            position = head.end() + len(value)
        yield _Record(head[1], value, offset)


def _play(move: _Record, board: str, columns: int, marks: dict[int, str]) -> None:
    for command in move.value.split(";"):
        if command in ("S", ""):  # S only records that the solver was used
            continue
        parts = _COMMAND.fullmatch(command)
        if parts is None:
            raise ReadError(f"{shown(command)} is not a move of Light Up", move.offset)
        cell = int(parts[3]) * columns + int(parts[2])
        if int(parts[2]) >= columns or cell >= len(board) or board[cell] not in OPEN_CELLS:
            raise ReadError(f"the move {command} is on a wall or off the board", move.offset)
        mark = _MARK_OF[parts[1]]
        marks[cell] = "." if marks.get(cell) == mark else mark
