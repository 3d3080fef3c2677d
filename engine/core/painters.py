"""Draws a search's result."""

from collections.abc import Mapping
from typing import Any

from .compiled import CompiledPuzzle


def paint(kind: str, record: Mapping[str, Any], caption: str) -> str:
    from .drawing.figure import figure_svg

    puzzle = CompiledPuzzle(record)
    return figure_svg(puzzle, puzzle.read_marks(record["marks"] or puzzle.grid), caption)
