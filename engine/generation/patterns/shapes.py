"""Shapes of walls, before they have a place on a board."""

from collections.abc import Iterable

from lamplighter.engine.generation.patterns.rng import Rng
from lamplighter.engine.generation.symmetry import (
    ALL_TURNS,
    DIAGONAL_MIRRORS,
    HALF_TURN,
    MIRRORS,
    Turn,
)
from lamplighter.engine.puzzle import Cell

Shape = tuple[Cell, ...]
"""Cells in reading order."""

DOT: Shape = ((0, 0),)
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
COMPASS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""Clockwise from the top."""


def moved(cells: Iterable[Cell], down: int, across: int) -> Shape:
    return tuple((r + down, c + across) for r, c in cells)


def at_origin(cells: Iterable[Cell]) -> Shape:
    """The cells as a shape that touches the top row and the left column."""
    cells = sorted(set(cells))
    return moved(cells, -cells[0][0], -min(c for _, c in cells))


def extent(shape: Shape) -> tuple[int, int]:
    """The rows and columns of a shape that is at the origin."""
    return shape[-1][0] + 1, max(c for _, c in shape) + 1


def orientations(shape: Shape, turns: Iterable[Turn] = ALL_TURNS) -> list[Shape]:
    return sorted({at_origin(turn.image(shape)) for turn in turns})


def from_text(text: str) -> Shape:
    """A shape from rows of `#` and `.`, separated by slashes."""
    rows = enumerate(text.split("/"))
    return at_origin((r, c) for r, row in rows for c, symbol in enumerate(row) if symbol == "#")


def line(step: Cell, length: int) -> Shape:
    return at_origin((step[0] * index, step[1] * index) for index in range(length))


def path(legs: Iterable[tuple[int, int]]) -> Shape:
    """A walk from the origin. Each leg is a heading, as an index of COMPASS, and its steps."""
    cells = [(0, 0)]
    for heading, steps in legs:
        down, across = COMPASS[heading % len(COMPASS)]
        for _ in range(steps):
            cells.append((cells[-1][0] + down, cells[-1][1] + across))
    return tuple(sorted(set(cells)))


def random_shape(rng: Rng, size: int) -> Shape:
    """A made-up shape of about this many cells, joined by sides or corners, and symmetric."""
    turn = rng.pick((HALF_TURN, MIRRORS[0], DIAGONAL_MIRRORS[0]))
    cells = [(0, 0)]
    while len(cells) < size:
        (r, c), (down, across) = rng.pick(cells), rng.pick(COMPASS)
        new = [(r + down, c + across)]
        cells = sorted({*cells, *new, *turn.image(new)})
    return at_origin(cells)
