"""Divides a book into sections by grade."""

from collections.abc import Sequence
from typing import NamedTuple

from lamplighter.engine import Difficulty
from lamplighter.frontends.printing.entries import PrintedPuzzle

UNGRADED = "Ungraded"


class Section(NamedTuple):
    name: str | None
    """None in a book without sections."""
    entries: Sequence[PrintedPuzzle]


def by_grade(entries: Sequence[PrintedPuzzle]) -> list[Section]:
    """The four grades from easy up, then any other labels, then the puzzles with no grade."""
    groups: dict[str, list[PrintedPuzzle]] = {grade.value: [] for grade in Difficulty}
    for entry in entries:
        groups.setdefault(entry.grade.casefold(), []).append(entry)
    groups[""] = groups.pop("", [])
    return [
        Section(key.capitalize() if key in tuple(Difficulty) else group[0].grade or UNGRADED, group)
        for key, group in groups.items()
        if group
    ]
