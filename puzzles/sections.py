"""The parts of a puzzle in text other than its grid: labels, lists of totals, and regions."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LABELS, region_name
from lamplighter.puzzles.base import Line, ReadError
from lamplighter.puzzles.cells import OPEN_CELLS, game_of, size_of, whole_number
from lamplighter.puzzles.notation import region_number

HIDDEN = frozenset(("?", "-", "–", "_", ".", "·", ""))
TOTALS_IN_MARGINS = (
    "give one total above each column and one before each row, with ? for a hidden one"
)

_KEY_LINE = re.compile(
    r"\s*+(id|title|author|source|difficulty|symbols|regions|rows|columns|cols"
    r"|(?:row|column|col|region)[ _]totals) *:(.*)\n?",
    re.IGNORECASE,
)
_KEYS = {"rows": "row_totals"} | dict.fromkeys(("columns", "cols", "col_totals"), "column_totals")
_NUMBERS = re.compile(r" *\[?[\d.?-]+[ ,]+[\d?-]")
_NO_REGION = dict.fromkeys((*HIDDEN, "#", "■"))
_WALL_OF = dict.fromkeys("#■", "#")
_IS_OPEN = str.maketrans("*x01234", "..#####")
_MOST_UNLISTED_REGIONS = 100_000


class KeyLine(NamedTuple):
    """A line such as "title: Dawn"."""

    number: int
    key: str
    """As in a record; or "symbols"."""
    value: str


def key_line(number: int, text: str) -> KeyLine | None:
    parts = _KEY_LINE.fullmatch(text) if ":" in text else None
    if parts is None:
        return None
    key = parts[1].lower().replace(" ", "_")
    if key in _KEYS and not _NUMBERS.match(parts[2]):  # "rows: 7" is no list of totals
        return None
    return KeyLine(number, _KEYS.get(key, key), parts[2])


def split_names(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").replace("|", " ").split()


def game_with(
    cells: str,
    columns: int,
    keyed: Sequence[KeyLine],
    regions: Sequence[Line],
    margins: dict[str, Any],
) -> Game:
    """The game with these lines, rows of regions, and totals from beside the grid.

    Without cells, the walls are those that the regions show.
    """
    if not cells:
        rows = _region_names(regions, None)
        _, columns = size_of(rows, regions[0][0])
        fitted = ((row + ["."] * columns)[:columns] for row in rows)  # reported below if ragged
        cells = "".join("#" if name in "#■" else "." for row in fitted for name in row)
    keys = _keys_of(keyed)
    if margins and not margins.keys().isdisjoint(keys):
        raise ReadError("totals are given both beside the grid and on a line of their own")
    if len(keys) < len(keyed):
        keys |= _regions_of(keyed, regions, cells, columns)
    return game_of(cells, columns, **keys, **margins)


def _keys_of(lines: Sequence[KeyLine]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for number, key, value in lines:
        if key in keys:
            raise ReadError(f"{key.replace('_', ' ')} is given twice", number)
        if key in LABELS:
            keys[key] = _label(value.strip())
        elif key in ("row_totals", "column_totals"):
            keys[key] = totals_of(split_names(value.strip(" []")), number)
    return keys


def _label(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        try:
            return str(json.loads(text))
        except ValueError:
            pass  # ordinary quotation marks, as in "Day" and "Night"
    return text


def label_text(label: str) -> str:
    """A label as it is written: as a JSON string if it would not come back the same bare."""
    if label and label.isprintable() and label == label.strip() and label[0] != '"':
        return label
    return json.dumps(label)


def totals_of(tokens: Iterable[str], offset: int) -> list[int | None]:
    return [
        None if token in HIDDEN else whole_number(token.removesuffix(".0"), offset)
        for token in tokens
    ]


def _region_names(lines: Sequence[Line], columns: int | None) -> list[list[str]]:
    """The names in each row of regions. They need spaces only where some have several letters."""
    rows = [split_names(text) for _, text in lines]
    if columns != 1 and all(len(row) == 1 for row in rows):
        return [list(row[0]) for row in rows]
    return rows


def _regions_of(
    keyed: Sequence[KeyLine], rows: Sequence[Line], cells: str, columns: int
) -> dict[str, Any]:
    """The keys `regions` and `region_totals`, where they are given."""
    headings = [line for line in keyed if line.key == "regions"]
    totals = [line for line in keyed if line.key == "region_totals"]
    keys: dict[str, Any] = {}
    if headings:
        if len(headings) > 1 or headings[0].value.strip(" \t,;"):
            raise ReadError('one "regions:" line stands alone above its rows', headings[-1].number)
        if len(rows) * columns != len(cells):
            cause = f"the regions have {len(rows)} rows, but the grid has {len(cells) // columns}"
            raise ReadError(cause, headings[0].number)
        keys["regions"] = _region_rows(rows, cells, columns)
    if totals:
        used = {number for row in keys.get("regions", ()) for number in row if number is not None}
        keys["region_totals"] = _region_totals(totals, used)
    return keys


def _region_rows(lines: Sequence[Line], cells: str, columns: int) -> list[list[int | None]]:
    rows: list[list[int | None]] = []
    numbers: dict[str, int | None] = dict(_NO_REGION)
    for (offset, _), names in zip(lines, _region_names(lines, columns), strict=True):
        if len(names) != columns:
            cause = f"this row of the regions has {len(names)} cells, but the grid has {columns}"
            raise ReadError(cause, offset)
        row = cells[len(rows) * columns : (len(rows) + 1) * columns]
        if "".join(map(_WALL_OF.get, names, repeat("."))) != row.translate(_IS_OPEN):
            names[:] = _with_walls(names, row, offset)
        for name in sorted({*names} - numbers.keys()):
            numbers[name] = _number_of(name, offset)
        rows.append([*map(numbers.__getitem__, names)])
    if len({name.isalpha() for name, number in numbers.items() if number is not None}) > 1:
        raise ReadError("name the regions with letters or with numbers, not both", lines[0][0])
    return rows


def _with_walls(names: list[str], cells: str, offset: int) -> Iterable[str]:
    """The names with # on every wall, which may also be typed as its number or as no region."""
    for column, (name, cell) in enumerate(zip(names, cells, strict=True), 1):
        is_open = cell in OPEN_CELLS
        if name in "#■" if is_open else name != cell and name not in _NO_REGION:
            has = "an open cell" if is_open else "a wall"
            cause = f"column {column} has {shown(name)}, but the grid has {has} there"
            raise ReadError(cause, offset)
        yield name if is_open else "#"


def _number_of(name: str, offset: int) -> int:
    return whole_number(name, offset) if name.isdecimal() else region_number(name, offset)


def _region_totals(lines: list[KeyLine], used: set[int]) -> list[int | None]:
    """Each region's total, which is 1 unless it is listed."""
    listed: dict[int, int | None] = {}
    for line in lines:
        for pair in split_names(" ".join(line.value.split()).replace(" =", "=").replace("= ", "=")):
            name, _, total = pair.partition("=")
            number = _number_of(name, line.number)
            if not total or number in listed:
                raise ReadError(
                    f"{shown(pair)}: give each region's total once, as in A=2", line.number
                )
            listed[number] = totals_of([total], line.number)[0]
    last = max((*listed, *used), default=-1)
    if last > len(listed) + _MOST_UNLISTED_REGIONS:
        cause = f"with region totals, {shown(region_name(last))} is too long a name; start from A"
        raise ReadError(cause, lines[0].number)
    return [listed.get(number, 1) for number in range(last + 1)]
