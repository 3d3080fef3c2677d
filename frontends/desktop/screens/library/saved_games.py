"""One puzzle's saved games and results: to choose a version, or to remove something."""

from collections.abc import Callable
from functools import partial

from lamplighter.engine import Game, Puzzle, words
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import dailies, library, progress, wording
from lamplighter.frontends.desktop.player.store import Entry, GameResult
from lamplighter.frontends.desktop.player.versions import Kind, Stage, Version
from lamplighter.frontends.desktop.screens.library import result_removal
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.pager import Pager
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Icon, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box

_ROW_HEIGHT, _MOST_ROWS, _GAP = 92, 3, 8
_BOTH_KEPT = (
    "This game went on in two places, or while its folder was out of reach, so each version was "
    "kept. Opening one leaves the others as they are."
)


class SavedGamesScreen(Screen):
    """`play` opens a version, or with None a new game. `entry` is the puzzle's in the library."""

    is_overlay = is_passing = True

    def __init__(
        self,
        app: App,
        puzzle: Puzzle,
        play: Callable[[Version | None], object],
        entry: Entry | None,
    ) -> None:
        super().__init__(app)
        self._puzzle, self._play, self._entry = puzzle, play, entry
        self._pager = Pager()

    def on_show(self) -> None:
        store, key = self.app.store, self._puzzle.fingerprint
        self._games = {v: progress.game_from_save(v) for v in progress.saved_games(store, key)}
        results = [result for result in store.results()[::-1] if result.fingerprint == key]
        self._rows: list[Version | GameResult] = [*self._games, *results]

    def update(self, area: Box) -> None:
        self._pager.fit(len(self._rows), _MOST_ROWS)

    def shortcuts(self) -> dict[str, Action]:
        return self._pager.shortcuts()

    def _open(self, version: Version | None) -> None:
        self.app.back()
        self._play(version)

    def _ask_to_delete(self, version: Version) -> None:
        def delete() -> None:
            self.app.store.delete_version(version)
            self.on_show()

        text = "Its marks and its clock go for good. Your results stay."
        Dialog(
            self.app, "Delete this saved game?", text, {"Keep it": None, "Delete": delete}
        ).open()

    def _remove_entry(self, entry: Entry) -> None:
        for version in self.app.store.versions(Kind.GAME, entry.fingerprint):
            if version.stage == Stage.OPENED:
                self.app.store.delete_version(version)
        self.app.store.remove_entry(entry)
        self.app.back()

    def build(self, area: Box) -> Widgets:
        theme, count = self.theme, min(max(len(self._rows), 1), _MOST_ROWS)
        note_height = 50 * (len(self._games) > 1)
        card = area.inset(16).centred(580, 160 + note_height + count * (_ROW_HEIGHT + _GAP))
        title, rest = card.inset(24, 22).cut_top(30)
        facts, rest = rest.cut_top(22, 12)
        note, rest = rest.cut_top(note_height)
        buttons, rows = rest.cut_bottom(42, 18)
        yield Panel(card, radius=18)
        yield Label(title, wording.title_of(self._puzzle), 22, bold=True)
        yield Label(facts, wording.facts_of(self._puzzle), 14, theme.muted)
        if note_height:
            yield Label(note, _BOTH_KEPT, 15, theme.warm, from_top=True)
        for box, index in zip(rows.rows(count, _GAP), self._pager.items, strict=False):
            row = self._rows[index]
            yield Panel(box, radius=12)
            if isinstance(row, Version):
                yield from self._build_version(box, row, index + 1)
            else:
                yield from self._build_result(box, row, index + 1)
        if not self._rows:
            yield Label(rows, "You have not begun this puzzle.", 16, theme.muted, align="centre")
        yield from self._build_buttons(buttons)

    def _build_version(self, box: Box, version: Version, number: int) -> Widgets:
        theme, game = self.theme, self._games[version]
        picture, title, details, bin_ = _parts(box)
        button, title = title.cut_right(96, _GAP)
        saved = f"Game saved {wording.moment_in_words(version.saved_at, dailies.today())}"
        yield Label(title, saved, 16, bold=True)
        if game:
            text = _marks_in_words(game)
            if self.app.settings.shows_clock and not game.is_complete:  # a result has its own time
                text += f" in {wording.clock_time(version.seconds)}"
            yield Thumbnail(picture, game)
            place, play = (
                button._replace(y=bin_.y, height=bin_.height),
                partial(self._open, version),
            )
            yield Button(place, "Open", play, primary=True, name=f"Open {number}")
        else:
            text = "It is damaged, and cannot be opened."
            yield Icon(picture.centred(30, 30), "warning", theme.bad)
        yield Label(details._replace(width=title.width), text, 14, theme.muted)
        delete = partial(self._ask_to_delete, version)
        yield Button(
            bin_, f"Delete {number}", delete, "bin", icon_only=True, tip="Delete this game"
        )

    def _build_result(self, box: Box, result: GameResult, number: int) -> Widgets:
        picture, title, details, bin_ = _parts(box)
        when = wording.moment_in_words(result.finished_at, dailies.today())
        summary = wording.finish_in_words(result.seconds, result.hints, shows_time=True)
        yield Icon(picture.centred(30, 30), "check", self.theme.good)
        yield Label(title, f"Result recorded {when}", 16, bold=True)
        yield Label(details, summary, 14, self.theme.muted)
        remove = partial(result_removal.ask_to_remove, self.app, result, self.on_show)
        yield Button(
            bin_, f"Remove {number}", remove, "bin", icon_only=True, tip="Remove this result"
        )

    def _build_buttons(self, box: Box) -> Widgets:
        entry, (close, rest) = self._entry, box.cut_right(130, 10)
        if not any(self._games.values()):
            yield Button(rest.cut_right(130)[0], "Play", partial(self._open, None), primary=True)
        yield Button(close, "Close", self.go_back)
        yield from self._pager.build(box.cut_left(160)[0])
        if entry and entry.collection in library.GROWING and not self._rows:
            yield Button(
                box.cut_left(200)[0], "Remove from the library", partial(self._remove_entry, entry)
            )


def _marks_in_words(game: Game) -> str:
    if game.is_complete:
        return "Finished"
    marks = "".join(game.marks)
    bulbs = words.quantity(marks.count("*"), words.bulb_word(game.puzzle)).capitalize()
    crosses = marks.count("x")
    return f"{bulbs} and {crosses or 'no'} cross{'es' * (crosses != 1)}"


def _parts(box: Box) -> tuple[Box, Box, Box, Box]:
    """Places for a picture, two lines of text, and a bin."""
    picture, rest = box.inset(8).cut_left(box.height - 16, 14)
    bin_, text = rest.inset(4, 0).cut_right(40, _GAP)
    title, details = text.centred(text.width, 46).cut_top(25)
    return picture, title, details, bin_.centred(40, 40)
