"""Where one typed puzzle ends and the next begins."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile

from lamplighter.engine import PuzzleError
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LARGEST_SIDE
from lamplighter.puzzles.formats.base import LONGEST_TEXT, TOO_LONG, Line, Piece, ReadOptions
from lamplighter.puzzles.formats.symbols import OPEN_SYMBOLS, named_symbols, quick_status
from lamplighter.puzzles.formats.typed import grid
from lamplighter.puzzles.formats.typed.context import classify
from lamplighter.puzzles.formats.typed.kinds import Kind, TypedLine, sides_of
from lamplighter.puzzles.formats.typed.table import UNHEADED_REGIONS

STRAY = "stray"
"""In place of a piece's format: a line that belongs to no grid."""

_MOST_GAP_LINES = 5000
_MOST_ROWS = LARGEST_SIDE + 2  # with totals and a heading
_FLATTEST_PUZZLE = 0.7  # height over width, below which a block looks like part of a puzzle
_OPENING_KEYS = ("id", "title")
_NO_CELLS = re.compile(r"\s*(?:\.\.\.|…|--+|\d+\.|[^\w.#·■□-]*)\s*")
_COMMENTED_ROW = r"\s*#(?:\s+\S{3,}|\s{2,}\S(?: \S)+)\s*$"


@dataclass
class _Block:
    """Rows that touch, and the lines since the rows before."""

    gap: list[TypedLine] = field(default_factory=list)
    body: list[TypedLine] = field(default_factory=list)
    widths: Counter[int] = field(default_factory=Counter)
    """How many rows have each width."""
    fault: Line | None = None
    """Where and why it is refused."""

    @property
    def height(self) -> int:
        return self.widths.total()

    @property
    def width(self) -> int:
        """The width of most rows, so that one typo does not change it."""
        return max(self.widths, key=lambda width: (self.widths[width], width), default=0)

    @property
    def is_grid(self) -> bool:
        """Whether it is more than the dots, dashes and numbering of prose, or a lone row."""
        above = {line.kind for line in self.gap}
        if Kind.PROSE in above and all(_NO_CELLS.fullmatch(line.text) for line in self.body):
            return self.declared_height == self.height > 0
        return self.height > (0 if Kind.LABEL in above or self.declared_height == 1 else 1)

    @property
    def declared_height(self) -> int | None:
        """The height on a size line above it: whichever number is not the width."""
        sizes = [line for line in self.gap if line.kind is Kind.SIZE]
        sides = sides_of(sizes[-1]) if sizes else []
        return sum(sides) - self.width if len(sides) == 2 and self.width in sides else None


def split(lines: Iterable[Line], options: ReadOptions) -> Iterator[Piece]:
    """Each grid, with the text that goes with it."""
    blocks = _blocks(classify(lines, frozenset(named_symbols(options.symbols))))
    puzzle: list[TypedLine] = []
    fault = None
    for block in _grids(blocks, options) if options.format != "grids" else blocks:
        is_grid = block.is_grid and not _is_commented_out(block, puzzle)
        keys = {line.key for line in puzzle}
        end = _end_of_trailer(block.gap, is_grid, keys) if puzzle else 0
        doubt = _totals_in_doubt(block.gap, keys) if puzzle and is_grid else None
        yield from _piece([*puzzle, *block.gap[:end]], fault or doubt)
        puzzle, fault = [*block.gap[end:], *block.body], block.fault or doubt
        if not (is_grid or any(line.kind is Kind.REGIONS for line in puzzle)):
            yield from ((line.number, STRAY, line.text) for line in puzzle if line.text.strip())
            puzzle = []
    yield from _piece(puzzle, fault)


def _piece(lines: list[TypedLine], fault: Line | None) -> Iterator[Piece]:
    if lines := [*dropwhile(lambda line: line.kind is Kind.BLANK, lines)]:
        text = "\n".join([line.text for line in lines])
        fault = fault or ((lines[0].number, TOO_LONG) if len(text) > LONGEST_TEXT else None)
        yield (fault[0], None, fault[1]) if fault else (lines[0].number, "typed.grid", text)


