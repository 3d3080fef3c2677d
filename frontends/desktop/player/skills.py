"""The player's record by technique, and what it suggests practising next."""

from collections import Counter, defaultdict
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from lamplighter.engine import Variant
from lamplighter.frontends.desktop.player import progress
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.puzzles.packs import campaign
from lamplighter.puzzles.packs.lessons import technique_texts

FINDS_TO_LEARN = 3
"""In a row, with no miss or help between."""
_MOST_TROUBLE = FINDS_TO_LEARN  # so that a technique that is learnt has no trouble left
# Hint places these obvious crosses even if the player merely skipped them, so they count less.
_OBVIOUS, _TROUBLE_OF_OBVIOUS_HELP = ("C2", "T1", "R1"), 0.25


class Outcome(StrEnum):
    FOUND = "found"
    MISSED = "missed"
    HELPED = "helped"
    """In play, a hint or a nudge rested on the technique."""


class Skill:
    """The record of one technique."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.run = 0
        """The finds since the last miss or help."""
        self.trouble = 0.0
        """The misses and help that later finds have not made up for."""
        self.last_met = -1
        """The place of its last outcome among those of all techniques."""

    @property
    def is_learnt(self) -> bool:
        return self.run >= FINDS_TO_LEARN

    @property
    def strength(self) -> float | None:
        """The share of its outcomes that were finds; None if it has none."""
        return self.counts[Outcome.FOUND] / self.counts.total() if self.counts.total() else None

    def summary(self) -> str:
        found, missed, helped = (self.counts[outcome] for outcome in Outcome)
        parts = [f"{found} of {found + missed} found"] * bool(found + missed)
        parts += [f"helped {'once' if helped == 1 else f'{helped} times'}"] * bool(helped)
        return ", ".join(parts).capitalize() or "Not tried yet"


class Suggestion(NamedTuple):
    code: str
    reason: str


def skills_of(store: Store) -> defaultdict[str, Skill]:
    """The record of each technique, by its code. All variants share it."""
    skills: defaultdict[str, Skill] = defaultdict(Skill)
    for place, (code, outcome) in enumerate(store.outcomes()):
        skill = skills[code]
        skill.counts[outcome] += 1
        skill.last_met = place
        if outcome == Outcome.FOUND:
            skill.run, skill.trouble = skill.run + 1, max(0, skill.trouble - 1)
        else:
            is_slight = outcome == Outcome.HELPED and code in _OBVIOUS
            added = _TROUBLE_OF_OBVIOUS_HELP if is_slight else 1
            skill.run, skill.trouble = 0, min(_MOST_TROUBLE, skill.trouble + added)
    return skills


def suggestion(store: Store, variant: Variant) -> Suggestion:
    """The technique in most trouble, or else the first still to learn, or else the least recent."""
    skills, codes = skills_of(store), list(technique_texts(variant))
    worst = max(codes, key=lambda code: skills[code].trouble)
    if skills[worst].trouble >= 1:
        return Suggestion(worst, "It has given you the most trouble lately.")
    known = _of_finished_rounds(store, variant)
    for code in codes:
        if not (skills[code].is_learnt or code in known):
            return Suggestion(code, "It is the first that you have yet to learn.")
    stalest = min(reversed(codes), key=lambda code: skills[code].last_met)
    return Suggestion(stalest, "It has gone longest without practice.")


def _of_finished_rounds(store: Store, variant: Variant) -> Collection[str]:
    solved = progress.best_results(store)
    return {
        code
        for stage in campaign.rounds(variant)
        if all(puzzle.fingerprint in solved for puzzle in stage.puzzles)
        for code in stage.techniques
    }
