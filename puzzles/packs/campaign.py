"""The campaigns: rounds that bring in one technique at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from lamplighter.engine import Puzzle, Variant
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.packs.lessons import LESSONS


class Round(NamedTuple):
    name: str
    title: str
    lesson: str
    puzzles: Sequence[Puzzle]
    techniques: Sequence[str]
    """The codes of what it brings in: one technique, unless several are never needed apart."""


def round_name(variant: Variant | str, number: int) -> str:
    return f"{catalogue.pack_name(variant, catalogue.CAMPAIGN)}-{number}"


def rounds(variant: Variant | str) -> Sequence[Round]:
    """A campaign's rounds, in order. Each one's puzzles need its technique, and no later one."""
    return [
        Round(name, lesson.title, lesson.text, catalogue.find(name) or (), lesson.techniques)
        for number, lesson in enumerate(LESSONS[Variant(variant)], 1)
        for name in [round_name(variant, number)]
    ]
