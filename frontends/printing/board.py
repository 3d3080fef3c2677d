"""Describes a board and its marks as a picture."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.lighting import CountState
from lamplighter.engine.puzzle import Cell, CountKind
from lamplighter.frontends.courtyards import Courtyards
from lamplighter.frontends.printing import icons
from lamplighter.frontends.printing.shapes import (
    Box,
    Boxes,
    Colour,
    Label,
    Picture,
    Point,
    Shape,
    Stamps,
)

INK = (24, 24, 28)
PAPER = (255, 255, 255)
GRID = (140, 140, 146)
FAINT = (96, 96, 104)
LIGHT = (255, 238, 160)
GLASS = (255, 200, 40)
WRONG = (214, 40, 40)
WRONG_ON_WALL = (255, 120, 110)
# Pale enough to take a pencil. Borders and letters carry the meaning, so grey does as well.
TINTS = (
    (225, 237, 250),
    (252, 230, 224),
    (227, 244, 226),
    (240, 230, 248),
    (226, 228, 252),
    (220, 244, 243),
    (251, 229, 240),
    (236, 236, 232),
)

GRID_LINE = 0.025
BORDER = 0.09
TOTALS_MARGIN = 0.9
MOST_SHOWN = 99_999


def bounds(puzzle: Puzzle) -> Box:
    """The board with its frame and totals."""
    left, top = (
        TOTALS_MARGIN if any(total is not None for total in totals or ()) else BORDER / 2
        for totals in (puzzle.row_totals, puzzle.column_totals)
    )
    return Box(-left, -top, left + puzzle.columns + BORDER / 2, top + puzzle.rows + BORDER / 2)


def board_picture(game: Game, *, is_lit: bool) -> Picture:
    """With `is_lit`, as in play: bulbs shine, and broken rules are red."""
    puzzle = game.puzzle
    courtyards = Courtyards(puzzle)
    is_outside = [cell for cell in _cells_with(game, ".*x") if courtyards.is_outside(cell)]
    shapes: tuple[Shape, ...] = (
        *_floor(game, courtyards, is_lit),
        Stamps(icons.stipple(GRID), is_outside),
        Boxes(list(_grid_lines(puzzle)), GRID),
        Boxes([*_runs(_cells_with(game, "#01234")), *_borders(puzzle)], INK),
        *_marks(game, is_lit),
        *_numbers(game, courtyards, is_lit),
        *(
            Label(letter, (column + 0.8, row + 0.81), 0.26 / len(letter) ** 0.5, FAINT)
            for (row, column), letter in courtyards.letters()
        ),
    )
    return Picture(bounds(puzzle), shapes)


def _cells_with(game: Game, symbols: str) -> list[Cell]:
    return [
        (row, column)
        for row, line in enumerate(game.marks)
        for column, symbol in enumerate(line)
        if symbol in symbols
    ]


def _floor(game: Game, courtyards: Courtyards, is_lit: bool) -> list[Boxes]:
    cells_of: dict[Colour, list[Cell]] = defaultdict(list)
    lighting = game.lighting
    for cell in _cells_with(game, ".*x"):
        shade = courtyards.shade(cell)
        colour = PAPER if shade is None else TINTS[shade % len(TINTS)]
        cells_of[LIGHT if is_lit and lighting.is_lit(*cell) else colour].append(cell)
    return [Boxes(_runs(cells), colour) for colour, cells in cells_of.items() if colour != PAPER]


def _runs(cells: list[Cell]) -> list[Box]:
    """Cells in reading order, joined along their rows."""
    runs: list[Box] = []
    for row, column in cells:
        if runs and (runs[-1].top, runs[-1].left + runs[-1].width) == (row, column):
            runs[-1] = runs[-1]._replace(width=runs[-1].width + 1)
        else:
            runs.append(Box(column, row, 1, 1))
    return runs


def _line(start: Point, end: Point, weight: float) -> Box:
    (left, top), (right, bottom) = start, end
    return Box(left - weight / 2, top - weight / 2, right - left + weight, bottom - top + weight)


def _grid_lines(puzzle: Puzzle) -> Iterator[Box]:
    for row in range(1, puzzle.rows):
        yield _line((0, row), (puzzle.columns, row), GRID_LINE)
    for column in range(1, puzzle.columns):
        yield _line((column, 0), (column, puzzle.rows), GRID_LINE)


def _borders(puzzle: Puzzle) -> Iterator[Box]:
    """The frame, and the edges of courtyards."""
    rows, columns = puzzle.rows, puzzle.columns
    for y in (0, rows):
        yield _line((0, y), (columns, y), BORDER)
    for x in (0, columns):
        yield _line((x, 0), (x, rows), BORDER)
    regions = puzzle.regions or ()
    for y, start, end in _edges(regions):
        yield _line((start, y), (end, y), BORDER)
    for x, start, end in _edges(tuple(zip(*regions, strict=True))):
        yield _line((x, start), (x, end), BORDER)


def _edges(lines: tuple[tuple[int | None, ...], ...]) -> Iterator[tuple[int, int, int]]:
    """Each stretch along which a line differs from the one before: line, start and end."""
    for index in range(1, len(lines)):
        start = 0
        differences = (a != b for a, b in zip(lines[index - 1], lines[index], strict=True))
        for is_edge, stretch in groupby(differences):
            end = start + len(list(stretch))
            if is_edge:
                yield index, start, end
            start = end


def _marks(game: Game, is_lit: bool) -> Iterator[Stamps]:
    icon = icons.lantern if game.puzzle.regions else icons.bulb
    bulbs = _cells_with(game, "*")
    yield Stamps(icons.cross(FAINT), _cells_with(game, "x"))
    yield Stamps(icon(INK, GLASS), bulbs)
    if is_lit:
        yield Stamps(icon(INK, WRONG), [cell for cell in bulbs if game.lighting.is_clashing(*cell)])


def _numbers(game: Game, courtyards: Courtyards, is_lit: bool) -> Iterator[Label]:
    puzzle = game.puzzle
    states = zip(puzzle.counts, game.lighting.count_states, strict=True)
    over = {(count.kind, count.place) for count, state in states if state is CountState.OVER}

    def number(kind: CountKind, place: int, total: int | None, centre: Point, size: float) -> Label:
        usual, wrong = (PAPER, WRONG_ON_WALL) if kind is CountKind.WALL else (INK, WRONG)
        text = "?" if total is None else str(total) if total <= MOST_SHOWN else f"{MOST_SHOWN}+"
        colour = wrong if is_lit and (kind, place) in over else usual
        return Label(text, centre, size * min(1, 2.2 / len(text)), colour)

    for kind, place, target, _ in puzzle.counts:
        if kind is CountKind.WALL:
            row, column = divmod(place, puzzle.columns)
            yield number(kind, place, target, (column + 0.5, row + 0.5), 0.66)
    for row, total in enumerate(puzzle.row_totals or ()):
        if total is not None:
            yield number(CountKind.ROW, row, total, (-TOTALS_MARGIN / 2 - 0.03, row + 0.5), 0.56)
    for column, total in enumerate(puzzle.column_totals or ()):
        if total is not None:
            yield number(CountKind.COLUMN, column, total, (column + 0.5, -TOTALS_MARGIN / 2), 0.56)
    for region, (row, column) in courtyards.counted():
        total = puzzle.region_total(region)
        centre = (column + (0.21 if (total or 0) < 10 else 0.29), row + 0.22)
        yield number(CountKind.REGION, region, total, centre, 0.3)
