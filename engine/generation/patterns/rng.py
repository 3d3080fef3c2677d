"""Random choices that are the same on every platform and in every version of Python."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")


class Rng:
    """Built on Random.random alone, the one method whose results Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._fraction = random.Random(seed).random

    def roll(self, sides: int) -> int:
        """A number from 0 to sides - 1."""
        return int(self._fraction() * 2**53) * sides >> 53

    def between(self, least: int, most: int) -> int:
        return least + self.roll(most - least + 1)

    def chance(self, percent: int) -> bool:
        return self.roll(100) < percent

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.roll(len(items))]

    def weighted(self, weights: Mapping[_Item, int]) -> _Item:
        return self.pick([item for item, weight in weights.items() for _ in range(weight)])

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self._fraction())
