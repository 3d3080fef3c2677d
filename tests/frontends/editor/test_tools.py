"""Building boards in the editor, with the mouse and with keys."""

import random

import pytest

from lamplighter.engine import Puzzle
from lamplighter.frontends.scene.places import TOTAL

RIGHT = 3


def record(window):
    return window.screen.draft.puzzle.to_dict()


def test_a_drag_builds_walls_as_one_step_and_spares_numbers(edit):
    window = edit(["..2.", "...."])
    window.drag((0, 0), (0, 3))
    assert record(window)["grid"] == ["##2#", "...."]
    window.drag((0, 1), (0, 2))
    assert record(window)["grid"] == ["#..#", "...."]
    window.click("Undo")
    window.click("Undo")
    assert record(window)["grid"] == ["..2.", "...."]
    window.click("Redo")
    assert record(window)["grid"] == ["##2#", "...."]


def test_the_mouse_alone_sets_every_kind_of_clue(edit):
    window = edit(["...", "..."])
    window.click("Courtyards")
    window.drag((1, 0), (1, 2))
    window.click("Tool action")
    window.click((1, 2))
    window.click("Numbers")
    for place in [(0, 0), (0, 0), (1, 0), (0, TOTAL), (0, TOTAL), (TOTAL, 1), (TOTAL, 2)]:
        window.click(place)
    for place in [(TOTAL, 2), (1, 2), (1, 2)]:
        window.click(place, RIGHT)
    assert window.screen.draft.puzzle == Puzzle(
        ["1..", "..."], [1, None], [None, 0, None], [[None] * 3, [0, 0, 1]], [2, None]
    )


def test_keys_alone_set_every_kind_of_clue(edit):
    window = edit(["...", "..."])
    window.keys("1", "left", "1", "2", "up", "right", "0", "down", "down")
    window.keys("c", "shift+left", "right", "2", "right", "space", "n", "delete", "f2")
    window.type("Été 1")
    window.keys("1", "backspace", "tab")
    window.type("Me")
    window.keys("escape", "up", "x")
    assert window.screen.draft.puzzle == Puzzle(
        ["1.#", "..."], [12, None], [None, 0, None], [[None] * 3, [0, 0, 1]], [2, None],
        title="Été ", author="Me",
    )  # fmt: skip


def test_a_digit_goes_under_the_pointer_and_a_later_one_starts_afresh(edit):
    window = edit(["...", "..."])
    window.point((1, TOTAL))
    window.keys("1")
    window.wait(2)
    window.keys("2")
    window.point((1, 2))
    window.keys("3", "7")
    assert (record(window)["grid"], record(window)["row_totals"]) == (["...", "..3"], [None, 2])


def test_keys_meant_for_the_title_leave_the_board_alone(edit):
    window = edit(["#1"])
    window.point((0, 0))
    window.keys("f2", "delete", "ctrl+delete", "backspace", "3", "p")
    assert record(window) == {"grid": ["#1"]}


def test_a_stroke_does_not_outlive_its_courtyard(edit):
    window = edit({"grid": ["...."], "regions": [[0, 1, 2, None]]})
    window.keys("right", "right", "space", "ctrl+delete", "shift+right")
    assert record(window)["regions"] == [[None, None, 0, 0]]


def test_symmetry_and_resizing_from_either_corner(edit):
    window = edit(["...", "..."])
    window.click("Half turn")
    window.click((0, 0))
    window.keys("alt+right", "alt+shift+up")
    assert record(window)["grid"] == ["....", "#...", "..#."]
    window.keys("down", "down", "alt+up", "alt+up", "alt+up", "space")
    assert record(window)["grid"] == ["#..#"]
    window.keys("u", "u", "u")
    assert record(window)["grid"] == ["....", "#...", "..#."]


def test_totals_are_filled_in_from_a_solution_and_hidden_again(edit):
    window = edit([".1", "#."])
    window.keys("t")
    assert "none has been found" in window.app.notice
    window.click((1, 1))
    window.keys("t")
    assert (record(window)["row_totals"], record(window)["column_totals"]) == ([1, 0], [1, 0])
    window.keys("t")
    assert record(window) == {"grid": [".1", "##"]}


@pytest.mark.parametrize("size", [(640, 480), (1000, 480), (700, 1000), (1920, 1080)])
def test_controls_are_in_the_window_apart_and_reached_by_tab(edit, size):
    window = edit(["." * 20] * 3, size=size)
    controls = [w for w in window.screen.widgets if w.is_control and w.enabled]
    rects = [window.app.canvas.rect(control.box) for control in controls]
    assert all(window.surface.get_rect().contains(rect) for rect in rects)
    assert all(len(rect.collidelistall(rects)) == 1 for rect in rects)
    reached = set()
    for _ in controls:
        window.screen.key("tab")
        reached.add(window.screen.focus)
    assert reached == {control.identity for control in controls}


def test_any_mixture_of_input_can_be_undone(edit):
    """Keys also arrive in the middle of drags, on boards that those keys then shrink."""
    rng, grid = random.Random(0), ["..#.", ".1..", "...."]
    window = edit(grid, size=(640, 480))
    keys = "w n c t m a r u y g 0 2 9 x delete space shift+space shift+c shift+r ctrl+delete"
    moves = [
        prefix + arrow
        for prefix in ("", "shift+", "alt+", "alt+shift+")
        for arrow in ("up", "down", "left", "right")
    ]
    for _ in range(250):
        board = window.screen.draft.board
        place = rng.randrange(-1, board.rows), rng.randrange(board.columns)
        if rng.random() < 0.6:
            window.keys(rng.choice(keys.split() + moves))
        else:
            rng.choice((window.press, window.point, window.point, window.release))(place)
    while window.screen.draft.undo():
        pass
    assert record(window) == {"grid": grid}
