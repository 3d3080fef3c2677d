"""Marks by mouse, touch and keys."""

from functools import partial

import pygame
import pytest

from lamplighter.frontends.desktop.reasons.side_panel import MAIN_BUTTON
from lamplighter.puzzles.packs import catalogue
from tests.support.boards import WORKED_EXAMPLE
from tests.support.window import solution_of

OPEN = {"grid": ["....", "....", "....", "...."]}
COURTYARDS = {"grid": ["...", "...", "..."], "regions": [[0] * 3, [1] * 3, [2] * 3]}
VARIANTS = ("classic", "akagram", "regional")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_is_finished_by_mouse(window, variant):
    for target in ("Library", "Variant", variant.title(), "Grade", "Medium", "Puzzle 1"):
        window.click(target)
    game = window.screen.game
    assert game.puzzle == catalogue.find(f"{variant}-medium-1")[0]
    for cell in solution_of(game.puzzle):
        assert "All lit!" not in window.text
        window.wait(2)
        window.click(cell)
    assert game.is_complete
    assert {"All lit!", "No help used", "Next puzzle"} <= set(window.text.splitlines())
    window.click("Next puzzle")
    assert window.screen.game.puzzle.id == f"{variant}-medium-2"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_is_finished_by_keys_alone(window, variant):
    window.tab_to("Library")
    window.keys("enter")
    window.tab_to("Variant")
    window.keys("enter", *["down"] * (1 + VARIANTS.index(variant)), "enter")
    window.tab_to("Puzzle 1")
    window.keys("enter")
    game = window.screen.game
    assert game.puzzle.variant == variant
    for number, cell in enumerate(solution_of(game.puzzle)):
        while window.board.cursor != cell:
            window.keys("right")
        window.keys("enter" if number % 2 else "space")
    assert "All lit!" in window.text
    window.keys("enter")
    assert window.screen.game.puzzle.id == f"{variant}-easy-2"


@pytest.mark.parametrize(
    ("record", "scheme", "symbols"),
    [
        (OPEN, "variant", "*x.*"),
        (WORKED_EXAMPLE, "variant", "*x.*"),
        (COURTYARDS, "variant", "*.*."),
        (OPEN, "toggle", "*.*."),
        (COURTYARDS, "cycle", "*x.*"),
    ],
)
def test_clicks_follow_the_scheme(window, play, record, scheme, symbols):
    window.app.change_settings(controls=scheme)
    game = play(record)
    for symbol in symbols:
        window.click((0, 0))
        assert game.marks[0][0] == symbol


def test_toggle_places_a_lantern_over_a_cross_and_space_still_cycles(window, play):
    game = play(COURTYARDS)
    window.click((0, 0), button=3)
    assert game.marks[0] == "x.."
    window.click((0, 0))
    assert game.marks[0] == "*.."
    window.keys("space")
    assert game.marks[0] == "x.."


@pytest.mark.parametrize("record", [OPEN, COURTYARDS])
def test_holding_toggles_a_cross_before_the_release_and_only_once(window, play, record):
    game = play(record)
    for symbol in "x.":
        window.press((1, 1))
        assert window.step() < 0.5, "the loop would sleep through the hold"
        window.wait(0.5)
        assert game.marks[1][1] == symbol
        window.wait(2)
        window.release((1, 1))
        assert game.marks[1][1] == symbol


def test_a_stall_between_press_and_release_does_not_turn_a_click_into_a_hold(window, play):
    game = play(OPEN)
    window.press((1, 1))
    window.now += 2
    window.release((1, 1))
    assert game.marks[1] == ".*.."


@pytest.mark.parametrize("button", [1, 3])
def test_a_fast_drag_crosses_every_cell_but_bulbs_as_one_move(window, play, button):
    game = play(OPEN)
    window.click((0, 2))
    window.drag((0, 0), (0, 3), (3, 3), button=button)
    assert game.marks == ["xx*x", "...x", "...x", "...x"]
    window.keys("u")
    assert game.marks == ["..*.", "....", "....", "...."]
    window.keys("y")
    window.drag((3, 3), (1, 3), button=button)
    assert game.marks == ["xx*x", "....", "....", "...."]


def test_shift_and_arrows_drag(window, play):
    game = play(OPEN)
    window.keys("shift+right", "shift+right", "shift+down")
    assert game.marks[:2] == ["xxx.", "..x."]
    window.keys("ctrl+z")
    assert not game.has_marks


def test_a_slip_over_the_edge_of_a_cell_is_still_a_click(window, play):
    game = play(OPEN)
    edge = window.board.camera.rect_of((0, 0)).midright
    window.drag(*(pygame.Rect(edge[0] + step, edge[1], 0, 0) for step in (-2, 2)))
    assert game.marks[0] == "*..."


def test_a_tap_counts_once_though_it_arrives_as_finger_and_mouse(window, play):
    game = play(OPEN)
    x, y = window.pixel((2, 2))
    finger = {"touch_id": 1, "finger_id": 0, "x": x / 800, "y": y / 600, "dx": 0, "dy": 0}
    window.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1, touch=True)
    window.post(pygame.FINGERDOWN, **finger)
    window.post(pygame.MOUSEBUTTONUP, pos=(x, y), button=1, touch=True)
    window.post(pygame.FINGERUP, **finger)
    assert game.marks[2] == "..*."


def test_a_pinch_zooms_and_leaves_no_mark(window, play):
    game = play({"grid": ["." * 20] * 20})
    size = window.board.camera.size
    x, y = window.pixel((9, 9))
    window.press((9, 9))
    window.post(pygame.MULTIGESTURE, x=x / 800, y=y / 600, pinched=0.1, num_fingers=2)
    window.wait(1)
    window.release((9, 9))
    assert window.board.camera.size > size
    assert not game.has_marks


