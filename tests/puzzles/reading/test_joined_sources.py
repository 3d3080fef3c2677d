"""Puzzles that are joined in one source, in any formats and order, do not touch one another."""

import os
import random

from lamplighter.engine import Game
from lamplighter.puzzles.base import CannotHoldError
from lamplighter.puzzles.writing import write
from tests.support.random_boards import random_record
from tests.support.texts import read_all, read_one

ROUNDS = int(os.environ.get("LAMPLIGHTER_JOIN_ROUNDS", "1500"))
FORMATS = ("text", "text", "text", "jsonl", "jsonl", "line", "puzzlink", "tatham", "penpa")
LABELS = ("A", "lamplighter 1", "akari/2/2/j", '{"grid": ["."]}', "row totals: 1", "[[1", ". #")
SLIPS = (*' \n\t.#*x019?AZq,:;/"[]{}-', "\n\n", "junk", "\0")


def written_puzzles(rng, count):
    """Texts, each with the record that it gives by itself."""
    found = []
    while len(found) < count:
        record = random_record(rng, 5)
        for key in ("row_totals", "column_totals", "marks"):
            if rng.random() < 0.4:
                record.pop(key, None)
        record |= {key: rng.choice(LABELS) for key in ("id", "author") if rng.random() < 0.3}
        try:
            text = write(Game.from_dict(record), rng.choice(FORMATS)).text
        except CannotHoldError:
            continue
        found.append((text, read_one(text)))
    return found


def damaged(rng, text):
    """The text with a slip in it or cut short. It keeps its last line end."""
    body = text[:-1]
    at = rng.randrange(len(body))
    lines = body.split("\n")
    line = rng.randrange(len(lines))
    choices = [
        body[:at] + rng.choice(SLIPS) + body[at + rng.randrange(2) :],
        body[:at] + body[at + 1 :],
        body[: at + 1],
        "\n".join(lines[: line + 1] + lines[line + 2 :]),
    ]
    return rng.choice(choices) + "\n"


def test_any_puzzles_joined_in_any_order_read_back_the_same():
    rng = random.Random(1)
    pool = written_puzzles(rng, 300)
    for _ in range(ROUNDS):
        texts, records = zip(*rng.choices(pool, k=rng.randint(2, 5)), strict=True)
        source = "".join(text + rng.choice(("", "", "\n")) for text in texts)
        assert read_all(source) == list(records), source


def test_damaging_one_line_of_a_list_never_changes_or_loses_another():
    rng = random.Random(3)
    pool = [pair for pair in written_puzzles(rng, 400) if pair[0].count("\n") == 1]
    for _ in range(2 * ROUNDS):
        texts, records = map(list, zip(*rng.choices(pool, k=rng.randint(2, 4)), strict=True))
        at = rng.randrange(len(texts))
        texts[at] = damaged(rng, texts[at])
        source = rng.choice(("", "\n")).join(texts)
        found = read_all(source)
        after = len(records) - at - 1
        assert len(found) >= len(records) - 1, source
        assert found[:at] == records[:at], source
        assert found[len(found) - after :] == records[at + 1 :], source
