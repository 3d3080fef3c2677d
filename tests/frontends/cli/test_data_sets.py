"""Judging answers, keeping records in results, and certificates of uniqueness."""

import csv
import io
import json
import random
from pathlib import Path

import pytest

from lamplighter.engine import Game, verify
from tests.support import reference
from tests.support.commands import IMPOSSIBLE, MULTIPLE, UNIQUE, save
from tests.support.random_boards import random_record

GRID = ["...", ".1#"]


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ({"solution": ["..*", "*1#"]}, []),
        ({"solution": "x x *\n* 1 #\n"}, []),
        ({"solution": [[".", ".", "*"], ["*", "1", "#"]]}, []),
        ({"solution": "..*/*1#", "marks": ["***", "**#"]}, []),
        ({"solution": None, "marks": ["..*", "*1#"]}, []),
        ({"solution": ["...", "*1#"]}, ["dark"]),
        ({"solution": ["*.*", "*1#"]}, ["clash", "clash"]),
        ({"solution": ["*..", ".1#"], "marks": ["..*", "*1#"]}, ["wall"]),
        ({"solution": ["..*", "*1*"]}, ["on_wall"]),
        ({"marks": ["..*", "*1*"]}, ["on_wall"]),
        ({"solution": ["*..", ".0#"]}, ["changed"]),
        ({"solution": ["#.*", "*1#"]}, ["changed"]),
        ({"marks": ["..L", "L1#"]}, ["changed"]),
        ({"solution": ["..*"]}, ["shape"]),
        ({"solution": ["..*", "*1"]}, ["shape"]),
        ({"solution": "I cannot solve this."}, ["shape"]),
        ({"solution": [[0, 2], [1, 0]]}, ["shape"]),
        ({"solution": 42}, ["shape"]),
        ({"solution": [], "marks": ["..*", "*1#"]}, ["missing"]),
        ({}, ["missing"]),
    ],
)
def test_answers_are_judged_with_the_reason(run, keys, kinds):
    outcome = run("verify --format jsonl", save({"grid": GRID, **keys}))
    (result,) = outcome.records
    assert [problem["kind"] for problem in result["problems"]] == kinds
    assert (result["status"], outcome.status) == (("wrong", 1) if kinds else ("right", 0))


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
def test_free_text_is_judged_and_scored_and_the_answer_key_is_never_taken_for_it(run, ending):
    answers = ["So:\n..L\nL1#\nDone.", "Final answer: r1c3", "No idea.", "", None]
    records = [{"grid": GRID, "solution": ["..*", "*1#"], "answer": text} for text in answers]
    run(f"convert -o answers.{ending}", save(*records))
    outcome = run(f"verify answers.{ending} --format jsonl")
    assert outcome.field("status") == ["right", "wrong", "unreadable", "unreadable", "unreadable"]
    assert (outcome.field("score"), outcome.status) == ([1, 0.75, 0, 0, 0], 1)


@pytest.mark.parametrize("ending", ["jsonl", "csv", "parquet"])
@pytest.mark.parametrize("key", ["response", "Completion", "model_output", "predictions"])
def test_a_reply_under_another_key_is_an_error_even_if_it_is_empty(run, key, ending):
    pytest.importorskip("pyarrow")
    records = [{"grid": GRID, "solution": ["..*", "*1#"], key: text} for text in ("r1c1", None)]
    run(f"convert -o replies.{ending}", save(*records))
    outcome = run(f"verify replies.{ending} --format jsonl")
    assert (outcome.field("status"), outcome.status) == (["error", "error"], 1)
    assert all(key in error and "rename" in error for error in outcome.field("error"))


def test_the_result_names_the_key_that_was_judged(run):
    right = ["..*", "*1#"]
    keys = [
        {"answer": right, "reply": ""},
        {"solution": right, "attempts": 3},
        {"marks": right},
        {},
    ]
    outcome = run("verify --format jsonl", save(*({"grid": GRID} | each for each in keys)))
    assert outcome.field("judged") == ["answer", "solution", "marks", None]


def test_every_solution_is_right_and_nothing_else():
    rng = random.Random(0)
    for _ in range(200):
        record = random_record(rng, 4, marks=False)
        game, solutions = Game.from_dict(record), reference.completions(record)
        cells = sorted(reference.cells_with(record["grid"], "."))
        guesses = [set(rng.sample(cells, rng.randint(0, min(4, len(cells))))) for _ in range(5)]
        for bulbs in solutions + guesses:
            answer = reference.with_marks(record, bulbs)["marks"]
            assert (verify(game, answer) == []) == (bulbs in solutions), (record, answer)


def test_answers_in_other_formats_and_bad_puzzles(run):
    Path("typed.txt").write_text("title: a\n..*\n*1#\n\ntitle: b\n...\n.1#\n")
    bad = save({"grid": ["..", "."], "marks": ["*.", "."]})
    outcome = run("verify --format jsonl typed.txt", bad)
    assert outcome.field("status") == ["right", "wrong", "error"]


def test_an_answer_cannot_write_to_the_terminal(run):
    assert "\x1b" not in run("verify", save({"grid": ["..."], "solution": ["\x1b[H"]})).out


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ({"solution": ["***", "*1#"]}, "error"),
        ({"solution": ["..*", "*1#"], "marks": GRID}, "error"),
        ({"solution": ["..*", "*1#"], "marks": ["..*", ".1#"]}, "ok"),
        ({"solution": ["..*", "*1#"], "marks": ["*.*", ".1#"]}, "mistake"),
        ({"solution": None, "title": "solution"}, "ok"),
        ({"solution": float("nan")}, "ok"),
    ],
)
def test_check_judges_marks_and_leaves_a_lone_solution_to_verify(run, keys, status):
    outcome = run("check --format jsonl", save({"grid": GRID, **keys}))
    assert (outcome.field("status"), outcome.status) == ([status], status == "error")
    assert ("lamplighter verify" in outcome.out) == (status == "error")


