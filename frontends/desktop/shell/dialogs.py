"""Dialogs over the present screen: a question, a wait, and a line of text to enter."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from threading import Event
from typing import Any

from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.background import Result, raise_error
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.text import LINE_HEIGHT, width_of
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Label,
    Meter,
    Panel,
    TextField,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box

_WIDTH = 540
_PADDING = 26
_BUTTON_HEIGHT = 42
_SECONDS_UNTIL_SHOWN = 0.15


class Dialog(Screen):
    """A question. Each answer is a button that closes it and then acts; the first is main."""

    is_overlay = is_passing = True
    _extra_height = 0

    def __init__(
        self, app: App, title: str, text: str, answers: Mapping[str, Action | None] | None = None
    ) -> None:
        super().__init__(app)
        self.title = title
        self.text = text
        self._answers = answers or {"OK": None}

    def build(self, area: Box) -> Widgets:
        room = Box(0, 0, _WIDTH - 2 * _PADDING - 2, area.height)
        lines = len(self.app.canvas.fit(self.text, room, 16).lines)
        count = len(self._answers)
        longest = max(width_of(label, 15, bold=True) for label in self._answers)
        is_stacked = count * (longest + 24) > room.width
        buttons_height = count * (_BUTTON_HEIGHT + 8) - 8 if is_stacked else _BUTTON_HEIGHT
        height = (
            2 * _PADDING + 62 + lines * 16.5 * LINE_HEIGHT + self._extra_height + buttons_height
        )
        card = area.inset(20).centred(_WIDTH, height)
        title, rest = card.inset(_PADDING).cut_top(30, 10)
        buttons, rest = rest.cut_bottom(buttons_height, 14)
        extra, rest = rest.cut_bottom(self._extra_height)
        yield Panel(card, radius=18)
        yield Label(title, self.title, 22, bold=True)
        yield Label(rest, self.text, 16, self.theme.muted, from_top=True)
        yield from self._build_extra(extra)
        row = buttons.cut_right(min(buttons.width, max(160, longest + 34) * count))[0]
        boxes = buttons.rows(count, 8) if is_stacked else row.columns(count, 10)
        for box, (label, action) in zip(boxes, self._answers.items(), strict=True):
            yield Button(box, label, partial(self._answer, action), primary=box is boxes[0])

    def _build_extra(self, box: Box) -> Widgets:
        return ()

    def _answer(self, action: Action | None) -> None:
        self.app.back()
        if action:
            action()


class WaitDialog(Dialog):
    """Stands over the screen while work runs in the background. Escape or Cancel stops it."""

    _extra_height = 14

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        work: Callable[[Event], Result],
        on_answer: Callable[[Result], object],
        on_error: Callable[[Exception], object] = raise_error,
    ) -> None:
        super().__init__(app, title, text, {"Cancel": None})
        self._started_at = app.clock()
        self._ending: Action | None = None
        self.new_task().start(work, partial(self._end, on_answer), partial(self._end, on_error))

    def build(self, area: Box) -> Widgets:
        """The dialog, after a moment, so that quick work does not make the window flash."""
        is_shown = self.app.clock() > self._started_at + _SECONDS_UNTIL_SHOWN
        return super().build(area) if is_shown else ()

    def _end(self, callback: Callable[[Any], object], outcome: object) -> None:
        self._ending = partial(callback, outcome)

    def tick(self) -> float:
        """Close and pass on the answer. Only the top screen ticks, so it waits to be on top."""
        if self._ending:
            self.app.back()
            self._ending()
            return 0
        return 1 / 30 if self.app.settings.animates else _SECONDS_UNTIL_SHOWN

    def _build_extra(self, box: Box) -> Widgets:
        seconds = (self.app.clock() - self._started_at) * self.app.settings.animates
        track = box.centred(box.width, 6)
        x = track.x + (track.width - 110) * (1 - math.cos(3 * seconds)) / 2
        yield Meter(track, 0)
        yield Meter(track._replace(x=x, width=110), 1)


class TextDialog(Dialog):
    """Asks for one line of text. `verb` is the label of the button that accepts it."""

    _extra_height = 48

    def __init__(
        self, app: App, title: str, text: str, verb: str, on_ok: Callable[[str], object], value: str
    ) -> None:
        self.value = value
        self._accept = lambda: on_ok(self.value)
        super().__init__(app, title, text, {verb: self._accept, "Cancel": None})

    def _build_extra(self, box: Box) -> Widgets:
        accept = partial(self._answer, self._accept)
        change = partial(setattr, self, "value")
        yield TextField(box.inset(0, 3), "", self.value, change, accept, name="Text")
