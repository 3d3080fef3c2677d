"""Turns clicks and keys on a practice board into answers."""

from collections.abc import Callable

import pygame

from lamplighter.engine import Cell, Game, Mark
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.screens.play.board_input import next_open_cell
from lamplighter.frontends.desktop.ui.keys import ACTIVATE, ARROWS


class AnswerInput:
    """Owns the board's view. A click places the chosen mark; cycling would give two answers."""

    def __init__(self, on_answer: Callable[[Cell, Mark], object]) -> None:
        self.view = BoardView(self)
        self.mark = Mark.BULB
        self.game: Game | None = None
        """The board, for as long as it takes answers."""
        self._on_answer = on_answer
        self._pressed: tuple[Cell, Mark] | None = None

    def press(self, place: Cell, button: int) -> None:
        self._pressed = None
        if self.game and self.game.puzzle.is_open(*place):
            self.view.cursor = place
            self._pressed = place, Mark.CROSS if button == pygame.BUTTON_RIGHT else self.mark

    def enter(self, place: Cell) -> None:
        self._pressed = None

    def release(self, *, is_cancelled: bool) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and not is_cancelled and self.game and pressed[0] == self.view.cursor:
            self._on_answer(*pressed)

    def key(self, key: str) -> bool:
        cursor = self.view.cursor
        marks = dict.fromkeys(ACTIVATE, self.mark) | {"l": Mark.BULB, "x": Mark.CROSS}
        if not (self.game and cursor):
            return False
        if key in ARROWS:
            self.view.move_cursor(next_open_cell(self.game.puzzle, cursor, ARROWS[key]))
        elif key in marks:
            self._on_answer(cursor, marks[key])
        return key in (*ARROWS, *marks)
