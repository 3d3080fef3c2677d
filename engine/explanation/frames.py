"""A frame: one idea of a step's reason, with the places that its words point at."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine.explanation.reasoning import Placement
from lamplighter.engine.puzzle import Cell, Count


class Role(StrEnum):
    OBSERVE = "observe"
    SUPPOSE = "suppose"
    FOLLOW = "follow"
    BREAK = "break"
    CONCLUDE = "conclude"


class Frame(NamedTuple):
    role: Role
    text: str
    """At most 25 words, which name no row or column."""
    marks: tuple[Placement, ...] = ()
    """Imagined, unless it concludes. An imagined bulb's light is implied."""
    cells: tuple[Cell, ...] = ()
    """The open cells that the text calls "here" or "these"."""
    counts: tuple[Count, ...] = ()
    """The numbers, totals and courtyards that the text cites."""
    unlit: Cell | None = None
    """The cell whose need of light the text cites."""
    other_unlit: tuple[Cell, ...] = ()
    """Any more of those, in a counting argument."""
    stretches: tuple[tuple[Cell, ...], ...] = ()
    """The beams that the text counts, each as its cells from wall to wall."""

    @property
    def all_unlit(self) -> tuple[Cell, ...]:
        return (self.unlit, *self.other_unlit) if self.unlit else ()


def imagined_marks(frames: Sequence[Frame]) -> list[Placement]:
    """What is imagined once these frames have been played. Each supposition starts afresh."""
    marks: list[Placement] = []
    for frame in frames:
        if frame.role is Role.FOLLOW:
            marks += frame.marks
        elif frame.role is not Role.BREAK:
            marks = list(frame.marks) if frame.role is Role.SUPPOSE else []
    return marks
