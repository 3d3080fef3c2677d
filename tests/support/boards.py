"""Boards for tests: the worked example, and random records of every mixture of counts."""

import random

from hypothesis import strategies

from tests.support.random_boards import random_record

# Another site's Akagram, which the rules use as their example. It is not one of our puzzles.
WORKED_EXAMPLE = {
    "grid": ["......", ".###0.", "##..#.", ".1....", "......", ".0.#.."],
    "row_totals": [1, 1, 0, 2, 1, 1],
    "column_totals": [2, 0, 1, 1, 1, 1],
}
WORKED_SOLUTION = {(0, 5), (1, 0), (3, 0), (3, 3), (4, 2), (5, 4)}


def records(largest_side=5, *, marks=True):
    """A Hypothesis strategy for random records."""
    return strategies.integers(0, 2**48).map(
        lambda seed: random_record(random.Random(seed), largest_side, marks=marks)
    )
