"""The calendar, the streak and the result to copy."""

import datetime
import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from lamplighter.engine import Game, Puzzle
from lamplighter.frontends.desktop.player import schema
from lamplighter.frontends.desktop.player.dailies import DailyRecord
from lamplighter.frontends.desktop.player.skills import skills_of
from lamplighter.frontends.desktop.player.store import FILE_NAME, Store
from lamplighter.frontends.desktop.player.streak import streak_of
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.packs.daily import daily_puzzle
from tests.support.window import Window, solution_of

DATA = Path(__file__).parent / "data"
NEW_YEAR = datetime.datetime(2027, 1, 1, tzinfo=datetime.UTC)


def date(day):
    """A day of January 2027, or counting on from there."""
    return NEW_YEAR.date() + datetime.timedelta(day - 1)


def moment(day, hour=12, zone=0):
    return (NEW_YEAR + datetime.timedelta(day - 1, hours=hour - zone)).timestamp()


def on_the_day(*days):
    return [(date(day), moment(day)) for day in days]


def streak(finishes, day, hour=12, zone=0):
    return streak_of(finishes, date(day), moment(day, hour, zone))


@pytest.fixture
def set_clock(monkeypatch):
    """Sets the time to noon, wherever the tests are run."""

    def set_to(day):
        noon = datetime.datetime.combine(date(day), datetime.time(12)).timestamp()
        monkeypatch.setattr(time, "time", lambda: noon)

    set_to(6)
    return set_to


def finish(window, seconds=0):
    window.wait(seconds)
    for cell in solution_of(window.screen.game.puzzle):
        window.click(cell)


# The streak


@pytest.mark.parametrize(
    ("days", "today", "expected"),
    [
        ((), 1, (0, 0)),
        ((1, 2, 2, 3), 3, (3, 3)),
        ((1, 2, 3), 4, (3, 3)),
        ((1, 2, 3), 5, (0, 3)),
        ((1, 2, 3, 5), 5, (1, 3)),
        ((1, 3, 5, 7), 7, (1, 1)),
    ],
)
def test_a_streak_is_days_in_a_row(days, today, expected):
    assert streak(on_the_day(*days), today) == expected


def test_yesterday_can_be_made_up_but_not_last_week():
    assert streak([*on_the_day(1, 2, 4), (date(3), moment(4, 23))], 4).days == 4
    assert streak([*on_the_day(9), *((date(day), moment(9)) for day in range(1, 7))], 9) == (1, 1)
    assert streak([(date(day), moment(1)) for day in range(5, 20)], 1) == (0, 0)


@pytest.mark.parametrize("hour", [0, 12, 23.9])
def test_no_change_of_time_zone_breaks_it(hour):
    for home in range(-12, 15):
        for away in range(-12, 15):
            moments = [moment(1, hour, home) + 86400 * day for day in range(6)]
            zones = [home] * 3 + [away] * 3
            dates = [
                datetime.datetime.fromtimestamp(at + 3600 * zone, datetime.UTC).date()
                for at, zone in zip(moments, zones, strict=True)
            ]
            finishes = list(zip(dates, moments, strict=True))
            assert streak_of(finishes[:3], dates[3], moments[3]).days == 3
            assert streak_of(finishes, dates[5], moments[5]).days == len(set(dates))


@pytest.mark.parametrize("error", [-9000, -30, 30, 400])
def test_a_wrong_clock_destroys_nothing(error):
    before, misdated = on_the_day(1, 2, 3), on_the_day(4 + error, 5 + error, 6 + error)
    assert streak(before, 4 + error) == (3 if error < 0 else 0, 3)
    assert streak(before, 4).days == 3
    assert streak([*before, *misdated, *on_the_day(7)], 7).days == 4
    assert streak([*before, *misdated, *on_the_day(8)], 8).days == 1


# The calendar


@pytest.mark.usefixtures("set_clock")
def test_a_past_daily_is_played_and_shared_by_keyboard(window, copied):
    window.keys("d", "2", "up", "left", "enter")
    puzzle = window.screen.game.puzzle
    assert puzzle == daily_puzzle("akagram", datetime.date(2026, 12, 29))
    window.keys("x", "escape")
    assert window.widget("Days").begun == {datetime.date(2026, 12, 29)}
    window.keys("c", "p", "r")
    assert copied == [""]
    finish(window, 83)
    window.keys("r")
    finish(window, 5)
    window.keys("escape", "c")
    assert copied[-1] == (
        "Lamplighter: Daily Akagram, 2026-12-29\n8 × 8, easy\n💡 Solved in 1:23 without help"
    )
    assert "No streak" in window.text
    assert window.widget("Days").solved == {datetime.date(2026, 12, 29)}
    window.keys("1")
    assert window.widget("Days").solved == set()


@pytest.mark.usefixtures("set_clock")
def test_the_calendar_stops_at_today(window):
    window.keys("d", "down", "right", "page down")
    assert window.screen.day == date(6)
    window.keys("up", "right", "page up")
    assert window.screen.day == datetime.date(2026, 11, 30)
    window.keys("home")
    for day, chosen in ((7, 6), (2, 2)):
        window.click(window.app.canvas.rect(window.widget("Days").days()[date(day)]))
        assert window.screen.day == date(chosen)
    window.click(window.app.canvas.rect(window.widget("Days").days()[date(2)]))
    assert window.screen.game.puzzle == daily_puzzle("classic", date(2))


