"""Choosing a file to open or to write. SDL has no dialog for that."""

# ruff: noqa: PTH110, PTH111, PTH112 (unlike Path's, these never raise for a name that is typed)

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs

from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.list_box import ListBox, ListState, Row
from lamplighter.frontends.desktop.ui.text import width_of
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Label,
    Panel,
    TextField,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.text_fitting import fit_ending

_NAME_FIELD = "File name"
_FOLDER_SETTING = "folder"
_LONGEST_STEM = 48


class FileDialog(Screen):
    """A folder's files to click, and a field for a name or a whole path.

    Only files that end in `suffix` are listed. With `new_name`, the file is one to write.
    """

    is_overlay = is_passing = True

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        verb: str,
        on_choose: Callable[[Path], object],
        suffix: str = "",
        *,
        new_name: str = "",
        folder: Path | None = None,
        takes_folder: bool = False,
    ) -> None:
        super().__init__(app)
        self._title, self._text, self._verb, self._suffix = title, text, verb, suffix
        self._on_choose = on_choose
        self._is_for_writing, self._takes_folder = bool(new_name), takes_folder
        self.name, self._is_suggested, self.focus = new_name, bool(new_name), _NAME_FIELD
        self._enter(folder or last_folder(app))

    def _enter(self, folder: Path) -> None:
        self.folder, self._list, self._problem = folder, ListState(), ""
        self.name = self.name if self._is_for_writing else ""
        try:
            with os.scandir(folder) as listing:
                names = [(not os.path.isdir(file), file.name) for file in listing]
        except OSError as error:
            names, self._problem = [], f"This folder cannot be read: {error.strerror}."
        self._rows = [
            Row(name, name, "file" if is_file else "folder")
            for is_file, name in sorted(names, key=lambda each: (each[0], each[1].casefold()))
            if not name.startswith(".") and (not is_file or name.endswith(self._suffix))
        ]

    def _pick(self, name: str) -> None:
        """Go into a folder. A file is named at the first click, and accepted at the second."""
        if os.path.isdir(self.folder / name):
            self._enter(self.folder / name)
        elif name == self.name:
            self._accept()
        else:
            self._type(name)

    def _type(self, name: str) -> None:
        self.name, self._is_suggested, self._problem = name, False, ""

    def _accept(self) -> None:
        name = self.name.strip().strip('"')  # Windows quotes a path that is copied
        path = Path(os.path.normpath(self.folder / os.path.expanduser(name)))
        if not name:
            self._problem = "Choose a file, or type its name."
        elif os.path.isdir(path):
            self.name = ""
            self._enter(path)
        elif self._is_for_writing:
            self._accept_new(path if path.suffix == self._suffix else Path(f"{path}{self._suffix}"))
        elif os.path.exists(path):
            self._choose(path)
        else:
            self._problem = "There is no file of that name."

    def _accept_new(self, path: Path) -> None:
        if not os.path.isdir(path.parent):
            self._problem = "There is no such folder."
        elif os.path.lexists(path):
            answers = {"Keep it": None, "Replace": partial(self._choose, path)}
            text = "There is already a file of that name. Replacing it loses all that is in it."
            Dialog(self.app, f"Replace {path.name}?", text, answers).open()
        else:
            self._choose(path)

    def _choose(self, path: Path) -> None:
        self.app.store.save_setting(_FOLDER_SETTING, str(path.parent))
        self.app.back()
        self._on_choose(path)

    def shortcuts(self) -> dict[str, Action]:
        return {"alt+up": partial(self._enter, self.folder.parent)}

    def build(self, area: Box) -> Widgets:
        theme, card = self.theme, area.inset(16).centred(680, 620)
        title, rest = card.inset(24, 20).cut_top(30, 2)
        text, rest = rest.cut_top(22, 10)
        buttons, rest = rest.cut_bottom(42, 12)
        field, rest = rest.cut_bottom(42, 10)
        places, files = rest.cut_top(36, 8)
        yield Panel(card, radius=18)
        yield Label(title, self._title, 22, bold=True)
        yield Label(
            text, self._problem or self._text, 15, theme.bad if self._problem else theme.muted
        )
        yield from self._build_places(places)
        yield Panel(files, radius=10)
        if self._rows:
            yield ListBox(files.inset(4), "Files", self._rows, self.name, self._list, self._pick)
        else:
            kind = f"{self._suffix} files" if self._suffix else "files"
            yield Label(files, f"There are no {kind} here.", 15, theme.muted, align="centre")
        hint = "A file name, or a whole path"
        yield TextField(
            field, hint, self.name, self._type, self._accept, self._is_suggested, name=_NAME_FIELD
        )
        accept, cancel = buttons.cut_right(300)[0].columns(2, 10)
        yield Button(accept, self._verb, self._accept, primary=True)
        yield Button(cancel, "Cancel", self.go_back)
        if self._takes_folder:
            whole = partial(self._choose, self.folder)
            yield Button(buttons.cut_left(190)[0], "Open the whole folder", whole)

    def _build_places(self, box: Box) -> Widgets:
        up, rest = box.cut_left(box.height, 10)
        jumps, path = rest.cut_right(200, 10)
        home, downloads = jumps.cut_left(80, 8)
        parent = partial(self._enter, self.folder.parent)
        yield Button(up, "Up", parent, "up", icon_only=True, tip="The folder above (Alt+Up)")
        ending = fit_ending(str(self.folder), path.width * 0.9, lambda line: width_of(line, 15))
        yield Label(path, ending, 15)
        yield Button(home, "Home", lambda: self._enter(Path.home()))
        yield Button(
            downloads, "Downloads", lambda: self._enter(platformdirs.user_downloads_path())
        )


def stem_of(title: str) -> str:
    """The file name to suggest for a title, without its ending."""
    return "-".join(re.findall(r"\w+", title.lower()))[:_LONGEST_STEM] or "puzzle"


def last_folder(app: App) -> Path:
    """The last one used. Before that the working folder, unless it is one of the system's."""
    last = app.store.settings().get(_FOLDER_SETTING)
    if isinstance(last, str) and os.path.isdir(last):
        return Path(last)
    try:
        return Path.cwd() if os.access(Path.cwd(), os.W_OK) else Path.home()
    except OSError:
        return Path.home()
