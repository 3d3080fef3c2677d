"""Reads the files that hold the bundled puzzles."""

import json
from functools import cache
from pathlib import Path

from lamplighter.engine import Puzzle

FOLDER = Path(__file__).parent / "data"


def file_name(pack: str) -> str:
    return f"{pack}.jsonl"


@cache
def puzzles_of(pack: str) -> tuple[Puzzle, ...]:
    lines = (FOLDER / file_name(pack)).read_bytes().splitlines()
    return tuple(Puzzle.from_dict(json.loads(line)) for line in lines)
