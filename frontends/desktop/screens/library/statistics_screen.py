"""The statistics: times over the weeks, strength by technique, best times and every result."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from statistics import median

from lamplighter.engine import Variant, words
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.desktop.player import dailies, library, progress, skills, statistics
from lamplighter.frontends.desktop.player.store import GameResult
from lamplighter.frontends.desktop.player.wording import (
    VARIANTS,
    clock_time,
    moment_in_words,
    quantity,
)
from lamplighter.frontends.desktop.screens.library import result_removal
from lamplighter.frontends.desktop.screens.library.time_chart import TimeChart
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.drop_down import drop_down
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.pager import Pager
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Choice,
    Icon,
    Label,
    Meter,
    Panel,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs.lessons import technique_texts

_ROW_HEIGHT, _GAP = 38, 10
_BEST_COLUMNS = {"Kind": 3.0, "Solved": 1, "Best": 1, "Without help": 1.4, "Typical": 1}
_RESULT_COLUMNS = {"When": 2.2, "Puzzle": 2.4, "Kind": 2.6, "Time": 1, "Help": 0.9}
_NO_RESULTS = "Finish a puzzle, and its time will be here."


class Tab(StrEnum):
    TIMES = "Times"
    TECHNIQUES = "Techniques"
    BEST = "Best times"
    RESULTS = "Results"


_CAPTIONS = {
    Tab.TIMES: "Each bar is a week: solid up to your best time, and pale up to your typical one.",
    Tab.TECHNIQUES: "A find in Practice makes a bar grow. A miss or a hint makes it shrink.",
    Tab.BEST: "Times are compared within one variant, size and grade.",
    Tab.RESULTS: "Every finish, the latest first.",
}


class StatisticsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tab = Tab.TIMES
        self.variant: Variant | None = None
        self._pager = Pager()

    def on_show(self) -> None:
        store = self.app.store
        puzzles = library.Library(store)
        known = {e.fingerprint: e for e in puzzles.collections[library.SOLVED].entries}
        self._titles = {key: puzzles.title_of(entry) for key, entry in known.items()}
        # Older releases recorded no grade for an imported puzzle.
        self._all_results = [
            r._replace(difficulty=known[r.fingerprint].grade)
            if r.fingerprint in known and not r.difficulty
            else r
            for r in store.results()
        ]
        self._solved = len(progress.best_results(store))
        self._skills = skills.skills_of(store)
        self._add_up()

    def _add_up(self) -> None:
        results = [r for r in self._all_results if self.variant in (None, r.variant)]
        self._results = results[::-1]
        self._weeks = statistics.weeks_by_grade(results, dailies.today())
        self._bests = statistics.best_of_each_kind(results)
        variants = [self.variant] if self.variant else VARIANTS
        codes = {code for variant in variants for code in technique_texts(variant)}
        self._techniques = [(TECHNIQUES[c], self._skills[c]) for c in TECHNIQUES if c in codes]

    def _choose_tab(self, tab: Tab) -> None:
        self.tab, self._pager = tab, Pager()

    def _choose_variant(self, variant: Variant | None) -> None:
        self.variant, self._pager = variant, Pager()
        self._add_up()

    def shortcuts(self) -> dict[str, Action]:
        tabs = {str(n): partial(self._choose_tab, tab) for n, tab in enumerate(Tab, 1)}
        return self._pager.shortcuts() | tabs

    def update(self, area: Box) -> None:
        count = {Tab.BEST: len(self._bests), Tab.RESULTS: len(self._results)}.get(self.tab, 0)
        self._pager.fit(count, len(_rows_in(self._parts(area)[2])) - 1)

    def _parts(self, area: Box) -> tuple[Box, Box, Box]:
        header, body = self.page(area)
        return header, *body.inset(0, -3).cut_top(36, _GAP)

    def build(self, area: Box) -> Widgets:
        header, line, body = self._parts(area)
        tabs, header = header.cut_right(440, 14)
        variant, line = line.cut_right(140, _GAP)
        has_pages = self.tab in (Tab.BEST, Tab.RESULTS)
        pages, caption = line.cut_right(160 * has_pages, _GAP)
        solved = f"{quantity(self._solved, 'puzzle')} solved" if self._solved else ""
        yield from self.header(header, "Statistics", solved)
        yield Choice(tabs, "View", {tab: tab.value for tab in Tab}, self.tab, self._choose_tab)
        yield Label(caption, _CAPTIONS[self.tab], 14, self.theme.muted)
        yield from self._pager.build(pages)
        options = {each: VARIANTS[each] if each else "Any variant" for each in (None, *VARIANTS)}
        yield drop_down(self.app, variant, "Variant", options, self.variant, self._choose_variant)
        yield from {
            Tab.TIMES: self._build_times,
            Tab.TECHNIQUES: self._build_techniques,
            Tab.BEST: self._build_bests,
            Tab.RESULTS: self._build_results,
        }[self.tab](body)

    def _build_times(self, body: Box) -> Widgets:
        theme = self.theme
        for box, (grade, weeks) in zip(body.grid(2, 2, _GAP), self._weeks.items(), strict=True):
            heading, chart = box.inset(14, 12).cut_top(24, 4)
            name, summary = heading.cut_left(90)
            yield Panel(box)
            yield Label(name, grade.title(), 17, bold=True)
            if times := [time for week in weeks for time in week.times]:
                text = f"{len(times):,} solved, typically in {clock_time(median(times))}"
                yield Label(summary, text, 14, theme.muted, align="right")
                yield TimeChart(chart, weeks)
            else:
                text = (
                    f"Solve {'an' if grade[0] == 'e' else 'a'} {grade} puzzle to begin this chart."
                )
                yield Label(chart, text, 15, theme.muted, align="centre")

    def _build_techniques(self, body: Box) -> Widgets:
        theme, count = self.theme, (len(self._techniques) + 1) // 2
        inner = body.inset(18, 12)
        columns = inner.cut_top(min(inner.height, count * 60))[0].columns(2, 32)
        yield Panel(body)
        places = [box for column in columns for box in column.rows(count)]
        for box, (technique, skill) in zip(places, self._techniques, strict=False):
            line, bar = box.centred(box.width, 30).cut_top(21, 2)
            tick, line = line.cut_right(16 * skill.is_learnt, 6 * skill.is_learnt)
            is_tried = skill.strength is not None
            yield Label(line, technique.name, 14, None if is_tried else theme.muted, bold=is_tried)
            yield Label(line, skill.summary(), 12, theme.muted, align="right")
            if skill.is_learnt:
                yield Icon(tick, "check", theme.good)
            yield Meter(bar, skill.strength or 0)

    def _build_bests(self, body: Box) -> Widgets:
        lines = [
            (
                _kind(best.fastest),
                f"{best.finishes:,}",
                _time(best.fastest),
                _time(best.unhelped),
                clock_time(best.typical),
            )
            for best in self._bests[self._pager.items.start : self._pager.items.stop]
        ]
        yield from self._build_table(body, _BEST_COLUMNS, lines)

    def _build_results(self, body: Box) -> Widgets:
        today = dailies.today()
        page = [self._results[index] for index in self._pager.items]
        lines = [
            (
                words.sentence(moment_in_words(result.finished_at, today)).rstrip("."),
                self._titles.get(result.fingerprint, "–"),
                _kind(result),
                _time(result),
                f"{result.hints:,}" if result.hints else "None",
            )
            for result in page
        ]
        yield from self._build_table(body, _RESULT_COLUMNS, lines)
        for row, index in zip(_rows_in(body)[1:], self._pager.items, strict=False):
            ask = partial(
                result_removal.ask_to_remove, self.app, self._results[index], self.on_show
            )
            box, name = row.inset(4, 3).cut_right(34)[0], f"Remove {index + 1}"
            yield Button(
                box, name, ask, "bin", icon_only=True, quiet=True, tip="Remove this result"
            )

    def _build_table(
        self, body: Box, columns: dict[str, float], lines: Sequence[Sequence[str]]
    ) -> Widgets:
        theme = self.theme
        yield Panel(body)
        if not lines:
            yield Label(body, _NO_RESULTS, 17, theme.muted, align="centre")
            return
        for number, (row, line) in enumerate(zip(_rows_in(body), (columns, *lines), strict=False)):
            if number % 2:
                yield Panel(row, theme.control, theme.control, 8)
            rest = row.inset(14, 0).centred(row.width, 22).cut_right(26)[1]
            unit = rest.width / sum(columns.values())
            for (heading, share), text in zip(columns.items(), line, strict=True):
                cell, rest = rest.cut_left(unit * share - 8, 8)
                is_best = heading == "Without help"
                colour = theme.muted if not number else theme.warm if is_best else None
                yield Label(cell, text, 15 if number else 14, colour, bold=is_best or not number)


def _rows_in(body: Box) -> list[Box]:
    return body.inset(12, 8).rows(max(2, int((body.height - 16) // _ROW_HEIGHT)))


def _kind(result: GameResult) -> str:
    size = f"{result.rows} × {result.columns}"
    return " · ".join(filter(None, (result.variant.title(), size, result.difficulty.title())))


def _time(result: GameResult | None) -> str:
    return "–" if result is None or result.seconds is None else clock_time(result.seconds)
