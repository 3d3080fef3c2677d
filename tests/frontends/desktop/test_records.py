"""Records are honest, and the statistics show them."""

import datetime
import json

import pytest

from lamplighter.engine import Game, grade
from lamplighter.frontends.desktop.player import statistics
from lamplighter.frontends.desktop.player.store import GameResult
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from lamplighter.frontends.desktop.screens.library.time_chart import TimeChart
from lamplighter.frontends.desktop.ui.widgets import Meter
from lamplighter.puzzles.packs import catalogue
from tests.frontends.desktop.test_getting_to_a_puzzle import finish, paste
from tests.support.boards import WORKED_EXAMPLE
from tests.support.window import solution_of

PUZZLE = Game.from_dict(WORKED_EXAMPLE).puzzle
BULBS = solution_of(PUZZLE)


def with_bulbs(cells):
    game = Game(PUZZLE)
    game.set_marks(cells, "bulb")
    return game.to_dict()


def times(window):
    return [result.seconds for result in window.app.store.results()]


@pytest.mark.parametrize("was_begun", [False, True])
@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_finish_from_imported_marks_is_solved_but_sets_no_time(
    window, play, was_begun, is_reopened
):
    if was_begun:
        play(WORKED_EXAMPLE)
        window.click(BULBS[0])
    play(with_bulbs(BULBS[:-1]))
    if is_reopened:
        window.keys("escape", "enter")
    window.wait(2)
    window.click(BULBS[-1])
    assert times(window) == [None]
    assert "imported marks" in window.text
    assert "0:02" not in window.text
    window.keys("escape", "s", "3")
    assert "Finish a puzzle" in window.text


def test_imported_marks_in_a_game_that_an_older_release_saved_set_no_time(window, play):
    saved = Game.from_dict(with_bulbs(BULBS[:-1])).to_save()
    window.app.store.save(Writer(Kind.GAME, PUZZLE.fingerprint), saved, origin="imported")
    play(WORKED_EXAMPLE)
    window.click(BULBS[-1])
    assert times(window) == [None]


@pytest.mark.parametrize("placed", [1, len(BULBS) - 1])
def test_a_solved_copy_can_be_undone_and_the_game_finished_by_hand(window, play, placed):
    play(WORKED_EXAMPLE)
    for cell in BULBS[:placed]:
        window.click(cell)
    window.wait(40)
    assert play(with_bulbs(BULBS)).is_complete
    window.keys("u")
    if placed == 1:
        window.keys("y", "u")
    window.keys("escape")
    assert (times(window), "Where you left off" in window.text) == ([], True)
    window.keys("enter")
    for cell in BULBS[placed:]:
        window.click(cell)
    (result,) = window.app.store.results()
    assert (result.seconds, result.hints) == (40, 1), "to have seen the solution is help"


def test_a_solved_copy_alone_solves_nothing_and_leaves_no_solution_behind(window, play):
    play(with_bulbs(BULBS))
    window.wait(5)
    assert not play(WORKED_EXAMPLE).has_marks
    assert times(window) == []


def test_a_solved_copy_of_a_solved_puzzle_is_not_a_second_result(window, play):
    play(WORKED_EXAMPLE)
    window.click((0, 0), button=3)
    finish(window)
    play(with_bulbs(BULBS))
    window.keys("u", "y")
    assert len(times(window)) == 1


@pytest.mark.parametrize("way", [("s", "4", "Remove 1"), ("l", "Solved", "Details 1", "Remove 2")])
def test_a_result_can_be_removed(window, play, way):
    play(WORKED_EXAMPLE)
    for seconds in (50, 2):
        window.wait(seconds)
        finish(window)
        window.keys(*["r"] * (seconds == 50))
    window.keys("escape")
    for step in (*way, "Remove"):
        window.keys(step) if len(step) == 1 else window.click(step)
    assert times(window) == [50]


@pytest.mark.parametrize("label", [None, "easy", "★★★"])
def test_a_pasted_puzzle_has_our_grade_and_the_next_is_as_hard(window, copied, label):
    grid = catalogue.find("classic-expert-1")[0].grid[::-1]
    paste(window, copied, json.dumps({"grid": grid, "difficulty": label}))
    assert "Expert" in window.text
    finish(window)
    assert window.app.store.results()[0].difficulty == "expert"
    window.keys("n")
    window.settle()
    assert window.screen.game.puzzle.grid != grid
    assert grade(window.screen.game).difficulty == "expert"


def test_a_puzzle_with_several_solutions_loses_the_grade_that_it_claims(window, copied):
    paste(window, copied, json.dumps({"grid": ["..", ".."], "difficulty": "expert"}))
    finish(window)
    assert window.app.store.results()[0].difficulty == ""


def result(day, seconds, difficulty="easy"):
    noon = datetime.datetime.combine(day, datetime.time(12)).timestamp()
    return GameResult("f", "classic", 7, 7, difficulty, seconds, 0, noon)


def test_times_are_gathered_by_grade_and_week_for_up_to_a_year():
    today, days = datetime.date(2027, 1, 6), datetime.timedelta
    monday = today - days(2)
    results = [result(monday, 10.0), result(today, 20.0), result(today, 90.0), result(today, None)]
    results += [result(monday - days(1), 7.0), result(monday - days(140), 300.0, "hard")]
    weeks = statistics.weeks_by_grade([*results, result(today - days(400), 1.0)], today)
    assert {len(each) for each in weeks.values()} == {21}
    assert [(w.monday, w.typical) for w in weeks["easy"] if w.times] == [
        (monday - days(7), 7),
        (monday, 20),
    ]
    assert [week.times for week in weeks["hard"][:2]] == [(300,), ()]


def test_the_statistics_draw_times_and_strengths(window):
    window.keys("s")
    assert window.text.count("to begin this chart") == 4
    for seconds, difficulty in ((0.0, "easy"), (30.0, "hard"), (1e9, "expert")):
        window.app.store.add_result(result(datetime.date.today(), seconds, difficulty))
    for outcome in ("found", "found", "found", "helped"):
        window.app.store.add_outcome("C6", outcome)
    window.keys("escape", "s")
    assert sum(isinstance(widget, TimeChart) for widget in window.screen.widgets) == 3
    assert "1 solved, typically in 0:30" in window.text
    window.click("Variant")
    window.click("Akagram")
    assert window.text.count("to begin this chart") == 4
    window.click("Techniques")
    assert [w.share for w in window.screen.widgets if isinstance(w, Meter) and w.share] == [0.75]
