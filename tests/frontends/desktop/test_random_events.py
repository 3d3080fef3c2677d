"""Whatever the player does, the game does not crash, and the window shows what it should."""

import datetime
import json
import random
from contextlib import nullcontext
from itertools import cycle

import pygame
import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player import dailies
from lamplighter.frontends.desktop.screens.editor import live_analysis
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.drop_down import OptionList
from lamplighter.frontends.desktop.shell.file_dialog import FileDialog
from lamplighter.frontends.desktop.ui.widgets import MenuItem
from lamplighter.puzzles.packs import catalogue
from tests.support.random_boards import random_record
from tests.support.screens import screen_kinds

EVENTS = 10_000
EVENTS_A_CHECK = 80
KEYS = [
    *"abcdefghiklmnoprstuvwxyz0123+-,?./",
    *("ctrl+z", "ctrl+y", "ctrl+c", "ctrl+v", "ctrl+left", "shift+right", "shift+down", "f1"),
    *("delete", "backspace", "home", "end", "page up", "page down", "shift+tab", "ctrl+shift+c"),
    *("shift+w", "shift+g"),
    *("left", "right", "up", "down", "tab", "enter", "space", "escape") * 3,
]
DOORS = [
    *(*"clngse,?dt", "t enter", "? t", "c enter", "l enter", "l i", "s 4"),
    *("l ctrl+o", "l ctrl+e", "l up enter"),
]
ASKS = "hwww", "ggggg", "gggggk", "lcmmk", "lcmwwwk", "lck", "lcbwk", "m", "tltxdk", "tltxad"
HARD_PUZZLE_KEYS = "rgggggg", "rlcmww", "rxcmww", "rtltxdd", "./"
PLAY_CONTROLS = {
    "Nudge",
    "Click for crosses",
    "Apply",
    "Why it is wrong",
    "Trial rejected",
    "Trial, level 2",
}
SIZES = [(640, 480), (641, 483), (500, 800), (803, 601), (200, 150)]
WINDOW_EVENTS = [pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE]


