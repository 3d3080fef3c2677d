"""The findings as marks and highlights on the board."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from lamplighter.engine import Analysis, Cell, Clue, ClueKind, Game, Puzzle, Rating, SolveStatus
from lamplighter.frontends.desktop.screens.editor.solving_path import bottleneck_cells, path_steps
from lamplighter.frontends.scene.cell_appearance import Highlight, Highlights, PathStep


class Finding(Enum):
    CONFLICT = auto()
    DIFFERING = auto()
    FORCED = auto()
    SHARES = auto()
    SOLUTION = auto()
    REMOVABLE = auto()
    PATH = auto()


class MarkedBoard(NamedTuple):
    game: Game
    highlights: Highlights
    path: Mapping[Cell, PathStep] | None = None


def mark_path(board: Puzzle, found: Analysis, rating: Rating) -> MarkedBoard:
    """The board coloured by its solving path, with the bottlenecks outlined."""
    bottlenecks = dict.fromkeys(bottleneck_cells(rating), Highlight.TARGET)
    return MarkedBoard(Game(board), bottlenecks, path_steps(rating, found.solution or []))


def mark_faults(board: Puzzle, cells: Iterable[Cell]) -> MarkedBoard:
    return MarkedBoard(Game(board), dict.fromkeys(cells, Highlight.PROBLEM))


def mark_board(
    board: Puzzle, found: Analysis, shown: Collection[Finding], added: Iterable[Clue]
) -> MarkedBoard:
    """The board with the findings to be shown, and the clues that a suggestion has just added."""
    highlights: dict[Cell, Highlight] = {}
    # A highlight does not tint a wall, so on a large board it would hardly show alone.
    beside_walls = (c for clue in found.conflict if clue.kind is ClueKind.WALL for c in clue.cells)
    for finding, places, highlight in (
        (Finding.CONFLICT, _places(found.conflict), Highlight.PROBLEM),
        (Finding.CONFLICT, beside_walls, Highlight.PROBLEM),
        (Finding.DIFFERING, found.differing, Highlight.EVIDENCE),
        (Finding.REMOVABLE, _places(found.removable), Highlight.EVIDENCE),
        (Finding.REMOVABLE, _places(found.removable_together), Highlight.TARGET),
    ):
        if finding in shown:
            highlights |= dict.fromkeys(places, highlight)
    if Finding.REMOVABLE not in shown:
        highlights |= dict.fromkeys(_places(added), Highlight.TARGET)
    if Finding.SOLUTION in shown and found.status is SolveStatus.UNIQUE:
        return MarkedBoard(Game(board, found.solution), highlights)
    if Finding.FORCED in shown and found.forced:
        return MarkedBoard(Game(board, _without_lit_crosses(board, found.forced)), highlights)
    return MarkedBoard(Game(board), highlights)


def _without_lit_crosses(board: Puzzle, marks: list[str]) -> list[str]:
    """The marks without crosses on lit cells, which the light already shows to be empty."""
    lit = iter(Game(board, marks).lighting.flags)
    return ["".join(["." if next(lit) and mark == "x" else mark for mark in row]) for row in marks]


def _places(clues: Iterable[Clue]) -> list[Cell]:
    return [place for clue in clues for place in clue.places]
