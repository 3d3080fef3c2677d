"""The part of a screen that the event loop sees: its widgets, its focus, and its hooks."""

import math

import pygame

from lamplighter.frontends.desktop.ui.keys import ARROWS
from lamplighter.frontends.desktop.ui.widget import Slot, State, Widget
from lamplighter.frontends.desktop.ui.widgets import Action, Widgets
from lamplighter.frontends.scene.geometry import Box, Point

BACK_BUTTON = "Back"
"""The name of the control that gets the first focus only if there is no other."""


class Form:
    """A set of widgets with one focus, which passes each event to the widget that it concerns."""

    is_overlay = False
    """Whether the screen beneath shows through."""
    shows_opener = False
    """Whether the overlay that opened this one stays in view."""

    def __init__(self) -> None:
        self.widgets: list[Widget] = []
        self.focus = ""
        """The identity of the focused widget."""
        self._controls: list[Widget] = []
        self._pressed: Widget | None = None
        self._pressed_button = 0

    # What subclasses provide

    def update(self, area: Box) -> None:
        """Bring the state into line with all that has happened. Called before each `build`."""

    def build(self, area: Box) -> Widgets:
        """The widgets, from back to front and in the order of Tab. It must change no state."""
        raise NotImplementedError

    def shortcuts(self) -> dict[str, Action]:
        """Keys that act wherever the focus is, unless the focused widget uses them."""
        return {}

    def tick(self) -> float:
        """Let time pass, before each frame. Returns the seconds until it must be called again."""
        return math.inf

    def save(self) -> None:
        """Store whatever has changed. Called once a frame is shown, and between any two events."""

    def on_show(self) -> None:
        """The screen has come to the top."""

    def on_hide(self) -> None:
        """The screen is about to be covered or closed."""

    def close(self) -> None:
        """The screen has been closed."""

    def go_back(self) -> None:
        """Escape, or the back button, was pressed."""

    # What the app calls

    def lay_out(self, area: Box) -> None:
        self.update(area)
        self.widgets = [w.fill() if isinstance(w, Slot) else w for w in self.build(area)]
        controls = self._controls = [w for w in self.widgets if w.is_control and w.enabled]
        if controls and not self.focused:
            self.focus = min(controls, key=lambda control: control.name == BACK_BUTTON).identity

    @property
    def focused(self) -> Widget | None:
        return self._control_named(self.focus)

    def control_at(self, point: Point | None) -> Widget | None:
        return next((c for c in reversed(self._controls) if point and c.box.holds(point)), None)

    def states(self, pointer: Point | None, *, shows_focus: bool) -> list[tuple[Widget, State]]:
        hovered, focused = self.control_at(pointer), self.focused
        pressed = self._pressed and self._control_named(self._pressed.identity)
        if focused and not (shows_focus or focused.takes_text):
            focused = None
        return [
            (widget, State(widget is hovered, widget is pressed, widget is focused))
            for widget in self.widgets
        ]

    def press(self, point: Point, button: int) -> None:
        widget = self.control_at(point)
        if self._pressed or not widget:
            return
        if widget.is_focused_by_click:
            self.focus = widget.identity
        elif button != pygame.BUTTON_LEFT:
            return
        self._pressed, self._pressed_button = widget, button
        widget.press(point, button)

    def move_pointer(self, point: Point | None) -> None:
        if self._pressed and point:
            self._pressed.drag(point)
        hovered = self.control_at(point)
        for control in self._controls:
            control.hover(point if control is hovered else None)

    def release(self, point: Point, button: int) -> None:
        if self._pressed and button == self._pressed_button:
            # The widget has been built anew since the press, or has gone.
            if widget := self._control_named(self._pressed.identity):
                self._pressed = None
                widget.release(point)
            else:
                self.cancel_press()

    def cancel_press(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed:
            pressed.release(None)

    def scroll(self, point: Point, across: float, down: float) -> bool:
        """Turn the wheel over a point, and tell whether a widget used that."""
        widget = self.control_at(point)
        return bool(widget and widget.scroll(point, across, down))

    def key(self, key: str) -> bool:
        """Act on a key, and tell whether it meant something here."""
        if self.focused and self.focused.key(key):
            return True
        if action := self.shortcuts().get(key):
            action()
        elif key == "escape":
            self.go_back()
        elif key in ("tab", "shift+tab"):
            self._step_focus(1 if key == "tab" else -1)
        elif key in ARROWS:
            self._move_focus(*ARROWS[key])
        else:
            return False
        return True

    def _control_named(self, identity: str) -> Widget | None:
        return next((c for c in self._controls if c.identity == identity), None)

    def _step_focus(self, step: int) -> None:
        order = [control.identity for control in self._controls]
        if self.focus in order:
            self.focus = order[(order.index(self.focus) + step) % len(order)]

    def _move_focus(self, down: int, right: int) -> None:
        """Go to the nearest control in that direction, favouring those in line."""
        if not self.focused:
            return
        here = self.focused.box

        def distance(control: Widget) -> float:
            box = control.box
            gaps_across = box.x - here.right, here.x - box.right
            gaps_down = box.y - here.bottom, here.y - box.bottom
            along, aside = (gaps_across, gaps_down) if right else (gaps_down, gaps_across)
            ahead = along[right + down < 0]
            if ahead < -1:
                return math.inf
            return ahead + 4 * max(0, *aside) + math.dist(box[:2], here[:2]) / 100

        nearest = min(self._controls, key=distance)
        if distance(nearest) < math.inf:
            self.focus = nearest.identity
