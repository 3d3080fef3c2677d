"""Reduces each place on a board to how it looks, and tracks which looks a move changes.

A place is a cell, or a total: (row, TOTAL) for a row's and (TOTAL, column) for a column's.
"""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import compress, repeat
from operator import is_not, ne
from typing import Any, NamedTuple, Self

from lamplighter.engine.game import Game
from lamplighter.engine.lighting import CountState, Lighting
from lamplighter.engine.puzzle import LARGEST_SIDE, Cell, Count, CountKind, Puzzle
from lamplighter.frontends.desktop.board.grounds import SIDES, Grounds, short_number

TOTAL = -1
FARTHEST = 5
"""A beam fades over this many cells, and is even from there on."""
MANY = 600
"""Beyond this many changed places, it is quicker to paint the whole board than to list them."""
WRONG = (CountState.OVER, CountState.UNREACHABLE)
_BULB = re.compile(r"\*")
_BEAM = re.compile(r"\*(?=([.x]*\*?))")
_DISTANCES = bytes(min(distance, FARTHEST) for distance in range(1, LARGEST_SIDE))


class Highlight(StrEnum):
    BEAM = "beam"
    """In line with the cell that is pointed at."""
    EVIDENCE = "evidence"
    """What a deduction rests on, or anything else of interest."""
    TARGET = "target"
    """What a deduction concludes."""
    PROBLEM = "problem"


class Look(NamedTuple):
    symbol: str
    """As in `Game.marks`; for a total, its number."""
    state: CountState = CountState.UNDER
    """Of the wall's number, the total, or the cell's courtyard."""
    highlight: Highlight | None = None
    is_lit: bool = False
    rays: tuple[int, ...] = (0, 0, 0, 0)
    """The distance to the bulb that shines from above, the right, below and the left; or 0."""
    is_clashing: bool = False
    is_trial: bool = False
    shade: int | None = None
    borders: int = 0
    """A bit for each of SIDES and then CORNERS that a courtyard's border runs along or through."""
    label: str = ""
    """The letter of a courtyard that is in several pieces, and its total if that is not 1."""


def places_of(puzzle: Puzzle, count: Count) -> Sequence[Cell]:
    """Where a count is drawn."""
    if count.kind is CountKind.WALL:
        return [divmod(count.place, puzzle.columns)]
    if count.kind is CountKind.REGION:
        return count.cells
    return [(count.place, TOTAL) if count.kind is CountKind.ROW else (TOTAL, count.place)]


def gutters_of(puzzle: Puzzle) -> tuple[bool, bool]:
    """Whether any row shows a total, and whether any column does."""
    left, top = (set(totals or ()) - {None} for totals in (puzzle.row_totals, puzzle.column_totals))
    return bool(left), bool(top)


