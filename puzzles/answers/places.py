"""The lists of places in a text, such as (1, 2), r1c2, B1 or "row 1, column 2"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import Cell, Puzzle
from lamplighter.puzzles.answers import wording

_NUMBER = r"""["']? ?[:=]? ?(\d{1,4})\b"""
_ROW, _COLUMN = r"""["']?\b(?:row|r|y)""", r"""["']?\b(?:column|col|c|x)"""
_PLACE = re.compile(
    r"(?im)[(\[] ?(\d{1,4}) ?, ?(\d{1,4}) ?[)\]]"
    r"|(?:^|(?<=; )|(?<=^\| ))(\d{1,4})(?:, ?| | \| )(\d{1,4})(?=(?: \|)?$|;)"
    rf"|\br(\d{{1,4}})c(\d{{1,4}})\b|{_ROW}{_NUMBER},?\s*+{_COLUMN}{_NUMBER}"
    rf"|{_COLUMN}{_NUMBER},?\s*+{_ROW}{_NUMBER}|\b([a-z])([1-9]\d?)\b"
)
_BETWEEN = re.compile(
    r"(?i)(?:[^\w.]|\.(?=\n)|\b(?:and|at|a|place|light|bulb|lantern)\b|\d+[.):]"
    r"|row \d+\W+(?:none|no \w+)?|\.? ?(?:the )?(?:remaining|other) (?:bulb|l)\w+(?: go| are)?)*+"
)
_BY_ROW = re.compile(
    r"(?i)\brow (\d+)[:*, ]+(?:(?:bulb|l)\w* (?:at|in) )?col(?:umn)?s? "
    r"(\d+(?:(?:,|,? and) (?:col(?:umn)? )?\d+\b(?![.)] ))*)"
)
_BULLET = r" *(?:[-*•]|\d+[.)]) "
_ITEM = re.compile(
    rf"(?im)^({_BULLET})?[* ]*+(?:(?:region|courtyard) \w+[:* ]+)?((?:[a-z]+ ){{0,4}}\**"
    r"(?:\(\d+, ?\d+\)|r\d+c\d+))\**(?:(?::| [-\u2013—→]| \((?=[a-z]{2})) *(\D.*))?$"
)
_NO_BULB = r"(?:(?:is|a|must|be|stays) )*(?:no|wall|clue|black|empty|lit|illuminated|dark|cross)"
_ODD_ITEM = re.compile(rf"(?i).*\w.*\n{_BULLET}|[^\w\n.]+{_NO_BULB}")
_CUT_OFF = re.compile(r"(?i)(?:,|,? and|,?\s*[-(\[r][\d, c(]*|,? ?\.\.\.)\s*\Z")
_BASE = re.compile(
    r"(?i)\b(0|1|zero|one)[- ](?:index|based)"
    r"|\b(?:count\w*|number\w*|index\w*|start\w*) (?:from|at) (0|1|zero|one)\b"
    r"|top.left (?:\w+ )?(?:is|as|at|=) \(([01]), ?\3\)"
)
_ORDER = re.compile(r"(?i)\((?:(x, ?y|col\w{0,3}, ?row)|y, ?x|row, ?col\w{0,3})\)")
_LETTERS_ARE_ROWS = re.compile(r"(?i)\brows? (?:are |as )?(?:[a-z]+ed )?(?:letter|A\b)")
_FROM_BELOW = re.compile(r"(?i)chess|(?:count|number|origin|rows).{0,20}\bbottom")


class Listed(NamedTuple):
    start: int
    end: int
    cells: list[Cell]
    """From 0. They need not be on the board."""
    is_unclear: bool
    """Whether it breaks off, has items that are no plain places, or has letters that do not fit."""


def as_bare_places(text: str) -> str:
    """The text with a place for each column of a row, and without the notes on a list's items."""

    def places(row: re.Match[str]) -> str:
        return ", ".join(f"r{row[1]}c{column}" for column in re.findall(r"\d+", row[2]))

    def bare(item: re.Match[str]) -> str:
        note = item[3] or ""
        matters = re.match(f"(?i){_NO_BULB}", note) or wording.withdraws(note)
        return item[0] if matters else f"{item[1] or ''}{item[2]}"

    return _ITEM.sub(bare, _BY_ROW.sub(places, text))


def lists_in(text: str, context: str, puzzle: Puzzle) -> Iterator[Listed]:
    """Each run of places. `context` may say how rows and columns are counted and ordered."""
    stated = ["".join(groups).lower() in ("1", "one") for groups in _BASE.findall(context)]
    is_swapped = any(_ORDER.findall(context)[-1:])
    has_0 = bool(re.search(r"\(0, ?\d+\)|\(\d+, ?0\)", context))
    swapped = {2: is_swapped, 4: is_swapped, 10: True, 12: not _LETTERS_ARE_ROWS.search(context)}
    for run in () if _FROM_BELOW.search(context) else _runs_in(text):
        start, end, form = run[0].start(), run[-1].end(), run[0].lastindex
        cells = [_cell_of(place, swapped.get(place.lastindex or 0, False)) for place in run]
        base = stated[-1] if stated else _base_of(cells, puzzle, form in (2, 4), has_0)
        cells, after = [(r - base, c - base) for r, c in cells], text[end : end + 200]
        has_odd_item = "\n" in text[start:end] and _ODD_ITEM.match(after)
        misfits = form == 12 and not all(puzzle.is_open(*cell) for cell in cells)
        if form != 12 or {place[0][0].upper() for place in run} - {"R", "C"}:  # R1, R2 name rows
            yield Listed(start, end, cells, bool(misfits or has_odd_item or _CUT_OFF.match(after)))


def _runs_in(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for place in _PLACE.finditer(text):
        if run and not _BETWEEN.fullmatch(text, run[-1].end(), place.start()):
            yield run
            run = []
        run.append(place)
    if run:
        yield run


def _cell_of(place: re.Match[str], is_column_first: bool) -> Cell:
    parts = filter(None, place.groups())
    first, second = (int(part) if part.isdecimal() else ord(part) % 32 for part in parts)
    return (second, first) if is_column_first else (first, second)


def _base_of(cells: list[Cell], puzzle: Puzzle, is_pair: bool, text_has_0: bool) -> int:
    """0 if there is a 0. Bare pairs count so that all are open cells, or else as the text does."""
    if any(0 in cell for cell in cells):
        return 0
    fit = [all(puzzle.is_open(r - base, c - base) for r, c in cells) for base in (0, 1)]
    return 1 if not is_pair else fit.index(True) if sum(fit) == 1 else int(not text_has_0)
