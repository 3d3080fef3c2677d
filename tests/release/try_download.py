"""Unpacks the archive that `.ci/app` made, and uses its programs from outside, as people would.

`.ci/app-trial` runs this where Lamplighter is also installed with pip. That copy makes the inputs,
and must find the games that the download saves. With `--root`, the programs see only that folder:
a Linux system with no Python, such as `debootstrap --variant=minbase --include=xclip` makes. That
takes the rights of root.
"""

import argparse
import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import chdir, closing, contextmanager
from importlib.metadata import version
from pathlib import Path

import numpy
import openpyxl
from PIL import ImageGrab

import lamplighter
from lamplighter.frontends.cli.main import COMMANDS
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.scene.theme import DARK
from lamplighter.puzzles.packs.catalogue import all_packs
from tests.support import desktops
from tests.support.commands import PATIENCE, wait_until

DIST = Path(__file__).resolve().parents[2] / "dist"
PACKINGS = ("zip", "gztar", "bztar", "xztar")
QUIET = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
WINDOWS_SYSTEM = os.pathsep.join(
    os.environ.get("SYSTEMROOT", "") + end for end in ("", r"\System32")
)


class Download:
    """The archive, unpacked in the current folder by a user who has never played."""

    def __init__(self, archive, root):
        shutil.unpack_archive(archive)
        self._prefix, inside, display = [], Path.cwd(), {}
        if root:
            inside = "/" / inside.relative_to(root)
            self._prefix = ["unshare", "--mount-proc", f"--root={root}", f"--wd={inside}"]
            display["XAUTHORITY"] = str(inside / shutil.copy(os.environ["XAUTHORITY"], "."))
        self.folder = inside / "Lamplighter"
        for name in ("LAMPLIGHTER_HOME", "XDG_DATA_HOME", "WAYLAND_DISPLAY", "LD_LIBRARY_PATH"):
            os.environ.pop(name, None)
        os.environ.update(home_at(Path.cwd()))
        path = WINDOWS_SYSTEM if sys.platform == "win32" else "/usr/bin:/bin:/usr/sbin"
        self._environment = os.environ | home_at(inside) | display | {"PATH": path}
        self._sky_of_the_desktop = share_of_sky()

    def start(self, *words, **options):
        return subprocess.Popen([*self._prefix, *words], env=self._environment, **options)

    def output_of(self, *words, status=0):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with self.start(*words, **pipes) as program:
            output, errors = (text.decode() for text in program.communicate(timeout=PATIENCE))
        assert program.returncode == status, (words, program.returncode, output, errors)
        assert "Traceback" not in errors, errors
        return errors if status else output

    def run(self, *words, **options):
        return self.output_of(self.folder / "lamplighter", *words, **options)

    def records(self, *words):
        option = "--to" if words[0] == "convert" else "--format"
        return [json.loads(line) for line in self.run(*words, option, "jsonl").splitlines()]

    @contextmanager
    def window(self, *words):
        """Run a program, and give the desktop once the game is drawn. Then kill it."""
        wait_until(lambda: not self._game_is_drawn())
        started = time.monotonic()
        with self.start(*words) as game:
            try:
                wait_until(lambda: game.poll() is not None or self._game_is_drawn())
                assert game.poll() is None
                print(f"  first frame after {time.monotonic() - started:.2f} s")
                (desktop := this_desktop()).find_window()
                yield desktop
            finally:
                game.kill()

    def _game_is_drawn(self):
        return share_of_sky() > self._sky_of_the_desktop + 0.01

    def game(self, *words):
        return self.window(self.folder / "lamplighter-game", *words)