class Looks:
    """The look of each place of one puzzle. A row is worked out when it is first asked for.

    One move can change every cell, so the parts of a look lie in flat layers, in reading order,
    which are joined a row at a time without a Python call for each cell.
    """

    def __init__(
        self, puzzle: Puzzle, former: Self | None = None, *, shows_counts: bool = True
    ) -> None:
        """`former` has the looks of the board before an edit."""
        size = puzzle.rows * puzzle.columns
        self.puzzle = puzzle
        self._shows_counts = shows_counts
        self._grounds: Grounds = Grounds(puzzle, former._grounds if former else None)
        self._lighting: Lighting = Game(puzzle).lighting
        self._marks: Sequence[str] = puzzle.grid
        self._rays = [bytearray(size) for _ in SIDES]
        self._states = [CountState.UNDER] * size
        self._total_states: dict[Cell, CountState] = {}
        self._count_states: list[CountState] = []
        self._trial: set[Cell] = set()
        self._trial_by_row: dict[int, set[int]] = {}
        self._highlighted_by_row: dict[int, set[int]] = {}
        self._highlights: Mapping[Cell, Highlight] = {}
        self._shows_errors = True
        self._joined = _Joined(shows_errors=True)
        self._rows: dict[int, list[Look]] = {}
        self._totals: dict[Cell, Look] = {}

    def __getitem__(self, place: Cell) -> Look:
        if TOTAL not in place:
            return self.row(place[0])[place[1]]
        if place not in self._totals:
            self._totals[place] = self._total(place)
        return self._totals[place]

    def row(self, row: int) -> list[Look]:
        if row not in self._rows:
            self._rows[row] = self._join(row, 0, self.puzzle.columns)
        return self._rows[row]

    def follow(
        self, game: Game, highlights: Mapping[Cell, Highlight], *, shows_errors: bool
    ) -> dict[Cell, Look]:
        """Catch up with a game. Returns the former look of each known place that has changed.

        It may stop listing them once there are more than MANY.
        """
        rows: set[int] = set()
        cells: set[Cell] = set()
        if game.lighting is not self._lighting:
            rows, cells = self._follow_marks(game)
        if shows_errors != self._shows_errors:
            self._shows_errors, self._joined = shows_errors, _Joined(shows_errors=shows_errors)
            rows = set(range(self.puzzle.rows))
        if (trial := game.trial_cells) != self._trial:
            cells |= trial ^ self._trial
            self._trial, self._trial_by_row = trial, {}
            for row, column in trial:
                self._trial_by_row.setdefault(row, set()).add(column)
        if highlights != self._highlights:
            cells |= self._follow_highlights(highlights)
        if len(cells) > MANY:
            rows.update(row for row, _ in cells)
        return self._renew(rows, cells) if rows or cells else {}

    def _renew(self, rows: set[int], cells: set[Cell]) -> dict[Cell, Look]:
        is_whole = len(rows - {TOTAL}) == self.puzzle.rows
        totals = {p: self._totals.pop(p) for p in list(self._totals) if is_whole or p in cells}
        changed = {place: old for place, old in totals.items() if old != self[place]}
        for row, column in cells:
            if row in self._rows and row not in rows and column != TOTAL:
                line, [new] = self._rows[row], self._join(row, column, column + 1)
                if line[column] != new:
                    changed[row, column], line[column] = line[column], new
        for row in rows.intersection(self._rows):
            line = self._rows.pop(row)
            if len(changed) <= MANY:
                looks = zip(zip(repeat(row), range(len(line))), line, strict=True)
                changed.update(compress(looks, map(ne, line, self.row(row))))
        return changed

    def _follow_highlights(self, highlights: Mapping[Cell, Highlight]) -> set[Cell]:
        places = {place for place, _ in highlights.items() ^ self._highlights.items()}
        self._highlights = dict(highlights)
        for row, column in places:
            if (row, column) in highlights:
                self._highlighted_by_row.setdefault(row, set()).add(column)
            else:
                self._highlighted_by_row[row].remove(column)
        # The pointer may be on a line that a resize has just cut off.
        return {place for place in places if place[1] < self.puzzle.columns}

    def _follow_marks(self, game: Game) -> tuple[set[int], set[Cell]]:
        """Returns the rows, and the further places, whose looks may have changed."""
        lighting, marks = game.lighting, game.marks
        while game.lighting is not lighting:  # a hint has landed from another thread
            lighting, marks = game.lighting, game.marks
        height, width = self.puzzle.rows, self.puzzle.columns
        rows = {row for row, line in enumerate(marks) if line != self._marks[row]}
        cells = self._follow_counts(lighting.count_states) if self._shows_counts else set()
        before, after = "".join(self._marks), "".join(marks)
        from_above, from_right, from_below, from_left = self._rays
        for row in rows:
            line = slice(row * width, (row + 1) * width)
            from_left[line], from_right[line] = _rays_along(after[line])
        for column in range(width):
            line = slice(column, None, width)
            if before[line] != after[line]:
                down, up = _rays_along(after[line])
                for layer, rays in ((from_above, down), (from_below, up)):
                    if len(cells) <= MANY:
                        reached = compress(range(height), map(ne, layer[line], rays))
                        cells.update(zip(reached, repeat(column)))
                    layer[line] = rays
        self._lighting, self._marks = lighting, marks
        return (set(range(height)), set()) if len(cells) > MANY else (rows, cells)

    def _follow_counts(self, states: list[CountState]) -> set[Cell]:
        puzzle, width, places = self.puzzle, self.puzzle.columns, set[Cell]()
        differs = map(is_not, self._count_states or repeat(CountState.UNDER), states)
        for count, state in compress(zip(puzzle.counts, states, strict=True), differs):
            places.update(drawn_at := places_of(puzzle, count))
            for row, column in drawn_at:
                if row == TOTAL or column == TOTAL:
                    self._total_states[row, column] = state
                else:
                    self._states[row * width + column] = state
        self._count_states = states
        return places

    def _join(self, row: int, start: int, stop: int) -> list[Look]:
        """The looks of some columns of a row."""
        first, symbols = row * self.puzzle.columns, self._marks[row][start:stop]
        span = slice(first + start, first + stop)
        layers = [layer[span] for layer in (self._states, self._lighting.flags, *self._rays)]
        parts = zip(symbols, self._grounds.row(row)[start:stop], *layers, strict=True)
        looks = list(map(self._joined.__getitem__, parts))
        for bulb in _BULB.finditer(symbols if self._shows_errors else ""):
            if self._lighting.is_clashing(row, start + bulb.start()):
                looks[bulb.start()] = looks[bulb.start()]._replace(is_clashing=True)
        for by_row in (self._highlighted_by_row, self._trial_by_row):
            for column in by_row[row].intersection(range(start, stop)) if row in by_row else ():
                cell, index = (row, column), column - start
                looks[index] = _with(looks[index], self._highlights.get(cell), cell in self._trial)
        return looks

    def _total(self, place: Cell) -> Look:
        totals = self.puzzle.column_totals if place[0] == TOTAL else self.puzzle.row_totals
        total = totals[max(place)] if totals else None
        state = self._joined.shown(self._total_states.get(place, CountState.UNDER))
        symbol = "" if total is None else short_number(total)
        return Look(symbol, state, self._highlights.get(place))


class _Joined(dict[tuple[Any, ...], Look]):
    """The look for a cell's entries in the layers. Cells that are alike share one object."""

    def __init__(self, *, shows_errors: bool) -> None:
        self._shows_errors = shows_errors

    def shown(self, state: CountState) -> CountState:
        return state if self._shows_errors or state not in WRONG else CountState.UNDER

    def __missing__(self, parts: tuple[Any, ...]) -> Look:
        symbol, ground, state, flags, *rays = parts
        look = Look(symbol, self.shown(state))
        if symbol in ".*x":
            look = look._replace(is_lit=bool(flags), rays=tuple(rays), **ground._asdict())
        self[parts] = look
        return look


@lru_cache(maxsize=4096)
def _with(look: Look, highlight: Highlight | None, is_trial: bool) -> Look:
    return look._replace(highlight=highlight, is_trial=is_trial)


def _rays_along(line: str) -> tuple[bytearray, bytearray]:
    """For each cell, how far off the bulb is that shines from before it, and from after it."""
    forth, back = bytearray(len(line)), bytearray(len(line))
    for rays, symbols in ((forth, line), (back, line[::-1])):
        for beam in _BEAM.finditer(symbols):
            start, end = beam.span(1)
            rays[start:end] = _DISTANCES[: end - start]
    back.reverse()
    return forth, back
