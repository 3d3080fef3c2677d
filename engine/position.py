"""A position: a puzzle with marks on it."""

from collections.abc import Mapping, Sequence

from lamplighter.engine.core.compiled import Malformed
from lamplighter.engine.errors import puzzle_error
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Puzzle


class Position:
    """A puzzle and its marks. A `Game` is a position that moves can change."""

    def __init__(self, puzzle: Puzzle, marks: Sequence[str] | None = None) -> None:
        """`marks` is the grid with * for bulbs and x for crosses."""
        self._puzzle, self._first_marks = puzzle, read_marks(puzzle, marks)

    @property
    def puzzle(self) -> Puzzle:
        """The rules of the board, without the marks."""
        return self._puzzle

    @property
    def symbols(self) -> bytes:
        """The grid with its marks, as one byte for each cell in reading order."""
        return self._first_marks

    @property
    def marks(self) -> list[str]:
        """The grid, with * for a bulb and x for a cross."""
        return as_rows(self.symbols, self._puzzle.columns)

    @property
    def has_marks(self) -> bool:
        """Whether any cell has a bulb or a cross."""
        return self.symbols != self._puzzle.symbols

    def __str__(self) -> str:
        """The board with its marks, drawn as text."""
        from lamplighter.engine.core.drawing.text import printable_board

        return printable_board(self._puzzle, self.marks)

    def _repr_svg_(self) -> str:
        """The board with its marks and light, as a notebook shows it."""
        from lamplighter.engine.core.drawing.figure import figure_svg

        return figure_svg(self._puzzle.compiled, self.symbols, self._puzzle.title or "")


def read_marks(puzzle: Puzzle, marks: Sequence[str] | None) -> bytes:
    """The marks as one byte for each cell. Raises PuzzleError if they do not fit the puzzle."""
    try:
        return puzzle.compiled.read_marks(marks)
    except Malformed as fault:
        raise puzzle_error(fault) from None


def as_position(board: Position | Puzzle, caller: str) -> Position:
    """The position itself, or a puzzle without marks. `caller` is named in the TypeError."""
    if not isinstance(board, Position | Puzzle):
        advice = "Game.from_dict" if isinstance(board, Mapping) else "lamplighter.load"
        kind = type(board).__name__
        raise TypeError(f"{caller} takes a Game or a Puzzle, not {kind}; see {advice}")
    return board if isinstance(board, Position) else Position(board)
