"""The rules of a variant in pictures, and the controls."""

from functools import partial
from typing import Any, NamedTuple

from lamplighter.engine import Game, Puzzle, Variant
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player.settings import Settings
from lamplighter.frontends.desktop.player.wording import VARIANTS
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.text import width_of
from lamplighter.frontends.desktop.ui.widgets import Action, Choice, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box


class Rule(NamedTuple):
    title: str
    text: str
    example: Game


def _rule(title: str, text: str, marks: str, **rules: Any) -> Rule:
    grid = marks.replace("*", ".").replace("x", ".").split()
    return Rule(title, text, Game(Puzzle(grid, **rules), marks.split()))


_LIGHT = "Light every cell", "A bulb lights its row and column, as far as a wall.", ".... .*#. ...."
_CLASH = "Keep bulbs apart", "No bulb may light another. Beams may cross.", "*..* .#.. ...."
_NUMBERS = _rule(
    "Wall numbers", "A number counts the bulbs at its wall’s four sides.", ".*.# *2x. .x.."
)
_TOTALS = _rule(
    "Line totals",
    "A total counts the bulbs in its whole line, through walls.",
    "*#* .*#",
    row_totals=[2, 1],
    column_totals=[1, 1, 1],
)
_COURTYARDS = _rule(
    "Courtyards",
    "Each courtyard holds one lantern, unless it shows another number. Light crosses borders.",
    "*... ..#* .*..",
    regions=[[0, 0, 1, 1], [0, 0, None, 1], [2, 2, 2, 1]],
)


def _in_words_of(variant: Variant, text: str) -> str:
    if variant is not Variant.REGIONAL:
        return text
    return text.replace("bulb", "lantern").replace("Bulb", "Lantern").replace("cell", "square")


def _with_lanterns(title: str, text: str, marks: str) -> Rule:
    title, text = (_in_words_of(Variant.REGIONAL, t) for t in (title, text))
    return _rule(title, text, marks, regions=[[None] * 4] * 3)


_CLASSIC = [_rule(*_LIGHT), _rule(*_CLASH), _NUMBERS]
_RULES = {
    Variant.CLASSIC: _CLASSIC,
    Variant.AKAGRAM: [*_CLASSIC, _TOTALS],
    Variant.REGIONAL: [_with_lanterns(*_LIGHT), _with_lanterns(*_CLASH), _COURTYARDS],
    Variant.MIXED: [*_CLASSIC, _TOTALS, _COURTYARDS],
}

_Columns = dict[str, tuple[tuple[str, str], ...]]
"""Under each heading, controls and what they do."""

_KEYS: _Columns = {
    "The board": (
        ("Arrows", "Move, or turn the pages of a reason"),
        ("Space, Enter", "Bulb, cross, then empty"),
        ("L", "Place or remove a bulb"),
        ("X", "Place or remove a cross"),
        ("Delete", "Clear the cell"),
        ("Shift+arrows", "Cross out as you move"),
        ("F", "Cross out the rest of a finished number"),
        ("V", "Make a click place crosses, or bulbs again"),
        ("+ and -", "Zoom in and out"),
        ("0", "Show the whole board"),
        ("Ctrl+arrows", "Scroll a large board"),
    ),
    "Help and trials": (
        ("C", "Check your marks"),
        ("M", "Show the mistake"),
        ("B", "Go back to before the mistake"),
        ("G", "Get a nudge"),
        ("H", "Get a hint"),
        ("W", "Ask why, after a hint or a mistake"),
        ("K", "Apply a nudge, or remove a mistake"),
        ("I", "List what is left to do"),
        ("T", "Start a trial"),
        ("A", "Accept the trial"),
        ("D", "Reject the trial"),
    ),
    "The game": (
        ("U", "Undo"),
        ("Y", "Redo"),
        ("R", "Clear all your marks"),
        ("O", "Make a “one of these” note"),
        ("S", "Walk through the solution"),
        ("P", "Pause"),
        ("N", "Go to the next puzzle"),
        ("E", "Open the editor"),
        ("Ctrl+C", "Copy a link to the puzzle"),
        ("Ctrl+V", "Paste a puzzle"),
        ("Esc", "Go back"),
    ),
}


def _mouse_controls(settings: Settings, variant: Variant) -> _Columns:
    click, other = "Place a bulb, then a cross, then clear the cell", "cross"
    if settings.click_places_crosses:
        click, other = "Place or remove a cross", "bulb"
    elif settings.uses_toggle(variant):
        click = "Place or remove a bulb"
    return {
        "Marking": (
            ("Click", click),
            ("Right-click or hold", f"Place or remove a {other}"),
            ("Drag", "Cross out many cells"),
            ("Click a number", "If it is finished, cross out its other cells"),
        ),
        "Getting around": (
            ("Ctrl+wheel or pinch", "Zoom"),
            ("Wheel or middle-drag", "Scroll a large board"),
            ("Drop a file", "Open its puzzles"),
            ("Tab, then Enter", "Choose and press any button"),
        ),
    }


class HelpScreen(Screen):
    def __init__(self, app: App, variant: Variant) -> None:
        super().__init__(app)
        self.variant = variant
        self._shows_keys = False
        self._tabs = {**VARIANTS, variant: variant.title()}

    def shortcuts(self) -> dict[str, Action]:
        return dict.fromkeys(("f1", "?"), self.go_back) | keys_of(self._commands())

    def _commands(self) -> list[Command]:
        play = partial(self.app.go_to.first_game, None)
        turn = partial(setattr, self, "_shows_keys", not self._shows_keys)
        return [
            Command("Rules" if self._shows_keys else "Keys", "book", ("k",), turn, name="Keys"),
            Command("Try it", "play", ("t",), play, "Learn the rules on a tiny board"),
        ]

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        tabs, header = header.cut_right(100 * len(self._tabs), 14)
        buttons, header = header.cut_right(216, 14)
        yield from self.header(header, "How to play")
        yield Choice(tabs, "Variant", self._tabs, self.variant, partial(setattr, self, "variant"))
        yield from button_row(buttons, self._commands(), 8)
        if self._shows_keys:
            yield from self._build_controls(body, _KEYS)
            return
        controls, pictures = body.cut_bottom(max(190, body.height * 0.33), 12)
        rules = _RULES[self.variant]
        for box, rule in zip(pictures.columns(len(rules), 12), rules, strict=True):
            text, rest = box.inset(14).cut_bottom(62 if len(rules) < 5 else 90, 2)
            title, picture = rest.cut_bottom(26, 8)
            yield Panel(box)
            yield Thumbnail(picture, rule.example, shows_errors=True)
            yield Label(title, rule.title, 17, self.theme.warm, bold=True, align="centre")
            yield Label(text, rule.text, 15, align="centre", from_top=True)
        yield from self._build_controls(controls, _mouse_controls(self.app.settings, self.variant))

    def _build_controls(self, box: Box, controls: _Columns) -> Widgets:
        yield Panel(box)
        columns = box.inset(18, 12).columns(len(controls), 14)
        for column, (heading, lines) in zip(columns, controls.items(), strict=True):
            title, *rows = column.rows(len(lines) + 1)
            yield Label(title, heading, 16, self.theme.warm, bold=True)
            key_width = max(width_of(keys, 14, bold=True) for keys, _ in lines) + 4
            for row, (keys, meaning) in zip(rows, lines, strict=True):
                left, right = row.cut_left(key_width, 14)
                yield Label(left, keys, 14, bold=True)
                yield Label(right, _in_words_of(self.variant, meaning), 14, self.theme.muted)
