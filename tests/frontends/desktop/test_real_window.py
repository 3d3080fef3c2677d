"""The whole program, as a process: on a real desktop, and with none.

A second process works it, since a round trip within one window would hide a clipboard that no other
program can read.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from PIL import Image

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.puzzles.packs import campaign
from tests.support import desktops
from tests.support.commands import LAMPLIGHTER, PATIENCE
from tests.support.window import Window, solution_of

DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
NOT_SET = (*DISPLAYS, "PYGAME_HIDE_SUPPORT_PROMPT", "SDL_VIDEO_X11_WMCLASS")
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
SIZE = (800, 600)

needs_input = pytest.mark.skipif(sys.platform == "darwin", reason="macOS lets no test send input")
on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def plain_environment():
    return {name: value for name, value in os.environ.items() if name not in NOT_SET}


def start(command, variables):
    return subprocess.Popen(command, env=plain_environment() | variables, text=True, **PIPES)


def lamplighter(*arguments, **variables):
    return start([*LAMPLIGHTER, *arguments], variables)


@contextmanager
def ending(process):
    with process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return answer


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [((), "no display"), (("play", "classic-easy-1"), "no display"), (("play", "x.txt"), "x.txt")],
)
def test_what_stops_the_game_from_opening_is_one_line(home, arguments, message):
    with ending(lamplighter(*arguments)) as game:
        output, errors = game.communicate(timeout=60)
    assert (game.returncode, output, errors.count("\n")) == (1, "", 1)
    assert message in errors
    assert not home.exists()


@pytest.fixture
def desktop():
    if sys.platform != "linux":
        yield desktops.Windows() if sys.platform == "win32" else desktops.MacOS()
        return
    if not all(map(shutil.which, ("Xvfb", "xdotool", "xclip", "setxkbmap"))):
        pytest.skip("needs Xvfb, xdotool and xclip")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with ending(subprocess.Popen(command, **quiet)) as server:
        yield desktops.X11(f":{server.stdout.readline().strip()}")


@pytest.fixture
def store():
    with closing(Store()) as opened:
        opened.save_setting("window", SIZE)
        yield opened


@contextmanager
def playing(desktop, *arguments):
    with ending(lamplighter(*arguments, **desktop.variables)) as game:
        desktop.find_window()
        yield game


def latest(store, key="id"):
    saved = store.latest_game()
    return saved and saved.content.get(key)


def has_marks(store):
    return any(set(row) & set("*x") for row in Game.from_save(store.latest_game().content).marks)


@needs_input
def test_a_puzzle_finished_in_a_real_window_is_still_finished_after_a_restart(
    desktop, store, tmp_path
):
    first, second, *_ = campaign.rounds("classic")[0].puzzles
    with Window(folder=tmp_path / "rehearsal", size=SIZE) as rehearsal:
        play_button = rehearsal.pixel("Skip")
        rehearsal.click("Skip")
        rehearsal.keys("m")
        bulbs = [rehearsal.pixel(cell) for cell in solution_of(first)]

    with playing(desktop) as game:
        eventually(lambda: desktop.click(play_button) or latest(store))
        desktop.key("m")  # past the round's lesson
        # Windows queues keys apart from clicks, so the keys must be seen to have arrived.
        desktop.key("x")
        eventually(lambda: has_marks(store))
        desktop.key("r")
        eventually(lambda: not has_marks(store))
        for pixel in bulbs:
            desktop.click(pixel)
        eventually(lambda: store.latest_game().stage == "finished")
        (result,) = store.results()
        game.kill()
        assert game.stdout.read() == ""
    assert result.fingerprint == first.fingerprint

    with playing(desktop):
        eventually(lambda: desktop.key("Return") or latest(store) != first.id)
        assert latest(store) == second.id


@needs_input
def test_a_puzzle_is_pasted_from_another_program_and_its_link_copied_to_one(desktop, store):
    title = "Lumière, свет"
    desktop.copy(f"lamplighter 1\ntitle: {title}\n..2.\n.#..\n...0\n")
    with playing(desktop):
        # A move makes sure that the game is saved.
        eventually(lambda: desktop.key("ctrl+v") or desktop.key("x") or latest(store, "title"))
        assert latest(store, "title") == title
        eventually(lambda: desktop.key("ctrl+c") or desktop.paste().startswith("https://"))
        link = eventually(desktop.paste)
    solved = subprocess.check_output([*LAMPLIGHTER, "solve", link, "--format", "jsonl", "-q"])
    assert json.loads(solved)["solution"] == ["*.2*", ".#*.", ".*.0"]


EXCHANGE = """
import json, time
from lamplighter.frontends.desktop.shell import display
from lamplighter.frontends.desktop.ui import clipboard
import pygame
display.connect()
display.open_window(None)
pasted = clipboard.paste()
print(json.dumps([pasted, clipboard.copy(pasted[::-1]), clipboard.paste()]), flush=True)
while pygame.QUIT not in [event.type for event in pygame.event.get()]:
    time.sleep(0.01)
