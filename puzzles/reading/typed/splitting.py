"""Where one typed puzzle ends and the next begins."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from lamplighter.engine import PuzzleError
from lamplighter.puzzles.base import (
    Entry,
    Line,
    NoPuzzleError,
    ReadError,
    ReadOptions,
    as_read_error,
)
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.guesses import Guess, confirmed, is_unique, refusal
from lamplighter.puzzles.notation import named_symbols
from lamplighter.puzzles.reading.typed import grid, kinds
from lamplighter.puzzles.reading.typed.kinds import Kind, TypedLine
from lamplighter.puzzles.registry import TYPED

_WINDOW = 600  # lines that are looked at together
_MOST_HELD = 3000  # lines: far more than the largest puzzle, with regions and double-spaced
_FLATTEST = 0.7  # height over width, below which rows look like only a part of a puzzle
_TITLES = ("id", "title")
_BODY = (Kind.ROW, Kind.REGIONS, Kind.BORDER)


class _Part:
    """Rows that touch, with the lines that go with them."""

    def __init__(self, above: list[TypedLine], body: list[TypedLine]) -> None:
        self.above, self.lines = above, [*above, *body]
        self.rows = [line for line in body if line.kind is Kind.ROW]
        widths = [line.width for line in self.rows[:99]]
        self.height = len(self.rows)
        self.width = max(sorted(widths, reverse=True), key=widths.count, default=0)
        self.sides = sorted([side for line in above for side in line.sides][-2:])
        self.has_size = self.sides == sorted((self.height, self.width))
        self.heading = {line.kind for line in above[-2:]} - {Kind.BLANK}


def split(
    lines: Iterable[Line], options: ReadOptions, others: list[Line] | None
) -> Iterator[Entry]:
    """An entry for each grid. Other lines go to `others`; without that, a lone row is a grid."""
    named, rest = frozenset(named_symbols(options.symbols)), iter(lines)
    held: list[TypedLine] = []
    has_more = True
    while has_more:
        more = []
        for number, text in islice(rest, _WINDOW):
            more.append(kinds.classify_alone(number, text, named))
            if more[-1].key == "symbols":
                named |= {*re.split(r"[\s,;=:]+", text)}
        kinds.classify_together(held := held + more)
        runs, has_more = _runs(_parts(held)), len(more) == _WINDOW
        last = runs[-2:] if has_more and any(line.kind in _BODY for line in held[-_WINDOW:]) else []
        held = [line for run in last for part in run for line in part.lines]  # these may go on
        if len(held) > _MOST_HELD:
            raise ReadError("this grid is too large; the rest was not read", held[0].number)
        for run in runs[: len(runs) - len(last)]:
            yield from _read_run(run, options, others)


def _parts(lines: list[TypedLine]) -> list[_Part]:
    """The lines in parts. The last has no rows."""
    parts = [_Part([], [])]
    gap: list[TypedLine] = []
    for _, group in groupby(lines, lambda line: line.kind in _BODY):
        body, last = [*group], parts[-1]
        if _is_answer(body, last):
            body = [TypedLine(line.number, "#", Kind.COMMENT, line.row) for line in body]
        if not any(line.kind in (Kind.ROW, Kind.REGIONS) for line in body):
            gap += body
            continue
        keys = {line.key for line in last.lines} - {"", "region_totals"}
        is_new = any(line.key in (*_TITLES, *keys) for line in gap)
        if last.lines and body[0].kind is Kind.REGIONS and not is_new:
            last.lines += gap + body
        else:
            end = _trailer_length(gap, keys) if last.lines else 0
            last.lines += gap[:end] + [x for x in gap[end:] if x.key and x.kind is Kind.PROSE]
            parts.append(_Part(gap[end:], body))
        gap = []
    end = next((at for at, line in enumerate(gap[:99]) if at and line.key in _TITLES), 99)
    end *= len(parts) > 1
    parts[-1].lines += gap[:end]
    return [*parts[1:], _Part(gap[end:], [])]


def _is_answer(body: list[TypedLine], puzzle: _Part) -> bool:
    """Whether # stands before each row: set apart, or on a copy of the puzzle, as its solution."""

    def walls(rows: list[TypedLine], start: int) -> list[list[str]]:
        return [[c if c in "#01234" else "" for c in line.row.cells[start:]] for line in rows]

    if not all(line.kind is Kind.ROW and line.row.cells[0] == "#" for line in body):
        return False
    is_set_apart = all(re.match(r"\s*#(?:\s+\S{3,}|\s{2,}\S(?: \S)+)\s*$", x.text) for x in body)
    return is_set_apart or walls(body, 1) == walls(puzzle.rows, 0)


def _trailer_length(gap: list[TypedLine], keys: set[str]) -> int:
    """How many of the lines between two grids belong to the first. `keys` are those that it has."""
    first_blank = next((index for index, line in enumerate(gap) if line.kind is Kind.BLANK), 0)
    last_break = max((i for i, line in enumerate(gap) if line.key in ("", *_TITLES)), default=-1)
    end = 0
    for index, line in enumerate(gap):
        if line.key in (*_TITLES, *keys):
            break
        is_rule = line.key.endswith("totals")
        if line.key == "region_totals" or index < (last_break if is_rule else first_blank):
            end = index + 1
        elif is_rule and last_break < 0:
            line.kind = Kind.PROSE  # it touches both grids, which are then refused
    return end


