"""Game IDs and links of Light Up, from Simon Tatham's Portable Puzzle Collection."""

import re
from functools import lru_cache
from string import ascii_lowercase
from typing import Any
from urllib.parse import unquote

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import Runs
from lamplighter.puzzles.base import ReadError, ReadOptions, Written
from lamplighter.puzzles.cells import (
    board_size,
    cannot_hold,
    dropped_marks,
    has_counted_regions,
    record_of,
    refuse_totals,
)

NAME = "a Tatham game ID"
CELLS_OF = {
    "B": "#",
    **{clue: clue for clue in "01234"},
    **{letter: "." * length for length, letter in enumerate(ascii_lowercase, 1)},
}

_CODE = Runs(CELLS_OF)
_PARAMETERS = re.compile(r"(\d+)(?:[xX](\d+))?(?:b\d+)?(?:s\d+)?r?(?:d\d+)?")


def read(text: str, options: ReadOptions) -> Game:
    return Game.from_dict(read_record(text, options))


def read_record(text: str, options: ReadOptions) -> dict[str, Any]:
    text = unquote(text)
    page, is_link, game_id = text.partition(".html#")
    if is_link and (game := page.rpartition("/")[2]).lower() != "lightup":
        raise other_game("link", game)
    parameters, colon, description = (game_id if is_link else text).partition(":")
    if "#" in parameters and re.search(r"#\d+$", parameters):
        raise ReadError(
            "this is a Tatham random seed, which holds no board; "
            "in Light Up, copy the game ID from Game > Specific instead"
        )
    if not colon:
        raise ReadError(
            f'{shown(text)} has no ":" before its board; a Tatham game ID looks like 3x2:aB1b0'
        )
    rows, columns = size_of(parameters)
    return record_of(decode(description, rows * columns), columns)


def other_game(kind: str, game: str, offset: int = 0) -> ReadError:
    return ReadError(f"this Tatham {kind} is for another game, {shown(game)}, not Light Up", offset)


@lru_cache(maxsize=64)
def size_of(parameters: str, offset: int = 0) -> tuple[int, int]:
    size = _PARAMETERS.fullmatch(parameters)
    if size is None:
        raise ReadError(f"{shown(parameters)} are not the settings of a game of Light Up", offset)
    return board_size(size[2] or size[1], size[1], offset)


def decode(description: str, size: int, code: Runs = _CODE, offset: int = 0) -> str:
    cells, used = code.expand(description, size)
    if len(cells) == size and used == len(description):
        return cells
    for symbol in description[used : size + 1]:
        if not code.expand(symbol, 1)[1]:
            raise ReadError(f"{shown(symbol)} is not a cell of Light Up", offset)
    found = "more" if len(cells) >= size else f"only {len(cells)}, so it may be cut short"
    raise ReadError(f"the size calls for {size} cells, but the board has {found}", offset)


def encode(cells: str) -> str:
    cells = cells.replace("#", "B")
    return re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], cells)


def write(game: Game) -> Written:
    puzzle = game.puzzle
    refuse_totals(puzzle, NAME)
    if has_counted_regions(puzzle):
        raise cannot_hold(NAME, "regions")
    if min(puzzle.rows, puzzle.columns) < 2:
        raise cannot_hold(NAME, "a board of one row or one column")
    game_id = f"{puzzle.columns}x{puzzle.rows}:{encode(''.join(puzzle.grid))}\n"
    return Written(game_id, dropped_marks(game, NAME))
