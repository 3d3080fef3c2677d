"""The boards that are drawn on a sheet, wherever they stand."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from lamplighter.engine import Cell, Game
from lamplighter.puzzles import borders
from lamplighter.puzzles.cells import board_size
from lamplighter.puzzles.formats.base import ReadOptions
from lamplighter.puzzles.guesses import Guess, confirmed, is_unique
from lamplighter.puzzles.notation import region_name
from lamplighter.puzzles.reading.typed import grid
from lamplighter.puzzles.reading.typed.kinds import LIKE_RULE, Kind, TypedLine, classify_alone
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS, Row
from lamplighter.puzzles.reading.typed.shapes import WIDEST_MARGIN

THICK = 2
_WHITE = (255, 255, 255)


class SheetCell(NamedTuple):
    text: str = ""
    colour: tuple[int, ...] = _WHITE
    sides: tuple[int, ...] = (0, 0, 0, 0)
    """The line at its top, left, bottom and right: 0 for none, 1 or THICK."""

    @property
    def is_wall(self) -> bool:
        """Whether it is filled with a dark colour, or with a grey that is not pale."""
        return max(self.colour) <= (200 if max(self.colour) - min(self.colour) < 16 else 140)


Cells = dict[Cell, SheetCell]


def find(cells: Cells, options: ReadOptions) -> Iterator[tuple[str, Callable[[], list[Game]]]]:
    """The range of each board, in reading order, and a function that reads it."""
    notes = {at: cell for at, cell in cells.items() if len(cell.text) > 2}
    drawn = {at: cell for at, cell in cells.items() if at not in notes}
    opens = sum(not c.is_wall and c.text in {"", *OPEN_SYMBOLS} for c in drawn.values())
    has_edges = 4 * opens > len(drawn)

    def is_sound(board: Cells) -> bool:
        return len(board) > 2 and is_unique(
            Guess("", "", partial(_read, board, {}, options, False))
        )

    boards = _parted(drawn, 1) if has_edges else [drawn]
    if not (has_edges or is_sound(drawn)):  # its empty lines may part several boards
        partings = (_parted(drawn, gap) for gap in range(8, 0, -1))
        boards = next((b for b in partings if 2 * sum(map(is_sound, b)) >= len(b) > 1), boards)
    for board in boards:
        rows, columns = _extent(board)
        if min(len(rows), len(columns)) > 1:
            near = range(rows[0] - 3, rows[-1] + 4)
            own = {(r, c): n for (r, c), n in notes.items() if r in near and c in columns}
            ends = (f"{region_name(columns[end])}{rows[end] + 1}" for end in (0, -1))
            yield ":".join(ends), partial(_read, board, own, options, has_edges)


def _extent(cells: Cells) -> list[range]:
    return [range(min(along), max(along) + 1) for along in zip(*cells or [(0, 0)], strict=True)]


def _parted(cells: Cells, gap: int) -> list[Cells]:
    """The cells in groups, parted wherever so many whole rows or columns between them are empty."""
    for axis in (0, 1):
        groups: list[Cells] = []
        last = -gap - 1
        for at in sorted(cells, key=lambda at: at[axis]):
            groups += [{}] * (at[axis] - last > gap)
            groups[-1][at], last = cells[at], at[axis]
        if len(groups) > 1:
            return [part for group in groups for part in _parted(group, gap)]
    return [cells]


def _read(board: Cells, notes: Cells, options: ReadOptions, has_edges: bool) -> list[Game]:
    """`has_edges` is whether its open cells show, so that it is plain where the board ends."""
    rows, columns, texts = _without_totals(board)
    board_size(str(len(rows)), str(len(columns)))
    cells = [[notes.get((r, c)) or board.get((r, c), SheetCell()) for c in columns] for r in rows]
    lines = [
        classify_alone(0, text, frozenset()) for text in (*texts, *(n.text for n in notes.values()))
    ]
    lines = [line for line in lines if line.key or re.match(LIKE_RULE, line.text)]
    for row in cells:
        symbols = [f"#{cell.text.strip('#xXB')}" if cell.is_wall else cell.text for cell in row]
        lines.append(TypedLine(0, ",", Kind.ROW, Row(symbols, ",")))
    room = () if has_edges else (rows[0], columns[0], WIDEST_MARGIN, WIDEST_MARGIN)
    games = [grid.read(lines, options, room=room)]
    if options.format == "grid" or not (edges := _region_edges(cells)):
        return games
    whole = "".join(games[0].marks)

    def regional() -> list[Game]:
        found = borders.regional_game(whole, len(columns), edges, ()).puzzle.regions
        return [Game(games[0].puzzle.replace(regions=found), games[0].marks)]

    return confirmed(
        "the colours or borders on this board may be a rule",
        Guess("they are decoration", options._replace(format="grid"), lambda: games),
        Guess("they part regions", 'type the puzzle as text, under "regions:"', regional),
    )


def _without_totals(board: Cells) -> tuple[range, range, list[str]]:
    """The board's rows and columns, less each side that is plainly outside it; and its totals."""
    extent, outside = _extent(board), []
    has_frame = any(any(cell.sides) for cell in board.values())
    has_filled_number = any(cell.is_wall and cell.text for cell in board.values())
    for side in range(4):
        axis, end = side % 2, -(side // 2)
        line = {at[1 - axis]: cell for at, cell in board.items() if at[axis] == extent[axis][end]}
        is_bare = all(not c.is_wall and re.fullmatch(r"\d*|\?", c.text) for c in line.values())
        # A cell beside a frame may carry the line that they share.
        is_framed = any(c.sides[s] for c in line.values() for s in range(4) if s != side ^ 2)
        has_numbers = any(cell.text for at, cell in line.items() if at in extent[1 - axis][1:-1])
        if is_bare and ((has_frame and not is_framed) or (has_filled_number and has_numbers)):
            extent[axis] = extent[axis][:-1] if end else extent[axis][1:]
            outside += [(axis, line)] * has_numbers
        if not extent[axis]:
            break
    totals = [
        f"{('column', 'row')[axis]} totals: "
        + " ".join(line.get(at, SheetCell()).text or "?" for at in extent[1 - axis])
        for axis, line in outside
    ]
    return extent[0], extent[1], totals


def _region_edges(cells: list[list[SheetCell]]) -> set[borders.Edge]:
    """Where a thick line parts open cells; or else, if they have several colours, those do."""
    flat = [cell for row in cells for cell in row]
    edges = [
        (a, b)
        for a, b in borders.edges(len(cells), len(cells[0]))
        if not (flat[a].is_wall or flat[b].is_wall)
    ]
    thick = {
        (a, b)
        for a, b in edges
        if THICK in (flat[a].sides[2 + (b == a + 1)], flat[b].sides[b == a + 1])
    }
    colours = {cell.colour for cell in flat if not cell.is_wall} - {_WHITE}
    painted = {(a, b) for a, b in edges if flat[a].colour != flat[b].colour and len(colours) > 1}
    return thick if 0 < len(thick) < len(edges) else painted
