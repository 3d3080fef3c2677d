import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.ui import clipboard, picture_clipboard
from tests.support.window import Window


@pytest.fixture
def window():
    """The game at its home screen."""
    with Window() as opened:
        yield opened


@pytest.fixture
def play(window):
    """Opens a puzzle or a record in the window, and gives the game that is on the screen."""

    def open_puzzle(puzzle):
        navigation.play(
            window.app, Game.from_dict(puzzle) if isinstance(puzzle, dict) else Game(puzzle)
        )
        if not window.screen.has_saved_game:  # the lesson that opens a round
            window.app.back()
        window.step()
        window.settle()
        return window.screen.game

    return open_puzzle


@pytest.fixture
def copied(monkeypatch):
    """Stands in for the clipboard, which the dummy driver lacks. Its last entry is the content."""
    texts = [""]
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    monkeypatch.setattr(clipboard, "paste", lambda: texts[-1])
    monkeypatch.setattr(picture_clipboard, "paste", list)
    return texts