def test_arrows_jump_walls_and_go_on_in_reading_and_column_order(window, play):
    play({"grid": ["#.#.", "..##", "#.#."]})
    in_rows = [(0, 1), (0, 3), (1, 0), (1, 1), (2, 1), (2, 3)]
    in_columns = [(0, 1), (1, 1), (2, 1), (0, 3), (2, 3), (1, 0)]
    for key, order in (
        ("right", in_rows[1:]),
        ("left", in_rows[:0:-1]),
        ("down", in_columns[1:]),
        ("up", in_columns[:0:-1]),
    ):
        for cell in [*order, (0, 1)]:
            window.keys(key)
            assert window.board.cursor == cell


def test_space_acts_on_the_board_after_a_click_on_a_button(window, play):
    game = play(OPEN)
    window.click((1, 1))
    window.click("Undo")
    window.keys("space")
    assert game.marks[1] == ".*.."


def test_a_held_arrow_repeats_but_a_held_space_does_not(window, play, monkeypatch):
    game = play(OPEN)
    for key in (pygame.K_RIGHT, pygame.K_SPACE):
        # By the time the last repeat is handled, the key is already up.
        for is_down in (True, True, False):
            monkeypatch.setattr(pygame.key, "get_pressed", partial(dict, {key: is_down}))
            window.post(pygame.KEYDOWN, key=key)
        window.post(pygame.KEYUP, key=key)
    assert game.marks[0] == "...*"


def test_letter_keys_work_on_a_non_latin_layout(window, play):
    game = play(OPEN)
    window.post(pygame.KEYDOWN, key=ord("ч"), mod=0, unicode="ч", scancode=pygame.KSCAN_X)
    assert game.marks[0] == "x..."


def test_a_click_on_a_met_count_crosses_the_rest(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((0, -1))
    assert not game.has_marks, "that total is not met"
    window.click((0, 5))
    window.click((0, -1))
    window.click((5, 1))
    assert game.marks == ["xxxxx*", ".###0.", "##..#.", ".1....", ".x....", "x0x#.."]
    window.keys("u", "u", "f")
    assert game.marks[0] == "xxxxx*"


def test_undo_stops_at_the_start_and_reset_is_undone(window, play):
    other = play(COURTYARDS)
    window.click((0, 0))
    game = play(OPEN)
    window.click((0, 0))
    window.keys("r")
    assert not game.has_marks
    window.keys("u")
    assert game.marks[0] == "*..."
    window.keys(*"u" * 10)
    assert (window.screen.game, game.has_marks, other.has_marks) == (game, False, True)


def test_crosses_outlast_light_coming_and_going(window, play):
    game = play(OPEN)
    window.click((0, 3), button=3)
    for _ in range(3):
        window.click((0, 0))
    assert game.marks[0] == "...x"


def test_a_trial_is_rejected_exactly_or_accepted_as_one_move(window, play):
    game = play(OPEN)
    window.click((0, 0))
    before = game.marks
    for ending in ("Reject", "Accept"):
        window.click("More")
        window.click("Start a trial")
        window.click((0, 0))
        window.click((1, 1))
        assert window.board.appearances[1, 1].is_trial
        window.click({"Reject": MAIN_BUTTON}.get(ending, ending))
        assert not window.board.appearances[1, 1].is_trial
        assert game.marks[:2] == (before[:2] if ending == "Reject" else ["x...", ".*.."])
    window.keys("u")
    assert game.marks == before


def test_trial_marks_win_and_a_finished_board_takes_no_more(window, play):
    game = play(OPEN)
    window.keys("t")
    for step in range(4):
        window.click((step, step))
    window.click((0, 1))
    window.drag((1, 0), (3, 0), button=3)
    assert game.marks == ["*...", ".*..", "..*.", "...*"]
    assert "All lit!" in window.text


@pytest.mark.parametrize("size", [(641, 483), (1277, 811), (701, 1003)])
def test_corner_clicks_hit_the_drawn_cell_on_the_largest_board(window, play, size):
    window.resize(size)
    game = play({"grid": ["." * 256] * 256, "row_totals": [1] * 256, "column_totals": [1] * 256})
    camera = window.board.camera
    for cell in ((0, 0), (0, 255), (255, 0), (255, 255)):
        camera.reveal(cell)
        window.step()
        rect = camera.rect_of(cell)
        assert camera.visible.contains(rect)
        for total in ((cell[0], -1), (-1, cell[1])):
            assert window.app.canvas.rect(window.board.box).contains(camera.rect_of(total))
        for corner, mark in ((rect.topleft, "bulb"), ((rect.right - 1, rect.bottom - 1), "cross")):
            drawn = window.pixels(rect)
            window.click(pygame.Rect(corner, (0, 0)))
            assert game.mark_at(*cell) == mark
            assert window.pixels(rect) != drawn


def test_zoom_keeps_the_cell_under_the_pointer_and_pan_stays_on_the_board(window, play):
    play({"grid": ["." * 60] * 60})
    camera = window.board.camera
    assert camera.is_cropped
    pixel = window.pixel((10, 10))
    camera.zoom(2, pixel)
    assert camera.place_at(pixel) == (10, 10)
    window.drag((12, 12), (9, 8), button=2)
    assert camera.place_at(pixel) == (13, 14)
    window.point((13, 14))
    window.post(pygame.MOUSEWHEEL, x=0, y=-500)
    assert camera.whole.bottom == camera.visible.bottom
    window.keys("0")
    assert not camera.is_cropped
