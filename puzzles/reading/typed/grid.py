"""One typed grid, with the lines round it, as a puzzle."""

import re

from lamplighter.engine import Game
from lamplighter.engine.errors import shown
from lamplighter.puzzles import sections
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.cells import check_rectangle
from lamplighter.puzzles.guesses import Guess, confirmed, refusal
from lamplighter.puzzles.notation import named_symbols, with_symbols
from lamplighter.puzzles.reading.typed import shapes, symbols
from lamplighter.puzzles.reading.typed.kinds import LIKE_RULE, Kind, TypedLine
from lamplighter.puzzles.reading.typed.margins import Grid, without_margins
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS
from lamplighter.puzzles.registry import SHAPES


def read(
    lines: list[TypedLine],
    options: ReadOptions,
    shape: str = "grid",
    room: shapes.Room | None = None,
) -> Game:
    """The puzzle. `shape` is the name for --from that reads it as it stands, for use in advice."""
    keyed = [key for x in lines if x.key and (key := sections.key_line(x.number, x.text))]
    regions = [(line.number, line.text) for line in lines if line.kind is Kind.REGIONS]
    rows = [line for line in lines if line.kind is Kind.ROW]
    _check_other_lines(lines)
    if not rows:
        return sections.game_with("", 0, keyed, regions, {})
    for number, _, value in (line for line in keyed if line.key == "symbols"):
        named_symbols(value, number)  # so that a fault in it is put on its line
        options = with_symbols(options, value)
    padding = f" {rows[0].row.separator}"  # what a spreadsheet puts after a label
    keyed = [line._replace(value=line.value.rstrip(padding)) for line in keyed]
    borders = "".join(line.text for line in lines if line.kind is Kind.BORDER)
    grid = without_margins(_grid_of(rows, "|" in borders), options.format)
    check_rectangle([*zip(grid.offsets, grid.table, strict=True)])
    seen = {cell for row in grid.table for cell in row}
    if "+-+-+" in borders and seen <= {"", *".#xL01234"} and ("L" in seen or "." not in seen):
        options = with_symbols(options, "open=blank,. bulb=L cross=x")  # as Tatham's Copy gives it

    def read_grid(grid: Grid) -> Game:
        def build(cells: str) -> Game:
            return sections.game_with(cells, len(grid.table[0]), keyed, regions, grid.totals)

        return symbols.read(grid.table, grid.offsets, options, build)

    sizes = [line for line in lines if line.kind is Kind.SIGNS and line.sides]
    is_settled = _has_size(sizes, grid) or grid.totals or regions or "+-+-+" in borders
    if options.format in SHAPES:
        return read_grid(grid)
    as_typed = options._replace(format=shape)
    plain = Guess("it is one whole grid", as_typed, lambda: [read_grid(grid)])
    if below := [x for x in sizes if x.number == rows[-1].number + 1 and any(x.sides)]:
        doubt = f"the numbers under this grid, {shown(below[0].text)}, may be a part of it"
        return confirmed(doubt, plain, offset=below[0].number)[0]
    if is_settled or any(line.key.endswith("totals") for line in keyed):
        return read_grid(grid)
    if all(shapes.has_gap(line.text, line.row.separator) for line in rows):
        several = Guess("they are grids side by side", "type each by itself", list)
        raise refusal("a gap parts these rows", plain, several, offset=rows[0].number)
    has_edges = any(grid.table[0]) and re.search(
        r"""[]})|]|' +'|" +"|^\s*["'].* ["']""", rows[0].text
    )
    return shapes.read(grid, read_grid, as_typed, () if has_edges else room)


def _check_other_lines(lines: list[TypedLine]) -> None:
    """Refuse text round a grid that may be a part of the puzzle, since it would be passed over."""
    for line in lines:
        if line.kind is Kind.REGIONS and not any(other.key == "regions" for other in lines):
            cause = 'these lines look like regions; put a line "regions:" above them'
        elif line.kind is Kind.PROSE and line.key:
            cause = (
                "these totals may be for the grid above or below; part the two with a blank line"
            )
        elif line.kind is Kind.PROSE and re.match(LIKE_RULE, line.text[:300]):
            known = '"row totals:", "column totals:", "regions:" or "region totals:"'
            cause = f"{shown(line.text)} looks like a rule; start it with {known}"
        else:
            continue
        raise ReadError(cause, line.number)


def _grid_of(rows: list[TypedLine], has_rule: bool) -> Grid:
    """The cells, without what Markdown or a spreadsheet adds. `has_rule` is Markdown's |---|."""
    table = [line.row.cells for line in rows]
    seen = {cell for row in table[2:] or table for cell in row}
    if rows[0].row.separator == "|" and len(table) > 1:
        is_dash_a_cell = "-" in seen and any(table[0]) and len(table) != len(table[1]) + 1
        if {*table[1]} == {"-"} and not (has_rule or is_dash_a_cell):
            return _grid_of([rows[0], *rows[2:]], has_rule=True)
        if (
            has_rule
            and not any(table[0])
            and (seen & OPEN_SYMBOLS or len(table) == len(table[0]) + 1)
        ):
            rows, table = rows[1:], table[1:]
    elif seen & OPEN_SYMBOLS:
        filled = [index for row in table for index, cell in enumerate(row) if cell]
        table = [row[min(filled) : max(filled) + 1] for row in table]
    elif len({*map(len, table)}) > 1 and seen <= {*"#■█xXB01234"}:
        raise ReadError("spaces seem to be the open cells here; type . for each", rows[0].number)
    if len({*map(len, table)}) > len(table) / 2 + 1 and min(map(len, table)) >= 25:
        raise ReadError("each line seems to be a whole puzzle; type each in rows", rows[0].number)
    return Grid(table, [line.number for line in rows], {})


def _has_size(sizes: list[TypedLine], grid: Grid) -> bool:
    """Whether numbers above the grid give its sides, in either order. Wrong ones are refused."""
    rows, columns = len(grid.table), len(grid.table[0])
    above = [line for line in sizes if line.number < grid.offsets[0]]
    sides = [side for line in above for side in line.sides][-2:]
    if sorted(sides) == sorted((rows, columns)) or (
        sides[-1:] == [rows] == [columns] and len(above[-1].sides) == 1
    ):
        return True
    if above and (len(above[-1].sides) == 2 or sides[-1] == columns or above[-1].text[0] == " "):
        cause = f"{shown(above[-1].text.strip())} looks like a size, but the grid has {rows} rows"
        advice = "if it is a title, start it with //, and in totals type ? for each hidden one"
        raise ReadError(f"{cause} and {columns} columns; {advice}", above[-1].number)
    return False
