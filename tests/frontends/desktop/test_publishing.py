"""The editor and the library publish a web page."""

from functools import partial
from pathlib import Path

import pytest

from lamplighter import Puzzle
from lamplighter.frontends.desktop.shell import navigation
from tests.frontends.desktop.test_getting_to_a_puzzle import paste
from tests.support.browser import data_of
from tests.support.commands import MULTIPLE, UNIQUE, lines_of
from tests.support.window import Window


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def choose(window, kind):
    window.click("Publish")
    window.click(kind)
    window.settle()
    window.step()


def published():
    [file] = Path().glob("*.html")
    return file.name, data_of(file.read_text(encoding="utf-8"))["contents-data"]


def test_the_editor_publishes_its_draft_with_a_fresh_grade():
    puzzle = Puzzle.from_dict(UNIQUE | {"title": "Last Light", "difficulty": "expert"})
    with Window(partial(navigation.edit, puzzle=puzzle)) as window:
        choose(window, "With help")
        window.keys("enter")
    name, contents = published()
    assert (name, contents["title"], contents["hasHelp"]) == ("last-light.html", "Last Light", True)
    assert contents["puzzles"][0]["facts"] == "Akagram · 6 × 6 · Medium"


def test_the_editor_refuses_a_draft_with_its_verdict():
    with Window(partial(navigation.edit, puzzle=Puzzle.from_dict(MULTIPLE))) as window:
        choose(window, "With help")
        assert "This puzzle cannot be published: it has more than one solution." in window.text
    assert not list(Path().glob("*.html"))


def test_the_library_publishes_what_it_shows_and_asks_before_it_leaves_any_out(window, copied):
    paste(window, copied, lines_of(UNIQUE, MULTIPLE, {"grid": ["."]}))
    choose(window, "For a contest")
    assert "many cannot be published: it has more than one solution." in window.text
    window.click("Publish the rest")
    window.keys("enter")
    _, contents = published()
    assert (len(contents["puzzles"]), contents["hasHelp"]) == (2, False)
    assert contents["title"].startswith("Pasted")
