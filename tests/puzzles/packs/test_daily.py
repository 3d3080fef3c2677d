"""The daily puzzles. Before renewing a digest, read "Rules" in docs/contributing.md."""

import datetime
import hashlib

import pytest

from lamplighter.puzzles.packs.daily import daily_puzzle
from tests.support.good_puzzles import assert_fair, walls_of

MONDAY = datetime.date(2027, 1, 4)
# A step of 101 days meets every weekday, and every style in each of its symmetries.
DATES = [MONDAY + datetime.timedelta(days=101 * step) for step in range(24)]
DIGESTS = {
    "classic": "757e3ac3b84ed4b5",
    "akagram": "6cbb0d45acfd9d44",
    "regional": "45b6e59b95b50a55",
}


@pytest.mark.parametrize("variant", DIGESTS)
def test_a_date_gives_the_same_pattern_on_every_platform_and_none_with_a_quarter_turn(variant):
    puzzles = [daily_puzzle(variant, date) for date in DATES]
    for puzzle in puzzles:
        walls, last = walls_of(puzzle), puzzle.rows - 1
        assert walls == {(last - row, last - column) for row, column in walls}
        assert walls != {(column, last - row) for row, column in walls}
    fingerprints = [puzzle.fingerprint for puzzle in puzzles]
    assert len(set(fingerprints)) == len(DATES)
    assert hashlib.sha256("".join(fingerprints).encode()).hexdigest()[:16] == DIGESTS[variant]


def test_a_pattern_of_bent_shapes_is_mirrored():
    walls = walls_of(daily_puzzle("classic", datetime.date(2027, 1, 10)))
    assert walls == {(row, 11 - column) for row, column in walls}


def test_one_in_full():
    assert daily_puzzle("classic", MONDAY).to_dict() == {
        "id": "daily-classic-2027-01-04",
        "title": "Daily Classic, 2027-01-04",
        "difficulty": "easy",
        "grid": ["......#", "..2.3..", ".#...3.", "...0...", ".#...#.", "..1.2..", "0......"],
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
