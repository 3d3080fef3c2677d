"""The base of all screens."""

from collections.abc import Callable

from lamplighter.engine import Game
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.background import BackgroundTask
from lamplighter.frontends.desktop.ui.command import Command
from lamplighter.frontends.desktop.ui.form import BACK_BUTTON, Form
from lamplighter.frontends.desktop.ui.widgets import Action, Label, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import Theme

MARGIN = 20
HEADER_HEIGHT = 44


class Screen(Form):
    """A form in the app. Subclasses keep their state in attributes, and describe it in `build`."""

    has_saved_game = False
    """Whether it plays a game that is kept in the store. Only one such is open at a time."""
    is_passing = False
    """Whether it is only a step on the way, and so is left for whatever is pasted or dropped."""
    take_picture: Callable[[Game], None] | None = None
    """What it does with the board of a dropped or pasted picture, in place of playing it."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self._tasks: list[BackgroundTask] = []

    def open(self) -> None:
        self.app.open(self)

    def go_back(self) -> None:
        self.app.back()

    def leave(self, then: Action) -> None:
        """Close, and then act. A screen that would lose work by that asks first."""
        self.app.back()
        then()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    @property
    def theme(self) -> Theme:
        return self.app.theme

    def new_task(self) -> BackgroundTask:
        """A place for background work, which is cancelled when the screen closes."""
        self._tasks.append(BackgroundTask(self.app.threads))
        return self._tasks[-1]

    def page(self, area: Box) -> tuple[Box, Box]:
        """Places for a header and for a body that is not stretched by a wide or tall window."""
        return area.inset(MARGIN).centred(1040, 720).cut_top(HEADER_HEIGHT, 18)

    def header(self, box: Box, title: str, subtitle: str = "") -> Widgets:
        """The back button and a title."""
        back, words = box.cut_left(box.height, 14)
        command = Command("Back", "back", ("esc",), self.go_back, name=BACK_BUTTON)
        yield command.button(back, icon_only=True)
        if subtitle:
            words, below = words.cut_top(26)
            yield Label(below, subtitle, 14, self.theme.muted)
        yield Label(words, title, 20 if subtitle else 24, bold=True)
