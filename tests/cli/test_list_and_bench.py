import csv
import io
import json

import pytest

from lamplighter.puzzles.packs import all_packs
from tests.support.commands import IMPOSSIBLE, MULTIPLE, UNIQUE, save


def test_list_shows_every_pack_in_every_format(run):
    expected = [(pack.name, len(pack.puzzles)) for pack in all_packs()]
    assert [(r["name"], r["puzzles"]) for r in run("list --format jsonl").records] == expected
    rows = csv.DictReader(io.StringIO(run("list --format csv").out))
    assert [(row["name"], int(row["puzzles"])) for row in rows] == expected
    text = run("list").out
    assert all(f"\n{name} " in text for name, _ in expected)


def test_the_names_that_list_shows_are_sources(run):
    names = run("list regional-easy --format jsonl").field("id")
    assert run("solve regional-easy --format jsonl").field("id") == names
    assert run(f"solve {names[0]} --format jsonl").field("status") == ["unique"]


def test_a_mistyped_pack_gets_a_suggestion(run):
    outcome = run("list clasic-easy")
    assert outcome.status == 2
    assert "did you mean classic-easy?" in outcome.err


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