"""


@pytest.mark.parametrize("options", [{}, pytest.param({"also_as_utf8": True}, marks=on_windows)])
def test_any_text_crosses_the_clipboard_in_both_directions(desktop, options):
    text = "Ā light\n灯り 💡\n\nend Ā"  # in UTF-16, Ā has a null byte next to its neighbour's
    desktop.copy(text, **options)
    with ending(start([sys.executable, "-P", "-c", EXCHANGE], desktop.variables)) as game:
        assert json.loads(game.stdout.readline()) == [text, True, text[::-1]]
        eventually(lambda: desktop.paste() == text[::-1])


PASTE = """
import json, sys
from lamplighter.frontends.desktop.shell import display
from lamplighter.frontends.desktop.ui import clipboard, picture_clipboard
display.connect()
display.open_window(None)
clipboard.paste()
content = picture_clipboard.paste()
if isinstance(content, bytes):
    open(sys.argv[1], "wb").write(content)
else:
    print(json.dumps(content, default=str))
"""
not_on_macos = pytest.mark.skipif(sys.platform == "darwin", reason="there Pillow asks only for PNG")


def pasted(desktop, path):
    """The names of the copied files; or None, with the copied picture saved at the path."""
    with ending(start([sys.executable, "-P", "-c", PASTE, path], desktop.variables)) as game:
        output, errors = game.communicate(timeout=PATIENCE)
    assert game.returncode == 0, errors
    return json.loads(output or "null")


@pytest.mark.parametrize(
    "kind",
    [
        "png",
        pytest.param("bmp", marks=not_on_macos),
        pytest.param("tiff", marks=on_x11),
        pytest.param("jpeg", marks=on_x11),
    ],
)
def test_a_picture_comes_from_the_clipboard(desktop, tmp_path, kind):
    # So large that X11 sends it in parts.
    Image.effect_noise((1400, 1400), 90).convert("RGB").save(path := tmp_path / f"copied.{kind}")
    desktop.copy_picture(path)
    assert pasted(desktop, tmp_path / "pasted") is None
    with Image.open(path) as given, Image.open(tmp_path / "pasted") as taken:
        assert taken.convert("RGB").tobytes() == given.tobytes()


@not_on_macos
def test_files_come_from_the_clipboard(desktop, tmp_path):
    paths = [tmp_path / "свет #1.png", tmp_path / "100%.txt"]
    desktop.copy_files(*paths)
    assert pasted(desktop, tmp_path / "pasted") == list(map(str, paths))


def test_copied_text_is_not_taken_for_a_picture(desktop, tmp_path):
    desktop.copy("no puzzle")
    assert pasted(desktop, tmp_path / "pasted") == []


@needs_input
def test_the_window_comes_back_at_its_size_even_if_it_was_never_closed(desktop, store):
    with playing(desktop) as game:
        assert desktop.size() == SIZE
        eventually(lambda: desktop.resize((900, 640)) or store.settings()["window"] == [900, 640])
        game.kill()
    with playing(desktop):
        assert desktop.size() == (900, 640)


KEY_NAMES = """
from lamplighter.frontends.desktop import launch
from lamplighter.frontends.desktop.ui.form import Form
import pygame
calls, start, stop = [], pygame.key.start_text_input, pygame.key.stop_text_input
pygame.key.start_text_input = lambda: start() or calls.append("on")
pygame.key.stop_text_input = lambda: stop() or calls.append("off")
class Listener(Form):
    def build(self, area):
        return []
    def key(self, key):
        if not key.endswith((" shift", " alt", " ctrl", "altgr", "numlock", "+")) or key == "+":
            print(key, flush=True)
        return True
def listen(app):
    app.open(Listener())
    app.step([])
    print(calls[-1], flush=True)
launch.run(listen)
"""
SIGNS = {"question": "?", "plus": "+", "minus": "-", "numbersign": "#", "period": ".", "3": "3"}


@on_x11
@pytest.mark.parametrize(
    ("layout", "text_input"), [("us", "off"), ("jp", "off"), ("de", "on"), ("fr", "on")]
)
def test_keys_mean_the_same_on_each_layout(desktop, layout, text_input):
    desktop.run("setxkbmap", layout)
    keypad_4, right_alt, left = "83", "108", "113"  # X key codes
    names = {**SIGNS, "h": "h", keypad_4: "left", f"{right_alt}+{left}": "alt+left"}
    with ending(start([sys.executable, "-P", "-c", KEY_NAMES], desktop.variables)) as game:
        desktop.find_window()
        assert game.stdout.readline().strip() == text_input
        for key, name in names.items():
            desktop.key(key)
            assert game.stdout.readline().strip() == name
        desktop.key("Num_Lock")
        desktop.key(keypad_4)
        assert game.stdout.readline().strip() == "4"


def launcher():
    return shutil.which("lamplighter-game", path=sysconfig.get_path("scripts"))


@on_windows
def test_the_launcher_is_a_program_without_a_console():
    image = Path(launcher()).read_bytes()
    header = int.from_bytes(image[0x3C:0x40], "little")
    subsystem, graphical = image[header + 0x5C], 2
    assert subsystem == graphical


@on_windows
def test_the_launcher_plays_and_tells_in_a_message_box_what_stops_it(desktop, store):
    def as_explorer_does(*arguments):
        return subprocess.Popen(
            [launcher(), *arguments],
            env=plain_environment(),
            creationflags=subprocess.DETACHED_PROCESS,
        )

    with ending(as_explorer_does("classic-easy-2")) as game:
        desktop.find_window()
        eventually(lambda: desktop.key("x") or latest(store) == "classic-easy-2")
        desktop.close_window()
        assert game.wait(PATIENCE) == 0
    with ending(as_explorer_does("missing.txt")) as game:
        assert desktop.dialog_text().startswith("missing.txt: there is no such file")
        desktop.close_window()
        assert game.wait(PATIENCE) == 1
