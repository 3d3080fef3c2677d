"""The verdict on an answer in any form."""

import json
from typing import NamedTuple, Unpack

from lamplighter.engine import Problem, Puzzle, verify, words
from lamplighter.engine.interface.answers import Limits, partial_credit, rows_of
from lamplighter.puzzles.answers.final import UnreadableError, final_answer
from lamplighter.puzzles.answers.grids import Drawn


class Reading(NamedTuple):
    """What an answer was taken for, and why that does not solve the puzzle."""

    puzzle: Puzzle
    rows: list[str] | None
    """The grid with * for bulbs, if the answer has its shape."""
    problems: list[Problem]

    @property
    def status(self) -> str:
        kinds = [problem.kind for problem in self.problems]
        return "unreadable" if kinds == ["unreadable"] else "wrong" if kinds else "right"

    def score(self, **limits: Unpack[Limits]) -> float:
        if not self.problems:
            return 1.0
        return 0.0 if self.rows is None else partial_credit(self.puzzle, self.rows, **limits)


def read_grid(puzzle: Puzzle, answer: object) -> Reading:
    """An answer that must be the grid and nothing else, in a record's symbols."""
    problems = verify(puzzle, answer)
    has_shape = not problems or problems[0].kind not in ("missing", "shape")
    return Reading(puzzle, rows_of(answer) if has_shape else None, problems)


def read_answer(puzzle: Puzzle, answer: object) -> Reading:
    """An answer in free text, or a list, an array or a mapping, which is read as its JSON."""
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    exact = read_grid(puzzle, None if answer != answer else answer)  # pandas has NaN for none
    if exact.rows is not None and all(problem.kind != "changed" for problem in exact.problems):
        return exact
    try:
        if exact.problems[0].kind == "missing":
            raise UnreadableError(exact.problems[0].text)
        found = final_answer(_as_text(answer), puzzle)
        if isinstance(found, Drawn):
            drawn = read_grid(puzzle, found.rows)
            if drawn.rows is None or not {*"".join(drawn.rows)} <= {*".*#01234"}:
                raise UnreadableError(drawn.problems[-1 if drawn.rows else 0].text)
            return drawn
    except UnreadableError as error:
        return Reading(puzzle, None, [Problem("unreadable", str(error), ())])
    rows = [list(row) for row in puzzle.grid]
    for row, column in found.cells:
        if not (0 <= row < puzzle.rows and 0 <= column < puzzle.columns):
            text = f"A bulb at {words.short_place((row, column))} is off the board."
            return Reading(puzzle, None, [Problem("shape", text, ())])
        rows[row][column] = "*"
    return read_grid(puzzle, rows)


def _as_text(answer: object) -> str:
    if isinstance(answer, str):
        return answer
    try:
        return json.dumps(answer, ensure_ascii=False, default=lambda part: part.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise UnreadableError("The answer is neither text nor a list.") from None
