"""A game as a link that opens ready to solve, with its rules and its answer check."""

import re
from itertools import pairwise

from lamplighter.engine import Game, SolveStatus
from lamplighter.engine.interface.basics import LABELS
from lamplighter.puzzles.base import Written
from lamplighter.puzzles.cells import cannot_hold
from lamplighter.puzzles.formats.penpa import markup, styles
from lamplighter.puzzles.formats.penpa.answer import pack_answer
from lamplighter.puzzles.formats.penpa.document import AUTHOR, TITLE
from lamplighter.puzzles.formats.penpa.drawing import Drawing, empty_layer
from lamplighter.puzzles.formats.penpa.packing import fits, pack, shorten, to_json
from lamplighter.puzzles.formats.penpa.rules import TAG, in_words

SITE = "https://swaroopg92.github.io/penpa-edit/"
_VERSION = (3, 2, 3)
_LARGEST_SHEET = 100  # that Penpa+ opens
_CELL_PIXELS, _FEWEST_CELL_PIXELS, _SHEET_PIXELS = 38, 20, 1200
_GRID_STYLE = (styles.SOLID_GRID, "2", "1")  # solid lines, no dots, a frame
_TOOL, _TOOL_SETTING = "combi", ("akari", "")  # a click places a bulb, and a right click a dot
_ADDRESS = r"https?://[\w.~:/?#@!$&()*+;=%-]+"
_SEARCH_BUDGET = 100_000_000  # steps, so that a puzzle gives the same link on every machine
_WHY_UNCHECKED = {
    SolveStatus.MULTIPLE: "the puzzle has several solutions and Penpa+ would accept only one",
    SolveStatus.NONE: "the puzzle has no solution",
    SolveStatus.UNKNOWN: "the search for the puzzle's one solution took too long",
}


def write(game: Game) -> Written:
    drawing = Drawing(game.puzzle)
    text = shorten("\n".join(_lines(game, drawing)))
    if not fits(text):
        raise cannot_hold("a Penpa+ link", "labels or totals as long as these")
    # A solve link drops marks. Penpa+ shares a solve in progress as an edit link with a flag.
    link = f"{SITE}#m={'edit' if game.has_marks else 'solve'}&p={pack(text)}"
    warnings = []
    result = Game(game.puzzle).solve(budget=_SEARCH_BUDGET)
    if result.status == SolveStatus.UNIQUE and result.solution:
        link += f"&a={pack_answer(drawing.points(result.solution, '*'))}"
    else:
        warnings.append(f"the link has no answer check, as {_WHY_UNCHECKED[result.status]}")
    if game.has_marks:
        link += "&l=solvedup"
    if max(drawing.sheet) > _LARGEST_SHEET:
        limit = f"{_LARGEST_SHEET} cells a side, totals included"
        warnings.append(f"Penpa+ opens boards of up to {limit}, so only Lamplighter reads this")
    return Written(f"{link}\n", tuple(warnings))


def _lines(game: Game, drawing: Drawing) -> list[str]:
    points = [0, *drawing.points(game.puzzle.grid, ".#01234")]
    checked, unused = to_json({"sol_akari": True}), to_json("x")
    if game.has_marks:
        solver = {"edit_mode": _TOOL, _TOOL: _TOOL_SETTING}
        tools = to_json({"qa": "pu_a", "grid": _GRID_STYLE, "pu_a": solver})
        marks = to_json(drawing.marks_layer(game.marks))
        clock_and_check = ["0:0:0:0:0", checked]
    else:
        tools = "~".join(map(to_json, (_GRID_STYLE, _TOOL, _TOOL_SETTING)))
        marks = ""
        clock_and_check = [checked, unused]
    return [
        _header(game, drawing),
        to_json([drawing.top, 0, drawing.left, 0]),
        tools,
        to_json(drawing.layer),
        marks,
        to_json([point - before for before, point in pairwise(points)]),
        to_json(["Surface", "Composite"]),  # the tools on show
        *clock_and_check,
        unused,  # not a contest
        to_json(_VERSION),
        "",  # the other tools keep their settings
        unused,  # the solver's own theme
        "0",  # no custom colours, so their two layers are empty
        to_json(empty_layer()),
        to_json(empty_layer()),
        "{}",  # no choice of answers
        to_json([TAG]),
        "",  # the usual congratulations
    ]


def _header(game: Game, drawing: Drawing) -> str:
    labels = {key: label for key in LABELS if (label := getattr(game.puzzle, key)) is not None}
    # Penpa+ makes the source a hyperlink, whatever it is.
    is_address = re.fullmatch(_ADDRESS, labels.get("source", ""), re.ASCII)
    source = labels.pop("source") if is_address else ""
    sheet = drawing.sheet
    pixels = max(_FEWEST_CELL_PIXELS, min(_CELL_PIXELS, _SHEET_PIXELS // max(sheet)))
    fields = (
        *("square", sheet.columns, sheet.rows, pixels),
        *(0, 1, 1),  # neither turned nor mirrored
        *((sheet.columns + 1) * pixels, (sheet.rows + 1) * pixels, sheet.middle(), sheet.middle()),
        *(0, 0, 0, 0),  # for Sudoku
        TITLE + markup.to_label_field(labels.get("title", "")),
        AUTHOR + markup.to_label_field(labels.get("author", "")),
        source,
        markup.to_rules_field(in_words(drawing.rules, labels)),
        *("OFF", "false"),  # no marks on borders, and one answer
    )
    return ",".join(map(str, fields))
