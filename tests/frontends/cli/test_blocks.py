"""`solve` takes JSON Lines many at a time, and must say just what it says of each alone."""

import json
import random
from pathlib import Path

import pytest

from lamplighter.engine import Game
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
    "[",
    "akari/3/2/g.ba",
    "lamplighter 1\n. #",
    "",
    "// a remark",
    '{\n"grid":\n["."]}',
]


def one_at_a_time(run, monkeypatch, *arguments):
    with monkeypatch.context() as patch:
        patch.setattr(text, "_LINES_BEFORE_BLOCKS", 10**9)
        return run(*arguments)


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@pytest.mark.parametrize("name", ["in.jsonl", "é.jsonl"])
def test_odd_lines_among_many_are_answered_as_they_are_alone(run, monkeypatch, format, name):
    rng = random.Random(0)
    plain = [random_record(rng, 7) for _ in range(30)]
    save(*MANY, *(line for odd in ODD_LINES for line in (*plain, odd, *plain)), name=name)
    with Path(name).open("ab") as file:
        file.write(f'{{"id": "café", {GRID}}}\n'.encode("cp1252") + lines_of(*plain).encode())
    command = f"solve {name} --format {format}"
    expected = one_at_a_time(run, monkeypatch, command)
    for outcome in (run(command), run(command, "--jobs=2")):
        assert outcome[:2] == expected[:2]
        assert outcome.err.split(" puzzles in ")[0] == expected.err.split(" puzzles in ")[0]
        assert outcome.err.split(" s: ")[-1] == expected.err.split(" s: ")[-1]


def test_many_records_are_solved_without_a_game_for_each(run, monkeypatch):
    monkeypatch.setattr("lamplighter.frontends.cli.commands.solve.BLOCK_SECONDS", 60)
    games = []
    solve = Game.solve
    monkeypatch.setattr(Game, "solve", lambda game, **limits: games.append(game) or solve(game))
    outcome = run("solve --format jsonl", save(*[*[UNIQUE] * 99, "{bad}"] * 30))
    assert outcome.field("status") == [*["unique"] * 99, "error"] * 30
    assert len(games) < 600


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
def test_the_answers_before_a_long_search_do_not_wait_for_it(start, jobs):
    source = save(*MANY, tough_boards.stubborn(), *MANY)
    process = start(f"solve {source} --format jsonl --timeout inf -j {jobs}")
    assert {json.loads(process.stdout.readline())["status"] for _ in range(700)} == {"unique"}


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
