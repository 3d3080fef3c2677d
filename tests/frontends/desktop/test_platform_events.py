"""Touchpads, drops, keyboards and input methods, by the events that SDL and pygame make of them."""

import ctypes
import json
import math
import os
import struct
import sys

import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.shell import display
from lamplighter.frontends.desktop.shell.dialogs import TextDialog
from lamplighter.frontends.desktop.ui import keys
from lamplighter.puzzles.packs import catalogue
from tests.support.boards import WORKED_EXAMPLE

# isort: split
import pygame

SDL_EVENT_BYTES = 56


def swipe(window, travel, step=0.25, seconds=0.0):
    """Scroll down on a touchpad. SDL adds the steps up, and pygame passes on only whole ones."""
    left = 0.0
    for _ in range(round(abs(travel) / step)):
        window.now += seconds
        left += (fraction := math.copysign(step, -travel))
        if whole := math.trunc(left):
            left -= whole
            window.post(pygame.MOUSEWHEEL, x=0, y=whole, precise_x=0.0, precise_y=fraction)


def page(window):
    return next(int(line.split()[0]) for line in window.text.splitlines() if " / " in line)


def test_a_touchpad_pans_as_far_as_a_wheel(window, play):
    play({"grid": ["." * 90] * 90})
    window.point((5, 5))
    top = window.board.camera.origin[1]
    swipe(window, 3, step=1)
    by_wheel = top - window.board.camera.origin[1]
    swipe(window, 3)
    assert top - window.board.camera.origin[1] == 2 * by_wheel > 0


def test_a_wheel_turns_a_page_a_notch_and_a_swipe_turns_them_slowly_enough_to_see(window):
    window.app.go_to.gallery("Many", [Game(catalogue.find("classic-easy-1")[0])] * 300, "", print)
    window.step()
    swipe(window, 3, step=1)
    assert page(window) == 4
    swipe(window, 20, seconds=0.003)
    assert page(window) == 5
    swipe(window, -1)
    assert page(window) == 4
    swipe(window, 3, seconds=0.2)
    assert page(window) == 7


def drop(window, *, files=(), text=""):
    window.post(pygame.DROPBEGIN)
    for file in files:
        window.post(pygame.DROPFILE, file=str(file))
    for line in filter(None, text.splitlines()):
        window.post(pygame.DROPTEXT, text=line)
    window.post(pygame.DROPCOMPLETE)
    window.settle()


def test_dropped_lines_are_one_text(window):
    for grid in (("..2.", ".#..", "...0"), ("1.", "..")):
        drop(window, text="\n".join(grid))
        assert window.screen.game.puzzle.grid == grid


def test_files_dropped_together_open_as_one_collection(window, tmp_path):
    files = [tmp_path / f"{width}.json" for width in (2, 3, 4)]
    for file in files:
        file.write_text(json.dumps({"grid": ["." * int(file.stem)]}))
    drop(window, files=files)
    assert "3 files" in window.text
    assert "3 puzzles" in window.text
    assert len(window.app.screens) == 2


def test_a_drop_that_sdl_keeps_back_gets_advice(window):
    drop(window)
    assert "Ctrl+V" in window.app.notice
    assert len(window.app.screens) == 1


KEYPAD = {
    pygame.K_KP4: ("left", "4"),
    pygame.K_KP8: ("up", "8"),
    pygame.K_KP3: ("page down", "3"),
    pygame.K_KP_PERIOD: ("delete", "."),
}


def name(key, mod=0, unicode=""):
    return keys.key_name(pygame.event.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=unicode))


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_the_keypad_follows_num_lock_which_a_mac_lacks(window, monkeypatch, system):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        for key, (motion, sign) in KEYPAD.items():
            guess = "." if sign == "." else ""
            assert name(key, pygame.KMOD_NUM, guess) == sign
            assert name(key, 0, guess) == (sign if system == "darwin" else motion)


