"""The boards drawn in a text, in whatever signs. The puzzle's size and walls guide the reading."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import Puzzle
from lamplighter.puzzles.reading.typed.margins import Table, counts_up
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS, row_of

_BULBS = "💡●@★☀⭐✱B*Lb○◯Ool"  # of two that are equally rare, the first is the bulb
_WALLS = frozenset("#█■◼▪▓⬛XxBbWw5")
_NO_BULB = OPEN_SYMBOLS | {"", *"xX×✕✗❌+~:░▒🟨EeWw"}
_SIGNS = _WALLS | _NO_BULB | {*_BULBS, *"0123456789"}
_SLACK = 3  # the cells by which margins and slips may make a row differ from the board's

_LATEX = re.compile(
    r"\\(?:begin|end)\{\w+\}(?:\{[|clr ]*\})?|\\(?:hline|[][,;]|(?=[#_*]))|\$"
    r"|\\(?:text|math)\w{0,4}\{([^{}]*)\}"
)
_LATEX_SIGNS = {"cdot": ".", "ast": "*", "star": "*", "bullet": "●", "blacksquare": "#"}
_INNER_LIST = re.compile(r"\[([^][]*)\]")
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_PARTS = re.compile(r"[/`]|</?[a-z_]+>|(?<=[^\W\d_]{2})\**:\**(?= )")
_LABEL = re.compile(r"(?i)^[-*| ]*(?:row ?|r)\d+\b\**[:.)=|]?\**|^\d+[:)]|^\d+\. (?=\S{3})")
_COMMENT = re.compile(
    r"\s(?:[←→✓✔✅]|<-|->|// |# ?row|\(|(?:# )?[A-Za-z](?![xo]{2})[a-z]{3}|r\d+$).*"
)
_BORDER = re.compile(r"[─━═]|\+---|--\+|\| ?:?--+:? ?\||:-+:|^[][(){}, ]*$")
_PROSE = re.compile(r"[A-Za-z](?![xo]{2})[a-z]{2}|[a-z]:$|[(\[]\d+, ?\d+[)\]]")


class Drawn(NamedTuple):
    start: int
    end: int
    rows: list[str]
    """In a record's symbols, as far as they are known. They need not have the puzzle's shape."""


def in_lines(text: str, puzzle: Puzzle) -> str:
    """The text without markup, and with each row of a list, an array or a run on its own line."""
    text = re.sub(r"\x1b\[[\d;]*m|\r", "", text)
    text = re.sub(r"(?:\\\\n?|\\n|<br ?/?>)[ \t]*\n?", "\n", text)
    text = re.sub(r"\\([a-z]+)", lambda name: _LATEX_SIGNS.get(name[1], name[0]), text)
    text = _LATEX.sub(r"\1", text).replace("&", "|")
    text = re.sub(
        r"""(?<=[]"'])(,?) +(?:#|//) ?[A-Za-z]{3}.*""", r"\1", text
    )  # a program's comment
    text = _INNER_LIST.sub(_list_in_lines, text)
    if puzzle.regions:
        lettered = rf"(?m)(?:^(?: *+(?:[A-Z]\*?|[#\d])(?!\S)){{{puzzle.columns}}} *$\n?)+"
        text = re.sub(lettered, _without_letters, text)
    sign = f"[{re.escape(''.join(sorted(_SIGNS - {*':░█'})))}]"
    row = f"{sign}{{{puzzle.columns}}}"
    gap = r"""["'`]?(?:[,;/|] ?| / | )["'`]?"""
    parted, joined = rf"{row}(?:{gap}{row}(?!\w))++", rf"(?:{row}){{{puzzle.rows}}}(?!{sign})"
    run = rf"(?<!{sign})(?<![\w|])(?:{parted}|{joined})"

    def split(found: re.Match[str]) -> str:
        rows = re.findall(row, found[0])
        return "\n".join(["", *rows, "done "]) if len(rows) == puzzle.rows else found[0]

    return re.sub(run, split, text) if puzzle.columns > 2 else text


def _without_letters(board: re.Match[str]) -> str:
    """A map of the regions with a * after each letter that has a bulb, as a plain board."""
    return (
        re.sub(r"[A-Z](\*)?", lambda cell: cell[1] or ".", board[0])
        if "*" in board[0]
        else board[0]
    )


def _list_in_lines(found: re.Match[str]) -> str:
    strings = [double or single for double, single in _STRING.findall(found[1])]
    if "," not in found[1] and not strings:
        return found[0]  # a cell in brackets
    if 2 * sum(len(string) > 1 for string in strings) > len(strings) and ":" not in found[1]:
        return "".join(f"\n{row}" for row in strings) + "\n]\n"
    return f"\n[{' '.join(found[1].split())}]\n]"


def boards_in(text: str, puzzle: Puzzle) -> Iterator[Drawn]:
    """Each run of rows that is meant as the whole board, in a text that `in_lines` gave."""
    for start, end, table in _tables_in(text, puzzle):
        table = _without_margins(table, puzzle)
        is_last = len(table) > 1 and end + 4 * puzzle.columns > len(text)
        is_cut_short = is_last and not _PROSE.search(text, start)
        if 2 * len(table) > puzzle.rows or is_cut_short:
            yield Drawn(start, end, _in_our_symbols(table, puzzle))


