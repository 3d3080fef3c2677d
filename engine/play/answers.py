"""Judging someone's grid: right or wrong by the rules alone, and with credit for a part."""

import re
from typing import Unpack

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.errors import shown
from lamplighter.engine.limits import Limits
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
    rows = rows_of(answer)
    if answer is None or rows == []:
        return [Problem("missing", "There is no answer.", ())]
    if rows is None:
        return [Problem("shape", f"The answer is {shown(answer)}, and not rows of a grid.", ())]
    problems = _shape_problems(puzzle, rows) or _grid_problems(puzzle, rows)
    return problems or Lighting(puzzle, read_marks(puzzle, rows)).problems()


def partial_credit(puzzle: Puzzle, rows: list[str], **limits: Unpack[Limits]) -> float:
    """The share of cells that the right bulbs light, times (right - wrong) / (right + wrong).

    The rules alone would not do: a greedy lighting keeps nearly all of them.
    """
    allowance, given, blank = Allowance(**limits), "".join(rows), "".join(puzzle.grid)
    first = solve(puzzle.compiled, puzzle.symbols, allowance)
    bulbs = [cell for cell, mark in enumerate(given) if mark == "*" and blank[cell] == "."]
    wrong = sum(not _fits(mark, symbol) for mark, symbol in zip(given, blank, strict=True))
    total, kept = len(bulbs) + wrong, bytearray(puzzle.symbols)
    solution = "".join(first.solution or blank)  # always one that has the bulbs kept so far
    for cell in bulbs:
        kept[cell] = ord("*")
        if solution[cell] != "*" and first.status in ("multiple", "unknown"):
            other = solve(puzzle.compiled, bytes(kept), allowance, wanted=1).solution
            solution = "".join(other or solution)
        if solution[cell] != "*":
            kept[cell], wrong = ord("."), wrong + 1
        if 2 * wrong >= total:
            break
    if 2 * wrong >= total:
        return 0.0
    dark = Lighting(puzzle, bytes(kept)).dark_cell_count
    return (1 - dark / blank.count(".")) * (1 - 2 * wrong / total)


def _fits(mark: str, symbol: str) -> bool:
    return mark == symbol or (symbol == "." and mark in _MARKS)


def rows_of(answer: object) -> list[str] | None:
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
            if not _fits(mark, symbol):
                (on_walls if mark == "*" else changed).append((row, column))
    found = []
    if on_walls:
        places = words.places(on_walls)
        text = f"A {words.bulb_word(puzzle)} stands on a wall at {places}."
        found.append(Problem("on_wall", text, tuple(on_walls)))
    if changed:
        (row, column), places = changed[0], words.places(changed)
        first = f"{shown(rows[row][column])} in place of {shown(puzzle.grid[row][column])}"
        text = f"The answer changes the grid at {places}, starting with {first}."
        found.append(Problem("changed", text, tuple(changed)))
    return found