def _blocks(lines: Iterable[TypedLine]) -> Iterator[_Block]:
    """The lines in blocks. The last may have no rows, as may one with regions for its grid."""
    block, size = _Block(), 0
    has_regions = False
    for line in lines:
        is_body = line.kind is Kind.ROW or (line.kind is Kind.BORDER and bool(block.widths))
        is_full = len(block.gap) > _MOST_GAP_LINES or (size > LONGEST_TEXT and not block.height)
        is_next_puzzle = has_regions and line.key in ("regions", *_OPENING_KEYS)
        if (block.widths and not is_body) or is_full or is_next_puzzle:
            yield block
            block, size, has_regions = _Block(), 0, False
        size += len(line.text)
        has_regions |= line.key == "regions"
        if not is_body:
            block.gap.append(line)
        elif len(block.body) <= 2 * _MOST_ROWS and size <= 2 * LONGEST_TEXT:
            block.body.append(line)
            if line.kind is Kind.ROW:
                block.widths[line.width] += 1
    yield block


def _unheaded_regions(before: _Block, block: _Block) -> Line | None:
    """The fault, if a block is letters in the shape of the grid above with no "regions:"."""
    if before.widths != block.widths or any(line.key for line in block.gap):
        return None
    above, below = ({c for line in part.body for c in line.row.cells} for part in (before, block))
    are_letters = sum(map(str.isalpha, below - above)) > 2 and OPEN_SYMBOLS.isdisjoint(below)
    is_like_regions = are_letters and above & OPEN_SYMBOLS
    return (block.body[0].number, UNHEADED_REGIONS) if is_like_regions else None


def _damaged_row(before: _Block, block: _Block) -> Line | None:
    """The fault, if what looks like a size or a rule between two blocks may be a row."""
    kinds = {line.kind for line in block.gap}
    if not (kinds and kinds <= {Kind.SIZE, Kind.RULE} and block.height and before.height):
        return None
    typo, run = block.gap[0], [before, block]
    if typo.kind is Kind.SIZE:
        is_numbered = any(line.kind is Kind.SIZE for line in before.gap)
        is_divider = is_numbered or block.declared_height == block.height
    else:  # under one row it may underline totals, as the reader will tell
        is_cell = any(typo.row.cells[0] in line.row.cells for line in before.body + block.body)
        is_divider = before.height == 1 < block.height or not is_cell
    is_one_grid = abs(before.width - block.width) <= 1 or 1 in (before.height, block.height)
    if is_divider or not is_one_grid or before.height > _MOST_ROWS or _are_separate(run):
        return None
    cause = f"{shown(typo.text.strip())} may be a damaged row, or part two puzzles"
    return typo.number, f"{cause}; correct it, or use --from grids for several puzzles"


def _joined(run: list[_Block], fault: Line | None = None) -> _Block:
    body = [*run[0].body, *chain.from_iterable([*block.gap, *block.body] for block in run[1:])]
    widths = sum((block.widths for block in run), Counter[int]())
    return _Block(run[0].gap, body, widths, next((b.fault for b in run if b.fault), fault))


def _grids(blocks: Iterable[_Block], options: ReadOptions) -> Iterator[_Block]:
    """A block for each puzzle. A blank line between rows of one width need not part two."""
    run: list[_Block] = []
    height = 0
    for block in blocks:
        if run and (fault := _damaged_row(run[-1], block) or _unheaded_regions(run[-1], block)):
            run[-1] = _joined([run[-1], block], fault)
            continue
        if run and (not _may_continue(run[-1], block) or height > _MOST_ROWS):
            if _may_continue(run[-1], block) and not _are_separate(run):
                continue  # too tall already, and it will be refused
            yield from _one_or_several(run, options)
            run, height = [], 0
        run.append(block)
        height += block.height
    yield from _one_or_several(run, options)


def _may_continue(before: _Block, block: _Block) -> bool:
    kinds = {line.kind for line in block.gap} - {Kind.BLANK, Kind.COMMENT, Kind.BORDER}
    is_under_totals = kinds == {Kind.RULE} and before.height == 1 < block.height
    if not (before.height and block.height) or (kinds and not is_under_totals):
        return False
    is_one_style = ("|" in before.body[0].text) == ("|" in block.body[0].text)
    return abs(before.width - block.width) <= (is_one_style and 1 in (before.height, block.height))


