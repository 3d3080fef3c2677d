"""Other people's puzzles, with verdicts from another solver."""

import json

import pytest

from lamplighter.engine import Game
from tests.support import reference

REAL = ("published", "community", "tatham")
SYNTHETIC = ("akagram", "regional", "mixed", "positions", "hard", "traps", "counted")


@pytest.mark.parametrize("name", REAL + SYNTHETIC)
def test_every_verdict_matches_and_check_always_answers(shared, name):
    records, answers = (
        map(json.loads, (shared / "corpus" / file).read_text(encoding="utf-8").splitlines())
        for file in (f"{name}.jsonl", f"{name}.answers.jsonl")
    )
    for record, answer in zip(records, answers, strict=True):
        game = Game.from_dict(record)
        result = game.solve()
        assert result.status == answer["status"], record["id"]
        if answer.get("solution"):
            assert result.solution == answer["solution"], record["id"]
        elif result.solution:
            bulbs = reference.cells_with(result.solution, "*")
            assert reference.is_complete(record, bulbs), record["id"]
            assert reference.keeps_marks(record, bulbs), record["id"]
        expected = ("mistake",) if answer["status"] == "none" else ("ok", "complete")
        assert game.check().status in expected, record["id"]
