"""The ending of `-o FILE` chooses the format, and a full disk keeps whole results in each."""

import gzip
import json
import os
import re
import sys
from pathlib import Path

import pytest

from tests.support.commands import ENDLESS, MULTIPLE, UNIQUE, finish, save

COMMANDS = [
    *(f"{name} in.jsonl" for name in ("solve", "check", "verify", "hint", "explain", "analyse")),
    "solve --all --count 3 in.jsonl",
    "convert in.jsonl",
    "generate --size 5 --seed 1 --count 2",
    "generate --template classic-easy-1 --ignore-clues --seed 1",
    "list classic-easy",
]


def content(name):
    data = Path(name).read_bytes()
    return (gzip.decompress(data) if ".gz" in name.lower() else data).decode()


@pytest.mark.parametrize("command", COMMANDS)
def test_the_ending_chooses_the_format(run, command):
    save(UNIQUE, MULTIPLE)
    option = "--to" if command.startswith("convert") else "--format"
    formats = {"a.csv": "csv", "a.jsonl": "jsonl", "a.NDJSON.GZ": "jsonl", "a.txt.gz": "text"}
    for name, format in formats.items():
        run(f"{command} -o {name}")
        assert content(name) == run(f"{command} {option} {format}").out != ""
    run(f"{command} -o a.json.gz")
    assert json.loads(content("a.json.gz")) == run(f"{command} {option} jsonl").records
    assert content("a.json.gz") == run(f"{command} {option} json").out


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.pdf", "a.parquet", "a.csv.gz"])
def test_a_named_format_overrules_the_ending(run, name):
    expected = run("solve --format jsonl", save(UNIQUE)).out
    assert run(f"solve in.jsonl --format jsonl -o {name}").status == 0
    assert content(name) == expected


@pytest.mark.parametrize("name", ["out", "out.dat", "out.gz", "csv", "out.csv.old"])
def test_any_other_ending_gets_the_default(run, name):
    run(f"solve -o {name}", save(UNIQUE))
    assert content(name) == run("solve in.jsonl").out
    assert "--to" in run(f"convert in.jsonl -o {name}").err


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("generate -o old.pdf", "lamplighter print"),
        ("solve in.jsonl -o old.PNG", "lamplighter print"),
        ("convert in.jsonl -o old.svg.gz", "lamplighter print"),
        ("bench in.jsonl -o old.jpg", "lamplighter print"),
        ("generate -o old.cnf", "lamplighter convert"),
        ("explain in.jsonl -o old.feather", "end its name in .csv"),
        ("explain in.jsonl -o old.parquet.gz", "compressed already"),
        ("print in.jsonl -o old.parquet", "lamplighter convert"),
        ("convert in.jsonl -o old.xlsx", "end its name in .csv"),
        ("solve in.jsonl -o old.jsonl.xz", "end its name in .gz"),
    ],
)
def test_an_ending_that_cannot_be_written_is_a_wrong_call(run, folder, call, advice):
    old = Path(call.split()[-1])
    old.write_text("good")
    save(UNIQUE)
    outcome = run(call)
    assert outcome.status == 2
    assert advice in outcome.err
    assert (old.read_text(), len(list(folder.iterdir()))) == ("good", 2)


def test_a_list_is_one_list_however_the_results_arrive(run):
    records = [{**UNIQUE, "id": str(number)} for number in range(3000)]
    run("solve --jobs 2 -o out.json.gz", save(*records, "{bad}"))
    results = json.loads(content("out.json.gz"))
    assert results == run("solve in.jsonl --format jsonl").records
    assert len(results) == 3001


@pytest.fixture
def with_room(start, folder):
    """Run a command whose files can hold only so many bytes."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX limits")
    import resource

    def run_command(room, command):
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", "TMPDIR": str(folder.parent)}
        return finish(
            start(
                command,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
                env=environment,
            )
        )

    return run_command


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("solve", "out.jsonl"),
        ("solve", "out.csv"),
        ("solve", "out.json"),
        ("solve", "out.json.gz"),
        ("solve", "out.txt"),
        ("explain", "out.txt"),
    ],
)
def test_a_full_disk_keeps_the_whole_results_that_fit(run, with_room, folder, command, name):
    records = [{**UNIQUE, "id": f"puzzle {number:04}"} for number in range(3000)]
    Path(name).write_text("good")
    outcome = with_room(5000, f"{command} {save(*records)} -o {name}")
    assert outcome.status == 1
    assert outcome.err.endswith(f"cannot write to {name}: File too large\n")
    assert f"{name}.partial" in outcome.err
    assert Path(name).read_text() == "good"
    assert not list(folder.glob(".*"))

    kept = content(f"{name}.partial")
    count = len(re.findall(r"puzzle \d{4}", kept))
    run(f"{command} {save(*records[:count])} -o same-{name}")
    assert kept == content(f"same-{name}")
    run(f"{command} {save(*records[: count + 1])} -o more-{name}")
    assert Path(f"more-{name}").stat().st_size > 5000


def test_a_full_disk_cuts_off_a_long_result_that_is_unfinished(run, with_room):
    outcome = with_room(3_000_000, f"solve --all {save(UNIQUE, ENDLESS)} -o out.json")
    assert outcome.status == 1
    expected = run("solve --all --format jsonl", save(UNIQUE)).records
    assert json.loads(content("out.json.partial")) == expected


def test_a_full_disk_does_not_lose_a_random_seed(run, with_room):
    outcome = with_room(3000, "generate --size 7 --count 100000 --quiet -o new.txt")
    seed = re.search(r"--seed (\d+)", outcome.err)[1]
    kept = content("new.txt.partial")
    count = len(run("convert new.txt.partial --to jsonl").records)
    assert kept == run(f"generate --size 7 --count {count} --seed {seed}").out
    assert not Path("new.txt").exists()
