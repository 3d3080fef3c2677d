"""The techniques, and a step's reason as frames to draw."""

from lamplighter.engine.explanation.frames import Frame, Role, Tally, imagined_marks
from lamplighter.engine.explanation.framing import frames_of
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.explanation.trimming import steps_that_matter

__all__ = [
    "TECHNIQUES",
    "Frame",
    "Role",
    "Tally",
    "frames_of",
    "imagined_marks",
    "steps_that_matter",
]