class Monkey:
    def __init__(self, window, copied):
        self.window, self.copied, self.chance = window, copied, random.Random(7)
        self.doors_used = 0
        self.tools, self.words_seen = cycle(HARD_PUZZLE_KEYS), set()

    def act(self):
        weights = {
            self.key: 300, self.click: 200, self.button: 150, self.move: 150, self.scroll: 30,
            self.wait: 60, self.window_event: 10, self.type: 10, self.paste: 3, self.resize: 1,
            self.leave: 8, self.ask: 16, self.tie: 6, self.pick_from_menu: 12,
            self.learn: 1, self.use_tools: 4,
        }  # fmt: skip
        self.chance.choices(list(weights), list(weights.values()))[0]()

    def somewhere(self):
        """Mostly on a control, as a blind click would seldom find one."""
        controls = [widget for widget in self.window.screen.widgets if widget.is_control]
        rect = self.window.surface.get_rect().inflate(40, 40)
        if controls and self.chance.random() < 0.9:
            largest_first = sorted(controls, key=lambda c: -c.box.width * c.box.height)
            control = (
                largest_first[0] if self.chance.random() < 0.4 else self.chance.choice(controls)
            )
            rect = self.window.app.canvas.rect(control.box)
        x, y = (
            self.chance.randint(rect.left, rect.right),
            self.chance.randint(rect.top, rect.bottom),
        )
        return pygame.Rect(x, y, 0, 0)

    def key(self):
        with self.window.in_one_frame():
            self.window.keys(*self.chance.choices(KEYS, k=self.chance.choice((1, 1, 2, 3, 5))))

    def click(self):
        with self.window.in_one_frame() if self.chance.random() < 0.7 else nullcontext():
            self.window.click(self.somewhere())

    def button(self):
        act = self.chance.choice((self.window.press, self.window.release, self.window.release))
        act(self.somewhere(), self.chance.choice((1, 1, 1, 2, 3, 4)))

    def move(self):
        with self.window.in_one_frame():
            for _ in range(self.chance.randint(1, 8)):
                self.window.point(self.somewhere())

    def scroll(self):
        spin = self.chance.uniform
        if self.chance.random() < 0.7:
            self.window.post(pygame.MOUSEWHEEL, x=round(spin(-2, 2)), y=round(spin(-3, 3)))
        else:
            self.window.post(
                pygame.MULTIGESTURE, x=spin(0, 1), y=spin(0, 1), pinched=spin(-0.2, 0.2)
            )

    def wait(self):
        self.window.wait(self.chance.choice((0.05, 0.5, 6)))

    def window_event(self):
        self.window.post(self.chance.choice(WINDOW_EVENTS))

    def type(self):
        self.window.type(self.chance.choice("aé語 7"))

    def paste(self):
        record = self.chance.choice(
            (
                random_record(self.chance, 6),
                {"grid": 0},
                catalogue.find("regional-easy-1")[0].to_dict(),
            )
        )
        others = [random_record(self.chance, 6) for _ in range(self.chance.choice((0, 0, 20)))]
        self.copied.append("\n".join(map(json.dumps, (record, *others))))
        self.window.post(pygame.DROPTEXT, text=self.copied[-1])

    def resize(self):
        self.window.resize(self.chance.choice(SIZES))

    def use_tools(self):
        """Leave a game in the middle of each tool in turn, for other events to find it there."""
        navigation.play(self.window.app, Game(catalogue.find("classic-easy-1")[0]))
        self.window.step()
        self.ask(next(self.tools))

    def ask(self, keys=""):
        """Some keys mean something only after others."""
        for key in keys or self.chance.choice(ASKS):
            self.window.keys(key)
            self.window.settle()
            self.words_seen.update(self.window.text.splitlines())

    def pick_from_menu(self):
        self.window.keys(self.chance.choice("./"))
        self.words_seen.update(self.window.text.splitlines())
        if items := [w for w in self.window.screen.widgets if isinstance(w, MenuItem)]:
            self.window.click(self.chance.choice(items).identity)

    def tie(self):
        arrows = self.chance.choices(("shift+right", "shift+down", "down", "space"), k=3)
        self.window.keys("o", *arrows, "o")

    def learn(self):
        puzzle = self.chance.choice(catalogue.find("akagram-campaign"))
        navigation.play(self.window.app, Game(puzzle))
        self.window.step()
        self.window.keys("m")

    def leave(self):
        """Home again, and off by another door."""
        for _ in range(2 * len(self.window.app.screens) - 2):  # one may only end a reason
            self.window.keys("escape")
        self.window.keys(*DOORS[self.doors_used % len(DOORS)].split())
        self.doors_used += 1


def game_screens():
    for kind in screen_kinds():
        is_ours = kind.__module__.split(".")[-2] in ("menus", "play", "library")
        if is_ours and not kind.__subclasses__():
            yield kind


def test_ten_thousand_random_events(window, copied, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    enter = FileDialog._enter  # the monkey may open and write files, but only in its own folder
    monkeypatch.setattr(FileDialog, "_enter", lambda dialog, folder: enter(dialog, tmp_path))
    monkeypatch.setattr(random, "randrange", random.Random(1).randrange)  # seeds of new puzzles
    # Neither the date nor the machine's speed may change the course of the run.
    monkeypatch.setattr(dailies, "today", lambda: datetime.date(2027, 1, 4))
    monkeypatch.setattr(live_analysis, "_SECONDS_IN_FRAME", 600)
    window.resize(SIZES[0])
    window.app.change_settings(crosses_met_counts=True)
    window.settle()
    monkey, visited, checked_at = Monkey(window, copied), set(), 0
    while window.events_posted < EVENTS or monkey.doors_used < len(DOORS):
        monkey.act()
        window.settle()
        visited.add(type(window.screen))
        if window.events_posted > checked_at + EVENTS_A_CHECK:
            checked_at = window.events_posted
            window.step()
            while window.app.threads.is_busy:  # a frame may start work that was waiting its turn
                window.settle()
                window.step()
            patched, pixels = window.surface.copy(), window.pixels()
            window.post(pygame.WINDOWEXPOSED)
            if window.pixels() != pixels:
                pygame.image.save(patched, "patched.png")
                window.screenshot("repainted.png")
                pytest.fail(f"a full repaint differs at event {checked_at}; see {tmp_path}")
    assert visited >= {*game_screens(), FileDialog, OptionList}
    assert not PLAY_CONTROLS - monkey.words_seen
