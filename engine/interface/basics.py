"""The limits of a record, a board's counts and regions, and the defaults that a frontend shows."""

from lamplighter.engine.core.drawing.labels import region_name
from lamplighter.engine.core.runs import Runs, cut_rows
from lamplighter.engine.game import HINT_WAIT
from lamplighter.engine.limits import MEMORY, Limits
from lamplighter.engine.play.lighting import CountState
from lamplighter.engine.puzzle import LABELS, LARGEST_SIDE, Count, CountKind

__all__ = [
    "HINT_WAIT",
    "LABELS",
    "LARGEST_SIDE",
    "MEMORY",
    "Count",
    "CountKind",
    "CountState",
    "Limits",
    "Runs",
    "cut_rows",
    "region_name",
]
