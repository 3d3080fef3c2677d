"""Turns the scene of a board into a picture made of shapes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from lamplighter.engine import Cell, Game, Puzzle
from lamplighter.engine.interface.basics import CountState
from lamplighter.engine.interface.drawing import courtyards
from lamplighter.frontends.printing import icons
from lamplighter.frontends.printing.inks import COLOUR, PAPER, Inks
from lamplighter.frontends.printing.shapes import Boxes, Colour, Picture, Shape, Stamps, Text
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import Appearance
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.places import TOTAL, gutters_of

# In cells.
GRID_LINE = 0.025
BORDER = 0.09
UNTINTED_BORDER = 0.13  # where nothing else tells courtyards apart
GAP, GAP_STARTS = 0.18, (0.08, 0.41, 0.74)  # in a dashed grid line
TOTALS_MARGIN = 0.9
MARGIN = 0.3  # round a board that is a picture of its own
LEAST_CONTRAST = 2.5  # of a border's weight to a grid line's
CELL_SIZES = 8, 512  # the least and the most pixels to a cell

_Cells = Mapping[Cell, Appearance]


def bounds(puzzle: Puzzle) -> Box:
    """The board with its frame and totals."""
    left, top = (TOTALS_MARGIN if has_totals else BORDER / 2 for has_totals in gutters_of(puzzle))
    return Box(-left, -top, left + puzzle.columns + BORDER / 2, top + puzzle.rows + BORDER / 2)


def board_picture(
    game: Game,
    *,
    is_lit: bool,
    inks: Inks = COLOUR,
    thinnest: float = 0,
    highlighted: Sequence[Cell] = (),
) -> Picture:
    """The picture of a game. With `is_lit`, as in play: bulbs shine, and broken rules show.

    No line is thinner than `thinnest` cells.
    """
    puzzle, scene = (
        game.puzzle,
        Scene(game, shows_errors=is_lit, shows_counts=is_lit and game.has_marks),
    )
    cells = scene.cells()
    walls = _runs(cell for cell, appearance in cells.items() if not appearance.is_open)
    thin = max(GRID_LINE, thinnest)
    thick = max(BORDER if inks.tints else UNTINTED_BORDER, LEAST_CONTRAST * thin)
    thick = thick if puzzle.regions else BORDER
    is_dashed = thick > UNTINTED_BORDER and not is_lit  # or the grid would rival the borders
    frame = Box(0, 0, puzzle.columns, puzzle.rows).inset(-BORDER / 2)
    borders = [_line(*ends, thick) for ends in scene.layout.borders.lines()]
    if thick > BORDER:
        borders = [_within(frame, border) for border in borders]
    outside = courtyards.cells_outside(puzzle) if scene.layout.shades else []
    shapes: tuple[Shape, ...] = (
        *_floor(cells, is_lit, inks),
        *([Boxes(_runs(highlighted), inks.highlight)] if highlighted else []),
        Boxes(list(_grid_lines(puzzle, thin)), inks.grid),
        *([Boxes(list(_gaps(puzzle)), PAPER)] if is_dashed else []),
        *([Stamps(icons.stipple(inks.grid), outside)] if outside else []),
        Boxes(walls + borders, inks.ink),
        *_marks(cells, inks, thinnest, is_lit=is_lit, has_lanterns=bool(puzzle.regions)),
        *_totals(scene, inks),
        *_numbers(cells, inks),
        *(
            Text(
                cell.letter, (column + 0.8, row + 0.81), 0.26 / len(cell.letter) ** 0.5, inks.faint
            )
            for (row, column), cell in cells.items()
            if cell.letter
        ),
    )
    return Picture(bounds(puzzle), shapes)


def _floor(cells: _Cells, is_lit: bool, inks: Inks) -> list[Boxes]:
    cells_of: dict[Colour, list[Cell]] = defaultdict(list)
    for cell, appearance in cells.items():
        if is_lit and appearance.is_lit:
            cells_of[inks.light].append(cell)
        elif appearance.shade is not None and inks.tints:
            cells_of[inks.tints[appearance.shade % len(inks.tints)]].append(cell)
    return [Boxes(_runs(alike), colour) for colour, alike in cells_of.items()]


def _runs(cells: Iterable[Cell]) -> list[Box]:
    """Cells in reading order, joined along their rows."""
    runs: list[list[int]] = []
    following = None
    for row, column in cells:
        if (row, column) == following:
            runs[-1][2] += 1
        else:
            runs.append([column, row, 1, 1])
        following = row, column + 1
    return list(map(Box._make, runs))


def _line(start: Point, end: Point, weight: float) -> Box:
    (left, top), (right, bottom) = start, end
    return Box(left - weight / 2, top - weight / 2, right - left + weight, bottom - top + weight)


def _within(frame: Box, box: Box) -> Box:
    left, top = max(frame.x, box.x), max(frame.y, box.y)
    return Box(left, top, min(frame.right, box.right) - left, min(frame.bottom, box.bottom) - top)


def _grid_lines(puzzle: Puzzle, weight: float) -> Iterator[Box]:
    for row in range(1, puzzle.rows):
        yield _line((0, row), (puzzle.columns, row), weight)
    for column in range(1, puzzle.columns):
        yield _line((column, 0), (column, puzzle.rows), weight)


def _gaps(puzzle: Puzzle) -> Iterator[Box]:
    """Stripes across the board, which cut its grid lines into dashes."""
    for start in GAP_STARTS:
        yield from (Box(0, row + start, puzzle.columns, GAP) for row in range(puzzle.rows))
        yield from (Box(column + start, 0, GAP, puzzle.rows) for column in range(puzzle.columns))


def _marks(
    cells: _Cells, inks: Inks, thinnest: float, *, is_lit: bool, has_lanterns: bool
) -> Iterator[Stamps]:
    icon = partial(icons.lantern, thinnest=thinnest) if has_lanterns else icons.bulb
    glass = inks.glass if is_lit or has_lanterns else inks.unlit_glass
    if crosses := [cell for cell in cells if cells[cell].symbol == "x"]:
        yield Stamps(icons.cross(inks.faint), crosses)
    if bulbs := [cell for cell in cells if cells[cell].symbol == "*"]:
        yield Stamps(icon(inks.ink, glass), bulbs)
        yield Stamps(
            icon(inks.ink, inks.wrong), [cell for cell in bulbs if cells[cell].is_clashing]
        )


def _totals(scene: Scene, inks: Inks) -> Iterator[Text]:
    rows, columns = scene.layout.shape
    centres = {(row, TOTAL): (-TOTALS_MARGIN / 2 - 0.03, row + 0.5) for row in range(rows)}
    centres |= {(TOTAL, column): (column + 0.5, -TOTALS_MARGIN / 2) for column in range(columns)}
    for place, centre in centres.items():
        if (total := scene[place]).symbol:
            colour = inks.wrong if total.state is CountState.OVER else inks.ink
            yield _number(total.symbol, centre, 0.56, colour)


def _numbers(cells: _Cells, inks: Inks) -> Iterator[Text]:
    """The numbers on walls, and the totals of courtyards."""
    for (row, column), cell in cells.items():
        if cell.symbol.isdigit():
            colour = inks.wrong_on_wall if cell.state is CountState.OVER else PAPER
            yield _number(cell.symbol, (column + 0.5, row + 0.5), 0.66, colour)
        if cell.total:
            centre = column + (0.21 if len(cell.total) == 1 else 0.29), row + 0.22
            yield _number(
                cell.total, centre, 0.3, inks.wrong if cell.state is CountState.OVER else inks.ink
            )


def _number(text: str, centre: Point, size: float, colour: Colour) -> Text:
    return Text(text, centre, size * min(1, 2.2 / len(text)), colour)
