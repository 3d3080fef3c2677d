"""A button that shows one of several values, and the list that it opens to choose another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.list_box import ROW_HEIGHT, ListBox, ListState, Row
from lamplighter.frontends.desktop.ui.widget import State
from lamplighter.frontends.desktop.ui.widgets import Panel, Pressable, Widgets, control_fill
from lamplighter.frontends.scene.geometry import Box, Point

Value = TypeVar("Value")
_NARROWEST_LIST = 160


@dataclass
class DropDown(Pressable):
    is_set: bool
    """Whether its value is other than the first, which is the default."""

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        edge, line = (theme.accent, 2) if self.is_set else (theme.edge, 1)
        canvas.panel(self.box, control_fill(theme, state), 10, edge, line)
        arrow, words = self.box.inset(10, 0).cut_right(14, 2)
        canvas.text(self.label, words.centred(words.width, 22), 14, bold=self.is_set)
        canvas.icon("down", arrow, theme.muted, 14)
        self.draw_focus(canvas, state)


def drop_down(
    app: App,
    box: Box,
    name: str,
    options: Mapping[Value, str],
    value: Value,
    on_change: Callable[[Value], object],
) -> DropDown:
    """`options` gives the label of each value."""
    values = {label: each for each, label in options.items()}

    def open_list() -> None:
        OptionList(app, box, list(values), options[value], lambda to: on_change(values[to])).open()

    return DropDown(box, options[value], open_list, value != next(iter(options)), name=name)


class OptionList(Screen):
    is_overlay = is_passing = shows_opener = True

    def __init__(
        self,
        app: App,
        button: Box,
        labels: list[str],
        chosen: str,
        on_pick: Callable[[str], object],
    ) -> None:
        super().__init__(app)
        self._button, self._chosen, self._on_pick = button, chosen, on_pick
        self._rows = [Row(label, label) for label in labels]
        self._list = ListState(cursor=labels.index(chosen))

    def build(self, area: Box) -> Widgets:
        width = max(self._button.width, _NARROWEST_LIST)
        x = min(self._button.x, area.right - width - 6)
        height = min(len(self._rows), (area.height - 24) // ROW_HEIGHT) * ROW_HEIGHT + 12
        card = Box(x, min(self._button.bottom + 4, area.bottom - height - 6), width, height)
        yield Panel(card, radius=12)
        yield ListBox(card.inset(6), "Options", self._rows, self._chosen, self._list, self._pick)

    def press(self, point: Point, button: int) -> None:
        if self.control_at(point):
            super().press(point, button)
        else:
            self.go_back()

    def _pick(self, label: str) -> None:
        self.app.back()
        self._on_pick(label)
