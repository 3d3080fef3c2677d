"""The Akari engine. `__all__` is the public API; the modules beneath it are not."""

from lamplighter.engine.errors import MoveError, PuzzleError
from lamplighter.engine.game import Game
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Puzzle

__all__ = ["Game", "Mark", "MoveError", "Puzzle", "PuzzleError"]
