import gzip
import json
import os
import subprocess
import sys

import pytest

from tests.support.boards import WORKED_EXAMPLE


def in_new_process(*words, hidden="nothing"):
    """With no display, and with one module not installed."""
    code = (
        f"import sys; sys.modules[{hidden!r}] = None; "
        "from lamplighter.frontends.cli.main import main; sys.exit(main())"
    )
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and "SDL" not in k}
    command = [sys.executable, "-c", code, "print", "-", *map(str, words)]
    record = json.dumps(WORKED_EXAMPLE).encode()
    return subprocess.run(command, input=record, capture_output=True, env=environment)


def test_a_png_needs_no_display_and_no_extra():
    done = in_new_process("--format", "png", "-o", "-", hidden="reportlab")
    assert (done.returncode, done.stdout[:4]) == (0, b"\x89PNG")


def test_a_pdf_needs_no_pygame(tmp_path):
    done = in_new_process("-o", tmp_path / "book.PDF", hidden="pygame")
    assert (done.returncode, done.stdout) == (0, b"")
    assert (tmp_path / "book.PDF").read_bytes().startswith(b"%PDF")


def test_a_pdf_without_the_extra_says_what_to_install(tmp_path):
    done = in_new_process("-o", tmp_path / "book.pdf", hidden="reportlab")
    assert done.returncode == 1
    assert b'pip install ".[print]"' in done.stderr
    assert b"Traceback" not in done.stderr


def test_a_bad_record_is_reported_and_the_rest_are_printed(printed):
    run = printed([WORKED_EXAMPLE, {"grid": ["?"]}, WORKED_EXAMPLE])
    assert run.status == 1
    assert "line 2" in run.messages
    assert "wrote 2 puzzles on 1 page" in run.messages


@pytest.mark.parametrize("name", ["out.pdf", "out.png", "out.svg"])
def test_with_nothing_to_print_an_older_file_is_kept(printed, tmp_path, name):
    (tmp_path / name).write_text("older")
    run = printed([{"grid": ["?"]}], name=name)
    assert (run.status, run.path.read_text()) == (1, "older")


@pytest.mark.parametrize(
    ("name", "options", "status", "message"),
    [
        ("out.jpg", [], 2, "end its name in .png"),
        ("out", [], 2, "ends in .pdf, .png, .svg"),
        ("out.csv", [], 2, "lamplighter convert"),
        ("out.pdf.gz", [], 2, "leave out the .gz"),
        ("out.png", ["--number", "2"], 1, "has only 1 puzzle"),
        ("out.png", ["--paper", "a4"], 2, "--paper is only for a PDF"),
        ("out.pdf", ["--cell-size", "20"], 2, "--cell-size is only for a PNG"),
        ("out.pdf", ["--font", "absent.ttf"], 2, "absent.ttf: No such file"),
        ("out.pdf", ["--font", __file__], 2, "not a TrueType font"),
        ("in.jsonl", ["--format", "pdf"], 2, "also an input"),
        ("absent/out.pdf", [], 1, "cannot write to"),
    ],
)
def test_a_call_that_cannot_work_says_why(printed, tmp_path, name, options, status, message):
    run = printed([WORKED_EXAMPLE], *options, name=name)
    assert run.status == status
    assert message in run.messages
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_a_number_picks_one_puzzle_and_the_others_play_no_part(printed):
    week = [{"grid": ["?"]}, WORKED_EXAMPLE, {"grid": ["."]}]
    picked = printed(week, "--number", 2, name="day.svg.gz")
    assert picked.status == 0
    alone = printed([WORKED_EXAMPLE], name="day.svg")
    assert gzip.decompress(picked.path.read_bytes()) == alone.path.read_bytes()
    assert printed(week, "--number", 1, name="day.png").status == 1
    assert "--number" in printed(week, name="day.png").messages


def test_a_bare_board_is_never_given_as_the_solution(printed):
    run = printed([{"grid": ["4."]}], "--solutions", name="out.png")
    assert (run.status, run.path.exists()) == (1, False)
