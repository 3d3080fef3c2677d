"""The bundled packs, and the names by which commands know them and their puzzles."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from lamplighter.engine import Difficulty, Puzzle, Variant
from lamplighter.puzzles.packs.bundled import puzzles_of

VARIANTS = (Variant.CLASSIC, Variant.AKAGRAM, Variant.REGIONAL)
CAMPAIGN = "campaign"
PATTERNS = "patterns"

_KINDS = (CAMPAIGN, *Difficulty, PATTERNS)
_VARIANT = f"({'|'.join(VARIANTS)})"
_BUNDLED_NAME = rf"{_VARIANT}-({'|'.join(_KINDS)})(-.+)?"
_DAILY_NAME = rf"daily(?:-{_VARIANT})?(?:-([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}))?"


class Pack(NamedTuple):
    name: str
    title: str
    variant: Variant
    puzzles: Sequence[Puzzle]


def pack_name(variant: Variant | str, kind: str) -> str:
    return f"{variant}-{kind}"


def all_packs() -> Sequence[Pack]:
    """For each variant, its campaign, a pack of each grade, and one of patterns."""
    return [
        Pack(name, f"{variant.title()}: {kind}", variant, puzzles_of(name))
        for variant in VARIANTS
        for kind in _KINDS
        for name in [pack_name(variant, kind)]
    ]


def find(name: str) -> Sequence[Puzzle] | None:
    """The puzzles that go by a name: a pack, a campaign round, one puzzle, or a day's puzzles."""
    if match := re.fullmatch(_DAILY_NAME, name):
        return _daily_puzzles(match[1], match[2])
    if match := re.fullmatch(_BUNDLED_NAME, name):
        puzzles = puzzles_of(pack_name(match[1], match[2]))
        return [puzzle for puzzle in puzzles if f"{puzzle.id}-".startswith(f"{name}-")] or None
    return None


def names_like(name: str) -> list[str]:
    """The pack that a mistyped name may stand for, if there is one."""
    from difflib import get_close_matches

    names = [pack_name(variant, kind) for variant in VARIANTS for kind in _KINDS]
    names += ["daily", *(f"daily-{variant}" for variant in VARIANTS)]
    return get_close_matches(name[:99].lower(), names, n=1, cutoff=0.8)


def _daily_puzzles(variant: str | None, day: str | None) -> Sequence[Puzzle] | None:
    from lamplighter.puzzles.packs.daily import daily_puzzle  # loads the generator

    try:
        date = datetime.date.today() if day is None else datetime.date.fromisoformat(day)
    except ValueError:
        return None
    return [daily_puzzle(each, date) for each in VARIANTS if variant in (None, each)]
