"""pzprv3, the file format of puzz.link, on its own or inside a link."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import compress, islice
from urllib.parse import unquote

from lamplighter.engine import Game, Puzzle, PuzzleError
from lamplighter.engine.errors import shown
from lamplighter.puzzles import borders
from lamplighter.puzzles.base import Line, ReadError, ReadOptions, Written
from lamplighter.puzzles.cells import (
    board_size,
    cannot_hold,
    game_of,
    has_counted_regions,
    place_of,
    refuse_totals,
    whole_number,
)
from lamplighter.puzzles.formats import jsonl, puzzlink
from lamplighter.puzzles.guesses import check_no_extra_rules

NAME = "a pzprv3 file"

_CELL_OF = {".": ".", "-": "#", "#": "*", "+": "x"}
_TOKEN_OF = {cell: token for token, cell in _CELL_OF.items()}
_LABEL_OF = {"author": "author", "source": "source", "hard": "difficulty"}
_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "/{}"}
_TAIL = re.compile(r"(info|history):|TrialData|__HISTORY__|https?://", re.IGNORECASE)


def read(text: str, options: ReadOptions) -> Game:
    head, _, text = re.split(r"(?i)(pzprv3|$)", text, maxsplit=1)
    if "\n" not in text.rstrip():
        text = unquote(text)
    tail = _TAIL.search(text)
    lines = [
        (offset, part.strip())
        for offset, line in enumerate(text[: tail and tail.start()].split("\n"), head.count("\n"))
        for part in line.split("/")
    ]
    lines = [line for line in lines[1:] if line[1]]  # the first is what followed "pzprv3"
    if len(lines) < 3:
        raise ReadError(
            "a pzprv3 file starts with pzprv3, the kind of puzzle, a height and a width"
        )
    genre = lines[0][1].lower()
    if genre not in (*puzzlink.CLASSIC, puzzlink.REGIONAL):
        raise puzzlink.other_genre("pzprv3 file", genre, lines[0][0])
    rows, columns = board_size(lines[1][1], lines[2][1], lines[1][0])
    check_no_extra_rules(puzzlink.variant_mark(unquote(head)), options)
    labels = _metadata(text)
    rest = iter(lines[3:])
    tokens = _table(rest, rows, columns, "grid")
    if genre == puzzlink.REGIONAL:
        bits = _table(rest, rows, columns - 1, "borders")
        bits += _table(rest, rows - 1, columns, "borders")
        game = _regional(tokens, bits, columns, labels)
    else:
        game = game_of(_cells(tokens, {clue: clue for clue in "01234"}), columns, **labels)
    _check_rest(list(rest), rows)
    return game


def has_board_of(file: str, link: str) -> bool:
    with suppress(PuzzleError):
        board = read(file, ReadOptions()).puzzle
        return board.grid == puzzlink.read(link, ReadOptions()).puzzle.grid
    return False


def _table(lines: Iterable[Line], rows: int, columns: int, name: str) -> list[Line]:
    """The tokens of the next lines, each with its line."""
    tokens = []
    for offset, line in islice(lines, rows if columns else 0):
        row = line.split(maxsplit=columns)
        if len(row) != columns:
            raise ReadError(f"this row of the {name} should have {columns} entries", offset)
        tokens += [(offset, token) for token in row]
    if len(tokens) < rows * columns:
        raise ReadError(
            f"the file ends in the {name}, after {len(tokens) // columns} of {rows} rows"
        )
    return tokens


def _cells(tokens: list[Line], numbers: dict[str, str]) -> str:
    known = _CELL_OF | numbers
    for offset, token in tokens:
        if token not in known:
            raise ReadError(f"{shown(token)} is not a cell of Akari in a pzprv3 file", offset)
    return "".join(known[token] for _, token in tokens)


def _regional(tokens: list[Line], bits: list[Line], columns: int, labels: dict[str, str]) -> Game:
    for offset, bit in bits:
        if bit not in ("0", "1"):
            raise ReadError(f"a border is 0 or 1, not {shown(bit)}", offset)
    edges = borders.edges(len(tokens) // columns, columns)
    drawn = set(compress(edges, (bit == "1" for _, bit in bits)))
    numbers = [
        (cell, whole_number(token, offset))
        for cell, (offset, token) in enumerate(tokens)
        if token.isdecimal()
    ]
    cells = _cells(tokens, {tokens[cell][1]: "." for cell, _ in numbers})
    return borders.regional_game(cells, columns, drawn, numbers, **labels)


def _check_rest(rest: list[Line], rows: int) -> None:
    """Refuse more rows after the board, but for a block of the clues that were greyed out."""
    extra = [(offset, line) for offset, line in rest if not line.strip(" \t.-+#0123456789")]
    if extra and (len(extra) != rows or any(line.strip(" \t.-") for _, line in extra)):
        raise ReadError(f"the board should have {rows} rows, but more follow", extra[0][0])


def _metadata(text: str) -> dict[str, str]:
    info = text.partition("info:")[2]
    try:
        found = jsonl.parse(info[: info.rfind("}") + 1]) if info else {}
    except ReadError:
        raise ReadError("the details after info: are damaged; mend or remove them") from None
    metadata = found.get("metadata") if isinstance(found, dict) else None
    if not isinstance(metadata, dict):
        return {}
    labels = {label: metadata.get(key) for key, label in _LABEL_OF.items()}
    return {label: text for label, text in labels.items() if text and isinstance(text, str)}


def write(game: Game) -> Written:
    puzzle = game.puzzle
    refuse_totals(puzzle, NAME)
    tokens = [_TOKEN_OF.get(cell, cell) for cell in "".join(game.marks)]
    genre, lost = "lightup", 0
    tables = [(tokens, puzzle.columns)]
    if has_counted_regions(puzzle):
        genre = puzzlink.REGIONAL
        drawn = set(borders.borders_of(puzzle))
        for region, total in _numbered_regions(puzzle, drawn):
            cell = min(region, key=lambda cell: ".+#".index(tokens[cell]))
            lost += tokens[cell] != "."
            tokens[cell] = str(total)
        bits = ["01"[edge in drawn] for edge in borders.edges(puzzle.rows, puzzle.columns)]
        upright = len(tokens) - puzzle.rows
        tables += ((bits[:upright], puzzle.columns - 1), (bits[upright:], puzzle.columns))
    lines = ["pzprv3", genre, str(puzzle.rows), str(puzzle.columns)]
    for table, width in tables:
        lines += (" ".join(table[i : i + width]) + " " for i in range(0, len(table), width or 1))
    metadata = {key: text for key, label in _LABEL_OF.items() if (text := getattr(puzzle, label))}
    if metadata:
        lines += ("", _info(metadata))
    warning = f"{NAME} cannot hold a mark on a region's number; marks dropped: {lost}"
    return Written("\n".join(lines) + "\n", (warning,) if lost else ())


def _numbered_regions(puzzle: Puzzle, drawn: set[borders.Edge]) -> Iterator[tuple[list[int], int]]:
    """The cells and the total of each region that has one."""
    if puzzle.symbols.strip(b".#"):
        raise cannot_hold(NAME, "numbered walls together with regions")
    seen = set()
    for number, piece in borders.pieces_of(puzzle, drawn):
        total = None if number is None else puzzle.region_total(number)
        if total and number in seen:
            where = place_of(piece[0], puzzle.columns)
            raise cannot_hold(NAME, f"a region in separate pieces, like the one at {where}")
        seen.add(number)
        if total is not None:
            yield piece, total


def _info(metadata: dict[str, str]) -> str:
    """The labels as JSON. pzprjs breaks lines at each / and counts braces, even in strings."""
    entries = (
        f'  "{key}": {json.dumps(text).translate(_ESCAPES)}' for key, text in metadata.items()
    )
    return 'info:{\n "metadata": {\n' + ",\n".join(entries) + "\n }\n}"
