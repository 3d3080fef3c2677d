"""What clicks, drags and keys on the board do to the draft."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

import pygame

from lamplighter.engine import Cell, words
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.ui.keys import ACTIVATE, ARROWS
from lamplighter.frontends.scene.places import TOTAL, total_at

_SECONDS_BETWEEN_DIGITS = 1.0
_LARGEST_BEFORE_LAST_DIGIT = 99
_WALL_SYMBOLS = "#01234"


class Tool(StrEnum):
    WALLS = "Walls"
    NUMBERS = "Numbers"
    COURTYARDS = "Courtyards"


class _Typing(NamedTuple):
    place: Cell
    number: int
    at: float
    gesture: object


class Tools:
    """The board view's input handler. Places are cells and totals, as the view names them."""

    def __init__(self, draft: Draft, clock: Callable[[], float]) -> None:
        self.draft = draft
        self.view = BoardView(self, is_editor=True)
        self.view.cursor = (0, 0)
        self.tool = Tool.COURTYARDS if draft.board.regions else Tool.WALLS
        self.starts_courtyard = False
        """Whether the next stroke makes a new courtyard, even if it begins inside one."""
        self._clock = clock
        self._stroke: Callable[[Cell], object] | None = None
        self._typing: _Typing | None = None
        self._last_board = draft.board

    def choose(self, tool: Tool) -> None:
        self.tool, self.starts_courtyard, self._stroke = tool, False, None

    def new_courtyard(self) -> None:
        was_starting = self.starts_courtyard
        self.choose(Tool.COURTYARDS)
        self.starts_courtyard = not was_starting

    def _end_gesture(self) -> None:
        self._stroke = self._typing = None

    @contextmanager
    def _continuing_gesture(self) -> Iterator[None]:
        """Go on with a stroke or a number, unless Undo or the like has changed the board."""
        if self.draft.board is not self._last_board:
            self._end_gesture()
        yield
        self._last_board = self.draft.board

    def keep_cursor_on_board(self) -> None:
        board, (row, column) = self.draft.board, self.view.cursor or (0, 0)
        self.view.cursor = min(row, board.rows - 1), min(column, board.columns - 1)

    def affected_cells(self) -> set[Cell]:
        """The cells that a click here would change."""
        draft, place = self.draft, self.view.pointed_at
        if place is None or TOTAL in place:
            return set()
        if self.tool is Tool.COURTYARDS or self._has_count(place):
            return {place}
        return draft.symmetry.images(place, draft.board.rows, draft.board.columns)

    def pointed_place_name(self) -> str:
        """The place that is pointed at, as the findings would name it."""
        place = self.view.pointed_at
        if place is None or TOTAL not in place:
            return words.short_place(place) if place else ""
        return f"{'Column' if place[0] == TOTAL else 'Row'} {max(place) + 1}"

    # The pointer

    def press(self, place: Cell, button: int) -> None:
        self._end_gesture()
        self.view.cursor = place
        is_reversed = button == pygame.BUTTON_RIGHT
        if TOTAL in place or self.tool is Tool.NUMBERS:
            self._step_number(place, -1 if is_reversed else 1)
        else:
            self._stroke = self._brush(place, erases=is_reversed)
            self._stroke(place)
        self._last_board = self.draft.board

    def enter(self, place: Cell) -> None:
        with self._continuing_gesture():
            if self._stroke and TOTAL not in place:
                self.view.cursor = place
                self._stroke(place)

    def release(self, *, is_cancelled: bool) -> None:
        self._stroke = None

    def _brush(self, start: Cell, *, erases: bool = False) -> Callable[[Cell], object]:
        """What a drag does to each cell, which depends on the cell where it starts."""
        draft, gesture = self.draft, object()
        if self.tool is Tool.COURTYARDS:
            region = draft.region_at(start)
            if region is None or self.starts_courtyard:
                region = draft.unused_region()
            self.starts_courtyard = False
            return lambda cell: draft.paint([cell], None if erases else region, gesture)
        if erases or not draft.board.is_open(*start):
            return lambda cell: draft.set_cells([cell], ".", gesture)
        return lambda cell: draft.board.is_open(*cell) and draft.set_cells([cell], "#", gesture)

    def _step_number(self, place: Cell, step: int) -> None:
        """Count up or down. A wall's numbers go round, and a total goes through 0 to none."""
        if self._has_count(place):
            number = self._number_at(place)
            number = (-1 if number is None else number) + step
            self._set_number(place, None if number < 0 else number)
        else:
            symbol = self.draft.board.grid[place[0]][place[1]]
            index = max(0, _WALL_SYMBOLS.find(symbol)) + step
            self.draft.set_cells([place], _WALL_SYMBOLS[index % len(_WALL_SYMBOLS)])

    # Keys

    def key(self, key: str) -> bool:
        cursor = self.view.cursor or (0, 0)
        plain = key.removeprefix("shift+")
        if plain in ARROWS:
            with self._continuing_gesture():
                self._move(cursor, ARROWS[plain], drags=plain != key)
        elif plain in ACTIVATE:
            self.press(cursor, pygame.BUTTON_LEFT if plain == key else pygame.BUTTON_RIGHT)
        else:
            return self.type(key)
        return True

    def type(self, key: str) -> bool:
        """Enter a typed sign where the pointer is, or else at the cursor."""
        place = self.view.hovered or self.view.cursor or (0, 0)
        if len(key) == 1 and key in "0123456789":
            with self._continuing_gesture():
                self._type_digit(place, int(key))
            return True
        if key in ("#", "x") and TOTAL not in place:
            self.draft.set_cells([place], "#")
        elif key in (".", "delete", "backspace"):
            self._erase(place)
        else:
            return False
        self._end_gesture()
        return True

    def _move(self, cursor: Cell, step: Cell, *, drags: bool) -> None:
        board = self.draft.board
        row = min(max(cursor[0] + step[0], TOTAL), board.rows - 1)
        column = min(max(cursor[1] + step[1], TOTAL), board.columns - 1)
        if row == column == TOTAL:  # round the corner, from one set of totals to the other
            row, column = cursor[::-1]
        self._typing = None
        if not drags:
            self._stroke = None
        elif not self._stroke and TOTAL not in cursor and self.tool is not Tool.NUMBERS:
            self.press(cursor, pygame.BUTTON_LEFT)
        self.enter((row, column))
        self.view.move_cursor((row, column))

    def _type_digit(self, place: Cell, digit: int) -> None:
        self._stroke = None
        if self._has_count(place):
            typing = _Typing(place, digit, self._clock(), object())
            last = self._typing
            is_soon = last and typing.at < last.at + _SECONDS_BETWEEN_DIGITS
            if (
                last
                and is_soon
                and last.place == place
                and 0 < last.number <= _LARGEST_BEFORE_LAST_DIGIT
            ):
                typing = typing._replace(number=10 * last.number + digit, gesture=last.gesture)
            self._typing = typing
            self._set_number(place, typing.number, typing.gesture)
        elif str(digit) in _WALL_SYMBOLS:
            self.draft.set_cells([place], str(digit))

    def _erase(self, place: Cell) -> None:
        if TOTAL in place or (self.tool is Tool.NUMBERS and self._has_count(place)):
            self._set_number(place, None)
        elif self.draft.board.is_open(*place):
            self.draft.paint([place], None)
        else:
            self.draft.set_cells([place], "#" if self.tool is Tool.NUMBERS else ".")

    # Totals and the counts of courtyards

    def _has_count(self, place: Cell) -> bool:
        is_in_courtyard = self.draft.region_at(place) is not None
        return TOTAL in place or (is_in_courtyard and self.tool is not Tool.WALLS)

    def _number_at(self, place: Cell) -> int | None:
        board, region = self.draft.board, self.draft.region_at(place)
        return total_at(board, place) if region is None else board.region_total(region)

    def _set_number(self, place: Cell, number: int | None, gesture: object = None) -> None:
        row, column = place
        if row == TOTAL:
            self.draft.set_column_total(column, number, gesture)
        elif column == TOTAL:
            self.draft.set_row_total(row, number, gesture)
        else:
            self.draft.set_region_total(place, number, gesture)
