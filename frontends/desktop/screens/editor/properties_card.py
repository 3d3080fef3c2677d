"""The card with the board's size, symmetry, title and author."""

from functools import partial

from lamplighter.engine import Symmetry
from lamplighter.engine.interface.basics import LARGEST_SIDE
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.player.wording import SYMMETRIES
from lamplighter.frontends.desktop.ui.command import Command
from lamplighter.frontends.desktop.ui.keys import ARROWS
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Label,
    Panel,
    Stepper,
    TextField,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import Theme

HEIGHT = 226
TITLE_FIELD = "Title"
_FIELD_NAMES = {"title": TITLE_FIELD, "author": "Author"}
_LONGEST_LABEL = 200


class PropertiesCard:
    """The card's controls. `on_enter` is called for Enter in a text field."""

    def __init__(self, draft: Draft, on_enter: Action) -> None:
        self._draft = draft
        self._on_enter = on_enter
        self._resizes_at_start = False

    def shortcuts(self) -> dict[str, Action]:
        keys: dict[str, Action] = {"m": self._next_symmetry}
        for key, (down, right) in ARROWS.items():
            keys[f"alt+{key}"] = partial(self._grow, down, right, at_start=False)
            keys[f"alt+shift+{key}"] = partial(self._grow, -down, -right, at_start=True)
        return keys

    def build(self, box: Box, theme: Theme) -> Widgets:
        size, rest = box.inset(16, 12).cut_top(54, 6)
        symmetry, rest = rest.cut_top(54, 10)
        yield Panel(box)
        yield from self._build_size(size, theme)
        yield from self._build_symmetry(symmetry, theme)
        for place, (key, name) in zip(rest.rows(2, 6), _FIELD_NAMES.items(), strict=True):
            text, change = self._draft.label(key), partial(self._set_label, key)
            yield TextField(place, key.title(), text, change, self._on_enter, name=name)

    def _build_size(self, box: Box, theme: Theme) -> Widgets:
        board, at_start = self._draft.board, self._resizes_at_start
        corner, steppers = box.cut_right(34, 6)
        resize = partial(self._draft.resize, at_start=at_start)
        sides = (
            ("Rows", board.rows, lambda rows: resize(rows, board.columns)),
            ("Columns", board.columns, lambda columns: resize(board.rows, columns)),
        )
        for place, (label, value, change) in zip(steppers.columns(2, 6), sides, strict=True):
            caption, control = place.cut_top(20)
            yield Label(caption, label, 13, theme.muted)
            yield Stepper(control, label, value, (1, LARGEST_SIDE), change)
        where = "top and left" if at_start else "bottom and right"
        icon, tip = "top left" if at_start else "bottom right", f"Lines come and go at the {where}"
        flip = partial(setattr, self, "_resizes_at_start", not at_start)
        yield Button(corner.cut_top(20)[1], "Resizing corner", flip, icon, icon_only=True, tip=tip)

    def _build_symmetry(self, box: Box, theme: Theme) -> Widgets:
        draft = self._draft
        caption, buttons = box.cut_top(20)
        words = f"Symmetry of walls: {SYMMETRIES[draft.symmetry].lower()}"
        if draft.symmetry is Symmetry.QUARTER_TURN and draft.board.rows != draft.board.columns:
            words = "Symmetry: half turn, until the board is square"
        yield Label(caption, words, 13, theme.muted)
        for place, (kind, label) in zip(buttons.columns(5, 6), SYMMETRIES.items(), strict=True):
            icon = "close" if kind is Symmetry.NONE else kind.value
            command = Command(label, icon, ("m",), partial(setattr, draft, "symmetry", kind))
            yield command._replace(primary=kind is draft.symmetry).button(place, icon_only=True)

    def _next_symmetry(self) -> None:
        order = list(Symmetry)
        self._draft.symmetry = order[(order.index(self._draft.symmetry) + 1) % len(order)]

    def _grow(self, down: int, right: int, *, at_start: bool) -> None:
        size = self._draft.board.rows + down, self._draft.board.columns + right
        if min(size) >= 1 and max(size) <= LARGEST_SIDE:
            self._draft.resize(*size, at_start=at_start)

    def _set_label(self, key: str, text: str) -> None:
        if len(text) > len(self._draft.label(key)):
            text = text[: max(_LONGEST_LABEL, len(self._draft.label(key)))]
        self._draft.set_label(key, text, gesture=key)
