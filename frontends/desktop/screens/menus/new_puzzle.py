"""Ordering a puzzle from the generator."""

from dataclasses import replace
from functools import partial
from typing import Any

from lamplighter.engine import GenerationError, Style, Variant
from lamplighter.engine.interface.generating import Recipe, reliable_sides
from lamplighter.frontends.desktop.player.wording import GRADE_MEANINGS, GRADES, VARIANTS
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import Button, Choice, Label, Panel, Stepper, Widgets
from lamplighter.frontends.scene.geometry import Box

_SIZES = {(side, side): f"{side} × {side}" for side in (7, 10, 14, 20, 30)}
_SMALLEST_SIDE = 2
_MAKE_BUTTON = "Make it"
_VARIANT_MEANINGS = {
    Variant.CLASSIC: "Akari, or Light Up: numbered walls.",
    Variant.AKAGRAM: "Numbered walls, and a total for each row and column.",
    Variant.REGIONAL: "Blank walls, and one lantern in each courtyard.",
}
_STYLE_MEANINGS = {
    Style.MIXED: "A different kind of pattern each time.",
    Style.DIAGONALS: "Slanting strokes and chevrons.",
    Style.RINGS: "Diamonds, squares and circles.",
    Style.PINWHEELS: "Blades that sweep round a hub.",
    Style.LATTICES: "Walls at even steps, like wallpaper.",
    Style.MOTIF: "One small shape, again and again.",
    Style.BLOCKS: "Solid blocks, with dots between.",
    Style.BARS: "Dominoes and longer bars.",
    Style.STARS: "Lone walls, in constellations.",
    Style.SNAKES: "Long winding walls.",
    None: "No pattern: walls at random.",
}
_STYLES = list(_STYLE_MEANINGS)


class NewPuzzleScreen(Screen):
    is_overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        style = app.settings.style
        try:
            variant, rows, columns, grade = app.settings.recipe
            self.recipe = Recipe(variant, rows, columns, grade, style=style)
        except (GenerationError, TypeError, ValueError):
            self.recipe = Recipe("classic", 10, 10, "medium", style=style)
        self.focus = _MAKE_BUTTON

    def build(self, area: Box) -> Widgets:
        recipe = self.recipe
        sure, *_, largest = reliable_sides(recipe.variant)
        card = area.inset(16).centred(620, 530)
        title, rest = card.inset(28, 24).cut_top(36, 14)
        buttons, rest = rest.cut_bottom(44, 10)
        variant, rest = rest.cut_top(80)
        grade, rest = rest.cut_top(80)
        style, size = rest.cut_top(42, 18)
        yield Panel(card, radius=18)
        yield Label(title, "New puzzle", 24, bold=True)
        for box, key, label, options, meaning in (
            (variant, "variant", "Variant", VARIANTS, _VARIANT_MEANINGS[recipe.variant]),
            (grade, "difficulty", "Grade", GRADES, GRADE_MEANINGS[recipe.difficulty]),
        ):
            line, note = box.cut_top(42, 6)
            name, control = line.cut_left(96)
            yield Label(name, label, 17, bold=True)
            change = partial(self._set, key)
            yield Choice[Any](control, label, options, getattr(recipe, key), change)
            yield Label(note.cut_left(96)[1], meaning, 14, self.theme.muted, from_top=True)
        yield from self._build_style(style)
        name, size = size.cut_left(96)
        presets, size = size.cut_top(42, 10)
        steppers, note = size.cut_top(42, 6)
        yield Label(name.cut_top(42)[0], "Size", 17, bold=True)
        yield Choice(presets, "Size", _SIZES, (recipe.rows, recipe.columns), self._resize)
        for box, key in zip(steppers.columns(2, 24), ("rows", "columns"), strict=True):
            control, name = box.cut_right(146, 10)
            limits, change = (_SMALLEST_SIDE, largest), partial(self._set, key)
            yield Label(name, key.title(), 15, self.theme.muted, align="right")
            yield Stepper(control, key.title(), getattr(recipe, key), limits, change)
        limits_text = f"Up to {largest} a side. Every grade works from {sure} × {sure}."
        yield Label(note, limits_text, 14, self.theme.muted, from_top=True)
        make, cancel = buttons.cut_right(320)[0].columns(2, 10)
        yield Button(make, "Make it", self._make, "spark", primary=True, name=_MAKE_BUTTON)
        yield Button(cancel, "Cancel", self.go_back)

    def _build_style(self, box: Box) -> Widgets:
        style = self.recipe.style
        name, box = box.cut_left(96)
        control, note = box.cut_left(200, 14)
        yield Label(name, "Walls", 17, bold=True)
        yield Stepper(
            control,
            "Walls",
            _STYLES.index(style),
            (0, len(_STYLES) - 1),
            lambda index: self._set("style", _STYLES[index]),
            text=style.title() if style else "Scattered",
        )
        yield Label(note, _STYLE_MEANINGS[style], 14, self.theme.muted)

    def _set(self, key: str, value: Any) -> None:
        order = {**vars(self.recipe), key: value}
        largest = reliable_sides(order["variant"])[-1]
        rows, columns = min(order["rows"], largest), min(order["columns"], largest)
        self.recipe = Recipe(
            order["variant"], rows, columns, order["difficulty"], style=order["style"]
        )

    def _resize(self, size: tuple[int, int]) -> None:
        self.recipe = replace(self.recipe, rows=size[0], columns=size[1])

    def _make(self) -> None:
        recipe = self.recipe
        order = [recipe.variant, recipe.rows, recipe.columns, recipe.difficulty]
        self.app.change_settings(recipe=order, style=recipe.style)
        navigation.play_new(self.app, recipe)