def home_at(folder):
    """What makes platformdirs put the user's data under this folder."""
    return dict.fromkeys(("HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def this_desktop():
    if sys.platform == "linux":
        return desktops.X11(os.environ["DISPLAY"])
    return desktops.Windows() if sys.platform == "win32" else desktops.MacOS()


def share_of_sky():
    """How much of the screen has the colour of the game's sky."""
    screen = numpy.asarray(ImageGrab.grab().convert("RGB"), dtype=numpy.int16)[::8, ::8]
    return (abs(screen - DARK.sky) <= 6).all(axis=2).mean()


def saved_game():
    """The game that the copy from pip would go on with."""
    with closing(Store()) as store:
        saved = store.latest_game()
    return saved and lamplighter.Game.from_save(saved.content)


def crosses_in(game):
    return "".join(game.marks).count("x") if game else 0


def grid_of(name):
    (game,) = lamplighter.load(name)
    return game.to_dict()["grid"]


def play_and_save(download):
    Path("mine.txt").write_text("..2.\n.#..\n...0\n")
    with download.game("mine.txt") as desktop:
        wait_until(lambda: desktop.key("x") or time.sleep(1) or crosses_in(saved_game()))
    assert saved_game().to_dict()["grid"] == grid_of("mine.txt")
    with download.game("mine.txt") as desktop:  # only a game that came back has a move to undo
        wait_until(lambda: desktop.key("u") or not crosses_in(saved_game()))


def paste_a_screenshot(download):
    (game,) = lamplighter.load("akagram-medium-1")
    wanted = game.puzzle.fingerprint
    (picture := Path("screenshot.png").resolve()).write_bytes(lamplighter.to_png(game))
    with download.game() as desktop:
        desktop.copy_picture(picture)
        desktop.key("ctrl+v")
        wait_until(lambda: (saved := saved_game()) and saved.puzzle.fingerprint == wanted)


def solve_with_workers(download):
    packs = all_packs()
    answers = download.records("solve", *(pack.name for pack in packs), "--jobs", "2")
    wanted = [(puzzle.id, "unique") for pack in packs for puzzle in pack.puzzles]
    assert [(answer["id"], answer["status"]) for answer in answers] == wanted
    # So many that msgspec reads and writes them.
    Path("many.jsonl").write_text('{"grid": ["..2.", ".#..", "...0"]}\n' * 20_000)
    answers = download.records("solve", "many.jsonl", "--jobs", "2")
    assert [answer["solution"] for answer in answers] == [["*.2*", ".#*.", ".*.0"]] * 20_000


def print_and_read_back(download):
    download.run("print", "classic-easy-2", "--title", "Lumière 灯り", "-o", "book.pdf")
    download.run("print", "classic-easy-2", "-o", "board.png")
    for name in ("book.pdf", "board.png"):
        assert grid_of("classic-easy-2") in [r["grid"] for r in download.records("convert", name)]


def publish(download):
    words = ["publish", "regional-easy-1", "akagram-hard-1", "-q", "-o"]
    download.run(*words, "page.html")
    subprocess.run([sys.executable, "-m", "lamplighter", *words, "wanted.html"], check=True)
    assert Path("page.html").read_bytes() == Path("wanted.html").read_bytes()


def read_other_files(download):
    grid = grid_of("classic-easy-1")
    book = openpyxl.Workbook()
    for row in (["id", "grid"], ["one", "\n".join(grid)]):
        book.active.append(row)
    book.save("table.xlsx")
    Path("texts").mkdir()
    title = "美術館のパズルをみんなで解きましょう"
    Path("texts/灯.txt").write_text("\n".join(["lamplighter 1", f"title: {title}", *grid]), "cp932")
    archives = [Path(shutil.make_archive("texts", kind, "texts")).name for kind in PACKINGS]
    records = download.records("convert", "table.xlsx", *archives)
    assert [record["grid"] for record in records] == [grid] * (1 + len(archives))
    assert records[-1]["title"] == title


def run_the_other_commands(download):
    assert download.run("--version").split() == ["lamplighter", version("lamplighter")]
    script = download.run("--completion", "bash")  # which imports every command
    assert all(name in script for name in COMMANDS)
    made = download.records("generate", "--variant", "regional", "--count", "2", "--jobs", "2")
    assert [lamplighter.Game.from_dict(record).solve().status for record in made] == ["unique"] * 2
    assert "Solved in" in download.run("explain", "regional-easy-1", "--boards")
    for lacking in (["-o", "out.parquet"], ["--scheduler", "tcp://127.0.0.1:1"]):
        assert "the download lacks" in download.run("solve", "classic-easy-1", *lacking, status=2)


def start_another_program(download):
    listing = "set" if sys.platform == "win32" else "env"
    race = [download.folder / "lamplighter", "bench", "classic-easy-1", "--against"]
    with download.start(*race, f"{listing} > variables.txt", **QUIET):
        pass
    lines = Path("variables.txt").read_text(errors="replace").splitlines()
    assert lines
    assert [line for line in lines if "LIBRARY_PATH=" in line] == []


def look_like_a_program_of_this_system(download):
    if sys.platform == "linux":
        download.output_of(download.folder / "add-to-menu")
        entry = Path(".local/share/applications/lamplighter.desktop").read_text()
        (command,) = re.findall(r"(?m)^Exec=(.*)", entry)
        # The file doubles each backslash and percent sign, and the rest is quoted as for a shell.
        with download.window("sh", "-c", "exec " + re.sub(r"([\\%])\1", r"\1", command)):
            pass
    elif sys.platform == "win32":
        import pefile  # PyInstaller needs it too

        for name, subsystem in (("lamplighter-game", "GUI"), ("lamplighter", "CUI")):
            with pefile.PE(f"Lamplighter/{name}.exe", fast_load=True) as program:
                found = pefile.SUBSYSTEM_TYPE[program.OPTIONAL_HEADER.Subsystem]
            assert found == f"IMAGE_SUBSYSTEM_WINDOWS_{subsystem}"
    else:
        app = download.folder / "Lamplighter.app"
        download.output_of("codesign", "--verify", "--deep", "--strict", app)
        facts = plistlib.loads((app / "Contents/Info.plist").read_bytes())
        assert (facts["CFBundleExecutable"], facts["LSBackgroundOnly"]) == (
            "lamplighter-game",
            False,
        )


STEPS = (
    play_and_save,
    paste_a_screenshot,
    solve_with_workers,
    print_and_read_back,
    publish,
    read_other_files,
    run_the_other_commands,
    start_another_program,
    look_like_a_program_of_this_system,
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=lambda name: Path(name).resolve())
    root = parser.parse_args().root
    if root:
        assert not [*root.glob("usr/bin/python*")], "that system has Python"
    system = {"linux": "linux", "darwin": "macos", "win32": "windows"}[sys.platform]
    (archive,) = DIST.glob(f"Lamplighter-*-{system}-*")
    place = {"prefix": "Zoë's $games ", "dir": root and root / "tmp", "ignore_cleanup_errors": True}
    with tempfile.TemporaryDirectory(**place) as folder, chdir(folder):
        download = Download(archive, root)
        failed = []
        for step in STEPS:
            print(step.__name__.replace("_", " "), flush=True)
            try:
                step(download)
            except Exception:  # a build is slow, so learn all that is wrong with it
                traceback.print_exc()
                failed.append(step.__name__)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    print("Passed")


if __name__ == "__main__":
    main()
