"""Opening the window."""

import ctypes
import math
import os
import sys
from collections.abc import Sequence
from typing import Any

import pygame

from lamplighter.frontends.desktop.board.marks import window_icon

SMALLEST_LAYOUT = (800, 600)
"""Every screen is laid out on at least this many units."""
_ROOMY_LAYOUT = (1040, 720)
_SMALLEST_WINDOW = (640, 480)
_SMALL_SCALE = 0.8
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_WAYS_TO_WAYLAND = ("XDG_RUNTIME_DIR", "WAYLAND_DISPLAY", "WAYLAND_SOCKET")
_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    # An input method is to draw its own candidates and unfinished text.
    "SDL_IME_SHOW_UI": "1",
    "SDL_IME_INTERNAL_EDITING": "1",
}
_NO_DISPLAY = (
    "there is no display to open a window on. Start it from a desktop session, or use a command "
    "that needs none, such as `lamplighter solve`"
)


class DisplayError(Exception):
    """The window cannot be opened."""


def connect() -> None:
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "win32":  # or the taskbar files the window under Python, with Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Lamplighter.Game")
    if sys.platform == "linux" and not any(map(os.environ.get, _WAYS_TO_WAYLAND)):
        # SDL would try Wayland all the same, whose library then prints an error of its own.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        # With no display SDL falls back on a driver that shows nothing, and would wait for ever.
        if driver in _UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
            raise DisplayError(_NO_DISPLAY)
        if driver == "x11":  # through OpenGL, every small change would upload the whole window
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    except pygame.error as error:
        raise DisplayError(f"{_NO_DISPLAY} ({error})") from None
    pygame.font.init()


def open_window(size: Sequence[int] | None) -> None:
    """Open it at this size, or as near to it as any monitor allows."""
    pygame.display.set_caption("Lamplighter")
    pygame.display.set_icon(window_icon())
    desktops = pygame.display.get_desktop_sizes()
    wanted = size or _first_size(desktops[0])
    fits = [_fitting(wanted, desktop) for desktop in desktops]
    best = max(fits, key=math.prod)
    # Unless it is told, pygame picks the monitor that has the pointer.
    monitor: dict[str, Any] = {"display": fits.index(best)} if len(set(fits)) > 1 else {}
    try:
        pygame.display.set_mode(best, pygame.RESIZABLE, **monitor)
    except pygame.error as error:
        raise DisplayError(f"the window cannot be opened: {error}") from None
    pygame.key.set_repeat(350, 45)  # milliseconds: the delay, and the interval


def _first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    height = max(_ROOMY_LAYOUT[1], desktop[1] * 3 // 4)
    return height * 3 // 2, height


def _fitting(size: Sequence[int], desktop: tuple[int, int]) -> tuple[int, int]:
    (width, height), (across, down) = size, desktop
    return max(_SMALLEST_WINDOW[0], min(width, across)), max(_SMALLEST_WINDOW[1], min(height, down))


def scale_for(size: tuple[int, int], enlargement: float) -> float:
    """Pixels to a layout unit, in a window of this size and at the player's interface size.

    The scale grows more slowly than the window, so that most of a large one goes to the board.
    Small windows get a tighter layout before they get smaller text.
    """

    def fitting(layout: tuple[int, int]) -> float:
        return min(size[0] / layout[0], size[1] / layout[1])

    roomy = fitting(_ROOMY_LAYOUT)
    usual = max(min(roomy, math.sqrt(roomy)), _SMALL_SCALE)
    return min(usual * enlargement, fitting(SMALLEST_LAYOUT))
