"""The home screen, the campaign, new puzzles, and puzzles from elsewhere."""

import datetime
import json
import threading

import pygame
import pytest

from lamplighter.engine import Puzzle
from lamplighter.frontends.desktop.shell import prefetch
from lamplighter.puzzles.packs import campaign, catalogue
from lamplighter.puzzles.packs.daily import daily_puzzle
from tests.support.boards import WORKED_EXAMPLE
from tests.support.texts import read_one
from tests.support.window import solution_of


def finish(window):
    for cell in solution_of(window.screen.game.puzzle):
        window.click(cell)


def paste(window, copied, text):
    copied.append(text)
    window.keys("ctrl+v")
    window.settle()


def test_the_campaign_goes_on_from_round_to_round_and_shows_progress(window):
    first, second, *_ = campaign.rounds("classic")
    for target in ("Campaign", first.title, "Puzzle 1"):
        window.click(target)
    window.keys("escape")  # from the round's lesson
    for _ in first.puzzles:
        finish(window)
        window.keys("n")
    assert second.title in window.text
    window.keys("escape")
    assert window.screen.game.puzzle == second.puzzles[0]
    window.keys("escape")
    assert window.text.count("Solved in") == len(first.puzzles)
    window.keys("escape")
    assert f"\n{len(first.puzzles)} of " in window.text


def test_todays_puzzles_lead_to_each_other(window):
    window.settle()
    window.click("Daily Akagram")
    assert window.screen.game.puzzle == daily_puzzle("akagram", window.app.screens[0].day)
    assert abs(window.app.screens[0].day - datetime.date.today()).days <= 1
    finish(window)
    window.keys("n")
    assert window.screen.game.puzzle.id.startswith("daily-regional")
    window.keys("escape")
    assert "Solved" in window.text


def test_a_new_puzzle_is_as_ordered_and_the_next_is_ready(window):
    for target in ("New puzzle", "Regional", "Hard", "7 × 7"):
        window.click(target)
    window.tab_to("Columns")
    window.keys("right")
    window.click("Make it")
    window.settle()
    first = window.screen.game
    window.keys("space", "n")
    second = window.screen.game.puzzle
    assert second != first.puzzle
    for made in (first.puzzle, second):
        assert (made.variant, made.rows, made.columns, made.difficulty) == (
            "regional",
            7,
            8,
            "hard",
        )
    window.keys("escape", "g")
    window.click("Puzzle 1")
    assert window.screen.game.marks == first.marks, "a slip onto New must lose nothing"


def test_new_puzzles_are_mixed_until_another_style_is_chosen(window):
    def make(steps):
        window.keys("n")
        window.tab_to("Walls")
        window.keys(*steps)
        window.click("Make it")
        window.settle()
        first = window.screen.game.puzzle.id
        window.keys("n")
        window.settle()
        second = window.screen.game.puzzle.id
        while len(window.app.screens) > 1:
            window.keys("escape")
        return [name.split("-")[3:-2] for name in (first, second)]

    assert make([]) == [["mixed"]] * 2
    assert make(["right", "right"]) == [["rings"]] * 2
    assert make([]) == [["rings"]] * 2
    assert make(["page up"]) == [[]] * 2


def test_an_option_named_in_an_error_comes_with_where_to_give_it(window, copied):
    paste(window, copied, "abab\nbaab\nabba")
    assert "--symbols" in window.text
    assert "run “lamplighter play”" in window.text


def test_a_tip_shows_where_the_player_took_the_focus_and_not_over_the_finish(window, play):
    window.app.change_settings(animates=False)
    play({"grid": ["."]})
    window.keys("space")
    finish = window.pixels()
    window.wait(1)
    assert window.pixels() == finish
    window.keys("tab", "shift+tab")
    window.wait(1)
    assert window.pixels() != finish


def test_escape_cancels_generation(window, monkeypatch):
    was_cancelled = threading.Event()
    monkeypatch.setattr(
        prefetch, "make_puzzle", lambda *_, cancel: cancel.wait(60) and was_cancelled.set()
    )
    window.keys("n", "enter")
    window.wait(1)
    assert "Making a puzzle" in window.text
    window.keys("escape")
    assert was_cancelled.wait(60)
    window.settle()
    assert "Make it" in window.text


def test_an_impossible_order_says_what_would_work(window):
    window.keys("n")
    window.click("Expert")
    for side in ("Rows", "Columns"):
        window.tab_to(side)
        window.keys("page down")
    window.click("Make it")
    window.settle()
    assert "would work" in window.text


