"""`lamplighter analyse`."""

import json
import random

import pytest

from lamplighter.frontends.cli.main import main
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record


@pytest.fixture
def run(tmp_path):
    def run(records, *options, command="analyse", status=0):
        source, output = tmp_path / "in.jsonl", tmp_path / "out"
        source.write_text("".join(json.dumps(record) + "\n" for record in records))
        assert main([command, str(source), "-o", str(output), *options]) == status
        text = output.read_text(encoding="utf-8")
        return list(map(json.loads, text.splitlines())) if "jsonl" in options else text

    return run


def test_the_status_is_that_of_solve_and_suggested_records_are_unique(run):
    rng = random.Random(1)
    records = [random_record(rng, 5) for _ in range(150)]
    solved = run(records, "--format", "jsonl", command="solve")
    analysed = run(records, "--format", "jsonl")
    assert [line["status"] for line in analysed] == [line["status"] for line in solved]
    for record, line in zip(records, analysed, strict=True):
        if line["status"] == "multiple":
            suggested = {**line["suggestion"]["puzzle"], "marks": record.get("marks")}
            assert len(reference.completions(suggested)) == 1
    assert run(records).count(" solution") >= len(records)


def test_places_count_from_one(run):
    records = [
        {"grid": ["..", ".."], "column_totals": [None, 5]},
        {"grid": ["..#."]},
        WORKED_EXAMPLE,
    ]
    none, several, one = run(records, "--format", "jsonl")
    assert none["conflict"] == [
        {"kind": "column", "row": None, "column": 2, "value": 5, "text": "the 5 for column 2"}
    ]
    assert several["differing"] == [{"row": 1, "column": 1}, {"row": 1, "column": 2}]
    assert several["forced"] == ["..#*"]
    assert [(c["row"], c["column"]) for c in several["suggestion"]["clues"]] == [(1, 3)]
    assert (one["difficulty"], one["technique"], len(one["removable"])) == ("medium", "T3", 12)


def test_the_text_names_the_clues_and_brackets_them(run):
    text = run([{"grid": ["1.#", "...", ".3."]}])
    assert "These 2 clues cannot both hold: the 1 at r1c1 and the 3 at r3c2." in text
    assert text.count("[") == 2


def test_marks_can_be_ignored(run):
    record = {"grid": [".1"], "marks": ["x1"]}
    assert "the cross at r1c1" in run([record]).lower()
    assert "One solution." in run([record], "--ignore-marks")


def test_running_out_is_said(run):
    [line] = run([WORKED_EXAMPLE], "--format", "jsonl", "--timeout", "1e-9", status=1)
    assert (line["status"], line["unfinished"]) == ("unknown", ["status"])
    assert "ran out of time" in line["text"]
