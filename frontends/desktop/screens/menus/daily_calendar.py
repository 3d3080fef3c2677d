"""The calendar of daily puzzles, with the streak."""

import calendar
import datetime
from collections.abc import Iterable
from functools import partial

from lamplighter.engine import Game, Puzzle, Variant, words
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import dailies, progress, wording
from lamplighter.frontends.desktop.screens.menus.month_grid import MonthGrid
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.copy_result import copy_result
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widgets import Action, Choice, Icon, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs.daily import daily_puzzle

_FIRST_DAY = datetime.date(2000, 1, 1)
_SECONDS_BETWEEN_DATE_CHECKS = 60
_DAYS = "Days"
_GAP = 12


class CalendarScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.focus = _DAYS
        self.variant = progress.last_variant(app.store)
        self.day = dailies.today()
        self._making = self.new_task()
        self._shown: Game | None = None
        """The chosen day's puzzle with the player's marks, once it has been made."""

    def on_show(self) -> None:
        self._record = dailies.DailyRecord(self.app.store)
        self._choose(self.day)

    def tick(self) -> float:
        if dailies.today() != self._record.today:
            self.on_show()
        return _SECONDS_BETWEEN_DATE_CHECKS

    def _choose(self, day: datetime.date) -> None:
        self.day, self._shown = min(max(day, _FIRST_DAY), self._record.today), None
        make = partial(daily_puzzle, self.variant, self.day)
        self._making.start(lambda _: make(), self._show)

    def _choose_variant(self, variant: Variant) -> None:
        self.variant = variant
        self._choose(self.day)

    def _show(self, puzzle: Puzzle) -> None:
        store = self.app.store
        self._shown = progress.with_saved_marks(store, dailies.as_played(store, puzzle))

    def _turn(self, months: int) -> None:
        year, month = divmod(self.day.year * 12 + self.day.month - 1 + months, 12)
        length = calendar.monthrange(year, month + 1)[1]
        self._choose(datetime.date(year, month + 1, min(self.day.day, length)))

    def _play(self) -> None:
        """Open the day's puzzle, which leads on to the rest of that day's."""
        navigation.play(self.app, Game(daily_puzzle(self.variant, self.day)))

    def _copy(self) -> None:
        puzzle = daily_puzzle(self.variant, self.day)
        copy_result(self.app, dailies.as_played(self.app.store, puzzle))

    # Commands

    def _month_commands(self) -> list[Command]:
        is_past = self.day < self._record.today.replace(day=1)
        return [
            Command("Previous month", "back", ("page up",), partial(self._turn, -1)),
            Command("Next month", "forward", ("page down",), partial(self._turn, 1), "", is_past),
        ]

    def _day_commands(self) -> list[Command]:
        chosen = self.variant, self.day
        is_solved = chosen in self._record.solved
        label = "Open" if is_solved else "Continue" if chosen in self._record.begun else "Play"
        return [
            Command(label, "play", ("p",), self._play, primary=not is_solved, name="Play"),
            Command("Copy result", "copy", ("c", "ctrl+c"), self._copy, enabled=is_solved),
        ]

    def shortcuts(self) -> dict[str, Action]:
        keys = keys_of(self._month_commands(), self._day_commands())
        for number, variant in enumerate(wording.VARIANTS, 1):
            keys[str(number)] = partial(self._choose_variant, variant)
        return keys | {"home": partial(self._choose, self._record.today)}

    # Layout

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        tabs, header = header.cut_right(330, 14)
        side, month = body.cut_right(270, _GAP)
        streak, day = side.cut_top(122, _GAP)
        solved = sum(variant is self.variant for variant, _ in self._record.solved)
        subtitle = f"{words.quantity(solved, f'{self.variant.title()} puzzle')} solved"
        yield from self.header(header, "Daily puzzles", subtitle if solved else "")
        yield Choice(tabs, "Variant", wording.VARIANTS, self.variant, self._choose_variant)
        yield from self._build_month(month)
        yield from self._build_streak(streak)
        yield from self._build_day(day)

    def _build_month(self, box: Box) -> Widgets:
        heading, grid = box.inset(16).cut_top(40, 10)
        buttons, title = heading.cut_right(88, 8)
        solved, begun = self._days_of(self._record.solved), self._days_of(self._record.begun)
        today = self._record.today
        yield Panel(box)
        yield Label(title, f"{self.day:%B %Y}", 22, bold=True)
        yield from button_row(buttons, self._month_commands(), 8, icon_only=True)
        yield MonthGrid(
            grid, _DAYS, self.day, today, solved, begun, self._choose, self._play, name=_DAYS
        )

    def _days_of(self, puzzles: Iterable[tuple[Variant, datetime.date]]) -> set[datetime.date]:
        return {day for variant, day in puzzles if variant is self.variant}

    def _build_streak(self, box: Box) -> Widgets:
        theme, record = self.theme, self._record
        days, longest = record.streak
        heading, text = box.inset(16, 14).cut_top(30, 4)
        icon, title = heading.cut_left(26, 8)
        if record.streak_with_yesterday > days + 1:
            advice = f"Solve one of yesterday’s to make it {record.streak_with_yesterday} days."
        elif any(day == record.today for _, day in record.solved):
            advice = "Today is done. Come back tomorrow."
        else:
            advice = f"Solve any one of today’s to {'keep it going' if days else 'begin one'}."
        if longest > days:
            advice += f"\nYour longest is {words.quantity(longest, 'day')}."
        yield Panel(box)
        yield Icon(icon, "flame", theme.warm if days else theme.muted)
        yield Label(title, f"{days}-day streak" if days else "No streak", 22, bold=True)
        yield Label(text, advice, 14, theme.muted, from_top=True)

    def _build_day(self, box: Box) -> Widgets:
        theme, day = self.theme, self.day
        title, rest = box.inset(16).cut_top(24)
        facts, rest = rest.cut_top(22, 8)
        buttons, rest = rest.cut_bottom(92, 8)
        result, picture = rest.cut_bottom(22, 8)
        yield Panel(box)
        yield Label(title, f"{day:%A} {day.day} {day:%B}", 18, bold=True)
        if self._shown:
            yield Label(facts, wording.facts_of(self._shown.puzzle), 14, theme.muted)
            yield Thumbnail(picture, self._shown)
        if finish := self._record.solved.get((self.variant, day)):
            text = finish.summary(shows_time=self.app.settings.shows_clock)
            yield Label(result, text, 14, theme.good, align="centre")
        for place, command in zip(buttons.rows(2, 8), self._day_commands(), strict=True):
            yield command.button(place)
