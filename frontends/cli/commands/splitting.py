"""Splits a data set by canonical fingerprint, for `convert`."""

import re
from bisect import bisect
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple, Self

from lamplighter.engine import Puzzle

_DIGITS = 12


class Split(NamedTuple):
    """Named parts. A puzzle's part depends on nothing but its rules and these shares."""

    names: tuple[str, ...]
    ends: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "train=90,test=10", in any order. Raises ValueError."""
        pairs = [re.fullmatch(r" *([\w-]+)=(\d*\.?\d+)%? *", pair) for pair in text.split(",")]
        shares = {pair[1]: Fraction(pair[2]) for pair in pairs if pair}
        if len(shares) < max(2, len(pairs)) or not all(shares.values()):
            cause = "must give two or more names a share each, as in train=90,test=10"
            raise ValueError(f"{cause}, not {text!r}")
        if (total := sum(shares.values(), Fraction())) not in (1, 100):
            raise ValueError(f"must have shares that add up to 100 or 1, not {float(total):g}")
        shares, scale = dict(sorted(shares.items())), 16**_DIGITS / total
        return cls(tuple(shares), tuple(int(end * scale) for end in accumulate(shares.values())))

    def part_of(self, puzzle: Puzzle) -> str:
        # The fingerprint is the least of eight hashes, so only its last digits are uniform.
        return self.names[bisect(self.ends, int(puzzle.canonical_fingerprint[-_DIGITS:], 16))]
