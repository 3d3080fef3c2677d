"""The form on which a setter says how the walls are to be numbered."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lamplighter.engine import Variant
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.engine.interface.generating import techniques_to_set
from lamplighter.engine.interface.setting import ALL_DIGITS
from lamplighter.frontends.desktop.player.numbering_request import NumberingRequest
from lamplighter.frontends.desktop.player.wording import GRADES, SYMMETRIES
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.drop_down import drop_down
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Choice,
    Label,
    Panel,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box

_GO_BUTTON = "Number it"
_LABEL_WIDTH = 104
_ADDITIONS = {
    Variant.CLASSIC: "Numbers",
    Variant.AKAGRAM: "Numbers and totals",
    Variant.REGIONAL: "Courtyards",
}
_CLUES = {True: "Keep those written", False: "Start from bare walls"}


class NumberingScreen(Screen):
    is_overlay = True

    def __init__(
        self, app: App, request: NumberingRequest, on_ok: Callable[[NumberingRequest], None]
    ) -> None:
        super().__init__(app)
        self._request = request
        self._on_ok = on_ok
        self._set("variant", request.variant)
        self.focus = _GO_BUTTON

    def build(self, area: Box) -> Widgets:
        card = area.inset(16).centred(680, 506)
        title, rest = card.inset(28, 24).cut_top(32)
        note, rest = rest.cut_top(22, 14)
        buttons, rest = rest.cut_bottom(44, 18)
        added, grade, technique, clues, digits, symmetry = rest.rows(6, 10)
        yield Panel(card, radius=18)
        yield Label(title, "Number these walls", 24, bold=True)
        yield Label(note, "No wall moves, and Undo takes it back.", 14, self.theme.muted)
        yield from self._build_choice(added, "Add", "variant", _ADDITIONS)
        yield from self._build_choice(grade, "Grade", "difficulty", {None: "Any", **GRADES})
        yield from self._build_technique(technique)
        yield from self._build_choice(clues, "Clues", "keeps_clues", _CLUES)
        if self._request.variant is Variant.REGIONAL:
            text = "Courtyards are laid over the cells that are in none. Walls get no numbers."
            yield Label(digits.cut_left(_LABEL_WIDTH)[1], text, 14, self.theme.muted)
        else:
            yield from self._build_digits(digits)
            yield from self._build_choice(symmetry, "Symmetry", "symmetry", SYMMETRIES)
        go, cancel = buttons.cut_right(320)[0].columns(2, 10)
        label = "Lay them out" if self._request.variant is Variant.REGIONAL else "Number it"
        yield Button(go, label, self._go, "spark", primary=True, name=_GO_BUTTON)
        yield Button(cancel, "Cancel", self.go_back)

    def _build_choice(self, box: Box, label: str, key: str, options: dict[Any, str]) -> Widgets:
        name, control = box.cut_left(_LABEL_WIDTH)
        yield Label(name, label, 17, bold=True)
        yield Choice(control, label, options, getattr(self._request, key), partial(self._set, key))

    def _build_technique(self, box: Box) -> Widgets:
        request, choose = self._request, partial(self._set, "technique")
        codes = None, *techniques_to_set(request.variant)
        options = {code: TECHNIQUES[code].name if code else "Any" for code in codes}
        name, controls = box.cut_left(_LABEL_WIDTH)
        opening, chooser = controls.cut_right(170, 6)
        yield Label(name, "Technique", 17, bold=True)
        yield drop_down(self.app, chooser, "Technique", options, request.technique, choose)
        if request.technique:
            flip = partial(self._set, "opens_with", not request.opens_with)
            yield Button(
                opening, "Open with it", flip, "ticked" if request.opens_with else "unticked"
            )

    def _build_digits(self, box: Box) -> Widgets:
        name, controls = box.cut_left(_LABEL_WIDTH)
        yield Label(name, "Digits", 17, bold=True)
        for place, digit in zip(controls.columns(len(ALL_DIGITS), 6), ALL_DIGITS, strict=True):
            icon = "ticked" if digit in self._request.digits else "unticked"
            yield Button(place, digit, partial(self._flip, digit), icon, name=f"Digit {digit}")

    def shortcuts(self) -> dict[str, Action]:
        return {digit: partial(self._flip, digit) for digit in ALL_DIGITS}

    def _set(self, key: str, value: Any) -> None:
        """A technique has its own grade, so choosing either drops the other."""
        request = self._request._replace(**{key: value})
        if key == "technique":
            request = request._replace(difficulty=None)
        elif key == "difficulty" or request.technique not in techniques_to_set(request.variant):
            request = request._replace(technique=None)
        self._request = request

    def _flip(self, digit: str) -> None:
        self._set("digits", "".join(sorted({*self._request.digits} ^ {digit})))

    def _go(self) -> None:
        self.go_back()
        self._on_ok(self._request)
