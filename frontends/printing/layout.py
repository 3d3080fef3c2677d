"""Arranges boards on pages. Lengths are in points, and y runs down."""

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
    """How many boards go on each page: as many as fit well.

    The first page has an area of its own. It gets fewer boards, or none, rather than smaller ones.
    """
    counts: list[int] = []
    start = 0
    while start < len(boards):
        ahead = boards[start : start + spacing.most]
        fewer = range(len(ahead), 0, -1)
        count = next((n for n in fewer if _cell(ahead[:n], area, spacing) >= spacing.least_cell), 1)
        if not counts and first_area != area:
            least = GOOD_SHARE * _cell(ahead[:count], area, spacing)
            least = max(least, spacing.least_cell) if count > 1 else least
            if count == len(boards):  # no later page has to match them
                least = min(least, spacing.least_cell)
            fitting = (n for n in fewer[-count:] if _cell(ahead[:n], first_area, spacing) > least)
            count = next(fitting, 0)
        counts.append(count)
        start += count
    return counts


def _cell(boards: BoardBounds, area: Box, spacing: Spacing) -> float:
    """The smallest cell of these boards on one page, or 0 if they have no room for captions."""
    found = arrange(boards, len(boards), area, spacing)
    if not found or (area.width + spacing.gap) / found.columns - spacing.gap < spacing.least_width:
        return 0
    return min(found.cells)
