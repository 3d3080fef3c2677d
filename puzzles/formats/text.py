"""Lamplighter's text format, which is read by one grammar with no guessing."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LABELS, region_name
from lamplighter.puzzles import sections
from lamplighter.puzzles.base import Line, ReadError, ReadOptions, Written
from lamplighter.puzzles.cells import check_rectangle
from lamplighter.puzzles.notation import HEADER, HEADER_LINE, Meanings, check_version, named_symbols

COMMENT = re.compile(r"//|#+ *(?![xX][ xX]|.* \. )[^\W\d_](?:[a-z]|[^\W\x00-\x7f]|.*[a-z]{3})")

_MEANINGS = {cell: cell for cell in ".#*x01234"} | {
    "X": "x",
    "·": ".",
    "■": "#",
    "●": "*",
    "×": "x",
}
_PLAIN_CELLS = re.compile(r"[.#*x0-4]*+").fullmatch
_TOTALS = re.compile(r"(?:(?:\d++(?:\.0)?|[?-])(?:\s++|$))++").fullmatch
_TOTAL_SET_APART = re.compile(r"(?:\d++|\?)( {2,}+)\S++(?!\1)").match
_SENTENCE = re.compile(
    r"--|(?!(?i:.*(?:row|col|reg|tot)))\w[^\d.#*:]*[a-z]{2}[^\d.#*:]*[.:]?"
).fullmatch
_TOTALS_PER_LINE = 16
_MOST_LINES_OF_TOTALS = 1000
_LARGEST_IN_MARGIN = 999


def read(text: str, options: ReadOptions) -> Game:
    keyed, rows, regions = _parts(text)
    if not (rows or regions):
        raise ReadError(f'there is no grid under "{HEADER}"')
    named = named_symbols(options.symbols)
    for line in keyed:
        if line.key == "symbols":
            named = named | named_symbols(line.value, line.number)
    rows, margins = _without_margins(rows, named)
    cells, columns = _cells(rows, named) if rows else ("", 0)
    return sections.game_with(cells, columns, keyed, regions, margins)


def _parts(text: str) -> tuple[list[sections.KeyLine], list[Line], list[Line]]:
    """The lines with keys, the rows of the grid, and the rows of the regions."""
    header, *lines = text.split("\n")
    if header != HEADER:
        check_version(HEADER_LINE.sub(r"\1", header))
        if ">" in header:  # quoted in a mail
            lines = [line.lstrip("> ") for line in lines]
    keyed: list[sections.KeyLine] = []
    rows: list[Line] = []
    regions: list[Line] = []
    section = rows
    for number, line in enumerate(map(str.strip, lines), 1):
        if ":" in line and (key := sections.key_line(number, line)):
            keyed.append(key)
            section = regions if key.key == "regions" else section
        elif line and not (line[0] in "#/" and _is_comment(line, regions)):
            section.append((number, line))
    while section[1:] and _SENTENCE(section[-1][1]):  # a greeting or a signature under the puzzle
        section.pop()
    for section in (rows, regions):
        if section and section[-1][0] - section[0][0] >= len(section):
            _check_unbroken(section, lines)
    return keyed, rows, regions


def _is_comment(line: str, regions: list[Line]) -> bool:
    """A row of regions can look like one, as in "# ab ab", but is as wide as the row above."""
    is_region_row = regions and line[0] == "#" and len(line.split()) == len(regions[-1][1].split())
    return bool(COMMENT.match(line)) and not is_region_row


def _check_unbroken(rows: list[Line], lines: list[str]) -> None:
    """Refuse anything but comments among rows. `lines` are those after the header."""
    is_double_spaced = not "".join(lines[::2]).strip()
    for (above, _), (below, _) in pairwise(rows):
        for number in range(above + 1, below):
            line = lines[number - 1].strip()
            if line and not COMMENT.match(line):
                raise ReadError(f"{shown(line)} stands among the rows", number)
            if not (line or is_double_spaced):
                raise ReadError(
                    "a blank line parts these rows; remove it if they are one grid, "
                    f'and if they are two, put "{HEADER}" above the second',
                    number,
                )


def _without_margins(rows: list[Line], named: Meanings) -> tuple[list[Line], dict[str, Any]]:
    """The rows and their totals. These are there if the top line is one short of the next."""
    if not rows:
        return rows, {}
    (offset, top), *body = rows
    if body and _TOTALS(top):
        _, *rest = body[0][1].split(maxsplit=1)
        if rest and len(_tokens_of(rest[0], named)) == len(top.split()):
            parts = [(number, [*line.split(maxsplit=1), ""]) for number, line in body]
            margins = {
                "row_totals": [sections.totals_of(row[:1], at)[0] for at, row in parts],
                "column_totals": sections.totals_of(top.split(), offset),
            }
            return [(at, row[1]) for at, row in parts], margins
    if all(_TOTAL_SET_APART(line) for _, line in body or rows):
        raise ReadError(sections.TOTALS_IN_MARGINS, offset)
    return rows, {}


def _tokens_of(row: str, named: Meanings) -> Sequence[str]:
    """A row's cells, each one character unless a longer symbol has been named."""
    if not named:
        return "".join(row.split())
    return [cell for word in row.split() for cell in ([word] if word in named else word)]


