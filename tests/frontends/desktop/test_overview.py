"""The map beside a board that is larger than the window."""

import pygame
import pytest
from pygame import Rect

from lamplighter.frontends.desktop.board.overview import view_on_map
from lamplighter.frontends.scene.theme import DARK


def blank(rows, columns):
    return {"grid": ["." * columns] * rows}


def on_map(window, across, down):
    area = window.board.camera.overview
    return Rect(area.x + across * area.width, area.y + down * area.height, 0, 0)


def test_only_a_cropped_board_has_a_map(window, play):
    play(blank(20, 20))
    assert not window.board.camera.overview
    window.keys("+")
    assert window.board.camera.overview
    window.keys("0")
    assert not window.board.camera.overview


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (700, 1000)])
@pytest.mark.parametrize("shape", [(100, 100), (1, 256), (256, 1), (30, 200), (200, 12)])
def test_the_map_stays_in_the_view_and_hides_no_cell_or_total(window, play, size, shape):
    window.resize(size)
    play(blank(*shape) | {"row_totals": [1] * shape[0], "column_totals": [1] * shape[1]})
    camera = window.board.camera
    assert camera.overview
    assert window.app.canvas.rect(window.board.box).contains(camera.overview)
    assert camera.overview.collidelist([camera.visible, *camera.gutter_rects()]) == -1


def test_a_click_or_a_drag_on_the_map_moves_the_view_and_marks_nothing(window, play):
    game, camera = play(blank(100, 100)), window.board.camera
    window.click(spot := on_map(window, 0.7, 0.4))
    assert camera.place_at(camera.visible.center) == pytest.approx((40, 70), abs=2)
    assert view_on_map(camera).center == pytest.approx(spot.center, abs=1.5)
    window.drag(spot, on_map(window, -2, 1.5))
    assert camera.whole.bottomleft == camera.visible.bottomleft
    assert not game.has_marks


def test_a_drag_outlives_the_map(window, play):
    game = play(blank(100, 100))
    window.press(on_map(window, 0.5, 0.5))
    window.keys("0")
    window.point((3, 3))
    window.release((3, 3))
    assert not game.has_marks


def test_the_map_follows_a_move_a_frame_later(window, play):
    window.app.change_settings(animates=False)
    game = play(blank(100, 100))
    window.keys("x")  # the rules give way to the board at the first mark
    area = window.board.camera.overview
    before = window.pixels(area)
    game.set_mark(80, 50, "bulb")
    window.post(pygame.KEYDOWN, key=pygame.K_x, mod=0, unicode="x", scancode=0)
    assert window.board.is_animating
    assert window.pixels(area) == before
    window.step()
    after = window.pixels(area)
    assert after != before
    window.post(pygame.WINDOWEXPOSED)
    assert window.pixels(area) == after


@pytest.mark.parametrize("live_errors", [True, False])
@pytest.mark.parametrize("bulbs", [[(80, 50), (80, 70)], [(99, 98)]], ids=["clash", "count"])
def test_the_map_spots_errors_only_while_they_are_live(window, play, live_errors, bulbs):
    window.app.change_settings(live_errors=live_errors)
    play({"grid": ["." * 100] * 99 + ["." * 99 + "0"]}).set_marks(bulbs, "bulb")
    window.keys("x")
    assert (bytes(DARK.alarm) in window.pixels(window.board.camera.overview)) == live_errors
