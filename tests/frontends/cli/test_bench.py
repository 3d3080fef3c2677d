import csv
import json
import os
import signal
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pygame
import pytest

from lamplighter.frontends.cli.commands.plot import plot_solved
from lamplighter.frontends.cli.commands.race import opponent, program
from lamplighter.frontends.cli.commands.race.opponent import WARM_UP, Opponent, Outcome
from lamplighter.frontends.cli.commands.race.protocol import Claim, Question, objection
from lamplighter.frontends.cli.commands.race.scoring import opponent_fields
from lamplighter.puzzles.packs.catalogue import all_packs
from tests.support.commands import (
    IMPOSSIBLE,
    LAMPLIGHTER,
    MULTIPLE,
    PATIENCE,
    UNIQUE,
    finish,
    save,
    start_process,
    wait_until,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")
plots = pytest.mark.skipif(not find_spec("matplotlib"), reason="needs the bench extra")

PRELUDE = """
import json, os, subprocess, sys, time
def verdict(line):
    return {"many": "multiple", "no": "none"}.get(json.loads(line)["id"], "unique")
"""
ALL_RIGHT = {"unique": 1, "multiple": 1, "none": 1}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A loaded machine must not pass for a program that holds back its answers."""
    monkeypatch.setattr(opponent, "LEAST_START_SECONDS", PATIENCE)
    monkeypatch.setattr(opponent, "OVERHEAD_SAMPLES", 2)
    monkeypatch.setattr(program, "EXIT_SECONDS", PATIENCE)


def script(code, name="solver.py"):
    """The command for a program that knows the answers to the sample puzzles."""
    Path(name).write_text(PRELUDE + textwrap.dedent(code), encoding="utf-8")
    return f'"{sys.executable}" -S {name}'


def each_line(code):
    return script("for line in sys.stdin:\n" + textwrap.indent(textwrap.dedent(code), "    "))


@pytest.fixture
def race(run):
    """Race a command over three puzzles, for the run's outcome and the opponent's fields."""

    def race_command(command, options=f"--timeout {PATIENCE}"):
        source = save(UNIQUE, MULTIPLE, IMPOSSIBLE)
        outcome = run(f"bench {source} --format json {options} --against", command)
        return outcome, json.loads(outcome.out)["total"]["against"][0]

    return race_command


# Our own side


def test_bench_times_the_bundled_puzzles_by_default(run):
    report = json.loads(run("bench --format json").out)
    count = sum(len(pack.puzzles) for pack in all_packs())
    assert [row["source"] for row in report["sources"]] == [pack.name for pack in all_packs()]
    assert report["total"]["statuses"] == {"unique": count}


def test_bench_works_out_rates_and_percentiles(run, monkeypatch):
    # Puzzle n takes n seconds, but for one freak time in each three.
    ticks = (tick for n in range(100, 0, -1) for tick in (0, n, 0, 999, 0, n))
    monkeypatch.setattr("lamplighter.frontends.cli.commands.bench.perf_counter", ticks.__next__)
    row, total = run("bench --repeat 3 --format jsonl", save(*[MULTIPLE] * 100)).records
    assert [row[f"{name}_seconds"] for name in ("median", "p90", "p99", "worst")] == [
        50,
        90,
        99,
        100,
    ]
    assert row["puzzles_per_second"] == pytest.approx(100 / 5050)
    once = run("solve --stats --format jsonl", save(MULTIPLE)).records[0]["stats"]
    assert row["counters"]["decisions"] == 100 * once["decisions"] > 0
    assert total == {**row, "source": "total"}


def test_bench_goes_on_past_a_bad_record(run):
    outcome = run("bench", save(UNIQUE, "{bad}", IMPOSSIBLE))
    assert outcome.status == 1
    assert "Verdicts: unique 1, error 1, none 1" in outcome.out
    assert "line 2" in outcome.err


# Reading and judging answers


def answer_to(output):
    running = program.Program(script(f"input(); sys.stdout.buffer.write({output})"))
    try:
        return running.ask(WARM_UP, PATIENCE)[0]
    finally:
        running.kill()


@pytest.mark.parametrize(
    "output",
    [
        b"none",
        b"\xef\xbb\xbf NONE \r\n",
        b'"none"\n',
        b'{"more": {"status": "unique"}, "status": "none"}\n',
        b'c none yet\n\xff\xfe\n{"status": "starting"}\n{bad\n{}\n[1]\n{\n50%\rnone\n',
        """b"x" * 3_000_000 + b"\\n" + b'{"a":' * 100_000 + b"\\nnone\\n" """,
    ],
)
def test_an_answer_is_found_among_other_output(output):
    assert answer_to(output) == Claim("none")


def test_a_strange_status_with_an_id_is_an_error():
    assert answer_to(b'{"id": "a", "status": "SAT"}') == Claim("error", None, 'status "SAT"')


@pytest.mark.parametrize(
    ("marks", "solution", "fault"),
    [
        ("..#..", ["*.#.*"], None),
        ("..#..", None, None),
        ("..#..", ["*.#.."], "dark"),
        ("..#..", ["*.*.*"], "on a wall at r1c3"),
        ("x.#..", ["*.#.*"], "keep the mark at r1c1"),
        (".*#..", ["*.#.*"], "keep the mark at r1c2"),
        ("..#..", ["*.#*"], "solution is wrong"),
        ("..#..", [[1, 0, 0, 0, 1]], "not a list of strings"),
    ],
)
def test_a_solution_is_verified(marks, solution, fault):
    question = Question("a", json.dumps({"grid": ["..#.."], "marks": [marks]}), "multiple")
    text = objection(question, Claim("multiple", solution))
    assert fault in text if fault else text is None


def test_where_we_ran_out_only_a_solution_of_ours_refutes_them():
    assert objection(Question("a", WARM_UP, "unknown", False), Claim("none")) is None
    assert objection(Question("a", WARM_UP, "unknown", True), Claim("unique")) is None
    assert "we found" in objection(Question("a", WARM_UP, "unknown", True), Claim("none"))


@pytest.mark.parametrize(("overhead", "net_ratio"), [(1, 4), (3, None), (None, None)])
def test_ratios_are_over_the_puzzles_that_both_decided(overhead, net_ratio):
    pairs = [
        ("unique", Outcome("unique", 4)),
        ("none", Outcome("none", 6)),
        ("unknown", Outcome("unique", 100)),
        ("unique", Outcome("unknown", 100)),
        ("unique", Outcome("none", 100, "wrong", is_disputed=True)),
    ]
    raced = Opponent("a", "a", 1)
    raced.overhead_seconds = overhead
    fields = opponent_fields(
        raced, [(Question("a", "", ours, True, 1), its) for ours, its in pairs]
    )
    assert (fields["decided"], fields["both_decided"]) == (3, 2)
    assert (fields["ratio"], fields["net_ratio"]) == (5, net_ratio)


# Racing


def test_our_own_solve_is_a_valid_opponent(race):
    outcome, theirs = race(f'"{sys.executable}" -P -c "{LAMPLIGHTER[-1]}" solve - --format jsonl')
    assert outcome.status == 0
    assert (theirs["timing"], theirs["statuses"], theirs["decided"]) == ("pipe", ALL_RIGHT, 3)


def test_a_script_that_does_not_flush_is_timed_line_by_line(race):
    outcome, theirs = race(each_line("print(verdict(line))"), "")
    assert (outcome.status, outcome.err) == (0, "")
    assert (theirs["timing"], theirs["both_decided"], theirs["timeout_seconds"]) == ("pipe", 3, 10)


@pytest.mark.parametrize(
    "code",
    ["for line in sys.stdin.readlines(): print(verdict(line))", "print(verdict(input()), end='')"],
    ids=["reads everything first", "takes one record"],
)
def test_a_program_that_does_not_answer_line_by_line_is_told_how(race, monkeypatch, code):
    monkeypatch.setattr(opponent, "MOST_START_SECONDS", 0.5)
    outcome, theirs = race(script(code))
    assert (outcome.status, theirs["statuses"]) == (1, {"skipped": 3})
    assert "an answer for each line" in outcome.err


@posix_only
def test_a_shell_loop_lets_such_a_program_race(race):
    command = script("for line in sys.stdin.readlines(): print(verdict(line))")
    _, theirs = race(f"""while read -r line; do printf '%s\\n' "$line" | {command}; done""")
    assert theirs["statuses"] == ALL_RIGHT


def test_each_puzzle_has_its_times(run):
    command = each_line("time.sleep(0.2 * ('many' in line))\nprint(verdict(line))")
    sources = [save(UNIQUE), save(MULTIPLE, IMPOSSIBLE, name="more.jsonl")]
    *rows, total = run("bench --format jsonl", *sources, "--against", command).records
    times = total["against"][0]["times"]
    assert [row["against"][0]["times"] for row in rows] == [times[:1], times[1:]]
    assert [entry["id"] for entry in times] == ["one", "many", "no"]
    assert times[1]["seconds"] >= 0.2
    assert sum(entry["our_seconds"] for entry in times) == pytest.approx(total["seconds"])

    run("bench -o times.csv", *sources, "--against", command, "--name", "it")
    table = list(csv.DictReader(Path("times.csv").read_text().splitlines()))
    assert [row["solver"] for row in table] == ["lamplighter", "it"] * 3
    assert [table[3][key] for key in ("source", "id", "status")] == [sources[1], "many", "multiple"]
    assert float(table[3]["seconds"]) >= 0.2


def test_a_program_may_refuse_the_warm_up(race):
    _, theirs = race(each_line("assert 'warm-up' not in line\nprint(verdict(line))"))
    assert (theirs["decided"], theirs["overhead_seconds"]) == (3, None)


def test_disagreements_are_listed_and_unknown_is_not_one(race):
    outcome, theirs = race(each_line("print('unknown' if 'many' in line else 'unique')"))
    assert outcome.status == 1
    assert "no: it says unique, we say none" in outcome.err
    assert theirs["disagreements"] == [
        {"id": "no", "ours": "none", "theirs": "unique", "text": "it says unique, we say none"}
    ]
    assert [(entry["id"], entry["status"]) for entry in theirs["undecided"]] == [
        ("many", "unknown")
    ]


def test_every_repeat_is_checked(race):
    code = """
        seen = set()
        for line in sys.stdin:
            print("none" if line in seen and "many" in line else verdict(line))
            seen.add(line)
    """
    _, theirs = race(script(code), f"--timeout {PATIENCE} --repeat 2")
    assert [entry["id"] for entry in theirs["disagreements"]] == ["many"]


def test_a_crash_costs_one_puzzle(race):
    outcome, theirs = race(
        each_line("if 'many' in line: sys.exit('oh dear')\nprint(verdict(line))")
    )
    assert (outcome.status, theirs["statuses"]) == (0, {"unique": 1, "crash": 1, "none": 1})
    assert "on many: it exited with status 1" in outcome.err
    assert "oh dear" in outcome.err


def test_a_hang_costs_one_puzzle(race):
    command = each_line("if 'many' in line: time.sleep(999)\nprint(verdict(line))")
    _, theirs = race(command, "--timeout 2")
    assert theirs["statuses"] == {"unique": 1, "timeout": 1, "none": 1}


def test_leaving_between_puzzles_costs_nothing(race):
    _, theirs = race(script("for _ in range(4): print(verdict(input()))"))
    assert theirs["statuses"] == ALL_RIGHT


def test_floods_of_chatter_are_ignored(race):
    command = each_line("""
        for stream in (sys.stdout, sys.stderr):
            stream.buffer.write((b"\\xff" * 999 + b"\\r\\n") * 300)
        print(verdict(line))
    """)
    outcome, theirs = race(command)
    assert (outcome.err, theirs["statuses"], theirs["ignored_lines"]) == ("", ALL_RIGHT, 7 * 300)


@pytest.mark.parametrize("extra", ["unique", '{"id": "one", "status": "unique"}'])
def test_a_late_extra_answer_puts_it_out_and_is_no_disagreement(race, extra):
    code = f"""
        previous = ""
        for line in sys.stdin:
            if '"one"' in previous: print({extra!r})
            print(verdict(line))
            previous = line
    """
    outcome, theirs = race(script(code))
    assert (outcome.status, theirs["statuses"], theirs["extra_answers"]) == (1, {"skipped": 3}, 1)
    assert theirs["disagreements"] == []


def test_a_program_that_reads_nothing_cannot_block_us():
    with pytest.raises(program.NoAnswer, match="no answer in"):
        program.Program(script("time.sleep(999)")).ask("x" * 10**6, 0.1)


def test_a_program_that_always_hangs_is_out(race, monkeypatch):
    monkeypatch.setattr(opponent, "MOST_START_SECONDS", 0.2)
    outcome, theirs = race(script("time.sleep(999)"), "--timeout inf")
    assert (outcome.status, theirs["statuses"]) == (1, {"skipped": 3})
    assert "out of the race: tried on an easy puzzle, it gave no answer" in outcome.err


def test_a_program_that_cannot_restart_keeps_its_results(race):
    code = """
        if os.path.exists("broken"): sys.exit(3)
        for line in sys.stdin:
            if "many" in line: open("broken", "w").close(); sys.exit(3)
            print(verdict(line))
    """
    outcome, theirs = race(script(code))
    assert (outcome.status, theirs["statuses"]) == (1, {"unique": 1, "crash": 1, "skipped": 1})
    assert "when started again" in theirs["failure"]


def test_the_others_race_on_when_one_cannot_start(run):
    command = each_line("print(verdict(line))")
    sources = [save(UNIQUE), save(MULTIPLE, IMPOSSIBLE, name="more.jsonl")]
    against = ["--against", "no-such-solver", "--against", command, "--against", command]
    outcome = run("bench --format jsonl --timeout inf", *sources, *against)
    assert outcome.status == 1
    assert "no-such-solver is out of the race" in outcome.err
    decided = [[theirs["decided"] for theirs in row] for row in outcome.field("against")]
    assert decided == [[0, 1, 1], [0, 2, 2], [0, 3, 3]]
    assert outcome.records[-1]["against"][2]["name"] == f"{command} (2)"


@plots
def test_their_text_stays_text(run):
    source, name = save({**IMPOSSIBLE, "id": "\x1b[2J"}), "<b>$&$\x07"
    command = each_line("print('unique')")
    outcome = run(f"bench {source} --plot a.svg --against", command, "--name", name)
    assert "  \\x1b[2J: it says unique, we say none\n" in outcome.out
    assert "Against <b>$&$\\x07: " in outcome.out
    assert "Timed line by line" in outcome.out
    assert {"0 of 1 solved: <b>$&$\\x07", "1 of 1 solved: lamplighter"} <= texts_in("a.svg")


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    "stop", [None, *(pytest.param(name, marks=posix_only) for name in ("SIGINT", "SIGTERM"))]
)
def test_no_process_outlives_the_race(stop):
    command = script(f"""
        sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(999)"]
        for line in sys.stdin:
            if '"one"' in line:
                child = subprocess.Popen(sleeper, start_new_session=sys.platform == "linux")
                with open("pids", "a") as file: print(os.getpid(), child.pid, file=file)
                if {stop!r}: time.sleep(999)
            print("unique")
    """)
    call = [*LAMPLIGHTER, "bench", save(UNIQUE), "--timeout", str(PATIENCE), "--against", command]
    with start_process(call, stdin=subprocess.DEVNULL) as process:
        wait_until(lambda: Path("pids").exists() and Path("pids").read_text().endswith("\n"))
        if stop:
            process.send_signal(signal.Signals[stop])
        outcome = finish(process)
    assert outcome.status == (128 + signal.Signals[stop] if stop else 0)
    assert "Traceback" not in outcome.err
    assert wait_until(lambda: all(is_gone(int(pid)) for pid in Path("pids").read_text().split()))


@plots
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--plot a.gif", ".svg or .png"),
        ("--plot missing/a.svg", "cannot write to missing/a.svg"),
        ("--plot folder.svg", "cannot write to folder.svg"),
        ("--plot in.svg", "also an input"),
        ("--plot a.svg -o ./a.svg --format text", "different files"),
        ("--name a --name b", "each --name needs an --against"),
        ("--against=", "must not be empty"),
    ],
)
def test_a_wrong_call_is_refused_before_the_race(run, folder, options, cause):
    Path("folder.svg").mkdir()
    source = save(UNIQUE, name="in.svg")
    outcome = run(f"bench {source} {options} --against", "echo started > started")
    assert outcome[:2] == (2, "")
    assert cause in outcome.err
    assert {path.name for path in folder.iterdir()} == {"folder.svg", "in.svg"}


# The plot


def texts_in(svg):
    return {element.text for element in ElementTree.parse(svg).findall(".//{*}text")}


@plots
def test_a_plot_needs_no_opponent(run):
    outcome = run("bench --format jsonl --plot a.PNG", save(UNIQUE))
    assert (outcome.status, outcome.field("against")) == (0, [None, None])
    image = pygame.image.load("a.PNG")
    assert pygame.mask.from_threshold(image, pygame.Color("#1f77b4"), (9, 9, 9)).count() > 100


@plots
def test_a_run_without_puzzles_leaves_the_old_plot(run):
    Path("a.svg").write_text("old")
    assert run("bench --plot a.svg", save("{bad}")).status == 1
    assert Path("a.svg").read_text() == "old"


def test_without_matplotlib_the_extra_is_named_before_the_work(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    outcome = run("bench --plot a.svg", save(UNIQUE))
    assert outcome[:2] == (2, "")
    assert ".[bench]" in outcome.err


@plots
def test_awkward_data_makes_a_small_valid_plot():
    many = [n / 1e6 for n in range(20_000)]
    plot_solved({"a" * 500 + "z": many, "\udcff\uffff": [], "灯": [0.0]}, "a.svg", 20_000)
    texts = texts_in("a.svg")
    assert {"0 of 20,000 solved: \\udcff\\uffff", "1 of 20,000 solved: 灯", "1 ms"} <= texts
    assert f"20,000 of 20,000 solved: …{'a' * 59}z" in texts
    assert Path("a.svg").stat().st_size < 100_000
    plot_solved({"a": []}, "a.svg", 1)
    assert "0 of 1 solved: a" in texts_in("a.svg")