def test_either_alt_is_alt_and_alt_gr_is_not_ctrl(window, monkeypatch):
    for alt in (pygame.KMOD_LALT, pygame.KMOD_RALT, pygame.KMOD_MODE):
        assert name(pygame.K_LEFT, alt) == "alt+left"
    alt_gr = pygame.KMOD_LCTRL | pygame.KMOD_RALT
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert name(pygame.K_3, alt_gr, "#") == "#"  # French
        assert name(pygame.K_u, alt_gr, "€") == "alt+u"  # Polish; Ctrl+U would clear a field


def test_signs_are_named_without_text_input(window):
    for key, sign in {"/": "?", "=": "+", "3": "#"}.items():
        assert name(ord(key), pygame.KMOD_LSHIFT, key) == sign
    assert name(pygame.K_c, pygame.KMOD_LSHIFT, "C") == "shift+c"
    assert name(pygame.K_KP_PLUS, pygame.KMOD_LSHIFT, "+") == "+"


@pytest.fixture
def text_input(monkeypatch):
    """The switches of SDL's text input, and the places given for an input method's candidates."""
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", calls.append)
    return calls


def ask_for_text(window):
    answers = []
    TextDialog(window.app, "Name", "", "OK", answers.append, "").open()
    window.step()
    return answers


def test_an_input_method_gets_keys_only_in_a_text_field(text_input, window, play):
    play(WORKED_EXAMPLE)
    assert text_input == ["off"]
    ask_for_text(window)
    assert text_input[1:] == ["on", window.app.canvas.rect(window.widget("Text").box)]
    window.keys("escape")
    assert text_input[3:] == ["off"]
    window.post(pygame.WINDOWFOCUSGAINED)
    assert text_input[4:] == ["off"]


def test_keys_that_edit_a_composition_on_a_mac_leave_the_field_alone(window):
    answers = ask_for_text(window)
    window.type("1")
    window.post(pygame.TEXTEDITING, text="あかりい", start=4, length=0)
    window.keys("backspace")
    window.post(pygame.TEXTEDITING, text="あかり", start=3, length=0)
    window.keys("enter")
    window.post(pygame.TEXTEDITING, text="", start=0, length=0)
    window.type("灯り")
    assert answers == []
    window.keys("enter")
    assert answers == ["1灯り"]


def test_sdl_is_asked_to_make_a_right_click_of_ctrl_click_on_a_mac(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.delenv(hint := "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", raising=False)
    display.connect()
    assert os.environ[hint] == "1"


@pytest.mark.parametrize(
    ("size", "opened", "monitor"),
    [((900, 600), (900, 600), None), ((2000, 1200), (2000, 1200), 1), ((9000, 50), (2560, 480), 1)],
)
def test_the_window_opens_on_a_monitor_that_has_room(window, monkeypatch, size, opened, monitor):
    calls = []
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768), (2560, 1440)])
    monkeypatch.setattr(
        pygame.display, "set_mode", lambda size, _, display=None: calls.append((size, display))
    )
    display.open_window(size)
    assert calls == [(opened, monitor)]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_dropped_name_that_is_not_utf_8_does_not_end_the_game(window, monkeypatch):
    sdl = ctypes.CDLL(pygame.event.__file__)  # which brings the SDL that pygame uses
    sdl.SDL_strdup.restype = ctypes.c_void_p
    event = struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(b"/caf\xe9.txt"))
    assert sdl.SDL_PushEvent(ctypes.create_string_buffer(event, SDL_EVENT_BYTES)) == 1

    def stop_at_a_notice():
        window.app.is_running = not window.app.notice and next(frames, False)
        return 0

    frames = iter([True] * 5)
    with monkeypatch.context() as patch:
        patch.setattr(window.screen, "tick", stop_at_a_notice)
        patch.setattr(window.app, "close", lambda: None)
        window.app.run()
    assert "not in UTF-8" in window.app.notice
