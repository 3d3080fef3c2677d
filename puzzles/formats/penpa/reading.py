"""A link as a game. It holds a drawing, so what its words do not state is a guess."""

import re
from typing import Any
from urllib.parse import unquote

from lamplighter.engine import Cell, Game, Puzzle, words
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import game_of
from lamplighter.puzzles.formats import puzzlink
from lamplighter.puzzles.formats.penpa import styles
from lamplighter.puzzles.formats.penpa.answer import Answer, unpack_answer
from lamplighter.puzzles.formats.penpa.board import Board
from lamplighter.puzzles.formats.penpa.document import parse
from lamplighter.puzzles.formats.penpa.layer import Layer
from lamplighter.puzzles.formats.penpa.regions import read_regions
from lamplighter.puzzles.formats.penpa.rules import TAG, Rule, understand
from lamplighter.puzzles.formats.penpa.sheet import cell_at, is_centre
from lamplighter.puzzles.guesses import Guess, check_no_extra_rules, confirmed

_TAGS_OF_NO_GENRE = (TAG, "puzzlehunt", "noconflict", "non-alphanumeric", "alphabet")
_PUNCTUATION = ".!?:*`"  # of a sentence that ends in the link


def read(text: str, options: ReadOptions) -> Game:
    fields = _fields(text)
    if fields["p"].startswith("http"):
        return puzzlink.read(fields["p"], options)
    document = parse(fields["p"].rstrip(_PUNCTUATION))
    statement = understand(document.rules, document.labels.get("title", ""))
    is_akari = TAG in document.tags or Rule.LIGHT in statement.rules
    genres = [tag for tag in document.tags if tag not in _TAGS_OF_NO_GENRE]
    if genres and TAG not in document.tags:
        raise puzzlink.other_genre("Penpa+ link", genres[0])
    answer, guesses = Answer([], []), [] if is_akari else ["it is Akari"]
    try:
        if fields.get("a"):
            answer = unpack_answer(fields["a"].rstrip(_PUNCTUATION), document.has_choice_of_answers)
    except ReadError:
        guesses.append(
            "its answer check, which is cut short or damaged, asks for no more than ours"
        )
    asked = f"its answer check asks for {words.listed(answer.others)}" if answer.others else ""
    if asked and not (answer.bulbs or is_akari):
        raise ReadError(f"this Penpa+ link is not Akari: {asked}, and for no bulbs")

    board = Board(document)
    keys, assumed = read_regions(board, statement.rules)
    keys |= _totals(board) | statement.labels | document.labels
    if (board.row_totals or board.column_totals) and Rule.TOTALS not in statement.rules:
        guesses.append("the numbers outside its board are row and column totals")
    marks, left_out = _marks(document.solver, board)
    game = game_of(board.cells(marks | board.givens), board.view.columns, **keys)

    check_no_extra_rules(statement.other_rules or asked, options)
    check_no_extra_rules(f"it is also tagged {shown(genres[0])}" if genres else "", options)
    if answer.bulbs and not any(_solves(bulbs, board, game.puzzle) for bulbs in answer.bulbs):
        check_no_extra_rules("its own answer does not solve it as plain Akari", options)
    guesses += (*board.guesses, *assumed, *left_out)
    if options.ignore_extra_rules or not guesses:
        return game
    guess = Guess(" and ".join(guesses), options._replace(ignore_extra_rules=True), lambda: [game])
    doubt = (
        "this Penpa+ link does not state all its rules, and as read has not exactly one solution"
    )
    return confirmed(doubt, guess)[0]


def _fields(text: str) -> dict[str, str]:
    """The link's parameters. A plus is base64's, not a space."""
    query = text.strip().replace("&amp;", "&")
    fields = {key: unquote(value) for key, value in re.findall(r"[#?&]([pa])=([^&#]*)", query)}
    if not fields.get("p"):
        raise ReadError("this Penpa+ link holds no puzzle; it may be cut short before its p=")
    return fields


def _totals(board: Board) -> dict[str, Any]:
    sides = (
        ("row_totals", board.row_totals, board.view.rows),
        ("column_totals", board.column_totals, board.view.columns),
    )
    return {key: [*map(totals.get, range(length))] for key, totals, length in sides if totals}


def _marks(solver: Layer, board: Board) -> tuple[dict[Cell, str], list[str]]:
    """The solver's bulbs and crosses, and a guess if the rest may be more than notes."""
    marks, others = {}, []
    for spot, shape in solver.shapes:
        mark = styles.MARK_OF.get(shape)
        if mark and is_centre(spot) and cell_at(spot) in board.open_cells:
            marks[cell_at(spot)] = mark
        elif mark != "x":  # a solver may tick off a wall with one
            others.append(spot)
    # Colours and lines are notes on where light falls. These could be a board in the wrong layer.
    others += (spot for spot, shade in solver.shades.items() if shade in styles.DARK_SHADES)
    others += (text.spot for text in solver.texts)
    others += (side for side, style in solver.lines.items() if style in styles.THICK_LINES)
    if not others:
        return marks, []
    place = board.view.place(min(others))
    return marks, [f"what its answer layer has {place} is only a note"]


def _solves(points: list[int], board: Board, puzzle: Puzzle) -> bool:
    """Whether the setter's answer solves the puzzle as we read it."""
    bulbs = {cell_at(board.view.spot(point)) for point in points}
    bulbs.update(cell for cell, mark in board.givens.items() if mark == "*")
    marked = game_of(board.cells(dict.fromkeys(bulbs & board.open_cells, "*")), puzzle.columns)
    return bulbs <= board.open_cells and Game(puzzle, marked.marks).is_complete
