"""The player's daily puzzles: which are begun and solved, the streak, and a result to share."""

import datetime
import time
from typing import NamedTuple

from lamplighter.engine import Puzzle, Variant
from lamplighter.frontends.desktop.player import wording
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.player.streak import streak_of
from lamplighter.puzzles.packs.daily import parse_name


class FirstFinish(NamedTuple):
    """A daily's result. Playing it again, with the answer known, does not improve it."""

    seconds: float
    hints: int

    def summary(self, *, shows_time: bool) -> str:
        time_taken = f" in {wording.clock_time(self.seconds)}" * shows_time
        helped = {0: "without help", 1: "with help once"}.get(self.hints)
        return f"Solved{time_taken} {helped or f'with help {self.hints} times'}"


def today() -> datetime.date:
    return datetime.date.fromtimestamp(time.time())


class DailyRecord:
    """What the store holds of the daily puzzles, as of now."""

    def __init__(self, store: Store) -> None:
        self.today, now = today(), time.time()
        self.begun = {named for name in store.begun_dailies() if (named := parse_name(name))}
        self.solved: dict[tuple[Variant, datetime.date], FirstFinish] = {}
        finishes = []
        for name, seconds, hints, finished_at in store.daily_finishes():
            if named := parse_name(name):
                self.solved.setdefault(named, FirstFinish(seconds, hints))
                finishes.append((named[1], finished_at))
        self.streak = streak_of(finishes, self.today, now)
        yesterday = self.today - datetime.timedelta(days=1)
        self.streak_with_yesterday = streak_of([*finishes, (yesterday, now)], self.today, now).days

    def result_text(self, puzzle: Puzzle, *, shows_time: bool) -> str:
        """A solved daily's result, with nothing of its board. Empty for any other puzzle."""
        named = parse_name(puzzle.id or "")
        if named is None or named not in self.solved:
            return ""
        variant, date = named
        lines = [
            f"Lamplighter: Daily {variant.title()}, {date}",
            f"{wording.size_of(puzzle)}, {puzzle.difficulty}",
            f"💡 {self.solved[named].summary(shows_time=shows_time)}",
        ]
        if self.streak.days > 1 and abs(self.today - date).days <= 1:
            lines.append(f"🔥 {self.streak.days}-day streak")
        return "\n".join(lines)
