"""Parquet in and out, and splitting a data set."""

import datetime
import errno
import random
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest

import lamplighter
from lamplighter.engine.puzzle import turns_and_mirrorings
from lamplighter.frontends.cli.commands.convert import ConvertTask
from lamplighter.frontends.files import PendingFile
from tests.support.commands import UNIQUE, save
from tests.support.random_boards import random_record

pq = pytest.importorskip("pyarrow.parquet")
pandas = pytest.importorskip("pandas")

from lamplighter.frontends.cli.output import parquet  # noqa: E402

STORED = [
    {"id": "a", "grid": ["..1", "#.."], "marks": ["*x1", "#.."], "title": "Café", "note": 7},
    {"id": "b", "grid": ["..", ".#"], "row_totals": [1, None], "column_totals": [None, 1]},
    {"id": "c", "grid": [".#", ".."], "regions": [[0, None], [1, 1]], "note": {"by": ["x"]}},
]


@pytest.fixture
def small_groups(monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_BYTES", 500)


def test_every_variant_comes_back_whole_through_us_and_through_pandas(run, small_groups):
    rng = random.Random(0)
    source = save(*(random_record(rng, 6) for _ in range(80)))
    records = run("convert --to jsonl", source).records
    assert run("convert -o a.parquet", source).status == 0
    assert run("convert a.parquet --to jsonl").records == records
    table = pandas.read_parquet("a.parquet")
    assert [lamplighter.Game.from_dict(row).to_dict() for _, row in table.iterrows()] == records
    table.to_csv("a.csv")
    assert run("convert a.csv --to jsonl").records == records
    table[table.index % 3 > 0].to_parquet("b.parquet")
    kept = [record for index, record in enumerate(records) if index % 3]
    assert run("convert b.parquet --to jsonl").records == kept


def test_a_stored_file_opens_whole(run):
    stored = Path(__file__).with_name("stored") / "version-1.parquet"
    assert run("convert --to jsonl", str(stored)).records == STORED


@pytest.mark.parametrize("command", ["convert", "explain --keep-record", "check --keep-record"])
def test_all_variants_have_one_schema(run, command):
    for variant, grade in (("classic", "easy"), ("akagram", "hard"), ("regional", "medium")):
        run(f"generate --variant {variant} --difficulty {grade} --size 7x7 --seed 1 -o in.parquet")
        assert run(f"{command} in.parquet -o {variant}.parquet").status == 0
    first, *others = map(pq.read_schema, ("classic.parquet", "akagram.parquet", "regional.parquet"))
    assert others == [first, first]
    assert "null" not in str(first.types)
    assert not any(field.metadata for field in first)


@pytest.mark.parametrize(
    ("values", "is_typed"),
    [
        (["a", "é"], True),
        ([[], [[1, None]]], True),
        ([1, 2.5], True),
        ([{"a": 1}, {"a": 2}], True),
        ([1, "1"], False),
        ([1, True], False),
        ([{}, {}], False),
        ([{"a": 1}, {"b": 2}], False),
        ([[1, "a"], 10**30], False),
        (["\ud800", ""], False),
    ],
)
@pytest.mark.parametrize("key", ["other", "solution"])
@pytest.mark.parametrize("gap", [0, 30])
def test_other_keys_survive_wherever_they_start(run, small_groups, values, is_typed, key, gap):
    records = [each for value in values for each in (*[UNIQUE] * gap, UNIQUE | {key: value})]
    assert run("convert -o a.parquet", save(*records)).status == 0
    assert run("convert a.parquet --to jsonl").records == records
    assert (pq.read_schema("a.parquet").field(key).metadata is None) == is_typed


def test_results_and_errors_keep_their_places(run):
    source = save(UNIQUE, {"id": "bad", "grid": ["?"]}, UNIQUE)
    assert run("explain --frames -o a.parquet", source).status == 1
    assert pandas.read_parquet("a.parquet").status.tolist() == ["solved", "error", "solved"]


def test_another_programs_table_is_read_and_a_null_answer_is_none(run):
    rows = {
        "puzzle": ["..\n.#", "..\n.#", "..\n."],
        "solution": [[".*", "*#"]] * 3,
        "answer": ["r1c1", None, ""],
        "day": [datetime.date(2020, 1, 2)] * 3,
        "image": [b"\xff"] * 3,
    }
    pandas.DataFrame(rows).to_parquet("a.parquet")
    outcome = run("verify a.parquet --keep-record --format jsonl")
    assert outcome.field("status") == ["right", "unreadable", "error"]
    assert outcome.records[0].items() >= {"day": "2020-01-02", "image": "/w=="}.items()
    assert outcome.records[2]["error"].startswith("a.parquet, row 3: ")


def test_damage_is_an_error_and_never_another_puzzle(run):
    run("generate --count 5 --seed 1 -o a.parquet")
    data, rng = Path("a.parquet").read_bytes(), random.Random(0)
    grids = {game.puzzle.grid for game in lamplighter.load(data)}
    for at in rng.sample(range(4, 1000), 100):
        errors, damaged = [], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
        games = list(lamplighter.load(damaged, on_error=errors.append))
        assert errors or {game.puzzle.grid for game in games} == grids


@pytest.mark.parametrize("stage", ["run", "table"])
def test_a_failed_run_keeps_its_results_and_the_old_file(run, folder, monkeypatch, stage):
    write, answer = PendingFile.write, ConvertTask.answer

    def fill_up(file, content):
        if bytes(content[:4]) == b"PAR1":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(file, content)

    def interrupt(task, item, *others):
        if item.number == 3:
            raise KeyboardInterrupt
        return answer(task, item, *others)

    if stage == "run":
        monkeypatch.setattr(ConvertTask, "answer", interrupt)
    else:
        monkeypatch.setattr(PendingFile, "write", fill_up)
    Path("a.parquet").write_text("old")
    outcome = run(
        "convert -o a.parquet --distinct", save(*({"grid": ["." * n]} for n in (1, 2, 3)))
    )
    [kept] = folder.glob("a.parquet.*")
    assert outcome.status != 0
    assert f"as JSON Lines, in {kept}" in outcome.err
    assert len([*lamplighter.load(kept)]) == (2 if stage == "run" else 3)
    assert (Path("a.parquet").read_text(), len([*folder.iterdir()])) == ("old", 3)


def test_memory_does_not_grow_with_the_file(run, monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_BYTES", 1 << 16)

    def peak(count):
        save(*[UNIQUE | {"notes": "n" * 4000}] * count)
        run("convert in.jsonl -o a.parquet")
        tracemalloc.start()
        assert run("convert a.parquet -o b.parquet").status == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1200) < peak(600) + 1_000_000


def test_a_split_has_its_shares_and_keeps_all_turns_of_a_puzzle_together(run):
    rng = random.Random(1)
    puzzles = [
        lamplighter.Puzzle.from_dict(random_record(rng, 7, smallest_side=6)) for _ in range(600)
    ]
    turned = [rng.choice([*turns_and_mirrorings(puzzle)]) for puzzle in puzzles]
    source = save(*(puzzle.to_dict() for puzzle in puzzles + turned))
    split = "--split train=60,valid=15,test=25"
    records = run(f"convert {split} --to jsonl", source).records
    parts = [record["split"] for record in records]
    assert parts[:600] == parts[600:]
    assert Counter(parts[:600]) == pytest.approx({"train": 360, "valid": 90, "test": 150}, abs=35)
    only = run(f"convert {split} --only test --to jsonl", source).records
    assert only == [record for record in records if record["split"] == "test"]
    reordered = run("convert --split test=.25,train=.6,valid=.15 --to jsonl", source)
    assert reordered.records == records


def test_a_split_is_the_same_in_every_release_and_keeps_an_older_one(run):
    entry = {"grid": ["..2.", ".#..", "...0"], "split": "old"}
    [record] = run("convert --split a=25,b=25,c=25,d=25 --to jsonl", save(entry)).records
    assert record == entry | {
        "split": "d",
        "original_split": "old",
        "canonical_fingerprint": "26e8db526e8dec09309508f1",
    }


@pytest.mark.parametrize(
    "options",
    [
        "--split 90",
        "--split a=1",
        "--split a=1,a=2",
        "--split a=1,b=0",
        "--only a",
        "--split a=50,b=50",
        "--split a=80,b=10 --only a",
    ],
)
def test_a_split_that_makes_no_sense_is_a_wrong_call(run, options):
    assert run(f"convert {options} --to text", save(UNIQUE)).status == 2
