from pathlib import Path

import pytest

from lamplighter.engine import Game
from lamplighter.frontends.cli.output.writer import Output
from lamplighter.puzzles.writing import WRITE_FORMATS, write
from tests.support.commands import IMPOSSIBLE, MULTIPLE, UNIQUE, save


@pytest.mark.parametrize("format", sorted(set(WRITE_FORMATS) - {"dimacs"}))
def test_several_puzzles_go_there_and_back(run, format):
    assert run(f"convert --to {format} -o there", save(MULTIPLE, IMPOSSIBLE)).status == 0
    assert run("convert there --to jsonl").field("grid") == [MULTIPLE["grid"], IMPOSSIBLE["grid"]]


def test_a_puzzle_that_the_format_cannot_hold_is_refused_alone(run):
    outcome = run("convert --to puzzlink", save(MULTIPLE, UNIQUE, "{bad}", MULTIPLE))
    assert outcome.status == 1
    assert [line[:8] for line in outcome.out.splitlines()] == ["https://"] * 2
    refusal, unreadable, summary = outcome.err.splitlines()
    assert "line 2" in refusal
    assert "totals" in refusal
    assert "line 3" in unreadable
    assert summary.endswith("2 converted, 2 error")


def test_json_has_the_error_in_its_place(run):
    outcome = run("convert --to jsonl", save(UNIQUE, "{bad}", UNIQUE))
    assert outcome.field("status") == [None, "error", None]


def test_dropped_marks_get_a_warning(run):
    outcome = run(
        "convert --to tatham --quiet", save({"grid": ["..", ".."], "marks": ["*.", ".."]})
    )
    assert outcome.status == 0
    assert outcome.err.startswith("lamplighter: in.jsonl, line 1: ")
    assert "marks" in outcome.err


def test_several_formulas_in_one_file_get_a_warning(run):
    assert run("convert --to dimacs --quiet", save(UNIQUE)).err == ""
    assert "one formula" in run("convert --to dimacs --quiet", save(UNIQUE, UNIQUE)).err


@pytest.mark.parametrize("format", WRITE_FORMATS)
def test_labels_cannot_steer_the_terminal(run, format):
    labels = dict.fromkeys(("id", "title", "author"), "\x1b[2J\x9b\r\u202e")
    outcome = run(f"convert --to {format}", save({**MULTIPLE, **labels}))
    assert outcome.status == 0
    assert outcome.out.replace("\n", "").isprintable()


def test_symbols_and_format_can_be_named(run):
    Path("grid").write_text("E E Q\nE 1 E\n")
    assert run("convert grid --to jsonl").status == 1
    outcome = run("convert grid --to jsonl --symbols", "open=E wall=Q")
    assert outcome.field("grid") == [["..#", ".1."]]
    assert run("convert --to jsonl --from tatham", save(UNIQUE)).status == 1


def test_a_link_typed_in_place(run):
    link = run("convert --to puzzlink", save(MULTIPLE)).out.strip()
    assert run("solve --count --format jsonl", link).field("count") == [75]


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_results_given_as_puzzles_are_named_for_what_they_are(run, format):
    run(f"solve --format {format} -o results", save(UNIQUE))
    assert "a command's result" in run("convert results --to text").err


@pytest.mark.parametrize("options", ["", "--jobs 2 --distinct"])
def test_a_large_formula_is_written_without_being_held(run, options, monkeypatch):
    record = {"grid": ["." * 33] * 33, "regions": [[0] * 33] * 33, "region_totals": [20]}
    pieces = []
    monkeypatch.setattr(Output, "write", lambda _, text: pieces.append(text))
    assert run(f"convert --to dimacs {options}", save(record)).status == 0
    assert "".join(pieces) == write(Game.from_dict(record), "dimacs").text
    assert max(map(len, pieces)) < 1000