def _runs(parts: list[_Part]) -> list[list[_Part]]:
    """The parts, with those together that may be one grid with a line too many in it."""
    runs = [parts[:1]]
    for part in parts[1:]:
        before = runs[-1][-1]
        between = [x for x in before.lines if before.rows and x.number > before.rows[-1].number]
        between = [x for x in between + part.above if x.kind not in (Kind.BLANK, Kind.COMMENT)]
        signs = {x.text.strip()[0] for x in between if re.fullmatch(r"\s*([-=_*~])\1+\s*", x.text)}
        is_ruled_off = signs - {*"".join(x.text for x in before.rows)} and before.height > 1
        is_parted = is_ruled_off or len(between) > 2 or any(line.key for line in between)
        is_one_style = len({"|" in line.text for line in before.rows[:1] + part.rows[:1]}) == 1
        is_as_wide = abs(before.width - part.width) <= (1 in (before.height, part.height))
        is_as_wide |= {line.kind for line in part.above} <= {
            Kind.SIGNS
        } and not signs  # a broken row
        is_sure = part.has_size or before.has_size or (len(runs[-1]) > 8 and _are_whole(runs[-1]))
        if before.rows and part.rows and is_one_style and is_as_wide and not (is_parted or is_sure):
            runs[-1].append(part)
        else:
            runs.append([part])
    return runs


def _are_whole(run: list[_Part]) -> bool:
    """Whether each part has a heading of its own, or the shape of a whole puzzle."""
    heights, width = {part.height for part in run}, run[0].width
    is_even = len(heights) == 1 and min(heights) >= min(5, max(2, width))
    are_headed = min(heights) > 1 and all(part.heading & run[-1].heading for part in run)
    return is_even or are_headed or min(heights) >= max(3, _FLATTEST * width)


def _read_run(run: list[_Part], options: ReadOptions, others: list[Line] | None) -> Iterator[Entry]:
    lines = [line for part in run for line in part.lines]
    rows = [line for part in run for line in part.rows]
    is_labelled = others is None or run[0].has_size or Kind.KEY in run[0].heading
    are_lone_rows = all(part.height == 1 for part in run) and (not run[1:] or run[1].heading)
    are_signs = all(re.fullmatch(r"[\s.-]*|\d\d?\.?", line.text) for line in rows)
    is_prose = are_signs and Kind.PROSE in run[0].heading
    has_regions = any(line.kind is Kind.REGIONS for line in lines)
    if not (has_regions or (rows and (is_labelled or not (are_lone_rows or is_prose)))):
        if others is not None:
            others += ((line.number, line.text) for line in lines if line.text.strip())
        return
    try:
        groups = [lines] if not run[1:] or _is_one_grid(run, options) else [p.lines for p in run]
    except ReadError as doubt:
        yield _as_fault_in(rows, doubt)
        return
    for group in groups:
        first = next(line.number for line in group if line.kind is not Kind.BLANK)
        try:
            game = grid.read(group, options, "grids" if groups[1:] else "grid")
            yield first, TYPED, jsonl.write(game).text, ""
        except PuzzleError as fault:
            yield _as_fault_in(rows, as_read_error(fault, first))


def _as_fault_in(rows: list[TypedLine], error: ReadError) -> ReadError:
    """The error; but a NoPuzzleError if the rows are more like prose or code than like a board."""
    seen = Counter(cell for line in rows[:20] for cell in line.row.cells)
    widths = Counter(line.width for line in rows)
    is_even = len(rows) > 2 and min(widths) > 0 and 3 * max(widths.values()) >= 2 * len(rows)
    is_board = is_even and 1 < len(seen) < 10 and seen.total() > 15
    other = NoPuzzleError(str(error), error.offset)
    other.choices = error.choices
    return error if is_board else other


def _is_one_grid(run: list[_Part], options: ReadOptions) -> bool:
    """Whether parts of one width are one grid or several. Raises ReadError if that is in doubt."""
    if options.format == "grids":
        return False
    lines, at = [line for part in run for line in part.lines], run[0].rows[-1].number + 1
    as_one, as_several = options._replace(format="grid"), options._replace(format="grids")
    one = Guess("it is one grid", as_one, lambda: [grid.read(lines, options)])
    parts = [part.lines for part in run]
    several = Guess("they are several", as_several, lambda: [grid.read(p, options) for p in parts])
    heights, width = [part.height for part in run], run[-1].width
    is_under_totals = heights[0] == 1 and len(run) == 2 and width - run[0].width in (0, 1)
    between = {line.kind for line in lines if at <= line.number < run[-1].rows[0].number}
    if between & {Kind.PROSE, Kind.SIGNS} and not (is_under_totals and Kind.PROSE not in between):
        doubt = "this line may be a damaged row, or part two puzzles"
        return not (_are_whole(run) or confirmed(doubt, several, offset=at))
    is_sized = run[0].sides == sorted((sum(heights), width)) or sum(heights) == width
    if options.format == "grid" or is_sized or max(heights) == 1 or run[0].width + 1 == width:
        return True
    doubt = "a blank line here may part two puzzles or be a slip within one"
    if not _are_whole(run):
        return len(confirmed(doubt, one, several, offset=at)) == 1
    if len(run) == 2 and is_unique(one.read) and not is_unique(several.read):
        raise refusal(doubt, one, several, offset=at)
    return False