def _one_or_several(run: list[_Block], options: ReadOptions) -> list[_Block]:
    heights, width, whole = [block.height for block in run], run[-1].width, _joined(run)
    if options.format == "grid" or max(heights) == 1 or whole.height == run[0].declared_height:
        return [whole]
    thick = sum(height > max(2, width // 3) for height in heights)
    has_totals = heights[0] == 1 and len(run) == 2 and run[0].width + 1 == width
    has_titles = any(line.kind is Kind.COMMENT for block in run[1:] for line in block.gap)
    is_one = whole.height == width or has_totals or (thick < 2 and width not in heights)
    likely, other = ([whole], run) if is_one else (run, [whole])
    # Shapes can mislead, so a reading is not taken if only the other one gives sound puzzles.
    is_misled = len(run) == 2 and _are_all_unique(other, options) > _are_all_unique(likely, options)
    if len(run) == 1 or ((is_one or has_titles or _are_separate(run)) and not is_misled):
        return likely
    cause = "a blank line here may part two puzzles or be a slip within one"
    advice = "use --from grids or --from grid, or put a title above each puzzle"
    return [_joined(run, (run[1].gap[0].number, f"{cause}; {advice}"))]


def _are_all_unique(blocks: list[_Block], options: ReadOptions) -> bool:
    texts = ("\n".join(line.text for line in block.body) for block in blocks)
    try:
        games = (grid.read(text, options).game for text in texts)
        return all(quick_status(game) == "unique" for game in games)
    except PuzzleError:
        return False


def _are_separate(run: list[_Block]) -> bool:
    """Whether each has the shape of a whole puzzle."""
    heights = {block.height for block in run}
    if len(heights) == 1 and min(heights) >= min(5, max(2, run[0].width)):
        return True
    return all(block.height >= max(3, _FLATTEST_PUZZLE * block.width) for block in run)


def _is_commented_out(block: _Block, puzzle: list[TypedLine]) -> bool:
    """Whether # stands before each row: set apart, or on a copy of the puzzle, as its solution."""
    widths = [line.width + 1 for line in puzzle if line.kind is Kind.ROW]
    is_copy = widths == [line.width for line in block.body]
    return all(re.match(r"\s*# " if is_copy else _COMMENTED_ROW, x.text) for x in block.body)


def _totals_in_doubt(gap: list[TypedLine], keys: set[str]) -> Line | None:
    """The fault, if nothing but totals stands between two grids, and the first has none above."""
    if gap and all(line.key in ("row_totals", "column_totals") for line in gap):
        cause = "these totals may be for the grid above or below; part the two with a blank line"
        return None if gap[0].key in keys else (gap[0].number, cause)
    return None


def _end_of_trailer(gap: list[TypedLine], is_before_grid: bool, keys: set[str]) -> int:
    """How many of the lines after a grid belong to it. `keys` are those that it has already."""
    last_blank = max((i for i, line in enumerate(gap) if line.kind is Kind.BLANK), default=0)
    titles = [i for i, line in enumerate(gap) if line.key in _OPENING_KEYS]
    titles = titles or [i for i, line in enumerate(gap) if not line.key and line.text.strip()]
    end, is_touching = 0, True
    for index, line in enumerate(gap):
        if line.key == "regions" and "regions" in keys:
            break
        is_touching &= line.kind is not Kind.BLANK
        is_clear_of_next = index < last_blank or not is_before_grid
        is_above_title = is_touching and line.key not in keys and index < max(titles, default=0)
        if (
            line.kind is Kind.REGIONS
            or line.key in ("regions", "region_totals")
            or (line.key.endswith("totals") and (is_clear_of_next or is_above_title))
            or (is_clear_of_next and is_touching and "regions" not in keys)
            or (not is_before_grid and line.key not in _OPENING_KEYS)
        ):
            end = index + 1
        elif line.key in _OPENING_KEYS or (line.key and not is_above_title):
            break
    return end
