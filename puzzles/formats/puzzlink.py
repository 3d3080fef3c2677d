"""puzz.link and pzv.jp links, for classic and Regional Akari."""

import re
from urllib.parse import unquote

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.errors import shown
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
_NO_CELL = re.compile("[^0-9a-eg-z._]")
_LINK = re.compile(
    r"(?:[^?]*\?(?:\w+=[^&]*&)*)?(?P<genre>[^/_]*)(?:_edit|_play)?(?:/|$)(?P<extra>v:[^/]*/)?"
    r"(?:[^/\d]*/)?(?P<columns>[^/]*)/?(?P<rows>\w*)/?(?P<body>[^&#]*)"
)
_REGIONAL_TOKEN = re.compile(r"[.g-z]|(?P<number>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})")
_AFTER_BOARD = "/._?!)*`:"  # the punctuation of a sentence, or of a chat, that ends in the link


def read(text: str, options: ReadOptions) -> Game:
    text = unquote(text)
    link = _LINK.match(text.lower() if text.isupper() else text)
    if link is None:
        raise ReadError(f"{shown(text)} is not a link of the form akari/WIDTH/HEIGHT/CELLS")
    genre, extra, width, height, body = link.groups()
    genre = genre.lower()
    if genre not in CLASSIC and genre != REGIONAL:
        raise other_genre("link", genre)
    rows, columns = board_size(height, width)
    check_no_extra_rules(variant_mark(extra), options)
    read_body = _read_regional if genre == REGIONAL else _read_classic
    return read_body(body, rows, columns)


def variant_mark(text: str | None) -> str:
    """In words, the "v:" by which puzz.link marks a variant, if the text has one."""
    mark = re.search(r"\bv:[^/\n]*", text or "")
    return f"it is marked {shown(mark[0])}, which stands for a variant" if mark else ""


def other_genre(kind: str, genre: str, offset: int = 0) -> ReadError:
    return ReadError(
        f"this {kind} is for another kind of puzzle, {shown(genre)}, not Akari", offset
    )


def _read_classic(body: str, rows: int, columns: int) -> Game:
    size = rows * columns
    used = len(_NO_CELL.split(body[:size], 1)[0])
    cells = "".join(map(_CELLS_OF.__getitem__, body[:used]))
    while used and len(cells) - len(_CELLS_OF[body[used - 1]]) >= size:  # past the board's end
        used -= 1
        cells = cells[: -len(_CELLS_OF[body[used]])]
    if len(cells) < size and body[used:].strip(_AFTER_BOARD):
        raise ReadError(f"{shown(body[used])} is not a cell in a puzz.link link")
    _check_end(body[used:], rows, columns)
    game = game_of(cells[:size].ljust(size, "."), columns)
    # A number may bring open cells from past the end. A run of them never does.
    if len(cells) == size or (len(cells) > size and body[used - 1] not in _RUNS):
        return game
    doubt = "it may be cut short" if len(cells) < size else "its size may be wrong"
    whole = write(game).text.strip().removeprefix(PREFIX)
    guess = Guess("the board is whole", f"write it as {whole}", lambda: [game])
    return confirmed(f"this link has {len(cells)} cells, not {size}, so {doubt}", guess)[0]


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
