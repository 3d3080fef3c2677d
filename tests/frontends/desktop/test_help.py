"""Nudge, mending a mistake, automatic crosses, notes, and how help is counted."""

import json
from pathlib import Path

import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop import launch
from lamplighter.frontends.desktop.player import progress
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from lamplighter.frontends.desktop.reasons.side_panel import MAIN_BUTTON
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.scene.cell_appearance import Highlight
from tests.frontends.desktop.test_advice import ask, highlighted
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION
from tests.support.window import Window


def finish(window):
    for cell in WORKED_SOLUTION:
        if window.screen.game.mark_at(*cell) != "bulb":
            window.click(cell)


def test_a_nudge_comes_in_three_stages_and_places_nothing(window, play):
    game = play(WORKED_EXAMPLE)
    ask(window, "g")
    assert "Look at this row." in window.text
    assert "Line tight" not in window.text
    window.click("Help")
    window.click("Nudge")
    assert "Line tight" in window.text
    assert "goes here" not in window.text
    window.keys("g", "g", "g")
    assert "So a bulb goes here." in window.text
    window.keys("g")
    assert "A bulb goes at r2c1." in window.text
    assert highlighted(window, Highlight.TARGET) == {(1, 0)}
    assert not game.can_undo
    assert not game.hint_wait
    ask(window, "g")
    assert window.screen.attempt.help_in_words == "Help used: 1 nudge"


def test_the_cursor_keeps_out_of_a_frame_until_it_is_moved(window, play):
    play(WORKED_EXAMPLE)
    window.keys("right")
    ask(window, "g")
    assert window.board.pointed_at is None
    window.keys("up")
    assert window.board.pointed_at is not None


def test_a_nudge_on_a_large_board_brings_its_number_and_every_neighbour_into_view(window, play):
    grid = [["#"] * 80 for _ in range(80)]
    grid[60][60] = "4"
    around = [(59, 60), (60, 59), (60, 61), (61, 60)]
    for row, column in around:
        grid[row][column] = "."
    play({"grid": list(map("".join, grid))})
    ask(window, "g")
    camera = window.board.camera
    assert all(camera.visible.contains(camera.rect_of(cell)) for cell in around)


