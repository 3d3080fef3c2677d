"""The campaign's rounds and the packs, with the player's progress in each."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lamplighter.engine import Difficulty, Game, Puzzle, Variant
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import progress
from lamplighter.frontends.desktop.player.wording import GRADE_MEANINGS, VARIANTS
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import Card, Choice, Icon, Label, Meter, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs import campaign, catalogue

_ROOMY_HEIGHT = 130


class PuzzleGroup(NamedTuple):
    title: str
    caption: str
    puzzles: Sequence[Puzzle]
    lesson: str = ""


class PackBrowser(Screen):
    """A card for each round or pack. None is locked, and the first unfinished one is marked."""

    title = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.variant = progress.last_variant(app.store)

    def groups(self) -> list[PuzzleGroup]:
        raise NotImplementedError

    def on_show(self) -> None:
        self._choose(self.variant)
        self.focus = self.focus or self._groups[self._current or 0].title

    def _choose(self, variant: Variant) -> None:
        self.variant, store = variant, self.app.store
        self._groups, solved = self.groups(), progress.best_times(store)
        self._done = [sum(p.fingerprint in solved for p in g.puzzles) for g in self._groups]
        unfinished = (n for n, g in enumerate(self._groups) if self._done[n] < len(g.puzzles))
        self._current = next(unfinished, None)
        self._covers = [progress.with_saved_marks(store, g.puzzles[0]) for g in self._groups]

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        tabs, header = header.cut_right(330, 14)
        groups, done = self._groups, self._done
        total = sum(len(group.puzzles) for group in groups)
        yield from self.header(header, self.title, f"{sum(done)} of {total} solved")
        yield Choice(tabs, "Variant", VARIANTS, self.variant, self._choose)
        columns = 2 if len(groups) <= 6 else 3
        rows = math.ceil(len(groups) / columns)
        grid = body.cut_top(min(body.height, rows * 320))[0].grid(rows, columns, 12)
        for index, box in enumerate(grid[: len(groups)]):
            yield from self._build_card(box, index)

    def _build_card(self, box: Box, index: int) -> Widgets:
        theme, group, done = self.theme, self._groups[index], self._done[index]
        inner = box.inset(14 if box.height > 100 else 9)
        picture, words = inner.cut_left(min(inner.height, inner.width * 0.42), 14)
        is_roomy = words.height > _ROOMY_HEIGHT
        words = words.centred(words.width, _ROOMY_HEIGHT if is_roomy else 90)
        meter, words = words.cut_bottom(8, 2)
        first, second = words.cut_top(32 if is_roomy else 20)
        count, first = first.cut_right(54, 6)
        yield Card(box, group.title, partial(self._open, group), index == self._current)
        yield Thumbnail(picture, self._covers[index])
        if group.lesson:
            yield Label(first, group.caption, 13, theme.warm, bold=True)
            yield Label(second, group.title, 17, bold=True, from_top=True)
        else:
            yield Label(first, group.title, 22 if is_roomy else 17, bold=True)
            yield Label(second, group.caption, 15, theme.muted, from_top=True)
        yield Meter(meter.centred(meter.width, 6), done / len(group.puzzles))
        if done == len(group.puzzles):
            yield Icon(count.cut_right(20)[0], "check", theme.good)
        else:
            yield Label(count, f"{done} / {len(group.puzzles)}", 13, theme.muted, align="right")

    def _open(self, group: PuzzleGroup) -> None:
        self.focus = group.title
        title = f"{group.caption if group.lesson else VARIANTS[self.variant]}: {group.title}"
        self.app.go_to.gallery(title, list(map(Game, group.puzzles)), group.lesson)


class CampaignScreen(PackBrowser):
    title = "Campaign"

    def groups(self) -> list[PuzzleGroup]:
        return [
            PuzzleGroup(stage.title, f"Round {number}", stage.puzzles, stage.lesson)
            for number, stage in enumerate(campaign.rounds(self.variant), 1)
        ]


class PacksScreen(PackBrowser):
    title = "Packs"

    def groups(self) -> list[PuzzleGroup]:
        captions: dict[str, str] = {grade: GRADE_MEANINGS[grade] for grade in Difficulty}
        captions[catalogue.PATTERNS] = "Rings, pinwheels and more, from easy to expert."
        return [
            PuzzleGroup(kind.title(), caption, puzzles)
            for kind, caption in captions.items()
            if (puzzles := catalogue.find(catalogue.pack_name(self.variant, kind)))
        ]
