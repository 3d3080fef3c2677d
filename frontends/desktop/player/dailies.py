"""The player's daily puzzles: which are begun and solved, the streak, and a result to share."""

import datetime
import time
from typing import NamedTuple

from lamplighter.engine import Puzzle, Variant
from lamplighter.frontends.desktop.player import progress, wording
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.player.streak import streak_of
from lamplighter.frontends.desktop.player.versions import Kind, Stage
from lamplighter.puzzles.packs.daily import parse_name


class FirstFinish(NamedTuple):
    """A daily's result. Playing it again, with the answer known, does not improve it."""

    seconds: float | None
    hints: int

    def summary(self, *, shows_time: bool) -> str:
        return wording.finish_in_words(self.seconds, self.hints, shows_time=shows_time)


def today() -> datetime.date:
    return datetime.date.fromtimestamp(time.time())


def as_played(store: Store, puzzle: Puzzle) -> Puzzle:
    """The board that the player has played as this daily, which another release may have made."""
    keys = [key for key, name in store.dailies().items() if name == puzzle.id]
    keys.sort(key=lambda key: key != puzzle.fingerprint)
    versions = (version for key in keys for version in store.versions(Kind.GAME, key))
    games = (progress.game_from_save(each) for each in versions if each.stage != Stage.OPENED)
    return next((game.puzzle for game in games if game), puzzle)


class DailyRecord:
    """What the store holds of the daily puzzles, as of now."""

    def __init__(self, store: Store) -> None:
        self.today, now = today(), time.time()
        days = {key: day for key, name in store.dailies().items() if (day := parse_name(name))}
        begun = (key for key, stage, *_ in store.game_summaries() if stage == Stage.BEGUN)
        self.begun = {days[key] for key in begun if key in days}
        self.solved: dict[tuple[Variant, datetime.date], FirstFinish] = {}
        finishes = []
        for result in store.results():
            if day := days.get(result.fingerprint):
                self.solved.setdefault(day, FirstFinish(result.seconds, result.hints))
                finishes.append((day[1], result.finished_at))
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
