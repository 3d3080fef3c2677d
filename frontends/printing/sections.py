"""Divides a book into sections by variant, by grade, or by both."""

from collections.abc import Sequence
from typing import NamedTuple

from lamplighter.engine import Difficulty, Variant
from lamplighter.frontends.printing.entries import PrintedPuzzle

KEYS = ("variant", "grade")
UNGRADED = "Ungraded"


class Section(NamedTuple):
    name: str
    """Empty in a book without sections."""
    entries: Sequence[PrintedPuzzle]


def read_keys(text: str) -> tuple[str, ...]:
    keys = tuple(key.strip() for key in text.lower().split(","))
    if not set(keys) <= set(KEYS) or len(set(keys)) < len(keys):
        raise ValueError(f"must be variant, grade, variant,grade or grade,variant, not {text!r}")
    return keys


def divided(entries: Sequence[PrintedPuzzle], keys: Sequence[str]) -> list[Section]:
    """Sections by the first key, each divided by the next. Within one, puzzles keep their order."""
    if not keys:
        return [Section("", entries)]
    return [
        Section(" · ".join(filter(None, (name, inner.name))), inner.entries)
        for name, group in _groups(entries, keys[0])
        for inner in divided(group, keys[1:])
    ]


def _groups(entries: Sequence[PrintedPuzzle], key: str) -> list[Section]:
    """Our own names in their order, then any other labels, then the puzzles with no grade."""
    ours = [each.value for each in (Variant if key == "variant" else Difficulty)]
    groups: dict[str, list[PrintedPuzzle]] = {name: [] for name in ours}
    for entry in entries:
        label = entry.puzzle.variant if key == "variant" else entry.grade
        groups.setdefault(label.casefold(), []).append(entry)
    groups[""] = groups.pop("", [])
    return [
        Section(name.capitalize() if name in ours else group[0].grade or UNGRADED, group)
        for name, group in groups.items()
        if group
    ]
