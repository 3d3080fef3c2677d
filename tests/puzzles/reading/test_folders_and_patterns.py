"""Which files a pattern names, and which of a folder's are not puzzles."""

import ctypes
import os
import stat
import sys
from pathlib import Path

import pytest

from lamplighter.frontends.cli.main import main
from lamplighter.puzzles.reading.sources import open_source
from tests.support.texts import outcomes


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "a.json", ".c.txt", "set/d.txt", "set/in/e.txt", "[old]/f.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("2x1:1a\n")


def read(source):
    return " ".join(Path(item.source).as_posix() for item in open_source(source))


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.txt", "a.txt b.txt"),
        ("?.json", "a.json"),
        ("[ab].txt", "a.txt b.txt"),
        (f"set{os.sep}*.txt", "set/d.txt"),
        ("s*", "set/d.txt set/in/e.txt"),
        ("set/**/*.txt", "set/d.txt set/in/e.txt"),
        ("set/**", "set/d.txt set/in/e.txt"),
        ("[old]/*.txt", "[old]/f.txt"),
    ],
)
def test_a_pattern_names_what_a_shell_would_give(pattern, names):
    assert read(pattern) == names


def test_a_file_or_a_puzzle_is_never_taken_for_a_pattern():
    Path("[ab].txt").write_text("2x1:1a\n")
    assert read("[ab].txt") == "[ab].txt"
    assert outcomes(open_source("https://puzz.link/p?akari/2/1/6")) == [{"grid": ["1."]}]


def test_a_pattern_that_matches_nothing_is_an_error():
    (error,) = outcomes(open_source("*.csv"))
    assert error.startswith("*.csv: there is no such file")


def test_a_file_that_a_pattern_reads_is_not_written_over(capsys):
    assert main(["solve", "*.txt", "-o", "b.txt"]) == 2
    assert "also an input" in capsys.readouterr().err
    assert Path("b.txt").read_text() == "2x1:1a\n"


def test_the_files_that_windows_leaves_in_a_folder_are_read_only_by_name():
    for name in ("set/desktop.ini", "set/Thumbs.db"):
        Path(name).write_text("[.ShellClassInfo]\n")
    assert read("set") == read("set/*") == "set/d.txt set/in/e.txt"
    assert read("set/desktop.ini") == "set/desktop.ini"


@pytest.mark.skipif(sys.platform == "linux", reason="Linux hides files only by name")
@pytest.mark.parametrize(
    ("hidden", "left"), [("set/d.txt", "set/in/e.txt"), ("set/in", "set/d.txt")]
)
def test_what_the_system_hides_is_left_out(hidden, left):
    if sys.platform == "win32":
        assert ctypes.windll.kernel32.SetFileAttributesW(hidden, stat.FILE_ATTRIBUTE_HIDDEN)
    else:
        os.chflags(hidden, stat.UF_HIDDEN)
    assert read("set") == read("set/*") == left
