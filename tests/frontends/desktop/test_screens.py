"""The rules that every screen keeps: `build` changes nothing, and captions decide nothing."""

import io
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from lamplighter.frontends.desktop.shell.routes import Review
from lamplighter.frontends.desktop.ui.widgets import Control
from lamplighter.puzzles.picture.result import Reading
from tests.support.boards import WORKED_EXAMPLE
from tests.support.screens import screen_kinds
from tests.support.window import solution_of

# Each begins at the home screen. The comma opens the settings.
TOURS = (
    "c enter end enter right escape space h w p p s right",
    "l end home i escape shift+tab enter down enter ctrl+o",
    "n enter",
    "g",
    "d left 2 enter",
    "t enter t space t w right n",
    "f1 t space space space",
    "b 2 3 4",
    ",",
    "f1",
    "e space alt+left right 1 a enter shift+n escape ctrl+n space f1 escape ctrl+o",
)


def state_of(value, seen):
    """A copy, to compare, of all that the frontends' objects hold."""
    if isinstance(value, dict):
        return [(key, state_of(item, seen)) for key, item in value.items()]
    if isinstance(value, list | tuple | set):
        return [state_of(item, seen) for item in value]
    if type(value).__module__.startswith("lamplighter.frontends"):
        if id(value) in seen:
            return id(value)
        seen.add(id(value))
        return id(value), state_of(vars(value), seen)
    return value


def test_build_changes_no_state(window, monkeypatch):
    built = set()
    kinds = [k for k in screen_kinds() if ".screens." in k.__module__ and "build" in vars(k)]

    def watched(build):
        def watched_build(screen, area):
            before = state_of(screen, {id(screen.app)})
            widgets = list(build(screen, area))
            assert state_of(screen, {id(screen.app)}) == before
            built.add(build)
            return widgets

        return watched_build

    for kind in kinds:
        monkeypatch.setattr(kind, "build", watched(kind.build))
    for tour in TOURS:
        for key in tour.split():
            window.keys(key)
            window.settle()
        while len(window.app.screens) > 1:
            window.app.back()
    view = io.BytesIO()
    pygame.image.save(window.surface, view, "view.jpg")
    reading = Reading(WORKED_EXAMPLE, ((0, 0),), "", view.getvalue())
    window.app.go_to.review(Review(reading, "Play", print))
    window.keys("space", "n", "s")
    assert len(built) == len(kinds)


@pytest.fixture
def other_captions(monkeypatch):
    """Every control is captioned backwards, as though the game had been translated."""

    def set_attribute(control, name, value):
        object.__setattr__(control, name, value[::-1] if name == "label" else value)

    monkeypatch.setattr(Control, "__setattr__", set_attribute)


@pytest.mark.usefixtures("other_captions")
def test_the_focus_finds_its_button_whatever_the_caption(window, play):
    game = play(WORKED_EXAMPLE)
    window.keys("p", "enter")
    assert not window.screen.is_paused
    window.keys("h")
    window.settle()
    window.keys("/", "down", "enter")
    window.settle()
    assert "The next hint" in window.app.notice
    game.reset()
    for cell in solution_of(game.puzzle):
        game.set_mark(*cell, "bulb")
    window.step()
    assert window.screen.focused.label[::-1] == "Next puzzle"


@pytest.mark.usefixtures("other_captions")
@pytest.mark.parametrize(
    ("keys", "caption"), [("", "Learn"), ("n", "Make it"), ("f1", "Variant"), ("e f2", "Title")]
)
def test_the_first_focus_is_the_same_whatever_the_captions(window, keys, caption):
    window.step()
    window.keys(*keys.split())
    assert window.screen.focused.label[::-1] == caption


def test_the_home_screen_loads_no_screen_that_it_does_not_show():
    script = "import sys, tests.support.window as w; w.Window(); print(*sys.modules)"
    root = Path(__file__).parents[3]
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert {name.split(".")[4] for name in modules if ".screens." in name} == {"menus"}
