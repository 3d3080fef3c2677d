"""The techniques, and a step's reason as frames to draw."""

from lamplighter.engine.explanation.frames import Frame, Role, Tally, imagined_marks
from lamplighter.engine.explanation.framing import frames_of
from lamplighter.engine.explanation.techniques import TECHNIQUES

__all__ = ["TECHNIQUES", "Frame", "Role", "Tally", "frames_of", "imagined_marks"]
