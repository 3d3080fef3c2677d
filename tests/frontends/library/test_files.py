"""`load`, `loads` and `dumps`."""

import gzip
import io
import os
import pickle
import sys
from pathlib import Path

import pytest

from lamplighter import CannotHoldError, Game, Puzzle, PuzzleWarning, ReadError, dumps, load, loads
from lamplighter.frontends.cli.main import main
from lamplighter.puzzles.writing import WRITE_FORMATS
from tests.support.commands import lines_of

GRID = ("..2.", ".#..", "...0")
PUZZLE = Puzzle(GRID)
CAFE = PUZZLE.replace(title="Café")
DOUBTFUL = "akari/3/3/j1"
DAMAGED = lines_of({"grid": ["."]}, {"id": "torn", "grid": ["..", "."]}, {"grid": ["#"]})


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def puzzles(games):
    return [game.puzzle for game in games]


def test_every_kind_of_source_gives_the_same_game(monkeypatch):
    text, path = dumps(CAFE), Path("folder/one.txt")
    path.parent.mkdir()
    path.write_text(text, encoding="utf-8")
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    with path.open(encoding="utf-8") as as_text, path.open("rb") as binary, io.FileIO(path) as raw:
        sources = [
            *(path, str(path), path.parent, "folder", "folder/*.txt", Path("folder/*.txt"), "-"),
            *(as_text, binary, raw, io.StringIO(text.replace("\n", "\r\n"), newline="")),
            *(text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
            *(text, bytearray(text.encode()), path.parent.glob("*"), [[path]]),
            gzip.open(io.BytesIO(gzip.compress(text.encode()))),  # noqa: SIM115
        ]
        for source in sources:
            assert puzzles(load(source)) == [CAFE], source
        assert not any(file.closed for file in (as_text, binary, raw))


def test_links_and_bundled_names_are_sources():
    first, second, bundled = load(["4x3:b2bBe0", dumps(PUZZLE, "puzzlink"), "classic-easy-1"])
    assert (first.puzzle.grid, second.puzzle.grid) == (GRID, GRID)
    assert bundled.puzzle in puzzles(load("classic-easy"))


@pytest.mark.parametrize("name", ["classic-easy", "4x3:b2bBe0", "-"])
def test_a_path_is_only_ever_a_path(name):
    with pytest.raises(ReadError, match=r"there is no such file or folder$"):
        next(load(Path(name)))


def test_a_text_is_never_a_name():
    Path("one.txt").write_text(dumps(PUZZLE))
    for text in ("one.txt", "classic-easy", b"one.txt", ""):
        with pytest.raises(ReadError):
            next(loads(text))


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_a_pipe_gives_each_game_as_it_arrives(mode):
    reading, writing = os.pipe()
    with os.fdopen(reading, mode) as source, os.fdopen(writing, "w") as sink:
        games = load(source)
        for grid in (["."], ["#."]):
            print(dumps({"grid": grid}, "jsonl"), file=sink, flush=True)
            assert next(games).marks == grid


@pytest.mark.filterwarnings("ignore::lamplighter.PuzzleWarning")
@pytest.mark.parametrize("format", WRITE_FORMATS)
def test_dumps_writes_what_convert_does_and_loads_reads_it_back(format):
    names = ["classic-easy-1", "classic-hard-2"]
    assert main(["convert", *names, "--to", format, "-o", "out", "--quiet"]) == 0
    text = dumps(load(names), format)
    assert text == Path("out").read_text(encoding="utf-8")
    if format != "dimacs":
        assert [p.grid for p in puzzles(loads(text))] == [p.grid for p in puzzles(load(names))]


def test_one_line_comes_without_its_end():
    for one in (PUZZLE, Game(PUZZLE), PUZZLE.to_dict()):
        assert dumps(one, "tatham") == "4x3:b2bBe0"
        assert dumps([one], "tatham") == "4x3:b2bBe0\n"
    assert dumps([]) == ""


def test_an_error_names_its_place_and_reading_can_go_on():
    Path("set.jsonl").write_text(DAMAGED)
    games = load("set.jsonl")
    assert next(games).marks == ["."]
    with pytest.raises(ReadError, match=r"set\.jsonl, line 2: grid, row 2") as caught:
        next(games)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.source, error.line, error.id) == ("set.jsonl", 2, "torn")
    assert [game.marks for game in games] == [["#"]]


