"""Fits the rating to setters' own stars: python -m benchmarks.difficulty RATED.jsonl

Each record needs `stars` and `setter`. The one parameter is how many times more a round weighs
than one of the level below. Each setter's puzzles are placed among the others' by the value that
suits the others best, so the correlation is one for setters whom the fit has not seen.
"""

import json
import statistics
import sys
from bisect import bisect_left, bisect_right
from collections import defaultdict
from pathlib import Path

from lamplighter.engine import Difficulty, Puzzle, grade, rate
from lamplighter.engine.core.deduction.solving_path import LEVEL_FACTOR
from lamplighter.engine.explanation.techniques import RUNG_OF

FACTORS = (1, 1.5, 2, 2.5, 3, 4, 6)


def places(values, among):
    """How far up the others each value stands, from 0 to 1. Ties share their places."""
    among = sorted(among)
    return [(bisect_left(among, v) + bisect_right(among, v)) / (2 * len(among)) for v in values]


def rank_correlation(first, second):
    return statistics.correlation(places(first, first), places(second, second))


def order_with(factor, rating):
    """What orders puzzles as the rating would, if it had this factor."""
    efforts = (each.effort * (factor / LEVEL_FACTOR) ** (each.level - 1) for each in rating.rounds)
    return list(Difficulty).index(rating.difficulty), sum(efforts)


def left_out_in_turn(records, ratings):
    """Each puzzle's place and stars, and the factor chosen without each setter."""
    orders = {factor: [order_with(factor, each) for each in ratings] for factor in FACTORS}
    placed, stars, chosen = [], [], []
    for setter in {record["setter"] for record in records}:
        own = [index for index, record in enumerate(records) if record["setter"] == setter]
        rest = [index for index in range(len(records)) if index not in own]
        known = [records[index]["stars"] for index in rest]
        fits = {f: rank_correlation([orders[f][index] for index in rest], known) for f in FACTORS}
        chosen.append(factor := max(fits, key=fits.get))
        placed += places([orders[factor][i] for i in own], [orders[factor][i] for i in rest])
        stars += [records[index]["stars"] for index in own]
    return placed, stars, chosen


def main(path):
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    puzzles = list(map(Puzzle.from_dict, records))
    ratings, stars = list(map(rate, puzzles)), [record["stars"] for record in records]
    by_technique = defaultdict(list)
    for puzzle, given in zip(puzzles, stars, strict=True):
        by_technique[grade(puzzle).technique or "C5"].append(given)
    for code in sorted(by_technique, key=RUNG_OF.get):
        given = by_technique[code]
        print(f"up to {code}: {statistics.mean(given):.2f} stars, from {len(given)} puzzles")
    print(f"as shipped: {rank_correlation([each.value for each in ratings], stars):.3f}")
    placed, their_stars, chosen = left_out_in_turn(records, ratings)
    print(f"each setter left out: {rank_correlation(placed, their_stars):.3f}")
    print(f"factors chosen: {min(chosen)} to {max(chosen)}, mostly {statistics.mode(chosen)}")
    gentle = [each for each, given in zip(ratings, stars, strict=True) if given <= 2]
    experts = sum(each.difficulty is Difficulty.EXPERT for each in gentle)
    print(f"called expert: {experts} of {len(gentle)} puzzles with one or two stars")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
