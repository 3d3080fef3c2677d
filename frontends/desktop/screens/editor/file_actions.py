"""Moves a draft's puzzle out to a file, and takes in a pasted one."""

import itertools
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.file_dialog import FileDialog, last_folder, stem_of
from lamplighter.frontends.desktop.shell.publishing import offer_page
from lamplighter.frontends.desktop.ui.widgets import Action

_SUFFIX = ".txt"


class FileActions:
    """Save, Save as, Publish and Paste. `difficulty` gives the board's grade, if it is known."""

    def __init__(self, app: App, document: Document, difficulty: Callable[[], str | None]) -> None:
        self._app = app
        self._document = document
        self._difficulty = difficulty

    def save(self) -> None:
        file = self._document.file
        if file is None:
            self.save_as()
        elif not os.path.lexists(path := Path(file.path)) or self._document.owns(path):
            self._write(path)
        else:
            cause = (
                "The file has been changed outside the editor."
                if file.is_ours
                else "The file was not written by the editor, and may hold notes or marks."
            )
            answers: dict[str, Action | None] = {
                "Another name": self.save_as,
                "Replace": partial(self._write, path),
                "Cancel": None,
            }
            text = f"{cause} Replacing it loses all that is in it.\n{path}"
            Dialog(self._app, f"Replace {path.name}?", text, answers).open()

    def save_as(self) -> None:
        file, app = self._document.file, self._app
        folder = Path(file.path).parent if file else last_folder(app)
        stem = stem_of(self._document.draft.label("title"))
        names = (f"{stem}{f'-{n}' * (n > 1)}{_SUFFIX}" for n in itertools.count(1))
        name = next(name for name in names if not os.path.lexists(folder / name))
        words = "Save as a text file", "Every command and the game can read it.", "Save"
        FileDialog(app, *words, self._write, _SUFFIX, new_name=name, folder=folder).open()

    def _write(self, path: Path) -> None:
        try:
            self._document.write(path, self._difficulty())
        except OSError as error:
            answers: dict[str, Action | None] = {"Another place": self.save_as, "Cancel": None}
            text = f"{path} cannot be written: {error.strerror}."
            Dialog(self._app, "It was not saved", text, answers).open()
        else:
            self._app.notify(f"Saved to {path}")

    def publish(self) -> None:
        puzzle = self._document.draft.puzzle.replace(difficulty=None)  # it is graded afresh
        offer_page(self._app, "this puzzle", puzzle.title or "", [("This puzzle", puzzle)])

    def take(self, game: Game) -> None:
        self._document.draft.set_board(game.puzzle)
        self._app.notify("Pasted. Undo brings back your board.")
