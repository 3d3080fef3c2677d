import csv
import io
from itertools import count

from lamplighter.engine import Game, explain
from tests.support.boards import WORKED_SOLUTION
from tests.support.commands import IMPOSSIBLE, MULTIPLE, UNIQUE, save


def test_steps_lead_to_the_solution(run):
    outcome = run("explain --format jsonl", save(UNIQUE, MULTIPLE, IMPOSSIBLE))
    assert outcome.status == 0
    assert outcome.field("status") == ["solved", "stuck", "mistake"]
    assert [record["difficulty"] for record in outcome.records] == ["medium", None, None]
    marks = [mark for step in outcome.records[0]["steps"] for mark in step["marks"]]
    bulbs = {(mark["row"] - 1, mark["column"] - 1) for mark in marks if mark["mark"] == "bulb"}
    assert bulbs == WORKED_SOLUTION


def test_a_step_is_written_as_its_own_record(run):
    (record,) = run("explain --format jsonl", save(UNIQUE)).records
    assert record["steps"] == [step.to_dict() for step in explain(Game.from_dict(UNIQUE)).steps]


def test_the_steps_that_cross_lit_cells_can_be_left_out(run):
    source = save(UNIQUE)
    (full,) = run("explain --format jsonl", source).records
    (brief,) = run("explain --format jsonl --no-lit-steps", source).records
    kept = [step for step in full["steps"] if step["technique"] != "C1"]
    assert brief["steps"] == kept != full["steps"]
    assert brief["text"].startswith(f"Solved in {len(kept)} steps")
    text = run("explain --no-lit-steps", source).out
    assert (" C1 " in text, text.count("●")) == (False, 6)


def test_text_has_every_sentence_and_on_request_every_board(run):
    source = save(UNIQUE)
    (record,) = run("explain --format jsonl", source).records
    brief, full = run("explain", source).out, run("explain --boards", source).out
    assert all(step["text"] in brief and step["text"] in full for step in record["steps"])
    assert brief.endswith(f"{record['text']}\n")
    assert (brief.count("┌"), brief.count("●")) == (2, 6)
    boards = full.split("┌")[2:]
    assert [board.count("[") for board in boards] == [len(s["marks"]) for s in record["steps"]]
    assert boards[-1].count("●") == 6


def test_text_is_the_same_from_workers(run):
    source = save(UNIQUE, "{bad}", MULTIPLE, IMPOSSIBLE)
    assert run("explain --boards --jobs 2", source)[:2] == run("explain --boards", source)[:2]


def test_csv_has_the_grade(run):
    source = save(UNIQUE)
    (row,) = csv.DictReader(io.StringIO(run("explain --format csv", source).out))
    (record,) = run("explain --format jsonl", source).records
    assert (row["difficulty"], int(row["step_count"])) == ("medium", len(record["steps"]))


def test_running_out_of_time_fails_the_run(run):
    outcome = run("explain --timeout 0", save(MULTIPLE))
    assert outcome.status == 1
    assert outcome.out.startswith("many: inconclusive\n")


def test_the_time_limit_also_bounds_the_wording(run, monkeypatch):
    source = save(UNIQUE)
    (whole,) = run("explain --format jsonl", source).records
    monkeypatch.setattr(
        "lamplighter.frontends.cli.commands.explain.monotonic", count(0, 100).__next__
    )
    outcome = run("explain --timeout 350 --format jsonl", source)
    assert (outcome.status, outcome.field("status")) == (1, ["inconclusive"])
    assert (outcome.field("steps"), outcome.field("difficulty")) == ([whole["steps"][:3]], [None])
    assert "Out of time after putting 3 of " in run("explain --timeout 350", source).out
    assert '"solved"' in run("explain --timeout 350 --format csv", source).out


def test_frames_are_added_on_request_and_nothing_else_changes(run):
    source = save(UNIQUE)
    (plain,) = run("explain --format jsonl", source).records
    (framed,) = run("explain --frames --format jsonl", source).records
    text = run("explain --frames", source).out
    cited = []
    for step in framed["steps"]:
        frames = step.pop("frames")
        assert (frames[-1]["role"], frames[-1]["marks"]) == ("conclude", step["marks"])
        assert all(frame["text"] in text for frame in frames)
        cited += frames[0]["counts"]
    assert framed == plain
    assert {"kind": "row", "row": 3} in cited
    assert {"kind": "wall", "row": 2, "column": 5} in cited
    assert run("explain --frames --format csv", source).status == 2
