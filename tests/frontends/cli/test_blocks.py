"""Commands take lines many at a time, and must say just what they say of each alone."""

import itertools
import json
import math
import os
import platform
import random
from pathlib import Path

import pytest

from lamplighter.engine import Game, Mark, Puzzle, Step, words
from lamplighter.engine.core.drawing import text as drawing
from lamplighter.frontends.cli.commands.solve import SolveTask
from lamplighter.frontends.cli.output import fields
from lamplighter.frontends.cli.runner import report, task
from lamplighter.puzzles import writing
from lamplighter.puzzles.formats import jsonl, puzzlink
from lamplighter.puzzles.reading import text
from tests.support import tough_boards
from tests.support.commands import UNIQUE, finish, lines_of, save
from tests.support.random_boards import random_record

MANY = [UNIQUE] * 700  # enough for blocks to begin
GRID = '"grid": [".."]'
ODD_LINES = [
    "{bad}",
    "{}",
    '{"id": "ragged", "grid": ["..", "."]}',
    '{"id": "old", "status": "unique"}',
    f'{{"id": 7, {GRID}}}',
    f'{{"id": "", {GRID}}}',
    f'{{"id": "光 🕯 \x7f \u2028 \\u001b[31m \\" }},{{\\"id\\":", {GRID}}}',
    f'{{"id": "=1+1", {GRID}}}',
    f'{{"id": "half \\ud800", {GRID}}}',
    '{"id": "half \\ud800", "grid": 1}',
    f'{{"row_totals": [{10**30}], {GRID}}}',
    f'{{"row_totals": [{2**64 - 1}], {GRID}}}',
    f'{{"row_totals": [1.0], {GRID}}}',
    f'{{"row_totals": [true], {GRID}}}',
    f'{{"row_totals": [-0], {GRID}}}',
    f'{{"other": NaN, {GRID}}}',
    f'{{"other": 1e999, {GRID}}}',
    f'{{"other": {"1" * 5000}, {GRID}}}',
    f'{{"other": {"[" * 300}{"]" * 300}, {GRID}}}',
    f'{{"grid": ["#"], {GRID}}}',
    f"{{{GRID}}} {{{GRID}}}",
    f"\ufeff{{{GRID}}}",
    '{"id": "linked", "url": "https://puzz.link/p?akari/3/2/g."}',
    '{"url": "https://puzz.link/p?nurikabe/2/2/g1h"}',
    '{"id": 7, "grid": [[-1, 5, -1], [-1, -1, 1]]}',
    '{"problem": ["-x-", "1--"], "solution": ["oxo", "1--"]}',
    '{"all": [{"grid": ["."]}, {"grid": ["#"]}]}',
    '["..#", "1.."]',
    ' {"grid": ["..",',
    '{"grid": [{}',
    f'{{"id": "open}}\n{{", {GRID}}}\n{{{GRID}}}{{{GRID}}}',
    f'{{"marks": ["*"], {GRID}}}',
    f'{{"small": 1e-7, "large": 1e16, "status": "old", {GRID}}}',
    f'{{"id": "  -1", "title": "\\u001b", "solution": ["*."], {GRID}}}',
    "[",
    "akari/3/2/g.ba",
    "lamplighter 1\n. #",
    "",
    "// a remark",
    '{\n"grid":\n["."]}',
]
ODD_LINKS = [
    "akari/3/2/g.",
    "akari/3/2/g.zzzz/",
    "akari/3/2/gFg",
    "akari/0/2/g",
    "https://puzz.link/p?akari/3/2/l#top",
    "3x2:a!e",
    "3x2:aZd",
    "3x2:z",
    "lamplighter1/id=x/1x2/La",
    "lamplighter1/what=x/1x2/b",
    "lamplighter9/1x2/b",
    "see 3x2:f",
    json.dumps(UNIQUE),
]


def one_at_a_time(run, monkeypatch, *arguments):
    with monkeypatch.context() as patch:
        patch.setattr(text, "_LINES_BEFORE_BLOCKS", 10**9)
        patch.setattr(fields, "_CHARACTERS_BEFORE_MSGSPEC", math.inf)
        return run(*arguments)