def test_a_kept_solution_is_for_verify_and_not_for_check(run):
    run("solve --keep-record -o solved.jsonl", save(UNIQUE))
    assert run("check solved.jsonl --format jsonl").field("status") == ["error"]
    assert run("verify solved.jsonl --format jsonl").field("status") == ["right"]


OTHER_KEYS = {"split": "test", "solution": [[0, 2], [1, 0]], "game": 7, "format": {"id": "x"}}


@pytest.mark.parametrize("options", ["", "--distinct", "--sort rating --jobs 2"])
@pytest.mark.parametrize(
    "puzzle",
    [
        {"grid": GRID},
        {"grid": [[".", ".", "."], [".", "1", "#"]], "id": 12},
        {"url": "https://puzz.link/p?akari/3/2/j1."},
    ],
)
def test_convert_keeps_other_keys_and_what_it_writes_reads_back(run, puzzle, options):
    assert run(f"convert {options} -o out.jsonl", save({**puzzle, **OTHER_KEYS})).status == 0
    written = json.loads(Path("out.jsonl").read_text())
    assert written.items() >= {**OTHER_KEYS, "grid": GRID}.items()
    assert run("convert out.jsonl --to jsonl").records == [written]


def test_convert_writes_strict_json_and_keeps_a_label_that_is_not_text(run):
    entry = {"puzzle": GRID, "difficulty": {"stars": 3}, "times": [float("nan"), 2.5]}
    (written,) = run("convert --to jsonl", save(entry)).records
    kept = {"puzzle": GRID, "original_difficulty": {"stars": 3}, "times": [None, 2.5]}
    assert written == {"grid": GRID, **kept}


def test_csv_has_the_keys_of_the_first_record_and_drops_none_in_silence(run):
    entries = [{**UNIQUE, "split": "test"}, MULTIPLE, {**IMPOSSIBLE, "stars": 3}]
    outcome = run("convert --to csv --jobs 2", save(*entries))
    rows = csv.DictReader(io.StringIO(outcome.out))
    assert [(row["id"], row["split"]) for row in rows] == [("one", "test"), ("many", "")]
    assert outcome.status == 1
    assert 'no is left out: the first record has no "stars"' in outcome.err


def test_a_nested_key_cannot_take_the_place_of_a_column(run):
    entry = {"id": "a", "grid": GRID, "meta": {"id": "b", "status": "draft"}}
    (row,) = csv.DictReader(io.StringIO(run("solve --keep-record --format csv", save(entry)).out))
    assert (row["id"], row["status"]) == ("a", "unique")


@pytest.mark.parametrize("command", ["solve", "solve --all", "explain", "analyse"])
def test_a_kept_record_is_the_puzzle_with_its_solution(run, command):
    outcome = run(f"{command} --keep-record --format jsonl", save({**UNIQUE, "split": "test"}))
    (result,) = outcome.records
    assert result.items() >= {**UNIQUE, "split": "test"}.items()
    assert (result.get("difficulty") is None) == command.startswith("solve")
    assert run("verify --format jsonl", save(result)).field("status") == ["right"]


def test_a_key_that_a_result_replaces_is_kept_under_another_name(run):
    entry = {**IMPOSSIBLE, "solution": ["*"], "status": "draft"}
    (result,) = run("solve --keep-record --format jsonl", save(entry)).records
    kept = {"original_solution": ["*"], "original_status": "draft"}
    assert result == {**IMPOSSIBLE, "status": "none", **kept}
    (rated,) = run("convert --sort rating --to jsonl", save({**UNIQUE, "rating": "***"})).records
    assert rated["original_rating"] == "***"


def test_solving_a_kept_record_again_changes_nothing(run):
    first = run("solve --keep-record --format jsonl", save(UNIQUE, MULTIPLE)).records
    assert run("solve --keep-record --format jsonl", save(*first)).records == first


def test_a_link_is_kept_as_a_record_and_in_the_last_columns(run):
    text = run("solve 3x2:aB1b0 --keep-record --format csv").out
    (row,) = csv.DictReader(io.StringIO(text))
    assert list(row)[:5] == ["id", "status", "solution", "error", "grid"]
    assert row["grid"] == ".#1/..0"
    line = run("solve 3x2:aB1b0 --keep-record --format jsonl").out
    assert json.loads(line)["grid"] == [".#1", "..0"]
    assert run("solve 3x2:aB1b0 --keep-record").status == 2


@pytest.mark.parametrize("side", [4, 40])
def test_excluding_the_solution_leaves_the_others(run, side):
    formula = pytest.importorskip("pysat.formula")
    solvers = pytest.importorskip("pysat.solvers")
    rng = random.Random(2)
    for _ in range(240 // side):
        record = random_record(rng, 4, marks=False)
        record = {"grid": [row.ljust(side, "#") for row in record["grid"]]}
        solutions = len(reference.completions(record))
        record["grid"] += ["#" * side] * side
        outcome = run("convert --to dimacs --exclude-solution", save(record))
        assert outcome.status == (solutions == 0)
        if solutions:
            with solvers.Minisat22(formula.CNF(from_string=outcome.out)) as solver:
                assert len(list(solver.enum_models())) == solutions - 1, record


def test_only_dimacs_can_exclude_a_solution(run):
    assert run("convert --to text --exclude-solution", save(MULTIPLE)).status == 2
