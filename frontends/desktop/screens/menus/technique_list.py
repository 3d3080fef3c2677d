"""The techniques to practise, with the player's record in each and a suggestion."""

import math
from functools import cache, partial

from lamplighter.engine import Game, Variant
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import progress, skills
from lamplighter.frontends.desktop.player.wording import VARIANTS
from lamplighter.frontends.desktop.reasons.reason import with_marks
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import (
    Button,
    Card,
    Choice,
    Icon,
    Label,
    Meter,
    Panel,
    Widgets,
)
from lamplighter.frontends.scene.cell_appearance import Highlight, Highlights
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs.diagrams import diagram
from lamplighter.puzzles.packs.lessons import technique_texts

_SUGGESTED = "Suggested"
_COLUMNS = 4
_LEAST_WORDS_WIDTH = 118
_GAP = 10


class TechniqueListScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.focus = _SUGGESTED
        self.variant = progress.last_variant(app.store)

    def on_show(self) -> None:
        self._choose(self.variant)

    def _choose(self, variant: Variant) -> None:
        self.variant, record = variant, skills.skills_of(self.app.store)
        self._skills = {code: record[code] for code in technique_texts(variant)}
        self.suggestion = skills.suggestion(self.app.store, variant)

    def _practise(self, code: str) -> None:
        self.app.go_to.practice(self.variant, code)

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        tabs, header = header.cut_right(330, 14)
        suggestion, cards = body.cut_top(76, 14)
        learnt, count = sum(skill.is_learnt for skill in self._skills.values()), len(self._skills)
        yield from self.header(header, "Practice", f"{learnt} of {count} techniques learnt")
        yield Choice(tabs, "Variant", VARIANTS, self.variant, self._choose)
        yield from self._build_suggestion(suggestion)
        rows = math.ceil(count / _COLUMNS)
        grid = cards.cut_top(min(cards.height, rows * 136))[0].grid(rows, _COLUMNS, _GAP)
        for box, code in zip(grid, self._skills, strict=False):
            yield from self._build_card(box, code)

    def _build_suggestion(self, box: Box) -> Widgets:
        theme, (code, reason) = self.theme, self.suggestion
        icon, rest = box.inset(18, 14).cut_left(30, 16)
        button, words = rest.cut_right(170, 14)
        title, below = words.cut_top(27)
        yield Panel(box)
        yield Icon(icon, "target", theme.warm)
        yield Label(title, f"Practise next: {TECHNIQUES[code].name}", 20, bold=True)
        yield Label(below, reason, 14, theme.muted)
        practise = partial(self._practise, code)
        yield Button(button, "Practise", practise, "play", primary=True, name=_SUGGESTED)

    def _build_card(self, box: Box, code: str) -> Widgets:
        theme, technique, skill = self.theme, TECHNIQUES[code], self._skills[code]
        inner = box.inset(10, 8)
        side = min(inner.height, inner.width * 0.36, inner.width - _LEAST_WORDS_WIDTH)
        picture, words = inner.cut_left(side, 10)
        foot, rest = words.centred(words.width, 84).cut_bottom(18)
        grade, meter = foot.cut_left(52)
        record, name = rest.cut_bottom(18)
        game, highlights = _picture_of(code)
        practise, is_suggested = partial(self._practise, code), code == self.suggestion.code
        yield Card(box, technique.name, practise, is_suggested)
        yield Thumbnail(picture, game, highlights=highlights)
        yield Label(grade, technique.difficulty.title(), 13, theme.warm, bold=True)
        yield Label(name, technique.name, 16, bold=True)
        yield Label(record, skill.summary(), 13, theme.muted)
        if skill.is_learnt:
            yield Icon(meter.cut_right(18)[0], "check", theme.good)
        else:
            yield Meter(meter.centred(meter.width, 6), skill.run / skills.FINDS_TO_LEARN)


@cache
def _picture_of(code: str) -> tuple[Game, Highlights]:
    """A tiny board just after a step of the technique, with that step's marks outlined."""
    before, step = diagram(code)
    return with_marks(before, step.marks), {mark[:2]: Highlight.TARGET for mark in step.marks}
