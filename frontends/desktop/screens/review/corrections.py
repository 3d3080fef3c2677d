"""The changes that can be made to a reading, with Undo."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

from lamplighter.engine import Cell, Game
from lamplighter.engine.interface.basics import LARGEST_SIDE
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.scene.places import SIDES, TOTAL, total_at

_CLUES, _MARKS = ".#01234", ".*x"


class Edge(StrEnum):
    TOP = "Top"
    BOTTOM = "Bottom"
    LEFT = "Left"
    RIGHT = "Right"

    @property
    def axis(self) -> int:
        """0 if rows come and go at it, and 1 if columns do."""
        return self in (Edge.LEFT, Edge.RIGHT)

    @property
    def is_start(self) -> bool:
        return self in (Edge.TOP, Edge.LEFT)


class _Version(NamedTuple):
    game: Game
    origin: Cell


class Corrections:
    """A game whose size, walls, totals, courtyards and marks can all be changed."""

    def __init__(self, game: Game) -> None:
        self._versions = [_Version(game, (0, 0))]

    @property
    def game(self) -> Game:
        return self._versions[-1].game

    @property
    def shape(self) -> tuple[int, int]:
        return self.game.puzzle.rows, self.game.puzzle.columns

    @property
    def origin(self) -> Cell:
        """Where the reading's first cell now is, which is off the board if its line was cut."""
        return self._versions[-1].origin

    def moved(self, places: tuple[Cell, ...]) -> tuple[Cell, ...]:
        """Where places of the reading now are, less those that were cut off."""

        def lines(at: int, axis: int) -> list[int]:
            now = at + self.origin[axis]
            return [TOTAL] if at == TOTAL else [now] * (0 <= now < self.shape[axis])

        return tuple(now for r, c in places for now in product(lines(r, 0), lines(c, 1)))

    @property
    def can_undo(self) -> bool:
        return len(self._versions) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._versions.pop()

    def resize(self, edge: Edge, length: int) -> None:
        """Add or cut lines at an edge, so that there are this many."""
        if not 1 <= length <= LARGEST_SIDE:
            return
        old, (rows, columns) = self.game.marks, self.shape
        draft = Draft(self.game.puzzle)
        draft.resize(*((rows, length) if edge.axis else (length, columns)), at_start=edge.is_start)
        board, (top, left) = draft.board, self.origin
        down, right = (board.rows - rows, board.columns - columns) if edge.is_start else (0, 0)
        marks = [
            "".join(
                old[r][c] if 0 <= r < rows and 0 <= c < columns else "."
                for c in range(-right, board.columns - right)
            )
            for r in range(-down, board.rows - down)
        ]
        self._keep(draft, marks, (top + down, left + right))

    def step_clue(self, place: Cell, step: int) -> None:
        """Change a cell or a total to the next that it could be."""
        if TOTAL in place:
            totals = [None, *range(self._most_bulbs(place) + 1)]
            total = total_at(self.game.puzzle, place)
            index = totals.index(total) if total in totals else 0
            self._set_total(place, totals[(index + step) % len(totals)])
        else:
            sign = self.game.puzzle.grid[place[0]][place[1]]
            self._set_cell(place, _CLUES[(_CLUES.index(sign) + step) % len(_CLUES)])

    def step_mark(self, cell: Cell, step: int) -> None:
        if (sign := self.game.marks[cell[0]][cell[1]]) in _MARKS:
            self._set_cell(cell, _MARKS[(_MARKS.index(sign) + step) % len(_MARKS)])

    def type(self, place: Cell, key: str) -> bool:
        """Put a sign of the text format in a place, and tell whether it is one that fits there."""
        if TOTAL not in place and key in (*_CLUES, *_MARKS):
            self._set_cell(place, key)
        elif TOTAL in place and key == ".":
            self._set_total(place, None)
        elif TOTAL in place and key.isdecimal():
            longer = int(f"{total_at(self.game.puzzle, place) or ''}{key}")
            self._set_total(place, longer if longer <= self._most_bulbs(place) else int(key))
        else:
            return False
        return True

    def remove_totals(self) -> None:
        draft = Draft(self.game.puzzle)
        draft.set_totals_from(None)
        self._keep(draft, self.game.marks)

    def remove_marks(self) -> None:
        self._keep(Draft(self.game.puzzle), list(self.game.puzzle.grid))

    def remove_courtyards(self) -> None:
        draft = Draft(self.game.puzzle)
        draft.paint(product(range(self.shape[0]), range(self.shape[1])), None)
        self._keep(draft, self.game.marks)

    def is_in_courtyard(self, cell: Cell) -> bool:
        return Draft(self.game.puzzle).region_at(cell) is not None

    def start_courtyard(self, cell: Cell) -> None:
        draft = Draft(self.game.puzzle)
        draft.paint([cell], draft.unused_region())
        self._keep(draft, self.game.marks)

    def join(self, cell: Cell, other: Cell) -> None:
        """Put a cell in the courtyard of another."""
        draft = Draft(self.game.puzzle)
        if TOTAL not in (*cell, *other) and (region := draft.region_at(other)) is not None:
            draft.paint([cell], region)
            self._keep(draft, self.game.marks)

    def _most_bulbs(self, total: Cell) -> int:
        return (self.shape[total[1] == TOTAL] + 1) // 2

    def _set_total(self, place: Cell, total: int | None) -> None:
        draft = Draft(self.game.puzzle)
        (draft.set_row_total if place[1] == TOTAL else draft.set_column_total)(max(place), total)
        self._keep(draft, self.game.marks)

    def _set_cell(self, cell: Cell, sign: str) -> None:
        draft, marks, (row, column) = Draft(self.game.puzzle), self.game.marks, cell
        draft.set_cells([cell], "." if sign in _MARKS else sign)
        if draft.board.regions and not self.game.puzzle.is_open(*cell):
            rows, columns = self.shape
            near = ((row + down, column + right) for down, right in SIDES)
            around = (
                draft.region_at((r, c)) for r, c in near if 0 <= r < rows and 0 <= c < columns
            )
            draft.paint([cell], next((region for region in around if region is not None), None))
        marks[row] = f"{marks[row][:column]}{sign}{marks[row][column + 1 :]}"
        self._keep(draft, marks)

    def _keep(self, draft: Draft, marks: list[str], origin: Cell | None = None) -> None:
        game = Game(draft.puzzle.renumbered(), marks)
        if game.to_dict() != self.game.to_dict():
            self._versions.append(_Version(game, origin or self.origin))
