"""A board as SVG for a notebook, with a caption and outlines round the cells that it mentions."""

import html
import textwrap
from collections.abc import Collection, Iterator
from itertools import product

from ..compiled import CompiledPuzzle
from ..light import CLASH, Light
from . import courtyards
from .borders import Borders
from .labels import ANY_NUMBER, line_label
from .rules import Cell

_INK, _FAINT, _WRONG, _LIGHT, _GLASS = "#18181c", "#606068", "#d62828", "#ffeea0", "#ffc828"
_EVIDENCE, _TARGET = "#286edc", "#e15a00"
_TINTS = ("#e1edfa", "#fce6e0", "#e3f4e2", "#f0e6f8", "#e2e4fc", "#dcf4f3", "#fbe5f0", "#ecece8")
_WALL, _ROW, _COLUMN, _REGION = range(4)  # the kinds of count, as in board.pxd
_CELL = 40  # all lengths are in pixels, before a large figure is scaled down
_MOST_PIXELS, _LEAST_SCALE = 800, 0.3
_CAPTION_SIZE, _LEAST_CAPTION_WIDTH, _LONGEST_CAPTION = 14, 400, 1000
_LETTER_WIDTH = 0.62  # of its size: on the wide side, since the viewer chooses the font


def figure_svg(
    puzzle: CompiledPuzzle,
    marks: bytes,
    caption: str = "",
    evidence: Collection[Cell] = (),
    targets: Collection[Cell] = (),
) -> str:
    """The board with its marks and light, above the caption.

    `evidence` is outlined in blue and `targets` in orange, where row or column -1 is that of the
    totals. If any cell is outlined, the rows and columns are named.
    """
    light = Light(puzzle, marks)
    tallies = zip(puzzle.counts(), light.tallies(), strict=True)
    exceeded = {(kind, at) for (kind, at, target, _), (bulbs, _) in tallies if bulbs > target}
    parts = [*_board(puzzle, marks, light.flags()), *_numbers(puzzle, exceeded)]
    parts += [_square(cell, "none", _EVIDENCE, 2, inset=3) for cell in evidence]
    parts += [_square(cell, "none", _TARGET, 4, inset=4) for cell in targets]
    if evidence or targets:
        rows, columns = puzzle.rows, puzzle.columns
        parts += [_label(f"r{row + 1}", row, columns, 11, _FAINT) for row in range(rows)]
        parts += [_label(f"c{column + 1}", rows, column, 11, _FAINT) for column in range(columns)]

    # A margin of one cell all round holds the totals and the names.
    width, height = max(_LEAST_CAPTION_WIDTH, _CELL * (puzzle.columns + 2)), puzzle.rows + 2.0
    scale = max(_LEAST_SCALE, min(1, _MOST_PIXELS / max(width, _CELL * height)))
    size = _CAPTION_SIZE / scale
    caption = "".join(filter(str.isprintable, " ".join(caption.split())))[:_LONGEST_CAPTION]
    for line in textwrap.wrap(caption, int(width / size / _LETTER_WIDTH)):
        parts.append(_label(line, height - 1.25, (puzzle.columns - 1) / 2, size))
        height += 1.3 * size / _CELL
    left, height = (_CELL * puzzle.columns - width) / 2, _CELL * height
    name = html.escape(caption or f"Akari, {puzzle.rows}×{puzzle.columns}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" viewBox="{left:g} {-_CELL} {width} {height:g}" '
        'font-family="Lato, Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">'
        f'<title>{name}</title>\n<rect x="{left:g}" y="{-_CELL}" width="{width}" '
        f'height="{height:g}" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _board(puzzle: CompiledPuzzle, marks: bytes, flags: bytes) -> Iterator[str]:
    shades = courtyards.shades_of(puzzle)
    cells = product(range(puzzle.rows), range(puzzle.columns))
    for (row, column), symbol, flag in zip(cells, marks.decode(), flags, strict=True):
        region = puzzle.regions[row][column] if puzzle.regions else None
        floor = "white" if region is None else _TINTS[shades[region] % len(_TINTS)]
        fill = _INK if symbol not in ".*x" else _LIGHT if flag else floor
        yield _square((row, column), fill, "#8c8c92", 1)
        x, y = _CELL * (column + 0.5), _CELL * (row + 0.5)
        if symbol == "*":
            paint = f'fill="{_WRONG if flag & CLASH else _GLASS}" stroke="{_INK}" stroke-width="2"'
            yield f'<circle cx="{x:g}" cy="{y:g}" r="11" {paint}/>'
        elif symbol == "x":
            cross = f"M{x - 6:g} {y - 6:g}l12 12m0 -12l-12 12"
            yield f'<path d="{cross}" stroke="{_FAINT}" stroke-width="2.5"/>'
    borders = Borders(puzzle)
    ends = ([f"{_CELL * x} {_CELL * y}" for x, y in line] for line in borders.lines())
    path = "".join(f"M{start}L{end}" for start, end in ends)
    yield f'<path d="{path}" stroke="{_INK}" stroke-width="3.5" stroke-linecap="square"/>'
    tags = dict.fromkeys(courtyards.cells_outside(puzzle), ANY_NUMBER)
    for (row, column), tag in (tags | courtyards.letters_of(puzzle, borders)).items():
        yield _label(tag, row + 0.31, column + 0.3, 10, _FAINT)


def _numbers(puzzle: CompiledPuzzle, exceeded: set[tuple[int, int]]) -> Iterator[str]:
    """Wall numbers and totals, in red where the count has too many bulbs."""

    def colour(kind: int, place: int, usual: str = _INK) -> str:
        return _WRONG if (kind, place) in exceeded else usual

    for at, symbol in enumerate(puzzle.cells.decode()):
        if symbol.isdigit():
            yield _label(symbol, *divmod(at, puzzle.columns), 26, colour(_WALL, at, "white"))
    for kind, totals in ((_ROW, puzzle.row_totals), (_COLUMN, puzzle.column_totals)):
        for line, text in enumerate(map(line_label, totals or ())):
            row, column = (line, -1) if kind == _ROW else (-1, line)
            if text:
                yield _label(text, row, column, min(22, 48 // len(text)), colour(kind, line))
    index_of: dict[int | None, int] = {n: i for i, n in enumerate(puzzle.region_numbers or ())}
    for (row, column), text in courtyards.totals_of(puzzle).items():
        ink = colour(_REGION, index_of[(puzzle.regions or ())[row][column]])
        yield _label(text, row - 0.28, column - 0.25, min(12, 26 // len(text)), ink)


def _square(cell: Cell, fill: str, stroke: str, weight: int, inset: int = 0) -> str:
    y, x = (_CELL * number + inset for number in cell)
    side, paint = _CELL - 2 * inset, f'fill="{fill}" stroke="{stroke}" stroke-width="{weight}"'
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" {paint}/>'


def _label(text: str, row: float, column: float, size: float, colour: str = _INK) -> str:
    """Text centred on a cell, or between cells if the row or column is a fraction."""
    place = f'x="{_CELL * (column + 0.5):g}" y="{_CELL * (row + 0.5) + 0.36 * size:g}"'
    return f'<text {place} font-size="{size:g}" fill="{colour}">{html.escape(text)}</text>'
