"""The boards that are drawn on a sheet, wherever they stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.engine import Cell, Game, PuzzleError
from lamplighter.engine.interface.basics import region_name
from lamplighter.puzzles import borders
from lamplighter.puzzles.base import Entry, ReadError, ReadOptions, as_read_error
from lamplighter.puzzles.cells import board_size
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.guesses import Guess, confirmed, is_unique
from lamplighter.puzzles.reading.links import links_in
from lamplighter.puzzles.reading.typed import grid, kinds, margins, shapes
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
    boards = [part for part in _parted(drawn, 1) if _shows_edges(part)]
    taken = {at for board in boards for at in board}
    loose = {at: cell for at, cell in drawn.items() if at not in taken}
    if not boards or any(cell.is_wall and cell.text for cell in loose.values()):
        boards, loose = [*boards, *_boards_without_edges(loose, options)], {}
    for board in sorted(boards, key=lambda board: min(board, default=(0, 0))):
        rows, columns = _extent(board)
        near = range(rows[0] - 3, rows[-1] + 4)
        own = {(r, c): note for (r, c), note in notes.items() if r in near and c in columns}
        first, last = (f"{region_name(columns[end])}{rows[end] + 1}" for end in (0, -1))
        try:
            if rows[1:] and columns[1:]:
                _check_no_numbers_near(rows, columns, loose)
                text = jsonl.write(_read(board, own, options)).text
                yield 0, "jsonl", text, f"{sheet}, {first}:{last}"
        except PuzzleError as error:
            yield as_read_error(error, within=f"{sheet}, {first}:{last}")
    for (row, column), note in notes.items():
        for link in links_in(note.text):
            yield 0, *link, f"{sheet}, {region_name(column)}{row + 1}"


def _shows_edges(cells: Cells) -> bool:
    """Whether its open cells show, so that it is plain where a board ends."""
    opens = sum(not cell.is_wall and cell.text in {"", *OPEN_SYMBOLS} for cell in cells.values())
    return 4 * opens > len(cells)


def _boards_without_edges(cells: Cells, options: ReadOptions) -> list[Cells]:
    """The cells as one board; or as several, if those have one solution each and it has not."""

    def is_sound(board: Cells) -> bool:
        return len(board) > 2 and is_unique(lambda: [_read(board, {}, options)])

    partings = () if is_sound(cells) else (_parted(cells, gap) for gap in range(8, 0, -1))
    return next((b for b in partings if 2 * sum(map(is_sound, b)) >= len(b) > 1), [cells])


def _check_no_numbers_near(rows: range, columns: range, loose: Cells) -> None:
    sides = (
        *([(row, column) for column in columns] for row in (rows[0] - 2, rows[-1] + 2)),
        *([(row, column) for row in rows] for column in (columns[0] - 2, columns[-1] + 2)),
    )
    if any(sum(loose.get(at, SheetCell()).text.isdecimal() for at in side) > 2 for side in sides):
        raise ReadError("numbers near this board may be totals; move them up to it, or further off")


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


def _read(board: Cells, notes: Cells, options: ReadOptions) -> Game:
    """The board as a typed grid, with the labels and totals that stand round it."""
    (rows, columns), texts = _without_totals(board)
    board_size(str(len(rows)), str(len(columns)))
    cells = [[notes.get((r, c)) or board.get((r, c), SheetCell()) for c in columns] for r in rows]
    cells = _with_walls_filled(cells)
    texts += (note.text for note in notes.values())
    around = (kinds.classify_alone(0, text, frozenset()) for text in texts)
    lines = [line for line in around if line.key or re.match(kinds.LIKE_RULE, line.text)]
    for row in cells:
        symbols = [f"#{cell.text.strip('#xXB')}" if cell.is_wall else cell.text for cell in row]
        lines.append(kinds.TypedLine(0, ",", kinds.Kind.ROW, Row(symbols, ",")))
    room = () if _shows_edges(board) else (rows[0], columns[0], *[shapes.WIDEST_MARGIN] * 2)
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


def _with_walls_filled(cells: list[list[SheetCell]]) -> list[list[SheetCell]]:
    """The cells, in which the colour that all the numbers stand on is a wall's, however light."""
    flat = [cell for row in cells for cell in row]
    numbers = [cell for cell in flat if cell.text.isdecimal()]
    if {cell.is_wall for cell in numbers} == {True, False}:
        cause = "some numbers are on walls and others are not"
        raise ReadError(f"{cause}; if those are totals, leave an empty line between boards")
    colours = {cell.colour for cell in numbers} - {_WHITE}
    if len(colours) != 1 or 2 * sum(cell.colour in colours for cell in flat) > len(flat):
        return cells
    return [[c._replace(colour=(0, 0, 0)) if c.colour in colours else c for c in r] for r in cells]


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
        texts = [cell.text for _, cell in sorted(line.items()) if cell.text and not cell.is_wall]
        is_heading = len(texts) > 4 and margins.counts_up(texts)
        if (is_heading or (is_bare and is_outside)) and extent[axis][1:]:
            extent[axis] = extent[axis][:-1] if end else extent[axis][1:]
            outside += [(axis, line)] * (has_numbers and not is_heading)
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
