"""puzz.link and pzv.jp links, for classic and Regional Akari."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import Runs, cut_rows
from lamplighter.puzzles import borders
from lamplighter.puzzles.base import CannotHoldError, ReadError, ReadOptions, Written
from lamplighter.puzzles.cells import (
    board_size,
    dropped_marks,
    game_of,
    has_counted_regions,
    refuse_totals,
)
from lamplighter.puzzles.guesses import Guess, check_no_extra_rules, confirmed

NAME = "a puzz.link link"
PREFIX = "https://puzz.link/p?"
CLASSIC = ("akari", "lightup", "bijutsukan")
REGIONAL = "akari-regional"

_RUNS = "ghijklmnopqrstuvwxyz"
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_CELLS_OF = {
    ".": "#",
    **{letter: "." * length for length, letter in enumerate(_RUNS, 1)},
    **{f"{clue + 5 * gap:x}": f"{clue}{'.' * gap}" for clue in range(5) for gap in range(3)},
}
_SYMBOL_OF = {cells: symbol for symbol, cells in _CELLS_OF.items()}
_CELLS_OF["_"] = "."  # which puzz.link reads, though it never writes it
_CODE = Runs(_CELLS_OF)
_LINK = re.compile(
    r"(?:[^?]*\?(?:\w+=[^&]*&)*)?(?P<genre>[^/_]*)(?:_edit|_play)?(?:/|$)(?P<extra>v:[^/]*/)?"
    r"(?:[^/\d]*/)?(?P<columns>[^/]*)/?(?P<rows>\w*)/?(?P<body>[^&#]*)"
)
_REGIONAL_TOKEN = re.compile(r"[.g-z]|(?P<number>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})")
_AFTER_BOARD = "/._?!)*`:"  # the punctuation of a sentence, or of a chat, that ends in the link


def read(text: str, options: ReadOptions) -> Game:
    return Game.from_dict(read_record(text, options))


def read_record(text: str, options: ReadOptions) -> dict[str, Any]:
    cut = text.rfind("/", 0, -1) + 1
    size, body = _classic_size(text[:cut]), text[cut:]
    if size and not ("%" in body or "&" in body or "#" in body or "?" in body):
        return _read_classic(body, size[0], size[1])
    genre, extra, rows, columns, body = _parts_of(text)
    if extra:
        check_no_extra_rules(variant_mark(extra), options)
    if genre == REGIONAL:
        return _read_regional(body, rows, columns).to_dict()
    return _read_classic(body, rows, columns)


def _parts_of(text: str) -> tuple[str, str | None, int, int, str]:
    """A link's genre, its mark of a variant, its rows and columns, and its body."""
    text = unquote(text)
    link = _LINK.match(text.lower() if text.isupper() else text)
    if link is None:
        raise ReadError(f"{shown(text)} is not a link of the form akari/WIDTH/HEIGHT/CELLS")
    genre, extra, width, height, body = link.groups()
    genre = genre.lower()
    if genre not in CLASSIC and genre != REGIONAL:
        raise other_genre("link", genre)
    return genre, extra, *board_size(height, width), body


@lru_cache(maxsize=256)
def _classic_size(start: str) -> tuple[int, int] | None:
    """The size, if this is all that a classic link has before its body. Many links start alike."""
    with suppress(ReadError):
        genre, extra, rows, columns, body = _parts_of(f"{start}.")
        if genre in CLASSIC and not extra and body == "." and start.islower() and "%" not in start:
            return rows, columns
    return None


def variant_mark(text: str | None) -> str:
    """In words, the "v:" by which puzz.link marks a variant, if the text has one."""
    mark = re.search(r"\bv:[^/\n]*", text or "")
    return f"it is marked {shown(mark[0])}, which stands for a variant" if mark else ""


def other_genre(kind: str, genre: str, offset: int = 0) -> ReadError:
    return ReadError(
        f"this {kind} is for another kind of puzzle, {shown(genre)}, not Akari", offset
    )


def _read_classic(body: str, rows: int, columns: int) -> dict[str, Any]:
    size = rows * columns
    cells, used = _CODE.expand(body, size)
    if used < len(body) and (rest := body[used:]) != "/":
        if len(cells) < size and rest.strip(_AFTER_BOARD):
            raise ReadError(f"{shown(rest[0])} is not a cell in a puzz.link link")
        _check_end(rest, rows, columns)
    # A number may bring open cells from past the end. A run of them never does.
    if len(cells) == size or (len(cells) > size and body[used - 1] not in _RUNS):
        return {"grid": cut_rows(cells[:size], columns)}
    game = game_of(cells[:size].ljust(size, "."), columns)
    doubt = "it may be cut short" if len(cells) < size else "its size may be wrong"
    whole = write(game).text.strip().removeprefix(PREFIX)
    guess = Guess("the board is whole", f"write it as {whole}", lambda: [game])
    problem = f"this link has {len(cells)} cells, not {size}, so {doubt}"
    return confirmed(problem, guess)[0].to_dict()


def _check_end(rest: str, rows: int, columns: int) -> None:
    if rest.strip(_AFTER_BOARD) or rest.startswith(".."):
        cause = f"this link goes on after its {columns}x{rows} cells, with {shown(rest)}"
        raise ReadError(f"{cause}; check its width and height, and give each link its own line")


def _read_regional(body: str, rows: int, columns: int) -> Game:
    size, position = rows * columns, 0
    cells: list[str] = []
    numbers = []
    while len(cells) < size:
        token = _REGIONAL_TOKEN.match(body, position)
        if token is None:
            raise ReadError(f"the link is cut short or damaged after {len(cells)} of {size} cells")
        if token["number"]:
            numbers.append((len(cells), int(token["number"].lstrip("+-"), 16)))
        cells += "." if token["number"] else _CELLS_OF[token[0]]
        position = token.end()
    bits = ""
    for length in (size - rows, size - columns):
        end = position + (length + 4) // 5
        if end > len(body) or body[position:end].strip(_BASE_32):
            raise ReadError("the link's region borders are cut short or damaged")
        bits += "".join(f"{int(digit, 32):05b}" for digit in body[position:end])[:length]
        position = end
    _check_end(body[position:], rows, columns)
    pairs = zip(borders.edges(rows, columns), bits, strict=True)
    drawn = {edge for edge, bit in pairs if bit == "1"}
    return borders.regional_game("".join(cells[:size]), columns, drawn, numbers)


def write(game: Game) -> Written:
    puzzle = game.puzzle
    refuse_totals(puzzle, NAME)
    if has_counted_regions(puzzle):
        raise CannotHoldError("puzz.link cannot open a puzzle with regions; use --to penpa")
    body = _classic_body(puzzle)
    end = "/" if body.endswith(".") else ""  # or a chat would take the wall for a full stop
    link = f"{PREFIX}{CLASSIC[0]}/{puzzle.columns}/{puzzle.rows}/{body}{end}\n"
    return Written(link, dropped_marks(game, NAME))


def _classic_body(puzzle: Puzzle) -> str:
    tokens = re.findall(r"\d\.{0,2}|\.{1,20}|#", "".join(puzzle.grid))
    if tokens[-1][0].isdigit():  # places beyond the board count as open
        tokens[-1] = tokens[-1].ljust(3, ".")
    return "".join([_SYMBOL_OF[token] for token in tokens])
