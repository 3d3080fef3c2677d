"""Help for a player beyond Check and Hint: nudges, wrong marks and practice."""

from lamplighter.engine.play.mistake_reasons import abridged, frames_of_mistake
from lamplighter.engine.play.mistakes import WrongMarks, wrong_marks
from lamplighter.engine.play.nudges import Nudge, find_nudge, frames_of_hint
from lamplighter.engine.play.prepared_steps import PreparedStep, prepared_steps
from lamplighter.engine.play.uses import candidates, easiest_uses

__all__ = [
    "Nudge",
    "PreparedStep",
    "WrongMarks",
    "abridged",
    "candidates",
    "easiest_uses",
    "find_nudge",
    "frames_of_hint",
    "frames_of_mistake",
    "prepared_steps",
    "wrong_marks",
]