def _cells(rows: list[Line], named: Meanings) -> tuple[str, int]:
    """The cells with their marks, in reading order, and the number of columns."""
    packed = "\n".join([row for _, row in rows]).replace(" ", "")
    table: Sequence[Sequence[str]] = packed.split("\n")
    cells = packed.replace("\n", "")
    if named or not _PLAIN_CELLS(cells):
        table = [_tokens_of(row, named) for _, row in rows]
        meanings = _MEANINGS | named
        for (offset, row), tokens in zip(rows, table, strict=True):
            if unknown := [token for token in tokens if token not in meanings]:
                raise ReadError(_not_a_row(row, unknown, tokens), offset)
        cells = "".join([meanings[token] for tokens in table for token in tokens])
    return cells, check_rectangle([(at, row) for (at, _), row in zip(rows, table, strict=True)])


def _not_a_row(row: str, unknown: list[str], tokens: Sequence[str]) -> str:
    if len(unknown) > 2 and 2 * len(unknown) > len(tokens):
        return (
            f'{shown(row)} is no row, label or list of totals; under "{HEADER}", cells are '
            '. # * x and 0 to 4, regions follow a line "regions:", and a comment starts with //'
        )
    return (
        f"{shown(unknown[0])} in column {tokens.index(unknown[0]) + 1} is not a cell; "
        f'under "{HEADER}", cells are . # * x and 0 to 4, with nothing but spaces between'
    )


def write(game: Game) -> Written:
    puzzle = game.puzzle
    lines = [HEADER]
    for key in LABELS:
        if (label := getattr(puzzle, key)) is not None:
            lines.append(f"{key}: {sections.label_text(label)}")
    lines += _board_lines(game.marks, puzzle.row_totals, puzzle.column_totals)
    if puzzle.regions is not None:
        names = [
            [
                region_name(number) if number is not None else "." if cell == "." else "#"
                for number, cell in zip(numbers, cells, strict=True)
            ]
            for numbers, cells in zip(puzzle.regions, puzzle.grid, strict=True)
        ]
        lines += ("regions:", *_aligned(names))
    if puzzle.region_totals is not None:
        pairs = [f"{region_name(n)}={t}" for n, t in enumerate(_tokens(puzzle.region_totals))]
        step = max(_TOTALS_PER_LINE, len(pairs) // _MOST_LINES_OF_TOTALS)
        for start in range(0, len(pairs) or 1, step):
            lines.append(" ".join(("region totals:", *pairs[start : start + step])))
    return Written("\n".join(lines) + "\n")


def _board_lines(
    marks: list[str], rows: Sequence[int | None] | None, columns: Sequence[int | None] | None
) -> Iterator[str]:
    if rows and columns and max(total or 0 for total in (*rows, *columns)) <= _LARGEST_IN_MARGIN:
        margin = _aligned([[total] for total in ("", *_tokens(rows))])
        board = _aligned([_tokens(columns), *marks])
        yield from (f"{total}  {row}" for total, row in zip(margin, board, strict=True))
        return
    yield from map(" ".join, marks)
    for name, totals in (("row", rows), ("column", columns)):
        if totals:
            yield f"{name} totals: {' '.join(_tokens(totals))}"


def _tokens(totals: Sequence[int | None]) -> list[str]:
    return ["?" if total is None else str(total) for total in totals]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    width = min(3, max(len(cell) for row in rows for cell in row))
    return [" ".join([cell.rjust(width) for cell in row]) for row in rows]
