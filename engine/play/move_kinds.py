"""What one move did to the chances of completing a board."""

from enum import StrEnum

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.solving.checking import can_be_completed


class MoveKind(StrEnum):
    FORCED = "forced"
    """It placed a bulb that every completion of the board has."""
    HARMLESS = "harmless"
    """It was not forced, and the board can be completed."""
    FATAL = "fatal"
    """The board could be completed before it, and now cannot."""
    LOST = "lost"
    """The board could not be completed before it, and still cannot."""
    UNKNOWN = "unknown"
    """A search ran out."""


def move_kind(puzzle: Puzzle, before: bytes, after: bytes, budget: int | None) -> MoveKind:
    """The kind of the move that placed or removed at most one bulb between these marks."""
    allowance = Allowance(budget=budget)
    is_alive = can_be_completed(puzzle, after, allowance)
    if is_alive is None:
        return MoveKind.UNKNOWN
    if after.count(b"*") <= before.count(b"*"):  # removing a bulb loses no completion
        return MoveKind.HARMLESS if is_alive else MoveKind.LOST
    # The earlier board's other completions are those with a cross in place of the new bulb.
    crossed = bytes(old if old == new else ord("x") for old, new in zip(before, after, strict=True))
    has_others = can_be_completed(puzzle, crossed, allowance)
    if has_others is None:
        return MoveKind.UNKNOWN
    if is_alive:
        return MoveKind.HARMLESS if has_others else MoveKind.FORCED
    return MoveKind.FATAL if has_others else MoveKind.LOST
