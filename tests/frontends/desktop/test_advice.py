"""Check, Hint, the reasons, the walkthrough, the clock and the finish."""

import threading
from itertools import product

import pygame
import pytest

from lamplighter.engine import Game
from lamplighter.engine.explanation.framing import frames_of
from lamplighter.frontends.desktop.reasons.side_panel import MAIN_BUTTON
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.places import TOTAL
from lamplighter.puzzles.packs import catalogue
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION
from tests.support.window import solution_of


def ask(window, key):
    window.keys(key)
    window.settle()


def highlighted(window, kind):
    looks = window.board.appearances
    places = product(
        range(TOTAL, looks.scene.puzzle.rows), range(TOTAL, looks.scene.puzzle.columns)
    )
    return {place for place in list(places)[1:] if looks[place].highlight is kind}


def test_check_catches_a_legal_but_wrong_mark_without_saying_where(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((0, 5))
    ask(window, "c")
    assert "can still be completed" in window.text
    window.click((1, 0), button=3)
    assert "can still be completed" not in window.text
    marks = game.marks
    window.click("Check")
    window.settle()
    assert "There is a mistake" in window.text
    assert game.marks == marks
    assert not highlighted(window, Highlight.PROBLEM)


def test_going_back_lands_just_before_the_mistake_with_redo_intact(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((0, 5))
    sound = game.marks
    window.click((1, 0), button=3)
    for _ in range(20):
        window.click((4, 4))
    last = game.marks
    ask(window, "c")
    ask(window, "b")
    assert game.marks == sound
    assert "21 moves" in window.text
    window.keys(*"y" * 21)
    assert game.marks == last


def test_a_hint_changes_the_one_cell_it_names_and_gives_its_reason_on_request(window, play):
    game = play(WORKED_EXAMPLE)
    expected = Game.from_dict(WORKED_EXAMPLE)
    hint = expected.hint()
    window.click("Help")
    window.click("Hint")
    window.settle()
    assert game.marks == expected.marks
    assert hint.text in window.text
    assert hint.reason not in window.text
    assert highlighted(window, Highlight.TARGET) == {(hint.row, hint.column)}
    window.click(MAIN_BUTTON)
    window.settle()
    assert "This 0 allows no bulbs beside it." in window.text


def test_the_wait_shows_on_the_button_and_nothing_shortens_it(window, play):
    play(WORKED_EXAMPLE)
    ask(window, "h")
    assert "Hint in 5" in window.text
    window.wait(3.5)
    window.keys("u", "r", "escape")
    game = play(WORKED_EXAMPLE)
    ask(window, "h")
    window.click("Help")
    assert window.widget("Hint").label == "Hint in 2"
    assert "ready in 2 seconds" in window.app.notice
    assert not game.has_marks
    window.wait(1.5)
    assert window.widget("Hint").label == "Hint"
    ask(window, "h")
    assert game.hints_used == 2


@pytest.mark.parametrize("name", ["classic-expert-1", "akagram-hard-1", "regional-expert-1"])
def test_hints_alone_finish_a_half_played_puzzle(window, play, name):
    window.app.change_settings(animates=False)
    game = play(catalogue.find(name)[0])
    for cell in solution_of(game.puzzle)[::2]:
        window.click(cell)
    for _ in range(game.puzzle.rows * game.puzzle.columns):
        ask(window, "h")
        window.wait(5)
    assert game.is_complete
    assert f"Help used: {game.hints_used} hints" in window.text


def test_a_slow_search_leaves_the_window_live_and_its_stale_answer_unshown(
    window, play, monkeypatch
):
    game = play(WORKED_EXAMPLE)
    may_answer, answer = threading.Event(), game.check()
    monkeypatch.setattr(game, "check", lambda cancel: may_answer.wait(60) and answer)
    window.keys("c")
    window.wait(1)
    assert "Thinking…" in window.text
    window.click((0, 0))
    assert game.has_marks
    may_answer.set()
    window.app.threads.stop()
    window.step()
    assert answer.text not in window.text
    assert "Thinking…" not in window.text


def test_escape_stops_a_search_before_it_leaves_the_puzzle(window, play, monkeypatch):
    game = play(WORKED_EXAMPLE)
    monkeypatch.setattr(game, "hint", lambda cancel: cancel.wait(60))
    window.keys("h", "escape")
    window.settle()
    assert window.screen.game is game


def test_errors_on_request_are_hidden_until_the_board_is_lit(window, play):
    window.app.change_settings(live_errors=False)
    play({"grid": ["..0", "..."]})
    window.click((0, 0))
    window.click((0, 1))
    looks = window.board.appearances
    assert (looks[0, 0].is_clashing, looks[0, 2].state) == (False, "under")
    window.keys("i")
    assert "r1c1 and r1c2 light each other" in window.text
    assert highlighted(window, Highlight.PROBLEM) == {(0, 0), (0, 1)}
    window.keys("i")
    assert "The 0 at r1c3 has 1 bulb" in window.text
    window.click((1, 2))
    assert "All lit, but not done" in window.text
    assert highlighted(window, Highlight.PROBLEM) == {(0, 0), (0, 1)}
    window.app.change_settings(live_errors=True)
    window.step()
    assert (looks[0, 0].is_clashing, looks[0, 2].state) == (True, "over")


def test_totals_show_under_met_over_and_out_of_reach_and_recover_on_undo(window, play):
    play(WORKED_EXAMPLE)
    looks, states = window.board.appearances, []
    for cell in ((1, 0), (1, 5)):
        window.click(cell)
        states.append(looks[1, -1].state)
    window.keys("u", "u")
    states.append(looks[1, -1].state)
    window.drag((1, 0), (1, 5))
    assert [*states, looks[1, -1].state] == ["met", "over", "under", "unreachable"]


def test_pointing_at_a_cell_shows_its_beams(window, play):
    play({"grid": ["..#.", "....", "#..."]})
    window.point((0, 0))
    assert highlighted(window, Highlight.BEAM) == {(0, 0), (0, 1), (1, 0)}
    window.post(pygame.WINDOWLEAVE)
    assert not highlighted(window, Highlight.BEAM)


def test_the_walkthrough_goes_both_ways_and_leaves_the_marks_alone(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((0, 5))
    before = game.to_save()
    ask(window, "s")
    walk = window.screen
    window.keys("right")
    first = walk.game.marks
    assert frames_of(walk.steps[0])[0].text in window.text
    window.keys("right", "left")
    assert walk.game.marks == first
    window.click("Last step")
    assert walk.game.is_complete
    window.click("From my marks")
    window.settle()
    assert walk.game.marks == game.marks
    window.keys("escape")
    assert window.screen.game.to_save() == before


def test_a_sentence_too_long_for_its_card_can_be_read_whole(window, play, monkeypatch):
    game = play(WORKED_EXAMPLE)
    window.resize((640, 480))
    long = game.check()._replace(text="A long chain of reasons. " * 36 + "The end.")
    monkeypatch.setattr(game, "check", lambda cancel: long)
    ask(window, "c")
    window.click("Read it all")
    label = next(w for w in window.screen.widgets if getattr(w, "text", "") == long.text)
    assert window.app.canvas.fit(label.text, label.box, label.size).is_whole


def test_the_clock_stops_for_a_pause_another_screen_and_another_window(window, play):
    play(WORKED_EXAMPLE)
    window.wait(61)
    for stop, resume in (("p", "enter"), ("f1", "escape")):
        window.keys(stop)
        assert window.widget("Board") is None
        window.wait(100)
        window.keys(resume)
    window.post(pygame.WINDOWFOCUSLOST)
    window.wait(100)
    window.post(pygame.WINDOWFOCUSGAINED)
    window.wait(1)
    assert window.widget("Clock").label == "1:02"
    for target in ("More", "Settings", "Hidden", "Done"):
        window.click(target)
    assert "1:02" not in window.text


def test_each_attempt_is_timed_once_and_compared_with_the_best(window, play):
    play(WORKED_EXAMPLE)
    for seconds, remark in ((90, "1:30"), (40, "A new best! It was 1:30"), (50, "kind is 0:40")):
        window.wait(seconds)
        for cell in WORKED_SOLUTION:
            window.click(cell)
        window.wait(7)
        assert remark in window.text
        window.keys("u", "escape")
        play(WORKED_EXAMPLE)
        window.keys("y")
        window.click("Play again")
    window.keys("escape", "b")
    window.click("Best times")
    assert "Akagram · 6 × 6 · Medium\n3\n0:40\n0:40\n0:50" in window.text


@pytest.mark.parametrize(
    ("name", "rule"),
    [("classic", "Wall numbers"), ("akagram", "Line totals"), ("regional", "Courtyards")],
)
def test_the_rules_in_play_and_the_controls_are_one_key_away(window, play, name, rule):
    play(catalogue.find(f"{name}-easy-1")[0])
    window.keys("?")
    assert rule in window.text
    assert "Right-click" in window.text
    assert "black" not in window.text
