"""The base of all widgets.

A screen describes itself afresh after each event, as a list of widgets. Most are plain values, and
one is repainted only if it differs from the last that stood in its place. A widget that has state
of its own is kept by its screen, laid out in a `Slot`, and reports its changes through `advance`.
"""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from pygame import Rect

from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.scene.geometry import Box, Point

FOCUS_MARGIN = 5
"""How far outside its box a widget may draw."""


class State(NamedTuple):
    is_hovered: bool = False
    is_pressed: bool = False
    is_focused: bool = False


@dataclass
class Widget:
    box: Box
    name: str = field(default="", kw_only=True)
    """What code calls the widget, so that its label is free to change."""
    enabled: bool = field(default=True, kw_only=True)
    tip: str = field(default="", kw_only=True)
    """The text shown while the pointer or the focus rests on it."""

    is_control: ClassVar[bool] = False
    """Whether it takes the pointer and the focus."""
    is_focused_by_click: ClassVar[bool] = False
    """Whether a click moves the focus to it. After one on Undo, Space should act on the board."""
    takes_text: ClassVar[bool] = False
    is_never_covered: ClassVar[bool] = False
    """Whether tips must keep off it."""

    @property
    def identity(self) -> str:
        """What tells a control from the others, and from one layout to the next."""
        return self.name

    @property
    def is_animating(self) -> bool:
        return False

    def draw(self, canvas: Canvas, state: State) -> None:
        raise NotImplementedError

    def advance(self, canvas: Canvas, state: State, now: float) -> list[Rect]:
        """Get ready for a frame, and name the pixels that the widget's own state has changed."""
        return []

    def visible_state(self, state: State) -> State:
        """The part of the state that calls for repainting the whole widget."""
        return state

    def draw_focus(self, canvas: Canvas, state: State, radius: float = 10) -> None:
        if state.is_focused:
            canvas.panel(self.box.inset(-4), None, radius + 4, canvas.theme.focus, 3)

    # Input. Buttons are numbered as in pygame, and keys are named as in keys.py.

    def press(self, point: Point, button: int) -> None:
        pass

    def drag(self, point: Point) -> None:
        pass

    def release(self, point: Point | None) -> None:
        """The press has ended; with None, it was cancelled."""

    def hover(self, point: Point | None) -> None:
        pass

    def scroll(self, point: Point, across: float, down: float) -> bool:
        return False

    def pinch(self, point: Point, factor: float) -> None:
        pass

    def key(self, key: str) -> bool:
        """Whether the widget, which has the focus, used the key."""
        return False

    def type_text(self, text: str) -> None:
        pass


@dataclass
class Slot(Widget):
    """The place in a layout of a widget that its screen keeps."""

    content: Widget

    def fill(self) -> Widget:
        self.content.box = self.box
        return self.content
