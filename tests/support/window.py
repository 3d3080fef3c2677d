"""Drives the real event loop under SDL's dummy driver, on a clock that only the test moves."""

import os
import time
from contextlib import contextmanager

from lamplighter.frontends.desktop import launch  # before pygame, which it keeps quiet
from lamplighter.frontends.desktop.shell import display

# isort: split
import pygame

from lamplighter.engine import Game
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.ui.list_box import ListBox
from lamplighter.frontends.desktop.ui.widgets import Choice

MODIFIERS = {"ctrl+": pygame.KMOD_LCTRL, "alt+": pygame.KMOD_LALT, "shift+": pygame.KMOD_LSHIFT}


class Window:
    """`start` is given the app, and opens its first screen. Each action ends with a frame."""

    def __init__(self, start=launch.open_home, size=(800, 600), folder=None):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        display.connect()
        self.now = 0.0
        self.events_posted = 0
        self._holds_frames = False
        self.app = launch.create_app(Store(folder), clock=lambda: self.now)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.event.clear()
        start(self.app)
        self.step()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    # Time

    def step(self):
        return self.app.step(pygame.event.get())

    def wait(self, seconds):
        self.now += seconds
        return self.step()

    def settle(self):
        """Let all background work finish."""
        deadline = time.monotonic() + 120
        while self.app.threads.is_busy:
            assert time.monotonic() < deadline, "background work did not finish"
            self.app.threads.has_answers.wait(0.005)
            self.step()

    # Input

    def post(self, kind, **attributes):
        self.events_posted += 1
        pygame.event.post(pygame.event.Event(kind, attributes))
        if not self._holds_frames:
            self.step()

    @contextmanager
    def in_one_frame(self):
        """Let events queue up, as they do when a player is quicker than the window."""
        self._holds_frames = True
        yield
        self._holds_frames = False
        self.step()

    def keys(self, *names):
        """Press keys named as the game names them: "a", "ctrl+z", "shift+tab", "enter"."""
        for name in names:
            modifiers = 0
            for prefix, modifier in MODIFIERS.items():
                if name.startswith(prefix):
                    name, modifiers = name.removeprefix(prefix), modifiers | modifier
            code = pygame.key.key_code("return" if name == "enter" else name)
            typed = name if len(name) == 1 else ""
            self.post(pygame.KEYDOWN, key=code, mod=modifiers, unicode=typed, scancode=0)
            self.post(pygame.KEYUP, key=code, mod=modifiers)

    def tab_to(self, identity):
        for _ in self.screen.widgets:
            if self.screen.focus == identity:
                return
            self.keys("tab")
        raise LookupError(f"Tab never reaches {identity!r}")

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def point(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(target), rel=(0, 0), buttons=(0, 0, 0))

    def press(self, target, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(target), button=button)

    def release(self, target, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(target), button=button)

    def click(self, target, button=1):
        self.drag(target, button=button)

    def drag(self, *targets, button=1):
        pixels = [pygame.Rect(self.pixel(target), (0, 0)) for target in targets]
        self.press(pixels[0], button)
        for pixel in pixels[1:]:
            self.point(pixel)
        self.release(pixels[-1], button)

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.WINDOWSIZECHANGED)

    # Output

    @property
    def screen(self):
        return self.app.screen

    @property
    def surface(self):
        return self.app.canvas.surface

    @property
    def board(self):
        return next(widget for widget in self.screen.widgets if isinstance(widget, BoardView))

    @property
    def text(self):
        """All the words on the top screen."""
        keys = ("label", "text", "detail")
        words = (getattr(widget, key, "") for widget in self.screen.widgets for key in keys)
        return "\n".join(filter(None, words))

    def widget(self, identity):
        return next((w for w in self.screen.widgets if w.identity == identity), None)

    def pixel(self, target):
        """The middle of a place on the board, of a Rect, or of a control, option or row by name."""
        if isinstance(target, pygame.Rect):
            return target.center
        if isinstance(target, tuple):
            return self.board.camera.rect_of(target).center
        if widget := self.widget(target):
            return self.app.canvas.rect(widget.box).center
        for choice in self.screen.widgets:
            if isinstance(choice, Choice):
                for value, box in choice.segments().items():
                    if target in (
                        choice.options[value],
                        f"{choice.label}: {choice.options[value]}",
                    ):
                        return self.app.canvas.rect(box).center
        for box in self.screen.widgets:
            for index, row in box.row_boxes().items() if isinstance(box, ListBox) else ():
                if box.rows[index].text == target:
                    return self.app.canvas.rect(row).center
        raise LookupError(f"nothing is called {target!r} among:\n{self.text}")

    def pixels(self, rect=None):
        """The colours of the window, or of a part of it, as bytes."""
        whole = self.surface.get_rect()
        return pygame.image.tobytes(self.surface.subsurface(whole.clip(rect or whole)), "RGB")

    def screenshot(self, path):
        pygame.image.save(self.surface, str(path))


def solution_of(puzzle):
    """The cells of a solution's bulbs, in reading order."""
    rows = Game(puzzle).solve().solution
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "*"]
