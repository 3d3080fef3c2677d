"""The campaign's rounds, with the player's progress in each."""

import math
from functools import partial

from lamplighter.engine import Game, Variant
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import progress
from lamplighter.frontends.desktop.player.wording import VARIANTS
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import Card, Choice, Icon, Label, Meter, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs import campaign

_ROOMY_HEIGHT = 130
_COLUMNS = 3


class CampaignScreen(Screen):
    """A card for each round. None is locked, and the first unfinished one is marked."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.variant = progress.last_variant(app.store)

    def on_show(self) -> None:
        self._choose(self.variant)
        self.focus = self.focus or self._rounds[self._current or 0].title

    def _choose(self, variant: Variant) -> None:
        self.variant, store = variant, self.app.store
        self._rounds, solved = campaign.rounds(variant), progress.best_results(store)
        self._done = [sum(p.fingerprint in solved for p in r.puzzles) for r in self._rounds]
        unfinished = (n for n, r in enumerate(self._rounds) if self._done[n] < len(r.puzzles))
        self._current = next(unfinished, None)
        self._covers = [progress.with_saved_marks(store, r.puzzles[0]) for r in self._rounds]

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        tabs, header = header.cut_right(330, 14)
        total = sum(len(stage.puzzles) for stage in self._rounds)
        yield from self.header(header, "Campaign", f"{sum(self._done)} of {total} solved")
        yield Choice(tabs, "Variant", VARIANTS, self.variant, self._choose)
        rows = math.ceil(len(self._rounds) / _COLUMNS)
        grid = body.cut_top(min(body.height, rows * 320))[0].grid(rows, _COLUMNS, 8)
        for index, box in enumerate(grid[: len(self._rounds)]):
            yield from self._build_card(box, index)

    def _build_card(self, box: Box, index: int) -> Widgets:
        theme, stage, done = self.theme, self._rounds[index], self._done[index]
        inner = box.inset(14) if box.height > 100 else box.inset(9, 6)
        picture, words = inner.cut_left(min(inner.height, inner.width * 0.42), 14)
        is_roomy = words.height > _ROOMY_HEIGHT
        words = words.centred(words.width, _ROOMY_HEIGHT if is_roomy else 90)
        meter, words = words.cut_bottom(8, 2)
        first, second = words.cut_top(32 if is_roomy else 20)
        count, first = first.cut_right(54, 6)
        yield Card(box, stage.title, partial(self._open, index), index == self._current)
        yield Thumbnail(picture, self._covers[index])
        yield Label(first, f"Round {index + 1}", 13, theme.warm, bold=True)
        yield Label(second, stage.title, 17, bold=True, from_top=True)
        yield Meter(meter.centred(meter.width, 6), done / len(stage.puzzles))
        if done == len(stage.puzzles):
            yield Icon(count.cut_right(20)[0], "check", theme.good)
        else:
            yield Label(count, f"{done} / {len(stage.puzzles)}", 13, theme.muted, align="right")

    def _open(self, index: int) -> None:
        stage = self._rounds[index]
        self.focus, title = stage.title, f"Round {index + 1}: {stage.title}"
        games, play = list(map(Game, stage.puzzles)), partial(navigation.play, self.app)
        self.app.go_to.gallery(title, games, stage.lesson, play)
