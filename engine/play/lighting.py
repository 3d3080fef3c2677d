"""What the marks do to a board: light, clashes, tallies, and why it is not complete."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from lamplighter.engine import words
from lamplighter.engine.core.light import CLASH, LIT, Light
from lamplighter.engine.errors import shown
from lamplighter.engine.puzzle import Cell, Count, Puzzle

_IS_CLASHING = bytes(bool(flags & CLASH) for flags in range(256))


class CountState(StrEnum):
    UNDER = "under"
    MET = "met"
    OVER = "over"
    UNREACHABLE = "unreachable"
    """Under, and too few of its cells are still dark and uncrossed."""


class Problem(NamedTuple):
    """One reason why a board is not complete.

    kind   `clash`, `wall`, `row`, `column`, `region` or `dark`; from `verify` also `missing`,
           `unreadable`, `shape`, `on_wall` or `changed`.
    text   The reason in a sentence.
    cells  The cells at fault.
    """

    kind: str
    text: str
    cells: tuple[Cell, ...]


class Lighting:
    """One set of marks on one puzzle. Each answer is worked out when it is first asked for."""

    def __init__(self, puzzle: Puzzle, marks: bytes) -> None:
        self._puzzle = puzzle
        self._marks = marks
        self._light = Light(puzzle.compiled, marks)

    @property
    def is_complete(self) -> bool:
        """Whether the bulbs light every cell and break no rule."""
        return self._light.is_complete

    @property
    def dark_cell_count(self) -> int:
        """How many open cells are unlit."""
        return self._light.dark_cells

    @cached_property
    def flags(self) -> bytes:
        """One byte a cell in reading order, of LIT and CLASH, for drawing a whole board."""
        return self._light.flags()

    @property
    def symbols(self) -> bytes:
        """One byte a cell in reading order: the grid with its marks."""
        return self._marks

    @cached_property
    def clashes(self) -> bytes:
        """One byte a cell in reading order: 1 for a bulb that another bulb lights."""
        return self.flags.translate(_IS_CLASHING)

    @cached_property
    def rays(self) -> tuple[bytes, bytes, bytes, bytes]:
        """How far each cell is from the bulb that lights it from above, the right, below, the left.

        Each has one byte a cell in reading order, which is 0 where no light comes from that side.
        """
        return self._light.rays()

    def is_lit(self, row: int, column: int) -> bool:
        """Whether light reaches a cell. False for a wall, and for a place off the board."""
        return bool(self._flags_at(row, column) & LIT)

    def is_clashing(self, row: int, column: int) -> bool:
        """Whether the cell holds a bulb that another bulb lights."""
        return bool(self._flags_at(row, column) & CLASH)

    def flags_without(self, cells: Iterable[Cell]) -> bytes:
        """What `flags` would be if these cells had no marks."""
        marks, width = bytearray(self._marks), self._puzzle.columns
        for row, column in cells:
            if self._puzzle.is_open(row, column):
                marks[row * width + column] = ord(".")
        return Light(self._puzzle.compiled, bytes(marks)).flags()

    @cached_property
    def tallies(self) -> list[tuple[int, int]]:
        """For each of `Puzzle.counts`, its bulbs, and its cells that are dark and uncrossed."""
        return self._light.tallies()

    @cached_property
    def count_states(self) -> list[CountState]:
        """The state of each of `Puzzle.counts`."""
        targets = map(attrgetter("target"), self._puzzle.counts)
        return list(map(_count_state, targets, self.tallies))

    def met_counts(self) -> list[Count]:
        """The counts that have exactly their number of bulbs."""
        states = zip(self._puzzle.counts, self.count_states, strict=True)
        return [count for count, state in states if state is CountState.MET]

    def problems(self) -> list[Problem]:
        """Why the board is not complete: clashes, then wrong counts, then the dark cells."""
        found = self._clashes() if self._light.crowded_beams else []
        word = words.bulb_word(self._puzzle)
        for index, bulbs, target, wall in self._light.wrong_counts():
            if wall:  # which spares a classic board the making of its counts
                found.append(_wrong_wall(wall, bulbs, target, word))
            else:
                found.append(self._wrong_count(self._puzzle.counts[index], bulbs, word))
        if self._light.dark_cells:
            found.append(self._darkness())
        return found

    def _flags_at(self, row: int, column: int) -> int:
        rows, columns = self._puzzle.rows, self._puzzle.columns
        is_on_board = 0 <= row < rows and 0 <= column < columns
        return self.flags[row * columns + column] if is_on_board else 0

    def _clashes(self) -> list[Problem]:
        """One problem for each beam that holds several bulbs."""
        puzzle, marks = self._puzzle, self._marks
        groups = [
            tuple(divmod(cell, puzzle.columns) for cell in beam if marks[cell] == ord("*"))
            for beam in puzzle.beams
            if marks[beam.start : beam.stop : beam.step].count(b"*") > 1
        ]
        bulb = words.bulb_word(puzzle)
        verb = "dazzle" if puzzle.regions else "light"
        return [
            Problem("clash", f"The {bulb}s at {words.places(cells)} {verb} each other.", cells)
            for cells in groups
        ]

    def _wrong_count(self, count: Count, bulbs: int, word: str) -> Problem:
        text = _has_but_needs(words.count_name(self._puzzle, count), bulbs, count.target, word)
        return Problem(count.kind.value, text, count.cells)

    def _darkness(self) -> Problem:
        puzzle, cells = self._puzzle, self._light.darkness()
        subject = words.quantity(len(cells), words.cell_word(puzzle))
        verb = "is" if len(cells) == 1 else "are"
        return Problem("dark", f"{subject} {verb} dark: {words.places(cells)}.", cells)


@lru_cache(maxsize=1024)  # thousands of counts are in a few dozen situations
def _count_state(target: int, tally: tuple[int, int]) -> CountState:
    bulbs, candidates = tally
    need = target - bulbs
    if need <= 0:
        return CountState.OVER if need else CountState.MET
    return CountState.UNDER if need <= candidates else CountState.UNREACHABLE


@lru_cache(maxsize=4096)  # the boards of one size have a few walls and numbers to choose from
def _wrong_wall(wall: Cell, bulbs: int, target: int, word: str) -> Problem:
    text = _has_but_needs(words.wall_name(wall, target), bulbs, target, word)
    return Problem("wall", text, (wall,))


def _has_but_needs(name: str, bulbs: int, target: int, word: str) -> str:
    needs = shown(target) if target else "none"
    return words.sentence(f"{name} has {words.quantity(bulbs, word)} but needs {needs}")
