import csv
import io
import random
import subprocess
import sys

import pytest

from tests.support import reference
from tests.support.boards import WORKED_SOLUTION
from tests.support.commands import ENDLESS, IMPOSSIBLE, MULTIPLE, UNIQUE, save
from tests.support.random_boards import random_record


def test_verdicts_and_solutions(run):
    outcome = run("solve --format jsonl", save(UNIQUE, MULTIPLE, IMPOSSIBLE, {"grid": ["."]}))
    assert outcome.status == 0
    assert outcome.field("id") == ["one", "many", "no", "in.jsonl:4"]
    assert outcome.field("status") == ["unique", "multiple", "none", "unique"]
    assert reference.cells_with(outcome.records[0]["solution"], "*") == WORKED_SOLUTION
    assert outcome.records[2] == {"id": "no", "status": "none"}
    assert "4 puzzles" in outcome.err
    assert "2 unique, 1 multiple, 1 none" in outcome.err


def test_marks_constrain_the_search_and_crosses_are_left_out(run):
    outcome = run("solve --format jsonl", save({"grid": ["..", ".."], "marks": ["x.", ".."]}))
    assert outcome.records == [{"id": "in.jsonl:1", "status": "unique", "solution": [".*", "*."]}]


def test_the_quick_way_agrees_with_the_general_one(run):
    rng = random.Random(1)
    source = save(*({**random_record(rng, 5), "id": f'"\\é{n}'} for n in range(200)))
    general = run("solve --format jsonl --stats", source).records
    assert all(record.pop("stats")["seconds"] > 0 for record in general)
    assert run("solve --format jsonl", source).records == general
    lines = run("solve --stats", source).out.splitlines()
    assert run("solve", source).out.splitlines() == [line for line in lines if " ms; " not in line]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{not json}", "JSON"),
        ({"grid": ["..", "."]}, "row 2"),
        ({"grid": ["." * 257]}, "256x256"),
        ({"grid": ["#"], "marks": ["*"]}, "marks"),
    ],
)
@pytest.mark.parametrize("command", ["solve", "check", "hint", "explain"])
def test_a_bad_record_costs_only_itself(run, command, bad, cause):
    outcome = run(f"{command} --format jsonl", save(UNIQUE, bad, UNIQUE))
    first, error, last = outcome.records
    assert (outcome.status, error["status"]) == (1, "error")
    assert error["error"].startswith("in.jsonl, line 2: ")
    assert cause in error["error"]
    assert first == last
    assert first["status"] != "error"


def test_a_missing_file_is_reported_in_its_place(run):
    source = save(UNIQUE)
    outcome = run(f"solve {source} missing.jsonl --format jsonl {source}")
    assert outcome.status == 1
    assert outcome.field("status") == ["unique", "error", "unique"]
    assert "missing.jsonl" in outcome.records[1]["error"]


def test_a_folder_is_read_in_order(run, folder):
    (folder / "set").mkdir()
    save(MULTIPLE, name="set/b.jsonl")
    save(UNIQUE, name="set/a.jsonl")
    assert run("solve set --format jsonl").field("id") == ["one", "many"]


@pytest.mark.parametrize(
    ("command", "status"),
    [("solve", "unknown"), ("check", "inconclusive"), ("hint", "inconclusive")],
)
def test_running_out_of_time_is_its_own_outcome(run, command, status):
    outcome = run(f"{command} --timeout 0 --format jsonl", save(MULTIPLE))
    assert (outcome.status, outcome.field("status")) == (1, [status])


def test_the_time_limit_is_for_each_puzzle(run):
    outcome = run("solve --count --timeout 1 --format jsonl", save(ENDLESS, MULTIPLE))
    assert outcome.status == 1
    assert outcome.field("exhaustive") == [False, True]


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
@pytest.mark.parametrize(("record", "status"), [(UNIQUE, 0), (MULTIPLE, 1), (IMPOSSIBLE, 1)])
def test_require_unique(run, format, record, status):
    assert run(f"solve --require-unique --format {format}", save(UNIQUE, record)).status == status


@pytest.mark.parametrize("listing", ["", "--all"])
@pytest.mark.parametrize(
    ("limit", "count", "is_exhaustive"),
    [("", 75, True), ("1", 1, False), ("74", 74, False), ("75", 75, True), ("99", 75, True)],
)
def test_counting(run, listing, limit, count, is_exhaustive):
    outcome = run(f"solve --format jsonl {listing} --count {limit}", save(MULTIPLE))
    (record,) = outcome.records
    assert (outcome.status, record["status"]) == (0, "multiple")
    assert (record["count"], record["exhaustive"]) == (count, is_exhaustive)
    assert len(record.get("solutions", ())) == (count if listing else 0)


def test_a_limit_of_one_still_proves_uniqueness(run):
    outcome = run("solve --format jsonl --count 1", save(UNIQUE, IMPOSSIBLE))
    assert outcome.field("status") == ["unique", "none"]
    assert outcome.field("count") == [1, 0]
    assert outcome.field("exhaustive") == [True, True]


def test_all_lists_each_solution_once_in_every_format(run):
    source = save(MULTIPLE, IMPOSSIBLE)
    many, none = run("solve --all --format jsonl", source).records
    solutions = ["/".join(solution) for solution in many["solutions"]]
    assert len(set(solutions)) == 75
    assert (many["solution"], none["solutions"]) == (many["solutions"][0], [])

    rows = list(csv.DictReader(io.StringIO(run("solve --all --format csv", source).out)))
    assert [row["solution"] for row in rows] == [*solutions, "", ""]
    assert [row["count"] for row in rows[75:]] == ["75", "0"]

    text = run("solve --all", source).out
    assert text.count("Solution ") == 75
    assert "Exactly 75 solutions.\n\nno: none\nThere is no solution.\n" in text


def test_a_list_too_long_for_a_worker_is_the_same(run):
    command = f"solve --all --count 1200 --format jsonl {save(UNIQUE, ENDLESS, MULTIPLE)}"
    alone = run(command)
    assert alone.field("count") == [1, 1200, 75]
    assert run(f"{command} --jobs 2").out == alone.out


def test_stats(run):
    source = save(MULTIPLE)
    assert run("solve --stats --format jsonl", source).records[0]["stats"]["decisions"] > 0
    (row,) = csv.DictReader(io.StringIO(run("solve --stats --format csv", source).out))
    assert int(row["decisions"]) > 0
    assert " ms; decisions " in run("solve --stats", source).out


def test_the_referee_agrees(run, shared):
    for name in ("published", "mixed", "positions"):
        corpus = shared / "corpus" / f"{name}.jsonl"
        assert run("solve --format jsonl -o out.jsonl", str(corpus)).status == 0
        judge = [sys.executable, shared / "referee.py", "judge", corpus, "out.jsonl"]
        assert subprocess.run(judge, capture_output=True, text=True).stdout.startswith("0 wrong")
