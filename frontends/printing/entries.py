"""What is printed about one puzzle."""

from typing import NamedTuple

from lamplighter.engine import Game, Puzzle, SolveResult, SolveStatus, grade, words
from lamplighter.frontends.printing.plain_text import plain

VERDICT_SECONDS = 2.0
"""Seconds to spend on a puzzle's verdict and grade when its solution is not wanted."""
FLAWS = {
    SolveStatus.MULTIPLE: "has more than one solution",
    SolveStatus.NONE: "has no solution",
    SolveStatus.UNKNOWN: "was not decided in the time allowed",
}


class PrintedPuzzle(NamedTuple):
    name: str
    """What warnings call the puzzle."""
    game: Game
    verdict: SolveResult
    """The result of solving the puzzle without its marks."""
    difficulty: str | None
    """The puzzle's own label, or else our grade."""

    @property
    def puzzle(self) -> Puzzle:
        return self.game.puzzle

    @property
    def title(self) -> str:
        """Empty if it has none."""
        return plain(self.puzzle.title or "")

    @property
    def grade(self) -> str:
        """Its difficulty as it is printed, or nothing."""
        label = plain(self.difficulty or "")
        return label[:1].upper() + label[1:]

    def details(self, *, names_variant: bool) -> list[str]:
        puzzle = self.puzzle
        parts = (
            puzzle.variant.capitalize() if names_variant else None,
            f"{puzzle.rows}×{puzzle.columns}",
            self.grade,
            puzzle.author and f"by {puzzle.author}",
            None if self.title else words.given_id(puzzle),
        )
        return list(filter(None, parts))

    @property
    def solved(self) -> Game:
        """The board with a solution on it, or bare if none was found."""
        return Game(self.puzzle, self.verdict.solution)

    @property
    def flaw(self) -> str | None:
        """The rest of a sentence that starts "this puzzle", unless it has exactly one solution."""
        return FLAWS.get(self.verdict.status)

    def warning(self, wants_solution: bool) -> str | None:
        """Its flaw, unless that is only a lack of time for a verdict that nobody asked for."""
        is_told = wants_solution or self.verdict.status is not SolveStatus.UNKNOWN
        return f"{self.name}: this puzzle {self.flaw}" if self.flaw and is_told else None


def solve_and_grade(
    name: str, game: Game, timeout: float | None, wants_solution: bool
) -> PrintedPuzzle:
    if timeout is None and not wants_solution:
        timeout = VERDICT_SECONDS
    verdict = Game(game.puzzle).solve(timeout=timeout)
    difficulty = game.puzzle.difficulty
    if not difficulty and verdict.status is SolveStatus.UNIQUE:
        graded = grade(game.puzzle, timeout=timeout)
        difficulty = graded and graded.difficulty
    return PrintedPuzzle(name, game, verdict, difficulty)
