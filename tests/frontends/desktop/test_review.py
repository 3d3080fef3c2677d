"""Correcting a doubtful reading beside its picture."""

import io
import random

import pygame
import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.shell.routes import Review
from lamplighter.puzzles.picture.result import TOTAL, Reading

AKAGRAM = {
    "grid": ["1..", ".#.", "..2"],
    "marks": ["1*.", ".#x", "..2"],
    "row_totals": [1, None, 0],
    "column_totals": [0, 1, None],
}
LARGE = {"grid": ["." * 30] * 30}


def review(window, record, doubts=((0, 0), (1, 1))):
    """Open a reading, in whose picture the doubtful cells are green. Gives what is accepted."""
    picture = pygame.Surface(
        [20 * len(lines) + 40 for lines in (record["grid"][0], record["grid"])]
    )
    for row, column in doubts:
        picture.fill("green", (20 * column + 20, 20 * row + 20, 20, 20))
    pygame.image.save(picture, view := io.BytesIO(), "view.png")
    accepted, reading = [], Reading(record, doubts, "", view.getvalue())
    window.app.go_to.review(Review(reading, "Play", accepted.append))
    window.step()
    return accepted


def is_green(window, cell):
    return window.surface.get_at(window.screen.picture.rect_of(cell).center)[1] > 200


def step(window, edge, lines):
    rect = window.app.canvas.rect(window.widget(edge).box)
    window.click(rect.move(lines * rect.width // 3, 0))


def test_totals_and_marks_are_corrected_from_the_keyboard(window):
    accepted = review(window, {"grid": ["...", ".#.", "..."], "marks": ["*..", ".#.", "..."]})
    window.keys("x", "left", "2", "n", "n", "3", "4", "ctrl+z")
    window.click((TOTAL, 2))
    window.keys("enter")
    assert accepted[0].to_dict() == {
        "grid": ["...", ".3.", "..."],
        "marks": ["x..", ".3.", "..."],
        "row_totals": [2, None, None],
        "column_totals": [None, None, 0],
    }


def test_courtyards_are_corrected_by_dragging(window):
    accepted = review(window, {"grid": ["...", "..#"], "regions": [[0, 0, 1], [0, 0, None]]})
    window.click("Courtyards")
    window.drag((0, 2), (0, 1))
    window.click((1, 0), pygame.BUTTON_RIGHT)
    window.click("Play")
    wanted = {"grid": ["...", "..#"], "regions": [[0, 1, 1], [2, 0, None]]}
    assert accepted[0].puzzle.fingerprint == Game.from_dict(wanted).puzzle.fingerprint


def test_courtyards_are_added_to_a_board_that_was_read_with_none(window):
    accepted = review(window, {"grid": ["...", "..#"]})
    window.click("Courtyards")
    window.drag((0, 0), (0, 2))
    window.drag((1, 1), (1, 0))
    window.click("Play")
    assert accepted[0].to_dict()["regions"] == [[0, 0, 0], [1, 1, None]]


def test_a_mark_leaves_a_bare_cell_out_of_the_courtyard_beside_it(window):
    accepted = review(window, {"grid": ["..", ".."], "regions": [[None, 0], [0, 0]]})
    window.keys("x", "enter")
    assert accepted[0].to_dict()["regions"] == [[None, 0], [0, 0]]


@pytest.mark.parametrize(
    ("tool", "layer", "keys"),
    [
        ("Walls", "totals", {"row_totals", "column_totals"}),
        ("Marks", "marks", {"marks"}),
        ("Courtyards", "courtyards", {"regions"}),
    ],
)
def test_a_whole_layer_is_removed(window, tool, layer, keys):
    record = AKAGRAM | {"regions": [[None, 0, 0], [1, None, 0], [1, 1, None]]}
    accepted = review(window, record)
    window.click(tool)
    window.click(f"Remove {layer}")
    window.click("Play")
    assert accepted[0].to_dict() == {key: record[key] for key in record.keys() - keys}


def test_lines_come_and_go_at_each_edge_and_the_rest_keeps_its_place(window):
    accepted = review(window, AKAGRAM)
    window.click("Size")
    for edge, lines in (("Top", 1), ("Bottom", -1), ("Left", -1), ("Right", 1)):
        step(window, edge, lines)
    assert set(window.board.appearances.scene.highlights) >= {(2, 0)}
    assert [is_green(window, cell) for cell in ((1, -1), (2, 0), (1, 1))] == [True, True, False]
    window.click("Play")
    assert accepted[0].to_dict() == {
        "grid": ["...", "...", "#.."],
        "marks": ["...", "*..", "#x."],
        "row_totals": [None, 1, None],
        "column_totals": [1, None, None],
    }


def test_resizing_from_the_keyboard_is_undone(window):
    accepted = review(window, AKAGRAM)
    window.keys("alt+shift+down", "alt+right")
    assert "2 × 4" in window.text
    window.keys("ctrl+z", "ctrl+z")
    assert is_green(window, (1, 1))
    window.keys("enter")
    assert accepted[0].to_dict() == AKAGRAM


def test_the_next_doubt_of_a_large_board_is_enlarged_in_both(window):
    review(window, LARGE, ((27, 26), (28, 2)))
    picture = window.screen.picture
    small, room = picture.rect_of((0, 0)).width, window.app.canvas.rect(picture.box)
    for doubt in ((27, 26), (28, 2)):
        window.click("Next doubt")
        assert window.board.camera.visible.contains(window.board.camera.rect_of(doubt))
        assert room.contains(picture.rect_of(doubt))
        assert picture.rect_of(doubt).width > 1.5 * small
        assert is_green(window, doubt)


def test_the_picture_pans_the_board_and_points_at_its_cells(window):
    accepted = review(window, LARGE)
    window.keys("n")
    picture, (x, y) = window.screen.picture, window.board.camera.origin
    window.drag(picture.rect_of((8, 8)), picture.rect_of((4, 4)))
    assert window.board.camera.origin[0] < x
    assert window.board.camera.origin[1] < y
    window.point(picture.rect_of((9, 7)))
    window.keys("3", "enter")
    assert accepted[0].puzzle.grid[9][7] == "3"


def test_escape_asks_before_it_discards_corrections(window):
    review(window, AKAGRAM)
    screen = window.screen
    window.keys("3", "escape", "escape")
    assert window.screen is screen
    window.keys("ctrl+z", "escape")
    assert screen not in window.app.screens


def test_no_run_of_keys_and_drags_breaks_it(window):
    rng, arrows = random.Random(1), ("up", "down", "left", "right")
    keys = [held + arrow for held in ("", "shift+", "alt+", "alt+shift+") for arrow in arrows]
    keys += [*"wmcsnf+++-3x", "space", "shift+space", "ctrl+z", "ctrl+delete"]
    review(window, AKAGRAM, ((0, TOTAL), (2, 2)))
    for _ in range(400):
        pixel = pygame.Rect(rng.randrange(800), rng.randrange(80, 480), 0, 0)
        if rng.random() < 0.7:
            window.keys(rng.choice(keys))
        else:
            rng.choice([window.press, window.point, window.release])(pixel)