def test_the_streak_grows_with_any_variant_and_outlasts_a_wrong_clock(set_clock, copied):
    for day, variant in ((4, "1"), (5, "3"), (7, "2")):
        set_clock(day)
        with Window() as window:
            window.keys("d", variant, "enter")
            finish(window)
    set_clock(900)
    with Window() as window:
        assert "streak" not in window.text
        window.keys("d")
        set_clock(7)
        window.wait(60)
        assert "yesterday’s to make it 4 days" in window.text
        window.keys("left", "enter", "h")
        window.settle()
        window.keys("r")
        finish(window)
        window.app.change_settings(shows_clock=False)
        window.keys("c", "escape", "escape")
        assert "4-day streak" in window.text
    assert copied[-1].endswith("\n💡 Solved with help once\n🔥 4-day streak")


@pytest.mark.usefixtures("set_clock")
def test_a_daily_counts_however_it_is_opened_but_a_namesake_does_not(window, play):
    daily = daily_puzzle("classic", date(6))
    for puzzle, days in ((Puzzle(["."], id=daily.id), 0), (daily, 1)):
        play(puzzle)
        finish(window)
        assert DailyRecord(window.app.store).streak.days == days


# Stores


def copy_store(name, home):
    home.mkdir()
    return shutil.copy(DATA / name, home / FILE_NAME)


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = ("settings", "games", "results", "drafts")
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.mark.parametrize("name", ["store-1-dailies.sqlite3", "store-2.sqlite3"])
@pytest.mark.usefixtures("set_clock")
def test_a_daily_of_an_older_generator_keeps_its_board_tick_time_and_streak(home, name):
    with closing(sqlite3.connect(copy_store(name, home))) as connection:
        (text,) = connection.execute("SELECT game FROM games WHERE NOT is_finished").fetchone()
    begun = Game.from_save(json.loads(text))
    assert begun.has_marks
    assert begun.puzzle.grid != daily_puzzle("regional", date(6)).grid
    for _ in ("as it was stored", "in today's version"):
        with Window() as window:
            window.settle()
            assert "Solved" in window.text
            assert "3-day streak" in window.text
            window.click("Daily Regional")
            assert window.screen.game.marks == begun.marks
            assert window.screen.attempt.seconds == 95
    with Window() as window:
        navigation.play(window.app, Game(daily_puzzle("regional", date(6))))
        window.step()
        assert window.screen.game.puzzle.fingerprint == begun.puzzle.fingerprint
        assert window.screen.attempt.origin == "daily"
        assert DailyRecord(window.app.store).streak == (3, 3)


def test_a_bundled_puzzle_that_has_moved_keeps_its_game_and_takes_its_new_name(window):
    moved = catalogue.find("classic-hard-31")[0]
    older = Game(moved.replace(id="classic-expert-3", difficulty="expert"))
    older.set_mark(*solution_of(moved)[0], "bulb")
    for game in (older, Game(moved)):
        navigation.play(window.app, game)
        window.step()
        assert window.screen.game.marks == older.marks
        assert (window.screen.game.puzzle, window.screen.attempt.origin) == (moved, "bundled")


@pytest.mark.parametrize("name", ["store-1-dailies.sqlite3", "store-2.sqlite3"])
@pytest.mark.usefixtures("set_clock")
def test_each_version_of_the_store_opens_with_its_dailies(home, name):
    before = rows_of(path := copy_store(name, home))
    with closing(Store()) as store:
        record = DailyRecord(store)
        assert store.take_notice() == ""
        practised = skills_of(store)["C6"].summary()
    assert record.streak == (3, 3)
    assert record.solved["akagram", date(5)] == (95, 0)
    assert record.begun == {("regional", date(6))}
    assert practised == ("1 of 2 found, helped once" if "2" in name else "Not tried yet")
    assert rows_of(path) == before
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (schema.SCHEMA_VERSION,)


@pytest.mark.usefixtures("set_clock")
def test_a_damaged_game_does_not_stop_the_migration(home):
    path = copy_store("store-1-dailies.sqlite3", home)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE games SET game = '{' WHERE game LIKE '%2027-01-04%'")
    with closing(Store()) as store:
        assert (store.take_notice(), DailyRecord(store).streak.days) == ("", 2)


@pytest.mark.usefixtures("set_clock")
def test_a_store_that_is_locked_is_migrated_in_memory_and_then_for_good(home, monkeypatch):
    monkeypatch.setattr("lamplighter.frontends.desktop.player.database._LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(copy_store("store-1-dailies.sqlite3", home))) as other:
        other.execute("BEGIN IMMEDIATE")
        store = Store()
        store.add_outcome("C6", "found")
        assert (store.can_save, DailyRecord(store).streak.days) == (False, 3)
    store.close()
    with closing(Store()) as store:
        assert (store.outcomes(), DailyRecord(store).streak.days) == ([("C6", "found")], 3)


def test_a_store_of_version_1_with_other_tables_is_set_aside_unchanged(home):
    path = Path(copy_store("store-1-dailies.sqlite3", home))
    path.write_bytes(damaged := path.read_bytes().replace(b"game TEXT", b"gone TEXT"))
    with closing(Store()) as store:
        assert store.can_save
    assert [aside.read_bytes() for aside in home.glob("*damaged*.sqlite3")] == [damaged]
