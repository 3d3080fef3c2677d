from contextlib import ExitStack
from functools import partial

import pytest

from lamplighter.engine import Puzzle
from lamplighter.frontends.desktop.screens.editor import live_analysis
from lamplighter.frontends.desktop.shell import navigation
from tests.support.window import Window


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What a frame shows must not depend on whether a busy machine met the deadline."""
    monkeypatch.setattr(live_analysis, "_SECONDS_IN_FRAME", 600)


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Opens the editor on rows or a record, on a file of its own, or on the latest draft."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as windows:

        def edit(board=None, path=None, size=(800, 600)):
            windows.close()
            start = navigation.resume_editing
            if board:
                puzzle = Puzzle.from_dict(board if isinstance(board, dict) else {"grid": board})
                start = partial(navigation.edit, puzzle=puzzle, path=path)
            window = windows.enter_context(Window(start, size))
            window.settle()
            return window

        yield edit
