"""The daily streak. It is worked out from the finishes each time, so it is never reset."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

_HOUR = 3600
_DAY = 24 * _HOUR
# From the start of a date in UTC. It begins 14 hours sooner in the first time zone and ends 12
# hours later in the last, and its puzzle counts on the following day too.
_EARLIEST, _LATEST = -14 * _HOUR, 2 * _DAY + 12 * _HOUR
_LONGEST_PAUSE = 2 * _DAY  # between finishes on two days in a row, in one time zone
_EPOCH = datetime.date(1970, 1, 1)
_NEARBY_DAYS = 2  # the most by which days that are finished in time can be out of order


class Streak(NamedTuple):
    days: int
    longest: int


class _CountedDay(NamedTuple):
    number: int
    """The date, in days from the epoch."""
    order: int
    """How many days were counted before it, whatever their dates."""
    first_at: float
    last_at: float


def streak_of(
    finishes: Iterable[tuple[datetime.date, float]], today: datetime.date, now: float
) -> Streak:
    """The streak from each finish's puzzle date and time, in the order in which they happened."""
    counted, number = _counted_days(finishes), (today - _EPOCH).days
    runs: list[list[_CountedDay]] = []
    for day in sorted(counted):
        if runs and _follows(runs[-1][-1], day, counted):
            runs[-1].append(day)
        else:
            runs.append([day])

    def is_alive(run: list[_CountedDay]) -> bool:
        if run[0].number > number + 1:  # the clock has been put back, or put right
            return counted[-1] in run
        return run[-1].number >= number - 1 or now - run[-1].last_at < _LONGEST_PAUSE

    return Streak(max(map(len, filter(is_alive, runs)), default=0), max(map(len, runs), default=0))


def _counted_days(finishes: Iterable[tuple[datetime.date, float]]) -> list[_CountedDay]:
    """The dates with a puzzle that was finished in time, by the clock as it was then."""
    counted: dict[int, _CountedDay] = {}
    for date, at in finishes:
        number = (date - _EPOCH).days
        if _EARLIEST <= at - number * _DAY < _LATEST:
            day = counted.get(number, _CountedDay(number, len(counted), at, at))
            counted[number] = day._replace(last_at=at)
    return list(counted.values())


def _follows(earlier: _CountedDay, later: _CountedDay, counted: list[_CountedDay]) -> bool:
    """Whether any dates between were lost to the date line, or played under a wrong clock."""
    nearby = range(earlier.number - _NEARBY_DAYS, later.number + _NEARBY_DAYS + 1)
    misdated = sum(day.number not in nearby for day in counted[earlier.order + 1 : later.order])
    missed = later.number - earlier.number - 1
    return missed <= misdated or later.first_at - earlier.last_at < _LONGEST_PAUSE
