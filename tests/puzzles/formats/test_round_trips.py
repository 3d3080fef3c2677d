"""What is written reads back, or is refused with a reason."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

from lamplighter.engine import Game
from lamplighter.puzzles.base import CannotHoldError
from lamplighter.puzzles.reading.sources import open_source
from lamplighter.puzzles.writing import between, write
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE, records
from tests.support.random_boards import random_record
from tests.support.texts import outcomes, read_all, read_one

LOSSLESS = ("jsonl", "text", "line")
STORED = Path(__file__).parent / "stored"
SGT_LIGHTUP = shutil.which("sgt-lightup") or shutil.which("sgt-lightup", path="/usr/games")

labels = strategies.dictionaries(
    strategies.sampled_from(("id", "title", "author", "source", "difficulty")),
    strategies.text()
    | strategies.sampled_from(
        ("", " a ", '"a"', "a,", "#..#", "a\nb", "\ud800", "akari/2/2/j", '{"grid"', "7x7:a", "%41")
    ),
)


def written(record, format):
    return write(Game.from_dict(record), format)


def clean(record):
    return Game.from_dict(record).to_dict()


def rules(record):
    """The counts, with a region that wants no bulbs taken cell by cell, as it may be split."""
    counts = reference.counts(record)
    wanted = sorted((sorted(cells), total) for cells, total in counts if total)
    return record["grid"], wanted, {cell for cells, total in counts if not total for cell in cells}


@pytest.mark.parametrize("format", LOSSLESS)
@settings(max_examples=60)
@given(strategies.lists(strategies.tuples(records(4), labels), min_size=1, max_size=4))
def test_lossless_formats_give_every_record_back(format, parts):
    originals = [clean(record | names) for record, names in parts]
    text = between(format).join(written(record, format).text for record in originals)
    assert read_all(text.encode().decode()) == originals


@pytest.mark.parametrize("format", LOSSLESS)
@pytest.mark.parametrize(
    "record",
    [
        {"grid": ["#"]},
        {"grid": ["3"]},
        {"grid": ["1", "2"]},
        {"grid": ["22", "01", "##"]},
        {"grid": ["#4.4", "....", "....", "....", "...."], "marks": ["#4x4", *["...."] * 4]},
        {"grid": ["1.2"], "marks": ["1x2"]},
        {"grid": ["."], "row_totals": [1], "column_totals": [1]},
        {"grid": ["."], "row_totals": [0], "column_totals": [12]},
        {"grid": ["..", "..", ".."], "row_totals": [1, 1, 0], "column_totals": [3, 3]},
        {"grid": ["...."] * 4, "row_totals": [1, 2, 3, 4], "column_totals": [1, 2, 3, 4]},
        {"grid": ["..", ".."], "row_totals": [None, None], "column_totals": [None, None]},
        {"grid": ["..", ".."], "row_totals": [10**30, 12], "column_totals": [0, None]},
        {"grid": ["...", "..."], "row_totals": [999, 12], "column_totals": [100, None, 0]},
        {"grid": ["..", ".."], "column_totals": [1, None]},
        {"grid": [".#"], "regions": [[None, None]], "region_totals": []},
        {"grid": [".#"], "region_totals": []},
        {"grid": ["."], "regions": [[89_999]], "region_totals": [2] * 90_000},
        {"grid": [".", "."], "regions": [[10**40], [23]]},
        {"grid": [".."], "regions": [[30, 2]], "region_totals": [None, 5] * 20},
    ],
)
def test_lossless_formats_keep_odd_records(format, record):
    text = written(record, format).text
    assert read_all(text + between(format) + text) == [clean(record)] * 2


@pytest.mark.parametrize("format", ["text", "line"])
def test_the_largest_board_with_a_region_for_every_cell(format):
    record = {
        "grid": ["." * 256] * 256,
        "row_totals": list(range(256)),
        "column_totals": list(range(256)),
        "regions": [list(range(row * 256, row * 256 + 256)) for row in range(256)],
        "region_totals": [0, 1, None, 2] * 128 * 128,
        "marks": ["*x.." * 64] * 256,
    }
    assert read_one(written(record, format).text) == record


@pytest.mark.parametrize("format", ["puzzlink", "pzprv3", "tatham"])
def test_other_formats_keep_the_rules_or_refuse(format):
    rng, kept = random.Random(5), []
    for _ in range(300):
        record = random_record(rng, 9)
        if rng.random() < 0.8:
            record = {k: v for k, v in record.items() if k not in ("row_totals", "column_totals")}
        try:
            text, warnings = written(record, format)
        except CannotHoldError:
            assert set(record) - {"grid", "marks"} or 1 in map(
                len, (record["grid"], record["grid"][0])
            )
            continue
        back = read_one(text)
        assert rules(back) == rules(record)
        has_lost_marks = back.get("marks") != clean(record).get("marks")
        assert any("mark" in warning for warning in warnings) == has_lost_marks
        kept.append((text, back))
    assert read_all(between(format).join(text for text, _ in kept)) == [back for _, back in kept]
    assert len(kept) > 60
    assert any("regions" in back for _, back in kept) == (format == "pzprv3")


@pytest.mark.parametrize(
    ("format", "record", "cause"),
    [
        ("puzzlink", WORKED_EXAMPLE, "row and column totals"),
        ("pzprv3", WORKED_EXAMPLE, "row and column totals"),
        ("tatham", WORKED_EXAMPLE, "row and column totals"),
        ("tatham", {"grid": ["..", ".."], "regions": [[0, 0], [1, 1]]}, "regions"),
        ("tatham", {"grid": ["..."]}, "one row or one column"),
        ("pzprv3", {"grid": [".1"], "regions": [[0, None]]}, "numbered walls together"),
        ("pzprv3", {"grid": [".#."], "regions": [[0, None, 0]]}, "pieces.* row 1, column 3"),
        ("puzzlink", {"grid": ["."], "regions": [[0]]}, "use --to penpa"),
    ],
)
def test_a_format_says_what_it_cannot_hold(format, record, cause):
    with pytest.raises(CannotHoldError, match=cause):
        written(record, format)


@pytest.mark.parametrize(("code", "total"), [("0", 0), ("f", 15), ("-10", 16), ("+fff", 4095)])
def test_regional_links_hold_large_totals(code, total):
    record = {"grid": [".."], "regions": [[0, 0]], "region_totals": [total]}
    assert read_one(f"akari-regional/2/1/{code}g0") == record


def test_pzprv3_keeps_the_labels_it_has_a_place_for():
    record = {
        "author": "Zoë",
        "source": "https://example.org/a",
        "difficulty": "hard",
        "grid": [".1"],
    }
    assert read_one(written(record, "pzprv3").text) == record


def test_pzprv3_labels_have_no_sign_that_pzprjs_trips_over():
    record = {"author": "a/b }", "source": "{https://example.org/a", "grid": [".1"]}
    text = written(record, "pzprv3").text
    assert (text.count("/"), text.count("{"), text.count("}")) == (0, 2, 2)
    assert json.loads(text.partition("info:")[2])["metadata"]["author"] == "a/b }"
    assert read_one(text) == record


def test_the_text_of_an_akagram_is_as_one_would_type_it():
    record = {
        "title": "Dawn",
        "grid": [".#", "1."],
        "row_totals": [1, None],
        "column_totals": [1, 0],
    }
    assert written(record, "text").text == "lamplighter 1\ntitle: Dawn\n   1 0\n1  . #\n?  1 .\n"


@settings(max_examples=30)
@given(records(4), labels)
def test_the_one_line_form_survives_chats_and_is_refused_if_cut_short(record, names):
    line = written(record | names, "line").text.strip()
    assert re.fullmatch(r"[A-Za-z0-9%=/-]+", line)
    assert read_one(f"Try this one ({line}).") == clean(record | names)
    for end in range(len("lamplighter1/"), len(line), 1 + len(line) // 40):
        assert [type(outcome) for outcome in read_all(line[:end])] == [str]


@pytest.mark.parametrize("name", ["version-1.txt", "version-1-lines.txt"])
def test_files_from_the_first_release_still_open(name):
    """Never regenerate these: users have files like them."""
    expected = (STORED / "version-1.jsonl").read_text(encoding="utf-8").splitlines()
    assert outcomes(open_source(str(STORED / name))) == [json.loads(line) for line in expected]


@pytest.mark.skipif(not SGT_LIGHTUP, reason="sgt-lightup is not installed")
def test_tathams_program_takes_our_ids_for_the_same_boards():
    def ask(text):
        command = [SGT_LIGHTUP, "--print", "1x1"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=False)

    rng = random.Random(2)
    grids = [random_record(rng, 14, smallest_side=2)["grid"] for _ in range(20)]
    ids = "".join(written({"grid": grid}, "tatham").text for grid in [*grids, ["." * 30] * 3])
    printed = ask(ids)
    assert (printed.returncode, printed.stderr) == (0, "")
    assert re.findall(r"\((\d)\) dup", printed.stdout) == re.findall(
        r"\d", "".join(map("".join, grids))
    )
    assert ask("3x2:aB1b\n").returncode != 0