def _tables_in(text: str, puzzle: Puzzle) -> Iterator[tuple[int, int, Table]]:
    table: Table = []
    start = end = gaps = 0
    for line in re.finditer(r".*\n", f"{text}\nthe end\n"):
        bare = line[0].strip()
        if not bare:
            gaps += 1
            if gaps == len(table) < puzzle.rows:  # a blank line after every row
                continue
        elif _BORDER.search(bare):
            continue
        if table and re.match(r"(?i)\W*row 1\b", bare) and len(table) >= puzzle.rows:
            yield start, end, table
            table = []
        bare = _LABEL.sub("", bare if "[" in bare else bare.rstrip("]"))
        for part in [*filter(str.strip, _PARTS.split(bare.partition(" // ")[0]))] or [""]:
            if cells := _cells_of(part.strip(), puzzle.columns):
                start, gaps = (start, gaps) if table else (line.start(), 0)
                end = line.end()
                table.append(cells)
            elif table:
                yield start, end, table
                table = []


def _cells_of(line: str, columns: int) -> list[str]:
    """The cells of a line, or none if it is no row of about this width."""
    line = _COMMENT.sub("", line[: 12 * columns + 200])
    if (bold := re.fullmatch(r"\*\*(.+)\*\*", line)) and len(row_of(bold[1]).cells) == columns:
        line = bold[1]
    if len(line) < max(columns - _SLACK, min(columns, 2)) or _PROSE.search(line):
        return []
    if len(line) != columns and re.fullmatch(r"-{3,}|={3,}|\*{3}", line):
        return []
    if framed := re.fullmatch(r"[\d? ]*[│|](.*)[│|]", line):
        inside = framed[1]
        is_drawing = "│" in line or inside.count("|") < columns - 1
        for pitch in (3, 4) if is_drawing else ():  # ours, without and with courtyards
            if len(inside) == pitch * (columns - 1) + 3:
                return [cell.strip() for cell in inside[1::pitch]]
    line = re.sub(r"\*\*([\w💡●])\*\*", r"\1", line)
    if "|" in line:
        line = re.sub(r"([#█:])([^|\s])\1", r"\2", line)
    cells = row_of(re.sub(r"\[(\S)\]", r"\1", line)).cells
    unknown = sum(cell[-1:] not in _SIGNS for cell in cells)
    most_unknown = min(2, len(cells) // 3) if len(cells) >= columns else 0
    return cells if abs(len(cells) - columns) <= _SLACK and unknown <= most_unknown else []


def _without_margins(table: Table, puzzle: Puzzle) -> Table:
    """The table without headings and totals, and without the lines of a frame."""

    def are_labels(cells: list[str]) -> bool:
        typed = [cell for cell in cells if cell]
        return counts_up(typed) or all(re.fullmatch(r"[Cc]?\d*|[?-]", cell) for cell in typed)

    if len(table) > puzzle.rows:
        table = [row for row in table if any(row)] if table.count([""] * puzzle.columns) else table
    extra, top = len(table) - puzzle.rows, 0
    while top < extra and are_labels(table[top]):
        top += 1
    table = table[top:]
    while len(table) > puzzle.rows and are_labels(table[-1]):
        table.pop()
    for side, kept in ((0, slice(1, None)), (-1, slice(-1))):
        if min(map(len, table)) > puzzle.columns and are_labels([row[side] for row in table]):
            table = [row[kept] for row in table]
    return table


def _in_our_symbols(table: Table, puzzle: Puzzle) -> list[str]:
    """The rarest sign for a bulb on the open cells is the bulb. Any other marks a lit cell."""
    pairs = [
        pair
        for row, given in zip(puzzle.grid, table, strict=False)
        for pair in zip(row, given, strict=False)
    ]
    has_shape = [*map(len, table)] == [puzzle.columns] * puzzle.rows
    if has_shape and {cell for _, cell in pairs} == {"0", "1"}:  # a 1 for each bulb
        return _rows(["*" if cell == "1" else symbol for symbol, cell in pairs], puzzle)
    on_blanks = Counter(cell for symbol, cell in pairs if symbol == "#" and cell in _WALLS)
    wall = max(on_blanks, key=on_blanks.__getitem__, default="#")
    on_open = Counter(cell for symbol, cell in pairs if symbol == ".")
    signs = [sign for sign in _BULBS if sign in on_open and sign != wall]
    signs = signs or ["X"] * (wall != "X" and "X" in on_open)
    meanings = dict.fromkeys([*_NO_BULB, *signs], ".") | dict.fromkeys([*"█■◼▪▓⬛", wall], "#")
    meanings[min(signs, key=on_open.__getitem__, default="*")] = "*"
    meanings |= {sign + digit: digit for sign in _WALLS for digit in "01234"}
    rows = ["".join(meanings.get(cell, cell[0:1]) for cell in row) for row in table]
    if has_shape and not any(map(str.isdecimal, cells := "".join(rows))):  # no wall has its number
        twos = zip("".join(puzzle.grid), cells, strict=True)
        return _rows([old if new == "#" and old != "." else new for old, new in twos], puzzle)
    return rows


def _rows(cells: list[str], puzzle: Puzzle) -> list[str]:
    width = puzzle.columns
    return ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
