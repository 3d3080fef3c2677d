"""The daily puzzles. Before renewing a digest, read "Rules" in docs/contributing.md."""

import datetime
import hashlib

import pytest

from lamplighter.puzzles.packs.daily import daily_puzzle
from tests.support.good_puzzles import assert_fair

MONDAY = datetime.date(2027, 1, 4)
# A step of 100 days meets every weekday in turn, and spreads the dates over thirty years.
DATES = [MONDAY + datetime.timedelta(days=100 * step) for step in range(112)]
DIGESTS = {
    "classic": "d4183dbfe60fae04",
    "akagram": "5dea82d94b5c1770",
    "regional": "892fbcc5506d3c8e",
}


@pytest.mark.parametrize("variant", DIGESTS)
def test_a_date_gives_the_same_puzzle_on_every_platform(variant):
    fingerprints = [daily_puzzle(variant, date).fingerprint for date in DATES]
    assert len(set(fingerprints)) == len(DATES)
    assert hashlib.sha256("".join(fingerprints).encode()).hexdigest()[:16] == DIGESTS[variant]


def test_one_in_full():
    assert daily_puzzle("classic", MONDAY).to_dict() == {
        "id": "daily-classic-2027-01-04",
        "title": "Daily Classic, 2027-01-04",
        "difficulty": "easy",
        "grid": ["#..#...", "2.#....", ".....3.", ".......", ".0.....", "....1.#", "...1..#"],
    }


@pytest.mark.parametrize("variant", DIGESTS)
def test_the_week_gets_harder(variant):
    week = [daily_puzzle(variant, MONDAY + datetime.timedelta(days=day)) for day in range(7)]
    grades = ("easy", "easy", "medium", "medium", "hard", "hard", "expert")
    for puzzle, difficulty in zip(week, grades, strict=True):
        assert_fair(puzzle, variant, difficulty)
    steps = [(grades.index(puzzle.difficulty), puzzle.rows) for puzzle in week]
    assert steps == sorted(set(steps))


def test_the_time_of_day_plays_no_part():
    evening = datetime.datetime.combine(MONDAY, datetime.time(23, 59))
    assert daily_puzzle("regional", evening) == daily_puzzle("regional", MONDAY)


@pytest.mark.parametrize("date", [datetime.date.min, datetime.date.max])
def test_every_date_has_one(date):
    puzzle = daily_puzzle("akagram", date)
    assert_fair(puzzle, "akagram", puzzle.difficulty)
