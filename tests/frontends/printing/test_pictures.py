"""A picture of each puzzle: from a pattern, and from Python."""

import gzip
import io
import json
import re
import unicodedata
from pathlib import Path

import pygame
import pytest

import lamplighter
from lamplighter import Game, to_png, to_rgb, to_svg
from lamplighter.frontends.cli.main import main
from tests.support.boards import WORKED_EXAMPLE

SOLVED = {**WORKED_EXAMPLE, "marks": Game.from_dict(WORKED_EXAMPLE).solve().solution}


@pytest.fixture
def pictured(tmp_path, monkeypatch, capsys):
    """Prints records to a pattern, and gives the exit status and the results."""
    monkeypatch.chdir(tmp_path)

    def run(records, *options, to="out/{id}.png"):
        Path("in.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in records))
        status = main(["print", "in.jsonl", "-o", to, "--format", "jsonl", *options])
        return status, list(map(json.loads, capsys.readouterr().out.splitlines()))

    return run


def named(*ids):
    """Records that all look different."""
    return [{"id": id, "grid": ["." * length]} for length, id in enumerate(ids, 1)]


def content(result):
    return Path(result["file"]).read_bytes()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_results_say_which_file_shows_which_puzzle(pictured, jobs):
    records = [next(lamplighter.load(f"{v}-easy")).to_dict() for v in ("akagram", "regional")]
    status, results = pictured([records[0], {"grid": ["?"]}, records[1]], "-j", jobs, to="{n}.png")
    assert (status, results.pop(1)["status"]) == (1, "error")
    assert [(each["id"], each["file"]) for each in results] == [
        (records[0]["id"], "1.png"),
        (records[1]["id"], "3.png"),
    ]
    assert list(map(content, results)) == list(map(to_png, records))


def test_a_kept_record_has_its_file(pictured):
    record = {"id": "a", "grid": [".1"], "split": "test"}
    _, [result] = pictured([record], "--keep-record", to="a/b/{n:03}-{id}.svg.gz")
    assert result == {**record, "status": "written", "file": "a/b/001-a.svg.gz"}
    assert gzip.decompress(content(result)).decode() == to_svg(record, 32)


def test_every_id_gets_a_file_of_its_own_that_any_system_can_hold(pictured):
    ids = ["a", "a", "A", "a+2", "é", "e\u0301", "É", "ß", "SS", "x/y", "x_y", "x\\y", "../up"]
    ids += ["/root", "C:\\d", "..", ".", "NUL", "con.txt", "com1", "LPT¹", "aux ", "-rf", "a\0\n"]
    ids += ['b?*<>|:"', "long" * 99, "long" * 99 + "er", "光" * 200, "\u202e", "{n}", "A~1"]
    status, results = pictured(records := named(*ids))
    assert status == 0
    assert list(map(content, results)) == list(map(to_png, records))
    assert {path.name for path in Path().iterdir()} == {"in.jsonl", "out"}
    names = [path.name for path in Path("out").iterdir()]
    assert len({unicodedata.normalize("NFD", name).casefold() for name in names}) == len(ids)
    for name in names:
        assert name.isprintable()
        assert len(name.encode()) < 140
        assert not re.search(r'[<>:"/\\|?*~]|^[-. ]|^(con|nul|aux|com1|lpt¹) *\.', name, re.I)
    assert [results[n]["file"] for n in (0, 1, 9, 10)] == [
        f"out/{name}.png" for name in ("a", "a+2", "x_y+10", "x_y")
    ]


def test_fields_that_run_together_share_no_file(pictured):
    _, results = pictured(named("a1", *"bcdefghij", "a"), to="{id}{n}.png")
    assert (results[0]["file"], results[10]["file"]) == ("a11.png", "a11+11.png")


def test_a_file_is_replaced_only_on_request(pictured):
    def statuses(*options):
        status, results = pictured(named("a", "b"), *options)
        return status, *(result["status"] for result in results)

    assert statuses() == (0, "written", "written")
    Path("out/a.png").write_text("retouched")
    assert statuses() == (1, "error", "unchanged")
    assert Path("out/a.png").read_text() == "retouched"
    assert statuses("--overwrite") == (0, "written", "unchanged")
    assert sorted(path.name for path in Path("out").iterdir()) == ["a.png", "b.png"]


def test_a_picture_gives_nothing_away_unless_asked(pictured):
    def drawn(record, *options):
        return content(pictured([record], "--overwrite", *options)[1][0])

    assert drawn({**SOLVED, "solution": SOLVED["marks"]}) == to_png(WORKED_EXAMPLE)
    assert drawn(SOLVED, "--marks") == drawn(WORKED_EXAMPLE, "--solutions") == to_png(SOLVED)
    assert to_png(SOLVED) != to_png(WORKED_EXAMPLE)


def test_a_puzzle_with_no_solution_to_show_is_an_error_in_its_place(pictured):
    status, results = pictured([{"grid": ["4."]}, WORKED_EXAMPLE], "--solutions")
    assert (status, [each["status"] for each in results]) == (1, ["error", "written"])


@pytest.mark.parametrize(
    "to", ["{id}/a.png", "{id}-{title}.png", "{n}.pdf", "{n}.jpg", "{n}", "one.png"]
)
def test_a_pattern_that_cannot_work_is_a_wrong_call(pictured, to):
    assert pictured(named("a"), to=to) == (2, [])
    assert [path.name for path in Path().iterdir()] == ["in.jsonl"]


def test_pictures_that_are_being_read_are_not_overwritten(pictured):
    pictured(named("a"))
    assert main(["print", "out", "-o", "out/{n}.png", "--overwrite"]) == 2


def test_the_pixels_are_those_of_the_png():
    image, pixels = pygame.image.load(io.BytesIO(to_png(SOLVED, 21))), to_rgb(SOLVED, 21)
    assert pixels.shape == (image.get_height(), image.get_width(), 3)
    assert pixels.tobytes() == pygame.image.tobytes(image, "RGB")


@pytest.mark.parametrize("draw", [to_png, to_rgb, to_svg])
def test_a_wrong_argument_is_named(draw):
    with pytest.raises(ValueError, match="from 8 to 512"):
        draw(SOLVED, 0)
    with pytest.raises(TypeError, match=f"{draw.__name__} takes a Game"):
        draw("classic-easy-1")
