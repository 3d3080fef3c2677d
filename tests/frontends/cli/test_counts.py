"""`solve` with --count, --sample and --shares."""

import csv
import decimal
import io
import math
import os

import pytest

from lamplighter.engine import Game
from tests.support.commands import IMPOSSIBLE, finish, save

RING = {"id": "ring", "grid": ["...", ".#.", "..."]}
EMPTY = {"grid": ["." * 30] * 30}


def test_a_count_of_thousands_of_digits_stays_exact(run):
    source = save({"grid": ["...#" * 64, "#" * 256] * 128})
    digits = format(decimal.Context(prec=9999).power(3, 64 * 128), "f")
    line = run("solve --count --format jsonl", source).out
    assert f'"count":{digits},"exhaustive":true,"count_text":"{digits}"' in line


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_a_count_may_have_more_digits_than_python_prints(start, format):
    source = save({"grid": ["...#" * 64, "#" * 256] * 24})
    environment = {**os.environ, "PYTHONINTMAXSTRDIGITS": "640", "PYTHONUTF8": "1"}
    outcome = finish(start(f"solve --count --format {format} {source}", env=environment))
    assert str(3 ** (64 * 24)) in outcome.out.replace(",", "")


def test_csv_quotes_a_count_that_a_float_would_round(run):
    source = save({"grid": ["...#" * 40]}, RING)
    text = run("solve --count --format csv", source).out
    _, large, small = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
    assert (large[3], small[3]) == (str(3**40), 7)


def test_samples_and_shares_are_those_of_the_library(run):
    outcome = run("solve --sample 4 --seed 9 --shares --format jsonl", save(RING, IMPOSSIBLE))
    ring, impossible = outcome.records
    assert outcome.status == 0
    assert ring["samples"] == Game.from_dict(RING).sample_solutions(4, seed=9)
    assert ring["shares"][0] == pytest.approx([2 / 7, 3 / 7, 2 / 7])
    assert (impossible["status"], impossible["samples"]) == ("none", [])


def test_samples_and_shares_as_text_and_as_columns(run):
    text = run("solve --sample 2 --shares", save(RING)).out
    assert "Sample 2\n" in text
    assert "   29   43   29\n   43  [#]   43\n" in text
    header = run("solve --sample 2 --shares --format csv", save(RING)).out.splitlines()[0]
    assert header.endswith('"samples","shares","error"')


def test_running_out_is_marked_and_fails_the_run(run):
    outcome = run("solve --count --sample 1 --timeout 0.2 --format jsonl", save(EMPTY))
    (record,) = outcome.records
    assert (outcome.status, record["exhaustive"], record["samples"]) == (1, False, None)
    assert 2 <= record["count"] < math.factorial(30)
    text = run("solve --count --shares --memory 1 --timeout 0.2", save(EMPTY)).out
    assert "At least" in text
    assert "--memory" in text


def test_all_does_not_go_with_a_sample(run):
    outcome = run("solve --all --sample 2", save(RING))
    assert outcome.status == 2
    assert "--all" in outcome.err
