import csv
import io
import os
import re
import shutil
import signal
import stat
import sys
from pathlib import Path

import pytest

from lamplighter.frontends.files import atomic_write
from lamplighter.puzzles.writing import write
from tests.support.commands import ENDLESS, PATIENCE, UNIQUE, finish, lines_of, save, wait_until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")
HOSTILE = "\x1b]0;owned\x07\x9b2J\r\u202e\nfake: unique"


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
@pytest.mark.parametrize("command", ["solve", "solve --all", "check", "hint", "explain"])
def test_users_text_cannot_steer_the_terminal(run, command, format):
    source = save({**UNIQUE, "id": HOSTILE, "title": HOSTILE}, {"id": HOSTILE, "grid": [HOSTILE]})
    outcome = run(f"{command} --format {format}", source, f"missing{HOSTILE}")
    assert "owned" in outcome.out
    assert (outcome.out + outcome.err).replace("\n", "").isprintable()
    assert "\nfake" not in outcome.out + outcome.err


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2", "@SUM(A1)", " =1", "\uff1d1", "\t=1", "a;=1"]
)
def test_users_text_is_never_a_formula(run, name):
    out = run("solve --format csv", save({**UNIQUE, "id": name})).out
    (row,) = csv.DictReader(io.StringIO(out))
    assert row["id"].endswith(name.strip())
    assert row["id"][0] in "'\\a"
    assert out.splitlines()[1].startswith('"')


@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_text_survives_other_encodings(start, encoding):
    source = save({**UNIQUE, "title": "灯り \ud800"})
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    outcome = finish(start(f"solve {source}", env=environment, encoding=encoding, stderr=None))
    assert outcome.status == 0
    assert outcome.out.count("*") == 6
    assert "灯り".encode(encoding, "backslashreplace").decode(encoding) in outcome.out


def test_output_replaces_a_file_and_leaves_nothing_else(run, folder):
    Path("out").write_text("old")
    expected = run("solve", save(UNIQUE)).out
    assert run("solve in.jsonl -o out").out == ""
    assert Path("out").read_text(encoding="utf-8") == expected
    assert run("solve in.jsonl -o -").out == expected
    assert {path.name for path in folder.iterdir()} == {"in.jsonl", "out"}


@pytest.mark.parametrize(
    "call", ["in.jsonl -o in.jsonl", "in.jsonl -o link", "link -o in.jsonl", ". -o in.jsonl"]
)
def test_output_never_destroys_the_input(run, call):
    # A symbolic link needs a privilege on Windows.
    (os.link if sys.platform == "win32" else os.symlink)(save(UNIQUE), "link")
    outcome = run(f"convert --to jsonl {call}")
    assert outcome.status == 2
    assert "is also an input" in outcome.err
    assert Path("in.jsonl").read_text() == lines_of(UNIQUE)


def test_redirections_are_inputs_and_outputs_too(start):
    path = Path(save(UNIQUE))
    with path.open() as reading, path.open("a") as appending:
        assert finish(start("solve - -o in.jsonl", stdin=reading)).status == 2
        assert finish(start("solve .", stdout=appending)).status == 2
    assert path.read_text() == lines_of(UNIQUE)


def test_a_mistyped_source_leaves_earlier_results_alone(run):
    Path("out").write_text("good")
    outcome = run("solve mistyped.jsonl -o out")
    assert (outcome.status, Path("out").read_text()) == (1, "good")
    assert "mistyped.jsonl" in outcome.err


def test_an_output_that_cannot_be_made_is_one_message(run):
    outcome = run("solve -o nowhere/out", save(UNIQUE))
    assert outcome.status == 1
    assert outcome.err == "lamplighter: cannot write to nowhere/out: No such file or directory\n"


def handling(name, handler):
    return f"import signal; signal.signal(signal.{name}, signal.{handler});"


def wait_for_results(folder):
    wait_until(lambda: any(path.stat().st_size for path in folder.glob(".out*")))


def start_with_one_result(start, folder, output="out", **options):
    """A run that has answered a puzzle, and waits for more."""
    process = start(f"solve - --format jsonl -o {output}", **options)
    process.stdin.write(lines_of(UNIQUE))
    process.stdin.flush()
    wait_for_results(folder)
    return process


