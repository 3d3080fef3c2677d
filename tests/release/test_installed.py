"""The installed product plays, solves and finds its packs. Every wheel is put through this."""

import json
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from importlib.resources import files

from lamplighter.frontends.desktop.shell import importing
from lamplighter.puzzles.packs.catalogue import all_packs
from tests.support import reference
from tests.support.window import Window


def lamplighter(*words):
    program = shutil.which("lamplighter", path=sysconfig.get_path("scripts"))
    return subprocess.run([program, *words], capture_output=True, check=True).stdout


def python(*words):
    return subprocess.check_output([sys.executable, *words], text=True)


def test_the_command_knows_its_version():
    assert lamplighter("--version").split()[1].decode() == distribution("lamplighter").version


def test_the_command_finds_and_solves_every_pack():
    packs = all_packs()
    lines = lamplighter("solve", *(pack.name for pack in packs), "--format", "jsonl", "--jobs", "2")
    answers = [(answer["id"], answer["status"]) for answer in map(json.loads, lines.splitlines())]
    assert answers
    assert answers == [(puzzle.id, "unique") for pack in packs for puzzle in pack.puzzles]


def test_a_bundled_puzzle_can_be_played_to_its_end_in_the_window():
    open_puzzle = importing.opener_of("classic-easy-1")
    with Window() as window:
        open_puzzle(window.app)
        window.step()
        assert "All lit!" not in window.text
        for cell in sorted(reference.cells_with(window.screen.game.solve().solution, "*")):
            window.click(cell)
        window.wait(10)
        assert "All lit!" in window.text


def test_the_command_draws_a_picture_with_the_bundled_font():
    assert lamplighter("print", "akagram-easy-1", "--format", "png", "-o", "-")[:4] == b"\x89PNG"


def test_the_command_publishes_a_page_with_its_script_and_style():
    page = lamplighter("publish", "classic-easy-1", "-o", "-")
    assert b"class PlayScreen" in page
    assert b"#viewport {" in page


def test_the_package_declares_its_types():
    assert (files("lamplighter") / "py.typed").is_file()
    assert (files("lamplighter.engine.core") / "result.pyi").is_file()


def test_the_package_is_a_library_and_a_program():
    version = distribution("lamplighter").version
    code = "import lamplighter as l; print(l.__version__, l.dumps(l.load('2x2:d'), 'tatham'))"
    assert python("-c", code).split() == [version, "2x2:d"]
    assert python("-m", "lamplighter", "--version").split() == ["lamplighter", version]