def test_on_error_is_given_each_error_in_place_of_raising_it():
    errors = []
    games = load([DAMAGED.encode(), "missing.txt", "1x1:a"], on_error=errors.append)
    assert [game.marks for game in games] == [["."], ["#"], ["."]]
    assert [(error.source, error.line) for error in errors] == [
        ("the bytes", 2),
        ("missing.txt", None),
    ]


def test_a_file_that_fails_is_a_read_error():
    packed = gzip.compress(dumps(load("classic-easy")).encode())
    with Path("new").open("w") as unreadable:
        for file, cause in [
            (io.TextIOWrapper(io.BytesIO(dumps(CAFE).encode("utf-16")), "utf-8"), "binary mode"),
            (gzip.GzipFile(fileobj=io.BytesIO(packed[:-40])), "ended before"),
            (gzip.open(io.BytesIO(packed[:-40]), "rt"), "ended before"),  # noqa: SIM115
            (unreadable, "new: cannot be read"),
        ]:
            with pytest.raises(ReadError, match=cause):
                list(load(file))


def test_the_format_and_the_symbols_can_be_named():
    assert next(loads("..*\n...\n", symbols="wall=*")).marks == ["..#", "..."]
    assert next(loads("..*\n...\n", symbols="bulb=*")).marks == ["..*", "..."]
    with pytest.raises(ReadError):
        next(load("4x3:b2bBe0", format="jsonl"))


def test_what_is_left_out_is_a_warning_at_the_callers_line():
    marked = Game(PUZZLE, ["*.2.", ".#..", "...0"])
    with pytest.warns(PuzzleWarning, match="^puzzle 2: .*marks") as caught:
        dumps([PUZZLE, marked], "tatham")
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(PuzzleWarning, match="one formula a file"):
        dumps([PUZZLE, PUZZLE], "dimacs")


def test_a_doubtful_reading_is_an_error():
    with pytest.raises(ReadError, match=r"^the text, line 1: .*cut short"):
        next(loads(DOUBTFUL))


def test_the_bare_board_of_a_variant_may_be_asked_for():
    link = dumps(PUZZLE, "puzzlink").replace("akari/", "akari/v:/")
    for read in (load, loads):
        with pytest.raises(ReadError, match="marked 'v:'"):
            next(read(link))
        assert next(read(link, ignore_extra_rules=True)).puzzle.grid == PUZZLE.grid


def test_a_rule_that_the_format_cannot_hold_is_an_error():
    with pytest.raises(CannotHoldError, match=r"^puzzle 2: "):
        dumps(load(["classic-easy-1", "regional-easy-1"]), "tatham")


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: load(7), TypeError, "not int"),
        (lambda: load({"grid": ["."]}), TypeError, "see Game.from_dict"),
        (lambda: loads(Path("a")), TypeError, "see load"),
        (lambda: load("a", format="png2"), ValueError, "not one of jsonl"),
        (lambda: load("a", symbols="roof=R"), ValueError, "roof"),
        (lambda: load("a", symbols={"wall": "*"}), TypeError, "takes a string"),
        (lambda: load("a", on_error="skip"), TypeError, "takes a function"),
        (lambda: dumps([], "kudamono"), ValueError, "not one of jsonl"),
        (lambda: dumps("classic-easy"), TypeError, "see load"),
        (lambda: dumps([None]), TypeError, "not NoneType"),
    ],
)
def test_a_wrong_call_is_refused_at_once(call, error, text):
    with pytest.raises(error, match=text):
        call()
