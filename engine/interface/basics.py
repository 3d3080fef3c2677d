"""The limits of a record, a board's counts, and the defaults that a frontend shows."""

from lamplighter.engine.limits import MEMORY
from lamplighter.engine.play.lighting import CountState
from lamplighter.engine.puzzle import LABELS, LARGEST_SIDE, Count, CountKind

__all__ = ["LABELS", "LARGEST_SIDE", "MEMORY", "Count", "CountKind", "CountState"]
