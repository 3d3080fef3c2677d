"""A picture is a SOURCE like any other."""

import json
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.training.own_boards import printed
from lamplighter.engine import Game
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.picture import reader
from tests.support.commands import PATIENCE
from tests.support.pictures import encoded

AKAGRAM = Game(catalogue.find("akagram-easy-1")[0])
IMPOSSIBLE = {"grid": ["4....", "..1..", ".#...", "...2.", "....."]}


def save(game, name="board"):
    Path(name).write_bytes(encoded(printed(game, 40)[0]))
    return name


@pytest.mark.parametrize(
    ("command", "status"),
    [("solve", "unique"), ("check", "ok"), ("hint", "hint"), ("explain", "solved")],
)
def test_commands_read_a_picture(run, command, status):
    outcome = run(f"{command} -q --format jsonl", save(AKAGRAM))
    assert (outcome.status, outcome.field("status"), outcome.err) == (0, [status], "")


def test_a_doubtful_picture_gets_no_verdict_and_advice_that_works(run):
    outcome = run("solve --format jsonl", save(Game.from_dict(IMPOSSIBLE)))
    assert (outcome.status, outcome.field("status")) == (1, ["error"])
    assert "check r1c1" in outcome.field("error")[0]
    assert "lamplighter convert --to jsonl" in outcome.field("error")[0]
    Path("read.jsonl").write_text(run("convert --to jsonl board").out)
    assert run("solve --format jsonl read.jsonl").field("status") == ["none"]


def test_convert_lists_the_doubts(run):
    outcome = run("convert --to jsonl", save(AKAGRAM), save(Game.from_dict(IMPOSSIBLE), "odd"))
    assert outcome.field("doubts") == [None, [{"row": 1, "column": 1}]]
    assert outcome.field("grid")[1] == IMPOSSIBLE["grid"]
    assert "odd: the picture may have been misread" in outcome.err
    assert "check r1c1" in outcome.err


def test_standard_input_reaches_workers_with_its_doubts(start):
    data = Path(save(Game.from_dict(IMPOSSIBLE))).read_bytes()
    process = start("convert --to jsonl --jobs 2 -")
    stream = getattr(process.stdin, "buffer", process.stdin)
    stream.write(data)
    assert json.loads(process.communicate(timeout=PATIENCE)[0])["doubts"]


def test_a_bad_picture_is_an_error_in_its_place(run):
    Path("cut").write_bytes(Path(save(AKAGRAM)).read_bytes()[:200])
    outcome = run("solve --format jsonl cut board")
    assert (outcome.status, outcome.field("status")) == (1, ["error", "unique"])
    assert outcome.field("error")[0] == "cut: this picture is damaged or cut short"


@pytest.mark.parametrize("sources", ["mixed", "mixed/*"])
def test_pictures_keep_their_places_among_other_files(run, sources):
    Path("mixed").mkdir()
    Path("mixed/b.txt").write_text("4x3:b2bBe0")
    save(AKAGRAM, "mixed/a.png")
    save(Game.from_dict(IMPOSSIBLE), "mixed/c.txt")
    outcome = run("solve --format jsonl --jobs 2", sources)
    assert [Path(name).name for name in outcome.field("id")] == ["a.png:1", "b.txt:1", "c.txt:1"]
    assert outcome.field("status") == ["unique", "unique", "error"]


def test_workers_search_the_pages_and_the_boards_keep_their_numbers(run, monkeypatch):
    board, blank = Image.open(save(AKAGRAM)), Image.new("RGB", (200, 200), "white")
    board.save("book.tif", save_all=True, append_images=[blank, board, board])
    blank.save("blank.tif", save_all=True, append_images=[blank])
    blank.save("blank.png")
    command = "solve --format jsonl book.tif blank.tif blank.tif classic-easy-1 blank.png board"
    alone = run(command)
    assert alone.field("id")[:5] == [*(f"book.tif:{n}" for n in "123"), *["blank.tif:1"] * 2]
    assert alone.field("status")[5:] == ["unique", "error", "unique"]
    here, search = [], reader.read_page
    monkeypatch.setattr(reader, "read_page", lambda pixels: here.append(0) or search(pixels))
    assert run(command, "--jobs=2")[:2] == alone[:2]
    assert len(here) == 1


def test_without_the_extra_only_pictures_fail(start):
    prelude = "import sys; sys.modules.update(cv2=None, numpy=None, PIL=None);"
    process = start(f"solve --format jsonl {save(AKAGRAM)} classic-easy-1", prelude)
    picture, pack = map(json.loads, process.communicate(timeout=PATIENCE)[0].splitlines())
    assert 'pip install ".[picture]"' in picture["error"]
    assert pack["status"] == "unique"


def test_other_sources_load_none_of_the_extra(start):
    prelude = "import atexit, sys; atexit.register(lambda: print(*sys.modules));"
    process = start("solve classic-easy-1", prelude)
    loaded = process.communicate(timeout=PATIENCE)[0].split()
    assert process.returncode == 0
    assert "lamplighter.engine" in loaded
    assert {"cv2", "numpy", "PIL", "pypdfium2"}.isdisjoint(loaded)
