"""Reduces each place on a board to how it looks, and tracks which looks a move changes.

A place is a cell, or a total: (row, TOTAL) for a row's and (TOTAL, column) for a column's.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine.game import Game
from lamplighter.engine.lighting import CountState, Lighting
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle
from lamplighter.frontends.courtyards import Courtyards

TOTAL = -1
FARTHEST = 5
"""A beam fades over this many cells, and is even from there on."""
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
WRONG = (CountState.OVER, CountState.UNREACHABLE)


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


class Looks(dict[Cell, Look]):
    """The look of each place of one puzzle, worked out when it is first asked for."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._courtyards = Courtyards(puzzle)
        self._region_of = {
            (row, column): region
            for row, line in enumerate(puzzle.regions or ())
            for column, region in enumerate(line)
            if puzzle.grid[row][column] == "."
        }
        self._labels = dict(self._courtyards.letters())
        for region, cell in self._courtyards.counted():
            total = puzzle.region_total(region)
            number = "any" if total is None else _short_number(total)
            self._labels[cell] = f"{self._labels.get(cell, '')} {number}".strip()
        self._lighting: Lighting = Game(puzzle).lighting
        self._marks: Sequence[str] = puzzle.grid
        self._bulbs_seen: defaultdict[Cell, set[Cell]] = defaultdict(set)
        self._count_states = [CountState.UNDER] * len(puzzle.counts)
        self._states: dict[Cell, CountState] = {}
        self._trial: set[Cell] = set()
        self._highlights: Mapping[Cell, Highlight] = {}
        self._shows_errors = True

    def follow(
        self, game: Game, highlights: Mapping[Cell, Highlight], *, shows_errors: bool
    ) -> dict[Cell, Look]:
        """Catch up with a game. Returns the former look of each known place that has changed."""
        stale: set[Cell] = set()
        if game.lighting is not self._lighting:
            stale.update(self._follow_marks(game))
        if shows_errors != self._shows_errors:
            self._shows_errors = shows_errors
            stale.update(p for p, state in self._states.items() if state in WRONG)
            stale.update(p for p in self._bulbs_seen if self._marks[p[0]][p[1]] == "*")
        trial = game.trial_cells
        stale |= trial ^ self._trial
        self._trial = trial
        former = {place: self.pop(place) for place in stale if place in self}
        if highlights != self._highlights:
            for place in {p for p, _ in highlights.items() ^ self._highlights.items() if p in self}:
                former[place] = self[place]
                self[place] = former[place]._replace(highlight=highlights.get(place))
            self._highlights = dict(highlights)
        return {place: look for place, look in former.items() if look != self[place]}

    def _follow_marks(self, game: Game) -> Iterator[Cell]:
        lighting, marks = game.lighting, game.marks
        while game.lighting is not lighting:  # a hint has landed from another thread
            lighting, marks = game.lighting, game.marks
        for row, (before, after) in enumerate(zip(self._marks, marks, strict=True)):
            if before != after:
                for column, symbols in enumerate(zip(before, after, strict=True)):
                    if symbols[0] != symbols[1]:
                        yield row, column
                        if "*" in symbols:
                            yield from self._switch_bulb((row, column))
        states = lighting.count_states
        for count, old, new in zip(self.puzzle.counts, self._count_states, states, strict=True):
            if old is not new:
                for place in places_of(self.puzzle, count):
                    self._states[place] = new
                    yield place
        self._lighting, self._marks, self._count_states = lighting, marks, states

    def _switch_bulb(self, bulb: Cell) -> list[Cell]:
        cells = self.puzzle.cells_seen_from(*bulb)
        for cell in cells:
            self._bulbs_seen[cell] ^= {bulb}
        return cells

    def __missing__(self, place: Cell) -> Look:
        look = self[place] = self._look(place)
        return look

    def _look(self, place: Cell) -> Look:
        row, column = place
        highlight = self._highlights.get(place)
        state = self._states.get(place, CountState.UNDER)
        if not self._shows_errors and state in WRONG:
            state = CountState.UNDER
        if TOTAL in place:
            totals = self.puzzle.column_totals if row == TOTAL else self.puzzle.row_totals
            total = totals[max(place)] if totals else None
            return Look("" if total is None else _short_number(total), state, highlight)
        symbol = self._marks[row][column]
        if symbol not in ".*x":
            return Look(symbol, state, highlight)
        return Look(
            symbol,
            state,
            highlight,
            self._lighting.is_lit(row, column),
            self._rays(place),
            symbol == "*" and self._shows_errors and self._lighting.is_clashing(row, column),
            place in self._trial,
            self._courtyards.colour(place),
            self._borders(row, column),
            self._labels.get(place, ""),
        )

    def _borders(self, row: int, column: int) -> int:
        region_of, bits = self._region_of, 0
        if region_of:
            own = region_of[row, column]
            for bit, (down, right) in enumerate(SIDES + CORNERS):
                if region_of.get((row + down, column + right), own) != own:
                    is_joined = (row + down, column) in region_of and (
                        row,
                        column + right,
                    ) in region_of
                    bits |= is_joined << bit
        return bits

    def _rays(self, cell: Cell) -> tuple[int, ...]:
        rays = [0, 0, 0, 0]
        for row, column in self._bulbs_seen.get(cell, ()):
            down, right = row - cell[0], column - cell[1]
            side = 0 if down < 0 else 2 if down else 1 if right > 0 else 3
            rays[side] = min(abs(down + right), rays[side] or FARTHEST)
        return tuple(rays)


def _short_number(number: int) -> str:
    return str(number) if number < 1000 else "999+"
