"""`convert` sorts a collection, drops its duplicates, and picks from it."""

import itertools
import random
from pathlib import Path

import pytest

from lamplighter.engine import Difficulty, Puzzle, generate, rate
from lamplighter.frontends.cli.commands.selection import evenly_spread
from tests.engine.explanation.test_grading import flipped, turned
from tests.support.commands import MULTIPLE, save
from tests.support.random_boards import random_record

POOL = [
    puzzle.to_dict()
    for grade in reversed(Difficulty)
    for puzzle in generate("classic", 7, 7, grade, count=8)
]


def each_way_up(record):
    for turn in range(8):
        record = flipped(record) if turn == 4 else turned(record)
        yield record


@pytest.mark.parametrize("jobs", [1, 2])
def test_turned_and_mirrored_copies_are_dropped(run, jobs):
    originals = [
        random_record(random.Random(seed), 8, marks=False, smallest_side=5) | {"id": f"n{seed}"}
        for seed in range(40)
    ]
    copies = [copy | {"id": "copy"} for record in originals for copy in each_way_up(record)]
    outcome = run(f"convert --distinct --to jsonl --jobs {jobs}", save(*originals, *copies))
    assert outcome.status == 0
    assert outcome.field("id") == [record["id"] for record in originals]
    assert outcome.err.count("copy is left out: it repeats n7\n") == 8
    assert outcome.err.endswith("320 duplicate, 40 converted\n")


def test_only_the_rules_make_a_duplicate(run):
    grid = {"grid": ["...", "..."]}
    records = [
        grid,
        grid | {"row_totals": [1, 0]},
        grid | {"column_totals": [1, 0, 0]},
        grid | {"regions": [[0, 0, 1], [0, 0, 1]]},
        grid | {"regions": [[0, 0, 1], [0, 0, 1]], "region_totals": [2, 1]},
        grid | {"regions": [[3, 2, 2], [3, 2, 2]], "title": "Renumbered and mirrored"},
        grid | {"marks": ["*..", "..."]},
    ]
    outcome = run("convert --distinct --to jsonl -q", save(*records))
    assert (outcome.records, outcome.err) == (records[:5], "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_sorting_goes_from_easy_up_and_loses_nothing(run, jobs):
    outcome = run(f"convert --sort rating --to jsonl --jobs {jobs}", save(MULTIPLE, *POOL, "{bad}"))
    error, *graded, ungraded = outcome.records
    assert (outcome.status, error["status"], ungraded["rating"]) == (1, "error", None)
    ratings = sorted(rate(Puzzle.from_dict(record)).value for record in POOL)
    assert [record["rating"] for record in graded] == ratings
    assert [rate(Puzzle.from_dict(record)).value for record in graded] == ratings


def test_picking_takes_as_many_of_each_grade_in_any_format(run):
    assert run("convert --pick 12 --to text -o picked", save(MULTIPLE, *POOL)).status == 0
    outcome = run("explain picked --format jsonl")
    assert outcome.field("difficulty") == [grade for grade in Difficulty for _ in range(3)]
    assert outcome.field("rating") == sorted(outcome.field("rating"))


def test_picking_more_than_there_are_fails_and_keeps_them(run):
    outcome = run("convert --pick 5 --to jsonl", save(MULTIPLE, *POOL[:2]))
    assert (outcome.status, len(outcome.records)) == (1, 2)
    assert "--pick 5: found 2 puzzles with a rating" in outcome.err


def test_with_nothing_to_pick_an_older_file_is_kept(run):
    Path("old").write_text("good")
    assert run("convert --pick 5 --to jsonl -o old", save(MULTIPLE)).status == 1
    assert Path("old").read_text() == "good"


def test_picks_are_even_however_the_ratings_crowd():
    ratings = sorted([1 + step / 100 for step in range(81)] + [1.3] * 500)
    picked = [ratings[index] for index in sorted(evenly_spread(ratings, 9))]
    assert [round(high - low, 2) for low, high in itertools.pairwise(picked)] == [0.1] * 8


def test_a_pick_is_always_as_large_as_it_can_be():
    rng = random.Random(1)
    for _ in range(300):
        ratings = sorted(round(1 + rng.expovariate(0.7), 1) for _ in range(rng.randrange(30)))
        count = rng.randint(1, 30)
        picked = evenly_spread(ratings, count)
        assert len(picked) == min(count, len(ratings))
        assert picked <= set(range(len(ratings)))
