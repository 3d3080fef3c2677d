"""The boards that are drawn on a sheet, wherever they stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import Cell, Game, PuzzleError
from lamplighter.engine.interface.basics import region_name
from lamplighter.puzzles import borders
from lamplighter.puzzles.cells import board_size
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.formats.base import Entry, ReadOptions, as_read_error
from lamplighter.puzzles.guesses import Guess, confirmed, is_unique
from lamplighter.puzzles.reading.typed import grid, kinds, shapes
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS, Row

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


def boards_in(cells: Cells, sheet: str, options: ReadOptions) -> Iterator[Entry]:
    """An entry for each board, in reading order."""
    notes = {at: cell for at, cell in cells.items() if len(cell.text) > 2}
    drawn = {at: cell for at, cell in cells.items() if at not in notes}
    opens = sum(not cell.is_wall and cell.text in {"", *OPEN_SYMBOLS} for cell in drawn.values())
    has_edges = 4 * opens > len(drawn)  # its open cells show, so it is plain where a board ends

    def is_sound(board: Cells) -> bool:
        return len(board) > 2 and is_unique(lambda: [_read(board, {}, options, has_edges)])

    boards = _parted(drawn, 1) if has_edges else [drawn]
    if not (has_edges or is_sound(drawn)):  # its empty lines may part several boards
        partings = (_parted(drawn, gap) for gap in range(8, 0, -1))
        boards = next((b for b in partings if 2 * sum(map(is_sound, b)) >= len(b) > 1), boards)
    for board in boards:
        rows, columns = _extent(board)
        near = range(rows[0] - 3, rows[-1] + 4)
        own = {(r, c): note for (r, c), note in notes.items() if r in near and c in columns}
        first, last = (f"{region_name(columns[end])}{rows[end] + 1}" for end in (0, -1))
        try:
            if rows[1:] and columns[1:]:
                text = jsonl.write(_read(board, own, options, has_edges)).text
                yield 0, "jsonl", text, f"{sheet}, {first}:{last}"
        except PuzzleError as error:
            yield as_read_error(error, within=f"{sheet}, {first}:{last}")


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


def _read(board: Cells, notes: Cells, options: ReadOptions, has_edges: bool) -> Game:
    """The board as a typed grid, with the labels and totals that stand round it."""
    (rows, columns), texts = _without_totals(board)
    board_size(str(len(rows)), str(len(columns)))
    cells = [[notes.get((r, c)) or board.get((r, c), SheetCell()) for c in columns] for r in rows]
    texts += (note.text for note in notes.values())
    around = (kinds.classify_alone(0, text, frozenset()) for text in texts)
    lines = [line for line in around if line.key or re.match(kinds.LIKE_RULE, line.text)]
    for row in cells:
        symbols = [f"#{cell.text.strip('#xXB')}" if cell.is_wall else cell.text for cell in row]
        lines.append(kinds.TypedLine(0, ",", kinds.Kind.ROW, Row(symbols, ",")))
    room = () if has_edges else (rows[0], columns[0], *[shapes.WIDEST_MARGIN] * 2)
    game = grid.read(lines, options, room=room)
    if options.format == "grid" or not (edges := _region_edges(cells)):
        return game
    regions = borders.regional_game("".join(game.marks), len(columns), edges, ()).puzzle.regions
    regional = Game(game.puzzle.replace(regions=regions), game.marks)
    return confirmed(
        "the colours or borders on this board may be a rule",
        Guess("they are decoration", options._replace(format="grid"), lambda: [game]),
        Guess("they part regions", 'type the puzzle as text, under "regions:"', lambda: [regional]),
    )[0]


def _without_totals(board: Cells) -> tuple[list[range], list[str]]:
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
        is_outside = (has_frame and not is_framed) or (has_filled_number and has_numbers)
        if is_bare and is_outside and extent[axis][1:]:
            extent[axis] = extent[axis][:-1] if end else extent[axis][1:]
            outside += [(axis, line)] * has_numbers
    totals = []
    for axis, line in outside:
        numbers = (line.get(at, SheetCell()).text or "?" for at in extent[1 - axis])
        totals.append(f"{('column', 'row')[axis]} totals: {' '.join(numbers)}")
    return extent, totals


def _region_edges(cells: list[list[SheetCell]]) -> set[borders.Edge]:
    """Where a thick line parts open cells; or else, if they have several colours, those do."""
    flat = [cell for row in cells for cell in row]
    opens = {index for index, cell in enumerate(flat) if not cell.is_wall}
    edges = [
        (a, b, b == a + 1) for a, b in borders.edges(len(cells), len(cells[0])) if {a, b} <= opens
    ]
    thick = {
        (a, b) for a, b, left in edges if THICK in (flat[a].sides[2 + left], flat[b].sides[left])
    }
    is_painted = len({flat[index].colour for index in opens} - {_WHITE}) > 1
    painted = {(a, b) for a, b, _ in edges if is_painted and flat[a].colour != flat[b].colour}
    return thick if 0 < len(thick) < len(edges) else painted
