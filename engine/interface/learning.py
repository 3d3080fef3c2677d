"""What an environment for learning agents needs: boards as arrays, and the kind of each move."""

from lamplighter.engine.core.board_arrays import PLANES, BoardArrays
from lamplighter.engine.marks import as_rows
from lamplighter.engine.play.move_kinds import move_kind
from lamplighter.engine.puzzle import turns_and_mirrorings

__all__ = ["PLANES", "BoardArrays", "as_rows", "move_kind", "turns_and_mirrorings"]
