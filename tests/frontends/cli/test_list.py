import csv
import io

from lamplighter.puzzles.packs.catalogue import all_packs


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
