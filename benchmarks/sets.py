"""The puzzles that benchmarks run on: files of records, or sets that the project has or makes."""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lamplighter.puzzles.packs.catalogue import all_packs
from tests.support.tough_boards import planted_mixture, totals_that_disagree

Record = Mapping[str, Any]


def read_sets(paths: Sequence[Path]) -> dict[str, list[Record]]:
    """Each JSON Lines file under its name, answers aside. With no files, the project's own sets."""
    if not paths:
        return own_sets()
    return {
        path.stem: [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        for path in paths
        if not path.stem.endswith(".answers")
    }


def own_sets() -> dict[str, list[Record]]:
    sets: dict[str, list[Record]] = {}
    for pack in all_packs():
        sets.setdefault(pack.variant.value, []).extend(puzzle.to_dict() for puzzle in pack.puzzles)
    rng = random.Random(0)
    sets["mixtures"] = [planted_mixture(rng, 40) for _ in range(5)]
    sets["counting"] = [totals_that_disagree(rng, side) for side in (8, 10, 12)]
    return sets
