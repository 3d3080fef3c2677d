"""A few puzzles to choose one from: a round of the campaign, or a paste in the editor."""

from collections.abc import Callable, Sequence
from functools import partial

from lamplighter.engine import Game, words
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import progress, wording
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.pager import Pager
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Card,
    Icon,
    Label,
    Panel,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import Colour

_CARD_WIDTH, _CARD_HEIGHT = 176, 196
_LESSON_HEIGHT = 76
_MOST_ENLARGED = 6
"""The most puzzles that get larger cards, in two rows."""


class GalleryScreen(Screen):
    def __init__(
        self,
        app: App,
        title: str,
        games: Sequence[Game],
        lesson: str,
        on_choose: Callable[[Game], object],
    ) -> None:
        super().__init__(app)
        self.title = title
        self.games = games
        self._lesson = lesson
        self._on_choose = on_choose
        self._as_saved: dict[int, Game] = {}
        self._best = progress.best_results(app.store)
        unsolved = (n for n, game in enumerate(games) if game.puzzle.fingerprint not in self._best)
        first = next(unsolved, 0)
        self._pager = Pager(first)
        self.focus = _card_name(first)

    def on_show(self) -> None:
        self._as_saved, self._best = {}, progress.best_results(self.app.store)
        self._solved = sum(game.puzzle.fingerprint in self._best for game in self.games)

    def shortcuts(self) -> dict[str, Action]:
        return self._pager.shortcuts()

    def update(self, area: Box) -> None:
        self._pager.fit(len(self.games), len(self._card_boxes(self.page(area)[1])))
        for index in self._pager.items - self._as_saved.keys():
            game = self.games[index]
            saved = progress.with_saved_marks(self.app.store, game.puzzle)
            self._as_saved[index] = game if game.has_marks else saved

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        pages, header = header.cut_right(170, 14)
        yield from self.header(header, self.title, self._subtitle())
        if self._lesson:
            lesson = body._replace(height=_LESSON_HEIGHT)
            icon, text = lesson.inset(18, 6).cut_left(26, 14)
            yield Panel(lesson)
            yield Icon(icon, "bulb", self.theme.warm)
            yield Label(text, self._lesson, 16)
        for box, index in zip(self._card_boxes(body), self._pager.items, strict=False):
            yield from self._build_card(box, index)
        yield from self._pager.build(pages)

    def _card_boxes(self, body: Box) -> list[Box]:
        body = body.cut_top(_LESSON_HEIGHT, 12)[1] if self._lesson else body
        rows, columns = int(body.height // _CARD_HEIGHT), int(body.width // _CARD_WIDTH)
        if len(self.games) <= _MOST_ENLARGED and rows > 1:
            rows, columns = 2, 2 if len(self.games) == 4 else 3
        return body.grid(rows, columns, 12)

    def _subtitle(self) -> str:
        return f"{words.quantity(len(self.games), 'puzzle')}, {self._solved or 'none'} solved"

    def _build_card(self, box: Box, index: int) -> Widgets:
        game = self._as_saved[index]
        puzzle = game.puzzle
        facts, rest = box.inset(12, 10).cut_bottom(19)
        title, picture = rest.cut_bottom(22, 6)
        yield Card(box, _card_name(index), partial(self._open, index))
        yield Thumbnail(picture.inset(0, 2), game)
        name = puzzle.title or f"Puzzle {index + 1}"
        yield Label(title, name, 15, bold=True, align="centre")
        note, colour = self._note(game)
        yield Label(facts, f"{wording.size_of(puzzle)}  ·  {note}", 13, colour, align="centre")

    def _note(self, game: Game) -> tuple[str, Colour]:
        theme, puzzle = self.theme, game.puzzle
        if best := self._best.get(puzzle.fingerprint):
            is_timed = best.seconds is not None and self.app.settings.shows_clock
            time = f" in {wording.clock_time(best.seconds or 0)}" * is_timed
            return f"Solved{time}", theme.good
        if game.has_marks:
            return "In progress", theme.warm
        return wording.grade_of(puzzle).title() or puzzle.variant.title(), theme.muted

    def _open(self, index: int) -> None:
        self.focus = _card_name(index)
        self._on_choose(self.games[index])


def _card_name(index: int) -> str:
    return f"Puzzle {index + 1}"
