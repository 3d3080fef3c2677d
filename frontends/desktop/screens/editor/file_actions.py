"""Moves a draft's puzzle out to a file, and takes in a pasted one."""

import itertools
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, TextDialog
from lamplighter.frontends.desktop.shell.file_dialog import working_folder
from lamplighter.frontends.desktop.shell.publishing import offer_page
from lamplighter.frontends.desktop.ui.widgets import Action

_SUFFIX = ".txt"
_LONGEST_STEM = 48


class FileActions:
    """Save, Save as, Publish and Paste. `difficulty` gives the board's grade, if it is known."""

    def __init__(self, app: App, document: Document, difficulty: Callable[[], str | None]) -> None:
        self._app = app
        self._document = document
        self._difficulty = difficulty

    def save(self) -> None:
        if file := self._document.file:
            self._save_to(Path(file.path))
        else:
            self.save_as()

    def save_as(self, name: str = "", problem: str = "") -> None:
        text = problem or f"A file name or a whole path. The folder is {self._folder()}"
        name = name or self._unused_name()
        TextDialog(self._app, "Save as a text file", text, "Save", self._named, name).open()

    def _named(self, name: str) -> None:
        try:
            path = self._folder() / Path(name.strip()).expanduser()
            if not name.strip() or path.is_dir():
                self.save_as(name, "That is a folder. Add the name of a file.")
            else:
                self._save_to(path if path.suffix else path.with_name(path.name + _SUFFIX))
        except (OSError, ValueError, RuntimeError) as error:
            self.save_as(name, f"That name cannot be used: {_cause(error)}.")

    def _save_to(self, path: Path) -> None:
        if not os.path.lexists(path) or self._document.owns(path):
            self._write(path)
            return
        file = self._document.file
        if file is None or file.path != os.path.realpath(path):
            cause = "There is already a file of that name."
        elif file.is_ours:
            cause = "The file has been changed outside the editor."
        else:
            cause = "The file was not written by the editor, and may hold notes or marks."
        answers: dict[str, Action | None] = {
            "Another name": self.save_as,
            "Replace": partial(self._write, path),
            "Cancel": None,
        }
        text = f"{cause} Replacing it loses all that is in it.\n{path}"
        Dialog(self._app, f"Replace {path.name}?", text, answers).open()

    def _write(self, path: Path) -> None:
        try:
            self._document.write(path, self._difficulty())
        except OSError as error:
            self.save_as(str(path), f"It was not saved: {_cause(error)}. Try another place.")
        else:
            self._app.notify(f"Saved to {path}")

    def _folder(self) -> Path:
        return Path(file.path).parent if (file := self._document.file) else working_folder()

    def _unused_name(self) -> str:
        title = self._document.draft.label("title").lower()
        stem = "-".join(re.findall(r"\w+", title))[:_LONGEST_STEM] or "puzzle"
        names = (f"{stem}{f'-{n}' * (n > 1)}{_SUFFIX}" for n in itertools.count(1))
        return next(name for name in names if not os.path.lexists(self._folder() / name))

    def publish(self) -> None:
        puzzle = self._document.draft.puzzle.replace(difficulty=None)  # it is graded afresh
        offer_page(self._app, "this puzzle", puzzle.title or "", [("This puzzle", puzzle)])

    def take(self, game: Game) -> None:
        self._document.draft.set_board(game.puzzle)
        self._app.notify("Pasted. Undo brings back your board.")


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".").lower()
