"""The lines of text that a link unpacks to, taken apart."""

from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LARGEST_SIDE
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.cells import board_size
from lamplighter.puzzles.formats.penpa import markup, styles
from lamplighter.puzzles.formats.penpa.layer import Layer
from lamplighter.puzzles.formats.penpa.packing import damaged, from_json, lengthen, unpack
from lamplighter.puzzles.formats.penpa.sheet import Sheet, View

TITLE, AUTHOR = "Title: ", "Author: "

# Old links end after the board's cells.
_HEADER, _TOOLS, _PUZZLE, _SOLVER, _CELLS, _HAS_COLOURS, _COLOURS, _TAGS = 0, 2, 3, 4, 5, 13, 14, 17
_LINES = 19
_FIRST_LABEL = 15
_BORDER_SWITCH = ("ON", "OFF")


class Document(NamedTuple):
    view: View
    puzzle: Layer
    solver: Layer
    has_solid_grid: bool
    labels: dict[str, str]
    """The title, author and source that it has, as plain text."""
    rules: str
    """As HTML."""
    tags: list[str]
    has_choice_of_answers: bool


def parse(packed: str) -> Document:
    lines = lengthen(unpack(packed, "puzzle")).split("\n", _LINES)
    if lines[_HEADER][:1].isdecimal() and len(lines) > 1:
        raise ReadError("this link is in Penpa's first format; open it in Penpa+ and share it anew")
    if len(lines) <= _CELLS:
        raise damaged("puzzle")
    lines += [""] * (_LINES - len(lines))
    header = lines[_HEADER].split(",")
    view = _view(header, from_json(lines[_CELLS], "list of cells"))
    labels, rules = _words(header[_FIRST_LABEL:])
    has_colours = lines[_HAS_COLOURS] in ("1", '"true"')
    colours = from_json(lines[_COLOURS] or "{}", "colours") if has_colours else {}
    return Document(
        view,
        Layer(from_json(lines[_PUZZLE], "drawing"), colours, view),
        Layer(from_json(lines[_SOLVER] or "{}", "marks"), {}, view),
        _has_solid_grid(lines[_TOOLS]),
        labels,
        rules,
        _tags(lines[_TAGS]),
        any(pair[0] in _BORDER_SWITCH and pair[1] == "true" for pair in pairwise(header)),
    )


def _view(header: list[str], steps: Any) -> View:
    if len(header) < 7:
        raise damaged("size")
    kind, columns, rows, _, angle, across, down = header[:7]
    if kind != "square":
        raise ReadError(f"this Penpa+ link has a {shown(kind)} grid, not Akari's plain squares")
    if not all(side.isdecimal() and len(side) < 10 for side in (rows, columns)):
        raise damaged("size")
    sheet = Sheet(int(rows), int(columns))
    if not 0 < min(sheet) <= max(sheet) <= LARGEST_SIDE + 2:  # with a margin on either side
        board_size(rows, columns)
    if not (angle.removeprefix("-").isdecimal() and len(angle) < 10):
        raise damaged("rotation")
    if not {across, down} <= {"1", "-1"}:
        raise damaged("rotation")
    if steps in ([], [None]):
        raise ReadError("the board of this Penpa+ link has no cells")
    if not (isinstance(steps, list) and all(isinstance(step, int) for step in steps)):
        raise damaged("list of cells")
    points = set(accumulate(steps))
    if not 0 <= min(points) <= max(points) < sheet.block:
        raise damaged("list of cells")
    return View(sheet, list(points), int(angle) // 90 % 4, (int(down), int(across)))


def _words(fields: list[str]) -> tuple[dict[str, str], str]:
    """The labels and the rules, from the end of the header."""
    title, author, *rest = fields + [""] * (4 - len(fields))
    # Penpa+ leaves the commas of a source as they are, which moves the fields after it.
    switch = next((at for at, field in enumerate(rest) if at > 1 and field in _BORDER_SWITCH), 2)
    if picture := "".join(rest[switch + 2 : switch + 3]):
        settings = from_json(unpack(picture, "background"), "background")
        if isinstance(settings, dict) and settings.get("url"):
            raise ReadError("this Penpa+ link has a background picture, which may hold clues")
    labels = {
        "title": markup.from_label_field(title, TITLE),
        "author": markup.from_label_field(author, AUTHOR),
        "source": ",".join(rest[: switch - 1]),
    }
    rules = markup.from_rules_field(rest[switch - 1])
    return {key: label for key, label in labels.items() if label}, rules


def _has_solid_grid(line: str) -> bool:
    """An edit link keeps the style among its tools, and a solve link before them."""
    match from_json(line.partition("~")[0] or "{}", "grid style"):
        case [style, *_] | {"grid": [style, *_]}:
            return bool(style == styles.SOLID_GRID)
    return True


def _tags(line: str) -> list[str]:
    tags = from_json(line or "[]", "tags") or []
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise damaged("tags")
    return tags
