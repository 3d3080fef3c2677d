"""Judging someone's answer by the rules alone, whatever shape it comes in."""

import re

from lamplighter.engine import words
from lamplighter.engine.errors import shown
from lamplighter.engine.play.lighting import Lighting, Problem
from lamplighter.engine.position import Position, as_position, read_marks
from lamplighter.engine.puzzle import Cell, Puzzle

_MARKS = ".*x"


def verify(puzzle: Puzzle | Position, answer: object) -> list[Problem]:
    """Why an answer does not solve a puzzle. The list is empty if it does.

    An answer is the grid with `*` for bulbs, and optionally `x` for crosses: a list of rows, or one
    string with a line end or `/` between rows. A game's own marks play no part.
    """
    puzzle = as_position(puzzle, "verify").puzzle
    rows = _rows_of(answer)
    if answer is None or rows == []:
        return [Problem("missing", "There is no answer.", ())]
    if rows is None:
        return [Problem("shape", f"The answer is {shown(answer)}, and not rows of a grid.", ())]
    problems = _shape_problems(puzzle, rows) or _grid_problems(puzzle, rows)
    return problems or Lighting(puzzle, read_marks(puzzle, rows)).problems()


def _rows_of(answer: object) -> list[str] | None:
    if isinstance(answer, str):
        return re.findall(r"[^\s/]+", re.sub(r"[ \t]", "", answer))
    if not isinstance(answer, list | tuple):
        return None
    rows = [_row_of(row) for row in answer]
    return None if None in rows else [row for row in rows if row is not None]


def _row_of(row: object) -> str | None:
    if isinstance(row, str):
        return "".join(str.split(row))
    is_cells = isinstance(row, list | tuple) and all(isinstance(cell, str) for cell in row)
    return "".join(row) if is_cells else None  # type: ignore[arg-type]


def _shape_problems(puzzle: Puzzle, rows: list[str]) -> list[Problem]:
    if len(rows) != puzzle.rows:
        has = words.quantity(len(rows), "row")
        return [Problem("shape", f"The answer has {has}, but the grid has {puzzle.rows}.", ())]
    return [
        Problem(
            "shape",
            f"Row {number} of the answer has {words.quantity(len(row), 'cell')}, "
            f"but the grid has {puzzle.columns}.",
            (),
        )
        for number, row in enumerate(rows, 1)
        if len(row) != puzzle.columns
    ]


def _grid_problems(puzzle: Puzzle, rows: list[str]) -> list[Problem]:
    on_walls: list[Cell] = []
    changed: list[Cell] = []
    for row, (given, symbols) in enumerate(zip(rows, puzzle.grid, strict=True)):
        for column, (mark, symbol) in enumerate(zip(given, symbols, strict=True)):
            if mark != symbol and not (symbol == "." and mark in _MARKS):
                (on_walls if mark == "*" else changed).append((row, column))
    found = []
    if on_walls:
        places = words.listed(map(words.short_place, on_walls))
        text = f"A {words.bulb_word(puzzle)} stands on a wall at {places}."
        found.append(Problem("on_wall", text, tuple(on_walls)))
    if changed:
        (row, column), places = changed[0], words.listed(map(words.short_place, changed))
        first = f"{shown(rows[row][column])} in place of {shown(puzzle.grid[row][column])}"
        text = f"The answer changes the grid at {places}, starting with {first}."
        found.append(Problem("changed", text, tuple(changed)))
    return found
