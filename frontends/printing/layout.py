"""Arranges boards on pages. Lengths are in points, and y runs down."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lamplighter.frontends.printing.paper import MM
from lamplighter.frontends.scene.geometry import Box

LARGEST_CELL = 17 * MM
LEGIBLE_CELL = 2.5 * MM
GOOD_SHARE = 0.95  # a layout whose cells have this share of the best size counts as good
LEAST_PLACE = 22 * MM  # a side of the room for a board with its caption
SIDE_CAPTION = 29 * MM  # the width of a caption beside its board, with the space between them
SIDE_CAPTION_HEIGHT = 58 * MM  # with every detail at its longest

BoardBounds = tuple[Box, ...]


class Spacing(NamedTuple):
    """How closely boards of one kind are set."""

    most: int
    """The most boards on a page."""
    least_cell: float
    """The smallest cell that is accepted in order to fit another board on a page."""
    least_width: float
    """The least width for a board with its caption."""
    gap: float
    caption: float
    """The height of a caption above its board, if its title takes one line."""
    space: float
    """Between a caption and the board below."""
    title_size: float
    title_lines: int
    may_caption_beside: bool


PUZZLES = Spacing(
    most=6,
    least_cell=6.5 * MM,
    least_width=45 * MM,
    gap=8 * MM,
    caption=11.5 * MM,
    space=2.5 * MM,
    title_size=11,
    title_lines=2,
    may_caption_beside=True,
)
SOLUTIONS = Spacing(
    most=20,
    least_cell=3.75 * MM,  # a wall's number is then in 7 point type, the least that printers take
    least_width=30 * MM,
    gap=3.5 * MM,
    caption=5 * MM,
    space=1 * MM,
    title_size=9,
    title_lines=1,
    may_caption_beside=False,
)


class Arrangement(NamedTuple):
    """Equal places for the boards of one page."""

    rows: int
    columns: int
    is_caption_beside: bool
    cells: tuple[float, ...]
    """The size of each board's cells."""


def cell_size(board: Box, width: float, height: float) -> float:
    return min(width / board.width, height / board.height, LARGEST_CELL)


@lru_cache(maxsize=1024)
def arrange(boards: BoardBounds, count: int, area: Box, spacing: Spacing) -> Arrangement | None:
    """The best grid of at least `count` places for these boards, or None if there is no room."""
    choices = []
    for columns in range(1, count + 1):
        rows = -(-count // columns)
        width = (area.width + spacing.gap) / columns - spacing.gap
        height = (area.height + spacing.gap) / rows - spacing.gap
        if min(width, height) < LEAST_PLACE:
            continue
        rooms = {False: (width, height - spacing.caption)}
        if spacing.may_caption_beside and columns == 1 and height >= SIDE_CAPTION_HEIGHT:
            rooms[True] = width - SIDE_CAPTION, height
        choices += [
            Arrangement(rows, columns, is_beside, tuple(cell_size(b, *room) for b in boards))
            for is_beside, room in rooms.items()
        ]
    # A caption above, and fewer columns, leave more room for titles, which is worth a little size.
    for measure in (min, sum):  # the smallest cells count first, and then all of them
        good = GOOD_SHARE * max((measure(choice.cells) for choice in choices), default=0)
        choices = [choice for choice in choices if measure(choice.cells) >= good]
    return min(choices, key=lambda choice: choice.is_caption_beside, default=None)


def boards_per_page(boards: BoardBounds, first_area: Box, area: Box, spacing: Spacing) -> list[int]:
    """How many boards go on each page: as many as fit well, but with the last two evened out.

    The first page has an area of its own, and gets no board if that is too small for one.
    """
    counts: list[int] = []
    start = 0
    while start < len(boards):
        room = area if counts else first_area
        fewer = range(min(spacing.most, len(boards) - start), 0, -1)
        fitting = (n for n in fewer if _coverage(boards[start : start + n], room, spacing))
        counts.append(next(fitting, int(_fits_as_well(boards[start], room, area, spacing))))
        start += counts[-1]
    if len(counts) > 1 and counts[-2] > 1:
        tail, room = boards[-counts[-2] - counts[-1] :], area if len(counts) > 2 else first_area

        def lesser_coverage(count: int) -> float:
            return min(
                _coverage(tail[:count], room, spacing), _coverage(tail[count:], area, spacing)
            )

        count = max(
            range(counts[-2], (len(tail) - 1) // 2, -1), key=lesser_coverage, default=counts[-2]
        )
        counts[-2:] = count, len(tail) - count
    return counts


def _fits_as_well(board: Box, room: Box, area: Box, spacing: Spacing) -> bool:
    """Whether a board on its own is about as large in this room as in the whole area."""
    here, there = (arrange((board,), 1, each, spacing) for each in (room, area))
    return room == area or bool(here and there and here.cells[0] >= GOOD_SHARE * there.cells[0])


def _coverage(boards: Sequence[Box], area: Box, spacing: Spacing) -> float:
    """The share of an area that these boards would cover, or 0 if they do not fit it well."""
    found = arrange(tuple(boards), len(boards), area, spacing)
    if found is None or min(found.cells) < spacing.least_cell:
        return 0
    if (area.width + spacing.gap) / found.columns - spacing.gap < spacing.least_width:
        return 0
    sizes = zip(boards, found.cells, strict=True)
    return sum(b.width * b.height * cell**2 for b, cell in sizes) / (area.width * area.height)
