"""What the player's results add up to: times by week, and the best of each kind of puzzle."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from lamplighter.frontends.desktop.player.store import GameResult
from lamplighter.frontends.desktop.player.wording import GRADES, moment_of

FEWEST_WEEKS, MOST_WEEKS = 8, 53


class Week(NamedTuple):
    monday: datetime.date
    times: tuple[float, ...]

    @property
    def typical(self) -> float:
        return median(self.times)


class Best(NamedTuple):
    """The times for one variant, size and grade."""

    fastest: GameResult
    unhelped: GameResult | None
    finishes: int
    typical: float


def weeks_by_grade(results: Iterable[GameResult], today: datetime.date) -> dict[str, list[Week]]:
    """Each grade's times, week by week up to this one, from the first result of the past year."""
    times: defaultdict[tuple[str, datetime.date], list[float]] = defaultdict(list)
    for result in results:
        if result.seconds is not None and result.difficulty in GRADES:
            times[result.difficulty, _monday(moment_of(result.finished_at).date())].append(
                result.seconds
            )
    mondays = [_monday(today) - datetime.timedelta(weeks=n) for n in range(MOST_WEEKS)][::-1]
    played = {monday for _, monday in times}
    while len(mondays) > FEWEST_WEEKS and mondays[0] not in played:
        del mondays[0]
    return {grade: [Week(day, tuple(times[grade, day])) for day in mondays] for grade in GRADES}


def best_of_each_kind(results: Iterable[GameResult]) -> list[Best]:
    kinds: defaultdict[object, list[GameResult]] = defaultdict(list)
    for result in sorted(results, key=lambda result: result.seconds or 0):
        if result.seconds is not None:
            kinds[result.kind].append(result)
    bests = [
        Best(
            same[0],
            next((result for result in same if not result.hints), None),
            len(same),
            median(result.seconds or 0 for result in same),
        )
        for same in kinds.values()
    ]
    return sorted(bests, key=lambda best: _order(best.fastest))


def _order(result: GameResult) -> tuple[str, int, int]:
    grade = [*GRADES, result.difficulty].index(result.difficulty)
    return result.variant, result.rows * result.columns, grade


def _monday(day: datetime.date) -> datetime.date:
    return day - datetime.timedelta(days=day.weekday())
