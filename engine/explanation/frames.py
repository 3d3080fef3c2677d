"""A frame: one idea of a step's reason, with the places that its words point at."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine.explanation.reasoning import Fact, Placement
from lamplighter.engine.puzzle import Cell, Count


class Role(StrEnum):
    OBSERVE = "observe"
    SUPPOSE = "suppose"
    FOLLOW = "follow"
    BREAK = "break"
    CONCLUDE = "conclude"


class Tally(NamedTuple):
    """The bulbs that one fact adds to a counting argument's need, or to its room, numbered."""

    fact: Fact
    numbers: range
    is_room: bool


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
    unlit: tuple[Cell, ...] = ()
    """The cells whose need of light the text cites."""
    stretches: tuple[tuple[Cell, ...], ...] = ()
    """The beams that the text counts, each as its cells from wall to wall."""
    places: tuple[Cell, ...] = ()
    """Where the bulbs of a counting argument can go. One that would serve two is there twice."""
    tallies: tuple[Tally, ...] = ()


def imagined_marks(frames: Sequence[Frame]) -> list[Placement]:
    """What is imagined once these frames have been played. Each supposition starts afresh."""
    marks: list[Placement] = []
    for frame in frames:
        if frame.role is Role.FOLLOW:
            marks += frame.marks
        elif frame.role is not Role.BREAK:
            marks = list(frame.marks) if frame.role is Role.SUPPOSE else []
    return marks
