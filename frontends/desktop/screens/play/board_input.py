"""Turns clicks, drags and keys on the board into moves."""

import math
from collections.abc import Callable, Iterable

import pygame

from lamplighter.engine import Cell, Game, Mark, Puzzle
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.screens.play.note_picker import NotePicker
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.ui.keys import ACTIVATE, ARROWS
from lamplighter.frontends.scene.places import TOTAL, places_of

_HOLD_SECONDS = 0.45  # until a press counts as a right click
CellMove = Callable[[int, int], object]


def next_open_cell(puzzle: Puzzle, cell: Cell, step: tuple[int, int]) -> Cell:
    """The next open cell ahead; past the edge, the next in reading or column order."""
    rows, columns = puzzle.rows, puzzle.columns
    down, right = step
    for count in range(1, rows * columns):
        if right:
            row, column = divmod((cell[0] * columns + cell[1] + count * right), columns)
        else:
            column, row = divmod((cell[1] * rows + cell[0] + count * down), rows)
        if puzzle.is_open(row % rows, column % columns):
            return row % rows, column % columns
    return cell


class PlayInput:
    """The input handler and owner of the board's view. A finished board takes no more marks."""

    def __init__(self, app: App, game: Game, *, is_simple: bool = False) -> None:
        """If `is_simple`, a click or Space only places or removes a bulb, whatever the settings."""
        self._is_simple = is_simple
        self.view = BoardView(self)
        self.note_picker = NotePicker(game)
        self._app = app
        self._game = game
        puzzle = game.puzzle
        first = next_open_cell(puzzle, (puzzle.rows - 1, puzzle.columns - 1), ARROWS["right"])
        self.view.cursor = first if puzzle.is_open(*first) else None
        self._pressed: Cell | None = None
        """Where a press began, for as long as it may still be a click."""
        self._hold_at = math.inf
        self._brush: Mark | None = None
        """What the drag under way leaves in the cells that it passes."""
        self._after_stroke: object = None
        """The board as the drag last left it. After any other move it starts a new one."""

    @property
    def _places_crosses(self) -> bool:
        return self._app.settings.click_places_crosses and not self._is_simple

    def tick(self) -> float:
        """Treat a held press as a right click when it is due. Returns the seconds until then."""
        if self._pressed and self._app.clock() >= self._hold_at:
            self._toggle_other_mark(self._pressed)
        return self._hold_at - self._app.clock() if self._pressed else math.inf

    def press(self, place: Cell, button: int) -> None:
        is_open = self._game.puzzle.is_open(*place)
        self._pressed, self._brush, self._hold_at = place, None, math.inf
        if is_open:
            self.view.cursor = place
        if self.note_picker.is_on:
            self._pressed = None
            self.note_picker.toggle(place)
        elif button == pygame.BUTTON_RIGHT:
            self._toggle_other_mark(place)
        elif is_open:
            self._hold_at = self._app.clock() + _HOLD_SECONDS

    def enter(self, place: Cell) -> None:
        if self.note_picker.is_on:
            self.note_picker.add(place)
            return
        if self._pressed:
            self._start_stroke(self._pressed)
        self._paint(place)

    def release(self, *, is_cancelled: bool) -> None:
        place, self._pressed, self._brush = self._pressed, None, None
        game = self._game
        if place is None or is_cancelled or game.is_complete:
            return
        if not game.puzzle.is_open(*place):
            self._cross_out_finished([place])
        elif self._places_crosses:
            self._move(game.toggle_cross, place)
        elif self._is_simple or self._app.settings.uses_toggle(game.puzzle.variant):
            self._move(game.toggle_bulb, place)
        else:
            self._move(game.cycle, place)

    def key(self, key: str) -> bool:
        cursor, game = self.view.cursor, self._game
        if cursor is None or game.is_complete:
            return False
        if self.note_picker.is_on:
            return self._pick(key, cursor)
        if key in (*ACTIVATE, "left", "right") and self.view.hides_cursor:
            return False  # they belong to the reason's card
        if (arrow := key.removeprefix("shift+")) in ARROWS:
            self._walk(cursor, ARROWS[arrow], is_crossing=arrow != key)
            return True
        self._brush = None
        moves: dict[str, CellMove] = {
            **dict.fromkeys(ACTIVATE, game.toggle_bulb if self._is_simple else game.cycle),
            **dict.fromkeys(("delete", "backspace"), self._clear),
            "l": game.toggle_bulb,
            "x": game.toggle_cross,
            "f": self._cross_out_around,
        }
        if key in moves:
            self.view.move_cursor(cursor)
            self._move(moves[key], cursor)
        return key in moves

    def _move(self, move: CellMove, cell: Cell) -> None:
        game = self._game
        before = game.mark_at(*cell)
        move(*cell)
        is_bulb_moved = (before is Mark.BULB) != (game.mark_at(*cell) is Mark.BULB)
        if is_bulb_moved and self._app.settings.crosses_met_counts and not game.is_complete:
            game.cross_out_after_move(*cell)

    def _clear(self, row: int, column: int) -> None:
        """Clear a cell of its mark, or else of its notes."""
        if not self._game.set_mark(row, column, Mark.UNDECIDED):
            self._game.remove_notes(row, column)

    def _pick(self, key: str, cursor: Cell) -> bool:
        picker = self.note_picker
        if (arrow := key.removeprefix("shift+")) in ARROWS:
            end = next_open_cell(self._game.puzzle, cursor, ARROWS[arrow])
            self.view.move_cursor(end)
            if arrow != key:
                picker.add(cursor)
                picker.add(end)
        elif key == "space":
            picker.toggle(cursor)
        elif key == "enter":
            picker.finish()
        return arrow in ARROWS or key in ACTIVATE

    def _walk(self, start: Cell, step: tuple[int, int], *, is_crossing: bool) -> None:
        end = next_open_cell(self._game.puzzle, start, step)
        self.view.move_cursor(end)
        if not is_crossing:
            self._brush = None
            return
        if self._brush is None:
            self._start_stroke(start)
        self._paint(end)

    def _toggle_other_mark(self, place: Cell) -> None:
        """Toggle the mark that a click does not place. A drag may go on from a cross."""
        game = self._game
        self._pressed = None
        if not self._places_crosses:
            self._choose_brush(place)
        if game.puzzle.is_open(*place) and not game.is_complete:
            self._move(game.toggle_bulb if self._places_crosses else game.toggle_cross, place)
            self._after_stroke = game.lighting

    def _start_stroke(self, place: Cell) -> None:
        self._choose_brush(place)
        self._paint(place)

    def _choose_brush(self, start: Cell) -> None:
        """A drag from a cross rubs crosses out, and from anywhere else it lays them."""
        is_on_cross = self._game.puzzle.is_open(*start) and self._game.mark_at(*start) is Mark.CROSS
        self._brush = Mark.UNDECIDED if is_on_cross else Mark.CROSS
        self._pressed = self._after_stroke = None

    def _paint(self, place: Cell) -> None:
        game = self._game
        if self._brush is None or game.is_complete or not game.puzzle.is_open(*place):
            return
        extend = game.lighting is self._after_stroke
        is_bulb = game.mark_at(*place) is Mark.BULB
        if not is_bulb and game.set_marks([place], self._brush, extend=extend):
            self._after_stroke = game.lighting

    def _cross_out_around(self, row: int, column: int) -> None:
        walls = [(row + down, column + right) for down, right in ARROWS.values()]
        lines = (row, TOTAL), (TOTAL, column)
        self._cross_out_finished([(row, column), *lines, *(w for w in walls if TOTAL not in w)])

    def _cross_out_finished(self, places: Iterable[Cell]) -> None:
        """Cross out the undecided cells of each count that is drawn there and is met."""
        game, wanted = self._game, set(places)
        cells = [
            cell
            for count in game.lighting.met_counts()
            if wanted.intersection(places_of(game.puzzle, count))
            for cell in count.cells
            if game.mark_at(*cell) is Mark.UNDECIDED
        ]
        game.set_marks(cells, Mark.CROSS)