@pytest.mark.parametrize("name", ["classic-easy-3", "akagram-easy-3", "regional-easy-3"])
def test_what_is_copied_can_be_pasted(window, play, copied, name):
    puzzle = play(catalogue.find(name)[0]).puzzle
    window.keys("space", "ctrl+c")
    window.settle()
    window.keys("escape")
    assert ("//puzz.link/" if name.startswith("classic") else "/penpa-edit/#m=solve") in copied[-1]
    paste(window, copied, copied[-1])
    assert window.screen.game.puzzle.fingerprint == puzzle.fingerprint
    assert window.screen.game.has_marks, "it is the same puzzle, so it has the same saved game"


@pytest.mark.parametrize(
    ("form", "start"),
    [("Penpa+", "https://swaroopg92"), ("puzz.link", "https://puzz.link"), ("Text", "lamplighter")],
)
def test_copy_offers_each_form(window, play, copied, form, start):
    puzzle = play(catalogue.find("classic-easy-3")[0]).puzzle
    window.click("More")
    window.click("Copy")
    window.click(form)
    window.settle()
    assert copied[-1].startswith(start)
    assert read_one(copied[-1])["grid"] == list(puzzle.grid)
    assert window.screen.game.puzzle == puzzle


@pytest.mark.parametrize(
    ("grid", "verdict"),
    [("4..\n...", "No solution"), ("...\n...", "Several solutions"), (".3.\n#.#", "One solution")],
)
def test_an_imported_puzzle_says_how_many_solutions_it_has(window, copied, grid, verdict):
    paste(window, copied, json.dumps({"grid": grid.split()}))
    window.settle()
    window.keys("x")
    assert verdict in window.text


def test_check_does_not_blame_the_player_for_a_puzzle_with_no_solution(window, play):
    play({"grid": ["4..", "..."]})
    window.keys("space", "h")
    window.settle()
    assert "no solution at all" in window.text
    assert window.widget("Offer") is None


def test_imported_marks_are_one_move_on_top_of_the_saved_game(window, play):
    play({"grid": ["...", "..."]})
    window.click((1, 1))
    game = play({"grid": ["...", "..."], "marks": ["*x.", "..."]})
    assert game.marks == ["*x.", "..."]
    window.keys("u")
    assert game.marks == ["...", ".*."]


def test_what_cannot_be_read_gives_one_message_and_loses_nothing(window, play, copied, tmp_path):
    game = play(WORKED_EXAMPLE)
    paste(window, copied, "")
    assert "nothing to paste" in window.app.notice
    paste(window, copied, '{"grid": ["..", "."]}')
    assert "grid, row 2" in window.text
    window.keys("enter")
    window.post(pygame.DROPFILE, file=str(tmp_path / "missing.txt"))
    window.settle()
    assert "missing.txt" in window.text
    window.keys("escape")
    assert window.screen.game is game


def test_pointing_out_a_wall_leaves_the_keyboard_on_an_open_cell(window, play):
    game = play({"grid": [".0"], "marks": ["*0"]})
    window.keys("i")
    assert "The 0 at r1c2" in window.text
    window.keys("space")
    assert game.marks == ["x0"]


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(["#"]),
        Puzzle(["."], title="\0\ud800\u200b" + "Ω" * 5000, author="\n\n", difficulty="\u0301"),
        Puzzle(["." * 256], row_totals=[10**40]),
        Puzzle(["."] * 256, regions=[[n % 2] for n in range(256)], region_totals=[None, 10**9]),
        Puzzle(["1.", ".."], [None, 1], None, [[None, 0], [None, 0]]),
    ],
)
def test_odd_puzzles_are_shown_on_every_screen(window, play, puzzle):
    game = play(puzzle)
    for keys in (["right", "x", "+", "0", "i"], ["h"], ["s"], ["end", "escape", "f1"], ["escape"]):
        window.keys(*keys)
        window.settle()
    assert window.screen.game is game
    window.app.back()
    window.keys("g")
    assert (window.widget("Puzzle 1") is None) == (game.is_complete or not game.can_undo)


@pytest.mark.parametrize(
    "keys",
    [
        "",
        *"clnbg,dt",
        "c enter",
        "l i",
        "l ctrl+o",
        "b 4",
        "t enter",
        "f1",
        "enter",
        "l enter s",
        "l enter",
    ],
)
def test_tab_reaches_every_control_and_each_shows_the_focus(window, keys):
    window.keys(*keys.split())
    window.settle()
    controls = [w for w in window.screen.widgets if w.is_control and w.enabled]
    assert len({control.identity for control in controls}) == len(controls)
    for control in controls:
        window.tab_to(control.identity)
        window.keys("tab", "shift+tab")
        theme, around = window.app.theme, window.app.canvas.rect(control.box.inset(-5))
        ring = theme.text if getattr(control, "cursor", None) else theme.focus
        assert bytes(ring) * 16 in window.pixels(around), control.identity