@pytest.fixture
def early_blocks(monkeypatch):
    monkeypatch.setattr(text, "_LINES_BEFORE_BLOCKS", 1)
    monkeypatch.setattr(fields, "_CHARACTERS_BEFORE_MSGSPEC", -1)


def assert_as_alone(run, monkeypatch, command, *ways):
    expected = one_at_a_time(run, monkeypatch, command)
    for outcome in (run(command, *way) for way in ([], *ways)):
        assert outcome[:2] == expected[:2]
        assert outcome.err.split(" puzzles in ")[0] == expected.err.split(" puzzles in ")[0]
        assert outcome.err.split(" s: ")[-1] == expected.err.split(" s: ")[-1]


def save_odd_lines(name, between):
    rng = random.Random(0)
    plain = [random_record(rng, 7) for _ in range(between)]
    save(*(line for odd in ODD_LINES for line in (*plain, odd, *plain)), name=name)
    with Path(name).open("ab") as file:
        file.write(f'{{"id": "café", {GRID}}}\n'.encode("cp1252") + lines_of(*plain).encode())
    return name


def links_of(format, count):
    rng = random.Random(1)
    grids = (["".join(rng.choices("....#01", k=5)) for _ in range(4)] for _ in range(count))
    return [writing.write(Game.from_dict({"grid": grid}), format).text.strip() for grid in grids]


@pytest.mark.parametrize("format", ["jsonl", "csv", "text"])
@pytest.mark.parametrize("name", ["in.jsonl", "é.jsonl"])
def test_odd_lines_among_many_are_answered_as_they_are_alone(run, monkeypatch, format, name):
    command = f"solve {save_odd_lines(name, 30)} --format {format}"
    assert_as_alone(run, monkeypatch, command, ["--jobs=2"])


@pytest.mark.usefixtures("early_blocks")
@pytest.mark.parametrize(
    "command",
    [
        "solve --keep-record --format jsonl",
        "solve --keep-record --format csv",
        "solve --count --shares --format jsonl",
        "solve --all --count 3",
        "solve --from puzzlink",
        "check --format jsonl",
        "check --format csv",
        "hint --why",
        "hint --format csv",
        "verify --format jsonl",
        "explain --format jsonl",
        "convert --to csv",
        "convert --to jsonl --pick 9",
    ],
)
def test_every_command_answers_a_block_as_it_does_each_line(run, monkeypatch, command):
    assert_as_alone(run, monkeypatch, f"{command} {save_odd_lines('in.jsonl', 3)}")


@pytest.mark.usefixtures("early_blocks")
@pytest.mark.parametrize("command", ["solve --format jsonl", "solve --keep-record --format jsonl"])
@pytest.mark.parametrize("format", ["puzzlink", "tatham", "line"])
def test_odd_links_among_many_are_answered_as_they_are_alone(run, monkeypatch, command, format):
    plain = links_of(format, 5)
    source = save(*(line for odd in ODD_LINKS for line in (*plain, odd, *plain)))
    assert_as_alone(run, monkeypatch, f"{command} {source}")


@pytest.mark.usefixtures("early_blocks")
@pytest.mark.parametrize("seconds", [0, 0.0003])
def test_a_block_that_runs_out_of_time_goes_on_where_it_stopped(run, monkeypatch, seconds):
    monkeypatch.setattr(task, "BLOCK_SECONDS", seconds)
    for source in (save_odd_lines("in.jsonl", 8), save(*links_of("tatham", 300), name="ids")):
        assert_as_alone(run, monkeypatch, f"check {source}")


@pytest.fixture
def calls(monkeypatch):
    """Starts a list of a function's calls. Blocks get all the time that they need."""
    monkeypatch.setattr(task, "BLOCK_SECONDS", 60)

    def watch(owner, name):
        found, function = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: found.append(a) or function(*a, **k))
        return found

    return watch


