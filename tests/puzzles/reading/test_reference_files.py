"""Other people's files, where they are beside the checkout."""

import json

import pytest

from lamplighter.engine import Game
from lamplighter.puzzles.reading.sources import open_source
from lamplighter.puzzles.writing import write
from tests.support import reference
from tests.support.texts import outcomes, read_one, refusal

REFUSED = {
    "typed": {"04.txt", "06.txt", "17.txt"},
    "more": {"08.txt", "09.txt"},
    "wild": {
        *("facts.pl", "class-lists.txt", "bw.txt", "o-dash.txt", "a-wall.txt", "picat.txt"),
        *("tasks.xml", "flat.csv", "star-id.txt", "signature.txt"),
    },
}


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("name", ["vectors.jsonl", "more/vectors.jsonl"])
def test_every_vector_reads_as_expected(shared, name):
    for vector in json_lines(shared / "formats" / name):
        if vector.get("refused"):
            assert refusal(vector["input"]), vector["id"]
            continue
        record = read_one(vector["input"])
        assert record["grid"] == vector["grid"], vector["id"]
        for key, symbol in (("bulbs", "*"), ("crosses", "x")):
            marked = reference.cells_with(record.get("marks", ()), symbol)
            assert marked == {tuple(cell) for cell in vector.get(key, ())}, vector["id"]
        if "regions" in vector:
            counted = [region for region in vector["regions"] if region["count"] is not None]
            expected = [({tuple(cell) for cell in r["cells"]}, r["count"]) for r in counted]
            assert reference.counts(record) == expected, vector["id"]


def test_written_links_are_canonical(shared):
    for vector in json_lines(shared / "formats/vectors.jsonl"):
        if "canonical" in vector and not (vector.get("refused") or "regions" in vector):
            link = write(Game.from_dict(read_one(vector["input"])), "puzzlink").text
            assert link == f"https://puzz.link/p?{vector['canonical']}\n"


def test_a_collection_of_links_in_utf_16(shared):
    items = open_source(str(shared / "formats/community-links.txt"))
    expected = [record["grid"] for record in json_lines(shared / "corpus/community.jsonl")]
    assert [list(item.load().puzzle.grid) for item in items] == expected


@pytest.mark.parametrize("folder", ["typed", "more", "wild"])
def test_peoples_files_are_read_rightly_or_refused(shared, folder):
    for expected in json_lines(shared / "formats" / folder / "expected.jsonl"):
        if expected.get("format") == "Penpa+":
            continue
        name = expected["file"]
        first, *others = outcomes(open_source(str(shared / "formats" / folder / name)))
        if name in REFUSED[folder]:
            assert not expected["must_read"], name
            assert {type(outcome) for outcome in (first, *others)} == {str}, name
            continue
        assert first["grid"] == expected["grid"], name
        assert {type(outcome) for outcome in others} <= {dict}, name
        for key, symbol in (("bulbs", "*"), ("crosses", "x")):
            marked = reference.cells_with(first.get("marks", ()), symbol)
            assert marked == {tuple(cell) for cell in expected.get(key, ())}, name
