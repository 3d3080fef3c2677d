import csv
import io

from tests.support.boards import WORKED_SOLUTION
from tests.support.commands import IMPOSSIBLE, UNIQUE, save

SQUARE = {"grid": ["..", ".."]}
COMPLETE = {**SQUARE, "marks": ["*.", ".*"]}
CLASHING = {**SQUARE, "marks": ["..", "**"]}


def test_check_gives_the_reasons_with_places_from_one(run):
    outcome = run("check --format jsonl", save(COMPLETE, SQUARE, CLASHING))
    assert outcome.status == 0
    assert outcome.field("status") == ["complete", "ok", "mistake"]
    complete, _, (clash,) = outcome.field("problems")
    assert complete == []
    assert clash["kind"] == "clash"
    assert clash["cells"] == [{"row": 2, "column": 1}, {"row": 2, "column": 2}]
    assert clash["text"] in run("check in.jsonl").out
    rows = list(csv.DictReader(io.StringIO(run("check in.jsonl --format csv").out)))
    assert rows[2]["problems"] == clash["text"]


def test_hints_are_forced_and_never_wait(run):
    outcome = run(
        "hint --format jsonl", save(UNIQUE, UNIQUE, COMPLETE, SQUARE, CLASHING, IMPOSSIBLE)
    )
    assert outcome.status == 0
    assert outcome.field("status") == ["hint", "hint", "none", "none", "mistake", "mistake"]
    hint = outcome.records[0]
    is_bulb = (hint["row"] - 1, hint["column"] - 1) in WORKED_SOLUTION
    assert hint["mark"] == ("bulb" if is_bulb else "cross")
    assert f"row {hint['row']}, column {hint['column']}" in hint["text"]


def test_the_reason_for_a_hint_comes_only_on_request(run):
    source = save(UNIQUE)
    reason = run("hint --why --format jsonl", source).records[0]["reason"]
    assert reason in run("hint --why", source).out
    assert reason not in run("hint", source).out
