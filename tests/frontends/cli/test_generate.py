import re
import signal
import sys
from pathlib import Path

import pytest

from lamplighter.engine.generation.generating import generate
from lamplighter.frontends.cli.commands.generate import FORMATS
from tests.support.commands import finish, wait_until


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_puzzles_have_the_size_and_grade_asked_for(run, variant):
    request = f"--variant {variant} --size 6x8 --difficulty hard --count 3 --seed 5"
    assert run(f"generate {request} -o new.txt").status == 0
    assert run("explain new.txt --format jsonl").field("difficulty") == ["hard"] * 3
    ratings = run("explain new.txt --format jsonl").field("rating")
    assert [int(rating) for rating in ratings] == [3] * 3
    assert run(f"generate {request} --format jsonl").field("rating") == ratings
    assert run("analyse new.txt --format jsonl").field("rating") == ratings
    expected = generate(variant, 6, 8, "hard", count=3, seed=5)
    assert run("convert new.txt --to jsonl").records == [puzzle.to_dict() for puzzle in expected]


def test_a_style_gives_what_python_gives_with_any_jobs(run):
    request = "--variant regional --size 7 --style bars --symmetric-courtyards --count 3 --seed 2"
    made = run(f"generate {request} --jobs 2 --format jsonl")
    options = {"count": 3, "seed": 2, "style": "bars", "symmetric_courtyards": True}
    expected = [puzzle.to_dict() for puzzle in generate("regional", 7, 7, "medium", **options)]
    for key in ("id", "grid", "regions"):
        assert made.field(key) == [record[key] for record in expected]
    assert run("generate --symmetric-courtyards").status == 2


def test_a_technique_gives_what_python_gives_or_a_reason(run):
    made = run("generate --size 7 --technique c14 --opens-with --seed 2 --format jsonl")
    (puzzle,) = generate("classic", 7, 7, technique="C14", opens_with=True, seed=2)
    assert made.field("grid") == [list(puzzle.grid)]
    refused = run("generate --variant akagram --technique R8")
    assert refused.status == 2
    assert "it needs courtyards" in refused.err


def test_output_does_not_depend_on_jobs(run):
    # So small a board repeats itself, and the repeats must be dropped in the same order.
    command = "generate --size 4x4 --difficulty easy --count 60 --seed 3 --format jsonl"
    alone = run(command)
    assert len({tuple(grid) for grid in alone.field("grid")}) == 60
    assert run(f"{command} --jobs 3")[:2] == alone[:2]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_can_be_read_by_the_other_commands(run, format):
    run(f"generate --size 7 --count 3 --seed 1 --format {format} -o new")
    assert run("solve new --format jsonl").field("status") == ["unique"] * 3


def test_a_random_seed_is_told_so_that_the_run_can_be_repeated(run):
    first = run("generate --size 7")
    seed = re.search(r"--seed (\d+)", first.err)[1]
    assert run(f"generate --size 7 --seed {seed}").out == first.out


@pytest.mark.parametrize("density", ["30", "30%", "0.3"])
def test_density_and_symmetry(run, density):
    outcome = run(f"generate --density {density} --symmetry mirror --seed 1 --format jsonl")
    walls = [[cell != "." for cell in row] for row in outcome.records[0]["grid"]]
    assert 25 <= sum(map(sum, walls)) <= 35
    assert all(row == row[::-1] for row in walls)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_request_that_cannot_be_met_says_what_would_work(run, jobs):
    Path("old").write_text("good")
    outcome = run(f"generate --size 2x2 --difficulty expert --jobs {jobs} -o old")
    assert outcome.status != 0
    assert "would work" in outcome.err
    assert Path("old").read_text() == "good"


def test_a_format_that_cannot_hold_the_variant_is_a_wrong_call(run):
    outcome = run("generate --variant akagram --size 6 --format tatham")
    assert outcome[:2] == (2, "")
    assert "totals" in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_an_interrupted_run_keeps_what_was_made(run, start, folder):
    process = start("generate --size 7 --count 1000000 --seed 1 -o new.txt")
    wait_until(lambda: any(path.stat().st_size for path in folder.iterdir()))
    process.send_signal(signal.SIGINT)
    assert finish(process).status == 130
    kept = Path("new.txt").read_text()
    count = len(run("solve new.txt --format jsonl").records)
    assert kept == run(f"generate --size 7 --count {count} --seed 1").out


@pytest.mark.parametrize(("count", "shares"), [(8, (3, 3, 2)), (1, (1, 0, 0))])
def test_the_grades_of_a_range_share_the_count(run, count, shares):
    outcome = run(f"generate --size 7 --difficulty medium-expert --count {count} --seed 1 -o new")
    assert outcome.status == 0
    assert run("convert new --to jsonl").records == [
        puzzle.to_dict()
        for grade, share in zip(("medium", "hard", "expert"), shares, strict=True)
        for puzzle in generate("classic", 7, 7, grade, count=share, seed=1)
    ]


def test_several_variants_share_the_count(run):
    request = "generate --variant regional,classic --size 7 --difficulty easy-medium --count 4"
    kinds = [id.split("-")[:3:2] for id in run(f"{request} --format jsonl").field("id")]
    assert kinds == [[v, grade] for v in ("regional", "classic") for grade in ("easy", "medium")]
    assert run("generate --variant regional,classic --template classic-easy-1").status == 2


def test_a_longer_run_of_a_range_begins_each_grade_with_the_shorter_run(run):
    request = "generate --size 7 --difficulty easy-hard --seed 3 --format jsonl --count"
    shorter, longer = run(request, "3").records, run(request, "6").records
    assert longer[::2] == shorter


def test_a_technique_may_be_given_by_its_name(run):
    by_name = run("generate --seed 1 --technique", "shared beams")
    assert (by_name.status, by_name.out) == (0, run("generate --seed 1 --technique C12").out)