@pytest.mark.usefixtures("early_blocks")
@pytest.mark.parametrize("output", ["jsonl", "csv", "text"])
@pytest.mark.parametrize("format", ["jsonl", "puzzlink", "tatham", "line"])
def test_many_puzzles_are_solved_together(run, calls, format, output):
    source, alone = save(*links_of(format, 100)), calls(Game, "solve")
    judged = calls(SolveTask, "has_failed")
    assert "100 puzzles" in run(f"solve {source} --format {output}").err
    assert len(alone) == 1
    assert len(judged) < 10


def test_a_bad_record_costs_a_block_only_itself(run, calls):
    alone = calls(Game, "solve")
    outcome = run("solve --format jsonl", save(*[*[UNIQUE] * 99, "{bad}"] * 30))
    assert outcome.field("status") == [*["unique"] * 99, "error"] * 30
    assert len(alone) < 600


@pytest.mark.usefixtures("early_blocks")
@pytest.mark.parametrize("command", ["check", "hint", "explain", "analyse"])
def test_any_command_parses_and_writes_a_block_at_once(run, calls, command):
    parsed, written = calls(jsonl, "parse_record"), calls(fields, "as_json")
    assert len(run(f"{command} --format jsonl", save(*[UNIQUE] * 50)).records) == 50
    assert (len(parsed), len(written)) == (1, 0)


@pytest.mark.usefixtures("early_blocks")
def test_harmless_columns_are_not_escaped_cell_by_cell(run, calls):
    escaped = calls(fields, "spreadsheet_text")
    run("solve --format csv", save(*[UNIQUE | {"id": "a-1"}] * 50))
    assert len(escaped) < 10


def test_many_rows_of_csv_are_what_each_is_alone():
    rng, columns = random.Random(0), ("a", "b", "c")
    signs = ["", "word" * 50, *' =+-@",;\t\n\0\x7f\x85é\uff1d\u2028\ud83d\ude00']

    def value():
        text = "".join(rng.choices(signs, k=rng.randrange(4)))
        return rng.choice((text, text, text, None, -1, 0.5, True, [text], Mark.BULB))

    for count in [0, 1, *[20] * 200]:
        rows = [{key: value() for key in rng.sample(columns, 2)} for _ in range(count)]
        alone = (fields.csv_row(row, columns) for row in rows)
        assert fields.csv_rows(rows, columns) == "".join(alone)


@pytest.mark.usefixtures("early_blocks")
def test_a_block_holds_only_the_rows_of_a_few_milliseconds(run, monkeypatch):
    sizes, written = [], report.ReportTask._written
    for clock in ("monotonic", "thread_time"):  # each look at them finds 0.1 ms gone
        monkeypatch.setattr(task, clock, itertools.count(0, 0.0001).__next__)
    monkeypatch.setattr(
        report.ReportTask,
        "_written",
        lambda self, rows: sizes.append(len(rows)) or written(self, rows),
    )
    assert len(run("check --format jsonl", save(*[UNIQUE] * 300)).records) == 300
    assert 10 < max(sizes) <= 100


def test_checking_a_classic_board_builds_no_counts_and_repeats_no_wording(run, calls, monkeypatch):
    monkeypatch.delattr(Puzzle, "counts")
    worded, source = calls(words, "wall_name"), save(*[{"grid": ["2.", ".."]}] * 5)
    outcome = run("check --format jsonl", source)
    assert outcome.field("problems")[4][0]["text"] == "The 2 at r1c1 has no bulbs but needs 2."
    assert len(worded) <= 1


def test_the_fields_of_a_cell_are_made_once_and_only_for_json(run, calls):
    assert fields.cell_fields((3, 4)) is fields.cell_fields((3, 4))
    made = calls(fields, "cell_fields")
    assert "dark" in run("check --format csv", save(UNIQUE)).out
    assert made == []


