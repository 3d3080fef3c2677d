"""Where the signs of a counting argument go, for the window and the page alike.

A stretch is a rod from wall to wall, and the places for bulbs are dots on it. Labels count up the
need and the room. Lengths are in cells.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from lamplighter.engine import Cell, Puzzle
from lamplighter.engine.interface.basics import CountKind
from lamplighter.engine.interface.explaining import Tally
from lamplighter.frontends.scene.geometry import Point
from lamplighter.frontends.scene.places import places_of

_ROD_END = 0.1  # short of the wall
_ROD_STUB = 0.14  # into a cell that has a mark
_LABEL_EDGE = 0.06  # so that a label straddles the edge, and hides no digit
_INSIDE_A_BORDER = 0.2, 0.8
_MOST_LISTED = 4


class TallyLabel(NamedTuple):
    text: str
    """A list, since "2–3" would read as two or three bulbs."""
    place: Cell
    centre: Point
    """Within the place, from 0 to 1 across and down."""
    is_room: bool
    """Room is round, and need is square."""


def label_of(puzzle: Puzzle, tally: Tally) -> TallyLabel:
    """At the head of a rod, or in a corner of the clue or the unlit cell."""
    fact, numbers, near, far = tally.fact, [*map(str, tally.numbers)], _LABEL_EDGE, 1 - _LABEL_EDGE
    if fact.axis is not None:
        across = (0.5, far) if numbers[1:] else (near, 0.5)  # a wide label would hide the dot
        place, centre = fact.cells[0], (0.5, near) if fact.axis else across
    elif fact.rule and fact.rule.kind is CountKind.REGION:
        place, centre = fact.candidates[0], _INSIDE_A_BORDER
    else:
        place = places_of(puzzle, fact.rule)[0] if fact.rule else fact.cell or fact.cells[0]
        centre = far, far
    if len(numbers) > _MOST_LISTED:
        numbers[2:-1] = ["…"]
    return TallyLabel(",".join(numbers), place, centre, tally.is_room)


def rod_pieces(stretch: Sequence[Cell], marked: Container[Cell]) -> list[tuple[Point, Point]]:
    """The ends of a rod's pieces, as (across, down). It breaks off round each mark."""
    (row, column), length = stretch[0], len(stretch)
    if length == 1:
        return []
    ends = [_ROD_END]
    for index, cell in enumerate(stretch):
        if cell in marked:
            ends += index + _ROD_STUB, index + 1 - _ROD_STUB
    ends.append(length - _ROD_END)
    is_across = row == stretch[-1][0]
    points = [(column + at, row + 0.5) if is_across else (column + 0.5, row + at) for at in ends]
    return list(zip(points[::2], points[1::2], strict=True))
