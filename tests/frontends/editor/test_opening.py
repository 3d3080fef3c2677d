"""The ways into the editor, and back into it after a crash."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from lamplighter.frontends.cli.main import main
from lamplighter.frontends.desktop import launch
from tests.support.commands import PATIENCE, save
from tests.support.window import Window

ROOT = Path(__file__).parents[3]
TWO = "lamplighter 1\n. #\n\nlamplighter 1\n. 1\n"


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `lamplighter edit`, and gives its window."""
    monkeypatch.chdir(tmp_path)
    starts = []
    monkeypatch.setattr(launch, "run", starts.append)
    with ExitStack() as windows:

        def command(*words):
            assert main(["edit", *words]) == 0
            window = windows.enter_context(Window())
            starts.pop()(window.app)
            window.step()
            return window

        yield command


def test_from_home_and_from_a_game_which_stays_as_it_is():
    with Window() as window:
        window.click("Editor")
        assert "The board is empty" in window.text
        window.keys("escape")
        window.click("Skip")
        window.app.back()  # from the lesson that opens the round
        window.step()
        played = window.screen
        window.keys("space", "e", "enter")
        assert window.screen.draft.board.fingerprint == played.game.puzzle.fingerprint
        window.keys("ctrl+delete", "p", "e", "escape")
        assert window.screen is played
        assert played.game.has_marks


def test_a_file_of_one_puzzle_is_saved_back_to(command):
    Path("one.txt").write_text("lamplighter 1\nid: mine\n. #\n", newline="")
    command("one.txt").keys("right", "3", "ctrl+s")
    assert Path("one.txt").read_text() == "lamplighter 1\nid: mine\n. 3\n"


@pytest.mark.parametrize(
    ("content", "options", "grid"),
    [
        (TWO, (), (".#",)),
        (TWO, ("--number", "2"), (".1",)),
        ('{"grid": [".#"]}', (), (".#",)),
        ("https://puzz.link/p?akari/2/1/g.", (), (".#",)),
    ],
)
def test_a_collection_or_another_format_is_not_saved_over(command, content, options, grid):
    Path("puzzle.txt").write_text(content)
    window = command("puzzle.txt", *options)
    assert window.screen.draft.board.grid == grid
    window.keys("space", "ctrl+s", "enter")
    assert Path("puzzle.txt").read_text() == content
    assert Path("puzzle-2.txt").exists()


@pytest.mark.usefixtures("command")
@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["missing.txt"], 1, "missing.txt"),
        (["in.jsonl"], 1, "in.jsonl, line 1: grid"),
        (["in.jsonl", "--number", "3"], 1, "has only 2 puzzles"),
        (["--number", "3"], 2, "needs a SOURCE"),
    ],
)
def test_what_cannot_be_opened_is_said_before_any_window(capsys, words, status, message):
    save({"grid": ["?"]}, {"grid": ["."]})
    assert main(["edit", *words]) == status
    assert message in capsys.readouterr().err


def test_a_draft_survives_being_killed_in_the_middle_of_a_drag(command):
    script = (
        "from tests.support.window import Window\n"
        "window = Window()\n"
        "window.keys('e', '2')\n"
        "window.press((0, 2))\n"
        "window.point((0, 4))\n"
        "print('dragging', flush=True)\n"
        "input()\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, text=True, **pipes) as editor:
        try:
            assert "dragging\n" in editor.stdout
        finally:
            editor.kill()
            editor.wait(PATIENCE)
    window = command()
    assert window.screen.draft.board.grid[0] == "2.###....."
    window.keys("u")
    assert window.screen.draft.board.grid[0] == "2........."
