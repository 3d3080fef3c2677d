"""Choosing the cells of a "one of these" note."""

from lamplighter.engine import Cell, Game, words
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp

NOTE_KEY = "o"


class NotePicker:
    """While it is on, the board's clicks and keys pick cells instead of marking them."""

    def __init__(self, game: Game) -> None:
        self.is_on = False
        self.cells: frozenset[Cell] = frozenset()
        self._game = game

    def toggle(self, place: Cell) -> None:
        if self._game.puzzle.is_open(*place):
            self.cells ^= {place}

    def add(self, place: Cell) -> None:
        if place not in self.cells:
            self.toggle(place)

    def finish(self) -> None:
        """Make a note of the picked cells; or, if there is only one, remove its notes."""
        if len(self.cells) > 1:
            self._game.add_note(self.cells)
        elif self.cells:
            self._game.remove_notes(*min(self.cells))
        self.cancel()

    def cancel(self) -> None:
        self.is_on, self.cells = False, frozenset()

    def advice(self) -> Advice:
        puzzle, notes = self._game.puzzle, self._game.notes
        cell, bulb = words.cell_word(puzzle), words.bulb_word(puzzle)
        text = f"Pick two or more {cell}s, to note that one of them holds a {bulb}."
        if notes:
            text += f" To remove a note, pick just one of its {cell}s."
        removes = len(self.cells) == 1 and any(self.cells.issubset(note) for note in notes)
        is_ready = removes or len(self.cells) > 1
        finish = FollowUp("Remove note" if removes else "Add note", NOTE_KEY, self.finish, is_ready)
        cancel = FollowUp("Cancel", "escape", self.cancel)
        return Advice("One of these", text, "tie", buttons=(cancel, finish))
