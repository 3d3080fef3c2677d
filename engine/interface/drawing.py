"""A board as text, and the borders and labels that every painter of a board needs."""

from lamplighter.engine.core.drawing import courtyards
from lamplighter.engine.core.drawing.borders import Borders
from lamplighter.engine.core.drawing.labels import line_label
from lamplighter.engine.core.drawing.text import Terminal, draw_board

__all__ = ["Borders", "Terminal", "courtyards", "draw_board", "line_label"]
