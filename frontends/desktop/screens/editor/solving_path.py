"""The solving path of the draft: finding it, putting it on the board, and saying what it shows."""

import threading
from collections.abc import Iterator

from lamplighter.engine import Cell, Puzzle, Rating, Round, rate, words
from lamplighter.frontends.desktop.shell.background import BackgroundTask
from lamplighter.frontends.scene.cell_appearance import PathStep

_SECONDS_IN_FRAME = 0.003


class LivePath:
    """Rates the board after each edit, without holding up the window."""

    def __init__(self, task: BackgroundTask) -> None:
        self._task = task
        self._board: Puzzle | None = None
        self._rating: Rating | None = None

    def follow(self, board: Puzzle | None) -> Rating | None:
        """The rating of a board that has a grade, once it is known. None stops the work."""
        if board is not self._board:
            self._task.cancel()
            self._board = board
            self._rating = rate(board, timeout=_SECONDS_IN_FRAME) if board else None
            if board and not self._rating:
                self._task.start(lambda cancel: _rate(board, cancel), self._receive)
        return self._rating

    def _receive(self, rating: Rating | None) -> None:
        self._rating = rating


def _rate(board: Puzzle, cancel: threading.Event) -> Rating | None:
    return rate(board, timeout=float("inf"), cancel=cancel)


def path_steps(rating: Rating, solution: list[str]) -> dict[Cell, PathStep]:
    """How each open cell is decided."""
    steps: dict[Cell, PathStep] = {}
    for index, each in enumerate(rating.rounds):
        lit = PathStep(round(100 * index / max(1, len(rating.rounds) - 1)))
        steps |= dict.fromkeys(each.lit, lit)
        for row, column in each.moves:
            kind = each.difficulty, solution[row][column] == "*", index in rating.bottlenecks
            steps[row, column] = PathStep(lit.percent, index + 1, *kind)
    return steps


def bottleneck_cells(rating: Rating) -> Iterator[Cell]:
    return (cell for index in rating.bottlenecks for cell in rating.rounds[index].moves)


def path_text(rating: Rating) -> str:
    rounds = words.quantity(len(rating.rounds), "round").capitalize()
    text = f"{rounds}, coloured from pale to deep blue."
    if not rating.bottlenecks:
        return f"{text} None is a bottleneck."
    numbers = words.listed(str(index + 1) for index in rating.bottlenecks)
    if len(rating.bottlenecks) == 1:
        return f"{text} The bottleneck, in red, is round {numbers}."
    return f"{text} The bottlenecks, in red, are rounds {numbers}."


def round_text(rating: Rating, cell: Cell | None) -> str:
    """The round that decides a cell, in words; nothing for any other place."""
    for number, each in enumerate(rating.rounds, 1):
        if cell in each.moves or cell in each.lit:
            moves = _moves_in_words(each)
            return f"Round {number} of {len(rating.rounds)} is {each.difficulty}: {moves}."
    return ""


def _moves_in_words(each: Round) -> str:
    moves, cells = words.quantity(len(each.moves), "move"), words.quantity(each.undecided, "cell")
    return f"{moves}, with {cells} undecided"
