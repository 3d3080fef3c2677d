"""What each line of typed text is: a row of a grid, or something that stands round one."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS, Row, row_of
from lamplighter.puzzles.sections import key_line, split_names

_RULE_NAME = (
    r"(?:(?:rows?|col|columns?|regions?)[ _-]?(?:totals?|sums?|counts|clues|hints|targets)"
    r"|(?:per|by|in each) (?:row|col|column|region))"
)
_SIDES = "left|top|across|down"
LIKE_RULE = (
    rf"(?i:[ \t]*(?:(?:rows?|col|columns?|regions?|totals?|{_SIDES})\b[^:\d\n]{{0,20}}:\s*"
    r"(?:[\d?]+[ ,]+[\d?]|\w+=|$)"
    rf"|(?:\S+ )?(?:{_RULE_NAME}|regions|rooms)\s*[=:]\s*[\[{{(\s]*[\d?]"
    r"|(?:\S+ )?(?:rows|cols|columns)\s*=\s*[\[{(](?:\s*\d+\s*,){2}[\s\d,]+[]})]))"
)
"""A pattern for the start of a line that gives totals or regions, in words that are not ours."""

_SIZE = re.compile(r"(\d{1,3})(?:(?: ?[xX×*] ?| *[ \t,;] *)(\d{1,3}))?[\s,;]*")
_PLAIN = re.compile(r"[.#*xX0-4]{4,256}|(?:[.#*x\d?] +){3,256}([.#*x\d?])")
_COMMENT = re.compile(r"\s*(#|//|;|%|--)")
_BORDER = re.compile(r"(?=.*(\+[-=]|[-=]\+|:-|-:|-- *\|| \| *--))[-=+|: ]+|(?=.*[─━═])[─-╿ ]+")
_SIGNS = re.compile(
    r"([-=_*~#])\1{2,}|\.\.\.|…|--|(?:# *|[A-Z])\d+(?: ?[x×] ?\d+)?|\d+[.)]\d?|[0-4]+"
)
_CODE = re.compile(
    r"//|</?[a-z]+>$|[a-zA-Z] [-+*/]?= |# +([-=*~])\1{2,}$|.*(\d{4}-\d\d-\d\d|\d/\d\d?/\d|```)"
)
_NAMES = re.compile(r"[A-Z#, ]+")
_CELL_LETTERS = frozenset("xbwelo")
_SAMPLE = 999  # the characters of a line that are enough to tell a border or prose


class Kind(Enum):
    BLANK = auto()
    KEY = auto()
    """A label or a list of totals."""
    COMMENT = auto()
    PROSE = auto()
    SIGNS = auto()
    """A size, a numbering or a ruled line; but a row, where it fits a grid."""
    BORDER = auto()
    """Part of a box or a table."""
    ROW = auto()
    REGIONS = auto()
    """A row of the regions."""


@dataclass(slots=True)
class TypedLine:
    number: int
    text: str
    kind: Kind
    row: Row
    key: str = ""

    @property
    def width(self) -> int:
        return len(self.row.cells)

    @property
    def sides(self) -> list[int]:
        """Its one or two numbers, if it could be a size."""
        size = _SIZE.fullmatch(self.text.strip().removeprefix("# "))
        return [int(side) for side in size.groups() if side] if size else []


def classify_alone(number: int, text: str, named: frozenset[str]) -> TypedLine:
    """`named` are the symbols that the user has named."""
    text = text.rstrip("\n")
    bare = text.strip()
    if "." in bare and not named and (plain := _PLAIN.fullmatch(bare)):  # most lines: be quick
        row = Row(bare.split(), " ") if plain.lastindex else Row(list(bare), "")
        return TypedLine(number, text, Kind.ROW, row)
    if keyed := key_line(number, text):
        return TypedLine(number, text, Kind.KEY, Row([], ""), keyed.key)
    row, bare = row_of(text, named), bare[:_SAMPLE]
    if not any(row.cells):
        kind = Kind.ROW if row.separator == "|" else Kind.BLANK
    elif row.cells[0] and (_SIGNS.fullmatch(bare) or _SIZE.fullmatch(bare)):
        kind = Kind.SIGNS
    elif _BORDER.fullmatch(bare):
        kind = Kind.BORDER
    elif re.match(
        rf"(?i)(?:\S+ )?(?:{_RULE_NAME}|{_SIDES}) *:", bare
    ):  # not a caption before a row
        kind = Kind.PROSE
    elif _CODE.match(bare) or (not row.separator and _has_words(bare, row, named)):
        kind = Kind.COMMENT if _COMMENT.match(text) else Kind.PROSE
    else:
        kind = Kind.ROW
    return TypedLine(number, text, kind, row)


def _has_words(text: str, row: Row, named: frozenset[str]) -> bool:
    """Whether it has words. WBBW may be a row, but Level has letters that are never cells."""
    words = ({*word.lower()} for word in re.findall(r"[^\W\d_]{2,}", text))
    odd = [word for word in words if word - _CELL_LETTERS - named]
    is_mostly_letters = 2 * sum(cell.isalpha() for cell in row.cells) >= len(row.cells)
    return any(len(word) > 2 or is_mostly_letters for word in odd)


def classify_together(lines: list[TypedLine]) -> None:
    """Mark the rows of regions, and as a row each line that fits the grid beside it.

    A row with a slip in it is thus refused with its grid, and never passed over as prose.
    """
    _mark_regions(lines)
    seen = Counter(cell for line in lines if line.kind is Kind.ROW for cell in line.row.cells)
    if not seen and not any(line.kind in (Kind.PROSE, Kind.COMMENT) for line in lines):
        for line in lines:  # a small board may have no row that is surely one
            if line.kind is Kind.SIGNS and not (line.sides or line.text.strip().isdecimal()):
                line.kind = Kind.ROW
    opens = OPEN_SYMBOLS.intersection(seen) or frozenset(dict(seen.most_common(1))) - {""}
    # One typed open cell among many empty ones is a slip, which must not unmake the empty rows.
    if sum(seen[cell] for cell in opens) < min(2, seen[""] / 2):
        opens |= {""}
    for order in (lines, reversed(lines)):
        row, is_touching = None, False
        for line in order:
            if line.kind is Kind.ROW:
                row, is_touching = line, True
            elif row and line.width and _fits(line, row, opens, is_touching):
                line.kind, is_touching = Kind.ROW, True
            elif line.kind in (Kind.BLANK, Kind.COMMENT, Kind.BORDER):
                is_touching = False
            else:
                row = None


def _fits(line: TypedLine, row: TypedLine, opens: frozenset[str], is_touching: bool) -> bool:
    cells, separator, width = line.row.cells, row.row.separator, row.width
    if line.kind is Kind.BLANK:  # nothing but delimiters
        return "" in opens
    if line.kind is Kind.BORDER:
        is_as_wide = abs(len("".join(line.text.strip("| ").split())) - width) < 2
        return is_as_wide and "-" in opens and separator != "|"
    if line.kind is Kind.SIGNS:
        if line.row.separator and width > 2 and line.text[0] == " " != row.text[0]:
            return line.width == width - 1  # totals, set in above their grid
        is_size = len(line.sides) == 2 and (width in line.sides or not is_touching)
        if (
            is_size and not ("" in opens and max(line.sides) < 5)
        ) or line.row.separator != separator:
            return False
        is_as_wide = abs(line.width - width) <= (width > 3 or cells[0] in opens)
        return is_as_wide and (cells[0] in (*opens, *"#*xXB") or cells[0].isdecimal())
    if line.kind is Kind.REGIONS or not is_touching or line.text.lstrip().startswith("//"):
        return False
    if row.text.lstrip()[:1] in "[{(" and line.text.count(",") >= width - 2 > 1:
        return True  # the first row of a list in a program, after its name
    symbols = {*row.row.cells, *opens, *"#xXB01234"} - {""}
    if separator.strip() and "" in row.row.cells:
        fields = [field.strip() for field in line.text.split(separator, width)]
        return len(fields) >= width - 1 and not symbols.isdisjoint(fields)
    known = [cell in symbols for cell in cells]
    starts_alike = line.width >= width - 1 and 2 * sum(known[:width]) >= width
    has_one_slip = sum(known) >= width - 2 and line.width <= width + 3
    has_opens = sum(cell in opens for cell in cells) > (line.kind is Kind.COMMENT)
    ends_alike = width > 3 and line.width > width and {*cells[-width:]} & {*row.row.cells}
    return (has_opens and (starts_alike or has_one_slip)) or bool(
        ends_alike and all(known[-width:])
    )


def _mark_regions(lines: list[TypedLine]) -> None:
    """Mark the rows after "regions:", and letters that look like such rows."""
    rows: int | None = None
    is_after_blank = is_double_spaced = False
    width = 0
    for line in lines:
        if line.key or (rows is not None and re.fullmatch(r"\s*([-=_*])\1{2,}\s*", line.text)):
            rows = 0 if line.key == "regions" else None
        elif rows is not None and line.kind not in (Kind.BLANK, Kind.BORDER):
            cells = len(split_names(line.text))
            is_double_spaced = is_after_blank if rows == 1 else is_double_spaced
            if rows and is_after_blank and not (is_double_spaced and cells == width):
                rows = None
            elif not rows or cells == width or not re.match(r"\s*(?://|#.*[a-z]{3})", line.text):
                line.kind, rows, width = Kind.REGIONS, rows + 1, cells
        is_after_blank = line.kind is Kind.BLANK
    for width, group in groupby(lines, lambda x: bool(_NAMES.fullmatch(x.text)) and x.width):
        if width and len(names := [*group]) > 1 and any("A" in line.text for line in names):
            for line in names:
                line.kind = Kind.REGIONS
