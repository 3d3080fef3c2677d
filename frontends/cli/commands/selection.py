"""Chooses and orders the puzzles of a collection, for `convert`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lamplighter.engine import Difficulty, words
from lamplighter.frontends.cli.commands.splitting import Split
from lamplighter.frontends.cli.runner.task import DUPLICATE, NOT_PICKED, Answer, StreamedAnswer


class Candidate(NamedTuple):
    """A converted puzzle, with what it is chosen by."""

    answer: Answer | StreamedAnswer
    name: str
    identity: str | None
    """A fingerprint that ignores turning and mirroring; None without --distinct."""
    rating: float | None


class Selection(NamedTuple):
    is_distinct: bool = False
    is_sorted: bool = False
    pick: int | None = None
    names_duplicates: bool = True
    split: Split | None = None
    only: str | None = None
    """The one part of the split to keep."""

    @property
    def needs_ratings(self) -> bool:
        return self.is_sorted or self.pick is not None

    def apply(
        self, results: Iterable[Candidate | Answer | StreamedAnswer]
    ) -> Iterator[Answer | StreamedAnswer]:
        """An answer for each result. Only puzzles that must wait for the others are held back."""
        first_names: dict[str, str] = {}
        held: list[Candidate] = []
        for result in results:
            if not isinstance(result, Candidate):
                yield result
            elif result.identity in first_names:
                warning = f"{result.name} is left out: it repeats {first_names[result.identity]}"
                yield Answer(DUPLICATE, "", warnings=(warning,) * self.names_duplicates)
            else:
                if result.identity is not None:
                    first_names[result.identity] = result.name
                if self.needs_ratings:
                    held.append(result)
                else:
                    yield result.answer
        held.sort(key=lambda each: each.rating or math.inf)
        if self.pick is None:
            yield from (each.answer for each in held)
            return
        picked = evenly_spread([each.rating for each in held if each.rating], self.pick)
        for index, each in enumerate(held):
            yield each.answer if index in picked else Answer(NOT_PICKED, "")
        if len(picked) < self.pick:
            found = words.quantity(len(picked), "puzzle")
            yield Answer({}, "", True, (f"--pick {self.pick}: found {found} with a rating",))


def evenly_spread(ratings: Sequence[float], count: int) -> set[int]:
    """The indexes of `count` sorted ratings: as many of each grade, in steps as even as can be."""
    grades: dict[int, list[int]] = defaultdict(list)
    for index, rating in enumerate(ratings):
        grades[min(int(rating), len(Difficulty))].append(index)
    picked: set[int] = set()
    # The smallest grade goes first, so that the others can make up what it lacks.
    for done, indexes in enumerate(sorted(grades.values(), key=len)):
        share = min(len(indexes), (count - len(picked)) // (len(grades) - done))
        steps = _even_steps([ratings[index] for index in indexes], share)
        picked.update(indexes[step] for step in steps)
    return picked


def _even_steps(ratings: Sequence[float], count: int) -> Iterator[int]:
    """The indexes of sorted ratings that go from the least to the greatest in even steps."""
    index = -1
    for left in range(count - 1, -1, -1):
        # Divide what is left after each pick, or picks would bunch up after a gap in the ratings.
        last = ratings[index]
        aim = ratings[0] if index < 0 else last + (ratings[-1] - last) / (left + 1)
        index += 1
        while index + 1 < len(ratings) - left and ratings[index] + ratings[index + 1] <= 2 * aim:
            index += 1
        yield index