def test_a_mistake_is_shown_and_removed_as_one_move_that_keeps_the_rest(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((1, 0), button=3)
    window.click((4, 4))
    window.click((0, 5))
    spoilt = game.marks
    ask(window, "g")
    assert not window.screen.attempt.help_used
    ask(window, "m")
    assert highlighted(window, Highlight.PROBLEM) == {(1, 0), (4, 4)}
    assert game.marks == spoilt
    ask(window, "k")
    assert "".join(game.marks).count("*") == 1
    assert game.check().status == "ok"
    assert window.screen.attempt.help_in_words == "Help used: 1 mistake shown"
    window.keys("u")
    assert game.marks == spoilt


def test_an_import_with_several_solutions_loses_only_the_mark_that_spoils_it(window, play):
    game = play({"grid": ["...", "...", "..."], "marks": ["**.", "*..", "..."]})
    ask(window, "c")
    assert "Go back" not in window.text
    ask(window, "m")
    assert "The bulb at r1c1 cannot stay with all the others" in window.text
    window.click((1, 1), button=3)
    ask(window, "c")
    ask(window, "b")
    assert "Nowhere to go back to" in window.text
    ask(window, "k")
    assert game.marks == [".*.", "*x.", "..."]


def test_going_back_points_at_the_wrong_move_and_can_keep_the_later_ones(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((1, 0), button=3)
    window.click((0, 5))
    ask(window, "c")
    ask(window, "b")
    assert not game.has_marks
    assert highlighted(window, Highlight.PROBLEM) == {(1, 0)}
    ask(window, "k")
    assert (game.mark_at(1, 0), game.mark_at(0, 5)) == ("undecided", "bulb")
    assert window.screen.attempt.help_used == 1


def test_the_setting_crosses_out_a_met_count_in_the_same_move_but_not_after_a_hint(window, play):
    game = play({"grid": ["....", ".1..", "...."]})
    window.click((0, 1))
    assert game.marks == [".*..", ".1..", "...."]
    window.keys("u")
    for target in ("More", "Settings", "Automatic", "Done", (0, 1)):
        window.click(target)
    assert game.marks == [".*..", "x1x.", ".x.."]
    window.keys("u")
    assert not game.has_marks
    window.keys("space", "space")
    assert game.marks == [".x..", ".1..", "...."]
    game = play({"grid": [".1.", "##."]})
    ask(window, "h")
    assert game.marks == ["*1.", "##."]


def test_notes_are_made_by_key_or_click_and_are_drawn_saved_and_undone(tmp_path):
    def start(app):
        launch.open_home(app)
        navigation.play(app, Game.from_dict(WORKED_EXAMPLE))

    with Window(start, folder=tmp_path) as window:
        game, place = window.screen.game, window.board.camera.rect_of((4, 4))
        bare = window.pixels(place)
        window.keys("o", "space", "right", "right", "space", "enter")
        for target in ("More", "One of these", (4, 4), (5, 5), (3, 3), (3, 3), (1, 1), MAIN_BUTTON):
            window.click(target)
        notes = [((0, 0), (0, 2)), ((4, 4), (5, 5))]
        assert (game.notes, game.has_marks) == (notes, False)
        assert window.pixels(place) != bare
        window.keys("o", "shift+down", "escape")
        assert window.screen.game.notes == notes
    with Window(start, folder=tmp_path) as window:
        game = window.screen.game
        assert game.notes == notes
        window.keys("delete")
        assert game.notes == notes[1:]
        for target in ("More", "One of these", (5, 5), MAIN_BUTTON):
            window.click(target)
        assert game.notes == []
        window.keys("u", "u")
        assert game.notes == notes


@pytest.mark.parametrize(
    ("keys", "used"),
    [(["g"], "Help used: 1 nudge"), (["s", "end", "escape"], "Help used: the walkthrough")],
)
def test_help_outlasts_a_reset_and_a_restart_and_is_never_a_best_time(window, play, keys, used):
    play(WORKED_EXAMPLE)
    window.wait(90)
    finish(window)
    window.click("Play again")
    for key in keys:
        ask(window, key)
    window.keys("r", "escape")
    play(WORKED_EXAMPLE)
    window.wait(10)
    finish(window)
    assert used in window.text
    assert "Your best without help is 1:30" in window.text
    assert [result.hints for result in window.app.store.results()] == [0, 1]
    assert [best.seconds for best in progress.best_results(window.app.store).values()] == [90]


def test_a_stored_save_keeps_its_help(window, play):
    saved = json.loads((Path(__file__).parents[2] / "engine/stored/save-2.json").read_text())
    puzzle = Game.from_save(saved).puzzle
    window.app.store.save(
        Writer(Kind.GAME, puzzle.fingerprint), saved, seconds=5, origin="imported"
    )
    play(puzzle)
    used = window.screen.attempt.help_in_words
    assert used == "Help used: 2 nudges, 1 mistake shown and the walkthrough"


def test_the_clock_runs_in_the_walkthrough_and_its_title_page_is_no_help(window, play):
    play(WORKED_EXAMPLE)
    ask(window, "s")
    window.wait(30)
    window.keys("escape")
    finish(window)
    assert "0:30\nNo help used" in window.text
    ask(window, "s")
    window.keys("end")
    window.wait(30)
    window.keys("escape")
    assert "0:30\nNo help used" in window.text


def test_the_editor_counts_as_help_and_asks_first_once_there_are_marks(window, play):
    play(WORKED_EXAMPLE)
    attempt = window.screen.attempt
    window.click((0, 0), button=3)
    window.keys("e", "escape")
    assert not attempt.help_used
    window.keys("e", "enter")
    window.settle()
    assert not window.screen.has_saved_game
    play(WORKED_EXAMPLE).reset()
    finish(window)
    assert "Help used: the editor" in window.text
    assert [result.hints for result in window.app.store.results()] == [1]


def test_the_editor_is_no_help_after_the_finish(window, play):
    play(WORKED_EXAMPLE)
    attempt = window.screen.attempt
    finish(window)
    ask(window, "e")
    assert not window.screen.has_saved_game
    assert not attempt.help_used