@posix
def test_a_run_under_nohup_outlives_its_terminal(start, folder):
    screen, terminal = os.openpty()
    process = start_with_one_result(
        start,
        folder,
        prelude=handling("SIGHUP", "SIG_IGN"),
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
    )
    os.close(terminal)
    while b"a second" not in os.read(screen, 4096):
        pass
    os.close(screen)
    process.send_signal(signal.SIGHUP)
    process.communicate(lines_of(UNIQUE), PATIENCE)
    assert (process.returncode, Path("out").read_text().count("unique")) == (0, 2)


def test_results_that_cannot_take_their_name_get_another(start, folder):
    process = start_with_one_result(start, folder)
    Path("out").mkdir()
    outcome = finish(process)
    assert outcome.status == 1
    assert f"all the results are in {folder.resolve() / 'out.new'}\n" in outcome.err
    assert "unique" in Path("out.new").read_text()


@posix
def test_results_outlive_their_folder(start, folder):
    Path("gone").mkdir()
    environment = {**os.environ, "TMPDIR": str(folder)}
    process = start_with_one_result(start, folder / "gone", "gone/out", env=environment)
    shutil.rmtree("gone")
    outcome = finish(process)
    (kept,) = folder.iterdir()
    assert outcome.status == 1
    assert f"all the results are in {kept}\n" in outcome.err
    assert "unique" in kept.read_text()


def test_a_run_that_runs_out_of_memory_keeps_what_it_finished(run, monkeypatch):
    def one_puzzle_only(game, format, written=[]):  # noqa: B006
        if written:
            raise MemoryError
        written += [write(game, format)]
        return written[0]

    Path("out").write_text("good")
    monkeypatch.setattr("lamplighter.puzzles.writing.write", one_puzzle_only)
    outcome = run("generate --size 5 --seed 1 --count 2 -o out")
    assert (outcome.status, Path("out").read_text()) == (1, "good")
    assert "out.partial\n" in outcome.err
    assert run("solve out.partial --format jsonl").field("status") == ["unique"]


@posix
def test_an_interrupted_list_of_solutions_is_kept(start, folder):
    process = start(f"solve --all --format jsonl -o out {save(ENDLESS)}")
    wait_for_results(folder)
    process.terminate()
    assert "out.partial" in finish(process).err
    assert Path("out.partial").read_text().endswith("}\n")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU"])
def test_an_interrupted_run_keeps_the_old_file_and_its_own_lines(start, folder, name):
    stop = getattr(signal, name)
    Path("out").write_text("good")
    Path("out.partial").write_text("earlier")
    process = start(
        f"solve --count --format jsonl -o out {save(UNIQUE, ENDLESS)}", handling(name, "SIG_DFL")
    )
    wait_for_results(folder)
    process.send_signal(stop)
    outcome = finish(process)
    assert outcome.status == 128 + stop
    assert "out.partial2" in outcome.err
    assert (Path("out").read_text(), Path("out.partial").read_text()) == ("good", "earlier")
    assert Path("out.partial2").read_text().endswith('"count":1,"exhaustive":true}\n')
    assert not list(folder.glob(".*"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_is_a_clear_error(start):
    with Path("/dev/full").open("w") as full:
        outcome = finish(start(f"solve {save(UNIQUE)}", stdout=full))
    assert outcome.status == 1
    assert outcome.err == "lamplighter: cannot write to standard output: No space left on device\n"


@posix
def test_a_progress_bar_appears_on_a_terminal(start):
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80"}
    process = start("solve - --format jsonl", stderr=terminal, env=environment)
    os.close(terminal)
    process.stdin.write(lines_of(UNIQUE))
    process.stdin.flush()
    shown = b""
    while not re.search(rb"1 done, .* a second", shown):
        shown += os.read(screen, 4096)
    assert finish(process).field("status") == ["unique"]
    while b"1 unique" not in shown:
        shown += os.read(screen, 4096)
    os.close(screen)
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l"), "the cursor is shown again"


def test_quiet_leaves_standard_error_empty(run):
    assert run("solve --quiet", save(UNIQUE, UNIQUE)).err == ""


@posix
def test_atomic_write_follows_links_and_keeps_permissions():
    Path("file").touch(0o600)
    Path("link").symlink_to("file")
    with atomic_write("link") as stream:
        stream.write(b"new")
        assert Path("file").read_bytes() == b""
    assert Path("link").is_symlink()
    assert Path("file").read_bytes() == b"new"
    assert stat.S_IMODE(Path("file").stat().st_mode) == 0o600


def test_atomic_write_leaves_no_trace_of_a_failure(folder):
    with pytest.raises(ZeroDivisionError), atomic_write("file") as stream:
        stream.write(bytes(1 // 0))
    assert not list(folder.iterdir())
