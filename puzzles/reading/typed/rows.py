"""One line as a row of cells."""

import re
import unicodedata
from typing import NamedTuple

OPEN_SYMBOLS = frozenset(".-_·•∙⋅・–\u2212□◻☐⬜")
MOST_CELLS = 2000
"""The cells at which a line is cut off, well past the widest board, so that refusing is quick."""

_DELIMITERS = "|\t;,"
_BARS = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("\ufe0e\ufe0f\u200b\ufeff\u20e3"))
_DECORATION = re.compile(r"""\*\*(?=[\d?#]+\*\* *\|)|(?<=[\d?#])\*\*(?= *\|)|\\(?=[#*_])|["'`]""")
_ONE_CELL = re.compile(r"-?[1-9]\d{0,2}|[BbXx#]\d|.?")
_WHOLE_FLOAT = re.compile(r"-?\d+\.0")
_QUOTED_CAPTION = re.compile(r'^"[^"]{4,}"(?=[,;\t])')
_QUOTED_ROW = re.compile(r"""\s*(["'])([ #XxWB\d]{3,})\1[\s,]*""")  # in which a space is a cell
_SPACED = re.compile(r"\S{1,2}(?: \S{1,2})+ ?")
_CAPTIONED = re.compile(r"(\S*[^\W\d_]{2}.*?)((?: +(?:\d{1,3}|\?)){3,})")


class Row(NamedTuple):
    cells: list[str]
    separator: str
    """A delimiter, a space, or nothing."""


def row_of(line: str, named: frozenset[str] = frozenset()) -> Row:
    """A line's cells. `named` are symbols that the user has named, each of which is one cell."""
    line = line[: 20 * MOST_CELLS].replace("\x1a", "")  # how DOS ends a file
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).translate(_BARS)
    if (quoted := _QUOTED_ROW.fullmatch(line)) and not _SPACED.fullmatch(quoted[2]):
        return Row([cell.strip() for cell in quoted[2]], "")
    is_listed = line.lstrip().startswith(('- "', "- '"))
    if "|" in line or '"' in line or "'" in line or "`" in line:
        line = _DECORATION.sub("", _QUOTED_CAPTION.sub(lambda m: re.sub("[,;|]", " ", m[0]), line))
    bare = line.strip()
    if bare[:2] == "> " or is_listed:  # a quotation in Markdown, or a list in YAML
        line = bare = bare[2:]
    if bare[:1] in ("[", "{", "]", "}") or (bare[:1] == "(" and bare.count(",") > 1):
        line = re.sub(r"(?<=[]})]),? *(?:[;,]$|//.*|# .*)|[][{}()]", "", bare)  # from a program
    for delimiter in _DELIMITERS:
        if delimiter in line:
            fields = _fields(line, delimiter)
            if _are_cells(fields, named, is_table=delimiter == "|"):
                return Row(fields[:MOST_CELLS], delimiter)
            line = line.replace(delimiter, " ")
    return _undelimited(line.strip(), named)


def is_one_cell(token: str, named: frozenset[str] = frozenset()) -> bool:
    return len(token) < 2 or token in named or bool(_ONE_CELL.fullmatch(token))


def _fields(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    fields = [field.strip() for field in line.split(delimiter, MOST_CELLS)]
    # Programs save a column with gaps in it as 1.0, 2.0.
    return [field[:-2] if _WHOLE_FLOAT.fullmatch(field) else field for field in fields]


def _are_cells(fields: list[str], named: frozenset[str], is_table: bool) -> bool:
    """Whether the fields are cells, but for a caption before them or one typo among them."""
    first, *others = fields
    typos = sum(not is_one_cell(field, named) for field in others)
    if is_one_cell(first, named):
        return typos == 0 or (typos == 1 and len(fields) > 4)
    return typos == 0 and sum(map(bool, others)) >= (1 if is_table else 2)


def _undelimited(line: str, named: frozenset[str]) -> Row:
    tokens = line.split(maxsplit=MOST_CELLS)
    if len(tokens) < 2:
        return Row([line] if line in named else list(line[:MOST_CELLS]), "")
    if len(tokens[0]) > 1 and len(line) < MOST_CELLS and (captioned := _CAPTIONED.fullmatch(line)):
        return Row([captioned[1], *captioned[2].split()], " ")
    if tokens[0][:-1].isdecimal() and tokens[0][-1] == ":":
        tokens[0] = tokens[0][:-1]
    cells = [cell for word in tokens for cell in ([word] if is_one_cell(word, named) else word)]
    return Row(cells[:MOST_CELLS], " " if cells == tokens else "")
