"""The everyday widgets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

from lamplighter.frontends.desktop.ui import clipboard
from lamplighter.frontends.desktop.ui.canvas import Align, Canvas
from lamplighter.frontends.desktop.ui.keys import ACTIVATE
from lamplighter.frontends.desktop.ui.text import width_of
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.text_fitting import fit_ending
from lamplighter.frontends.scene.theme import BLACK, WHITE, Colour, Theme, mix

Action = Callable[[], object]
Widgets = Iterable[Widget]
Value = TypeVar("Value")


@dataclass
class Label(Widget):
    text: str
    size: float = 16
    colour: Colour | None = None
    _: KW_ONLY
    bold: bool = False
    align: Align = "left"
    from_top: bool = False

    def draw(self, canvas: Canvas, state: State) -> None:
        style = self.size, self.colour, self.bold, self.align, self.from_top
        canvas.text(self.text, self.box, *style)


@dataclass
class Icon(Widget):
    icon: str
    colour: Colour

    def draw(self, canvas: Canvas, state: State) -> None:
        canvas.icon(self.icon, self.box, self.colour, min(self.box.width, self.box.height))


@dataclass
class Panel(Widget):
    fill: Colour | None = None
    edge: Colour | None = None
    radius: float = 14

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        canvas.panel(self.box, self.fill or theme.panel, self.radius, self.edge or theme.edge)


@dataclass
class Meter(Widget):
    share: float

    def draw(self, canvas: Canvas, state: State) -> None:
        box, theme = self.box, canvas.theme
        canvas.panel(box, theme.control_hover if theme.is_plain else theme.edge, box.height)
        if self.share > 0:
            done = box._replace(width=max(box.height, box.width * min(1, self.share)))
            canvas.panel(done, theme.accent, box.height)


@dataclass
class Control(Widget):
    """A widget that takes input. One that no code refers to needs no name beside its label."""

    label: str

    is_control = True

    @property
    def identity(self) -> str:
        return self.name or self.label


@dataclass
class Pressable(Control):
    """Whatever acts on a click, Enter or Space."""

    action: Action = field(compare=False)

    def release(self, point: Point | None) -> None:
        if point and self.box.holds(point):
            self.action()

    def key(self, key: str) -> bool:
        if key in ACTIVATE:
            self.action()
        return key in ACTIVATE


def control_fill(theme: Theme, state: State, *, is_accented: bool = False) -> Colour:
    if is_accented:
        towards = BLACK if state.is_pressed else WHITE
        return mix(theme.accent, towards, 0.15 if state.is_hovered or state.is_pressed else 0)
    return theme.control_hover if state.is_hovered and not state.is_pressed else theme.control


@dataclass
class Card(Pressable):
    """A large button with nothing on it. Its label only names it; other widgets go on top."""

    is_marked: bool = False

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        fill = theme.control if state.is_hovered and not state.is_pressed else theme.panel
        edge, line = (theme.accent, 2) if self.is_marked else (theme.edge, 1)
        canvas.panel(self.box, fill, 14, edge, line)
        self.draw_focus(canvas, state, 14)


@dataclass
class Button(Pressable):
    icon: str = ""
    _: KW_ONLY
    primary: bool = False
    """Whether it has the accent colour, as the main action or a chosen tool."""
    icon_only: bool = False
    quiet: bool = False
    """Whether it has no box until it is pointed at, so that it does not compete with others."""

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, box = canvas.theme, self.box
        is_accented = self.primary and self.enabled
        ink = theme.on_accent if is_accented else theme.text if self.enabled else theme.muted
        fill = control_fill(theme, state, is_accented=is_accented) if self.enabled else None
        if is_accented or state.is_hovered or not self.quiet:
            canvas.panel(box, fill, 10, None if is_accented else theme.edge)
        else:
            ink = theme.muted if self.enabled else theme.edge
        if self.icon_only:
            canvas.icon(self.icon, box, ink)
        else:
            words = box.inset(6, 2)
            if self.icon:
                width = width_of(self.label, 15, bold=True) + 30
                picture, words = words.centred(width, box.height).cut_left(18, 6)
                canvas.icon(self.icon, picture, ink, 18)
            canvas.text(self.label, words, 15, ink, bold=self.enabled, align="centre")
        self.draw_focus(canvas, state)


@dataclass
class MenuItem(Pressable):
    """A row of a menu: an icon, a label with any detail beneath it, and the key that does it."""

    icon: str
    key_name: str
    detail: str = ""

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        ink = theme.text if self.enabled else theme.muted
        if state.is_hovered:
            canvas.panel(self.box, theme.control_hover, 8)
        icon, rest = self.box.inset(8, 0).cut_left(20, 10)
        key, words = rest.cut_right(1.2 * width_of(self.key_name, 14, bold=True), 4)
        canvas.icon(self.icon, icon, ink, 18)
        canvas.text(self.key_name, key, 14, theme.muted, bold=True, align="right")
        if self.detail:
            words, below = words.centred(words.width, 40).cut_top(22)
            canvas.text(self.detail, below, 13, theme.muted)
        canvas.text(self.label, words, 15, ink, bold=self.enabled)
        self.draw_focus(canvas, state, 8)


@dataclass
class Choice(Control, Generic[Value]):
    """One of a few values, side by side. `options` gives the label of each."""

    options: Mapping[Value, str]
    value: Value
    on_change: Callable[[Value], object] = field(compare=False)

    def segments(self) -> dict[Value, Box]:
        return dict(zip(self.options, self.box.inset(3).columns(len(self.options)), strict=True))

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        canvas.panel(self.box, theme.control, 10, theme.edge)
        for value, box in self.segments().items():
            is_chosen = value == self.value
            if is_chosen:
                canvas.panel(box, theme.accent, 8)
            ink = theme.on_accent if is_chosen else theme.text
            label = self.options[value]
            canvas.text(label, box.inset(3, 0), 15, ink, bold=is_chosen, align="centre")
        self.draw_focus(canvas, state)

    def release(self, point: Point | None) -> None:
        for value, box in self.segments().items():
            if point and box.inset(0, -3).holds(point):
                self.on_change(value)

    def key(self, key: str) -> bool:
        step = {"left": -1, "right": 1, "space": 1, "enter": 1}.get(key, 0)
        if step:
            values = list(self.options)
            index = values.index(self.value) if self.value in values else -1
            self.on_change(values[(index + step) % len(values)])
        return bool(step)


@dataclass
class Stepper(Control):
    """A whole number between limits."""

    value: int
    limits: tuple[int, int]
    on_change: Callable[[int], object] = field(compare=False)
    _: KW_ONLY
    text: str = ""
    """Shown in place of the number, when that stands for one of a list."""

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, box = canvas.theme, self.box
        canvas.panel(box, theme.control, 10, theme.edge)
        ends = box.cut_left(box.height)[0], box.cut_right(box.height)[0]
        for icon, end, limit in zip(("minus", "plus"), ends, self.limits, strict=True):
            canvas.icon(icon, end, theme.edge if self.value == limit else theme.text, 16)
        canvas.text(self.text or str(self.value), box, 16, bold=True, align="centre")
        self.draw_focus(canvas, state)

    def release(self, point: Point | None) -> None:
        if point and self.box.holds(point):
            self._step(-1 if point[0] < self.box.centre[0] else 1)

    def scroll(self, point: Point, across: float, down: float) -> bool:
        self._step((down < 0) - (down > 0))
        return True

    def key(self, key: str) -> bool:
        steps = {"left": -1, "-": -1, "right": 1, "+": 1, "page down": -10, "page up": 10}
        self._step(steps.get(key, 0))
        return key in steps

    def _step(self, step: int) -> None:
        value = min(max(self.value + step, self.limits[0]), self.limits[1])
        if value != self.value:
            self.on_change(value)


@dataclass
class TextField(Control):
    """One line of text, edited at its end. `label` shows while it is empty."""

    value: str
    on_change: Callable[[str], object] = field(compare=False)
    on_enter: Action | None = field(default=None, compare=False)
    is_selected: bool = False
    """Typing replaces a selected value, and the right arrow keeps it."""

    is_focused_by_click = True
    takes_text = True

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, inner = canvas.theme, self.box.inset(12, 8)
        canvas.panel(self.box, theme.control, 10, theme.edge)
        tail = fit_ending(self.value, inner.width * 0.95, lambda line: width_of(line, 16))
        ink = theme.text if tail else theme.muted
        if self.is_selected and tail:
            behind, ink = inner._replace(x=inner.x - 3, width=width_of(tail, 16) + 6), theme.control
            canvas.panel(behind, theme.text, 3)
        canvas.text(tail or self.label, inner, 16, ink)
        if state.is_focused:
            caret = inner._replace(x=inner.x + width_of(tail, 16) + 1, width=2)
            canvas.panel(caret, theme.focus, 0)
        self.draw_focus(canvas, state)

    def type_text(self, text: str) -> None:
        kept = "" if self.is_selected else self.value
        self.on_change(kept + "".join(filter(str.isprintable, text)))

    def key(self, key: str) -> bool:
        if key == "backspace":
            self.on_change("" if self.is_selected else self.value[:-1])
        elif key in ("right", "end") and self.is_selected:
            self.on_change(self.value)
        elif key in ("ctrl+backspace", "ctrl+u"):
            self.on_change("")
        elif key == "ctrl+v" and (text := clipboard.paste()):  # a picture is the screen's
            self.type_text(text)
        elif key == "enter" and self.on_enter:
            self.on_enter()
        else:  # a key that types must not also be a shortcut
            return key == "space" or len(key.removeprefix("shift+")) == 1
        return True
