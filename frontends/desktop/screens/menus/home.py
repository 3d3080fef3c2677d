"""The home screen."""

import datetime
from functools import partial

from lamplighter.engine import Game, Variant
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import dailies, library, next_puzzle, progress, wording
from lamplighter.frontends.desktop.screens.menus.home_backdrop import Emblem, HomeBackdrop
from lamplighter.frontends.desktop.shell import importing, navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Card,
    Icon,
    Label,
    Meter,
    Panel,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs.daily import daily_puzzle

_GAP = 12
_PLAY_BUTTON = "Continue"
_SECONDS_BETWEEN_DATE_CHECKS = 60


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.focus = _PLAY_BUTTON
        self.dailies: list[Game] = []
        self.day: datetime.date | None = None
        self._making_dailies = self.new_task()

    def on_show(self) -> None:
        store = self.app.store
        self._solved = progress.best_results(store)
        self.suggested = next_puzzle.suggestion(store)
        self._saved = next(
            iter(progress.saved_games(store, self.suggested.puzzle.fingerprint)), None
        )
        campaigns = [p for variant in wording.VARIANTS for p in progress.campaign_of(variant)]
        self._campaign = sum(p.fingerprint in self._solved for p in campaigns), len(campaigns)
        self._is_newcomer = not (self._solved or store.latest_game())
        self._show_dailies(self.dailies)

    def tick(self) -> float:
        if (today := dailies.today()) != self.day:
            self.day = today
            self._making_dailies.start(
                lambda _: [Game(daily_puzzle(variant, today)) for variant in wording.VARIANTS],
                self._show_dailies,
            )
        return _SECONDS_BETWEEN_DATE_CHECKS

    def _show_dailies(self, games: list[Game]) -> None:
        self.dailies, store = games, self.app.store
        puzzles = (dailies.as_played(store, game.puzzle) for game in games)
        self._shown_dailies = [progress.with_saved_marks(store, puzzle) for puzzle in puzzles]
        self._streak = dailies.DailyRecord(store).streak.days

    # Commands

    def _cards(self) -> list[Command]:
        """The commands of the cards, which show their tips."""
        go_to, every_puzzle = self.app.go_to, partial(self.app.go_to.library, library.Selection())
        return [
            Command("Campaign", "flag", ("c",), go_to.campaign),
            Command("Practice", "target", ("t",), go_to.techniques, "By technique"),
            Command("Library", "book", ("l", "p"), every_puzzle, "Packs and your own"),
            Command("New puzzle", "spark", ("n",), go_to.new_puzzle, "Made to order"),
        ]

    def _tools(self) -> list[Command]:
        """The commands of the row of buttons."""
        go_to, paste = self.app.go_to, partial(importing.paste, self.app)
        edit = partial(navigation.resume_editing, self.app)
        choose = partial(importing.choose_file, self.app)
        return [
            Command("Statistics", "chart", ("s", "b"), go_to.statistics, "Times and techniques"),
            Command("Editor", "editor", ("e",), edit, "Set your own puzzles"),
            Command("Open", "folder", ("ctrl+o",), choose, "A file or a folder of puzzles"),
            Command(
                "Paste",
                "paste",
                ("ctrl+v",),
                paste,
                "A link, a grid or a screenshot; or drop a file",
            ),
        ]

    def _corner_buttons(self) -> list[Command]:
        go_to = self.app.go_to
        return [
            Command("How to play", "help", ("f1", "?"), partial(go_to.help, Variant.CLASSIC)),
            Command("Settings", "settings", (",",), go_to.settings),
        ]

    def _calendar(self) -> Command:
        tip = "Past puzzles, and your streak"
        return Command("Calendar", "calendar", ("d",), self.app.go_to.calendar, tip)

    def shortcuts(self) -> dict[str, Action]:
        keys = keys_of(self._cards(), self._tools(), self._corner_buttons(), [self._calendar()])
        return keys | {"g": partial(self.app.go_to.library, library.Selection(library.IN_PROGRESS))}

    def _continue(self) -> None:
        navigation.play(self.app, Game(self.suggested.puzzle))

    # Layout

    def build(self, area: Box) -> Widgets:
        skyline = min(190, max(96, (area.height - 500) * 0.6))
        page = area.cut_bottom(skyline - 16)[1].inset(MARGIN).centred(920, 540)
        title, rest = page.cut_top(page.height * 0.2, _GAP)
        tools, rest = rest.cut_bottom(44, _GAP)
        cards, top = rest.cut_bottom(rest.height * 0.27, _GAP)
        resume, today = top.columns(2, _GAP)
        lit_share = min(0.95, 0.3 + len(self._solved) / 200)
        yield HomeBackdrop(area, title.cut_left(400)[0], skyline, lit_share)
        yield from self._build_title(title)
        yield from (self._build_welcome if self._is_newcomer else self._build_suggestion)(resume)
        yield from self._build_today(today)
        for index, box in enumerate(cards.columns(len(self._cards()), _GAP)):
            yield from self._build_card(box, self._cards()[index], is_campaign=index == 0)
        yield from button_row(tools, self._tools(), _GAP)
        corner = title.cut_right(96)[0].centred(96, 44)
        yield from button_row(corner, self._corner_buttons(), 8, icon_only=True)

    def _build_title(self, box: Box) -> Widgets:
        emblem, words = box.cut_left(84, 18)
        name, motto = words.centred(words.width, 86).cut_top(62)
        yield Emblem(emblem.centred(0, 0).inset(-100))
        yield Label(name, "Lamplighter", 46, bold=True)
        is_saving = self.app.store.can_save
        text = "Light every corner of the night." if is_saving else "Progress cannot be saved."
        yield Label(motto, text, 17, self.theme.warm if is_saving else self.theme.bad)

    def _build_welcome(self, box: Box) -> Widgets:
        picture, heading, words, buttons = _parts_of_suggestion(box)
        title, text = words.cut_top(31, 4)
        skip, learn = buttons.cut_right(64, 8)
        first_game = partial(self.app.go_to.first_game, self._continue)
        yield Panel(box)
        yield Thumbnail(picture, self.suggested)
        yield Label(heading, "Start here", 14, self.theme.warm, bold=True)
        yield Label(title, "New to Akari?", 22, bold=True, from_top=True)
        yield Label(text, "Learn the rules in five clicks.", 14, self.theme.muted, from_top=True)
        yield Button(learn, "Learn", first_game, "play", primary=True, name=_PLAY_BUTTON)
        yield Button(skip, "Skip", self._continue, tip="Go straight to the first puzzle")

    def _build_suggestion(self, box: Box) -> Widgets:
        theme, game, saved = self.theme, self.suggested, self._saved
        picture, heading, words, button = _parts_of_suggestion(box)
        name = wording.title_of(game.puzzle)
        lines = self.app.canvas.fit(name, words.cut_bottom(44)[1], 22, bold=True).lines
        title, facts = words.cut_top(min(words.height - 44, 30 * len(lines) + 1), 4)
        caption = "Where you left off" if saved else "Up next" if self._solved else "Start here"
        details = wording.facts_of(game.puzzle)
        if saved and self.app.settings.shows_clock:
            details += f"\n{wording.clock_time(saved.seconds)} so far"
        yield Panel(box)
        yield Thumbnail(picture, game)
        yield Label(heading, caption, 14, theme.warm, bold=True)
        yield Label(title, name, 22, bold=True, from_top=True)
        yield Label(facts, details, 14, theme.muted, from_top=True)
        label = "Continue" if saved else "Play"
        yield Button(button, label, self._continue, "play", primary=True, name=_PLAY_BUTTON)

    def _build_today(self, box: Box) -> Widgets:
        theme, day = self.theme, self.day or dailies.today()
        heading, row = box.inset(16, 14).cut_top(38, 8)
        button, heading = heading.cut_right(116, 10)
        title, date = heading.rows(2)
        streak = f"  ·  {self._streak}-day streak" if self._streak else ""
        yield Panel(box)
        yield Label(title, f"Today’s puzzles{streak}", 14, theme.warm, bold=True)
        yield Label(date, f"{day:%A} {day.day} {day:%B}", 14, theme.muted)
        for place, shown in zip(row.columns(3, 8), self._shown_dailies, strict=False):
            puzzle = shown.puzzle
            is_solved = puzzle.fingerprint in self._solved
            note, rest = place.inset(8).cut_bottom(18)
            name, picture = rest.cut_bottom(21, 4)
            play = partial(navigation.play, self.app, Game(puzzle))
            yield Card(place, f"Daily {puzzle.variant.title()}", play)
            yield Thumbnail(picture, shown)
            yield Label(name, puzzle.variant.title(), 15, bold=True, align="centre")
            words = "Solved" if is_solved else wording.grade_of(puzzle).title()
            yield Label(note, words, 13, theme.good if is_solved else theme.muted, align="centre")
        yield self._calendar().button(button)

    def _build_card(self, box: Box, command: Command, *, is_campaign: bool) -> Widgets:
        icon, words = box.inset(14, 0).centred(box.width, 52).cut_left(28, 12)
        title, below = words.cut_top(28)
        yield Card(box, command.label, command.action)
        yield Icon(icon, command.icon, self.theme.warm)
        yield Label(title, command.label, 20, bold=True)
        if is_campaign:
            done, total = self._campaign
            count, meter = below.cut_right(60, 6)
            yield Meter(meter.centred(meter.width, 6), done / total)
            yield Label(count, f"{done} / {total}", 14, self.theme.muted, align="right")
        else:
            yield Label(below, command.tip, 14, self.theme.muted)


def _parts_of_suggestion(box: Box) -> tuple[Box, Box, Box, Box]:
    """Places for a picture, a heading, some words and a button."""
    inner = box.inset(16)
    picture, words = inner.cut_left(min(inner.height, inner.width * 0.46), 16)
    button, words = words.cut_bottom(46, 6)
    return picture, *words.cut_top(22), button