def test_the_steps_of_an_explanation_are_not_parsed_and_encoded_again(run, calls):
    source, written = save(UNIQUE, "{bad}", UNIQUE), calls(report, "json_lines")
    plain = run("explain --format jsonl", source)
    assert not any("steps" in row for rows, *_ in written for row in rows)
    assert plain.field("steps") == run("explain --format jsonl --keep-record", source).field(
        "steps"
    )
    assert plain.field("steps")[2]


def test_a_hint_is_put_into_words_only_for_why(run, monkeypatch):
    monkeypatch.delattr(Step, "text")
    assert run("hint --format jsonl", save(UNIQUE)).field("status") == ["hint"]


def test_classic_boards_of_one_size_share_a_frame(run, calls):
    framed = calls(drawing, "_boxed")
    run("solve", save(*links_of("tatham", 20)))
    assert len(framed) <= 1


def test_links_that_start_alike_have_that_part_parsed_once(run, calls):
    parsed = calls(puzzlink, "_parts_of")
    run("solve", save(*links_of("puzzlink", 50)))
    assert len(parsed) <= 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_long_search_in_a_block_gets_its_whole_timeout_and_costs_only_itself(run, jobs):
    slow, endless = tough_boards.stubborn(10), tough_boards.stubborn()
    source = save(*MANY, slow, *MANY)
    outcome = run(f"solve {source} --format jsonl --require-unique -j {jobs}")
    assert outcome.field("status") == [*["unique"] * 700, "none", *["unique"] * 700]
    assert (outcome.status, outcome.records[700]["id"]) == (1, "in.jsonl:701")
    source = save(*MANY, endless, *MANY)
    outcome = run(f"solve {source} --format jsonl --timeout 0.2 -j {jobs}")
    assert outcome.field("status") == [*["unique"] * 700, "unknown", *["unique"] * 700]
    assert outcome.status == 1


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("command", "status"), [("solve", "unique"), ("check", "ok")])
def test_the_answers_before_a_long_search_do_not_wait_for_it(start, jobs, command, status):
    source = save(*MANY, tough_boards.stubborn(), *MANY)
    process = start(f"{command} {source} --format jsonl --timeout inf -j {jobs}")
    assert {json.loads(process.stdout.readline())["status"] for _ in range(700)} == {status}


def test_a_burst_and_half_a_line_on_a_pipe_get_every_whole_answer(start):
    process = start("solve - --format jsonl")
    last = lines_of(UNIQUE)
    for burst in [last * 100] * 6 + [last * 100 + last[:20]]:
        process.stdin.write(burst)
        process.stdin.flush()
        assert {json.loads(process.stdout.readline())["status"] for _ in range(100)} == {"unique"}
    process.stdin.write(last[20:])
    assert finish(process).field("status") == ["unique"]


def test_csv_has_a_column_for_each_counter(run):
    header = run("solve --format csv --stats", save(UNIQUE)).out.splitlines()[0]
    assert header.endswith('"flow_conflicts","work","vector_rounds","hand_overs","error"')


def test_the_collector_does_not_run_for_each_block(start):
    prelude = "import atexit, gc; atexit.register(lambda: print(gc.get_stats()[0]['collections']));"
    counts = [
        int(finish(start(f"solve {save(*MANY * n)} -o out.jsonl", prelude)).out) for n in (2, 30)
    ]
    assert counts[1] - counts[0] < 5


def test_nothing_is_collected_on_the_way_out(start):
    prelude = "import atexit, gc; atexit.register(lambda: print(len(gc.get_objects())));"
    assert int(finish(start(f"solve {save(UNIQUE)} -o out.txt", prelude)).out) < 100


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc" or "LD_PRELOAD" in os.environ, reason="needs glibc's malloc"
)
def test_a_command_keeps_the_memory_of_one_block_for_the_next(start):
    prelude = """if True:
        import atexit, resource

        @atexit.register
        def count_new_pages():
            before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
            for _ in range(50):
                [b"." * 200_000 for _ in range(10)]
            print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
    \n"""
    outcome = finish(start(f"solve {save(UNIQUE)} -o out.txt", prelude))
    assert int(outcome.out) < 2000  # 20,000 if they are given back each time
