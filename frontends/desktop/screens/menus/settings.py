"""The settings."""

from functools import partial

from lamplighter.frontends.desktop.player.settings import CHOICES
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Choice, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box

_DESCRIPTIONS = {
    "theme": ("Theme", "Dim suits a dark room. Plain is black on white."),
    "interface_size": ("Interface size", "Smaller text and buttons leave more board."),
    "click_places_crosses": ("A click places", "A right click places the other mark."),
    "controls": ("Clicking a bulb", "Cycle makes it a cross. Toggle clears it, as in Regional."),
    "live_errors": ("Errors", "When to point out a broken rule."),
    "crosses_met_counts": ("Crosses", "Crossing out the cells round a finished number."),
    "shows_beams": ("Beams", "Shade the cells in line with the pointer."),
    "shows_clock": ("Clock", "Your time is recorded even if it is hidden."),
    "animates": ("Animations", "Light spreads, and sparks fly at the finish."),
}


class SettingsScreen(Screen):
    is_overlay = True

    def shortcuts(self) -> dict[str, Action]:
        return {",": self.go_back}

    def build(self, area: Box) -> Widgets:
        card = area.inset(16).centred(740, 620)
        title, rest = card.inset(28, 20).cut_top(40, 10)
        yield Panel(card, radius=18)
        yield Label(title, "Settings", 24, bold=True)
        for row, (name, options) in zip(rest.rows(len(CHOICES)), CHOICES.items(), strict=True):
            label, description = _DESCRIPTIONS[name]
            control, words = row.centred(row.width, 42).cut_right(320, 20)
            heading, small_print = words.cut_top(23)
            yield Label(heading, label, 17, bold=True)
            yield Label(small_print, description, 14, self.theme.muted)
            value, change = getattr(self.app.settings, name), partial(self._change, name)
            yield Choice(control, label, options, value, change)
        yield Button(title.cut_right(120)[0], "Done", self.go_back, primary=True)

    def _change(self, name: str, value: object) -> None:
        self.app.change_settings(**{name: value})
